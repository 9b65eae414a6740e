//! Working in a register.

use super::*;

#[test]
fn the_later_version_counts_unless_the_teacher_chooses() {
    let (mut teacher, id) = with_homework();
    teacher.drop(Some(&id), &[("Ким 1.kum", DUTY)]);
    teacher.drop(Some(&id), &[("Ким 1 (2).kum", WRONG)]);
    // The first file comes again, in a folder.
    teacher.drop(Some(&id), &[("почта/Ким 1.kum", DUTY)]);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 0 — → 2"]);

    let versions = teacher.cell(&id, "Ким Юлия", 0).versions;
    let shown = Vec::from_iter(versions.iter().map(|own| (&*own.points, own.counts)));
    assert_eq!(shown, [("0", true), ("2", false)]);
    let row = teacher.pupil("Ким Юлия");
    teacher.edit(json!({"kind": "chooseVersion", "homework": id, "row": row, "task": 0, "file": versions[1].file}));
    assert_eq!(teacher.mark(), 0);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 — → 3"]);
    assert!(!teacher.cell(&id, "Ким Юлия", 0).cell.is_outdated);

    teacher.drop(Some(&id), &[("Ким 1.kum", "вниз")]);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 — → 3"]);
    assert!(teacher.cell(&id, "Ким Юлия", 0).cell.is_outdated);
}

#[test]
fn a_dated_file_counts_by_its_date_and_only_its_new_answers_are_judged() {
    let (mut teacher, id) = with_homework();
    let file = |saved, step| answers(&id, "Ким Юлия", saved, &[("a25", DUTY), ("шаг", step)]);
    teacher.drop(None, &[("а", &file(20, "вправо"))]);
    assert_eq!(teacher.mark(), 2);
    teacher.drop(None, &[("б", &file(10, WRONG))]);
    assert_eq!(teacher.mark(), 1);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 2 → 5"]);
}

#[test]
fn a_file_in_question_is_given_to_a_pupil_and_a_task_or_removed() {
    let (mut teacher, id) = with_homework();
    let files = [("Иванов.kum", DUTY), ("котик 2.kum", "вправо")];
    assert_eq!(teacher.drop(Some(&id), &files), [Fate::Question; 2]);
    teacher.mark();
    // Nobody of the class has surely sent anything.
    let overview = teacher.journal.overview();
    let card = &overview.classes[0].homeworks[0];
    assert_eq!((card.handed_in, card.pupils, card.questions), (0, 3, 2));
    let view = teacher
        .register(&id)
        .files
        .into_iter()
        .find(|file| file.name == "Иванов.kum")
        .unwrap();
    let peter = teacher.pupil("Иванов Пётр");
    assert_eq!(
        view.likely_pupils,
        [teacher.pupil("Иванов Иван"), peter.clone()]
    );
    assert_eq!(view.text.unwrap(), DUTY);

    teacher.edit(json!({"kind": "giveToPupil", "file": view.id, "pupil": peter}));
    teacher.edit(json!({"kind": "giveToTask", "file": view.id, "task": 0}));
    teacher.edit(json!({"kind": "removeFiles", "files": [teacher.file("котик 2.kum")]}));
    assert_eq!(teacher.lines(&id), ["Иванов Пётр 2 — → 3"]);
    assert_eq!(
        teacher.register(&id).files[0].place,
        "Иванов Пётр, задача 1"
    );
    assert_eq!(
        teacher.journal.overview().classes[0].homeworks[0].questions,
        0
    );

    assert_eq!(
        teacher.drop(Some(&id), &files),
        [Fate::Known, Fate::Skipped]
    );
    let heap = Heap {
        restores: true,
        ..teacher.heap(Some(&id), &files)
    };
    teacher.journal.take(heap).unwrap();
    assert_eq!(teacher.register(&id).files.len(), 2);
}

#[test]
fn a_file_that_may_be_anothers_earns_nobody_a_two() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    // One task of three is a two even when it is right.
    let id = teacher.set(&class, "Работа", &["a25", "ex10-3", "a21"]);
    teacher.drop(None, &[("Иванов 1.kum", DUTY)]);
    let file = teacher.file("Иванов 1.kum");
    teacher.edit(json!({"kind": "giveToHomework", "files": [file], "homework": id}));
    assert_eq!(
        teacher.lines(&id),
        ["Иванов Иван ? — — → ?", "Иванов Пётр ? — — → ?"]
    );
    assert_eq!(
        term_lines(&teacher.term(&class)),
        ["Иванов Иван ?  0", "Иванов Пётр ?  0", "Ким Юлия —  1"]
    );
    let view = teacher.register(&id).files.remove(0);
    assert_eq!(view.place, "Ученик неизвестен, задача 1");
    assert!(!view.is_given);

    let peter = teacher.pupil("Иванов Пётр");
    teacher.edit(json!({"kind": "giveToPupil", "file": file, "pupil": peter}));
    assert_eq!(teacher.lines(&id), ["Иванов Пётр 2 — — → 2"]);
}

