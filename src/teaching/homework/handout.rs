//! The pupils' copies of a homework. No model solution is in any of them.

use std::path::Path;

use maud::{Markup, html};

use super::{Checking, Handout, Homework, HomeworkError, HomeworkId, content};
use crate::actors::field::FieldFormat;
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::russian::{POINTS, count};
use crate::base::source::{Saved, Source};
use crate::base::{html, json};
use crate::teaching::files;
use crate::teaching::files::File;
use crate::teaching::task::Illustration;
use crate::teaching::trace::Fill;

pub const PAGE_NAME: &str = "домашняя работа.html";
pub const PUBLIC_SOLUTIONS: &str = "Решения готовых задач открыты: они есть в самой программе alg и в её \
    странице. Для контрольной берите свои задачи: их решений в раздаче нет.";
pub const HIDDEN_NUMBERS: &str = "Номеров задач тренажёра и их решений в раздаче нет. Но сам тренажёр \
    открыт всем, и упорный ученик может найти в нём свою задачу по условию.";
const BEFORE_ID: &str = " [работа ";
/// The element of the page that takes the homework.
const SLOT: &str = r#"<script id="homework" type="application/json">"#;

/// The first line of a starting file, by which an answer is known under any name.
pub fn heading(homework: &Homework, index: usize, variant: usize) -> String {
    let title = &homework.items[index].task_for(variant).title;
    let line = match homework.variants {
        1 => format!("| Задача {}. {title}", index + 1),
        _ => format!("| Задача {}, вариант {variant}. {title}", index + 1),
    };
    match &homework.id {
        Some(id) => format!("{line}{BEFORE_ID}{id}]"),
        None => line,
    }
}

/// What follows a heading's numbers: the task's title, and perhaps the homework's id.
pub fn title_and_id(text: &str) -> (&str, Option<HomeworkId>) {
    let parts = text
        .strip_suffix(']')
        .and_then(|text| text.rsplit_once(BEFORE_ID));
    match parts {
        Some((title, id)) => (title, HomeworkId::read(id)),
        None => (text, None),
    }
}

pub fn starting_text(homework: &Homework, index: usize, variant: usize) -> String {
    let task = homework.items[index].task_for(variant);
    let comment = |line| format!("| {line}").trim_end().to_owned() + "\n";
    let statement: String = task.statement.lines().map(comment).collect();
    format!(
        "{}\n{statement}{}",
        heading(homework, index, variant),
        task.starter
    )
}

/// Tries every model solution.
pub fn check(homework: &Homework) -> SourceResult<()> {
    for item in &homework.items {
        content::copies(item, homework.settings)?;
    }
    Ok(())
}

/// The fragment to put after the address of `alg.html` on a site.
pub fn link(homework: &Homework) -> SourceResult<String> {
    Handout::link(homework)
}

/// `page` is `alg.html`.
pub fn files(homework: &Homework, page: Option<&Source>) -> SourceResult<Vec<File>> {
    let handout = Handout::of(homework)?;
    let mut files = Vec::new();
    if let Some(page) = page {
        files.push(File {
            name: PAGE_NAME.into(),
            bytes: loaded_page(&handout, page)?.into_bytes(),
        });
    }
    if homework.is_personal() && homework.variants > 1 {
        files.push(File {
            name: "все листки.html".into(),
            bytes: all_sheets(homework)?.into_bytes(),
        });
    }
    for variant in 1..=homework.variants {
        let folder = match homework.variants {
            1 => String::new(),
            _ => format!("вариант {variant}/"),
        };
        let mut add = |name: String, bytes: Vec<u8>| {
            files.push(File {
                name: format!("{folder}{name}"),
                bytes,
            });
        };
        add("листок.html".into(), sheet(homework, variant)?.into_bytes());
        for (index, item) in homework.items.iter().enumerate() {
            let name = |extension| format!("задача {}.{extension}", index + 1);
            let text = starting_text(homework, index, variant);
            let task = item.task_for(variant);
            // Its program is on the sheet alone, so that no file of the handout runs it.
            if task.problem().is_some() {
                add(name("txt"), Saved::default().for_kumir().encode(&text));
                continue;
            }
            // With its hidden checker, a course's task can be checked in KuMir too.
            let text = match homework.settings.check {
                Checking::Off => text,
                _ => task.for_kumir(&text),
            };
            add(name("kum"), Saved::default().for_kumir().encode(&text));
            if let Some(field) = task.field_for_kumir()? {
                let text = files::field_text(Path::new(&name("fil")), &field, FieldFormat::Fil)?;
                add(name("fil"), text.into_bytes());
            }
            let example = task.example()?;
            for (extension, text) in example
                .setup
                .beside_field()
                .filter_map(|actor| actor.file())
            {
                add(name(extension), text.into_bytes());
            }
        }
    }
    Ok(files)
}

