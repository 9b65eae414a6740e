//! What copying and word processors do to a program, and what KuMir would refuse.

use crate::harness::{TestDir, algorithm};

#[test]
fn a_heading_line_numbers_and_capitals_cost_nothing() {
    let dir = TestDir::with_faults("files");
    for (file, code) in [
        ("title.txt", "[W18]"),
        ("numbered.txt", "[W19]"),
        ("capitalised.docx", "[W01]"),
    ] {
        dir.alg(&format!("verify {file} --task a21"))
            .exits(0)
            .says(code);
        dir.alg(&format!("verify {file} --task a21 --strict"))
            .exits(3);
    }
}

#[test]
fn dots_and_dashes_are_dropped_with_a_warning() {
    let dir = TestDir::with_faults("files");
    for file in ["dots.kum", "dashes.kum"] {
        dir.alg(&format!("run {file}"))
            .exits(0)
            .prints("оо")
            .says("[W19]");
        dir.alg(&format!("fmt {file}")).exits(0);
        assert_eq!(
            dir.read(file),
            algorithm("  нц 2 раз\n    вывод \"о\"\n  кц")
        );
    }
}

#[test]
fn headings_of_many_kinds_become_comments() {
    for heading in [
        "Иванова Мария",
        "петя 7б",
        "№ 15.1",
        "25.12.2026",
        "Задача «Коридор»",
        "Мой робот",
    ] {
        let program = algorithm("  вывод 1");
        TestDir::new()
            .feed("fmt -", format!("{heading}\n{program}"))
            .exits(0)
            .prints(&format!("| {heading}\n{program}"));
    }
}

#[test]
fn a_misspelt_first_command_is_never_a_heading() {
    for first in [
        "Впрво",
        "Закрасит",
        "Налево",
        "Вперёд",
        "Шагни вправо",
        "Цл а",
        "Dghfdj",
        "Нцц 2 раз",
        "5 вправо",
        "...",
        "Х = 5",
    ] {
        TestDir::new()
            .feed("check -", format!("{first}\n\nвправо\nзакрасить\n"))
            .exits(3);
    }
    TestDir::new()
        .feed(
            "check -",
            format!("Исползовать Робот\n{}", algorithm("вправо")),
        )
        .exits(3);
}

#[test]
fn a_capital_is_a_slip_where_no_word_processor_was_at_work() {
    TestDir::new()
        .feed("check -", algorithm("цел н\nН := 1"))
        .exits(3)
        .says("[E20]");
}

#[test]
fn a_form_feed_stays_in_its_comment() {
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        algorithm("вывод 1 | раз\u{c}вывод 2\nвывод 3\u{b}вывод 4"),
    );
    dir.alg("run п.alg").exits(0).prints("134");
}

#[test]
fn formatting_moves_a_declaration_only_where_the_meaning_stays() {
    let dir = TestDir::with_faults("files");
    dir.alg("fmt fmt-meaning.alg").exits(0).says("[W09]");
    dir.alg("run fmt-meaning.alg").exits(1).prints("5");

    let kept = [
        "если нет то целтаб т[1:2] все\nт[1] := 0",
        "нц 2 раз\nцелтаб т[1:2]\nт[1] := 0\nкц",
    ];
    for commands in kept {
        dir.feed("fmt -", algorithm(commands))
            .exits(0)
            .says("[W09]");
    }
    let moved = [
        "нц 2 раз\nцел а, i\nа := 1\nнц для i от 1 до 2\nвывод а + i\nкц\nкц",
        "если да то цел а; вывод а все",
    ];
    for commands in moved {
        let formatted = dir.feed("fmt -", algorithm(commands)).exits(0).stdout;
        dir.feed("check --strict -", formatted).exits(0);
    }
}

#[test]
fn formatting_for_kumir_repairs_what_it_can_and_names_the_rest() {
    let program = "цел а = 7\nиспользовать Строки\nиспользовать Строки\nалг пример нач\nа := а - \
                   2 вывод а - 1:5:1\nцел дс = 1\nкон\n";
    let dir = TestDir::new();
    let before = dir
        .put("п.kum", program)
        .alg("run п.kum")
        .exits(0)
        .prints("  4.0");
    let left = dir
        .alg("fmt --kum п.kum --message-format short")
        .exits(0)
        .says("[W32]");
    assert_eq!(left.stderr.lines().count(), 1);
    dir.alg("run п.kum").prints(&before.stdout);
    dir.feed("check --strict -", dir.read("п.kum").replace("дс", "б"))
        .exits(0);
}
