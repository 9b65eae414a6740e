//! `alg grade`, with tasks and with KuMir's courses.

use serde_json::json;

use super::tasks::{RIGHT, solution};
use crate::harness::{TestDir, archive, marks};

fn paragraphs(before: &str, after: &str) -> String {
    solution(RIGHT)
        .lines()
        .map(|line| format!("{before}{line}{after}"))
        .collect()
}

#[test]
fn no_file_stops_the_batch() {
    let dir = TestDir::new();
    let word = format!(
        "<w:document xmlns:w=\"w\">{}</w:document>",
        paragraphs("<w:p><w:r><w:t>", "</w:t></w:r></w:p>")
    );
    let open = format!(
        "<t:text xmlns:t=\"t\">{}</t:text>",
        paragraphs("<t:p><t:s/>", "</t:p>")
    );
    dir.put("к/а.docx", archive(&[("word/document.xml", &word)]))
        .put("к/б.odt", archive(&[("content.xml", &open)]))
        .put("к/в.docx", "не архив")
        .put(
            "к/г.docx",
            archive(&[("word/document.xml", &" ".repeat(17 << 20))]),
        )
        .put("к/д.txt", "нц пока снизу стена\nЗакрасить\nвправо\nкц")
        .put("к/е.kum", solution("если"))
        .put("к/ж/15.alg", solution(&format!("{RIGHT}/закрасить")))
        .put("к/з.alg", solution("нц/вывод \"спам\"/кц"))
        .put("к/и.alg", solution("целтаб т[1:2000000000]"))
        .put("к/поле.fil", "");
    let first = dir.alg("grade к --task a21 --json").exits(0);
    let expected = json!([
        ["а", 2],
        ["б", 2],
        ["в", null],
        ["г", null],
        ["д", 2],
        ["е", null],
        ["ж/15", 1],
        ["з", 0],
        ["и", 0]
    ]);
    assert_eq!(marks(&first.json()), expected);
    dir.alg("grade к --task a21 --json").prints(&first.stdout);
    insta::assert_snapshot!(dir.alg("grade к --task a21").stdout);
}

#[test]
fn names_and_code_stay_text() {
    let dir = TestDir::new();
    dir.put(
        "к/=1+1;&b.alg",
        solution("вывод \"<script>alert(1)<\\script>\" | <b>"),
    );
    dir.put("ч/007.alg", "")
        .put("ч/15.1.alg", "")
        .put("ч/7.alg", "")
        .put("ч/8 марта.alg", "")
        .put("ч/1e5.alg", "");
    dir.alg("grade ч --task a21 --csv ч.csv").exits(0);
    let names = dir.read("ч.csv");
    assert!(
        [
            "\n\"'007\";",
            "\n\"'15.1\";",
            "\n7;",
            "\n\"'8 марта\";",
            "\n\"'1e5\";"
        ]
        .iter()
        .all(|name| names.contains(name)),
        "{names}"
    );
    dir.alg("grade к --task a21 --csv о.csv --html о.html")
        .exits(0);
    let csv = dir.read("о.csv");
    let page = dir.read("о.html");
    assert!(
        csv.starts_with(
            "\u{feff}\"Ученик\";\"№1\";\"Баллы из 2\";\"Оценка\";\"Причина\"\r\n\"'=1+1;&b\";0;"
        ),
        "{csv}"
    );
    assert!(
        page.contains("&lt;script&gt;") && page.contains("=1+1;&amp;b") && page.contains("<svg")
    );
    assert!(!page.contains("<script") && !page.contains("<b>"));
}

#[test]
fn names_follow_the_russian_alphabet_and_the_value_of_numbers() {
    let dir = TestDir::new();
    let names = ["а", "Б 2", "Б 10", "Егоров", "Ё", "ж"];
    for name in names {
        dir.put(&format!("к/{name}.alg"), solution(RIGHT));
    }
    let result = dir.alg("grade к --task a21 --json").exits(0).json();
    assert_eq!(marks(&result), json!(names.map(|name| json!([name, 2]))));
}

