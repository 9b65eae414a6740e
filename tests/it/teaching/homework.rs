//! A teacher's week on the command line, and the kinds of task that it brings.

use serde_json::json;

use crate::harness::{TestDir, algorithm, archive, project_text};

const TO_THE_RIGHT: &str = "закрасить\nнц пока справа свободно\nвправо; закрасить\nкц";
const FORGETS_FIRST: &str = "нц пока справа свободно\nвправо; закрасить\nкц";
const HEXAGON: &str =
    "использовать Черепаха\nалг\nнач\nопустить хвост\nнц 6 раз\nвперед(4); вправо(60)\nкц\nкон";
const PAGE: &str = r#"<!doctype html><script id="homework" type="application/json"></script>"#;

fn with_class() -> TestDir {
    let dir = TestDir::new();
    dir.put(
        "дз.homework",
        project_text("tests/formats/homework-1.homework"),
    );
    dir.put(
        "8а/иванов.zip",
        archive(&[("1.kum", FORGETS_FIRST), ("задача 3.kum", HEXAGON)]),
    );
    dir.put(
        "8а/скачанное.alganswers",
        project_text("tests/formats/answers-1.alganswers"),
    );
    dir.put("8а/Ким_1.txt", FORGETS_FIRST);
    dir.put("8а/Ким_2.txt", "вывод <b>");
    dir
}

#[test]
fn a_class_goes_from_a_new_homework_to_its_register() {
    let dir = TestDir::new();
    dir.put(
        "класс.txt",
        "1. Иванов Иван\r\n2.\tКим Юлия\r\n3. Орлов Олег\r\n",
    );
    dir.put("alg.html", PAGE);
    dir.alg("task new чётные --io").exits(0);
    dir.alg("homework new дз --task ex10-3 --task чётные.task --variants 2 --class класс.txt")
        .exits(0);
    dir.alg("homework check дз")
        .exits(0)
        .shows("вариантов: 2; учеников в списке: 3");
    dir.alg("homework handout дз.homework --page alg.html")
        .exits(0)
        .says("Решения готовых задач открыты");

    let page = dir.read("раздача/домашняя работа.html");
    assert!(
        page.contains("Ким Юлия") && !page.contains("[решение]") && !page.contains("mod(x, 2)")
    );
    assert!(
        dir.read("раздача/вариант 2/листок.html")
            .contains("Левее Робота")
    );

    let solved = |variant: usize, commands: &str| {
        let starter = dir.read(&format!("раздача/вариант {variant}/задача 1.kum"));
        starter
            .replace("нач\r\n", &format!("нач\r\n{commands}\r\n"))
            .replace("нач\n", &format!("нач\n{commands}\n"))
    };
    let even = dir.alg("task show чётные --solution").stdout;
    let files = [
        ("Иванов/моя.kum", solved(1, TO_THE_RIGHT)),
        ("Иванов/2.kum", even),
        ("Ким.kum", solved(2, &FORGETS_FIRST.replace("прав", "лев"))),
    ];
    dir.put(
        "сдано.zip",
        archive(&files.each_ref().map(|(name, text)| (*name, text.as_str()))),
    );
    dir.alg("grade сдано.zip --homework дз.homework --csv оценки.csv")
        .exits(0);
    assert_eq!(
        dir.read("оценки.csv").replace('"', ""),
        "\u{feff}Ученик;№1;№2;Баллы из 4;Оценка\r\nИванов Иван;2;2;4;5\r\nКим Юлия;1;—;1;2\r\n\
         Орлов Олег;—;—;0;не сдано\r\n"
    );
}

#[test]
fn the_register_names_who_is_missing_what_to_look_at_and_common_mistakes() {
    insta::assert_snapshot!(
        with_class()
            .alg("grade 8а --homework дз.homework")
            .exits(0)
            .stdout
    );
}

#[test]
fn half_points_are_numbers_in_the_csv() {
    let dir = with_class();
    dir.alg("grade 8а --homework дз.homework --csv о.csv")
        .exits(0);
    assert!(dir.read("о.csv").contains("\"Ким Юлия\";1,5;\"?\";"));
}

#[test]
fn the_json_has_an_object_for_each_pupil_and_task() {
    let result = with_class()
        .alg("grade 8а --homework дз.homework --json")
        .json();
    assert_eq!(result["pupils"].as_array().unwrap().len(), 4 * 3);
    let first = &result["pupils"][0];
    assert_eq!(
        json!([first["name"], first["task"], first["mark"], first["points"]]),
        json!(["Иванов Иван", "ex10-3", 1, 1.5])
    );
    assert_eq!(
        result["totals"][1],
        json!({"name": "Семёнова Анна", "points": 5.0, "grade": 4, "handed_in": true})
    );
}

#[test]
fn feedback_says_nothing_of_the_others_and_keeps_text_as_text() {
    let dir = with_class();
    dir.alg("grade 8а --homework дз.homework --feedback отзывы --html всё.html")
        .exits(0);
    let page = dir.read("отзывы/отзыв Ким Юлия.html");
    assert!(page.contains("пропущена клетка, с которой") && page.contains("вывод &lt;b&gt;"));
    assert!(
        ["Иванов", "Семёнова", "Орлов"]
            .iter()
            .all(|other| !page.contains(other))
    );
    assert!(!dir.path("отзывы/отзыв Орлов Олег.html").exists());
    assert!(dir.read("всё.html").contains("Общие ошибки"));
}

