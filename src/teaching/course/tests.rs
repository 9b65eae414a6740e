use std::io::{Cursor, Write};

use super::workbook::{Page, Workbook};
use super::*;
use crate::teaching::shipped;
use crate::teaching::task::Task;

fn file(name: &str, text: &str) -> File {
    File {
        name: name.into(),
        bytes: text.into(),
    }
}

pub fn shipped_files() -> Vec<File> {
    let mut files = shipped::files();
    files.retain(|(name, _)| name.starts_with("course/"));
    let copy = |(name, file): (String, &include_dir::File)| File {
        name,
        bytes: file.contents().into(),
    };
    files.into_iter().map(copy).collect()
}

pub fn shipped_course() -> Course {
    Course::find(shipped_files()).unwrap().remove(0)
}

/// A course of one task, with this template and statement.
pub fn course_of(template: &str, statement: &str, others: &[(&str, &str)]) -> Course {
    let own = "<KURS><T id='1'><DESC>html/d.html</DESC><PROGRAM>t.kum</PROGRAM></T></KURS>";
    let mut files = vec![
        file("курс/к.kurs.xml", own),
        file("курс/t.kum", template),
        file("курс/html/d.html", statement),
    ];
    files.extend(others.iter().map(|(name, text)| file(name, text)));
    Course::find(files).unwrap().remove(0)
}

fn texts(course: &Course) -> Vec<String> {
    course
        .exercises()
        .map(|exercise| course.task_text(exercise))
        .collect()
}

#[test]
fn the_outline_has_sections_and_conditions() {
    let course = shipped_course();
    let rows = course.outline.iter();
    let rows: Vec<_> = rows
        .map(|row| (row.id.as_str(), row.depth, row.is_section))
        .collect();
    assert_eq!(
        rows[..4],
        [
            ("10", 0, true),
            ("1", 1, false),
            ("2", 1, false),
            ("20", 0, true)
        ]
    );
    let condition = Condition {
        task: "1".into(),
        least: 8,
        most: 10,
    };
    assert_eq!(course.exercise("2").unwrap().conditions, [condition]);
    assert!(
        course
            .exercises()
            .all(|exercise| course.problems(exercise).is_empty())
    );
}

#[test]
fn a_zip_and_a_pack_give_the_same_tasks() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for File { name, bytes } in shipped_files() {
        zip.start_file(
            name.to_uppercase()
                .replace("NUMBERS.KURS.XML", "numbers.kurs.xml"),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let zipped = Course::find(vec![File {
        name: "курс.zip".into(),
        bytes: zip.finish().unwrap().into_inner(),
    }]);
    let zipped = zipped.unwrap().remove(0);
    assert!(
        zipped
            .exercises()
            .all(|exercise| zipped.problems(exercise).is_empty())
    );
    let unpacked = Course::unpack(&Source::new("", &zipped.pack())).unwrap();
    assert_eq!(texts(&unpacked), texts(&zipped));

    let task = Task::read(Source::new("", &texts(&unpacked)[2])).unwrap();
    assert_eq!(task.course().unwrap().id, "3");
    assert_eq!(task.showcase(3, 1, 1).unwrap().len(), 2);
    assert!(
        task.statement_html()
            .unwrap()
            .contains("src=\"data:image/svg+xml;base64,")
    );
}

#[test]
fn a_packed_task_has_its_own_files_and_no_others() {
    let template = "использовать \"lib.kum\"\nалг ф\nнач\nкон\n|#%%\nалг @тестирование\nнач\n\
                    закрыть(открыть на чтение('тесты/в' + цел_в_лит(1) + '.txt'))\nкон";
    let names = [
        "lib.kum",
        "тесты/в1.txt",
        "мои числа.txt",
        "решение.kum",
        "тесты/в1.kum",
        "оценки.txt",
    ];
    let paths = names.map(|name| format!("курс/{name}"));
    let others = paths.each_ref().map(|path| (path.as_str(), ""));
    let text = &texts(&course_of(template, "Прочитайте «мои числа.txt».", &others))[0];
    let is_packed = |name| text.contains(&format!("\"{name}\":"));
    assert_eq!(
        names.map(is_packed),
        [true, true, true, false, false, false]
    );
}

#[test]
fn a_statement_takes_pictures_from_its_course_alone() {
    let statement = "<IMG alt='src=x' SRC = Рис%201.png><img src='../../чужая.png'>\
                     <link rel=stylesheet href=\"вид.css\">";
    let others = [
        ("курс/html/рис 1.png", "1"),
        ("чужая.png", "2"),
        ("курс/вид.css", "p{}"),
    ];
    let course = course_of("", statement, &others);
    assert_eq!(
        course.statement(&course.outline[0]),
        "<IMG alt='src=x' SRC = data:image/png;base64,MQ==><img src='../../чужая.png'><style>p{}</style>"
    );
}

#[test]
fn a_workbook_keeps_every_character_of_a_program() {
    let program = "если а < б & \"в\"\n\tто|@protected\n".to_owned();
    let page = |mark| Page {
        saved: Some(program.clone()),
        tested: None,
        mark,
    };
    let workbook = |mark| Workbook {
        course: "к.kurs.xml".into(),
        pages: [("7".into(), page(mark))].into(),
    };
    let text = workbook(Some(0)).write();
    assert!(text.contains("<MARK testId=\"7\" mark=\"1\"/>"));
    assert_eq!(
        Workbook::read(&Source::new("", &text)).unwrap(),
        workbook(None)
    );
}

#[test]
fn the_stored_formats_are_read() {
    let task = include_str!("../../../tests/formats/course-task-1.json");
    let task = Task::read(Source::new("", task)).unwrap();
    assert_eq!(task.starter, "алг цел ф\nнач\n  \nкон\n");
    let course = include_str!("../../../tests/formats/course-1.json");
    let course = Course::unpack(&Source::new("", course)).unwrap();
    assert_eq!(course.task(&course.outline[0]).starter, task.starter);
}
