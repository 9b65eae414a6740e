//! What a handout must not give away, and what a pupil's program must not touch.

use crate::harness::{TestDir, marks, project_text};

const PAGE: &str = r#"<script id="homework" type="application/json"></script>"#;
const UNDER_THE_WALL: &str = "[поле]\nграница: нет\n+---+   +\n @*   Б\n+   +   +\nстолбец 1: от 1\n\
    [решение]\nнц пока сверху стена\nзакрасить; вправо\nкц";

/// Hands out a homework of this one task, in three variants.
fn handed_out(task: &str) -> TestDir {
    let dir = TestDir::new();
    dir.put("alg.html", PAGE).put("з.task", task);
    dir.alg("homework new дз --task з.task --variants 3")
        .exits(0);
    dir.alg("homework handout дз -o р --page alg.html").exits(0);
    dir
}

/// All that the page and the sheet and starting file in this folder hold.
fn texts(dir: &TestDir, folder: &str) -> String {
    dir.read("р/домашняя работа.html")
        + &dir.read(&format!("{folder}/листок.html"))
        + &dir.read(&format!("{folder}/задача 1.kum"))
}

#[test]
fn no_comment_of_the_teachers_is_handed_out() {
    let drawn = format!(
        "; тайна\nзадача 2\nназвание: Стена ; тайна\n; тайна\n[условие]\nИдите вправо.\n; тайна\n\
         [заготовка]\n| совет\n{}",
        UNDER_THE_WALL.replace("[поле]", "[поле]\n ; тайна")
    );
    let text = texts(&handed_out(&drawn), "р/вариант 2");
    assert!(!text.contains("тайна") && text.contains("совет"), "{text}");

    let generated = "задача 2\nпроверять: вывод\n[генератор]\n| тайна\nалг\n# тайна\nнач\n\
        вывод выбрать(1, 9), \" | \" | тайна\nкон\n[решение]\nцел n\nввод n\nвывод 2 * n";
    let text = texts(&handed_out(generated), "р");
    assert!(
        !text.contains("тайна") && text.contains(r#"\" | \""#),
        "{text}"
    );

    let jugs = "задача 2\n[сосуды]\n; тайна\n3 5 0 ; тайна\n0 0 0\n3 3 3\n\
        [решение]\nиспользовать Водолей\nалг\nнач\nнаполни A\nкон";
    assert!(!texts(&handed_out(jugs), "р").contains("тайна"));
}

#[test]
fn no_remark_in_a_homework_is_handed_out() {
    let dir = TestDir::new();
    dir.put("alg.html", PAGE).put(
        "дз.homework",
        "домашняя работа 1\nназвание: К ; тайна\nвариантов: 2\n[задачи]\noge-05\n; тайна\n\
         [класс]\nИванов Иван ; тайна\nКим Юлия; это тайна\n",
    );
    dir.alg("homework handout дз -o р --page alg.html").exits(0);
    let text = texts(&dir, "р/вариант 1");
    assert!(!text.contains("тайна") && text.contains("Иванов"), "{text}");
}

#[test]
fn the_only_answer_of_a_task_is_not_shown() {
    let dir = handed_out("задача 2\nпроверять: вывод\n[решение]\nвывод 123456 * 2");
    assert!(!texts(&dir, "р").contains("246912"));
}

/// Takes the pupil's copy out of the page, as `копия.task`.
fn take_copy(dir: &TestDir) {
    let page = dir.read("р/домашняя работа.html");
    let data = page.split(['>', '<']).nth(2).unwrap();
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    dir.put(
        "копия.task",
        data["tasks"][0]["versions"][0][1].as_str().unwrap(),
    );
}

#[test]
fn a_copy_knows_the_listed_answers_only_by_their_hashes() {
    let inputs = "[ввод]\n1\n[ввод]\n2\n[ввод]\n3\n[ввод]\n-1111\n";
    let model = "цел n\nввод n\nвывод n * 111";
    let dir = handed_out(&format!(
        "задача 2\nпроверять: вывод\n{inputs}[решение]\n{model}"
    ));
    assert!(!texts(&dir, "р").contains("123321"));
    take_copy(&dir);

    dir.put("п.alg", model.replace("вывод", "вывод \"Ответ: \","));
    dir.alg("verify п.alg --task копия.task").exits(0);
    dir.put("п.alg", model.replace("n * 111", "iabs(n) * 111"));
    let wrong = dir
        .alg("verify п.alg --task копия.task --json")
        .json()
        .to_string();
    assert!(
        wrong.contains("ответ неверный") && !wrong.contains("-123321"),
        "{wrong}"
    );
}

#[test]
fn a_copy_has_the_boundary_cases() {
    let task = project_text("programs/tasks/seq-02.task");
    let dir = handed_out(&task);
    take_copy(&dir);
    let mark = |task: &str| {
        let verdict = dir
            .alg(&format!("verify п.alg --task {task} --json"))
            .json();
        verdict["mark"].clone()
    };
    dir.put(
        "п.alg",
        "цел n, t, m = 49\nввод n\nнц n раз\nввод t\nm := imin(m, t)\nкц\nвывод m",
    );
    assert_eq!(mark("копия.task"), 1);
    assert_eq!(mark("з.task"), 1);
}

#[test]
fn a_statement_that_may_turn_false_is_handed_out_unturned() {
    let statement = "Идите вправо под стеной, как на рисунке ниже.";
    let dir = handed_out(&format!(
        "задача 1\n[условие]\n{statement}\n{UNDER_THE_WALL}"
    ));
    assert!(dir.read("р/вариант 2/листок.html").contains("Идите влево"));
    assert!(dir.read("р/вариант 3/листок.html").contains(statement));
    dir.alg("homework check дз").shows("з.task не повёрнута");
    dir.alg("task show з.task --variant flip")
        .says("может стать неверным");

    // The first holds this handout, and the second an earlier one.
    for (pupil, side) in [("Ким", "сверху"), ("Орлов", "снизу")] {
        let answer = format!("нц пока {side} стена\nзакрасить; вправо\nкц");
        dir.put(&format!("8а/{pupil} задача 1 вариант 3.kum"), answer);
    }
    let register = dir.alg("grade 8а --homework дз --json").json();
    assert_eq!(
        marks(&register),
        serde_json::json!([["Ким", 2], ["Орлов", 2]])
    );
}

#[test]
fn a_player_reads_no_other_program() {
    let dir = TestDir::new();
    dir.put(
        "карта.txt",
        project_text("programs/hunt/maps/bonus-open.txt"),
    );
    dir.put("чужой.alg", "алг ход\nнач\nкон");
    dir.put("и.alg", "использовать \"чужой.alg\"\nалг\nнач\nход\nкон");
    dir.alg("hunt bonus и.alg --map карта.txt")
        .says("не может подключать другие файлы");
}
