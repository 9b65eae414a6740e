//! Classes, forms and the term's table.

use super::*;

const SAMPLE: &str = include_str!("../../../../tests/formats/journal-1.algjournal");
const FIRST_CLASS: [&str; 4] = [
    "Белова Вера |5|5 5 0",
    "Иванов Иван 5|3|5 4,33 0",
    "Иванов Пётр 5|—| 5 1",
    "Ким-Ли Юлия 5|4|2 3,67 0",
];

fn set_on(teacher: &mut Teacher, class: &str, date: &str, tasks: &[&str]) -> String {
    let mut form = teacher.form(class, "Работа", tasks);
    form["date"] = date.into();
    teacher.hand_out(form)
}

#[test]
fn two_classes_go_through_three_homeworks() {
    let mut teacher = Teacher::new();
    let a = teacher.add_class("8А", CLASS);
    let b = teacher.add_class("8Б", "Орлов Олег\nИванов Иван");
    teacher.drop(None, &[("шаг.task", &step_task("Шаг"))]);
    let [a1, b1] = [&a, &b].map(|class| set_on(&mut teacher, class, "2025-09-01", &["a25"]));
    let duty = |id, pupil, saved, text| answers(id, pupil, saved, &[("a25", text)]);
    teacher.drop(
        None,
        &[
            ("1", &duty(&a1, "Иванов Иван", 1, DUTY)),
            ("2", &duty(&a1, "Ким Юлия", 1, WRONG)),
            ("3", &duty(&b1, "Иванов Иван", 1, WRONG)),
            ("4", &duty(&b1, "Орлов Олег", 1, DUTY)),
        ],
    );
    assert_eq!(teacher.mark(), 4);

    // A restart, and then a newcomer.
    teacher.journal = Journal::read("", teacher.journal.write().as_bytes()).unwrap();
    assert_eq!(teacher.mark(), 0);
    teacher.edit(json!({"kind": "addPupils", "class": a, "list": "Белова Вера\nКим Юлия"}));
    let [a2, _] = [&a, &b].map(|class| set_on(&mut teacher, class, "2025-09-08", &["a25", "шаг"]));
    let both = |pupil, step| answers(&a2, pupil, 2, &[("a25", DUTY), ("шаг", step)]);
    teacher.drop(
        None,
        &[
            ("5", &both("Белова Вера", "вправо")),
            ("6", &both("Иванов Иван", WRONG)),
            ("7", &both("Ким Юлия", WRONG)),
            ("late", &duty(&a1, "Иванов Пётр", 2, DUTY)),
            ("corrected", &duty(&a1, "Ким Юлия", 2, DUTY)),
        ],
    );
    let kim = teacher.pupil("Ким Юлия");
    teacher
        .edit(json!({"kind": "setPoints", "homework": a2, "row": kim, "task": 1, "points": "1"}));

    // A leaver, and a pupil who changes her name while she holds a handout.
    teacher
        .edit(json!({"kind": "setLeft", "pupil": teacher.pupil("Иванов Пётр"), "hasLeft": true}));
    let [a3, b3] = [&a, &b].map(|class| set_on(&mut teacher, class, "2025-11-10", &["шаг"]));
    teacher.edit(json!({"kind": "renamePupil", "pupil": kim, "name": "Ким-Ли Юлия"}));
    teacher.drop(
        Some(&a3),
        &[
            ("Белова.kum", "вправо"),
            ("Иванов.kum", "вправо"),
            ("8", &answers(&a3, "Ким Юлия", 3, &[("шаг", WRONG)])),
            ("9", &answers(&b3, "Орлов Олег", 3, &[("шаг", "вправо")])),
        ],
    );
    teacher.mark();

    let term = teacher.term(&a);
    assert_eq!(term_lines(&term), FIRST_CLASS);
    assert!(term.rows[3].cells[1].is_changed && !term.rows[3].cells[0].is_changed);
    assert_eq!(
        term_lines(&teacher.term(&b)),
        ["Иванов Иван 2|—|— 2 2", "Орлов Олег 5|—|5 5 1"]
    );
    let topic = &term.topics[0];
    assert_eq!(
        (&*topic.title, topic.percent, topic.is_weak),
        ("Шаг", 58, true)
    );
    assert_eq!(topic.weak_pupils, ["Иванов Иван", "Ким-Ли Юлия"]);
    assert_eq!(
        (&*term.topics[1].title, term.topics[1].percent),
        ("Ветвление «если»", 100)
    );

    let autumn = TermOf {
        class: a,
        from: None,
        to: Some("2025-09-08".into()),
    };
    let csv = String::from_utf8(teacher.journal.term(&autumn).unwrap().csv()).unwrap();
    assert!(
        csv.contains("\"01.09 Работа\";\"08.09 Работа\";\"Средняя\""),
        "{csv}"
    );
    assert!(csv.contains("\"Ким-Ли Юлия\";5;4;4,5;0\r\n"), "{csv}");
}

