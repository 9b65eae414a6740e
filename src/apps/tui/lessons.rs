//! The course in the terminal: its lists, a step's text, and what a solved task leads to.

use super::dialog::{Choice, Dialog};
use super::storage::catalog::Entry;
use super::storage::store::Study;
use crate::base::russian::clip;
use crate::teaching::lessons::{LESSONS, Material, Place, Progress, Success};
use crate::teaching::task::Heading;

pub const NEXT: &str = "Ctrl+N — следующее задание.";
pub const NOT_SOLVED: &str = "С образцом можно сравнить решение, которое прошло проверку: F5";
/// Of each half of a comparison, so that both fit 80 columns.
const HALF: usize = 37;

/// Told in signs, since no colour carries a meaning alone.
pub fn sign(material: &Material, progress: &Progress) -> char {
    match (progress.has_star(material), progress.is_done(material)) {
        (true, _) => '*',
        (_, true) => '+',
        _ => ' ',
    }
}

fn title(material: &Material) -> String {
    match (Place::of(material), material) {
        (Some(place), _) => format!("урок {}, «{}»", place.lesson_number, place.step.title),
        (None, Material::Task(id)) => match Heading::of(id) {
            Some(heading) => format!("задача «{}»", heading.title),
            None => "задача как на ОГЭ".into(),
        },
        (None, Material::Example(path)) => path.clone(),
    }
}

/// The course's lines in the list of what can be opened.
pub fn entries(Study { progress, last, .. }: &Study) -> [(String, Choice); 2] {
    let unfinished = last.clone().filter(|last| !progress.is_done(last));
    let next = unfinished.unwrap_or_else(|| progress.next(last.as_ref()));
    let done: usize = LESSONS.iter().map(|own| progress.steps_in(own)).sum();
    let verb = if done == 0 && last.is_none() {
        "Начать учиться"
    } else {
        "Продолжить"
    };
    let (steps, stars) = (Place::all().count(), progress.stars.len());
    [
        (
            format!("{verb}: {}", title(&next)),
            Choice::Open(Entry::Step(next)),
        ),
        (
            format!("Все уроки: шагов {done} из {steps}, звёзд {stars}"),
            Choice::Lessons,
        ),
    ]
}

pub fn list(progress: &Progress) -> Dialog {
    let items = LESSONS.iter().enumerate().map(|(index, lesson)| {
        let stars = lesson
            .steps
            .iter()
            .filter(|step| progress.has_star(&step.opens));
        let label = format!(
            "{:2}. {:36} {:2} из {:<2} {}",
            index + 1,
            clip(&lesson.title, 35),
            progress.steps_in(lesson),
            lesson.steps.len(),
            "*".repeat(stars.count())
        );
        (label, Choice::Lesson(index))
    });
    Dialog::menu("Уроки: сделанные шаги и звёзды", items)
}

pub fn steps(index: usize, progress: &Progress) -> Dialog {
    let lesson = &LESSONS[index];
    let items = lesson.steps.iter().zip(1..).map(|(step, number)| {
        let label = format!("{} {number:2}. {}", sign(&step.opens, progress), step.title);
        (label, Choice::Open(Entry::Step(step.opens.clone())))
    });
    let back = ("  К списку уроков".to_owned(), Choice::Lessons);
    Dialog::menu(
        format!("{}: + сделано, * со звездой", lesson.title),
        items.chain([back]),
    )
}

/// The lessons name the page's buttons.
const BUTTONS: [(&str, &str); 9] = [
    ("«Пуск»", "F9"),
    ("«Шаг»", "F8"),
    ("«Шаг внутрь алгоритма»", "F7"),
    ("«Назад»", "F6"),
    ("«Проверить»", "F5"),
    ("«Изменить»", "F4"),
    ("«Пульт»", "F4, затем Tab"),
    ("«Записать в программу»", "Enter"),
    ("«Дальше»", "Ctrl+N"),
];

/// The step's text, above its task's statement if it has one.
pub fn page(place: Place, statement: Option<String>) -> Dialog {
    let Place { lesson, step, .. } = place;
    let mut text = step.text.clone();
    for (button, key) in BUTTONS {
        text = text.replacen(button, &format!("{button} ({key})"), 1);
    }
    let (number, count) = (place.step_number, lesson.steps.len());
    let heading = format!(
        "Урок {}. {}: шаг {number} из {count}",
        place.lesson_number, lesson.title
    );
    let keys = format!("Esc — к программе. F3 — снова этот текст. {NEXT}");
    let parts = [Some(heading), Some(text), statement, Some(keys)];
    let parts = parts.iter().flatten().map(|part| part.trim_end());
    Dialog::page(&step.title, Vec::from_iter(parts).join("\n\n"))
}

/// What follows the verdict on a right solution.
pub fn congratulation(success: &Success) -> String {
    let comparing = success
        .comparison("")
        .map(|_| "Ctrl+D — сравнить с образцом.".into());
    let lines = [success.about_star(), comparing, Some(NEXT.into())];
    String::from_iter(lines.into_iter().flatten().map(|line| format!("\n{line}")))
}

/// A long line goes on in the next row.
fn rows(title: &str, program: &str) -> Vec<String> {
    let mut rows = vec![title.to_owned(), "─".repeat(HALF)];
    for line in program.replace('\t', "  ").lines() {
        let letters = Vec::from_iter(format!("{:1}", line.trim_end()).chars());
        rows.extend(letters.chunks(HALF).map(String::from_iter));
    }
    rows
}

pub fn comparison(success: &Success, own: &str) -> Option<Dialog> {
    let [left, right] = success
        .comparison(own)?
        .map(|(title, text)| rows(&title, text));
    let row = |index| {
        let [own, model] = [&left, &right].map(|rows| rows.get(index).map_or("", String::as_str));
        format!("{own:HALF$} │ {model}")
    };
    let rows = (0..left.len().max(right.len())).map(row);
    Some(Dialog::page(
        "Сравнение с образцом",
        Vec::from_iter(rows).join("\n"),
    ))
}