#[cfg(target_os = "linux")]
#[test]
fn every_file_is_marked_or_listed_as_skipped() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let dir = TestDir::new();
    for name in [
        "к/~а.kum",
        "к/а.html",
        "к/.б.kum",
        "к/~$в.docx",
        "к/Петров.kum",
        "чужое.kum",
    ] {
        dir.put(name, solution(RIGHT));
    }
    std::os::unix::fs::symlink("../чужое.kum", dir.path("к/ссылка.kum")).unwrap();
    for name in ["Иванов.kum", "Петров.kum"] {
        let bytes = encoding_rs::WINDOWS_1251.encode(name).0;
        std::fs::write(
            dir.path("к").join(OsStr::from_bytes(&bytes)),
            solution(RIGHT),
        )
        .unwrap();
    }

    let result = dir
        .alg("grade к --task a21 --json --html о.html")
        .exits(0)
        .json();
    let expected = json!([
        ["~а", 2],
        ["Иванов", 2],
        ["Петров.kum", 2],
        ["Петров.kum (2)", 2]
    ]);
    assert_eq!(marks(&result), expected);
    let skipped: Vec<_> = result["skipped"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| &file["name"])
        .collect();
    assert_eq!(skipped, [".б.kum", "~$в.docx", "а.html", "ссылка.kum"]);
    assert!(
        dir.read("о.html")
            .contains("ссылка.kum — ссылка ведёт за пределы папки")
    );
    dir.alg("grade к --task a21")
        .shows("Пропущенные файлы:\n  .б.kum — скрытый");
}

#[test]
fn one_task_gives_the_same_table_from_a_folder_and_from_a_zip() {
    let right = solution(RIGHT);
    let online = format!("<p>{}</p>", right.replace('\n', "<br>"));
    let files = [
        ("answer_07.kum", right.as_str()),
        ("Ёлкин/поле.fil", "1 1\n0 0\n"),
        ("Ким Юлия/решение.kum", &right),
        (
            "Орлов Олег_45_assignsubmission_onlinetext_/onlinetext.html",
            &online,
        ),
        ("Яшин Ян_46_assignsubmission_file_1.kum", ""),
    ];
    let dir = TestDir::new();
    for (name, text) in files {
        dir.put(&format!("сдано/{name}"), text);
    }
    dir.put("сдано.zip", archive(&files));
    // Windows packs the folder itself.
    let paths = files.map(|(name, _)| format!("сдано/{name}"));
    let with_folder = paths
        .iter()
        .zip(files)
        .map(|(path, (_, text))| (path.as_str(), text));
    dir.put("целиком/сдано.zip", archive(&Vec::from_iter(with_folder)));

    let table = |path: &str| {
        let text = dir.alg(&format!("grade {path} --task a21")).stdout;
        text.replace("сдано.zip/сдано/", "")
            .replace("сдано.zip/", "")
    };
    assert_eq!(table("сдано.zip"), table("сдано"));
    assert_eq!(table("целиком/сдано.zip"), table("сдано"));
    let result = dir.alg("grade сдано --task a21 --json").json();
    assert_eq!(
        marks(&result),
        json!([
            ["answer_07", 2],
            ["Ёлкин", null],
            ["Ким Юлия", 2],
            ["Орлов Олег", 2],
            ["Яшин Ян", 0]
        ])
    );
    assert_eq!(result["totals"][1]["grade"], json!(null));
    assert_eq!(result["totals"][2]["grade"], 5);
}

#[test]
fn the_limit_on_files_holds_for_one_task() {
    let dir = TestDir::new();
    for number in 0..=20_000 {
        dir.put(&format!("к/{number}.kum"), "");
    }
    dir.alg("grade к --task a21")
        .exits(4)
        .says("предел работ класса");
}

#[test]
fn a_huge_answer_is_flagged_and_the_class_is_marked() {
    let dir = TestDir::new();
    let bomb = format!(
        "<document><p><r><t>{}</t></r></p></document>",
        "a;".repeat(7_900_000)
    );
    dir.put("к/а.docx", archive(&[("word/document.xml", &bomb)]));
    dir.put("к/б.kum", solution(RIGHT));
    let result = dir
        .alg("grade к --task a21 --json")
        .exits(0)
        .shows("предел размера работы")
        .json();
    assert_eq!(marks(&result), json!([["а", null], ["б", 2]]));
}

