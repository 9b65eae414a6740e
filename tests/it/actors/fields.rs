//! Both field formats, through `alg field`.

use crate::harness::TestDir;

const DRAWN: &str = "поле 1\n+---+---+---+\n|@А | #   * |\n+   +---+   +\n|           \
                     |\n+---+---+---+\nклетка 2 2: нижняя буква Б, радиация 1.5, температура -3\n";

#[test]
fn a_drawing_goes_to_fil_and_back() {
    let dir = TestDir::new();
    dir.put("а.field", DRAWN)
        .alg("field convert а.field б.fil")
        .exits(0);
    dir.alg("field convert б.fil в.field").exits(0);
    assert_eq!(dir.read("в.field"), DRAWN);
    insta::assert_snapshot!(dir.read("б.fil") + &dir.alg("field show б.fil").stdout);
}

#[test]
fn a_drawing_is_read_as_editors_save_it() {
    let dir = TestDir::new();
    let expected = dir.put("а.field", DRAWN).alg("field show а.field").stdout;
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}; заметка\n\n{}\n\n", DRAWN.replace('\n', "  \r\n")).into(),
        DRAWN.replace(' ', "\u{a0}").replace("1.5", "1,5").into(),
        DRAWN.replace("|           |", "|\t    |").into(),
        DRAWN
            .replace("поле 1\n", "")
            .replace("клетка", "Клетка")
            .into(),
        encoding_rs::WINDOWS_1251.encode(DRAWN).0.into(),
        DRAWN.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        dir.put("б.field", form)
            .alg("field show б.field")
            .exits(0)
            .prints(&expected);
    }
}

#[test]
fn a_bad_field_gets_its_line_and_cause() {
    let spoilt = [
        ("поле 1", "поле 2"),
        ("поле 1", "пале 1"),
        ("@", " "),
        ("#", "@"),
        ("#", "%"),
        ("@А ", "@АБ"),
        ("+   +---+", "+   +-- +"),
        ("+   +---+", "+  +----+"),
        ("|           |", "            |"),
        ("|           |", "|           | *"),
        ("2 2:", "9 9:"),
        ("1.5", "много"),
        ("+   +---+   +\n", ""),
        ("| #   * |", "|\t\t\t|"),
    ];
    let drawings = spoilt.map(|(right, wrong)| DRAWN.replace(right, wrong));
    let fils = [
        "",
        "3 3",
        "3 3\n5 0",
        "3 x\n0 0",
        "3 3\n0 0\n1 1 99 0 0 0",
        "3 3\n0 0\n1 1 0",
        "3 3\n0 0\n7 1 0 0 0 0",
        "3 3\n0 0\n1 1 0 0 0 0 $ $ 0 0",
    ];
    let told = |text: &str| {
        TestDir::new()
            .put("п", text)
            .alg("field show п --message-format short")
            .exits(2)
            .stderr
    };
    insta::assert_snapshot!(
        drawings
            .iter()
            .map(String::as_str)
            .chain(fils)
            .map(told)
            .collect::<String>()
    );
}

#[test]
fn a_big_field_is_cropped_around_the_run() {
    let dir = TestDir::new();
    let output = dir
        .put("п.alg", "закрасить; вправо")
        .put("п.fil", "500 500\n250 250")
        .alg("run п.alg")
        .exits(0)
        .says("столбцы с 248 по 255");
    assert!(output.stderr.lines().count() < 20);
}