#[test]
fn several_tasks_need_no_homework_file() {
    let result = with_class()
        .alg("grade 8а --task ex10-3 --task seq-01 --task turtle-01 --json")
        .json();
    let names: Vec<_> = result["totals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|total| &total["name"])
        .collect();
    assert_eq!(json!(names), json!(["иванов", "Ким", "Семёнова Анна"]));
}

#[test]
fn a_handout_without_the_page_says_so_and_never_replaces_an_edited_file() {
    let dir = with_class();
    dir.alg("homework handout дз")
        .exits(0)
        .says("файл alg.html не найден");
    dir.alg("homework handout дз").exits(0);
    dir.put("раздача/вариант 1/задача 1.kum", TO_THE_RIGHT);
    dir.alg("homework handout дз")
        .exits(2)
        .says("может быть чья-то работа");
    let issued = dir.read("дз.homework");
    dir.alg("homework handout дз --new")
        .exits(2)
        .says("ключом -o");
    assert_eq!(dir.read("дз.homework"), issued);
    dir.alg("homework handout дз -o другая --page дз.homework")
        .exits(2)
        .says("это не страница alg.html");
}

#[test]
fn a_mirrored_answer_passes_its_variant_and_is_told_so() {
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        dir.alg("task show oge-08 --variant mirror --solution")
            .stdout,
    );
    dir.alg("verify п.alg --task oge-08")
        .exits(1)
        .shows("--variant mirror");
    dir.alg("verify п.alg --task oge-08 --variant mirror")
        .exits(0);
    dir.alg("verify п.alg --task seq-01 --variant mirror")
        .exits(2)
        .says("нет вариантов");
}

#[test]
fn a_wrong_output_shows_its_smallest_input() {
    let dir = TestDir::new();
    let commands = "цел n, t, m\nввод n\nm := 0\nнц n раз\nввод t\nесли t < m то m := t все\nкц\n\
                    вывод \"Ответ: \", m";
    dir.put("п.alg", algorithm(commands));
    insta::assert_snapshot!(dir.alg("verify п.alg --task seq-02").exits(1).stdout);
    let found = &dir.alg("verify п.alg --task seq-02 --json").json()["counterexample"];
    assert_eq!(
        json!([found["input"], found["expected"], found["printed"]]),
        json!(["1\n1\n", "1", "Ответ: 0"])
    );
}

#[test]
fn output_is_judged_beside_a_field_too() {
    let dir = TestDir::new();
    let count = "цел n\nn := 0\nнц пока справа свободно\nвправо; n := n + 1\nкц\nвывод n";
    let field = "+---+---+\n| @     |\n+---+---+\nстолбец 2: от 0";
    dir.put(
        "з.task",
        format!("задача 2\nпроверять: вывод\n[поле]\n{field}\n[решение]\n{count}"),
    );
    dir.put("верно.alg", format!("закрасить\n{count}"));
    dir.put("неверно.alg", count.replace("n := 0", "n := 1"));
    dir.alg("verify верно.alg --task з").exits(0);
    dir.alg("verify неверно.alg --task з")
        .exits(1)
        .shows("напечатано «1», а нужно «0»");
}

#[test]
fn a_drawing_and_a_pouring_are_judged_by_their_result() {
    let dir = TestDir::new();
    for (text, task, words) in [
        (
            HEXAGON.replace("вперед(4); вправо(60)", "влево(60); назад(4)"),
            "turtle-01",
            "2 балла",
        ),
        (
            HEXAGON.replace("вправо", "влево"),
            "turtle-01",
            "0 баллов из 2: рисунок получился зеркальным",
        ),
        (
            format!("использовать Водолей\n{}", algorithm("наполни A")),
            "jugs-01",
            "0 баллов из 2: в конце ни в одном сосуде",
        ),
    ] {
        dir.put("п.alg", text)
            .alg(&format!("verify п.alg --task {task}"))
            .shows(words);
    }
}

#[test]
fn a_stored_pupils_copy_checks_on_its_own_cases() {
    let dir = TestDir::new();
    dir.put("к.task", project_text("tests/formats/copy-2.task"));
    dir.put("п.alg", algorithm("цел n\nввод n\nвывод 2 * n"));
    dir.alg("verify п.alg --task к")
        .exits(0)
        .shows("верно на всех тестах (их 3)");
    dir.alg("task show к --solution")
        .exits(2)
        .says("копия для учеников");
}

#[test]
fn a_dialogue_sheet_is_blank_and_its_key_is_not() {
    let dir = TestDir::new();
    dir.alg("homework dialogs").exits(0);
    let key = dir.read("диалоги-ответы.html");
    assert!(key.contains("<td>клетка чистая?</td><td>да</td>") && key.contains("И так далее"));
    let sheet = dir.read("диалоги.html");
    assert!(sheet.contains("нц пока клетка чистая") && !sheet.contains("чистая?"));
}
