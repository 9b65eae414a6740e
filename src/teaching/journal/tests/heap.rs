//! Files of all kinds, dropped together.

use super::*;
use crate::teaching::course::tests::{shipped_course, shipped_files};
use crate::teaching::course::workbook::{Page, Workbook};
use crate::teaching::homework::handout;

const RELEASED_PLAN: &str = "домашняя работа 1\nназвание: Циклы\nвариантов: 2\n[задачи]\nшаг.task: 3\n[класс]\nКим Юлия: 2\nИванов Иван: 1\n";

fn released_answers(title: &str, pupil: &str) -> String {
    json!({
        "format": "alg-answers", "version": 1, "homework": title, "pupil": pupil, "variant": 2,
        "answers": [{"task": "шаг", "text": "влево"}],
    })
    .to_string()
}

#[test]
fn each_file_is_known_by_its_content() {
    let (mut teacher, id) = with_homework();
    let journal = teacher.journal.write();
    let own = answers(&id, "Ким Юлия", 1, &[("a25", DUTY)]);
    let files = [
        ("сообщение.txt", &*own, Fate::Used),
        ("оно же (2).alganswers", &own, Fate::Known),
        (
            "чужое.alganswers",
            &answers("bbbbbbbb", "Ким Юлия", 1, &[]),
            Fate::Question,
        ),
        ("стена.task.txt", &step_task("Стена"), Fate::Used),
        ("битая.task", "задача 1\n[поле]", Fate::Refused),
        (
            "работа.html",
            "<script id=\"homework\" type=\"application/json\">",
            Fate::Skipped,
        ),
        (
            "Иванов Иван.txt",
            "{\n \"format\": \"alg-works\"}",
            Fate::Skipped,
        ),
        ("Иванов Пётр 1.kum", &journal, Fate::Skipped),
        ("заметки.txt", "проверить в среду", Fate::Skipped),
        ("Thumbs.db", "", Fate::Skipped),
    ];
    let fates = teacher.drop(Some(&id), &files.map(|(name, text, _)| (name, text)));
    assert_eq!(fates, files.map(|(.., fate)| fate));
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 — → 3"]);
    let overview = teacher.journal.overview();
    assert_eq!(
        Vec::from_iter(overview.tasks.iter().map(|task| &task.id)),
        ["стена", "шаг"]
    );
    assert!(
        overview.strays[0]
            .question
            .as_ref()
            .unwrap()
            .contains("нет в журнале")
    );
}

#[test]
fn a_handout_is_nobodys_work_but_its_starting_file_finds_its_homework() {
    let (mut teacher, id) = with_homework();
    let files = teacher
        .journal
        .hand_out(&id, 0, |homework| handout::files(homework, None))
        .unwrap();
    let starter = files
        .iter()
        .find(|file| file.name == "задача 2.kum")
        .unwrap();
    let starter = crate::base::source::decode(&starter.bytes, None).0;
    let heap = Heap {
        files: files
            .into_iter()
            .map(|file| (file.name, Some(file.bytes)))
            .collect(),
        ..teacher.heap(Some(&id), &[])
    };
    let receipt = teacher.journal.take(heap).unwrap();
    assert!(receipt.files.iter().all(|file| file.fate == Fate::Skipped));

    let solved = format!("{}\nвправо", starter.lines().next().unwrap());
    assert_eq!(
        teacher.drop(None, &[("Ким.kum", &solved), ("Ким 1.kum", DUTY)]),
        [Fate::Used, Fate::Question]
    );
    teacher.edit(
        json!({"kind": "giveToHomework", "files": [teacher.file("Ким 1.kum")], "homework": id}),
    );
    assert_eq!(teacher.lines(&id), ["Ким Юлия 2 2 → 5"]);
}

#[test]
fn the_files_of_the_release_are_marked_in_whatever_order_they_come() {
    let (answers, task) = (released_answers("Циклы", "Ким Юлия"), step_task("Шаг"));
    let mut files = [
        ("ответы", &*answers),
        ("дз.homework", RELEASED_PLAN),
        ("шаг.task", &task),
    ];
    for _ in 0..files.len() {
        let mut teacher = Teacher::new();
        for file in files.into_iter().chain(files) {
            teacher.drop(None, &[file]);
            teacher.mark();
        }
        let class = teacher.journal.overview().classes.remove(0);
        assert_eq!(class.homeworks.len(), 1);
        assert_eq!(teacher.lines(&class.homeworks[0].id), ["Ким Юлия 3 → 5"]);
        files.rotate_left(1);
    }
}

#[test]
fn the_form_of_the_release_keeps_its_variants_and_waits_for_its_task() {
    let mut teacher = Teacher::new();
    let form = json!({"version": 1, "title": "Циклы", "tasks": [["шаг.task", 2.5]], "variants": 2, "pupils": "Ким Юлия: 1\nИванов Иван: 2"});
    let id =
        teacher.edit(json!({"kind": "takeForm", "form": form.to_string(), "today": "2025-09-01"}));
    assert!(teacher.register(&id).fault.unwrap().contains("шаг.task"));
    teacher.drop(
        None,
        &[
            ("шаг.task", &step_task("Шаг")),
            ("а", &released_answers("Циклы", "Иванов Иван")),
        ],
    );
    assert_eq!(teacher.lines(&id), ["Иванов Иван 3 → 5"]);
    assert_eq!(teacher.register(&id).fault, None);
}

