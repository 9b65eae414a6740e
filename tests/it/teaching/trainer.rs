//! The exam trainer on the command line, and a homework with a different task for each pupil.

use serde_json::json;

use crate::harness::{TestDir, marks};

#[test]
fn a_new_task_comes_by_level_and_shape_and_its_id_works() {
    let dir = TestDir::new();
    let sheet = dir.alg("exam --level 2 --shape коридор").exits(0).stdout;
    let (id, rest) = sheet.split_once(", ").unwrap();
    assert!(rest.starts_with("уровень 2\nКоридор"), "{sheet}");
    let model = dir.alg(&format!("task show {id} --solution")).stdout;
    let typed = id.replace("exam", "ЕХАМ");
    dir.put("a.kum", model)
        .alg(&format!("verify a.kum --task {typed} --strict"))
        .exits(0)
        .shows("доказано");

    dir.alg("exam 16 --list").shows("Среднее арифметическое");
    dir.alg("exam 16 --shape 5 --level 1")
        .exits(2)
        .says("нет задач такого уровня");
    dir.alg("exam --shape круг").exits(2).says("--list");
    dir.alg("task show exam15-0").exits(2).says("число от 1 до");
}

#[test]
fn each_pupil_is_marked_on_a_task_of_their_own() {
    let dir = TestDir::new();
    dir.put("8а.txt", "Иванов Иван\nКим Юлия\n");
    dir.alg("homework new дз --task exam15-level1 --class 8а.txt")
        .exits(0);
    dir.put("работы/Ким Юлия.kum", "вниз");
    let grade = "grade работы --homework дз --json";
    dir.alg(grade).exits(2).says("кому какая задача");

    dir.alg("homework handout дз -o р").exits(0);
    let task_of = |name: &str| {
        let report = dir.alg("homework check дз").exits(0).stdout;
        let line = report.lines().find(|line| line.contains(name)).unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    };
    let kims = task_of("Ким Юлия");
    assert_ne!(task_of("Иванов Иван"), kims);

    let file = dir.read("дз.homework");
    dir.put("дз.homework", file.replace("Иванов", "Бах Ян\nИванов"));
    dir.alg("homework handout дз -o р2").exits(0);
    assert_eq!(task_of("Ким Юлия"), kims);

    let model = dir.alg(&format!("task show {kims} --solution")).stdout;
    dir.put("работы/Ким Юлия.kum", &model);
    dir.put("работы/Иванов Иван.kum", &model);
    let result = dir.alg(grade).exits(0).json();
    let expected = json!([["Бах Ян", null], ["Иванов Иван", 0], ["Ким Юлия", 2]]);
    assert_eq!(marks(&result), expected);
    assert!(!result.to_string().contains(&kims));

    let secret = |file: String| Some(file.split_once("ключ: ")?.1[..8].to_owned());
    dir.alg("homework handout дз -o р3 --new").exits(0);
    assert_ne!(secret(dir.read("дз.homework")), secret(file));
}