const CHECKER: &str = "алг цел @тестирование\nнач\n  шаг вправо\n  цел строка, столбец\n  \
                       @@робот(строка, столбец)\n  если столбец = 2 то знач := 10 иначе знач := \
                       0; вывод \"не там\" все\nкон\n";

fn program(commands: &str) -> String {
    format!("использовать Робот\nалг ход |@protected\nнач\n{commands}\nкон\n")
}

fn course() -> TestDir {
    let dir = TestDir::new();
    let task = |id, field| {
        format!(
            "<T xml:id=\"{id}\" xml:name=\"Шаг \
             {id}\"><DESC>Вправо</DESC><PROGRAM>Texts\\t.kum</PROGRAM><ISP><ENV>{field}</ENV></\
             ISP></T>"
        )
    };
    dir.put(
        "курс.kurs.xml",
        format!(
            "<KURS xml:name=\"Курс\">{}{}</KURS>",
            task(1, "a.fil"),
            task(2, "нет.fil")
        ),
    )
    .put(
        "texts/t.kum",
        format!(
            "{}|#%%\n{}",
            program(""),
            CHECKER.replace("шаг вправо", "ход")
        ),
    )
    .put("a.fil", "3 1\n0 0\n");
    dir
}

#[test]
fn a_workbook_is_marked_by_the_course_alone() {
    let dir = course();
    let workbook = |program: String| {
        let text = program.replace('\n', "&#10;");
        format!(
            "<COURSE><MARKS><MARK xml:testId=\"1\" xml:mark=\"10\"/></MARKS><USER_PRGS><USER_PRG \
             xml:testId=\"1\" xml:prg=\"{text}\"/></USER_PRGS></COURSE>"
        )
    };
    dir.put("к/верно.work.xml", workbook(program("вправо")))
        .put(
            "к/своя проверка.work.xml",
            workbook(program("") + "алг цел @тестирование\nнач\nзнач := 10\nкон\n"),
        )
        .put("к/сломано.work.xml", "<COURSE>");
    let result = dir
        .alg("grade к --course курс.kurs.xml --json")
        .exits(0)
        .json();
    assert_eq!(
        marks(&result),
        json!([["верно", 10], ["своя проверка", 0], ["сломано", null]])
    );
    assert_eq!(result["pupils"][0]["task"], "1");

    let right = workbook(program("вправо"));
    dir.put(
        "к.zip",
        archive(&[("Ким.work.xml", &right), (".старое/Ли.work.xml", &right)]),
    );
    let packed = dir
        .alg("grade к.zip --course курс.kurs.xml --json")
        .exits(0)
        .json();
    assert_eq!(marks(&packed), json!([["Ким", 10]]));
    assert_eq!(packed["skipped"][0]["name"], "к.zip/.старое");
}

#[test]
fn a_broken_task_of_a_course_leaves_the_others_marked() {
    let dir = course();
    let saved = |id| {
        let text = program("вправо").replace('\n', "&#10;");
        format!("<USER_PRG xml:testId=\"{id}\" xml:prg=\"{text}\"/>")
    };
    dir.put(
        "к/Ким.work.xml",
        format!("<COURSE>{}{}</COURSE>", saved(1), saved(2)),
    )
    .put(
        "к/Ли Анна/тетрадь.work.xml",
        format!("<COURSE>{}</COURSE>", saved(1)),
    );
    dir.alg("grade к --course курс.kurs.xml")
        .exits(0)
        .shows("Ученик   №1  №2  Баллы из 20\nКим      10  ?   10\nЛи Анна  10  —   10\n")
        .shows("Ким, №2: задание «2» ссылается на файл «нет.fil»");
}

#[test]
fn a_course_is_listed_shown_and_verified() {
    let dir = course();
    dir.alg("task list --course курс.kurs.xml")
        .exits(0)
        .shows("Шаг 2")
        .says("нет.fil");
    let shown = dir
        .alg("task show 1 --course курс.kurs.xml")
        .exits(0)
        .shows("Вправо");
    assert!(!shown.stdout.contains("@тестирование"));
    let verify = |commands| {
        dir.put("п.kum", program(commands))
            .alg("verify п.kum --task 1 --course курс.kurs.xml")
    };
    verify("вправо").exits(0);
    verify("вправо; вправо").exits(1).shows("не там");
    verify("цел а, б; @@робот(а, б)").exits(3).says("[E37]");
}