#[test]
fn the_sample_of_the_format_opens_with_its_marks() {
    let mut teacher = Teacher::new();
    assert_eq!(teacher.drop(None, &[("копия", SAMPLE)]), [Fate::Used]);
    let class = teacher.journal.overview().classes.remove(0);
    assert_eq!(term_lines(&teacher.term(&class.id)), FIRST_CLASS);
    assert_eq!(
        teacher.lines(&class.homeworks[1].id)[2],
        "Ким-Ли Юлия 2 1 → 4"
    );
    assert_eq!(teacher.journal.write(), SAMPLE);
}

#[test]
fn variants_and_tasks_stay_as_they_were_handed_out() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    teacher.drop(None, &[("шаг.task", &step_task("Шаг"))]);
    let mut form = teacher.form(&class, "Работа", &["шаг"]);
    form["variants"] = "2".into();
    let id = teacher.hand_out(form.clone());
    teacher.edit(json!({"kind": "addPupils", "class": class, "list": "Алова Анна"}));
    let class_of = |homework: &crate::teaching::homework::Homework| {
        Ok(Vec::from_iter(
            homework.class.iter().map(|pupil| pupil.line()),
        ))
    };
    let again = teacher
        .journal
        .hand_out(&id, teacher.now, class_of)
        .unwrap();
    assert_eq!(
        again,
        [
            "Алова Анна: 2",
            "Иванов Иван: 1",
            "Иванов Пётр: 2",
            "Ким Юлия: 1"
        ]
    );

    form["variants"] = "3".into();
    let edited = teacher.try_edit(json!({"kind": "setHomework", "homework": id, "form": form}));
    assert!(edited.unwrap().slips[0].text.contains("уже выдана"));

    let painted = step_task("Шаг").replace("   Б ", "  Б* ") + "закрасить\n";
    assert_eq!(teacher.drop(None, &[("шаг.task", &painted)]), [Fate::Used]);
    teacher.drop(
        Some(&id),
        &[("Ким.kum", "вправо"), ("Иванов Пётр.kum", "влево")],
    );
    assert_eq!(teacher.lines(&id), ["Иванов Пётр 2 → 5", "Ким Юлия 2 → 5"]);
    assert!(teacher.register(&id).has_newer_tasks);
    teacher.edit(json!({"kind": "renewTasks", "homework": id}));
    assert_eq!(teacher.lines(&id), ["Иванов Пётр 0 → 2", "Ким Юлия 0 → 2"]);
}

#[test]
fn each_slip_of_a_form_names_its_box() {
    let mut teacher = Teacher::new();
    let class = teacher.add_class("8А", CLASS);
    let check = |form: &Value| {
        let form = serde_json::from_value(form.clone()).unwrap();
        teacher.journal.check_form(None, &form).unwrap()
    };
    let mut form = teacher.form(&class, " ", &["a25", "num-02", "нет такой", "a25"]);
    form["tasks"][1]["points"] = "1,5".into();
    form["date"] = "".into();
    form["scale"] = json!(["40", "65", "85"]);
    form["variants"] = "9".into();
    form["test"]["minutes"] = "-1".into();
    let places = check(&form).slips.into_iter();
    let places = Vec::from_iter(places.map(|slip| format!("{:?} {:?}", slip.place, slip.index)));
    let expected = "Title None, Date None, Points Some(1), Tasks Some(2), Tasks Some(3), Scale None, Variants None, Minutes None";
    assert_eq!(places.join(", "), expected);

    for (tasks, note, index) in [
        (&["num-02"][..], "вариант будет один", None),
        (&["a25", "num-02"], "У этой задачи нет вариантов", Some(1)),
    ] {
        let mut form = teacher.form(&class, "Работа", tasks);
        form["variants"] = "2".into();
        let found = check(&form);
        let (slips, notes) = (found.slips, found.notes);
        assert!(
            slips.is_empty() && notes[0].text.contains(note),
            "{notes:?}"
        );
        assert_eq!(notes[0].index, index);
    }

    let twins = json!({"kind": "addClass", "name": "8a", "list": "Ким Юлия\nКим Юлия"});
    let slips = teacher.try_edit(twins).unwrap().slips;
    assert_eq!(slips[0].text, "Такой класс уже есть.");
    assert!(
        slips[1]
            .text
            .starts_with("«Ким Юлия»: ученик с таким именем уже есть.")
    );
}