#[test]
fn a_title_that_two_homeworks_share_is_a_question() {
    let (mut teacher, first) = with_homework();
    let second = teacher.set(&teacher.register(&first).class, "Работа", &["шаг"]);
    let file = released_answers("Работа", "Ким Юлия");
    assert_eq!(teacher.drop(None, &[("а", &file)]), [Fate::Question]);
    assert_eq!(
        teacher.journal.overview().strays[0].likely_homeworks.len(),
        2
    );
    assert_eq!(teacher.drop(Some(&second), &[("а", &file)]), [Fate::Used]);
    assert!(teacher.journal.overview().strays.is_empty());
}

#[test]
fn a_courses_task_is_set_and_comes_back_in_a_workbook() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    let files = shipped_files()
        .into_iter()
        .map(|file| (file.name, Some(file.bytes)));
    let heap = Heap {
        files: files.collect(),
        ..teacher.heap(None, &[])
    };
    teacher.journal.take(heap).unwrap();
    let stored = teacher.journal.overview().courses.remove(0);
    let task = &stored.tasks[0].id;
    let mut form = teacher.form(&class, "Курс", &["a25"]);
    form["tasks"][0]["task"] = json!({"kind": "course", "course": stored.id, "id": task});
    let id = teacher.hand_out(form);
    teacher.edit(json!({"kind": "removeCourse", "course": stored.id}));

    let course = shipped_course();
    let starter = course.task(course.exercise(task).unwrap()).starter;
    let page = || Page {
        saved: Some(starter.clone()),
        tested: None,
        mark: Some(10),
    };
    let workbook = Workbook {
        course: course.file_name(),
        pages: [(task.clone(), page()), ("999".into(), page())].into(),
    };
    assert_eq!(
        teacher.drop(Some(&id), &[("Ким.work.xml", &workbook.write())]),
        [Fate::Used]
    );
    assert_eq!(teacher.lines(&id), ["Ким Юлия 0 → 2"]);
}

#[test]
fn a_course_stands_beside_our_tasks_and_comes_back_in_any_file() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    let files = shipped_files().into_iter();
    let files = files.filter(|file| !file.name.ends_with(".vod"));
    let heap = Heap {
        files: files.map(|file| (file.name, Some(file.bytes))).collect(),
        ..teacher.heap(None, &[])
    };
    let receipt = teacher.journal.take(heap).unwrap();
    assert!(
        receipt
            .files
            .iter()
            .any(|file| file.text.contains("four.vod"))
    );
    let stored = teacher.journal.overview().courses.remove(0);
    assert_eq!(stored.tasks.len(), 3);
    let mut form = teacher.form(&class, "Курс", &["a25", "a25"]);
    form["tasks"][0]["task"] = json!({"kind": "course", "course": stored.id, "id": "3"});
    form["tasks"][0]["points"] = "10".into();
    let id = teacher.hand_out(form);

    let course = shipped_course();
    let task = course.task(course.exercise("3").unwrap());
    let answer = |commands| task.for_kumir(&task.starter.replace("\n  \n", commands));
    let right = answer("\nнц пока справа свободно; вправо; кц\n");
    let page = Page {
        saved: Some(right),
        ..Page::default()
    };
    let workbook = Workbook {
        course: course.file_name(),
        pages: [("3".into(), page)].into(),
    };
    let files = [
        ("Ким.work.xml", &*workbook.write()),
        ("Ким 2.kum", DUTY),
        ("Иванов Иван 1.kum", &answer("\nвправо\n")),
        ("Иванов Иван 2.kum", WRONG),
    ];
    assert_eq!(teacher.drop(Some(&id), &files), [Fate::Used; 4]);
    let lines = ["Иванов Иван 3 0 → 2", "Ким Юлия 10 2 → 5"];
    assert_eq!(teacher.lines(&id), lines);
}

#[test]
fn progress_is_judged_and_its_latest_file_counts() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    let progress = |pupil, saved, text| {
        let answers = json!([{"task": "ex10-3", "text": text}, {"task": "a21", "text": WRONG}]);
        json!({"format": "alg-progress", "version": 1, "pupil": pupil, "saved": saved, "answers": answers, "examples": ["textbook/a21.alg"]}).to_string()
    };
    let fates = teacher.drop(
        None,
        &[
            ("а", &progress("Юля Ким", 2, TO_THE_RIGHT)),
            ("б", &progress("Юля Ким", 1, WRONG)),
            ("в", &progress("Иванов", 1, WRONG)),
        ],
    );
    assert_eq!(fates, [Fate::Used, Fate::Used, Fate::Question]);
    teacher.edit(json!({"kind": "giveToPupil", "file": teacher.file("в"), "pupil": teacher.pupil("Иванов Пётр")}));
    teacher.mark();
    let rows = teacher.term(&class).progress;
    let done = Vec::from_iter(
        rows.iter()
            .map(|row| (&*row.name, row.done.iter().sum::<usize>())),
    );
    assert_eq!(done, [("Иванов Пётр", 1), ("Ким Юлия", 2)]);

    let longer = "закрасить; закрасить\nнц пока справа свободно\nвправо; закрасить\nкц";
    for (saved, text, stars) in [(3, TO_THE_RIGHT, 1), (4, longer, 0), (5, TO_THE_RIGHT, 1)] {
        teacher.drop(None, &[("г", &progress("Юля Ким", saved, text))]);
        teacher.mark();
        let row = &teacher.term(&class).progress[1];
        assert_eq!((row.solved, row.stars), (1, stars), "{saved}");
    }
}
