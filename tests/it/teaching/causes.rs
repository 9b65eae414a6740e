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
fn values_stand_under_their_parts_with_the_table_and_the_last_passes() {
    let dir = TestDir::new();
    let commands = "целтаб т[1:4] = {1, 5, 3, 9}\nцел i, с = 0\nнц для i от 1 до 3\n\
                    с := с + т[i]\nутв т[i] + 1 <= т[i + 1]\nкц";
    dir.put("п.alg", algorithm(commands));
    insta::assert_snapshot!(dir.alg("run п.alg").exits(1).stderr);
}

#[test]
fn the_cell_of_the_deciding_command_is_marked() {
    let dir = TestDir::new();
    dir.put("п.alg", algorithm("вправо; вниз; вправо\nутв сверху стена"));
    dir.alg("run п.alg")
        .says("│ o  »↓")
        .says("» команда, изменившая ответ");
}

#[test]
fn a_hunt_tells_the_cause_of_its_players_failure() {
    let dir = TestDir::with_examples();
    let player = "алг ход героя(арг цел x, y, рез цел xnew, ynew)\nнач\nцел путь\nпуть := x - x\n\
                  xnew := div(x, путь)\nкон";
    dir.put("п.alg", player);
    dir.alg("hunt bonus п.alg --map ex/hunt/maps/bonus-open.txt")
        .exits(1)
        .says("значение «путь» дано в строке 4");
}

#[test]
fn a_long_dialogue_is_folded_and_keeps_its_end() {
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        algorithm("нц 1000 раз\nвправо; влево\nкц\nвправо; вниз"),
    );
    let told = dir.alg("run п.alg --dialog --quiet").exits(0).stderr;
    assert_eq!(told.lines().count(), 203);
    assert!(
        told.ends_with("повторяются ещё 900 раз …\nвправо\nвниз\n"),
        "{told}"
    );
}

#[test]
fn a_classs_table_tells_mistakes_apart() {
    let answers = [
        (
            "нц пока снизу свободно¶закрасить¶вправо¶кц",
            "цикл из строки 1 не выполнился ни разу",
        ),
        (
            "нц пока снизу стена¶вправо¶кц",
            "Робот ходит, но ничего не закрашивает",
        ),
        (
            "нц пока снизу стена¶вправо¶закрасить¶кц",
            "закраска сдвинута на клетку вправо",
        ),
        (
            "вправо¶нц пока снизу стена¶закрасить¶вправо¶кц",
            "клетка, с которой Робот начал",
        ),
        (
            "нц пока снизу стена¶закрасить¶вправо¶кц¶закрасить",
            "в которой Робот остановился",
        ),
        (
            "закрасить¶нц пока снизу стена¶вправо¶кц",
            "прошёл по нужным клеткам, но закрасил не все",
        ),
        (
            "нц пока снизу стена¶закрасить¶вправо¶кц¶вниз",
            "а на 1 клетку ниже",
        ),
        ("закрасить¶вправо", "а на 1 клетку левее"),
    ];
    let dir = TestDir::new();
    for (number, (text, _)) in answers.iter().enumerate() {
        dir.put(&format!("класс/{number}.txt"), text.replace('¶', "\n"));
    }
    dir.alg("grade класс --task a21 --csv о.csv").exits(0);
    let table = dir.read("о.csv");
    assert_eq!(table.lines().count(), 1 + answers.len(), "{table}");
    for (row, (_, reason)) in table.lines().skip(1).zip(answers) {
        assert!(row.contains(reason), "{row}");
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
    assert_eq!(verdict["hints"].as_array().unwrap().len(), 4);

    let first = dir.alg("verify класс/п.txt --task a21 --hints 1").stdout;
    assert!(first.contains("Вопрос. ") && !first.contains("Посмотрите на строку"));
    dir.put("пусто.alg", "алг\nнач\nкон\n");
    dir.alg("verify пусто.alg --task a21").shows("План. ");
}
