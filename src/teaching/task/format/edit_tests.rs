//! A task's file is read, edited and written back.

use proptest::prelude::*;
use proptest::sample::select;

use super::outline::{Part, Section, TaskFile};
use crate::base::source::Source;
use crate::properties::{seeded, shipped_with};
use crate::teaching::task::{Task, TaskError};

const COMMENTED: &str = "; Для 7 класса\nЗадача 1\nНазвание: Стена  ; проще прошлой\n; проверить!\n\n\
    [Решение]\n| образец\nвправо\n\n[ поле ]\n; первое\n@\n; конец\n\n[условие]\nИдите.";

fn read(text: &str) -> TaskFile {
    TaskFile::read(&Source::new("", text)).unwrap()
}

fn texts(outline: &TaskFile, part: Part) -> Vec<&str> {
    outline.all(part).map(Section::text).collect()
}

#[test]
fn every_shipped_task_is_written_as_it_was_read() {
    let files = shipped_with(".task");
    assert!(files.len() > 60);
    for text in files {
        let mut outline = read(text);
        assert_eq!(outline.to_string(), text);

        let title = outline.header.title.clone();
        outline.set("название", Some(&title)).unwrap();
        // A game has no solution in its file.
        if let Some(solution) = outline.find(Part::Solution).cloned() {
            outline.put(Part::Solution, 0, solution.text()).unwrap();
        }
        outline
            .put(Part::Statement, 0, &outline.statement())
            .unwrap();
        assert_eq!(outline.to_string(), text);
    }
}

#[test]
fn edits_keep_the_comments_and_the_order_and_raise_the_version() {
    let mut outline = read(COMMENTED);
    outline.set("название", Some("Угол")).unwrap();
    outline.put(Part::Field, 0, " @*\r\n").unwrap();
    outline.put(Part::Field, 1, " *@").unwrap();
    assert!(outline.to_string().contains("Задача 1"));
    outline.set("нужно", Some("если")).unwrap();
    outline.put(Part::Input, 0, "5").unwrap();
    assert_eq!(
        outline.to_string(),
        "; Для 7 класса\nзадача 2\nназвание: Угол  ; проще прошлой\nнужно: если\n; проверить!\n\n\
         [Решение]\n| образец\nвправо\n\n[ поле ]\n; первое\n @*\n; конец\n\n[поле]\n *@\n\n\
         [условие]\nИдите.\n\n[ввод]\n5\n"
    );
}

#[test]
fn an_edit_that_would_read_as_something_else_is_refused() {
    let mut outline = read(COMMENTED);
    let refusals = [
        outline.put(Part::Statement, 0, "Идите.\n[Решение]\nвправо"),
        outline.put(Part::Statement, 0, "; Идите."),
        outline.set("название", Some("Раз\nнужно: если")),
        outline.set("название", Some("Раз ; два")),
    ];
    assert_eq!(refusals.to_vec(), vec![Err(TaskError::Unwritable); 4]);
    assert_eq!(
        outline.set("нужно", Some("чудо")),
        Err(TaskError::UnknownConstruct)
    );
    assert_eq!(
        outline.put(Part::Solution, 1, "влево"),
        Err(TaskError::SecondSection)
    );
    assert_eq!(outline.to_string(), COMMENTED);
}

#[test]
fn a_section_of_the_second_version_says_so_in_the_first() {
    let source = Source::new(
        "",
        "задача 1\n[условие]\nИдите.\n[ввод]\n5\n[решение]\nвправо",
    );
    let rejection = Task::read(source.clone()).err().unwrap();
    let message = rejection.diagnostics[0].short(&source);
    assert!(message.contains(":4:"), "{message}");
    assert!(message.contains("раздел [ввод] бывает только в формате 2"));

    let outline = read("задача 1\n[условие]\nИдите.\n[подсказка]\nВправо.");
    assert_eq!(outline.statement(), "Идите.\n[подсказка]\nВправо.");
}

