//! Files read the same when they are saved again in the ways that people save them.

use encoding_rs::{IBM866, KOI8_R, WINDOWS_1251};

use crate::harness::{TestDir, algorithm, project_text};

/// The text in each usual encoding, with each kind of line end.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for line_end in ["\n", "\r\n"] {
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        forms.push(text.trim_end().into());
        forms.push(marked.clone().into());
        forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        for encoding in [WINDOWS_1251, KOI8_R, IBM866] {
            let (bytes, _, is_lossy) = encoding.encode(&text);
            if !is_lossy {
                forms.push(bytes.into_owned());
            }
        }
    }
    forms
}

#[track_caller]
fn reads_the_same(dir: &TestDir, file: &str, text: &str, command: &str) {
    let clean = dir.put(file, text).alg(command).exits(0);
    assert!(!clean.stdout.is_empty());
    for form in forms(text) {
        dir.put(file, form)
            .alg(command)
            .exits(0)
            .prints(&clean.stdout);
    }
}

#[test]
fn a_program() {
    reads_the_same(
        &TestDir::new(),
        "п.kum",
        &algorithm("вывод \"Ёж\", нс"),
        "run п.kum",
    );
}

#[test]
fn a_field() {
    reads_the_same(
        &TestDir::new(),
        "п.field",
        &project_text("programs/textbook/a21.field"),
        "field show п.field",
    );
}

#[test]
fn a_task() {
    reads_the_same(
        &TestDir::new(),
        "з.task",
        &project_text("programs/tasks/oge-01.task"),
        "task show з.task",
    );
}

#[test]
fn a_workbook() {
    let dir = TestDir::with_faults("marks/workbook-names");
    reads_the_same(
        &dir,
        "class/d.xml",
        &dir.read("class/d.xml"),
        "grade class --course k.kurs.xml",
    );
}

#[test]
fn a_data_file() {
    let dir = TestDir::new();
    dir.put(
        "п.kum",
        algorithm("файл ф = открыть на чтение(\"д.txt\")\nлит с\nцел н\nввод ф, с, н\nвывод с, н"),
    );
    reads_the_same(&dir, "д.txt", "ИВАНОВ\n5\n", "run п.kum");
}

#[test]
fn the_encoding_of_the_input_is_guessed_once_or_named() {
    let dir = TestDir::new();
    let echo = "лит а, б\nввод а, б\nвывод а, б";
    dir.put("п.kum", algorithm(echo));
    // The second line alone would pass for UTF-8.
    dir.feed("run п.kum", WINDOWS_1251.encode("ИВАНОВ\nЕё\n").0)
        .prints("ИВАНОВЕё");
    dir.put(
        "п.kum",
        algorithm(&format!("установить кодировку(\"koi8-r\")\n{echo}")),
    );
    dir.feed("run п.kum", KOI8_R.encode("А\nБ\n").0)
        .prints("АБ");
    dir.feed("run п.kum", "А\nБ\n").prints("АБ");
}
