//! `alg fmt`.

use crate::harness::TestDir;

const UNTIDY: &str = "Алг обход Нач\nдано|начало\n|и продолжение\n\n\n";

#[test]
fn every_repair_with_a_fix_is_applied() {
    let program = "алг обход дано|начало\n|и продолжение\nНач\n\n\nцелтаб т[ 1:2,1 : 2 ]\nцел \
                   а=007,б=а*-2\nнцпока Справа не свободно\nцел в=1\nесли в<>0 то т[1][2]:=–в все \
                   впpаво()\nКц\nвыбор при а>б:вывод «да»,а:3 иначеутв да все \
                   |@protected\nкон|@protected\n|#%%|@hidden";
    let dir = TestDir::new();
    let formatted = dir.feed("fmt -", program).exits(0).stdout;
    dir.feed("check --strict -", &formatted).exits(0);
    insta::assert_snapshot!(formatted);
}

#[test]
fn a_file_keeps_its_form_unless_kumir_needs_another() {
    let dir = TestDir::new();
    dir.put(
        "п.alg",
        encoding_rs::WINDOWS_1251
            .encode("алг\r\nнач\r\nвывод 1\r\nкон")
            .0,
    )
    .alg("fmt --check п.alg")
    .exits(1);
    dir.alg("fmt п.alg").exits(0);
    let tidy = "алг\r\nнач\r\n  вывод 1\r\nкон\r\n";
    assert_eq!(
        std::fs::read(dir.path("п.alg")).unwrap(),
        *encoding_rs::WINDOWS_1251.encode(tidy).0
    );
    dir.alg("fmt --kum п.alg").exits(0);
    dir.alg("fmt --check п.alg").exits(0);
    assert_eq!(dir.read("п.alg"), format!("\u{feff}{tidy}"));
}

#[test]
fn a_file_with_errors_or_without_rights_is_left_whole() {
    let dir = TestDir::new();
    dir.put("п.alg", UNTIDY).alg("fmt п.alg").exits(3);
    assert_eq!(dir.read("п.alg"), UNTIDY);
    let mut permissions = dir
        .put("п.alg", "вывод  1")
        .path("п.alg")
        .metadata()
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(dir.path("п.alg"), permissions).unwrap();
    dir.alg("fmt п.alg").exits(2).says("нет прав");
    assert_eq!(dir.read("п.alg"), "вывод  1");
}

#[test]
fn a_word_processors_quotes_and_fractions_are_read_and_mended() {
    let dir = TestDir::new();
    for (items, printed) in [
        ("«Ответ: «, х, « шт.»", "Ответ: 7 шт."),
        ("«Ответ: «,х,» шт.»", "Ответ: 7 шт."),
        ("«Ответ: \", х, \" шт.»", "Ответ: 7 шт."),
        ("х, « «, х, «, «, х | «так»", "7 7, 7"),
        ("»а» + „б „ + \"в” + “г\"", "аб вг"),
        ("‘а ‘, х, 'б’, ‚в‘", "а 7бв"),
        ("«а « = «б» или х = 7", "да"),
        ("«скажи «да», или «нет»»", "скажи «да», или «нет»"),
        ("«знаки \"+\" и \"-\"»", "знаки \"+\" и \"-\""),
        ("«а «б»", "а «б"),
        ("\"а: «, х, « шт.\", '»'", "а: «, х, « шт.»"),
        ("½ * х, \" \", 3 / ¾", "3.5 4.0"),
    ] {
        let program = format!("алг\nнач\nцел х = 7\nвывод {items}\nкон\n");
        dir.put("п.alg", program)
            .alg("run п.alg")
            .exits(0)
            .prints(printed);
        dir.alg("fmt п.alg").exits(0);
        dir.alg("run п.alg --strict").exits(0).prints(printed);
    }
    dir.feed("check -", "вывод \"скажи «да»")
        .exits(3)
        .says("[E02]");
}
