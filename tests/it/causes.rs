//! The cause of a failed run, and the edit that makes a solution right.

use crate::harness::{TestDir, algorithm};

const PAINTS_TOO_LATE: &str = "нц пока снизу стена\n  вправо\n  закрасить\nкц\n";

#[test]
fn finding_a_cause_reads_no_input_and_writes_no_file_twice() {
    let dir = TestDir::new();
    let commands = "цел а\nввод а\nфайл ф\nф := открыть на добавление(\"ж.txt\")\n\
                    вывод ф, а\nзакрыть(ф)\nвывод \"раз\"\nутв а = 0";
    dir.put(
        "п.alg",
        format!("использовать Файлы\n{}", algorithm(commands)),
    );
    let output = dir.feed("run п.alg", "7\n0\n");
    assert_eq!(output.stdout, "раз");
    assert!(
        output
            .stderr
            .contains("значение «а» дано в строке 5: «ввод а»"),
        "{}",
        output.stderr
    );
    assert!(dir.read("ж.txt").trim_start_matches('\u{feff}') == "7");
}

#[test]
fn a_main_algorithm_below_its_helper_is_named_by_run_and_verify() {
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        "алг ход\nнач\nзакрасить; вправо\nкон\nалг главный\nнач\nнц пока снизу стена\nход\nкц\nкон",
    );
    for command in ["run п.alg", "verify п.alg --task a21"] {
        assert!(
            dir.alg(command)
                .stderr
                .contains("алгоритм «главный» не выполняется"),
            "{command}"
        );
    }
}

#[test]
fn the_pupil_gets_the_line_and_the_teacher_the_edit() {
    let dir = TestDir::new();
    dir.put("класс/п.txt", PAINTS_TOO_LATE);
    let edit = "строка 2: поменяйте местами «вправо» и «закрасить»";

    let told = dir.alg("verify класс/п.txt --task a21").stdout;
    assert!(
        told.contains("Посмотрите на строку 2") && !told.contains(edit),
        "{told}"
    );
    assert!(
        dir.alg("verify класс/п.txt --task a21 --show-fix")
            .stdout
            .contains(edit)
    );
    dir.alg("grade класс --task a21 --html о.html").exits(0);
    assert!(dir.read("о.html").contains(edit));

    let json = dir.alg("verify класс/п.txt --task a21 --json").stdout;
    let verdict: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(verdict["repair"]["line"], 2);
    assert_eq!(verdict["repair"]["fix"][0]["text"], "закрасить");
    assert_eq!(verdict["repair"]["fix"][1]["range"]["line"], 3);
}
