//! The marks of a class as a table, CSV and JSON. Names and code stay text in each.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Marked, Skipped};
use crate::base::json;
use crate::base::russian::{POINTS, clip, count};

/// How the words begin with which a spreadsheet reads digits as a date, a time or a sum.
const UNITS: &str = "янв фев мар апр май мая июн июл авг сен окт ноя дек руб jan feb mar apr may jun jul aug sep oct nov dec";

/// The first row is the heading.
pub(super) fn rows(class: &[Marked]) -> Vec<Vec<String>> {
    let mut rows = vec![
        ["Работа", "Задание", "Баллы", "Причина"]
            .map(str::to_owned)
            .to_vec(),
    ];
    for marked in class {
        let task = marked.task.clone().unwrap_or_default();
        let mark = marked.mark.map_or("?".to_owned(), |mark| mark.to_string());
        rows.push(vec![marked.name.clone(), task, mark, marked.reason.clone()]);
    }
    if class.iter().all(|marked| marked.task.is_none()) {
        for row in &mut rows {
            row.remove(1);
        }
    }
    rows
}

pub(super) fn points(mark: i32) -> String {
    count(mark.max(0) as usize, POINTS)
}

pub(super) fn totals(class: &[Marked]) -> String {
    let mut marks: Vec<_> = class.iter().map(|marked| marked.mark).collect();
    marks.sort_unstable_by(|a, b| b.cmp(a));
    let groups = marks.chunk_by(|a, b| a == b).map(|group| match group[0] {
        Some(mark) => format!("{}: {}", points(mark), group.len()),
        None => format!("нужно посмотреть: {}", group.len()),
    });
    let mut groups: Vec<_> = groups.collect();
    let incomplete = class.iter().filter(|marked| marked.is_incomplete).count();
    if incomplete > 0 {
        groups.push(format!("проверено не на всех полях: {incomplete}"));
    }
    format!("Всего работ: {}; {}.", class.len(), groups.join("; "))
}

/// A line for each file that got no row, under a heading.
pub fn skipped_files(skipped: &[Skipped]) -> String {
    if skipped.is_empty() {
        return String::new();
    }
    let line = |file: &Skipped| format!("  {} — {}\n", clip(&file.name, 200), file.reason);
    format!(
        "Пропущено файлов: {}.\n{}",
        skipped.len(),
        skipped.iter().map(line).collect::<String>()
    )
}

pub fn table(class: &[Marked], skipped: &[Skipped]) -> String {
    let lines = aligned(&rows(class));
    format!("{lines}\n{}\n{}", totals(class), skipped_files(skipped))
}

/// Rows of the same length, in columns.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| clip(cell, 200)).collect())
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
            .min(40)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| {
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// An apostrophe keeps a spreadsheet from reading a formula, a date, or a number that it would
/// rewrite.
pub fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_plain_number = cell
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == cell);
    let lower = cell.to_lowercase();
    let is_unit = |word: &str| {
        ["", "e", "е", "г", "р", "am", "pm"].contains(&word)
            || (word.chars().count() < 10 && UNITS.split(' ').any(|unit| word.starts_with(unit)))
    };
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && lower.split(|c: char| !c.is_alphabetic()).all(is_unit);
    let is_truth = ["истина", "ложь", "true", "false"].contains(&lower.trim());
    format!(
        "{}{}",
        if is_formula || is_truth || (is_numeric && !is_plain_number) {
            "'"
        } else {
            ""
        },
        clip(cell, 1000)
    )
}

pub fn csv(class: &[Marked]) -> Vec<u8> {
    let guarded = |row: &Vec<String>| row.iter().map(|cell| as_text(cell)).collect();
    csv_of(&rows(class).iter().map(guarded).collect::<Vec<_>>())
}

/// Russian Excel wants semicolons and a byte order mark. Numbers, such as 1,5, stand without
/// quotes, or they would be text.
pub fn csv_of(rows: &[Vec<String>]) -> Vec<u8> {
    let field = |cell: &String| {
        let is_number = !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || c == ',');
        if is_number {
            cell.clone()
        } else {
            format!("\"{}\"", cell.replace('"', "\"\""))
        }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().map(field)).join(";") + "\r\n";
    format!("\u{feff}{}", rows.iter().map(line).collect::<String>()).into_bytes()
}

#[derive(Serialize)]
pub struct JsonClass<'a> {
    pupils: Vec<JsonPupil<'a>>,
    skipped: Vec<JsonSkipped<'a>>,
    version: u32,
}

#[derive(Serialize)]
struct JsonPupil<'a> {
    complete: bool,
    file: String,
    mark: Option<i32>,
    name: &'a str,
    reason: &'a str,
    /// Only a course's rows have the key, which is null for a workbook that was not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Option<&'a str>>,
}

#[derive(Serialize)]
pub struct JsonSkipped<'a> {
    file: String,
    name: &'a str,
    reason: &'a str,
}

impl<'a> JsonSkipped<'a> {
    pub fn of(file: &'a Skipped) -> Self {
        Self {
            file: file.path.display().to_string(),
            name: &file.name,
            reason: file.reason,
        }
    }
}

pub fn json<'a>(class: &'a [Marked], skipped: &'a [Skipped], of_course: bool) -> JsonClass<'a> {
    let pupil = |marked: &'a Marked| JsonPupil {
        complete: !marked.is_incomplete,
        file: marked.file.display().to_string(),
        mark: marked.mark,
        name: &marked.name,
        reason: &marked.reason,
        task: of_course.then_some(marked.task.as_deref()),
    };
    JsonClass {
        pupils: class.iter().map(pupil).collect(),
        skipped: skipped.iter().map(JsonSkipped::of).collect(),
        version: json::VERSION,
    }
}