/// For the teacher alone: the filled sheets of the tasks with a typed answer, in each variant.
pub fn keys(homework: &Homework) -> SourceResult<String> {
    if !homework.has_typed_answers() {
        return Err(Rejection::wrong_call(
            "в этой работе нет задач на чтение программ",
            "ответы для печати бывают только у них",
        ));
    }
    let body = html! {
        @for variant in 1..=homework.variants {
            @for (number, item) in (1usize..).zip(&homework.items) {
                @let task = item.task_for(variant);
                @if let Some(problem) = task.problem() {
                    section.whole {
                        h2 {
                            @if homework.variants > 1 { "Вариант " (variant) ". " }
                            "Задача " (number) ". " (html::text(&task.title))
                        }
                        (problem.markup(Fill::Key))
                    }
                }
            }
        }
    };
    Ok(html::page(&format!("{}: ответы", homework.title), body))
}

fn loaded_page(handout: &Handout, page: &Source) -> SourceResult<String> {
    let parts = page.text().split_once(SLOT);
    let parts = parts.and_then(|(before, rest)| Some((before, rest.split_once("</script>")?.1)));
    let Some((before, after)) = parts else {
        return Err(Rejection::new(
            &page.rewritten(""),
            HomeworkError::NotThePage.describe(),
        ));
    };
    // No text of a task can then end the element.
    let data = json::text(handout).replace('<', "\\u003c");
    Ok(format!("{before}{SLOT}{data}</script>{after}"))
}

/// A whole class's, to be printed at once.
fn all_sheets(homework: &Homework) -> SourceResult<String> {
    let sheets = (1..=homework.variants).map(|variant| sheet_body(homework, variant));
    let sheets = sheets.collect::<SourceResult<Vec<_>>>()?;
    let body = html! {
        @for (index, sheet) in sheets.iter().enumerate() {
            div style=[(index > 0).then_some("break-before: page")] {
                h2 { "Вариант " (index + 1) }
                (sheet)
            }
        }
    };
    Ok(html::page(&homework.title, body))
}

fn sheet(homework: &Homework, variant: usize) -> SourceResult<String> {
    let body = sheet_body(homework, variant)?;
    Ok(match homework.variants {
        1 => html::page(&homework.title, body),
        _ => html::page(&format!("{}. Вариант {variant}", homework.title), body),
    })
}

fn sheet_body(homework: &Homework, variant: usize) -> SourceResult<Markup> {
    let tasks = homework
        .items
        .iter()
        .map(|item| Illustration::of(item.task_for(variant)));
    let illustrations = tasks.collect::<SourceResult<Vec<_>>>()?;
    let pupils = homework
        .class
        .iter()
        .filter(|pupil| homework.variants > 1 && pupil.variant == variant);
    let names: Vec<_> = pupils.map(|pupil| pupil.name.as_str()).collect();
    Ok(html! {
        p.aside {
            "Всего " (count(homework.points() as usize, POINTS)) ". Оценка " (homework.scale.describe()) ". "
            "Сдайте файл из страницы с домашней работой или по одному файлу на задачу. В имени "
            "файла напишите фамилию и номер задачи; первую строку заготовки не стирайте."
        }
        @if !names.is_empty() { p.aside { "Кто решает этот вариант: " (html::text(&names.join(", "))) "." } }
        @for (index, (item, illustration)) in homework.items.iter().zip(&illustrations).enumerate() {
            @let sheet = illustration.sheet();
            section.whole {
                h2 {
                    "Задача " (index + 1) ". " (html::text(sheet.title))
                    " (" (count(item.points as usize, POINTS)) ")"
                }
                (sheet.markup())
            }
        }
    })
}