#[test]
fn what_the_third_version_brought_says_so_in_the_second() {
    let fault = |text: &str| {
        let source = Source::new("", &format!("задача 2\nпроверять: вывод\n{text}"));
        Task::read(source.clone()).err().unwrap().diagnostics[0].short(&source)
    };
    for line in [
        "уровень: 1",
        "звезда: 5",
        "нужно: если, функция",
        "нельзя: рекурсия",
    ] {
        assert!(
            fault(line).contains("строка бывает только в формате 3"),
            "{line}"
        );
    }
    assert!(fault("уровень: 4").contains("уровень бывает 1, 2 или 3"));
    let message = fault("[решение]\nвывод 1\n[идея]\nНапечатайте единицу.");
    assert!(
        message.contains("раздел [идея] бывает только в формате 3"),
        "{message}"
    );
}

#[test]
fn a_plan_in_a_released_statement_stays_its_text() {
    let mut outline = read("задача 2\n[условие]\nИдите.\n[план]\nВправо.");
    let statement = outline.statement();
    assert_eq!(statement, "Идите.\n[план]\nВправо.");
    assert_eq!(
        outline.set("уровень", Some("1")),
        Err(TaskError::Unwritable)
    );
    assert_eq!(
        outline.put(Part::Idea, 0, "Так."),
        Err(TaskError::Unwritable)
    );
    outline.put(Part::Statement, 0, &statement).unwrap();

    outline.put(Part::Statement, 0, "Идите.").unwrap();
    outline.put(Part::Plan, 0, "Вправо.").unwrap();
    assert!(outline.to_string().starts_with("задача 3"));
    let mut outline = read("задача 1");
    outline.set("нужно", Some("рекурсия")).unwrap();
    assert!(outline.to_string().starts_with("задача 3"));
}

#[derive(Clone, Debug)]
enum Change {
    Set(&'static str, Option<String>),
    Put(Part, usize, String),
    Remove(Part),
}

fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "если",
        "2",
        "mirror",
        "текст",
        " ",
        ";",
        "; ",
        "|",
        "\n",
        "\n",
        "\r\n",
        "[поле]",
        "[х]",
        "[план]",
        "и\u{306}",
    ];
    proptest::collection::vec(select(pieces.to_vec()), 0..6).prop_map(|pieces| pieces.concat())
}

fn change() -> impl Strategy<Value = Change> {
    use Part::*;
    let part = || {
        select(vec![
            Statement, Field, Generator, Solution, Input, Starter, Plan,
        ])
    };
    let key = select(vec!["название", "нужно", "точность", "вариант", "уровень"]);
    prop_oneof![
        3 => (key, proptest::option::of(text())).prop_map(|(key, value)| Change::Set(key, value)),
        5 => (part(), 0..3usize, text()).prop_map(|(part, number, text)| Change::Put(part, number, text)),
        1 => part().prop_map(Change::Remove),
    ]
}

/// All that a file says, with its comments.
fn meaning(outline: &TaskFile) -> String {
    let sections = Vec::from_iter(outline.sections.iter().map(|own| (own.part, own.text())));
    format!("{:?} {sections:?}", outline.header)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_edited_file_reads_back_and_has_lost_nothing_else(
        file in prop_oneof![select(shipped_with(".task")), select(vec![COMMENTED, "задача 1", "задача 2\n[ввод]"])],
        changes in proptest::collection::vec(change(), 1..8),
    ) {
        let mut outline = read(file);
        for change in changes {
            let before = outline.clone();
            let (outcome, touched) = match &change {
                Change::Set(key, value) => (outline.set(key, value.as_deref()), None),
                Change::Put(part, number, text) => (outline.put(*part, *number, text), Some(*part)),
                Change::Remove(part) => {
                    outline.retain(|own| own.part != *part);
                    (Ok(()), Some(*part))
                }
            };
            let written = outline.to_string();
            prop_assert!(outcome.is_ok() || written == before.to_string());
            prop_assert_eq!(meaning(&read(&written)), meaning(&outline));
            prop_assert_eq!(read(&written).to_string(), written.as_str());
            for section in &before.sections {
                let is_removed = matches!(change, Change::Remove(part) if part == section.part);
                let mut remarks = section.text().lines().filter(|line| section.is_remark(line));
                prop_assert!(is_removed || remarks.all(|line| written.contains(line.trim_end())));
                if Some(section.part) != touched {
                    prop_assert_eq!(texts(&outline, section.part), texts(&before, section.part));
                }
            }
        }
    }
}