#[test]
fn a_namesake_is_not_dropped_in_silence() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    let edit = json!({"kind": "addPupils", "class": class, "list": "Ким Юлия"});
    assert_eq!(teacher.try_edit(edit).unwrap().slips.len(), 1);
}

#[test]
fn an_answer_that_the_teacher_has_accepted_gets_no_complaint() {
    let (mut teacher, id) = with_homework();
    teacher.drop(Some(&id), &[("Ким 2.kum", WRONG)]);
    let row = teacher.pupil("Ким Юлия");
    for (points, has_complaint) in [("1", true), ("2", false)] {
        teacher.edit(
            json!({"kind": "setPoints", "homework": id, "row": row, "task": 1, "points": points}),
        );
        let page = teacher.report(&id, ReportKind::Feedback).remove(0).bytes;
        assert_eq!(
            String::from_utf8(page).unwrap().contains("<svg"),
            has_complaint
        );
    }
}

#[test]
fn answers_that_wait_are_not_said_to_share_a_mistake() {
    let (mut teacher, id) = with_homework();
    let long = format!("алг\nнач\n{}кон", "вверх\n".repeat(50));
    teacher.drop(
        Some(&id),
        &[("Ким 1.kum", &long), ("Иванов Иван 1.kum", &long)],
    );
    let has_copies = |teacher: &Teacher| {
        let remarks = teacher.journal.register_view(&id, 0).unwrap().remarks;
        remarks.iter().any(|own| own.heading.starts_with("Похожие"))
    };
    assert!(!has_copies(&teacher));
    teacher.mark();
    assert!(has_copies(&teacher));
}

#[test]
fn the_teachers_word_survives_marking_again_and_reaches_the_feedback() {
    let (mut teacher, id) = with_homework();
    teacher.drop(
        Some(&id),
        &[("Ким 1.kum", "если справа"), ("Ким 2.kum", WRONG)],
    );
    assert_eq!(teacher.lines(&id), ["Ким Юлия ? 0 → ?"]);
    let row = teacher.pupil("Ким Юлия");
    let points = |typed| json!({"kind": "setPoints", "homework": id, "row": row, "task": 0, "points": typed});
    for typed in ["3", "-1", "NaN", "много"] {
        assert_eq!(teacher.try_edit(points(typed)).unwrap().slips.len(), 1);
    }
    teacher.edit(points("1,75"));
    teacher.edit(json!({"kind": "setComment", "homework": id, "row": row, "task": 0, "text": "Допиши <условие>"}));
    teacher.edit(json!({"kind": "markAgain", "homework": id}));
    assert_eq!(teacher.mark(), 2);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 1,75 0 → 3"]);
    let cell = teacher.cell(&id, "Ким Юлия", 0).cell;
    assert!(cell.is_changed && cell.has_comment && !cell.is_outdated);

    teacher.edit(json!({"kind": "setGrade", "homework": id, "row": row, "grade": 4}));
    let page = teacher.report(&id, ReportKind::Feedback).remove(0).bytes;
    let page = String::from_utf8(page).unwrap();
    for part in [
        "1,75 из 2 (поставил учитель)",
        "Допиши &lt;условие&gt;",
        "<b>4</b>",
        "<svg",
    ] {
        assert!(page.contains(part), "{part}");
    }

    teacher.drop(Some(&id), &[("Ким 1.kum", DUTY)]);
    assert_eq!(teacher.lines(&id), ["Ким Юлия 1,75 0 → 4"]);
    let details = teacher.cell(&id, "Ким Юлия", 0);
    assert!(details.cell.is_outdated && details.checked == "2");
    teacher.edit(points(""));
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 0 → 4"]);
}

#[test]
fn editing_the_list_moves_no_file_and_loses_no_decision() {
    let (mut teacher, id) = with_homework();
    teacher.drop(
        Some(&id),
        &[("Ким 1.kum", DUTY), ("Орлов Олег 1.kum", WRONG)],
    );
    let row = teacher.register(&id).rows.pop().unwrap();
    assert!(!row.is_listed);
    teacher.edit(
        json!({"kind": "setPoints", "homework": id, "row": row.id, "task": 0, "points": "1"}),
    );
    let class = teacher.register(&id).class;
    teacher.edit(json!({"kind": "addPupils", "class": class, "list": "Ким Олег\nОрлов Олег"}));
    assert_eq!(
        teacher.lines(&id),
        ["Ким Юлия 2 — → 3", "Орлов Олег 1 — → 2"]
    );
    assert!(
        teacher
            .register(&id)
            .rows
            .iter()
            .all(|row| row.is_listed && row.name != "Ким Олег")
    );
}

