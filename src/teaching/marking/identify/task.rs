//! Which task a file is for, by its path and its first line.

use serde::Serialize;

use super::clues::Part;
use crate::base::russian::quote;
use crate::teaching::homework::{Homework, HomeworkId, handout};

/// The tasks that a file may be for, or none if it may be for any; and why that is not clear.
type Unclear = (Vec<usize>, String);

/// The first line of a starting file: «| Задача 2, вариант 1. Название».
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heading {
    number: usize,
    pub variant: Option<usize>,
    title: String,
    pub homework: Option<HomeworkId>,
}

impl Heading {
    /// Among a program's first lines.
    pub fn find(text: &str) -> Option<Self> {
        text.lines().take(5).find_map(Self::read)
    }

    pub fn read(line: &str) -> Option<Self> {
        let (numbers, title) = line.trim().strip_prefix("| Задача ")?.split_once(". ")?;
        let (number, variant) = numbers.split_once(", вариант ").unwrap_or((numbers, ""));
        let (title, homework) = handout::title_and_id(title);
        Some(Self {
            number: number.parse().ok()?,
            variant: variant.parse().ok(),
            title: title.trim().into(),
            homework,
        })
    }
}

/// The task, with the reason why a wrong answer may be meant for another.
pub fn find(
    homework: &Homework,
    parts: &[Part],
    heading: Option<Heading>,
) -> Result<(usize, Option<String>), Unclear> {
    let items = &homework.items;
    let index = |number: usize| number.checked_sub(1).filter(|&index| index < items.len());
    let mut headed = None;
    let mut caveat = None;
    if let Some(Heading { number, title, .. }) = &heading {
        let has_title = |&task: &usize| items[task].is_titled(title);
        headed = index(*number)
            .into_iter()
            .chain(0..items.len())
            .find(has_title);
        if headed.is_none() {
            caveat = Some(format!(
                "в первой строке названа задача {}, а такой в этой домашней работе нет",
                quote(title)
            ));
        }
    }
    if items.len() == 1 {
        return Ok((0, caveat));
    }

    let mut numbers = task_numbers(parts);
    if numbers.is_empty() && headed.is_none() {
        numbers.extend(heading.map(|heading| heading.number).or(parts[0].homework));
        caveat.get_or_insert(
            "число в имени файла может быть номером домашней работы, а не задачи".into(),
        );
    }
    let named: Vec<_> = numbers.iter().filter_map(|&number| index(number)).collect();
    match (&numbers[..], &named[..], headed) {
        ([number], &[task], Some(headed)) if task != headed => Err((
            vec![task, headed],
            format!(
                "в имени файла задача {number}, а в его первой строке — задача {}",
                headed + 1
            ),
        )),
        (.., Some(task)) | ([_], &[task], None) => Ok((task, caveat)),
        ([number], ..) => Err((Vec::new(), format!("задачи с номером {number} нет"))),
        ([], ..) => Err((Vec::new(), "в имени файла нет номера задачи".into())),
        _ => Err((
            Vec::new(),
            "в имени файла несколько чисел, и не понять, какое из них — номер задачи".into(),
        )),
    }
}

/// From 1: those of the nearest part that has any. The number in a pupil's folder is a part of the name.
fn task_numbers(parts: &[Part]) -> Vec<usize> {
    let of_part = |(index, part): (usize, &Part)| match &part.tasks[..] {
        [] if index == 0 || part.names.is_empty() => part.numbers.clone(),
        tasks => tasks.to_vec(),
    };
    let mut numbers = parts
        .iter()
        .enumerate()
        .map(of_part)
        .find(|numbers| !numbers.is_empty())
        .unwrap_or_default();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
