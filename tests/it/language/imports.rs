//! `использовать "файл"` and `ВКЛЮЧИТЬ "файл"`.

use crate::harness::{TestDir, algorithm};

const LIBRARY: &str =
    "цел вызовов = 0\nалг цел доля(цел н)\nнач\nвызовов := вызовов + 1\nзнач := div(12, н)\nкон\n";

fn using(file: &str, commands: &str) -> String {
    format!("использовать \"{file}\"\n{}", algorithm(commands))
}

#[test]
fn a_file_is_found_beside_the_one_that_names_it_and_is_read_once() {
    let dir = TestDir::new();
    dir.put("д/м/б.kum", LIBRARY);
    dir.put(
        "д/м/а.kum",
        "использовать \"б.kum\"\nалг цел треть\nнач\nзнач := доля(3)\nкон\n",
    );
    dir.put(
        "д/п.kum",
        format!(
            "использовать \"м\\а.kum\"\n{}",
            using("м/../м/б.kum", "вывод треть, доля(2)")
        ),
    );
    dir.alg("run д/п.kum --strict").exits(0).prints("46");
}

#[test]
fn a_name_may_lack_its_extension() {
    let dir = TestDir::new();
    dir.put("б.kum", LIBRARY)
        .put("п.kum", using("б", "вывод доля(2)"));
    dir.alg("run п.kum").exits(0).prints("6");
}

#[test]
fn text_is_pasted_anywhere() {
    let dir = TestDir::new();
    dir.put("тело.kum", "вывод i").put(
        "п.kum",
        algorithm("цел i\nнц для i от 1 до 3\nВКЛЮЧИТЬ \"тело.kum\"\nкц"),
    );
    dir.alg("run п.kum").exits(0).prints("123");
}

#[test]
fn messages_name_the_right_file() {
    let dir = TestDir::new();
    dir.put("б.kum", LIBRARY)
        .put("п.kum", using("б.kum", "вывод доля(0)"));
    dir.alg("run п.kum --replay п.html")
        .exits(1)
        .says("б.kum:5:9")
        .says("знач := div(12, н)")
        .says("вызван из строки 4");
    dir.put("б.kum", LIBRARY.replace("div", "dif"));
    dir.alg("check п.kum --message-format short")
        .exits(3)
        .says("б.kum:5:9: ошибка[E20]");
    dir.alg("check п.kum --message-format json")
        .says("\"file\":\"б.kum\"");
}

#[test]
fn a_missing_file_and_a_circle_get_one_message_each() {
    let dir = TestDir::new();
    dir.put("п.kum", using("б.kum", "вывод доля(1)"));
    let missing = dir
        .alg("run п.kum --message-format short")
        .exits(3)
        .says("п.kum:1:14: ошибка[E39]");
    assert_eq!(missing.stderr.lines().count(), 1);
    dir.put("б.kum", format!("ВКЛЮЧИТЬ \"./п.kum\"\n{LIBRARY}"));
    let circle = dir
        .alg("run п.kum --message-format short")
        .exits(3)
        .says("б.kum:1:10")
        .says("сам себя");
    assert_eq!(circle.stderr.lines().count(), 1);
}

#[test]
fn files_that_multiply_meet_a_limit() {
    let dir = TestDir::new();
    for number in 0..40 {
        dir.put(
            &format!("{number}.kum"),
            format!("ВКЛЮЧИТЬ \"{}.kum\"\n", number + 1).repeat(2),
        );
    }
    dir.put("40.kum", "")
        .alg("run 0.kum")
        .exits(4)
        .says("подключённых файлов");
}

#[test]
fn a_judged_program_reads_no_file() {
    let dir = TestDir::with_examples();
    dir.put("тайна.txt", "пароль")
        .put("к/п.kum", "ВКЛЮЧИТЬ \"../тайна.txt\"\n");
    let hunt = "hunt detective к/п.kum --mazes 1";
    for command in ["verify к/п.kum --task a21", hunt] {
        assert!(
            !dir.alg(command)
                .exits(3)
                .says("[E39]")
                .stderr
                .contains("пароль")
        );
    }
    dir.alg("grade к --task a21").shows("не может подключать");
}

#[test]
fn formatting_changes_only_its_own_file() {
    let dir = TestDir::new();
    let library = LIBRARY.replace("нач\n", "Нач\n");
    dir.put("б.kum", &library)
        .put("п.kum", using("б.kum", "Вывод доля(1)"));
    dir.alg("fmt п.kum").exits(0).says("б.kum:3");
    assert_eq!(dir.read("п.kum"), using("б.kum", "  вывод доля(1)"));
    assert_eq!(dir.read("б.kum"), library);
}