#[test]
fn the_teacher_sees_which_hints_were_taken() {
    let (mut teacher, id) = with_homework();
    let now = teacher.now;
    let mut file: Value = serde_json::from_str(&answers(&id, "Ким Юлия", now, &[])).unwrap();
    let hints = ["line", "question"];
    file["answers"] = json!([{"task": "a25", "text": DUTY, "started": now, "hints": hints}]);
    let heap = teacher.heap(None, &[("1.alganswers", &file.to_string())]);
    teacher.journal.take(heap).unwrap();
    let details = teacher.cell(&id, "Ким Юлия", 0);
    assert_eq!(details.hints.unwrap(), "вопрос, строка с ошибкой");
    assert!(details.cell.activity.unwrap().ends_with("2 подсказки"));
}

#[test]
fn during_a_test_being_stuck_differs_from_not_having_started() {
    let (mut teacher, id) = with_homework();
    let start = teacher.now;
    let state = |pupil, text: Option<&str>, attempts| {
        let mut file: Value =
            serde_json::from_str(&answers(&id, pupil, start + attempts, &[])).unwrap();
        let answer = |text| json!({"task": "a25", "text": text, "started": start, "changed": start, "attempts": attempts});
        file["answers"] = text.into_iter().map(answer).collect();
        file.to_string()
    };
    for attempts in [5, 6] {
        let files = [
            ("1.alganswers", &*state("Иванов Иван", Some(DUTY), 1)),
            ("2.alganswers", &state("Иванов Пётр", None, 0)),
            ("3.alganswers", &state("Ким Юлия", Some(WRONG), attempts)),
        ];
        let heap = Heap {
            is_watched: true,
            ..teacher.heap(None, &files)
        };
        teacher.journal.take(heap).unwrap();
    }
    let late = state("Ким Юлия", Some(DUTY), 7);
    let half_written = [("3.alganswers", ""), ("3.alganswers.crswap", &late)];
    let heap = Heap {
        is_watched: true,
        ..teacher.heap(Some(&id), &half_written)
    };
    teacher.journal.take(heap).unwrap();
    teacher.mark();
    teacher.now = start + 20 * MINUTE;
    let register = teacher.register(&id);
    assert_eq!(register.files.len(), 3);
    let [solved, idle, stuck] = [0, 1, 2].map(|row| &register.rows[row].cells[0]);
    assert!(!solved.is_stuck && !idle.is_stuck && stuck.is_stuck);
    assert_eq!((&*idle.text, &idle.activity), ("—", &None));
    assert_eq!(
        stuck.activity.as_deref(),
        Some("начата 20 мин назад, 6 проверок")
    );
    assert_eq!(register.rows[1].saved_at, Some(start));
}

#[test]
fn with_no_class_list_rows_come_from_the_files() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("Кружок", "");
    let id = teacher.set(&class, "Работа", &["a25", "ex10-3"]);
    teacher.drop(Some(&id), &[("Яшин.kum", DUTY)]);
    teacher.drop(Some(&id), &[("Белов 1.kum", DUTY)]);
    assert_eq!(teacher.lines(&id), ["Белов 2 — → 3", "Яшин ? ? → ?"]);
    let questions = |row: &String| {
        let at = CellAt {
            homework: id.clone(),
            row: row.clone(),
            task: 1,
        };
        teacher
            .journal
            .cell_details(&at, 0)
            .unwrap()
            .questions
            .len()
    };
    assert_eq!(
        Vec::from_iter(
            teacher
                .register(&id)
                .rows
                .iter()
                .map(|row| questions(&row.id))
        ),
        [0, 1]
    );
    assert_eq!(
        term_lines(&teacher.term(&class)),
        ["Белов 3 3 0", "Яшин ?  0"]
    );
}

#[test]
fn the_answers_to_a_game_that_count_are_its_players() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("7А", CLASS);
    let id = teacher.set(&class, "Работа", &["a25", "maze-01"]);
    for (saved, text) in [(1, "| первая\nвверх"), (2, "| вторая\nвниз")] {
        let file = answers(&id, "Ким Юлия", saved, &[("a25", DUTY), ("maze-01", text)]);
        teacher.drop(None, &[("Ким.alganswers", &file)]);
    }
    let journal = &teacher.journal;
    assert_eq!(journal.register_view(&id, 0).unwrap().games, [1]);
    let players = journal.players(&id, 1).unwrap().programs;
    assert_eq!(players, [("Ким Юлия".into(), "| вторая\nвниз".into())]);
    assert!(journal.players(&id, 0).is_err());
}
