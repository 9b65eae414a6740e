//! Streams, statuses, options and the forms in which files come.

use std::io::{BufRead, BufReader};

use crate::harness::{Output, TestDir, algorithm};

#[test]
fn the_dialogue_goes_to_stderr() {
    let output = TestDir::new()
        .put("п.alg", "нцпока клетка чистая\nзакрасить\nкц\nвверх")
        .alg("run п.alg --dialog -q --message-format short");
    let output = output.exits(1).prints("");
    assert!(output.stderr.starts_with(
        "клетка чистая? да\nзакрасить\nклетка чистая? нет\nвверх — отказ\nп.alg:4:1: отказ[R01]"
    ));
}

#[test]
fn the_field_is_saved_after_a_failure() {
    let dir = TestDir::new();
    dir.put("п.alg", "вправо; закрасить; вверх")
        .alg("run п.alg --save-field к.field")
        .exits(1)
        .says("поле не указано");
    assert!(dir.read("к.field").contains("|    @# "));
}

#[test]
fn infinite_takes_the_border_away() {
    let dir = TestDir::new();
    dir.put("п.alg", "влево; закрасить; вверх")
        .put("п.field", "+---+\n| @ |\n+---+");
    dir.alg("run п.alg").exits(1);
    dir.alg("run п.alg --infinite --save-field к.field")
        .exits(0);
    assert_eq!(
        dir.read("к.field"),
        "поле 1\nграница: нет\n+   +   +\n  @\n+   +   +\n  #\n+   +   +\n"
    );
}

#[test]
fn testing_passes_only_on_ten() {
    let checker = |body| format!("алг\nнач\nвправо\nкон\nалг цел @тестирование\nнач\n{body}\nкон");
    for (body, status, mark) in [
        ("знач := 10", 0, "10 из"),
        ("знач := 9", 1, "9 из"),
        ("@поставить оценку(10); стоп", 0, "10 из"),
    ] {
        TestDir::new()
            .put("п.alg", checker(body))
            .alg("run п.alg --testing")
            .exits(status)
            .says(mark);
    }
}

#[test]
fn strict_refuses_what_is_otherwise_repaired() {
    let dir = TestDir::new();
    dir.put("п.alg", "алг\nНач\nвывод 1\nКон")
        .alg("run п.alg")
        .exits(0)
        .prints("1")
        .says("и ещё в 1 месте");
    dir.alg("run п.alg --strict")
        .exits(3)
        .prints("")
        .says("ошибка[W01]");
}

#[test]
fn programs_are_read_in_any_usual_form() {
    let text = "алг\r\nнач\r\nвывод \"мой ёж\"\r\nкон\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let single = [
        encoding_rs::WINDOWS_1251,
        encoding_rs::KOI8_R,
        encoding_rs::IBM866,
    ]
    .map(|encoding| encoding.encode(text).0.into_owned());
    let decomposed = text
        .replace('й', "и\u{306}")
        .replace('ё', "е\u{308}")
        .replace("\r\n", "\r")
        + "\u{1a}";
    for bytes in single.into_iter().chain([
        [&[0xFF, 0xFE], &utf16[..]].concat(),
        utf16,
        decomposed.into(),
    ]) {
        TestDir::new()
            .put("п.txt", bytes)
            .alg("run п.txt --strict")
            .exits(0)
            .prints("мой ёж");
    }
    TestDir::new()
        .put("п.txt", encoding_rs::KOI8_R.encode(text).0)
        .alg("run п.txt --encoding cp1251")
        .exits(3);
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let files: [(&[u8], _); 4] = [
        (b"\x89PNG\r\n", "картинка"),
        (b"#!/usr/bin/env kumir2-run\n\0\x01", ".kod"),
        (b"7 7\n0 0\n", "--field"),
        (b"PK\x03\x04", "документ"),
    ];
    for (bytes, name) in files {
        TestDir::new()
            .put("п.kum", bytes)
            .alg("run п.kum")
            .exits(2)
            .says(name);
    }
}

#[test]
fn help_and_wrong_calls_are_in_russian() {
    let dir = TestDir::new();
    let mut pending = vec![String::new()];
    while let Some(command) = pending.pop() {
        let help = dir.alg(&format!("{command} --help")).exits(0).stdout;
        let english = [
            "usage", "print", "options", "default", "command", "possible", "the ", "summary",
        ];
        assert!(
            english
                .iter()
                .all(|word| !help.to_lowercase().contains(word)),
            "{help}"
        );
        let listed = help.lines().skip_while(|line| *line != "Команды:").skip(1);
        pending.extend(
            listed.map_while(|line| Some(format!("{command} {}", line.split_whitespace().next()?))),
        );
    }
    let calls = [
        "run",
        "rnu",
        "run а --seed х",
        "run а --timeout -1",
        "run а --encoding х",
        "run а б",
        "run а --field",
        "explain Я1",
    ];
    insta::assert_snapshot!(
        calls
            .map(|call| format!("$ {call}\n{}", dir.alg(call).exits(2).stderr))
            .concat()
    );
    dir.alg("").exits(0).shows("alg examples");
    dir.alg("completions bash").exits(0).shows("--save-field");
    dir.alg("explain r2").exits(0).shows("Неверно");
}

#[test]
fn examples_keep_a_pupils_changes() {
    let dir = TestDir::with_examples();
    dir.put("ex/textbook/a21.alg", "моё")
        .alg("examples ex")
        .exits(0)
        .says("оставлен");
    assert_eq!(dir.read("ex/textbook/a21.alg"), "моё");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let dir = TestDir::new();
    let mut child = dir
        .put("п.alg", algorithm("нц\nвывод rnd(1), нс\nкц"))
        .start("run п.alg");
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    assert_eq!(
        Output::from(child.wait_with_output().unwrap())
            .exits(0)
            .stderr,
        ""
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_where_the_program_was() {
    let dir = TestDir::new();
    let mut child = dir
        .put("п.alg", algorithm("цел х\nвывод \"жду\", нс\nввод х"))
        .start("run п.alg");
    let _open_input = child.stdin.take();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    insta::assert_snapshot!(
        Output::from(child.wait_with_output().unwrap())
            .exits(130)
            .stderr
    );
}

#[test]
fn help_looks_up_any_word_that_is_no_command() {
    let dir = TestDir::new();
    let help = |words: &str| dir.alg(&format!("help {words}"));
    help("").exits(0).shows("Команды:");
    help("run").exits(0).shows("--field");
    help("task list").exits(0).shows("alg task list");
    help("нц пока").exits(0).shows("нц пока условие");
    help("остаток").exits(0).shows("mod(делимое, делитель)");
    help("вправо")
        .exits(0)
        .shows("«Робот»")
        .shows("вправо(угол)");
    help("цикл").exits(0).shows("нц для — ");
    help("-").exits(0).shows("вычесть");
    help("справочник").exits(0).shows("Циклы");
    help("циклы").exits(0).shows("вложенные циклы — ");
    help("sqtr").exits(2).says("может быть, «sqrt»");
    help("rnu").exits(2).says("может быть, «run»");
    assert_eq!(help("e33").stdout, dir.alg("explain E33").stdout);
}
