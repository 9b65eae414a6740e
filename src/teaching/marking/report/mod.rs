//! The register as a table, CSV and JSON. Names stay text in each.

mod page;

use serde::Serialize;

use super::register::{CommonMistake, Likeness, MAY_BE_HANDED, Register, Row};
use crate::base::json;
use crate::base::russian::clip;
use crate::teaching::grade::report::{JsonSkipped, aligned, as_text, csv_of};

pub const LEGEND: &str = "В клетках — баллы; «—» — не сдано; «?» — нужно посмотреть самому.";

/// With a decimal comma, as Russian readers and their Excel expect.
pub fn points(points: f64) -> String {
    points.to_string().replace('.', ",")
}

/// A heading with its lines.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remarks {
    pub heading: &'static str,
    pub lines: Vec<String>,
}

impl Register<'_> {
    fn cell(&self, row: &Row, task: usize) -> String {
        match (&row.cells[task], self.points_for(row, task)) {
            (_, Some(earned)) => points(earned),
            (None, _) => "—".into(),
            _ => "?".into(),
        }
    }

    pub(super) fn grade_in_words(&self, row: &Row) -> String {
        match self.grade(row) {
            Some(grade) => grade.to_string(),
            None if row.has_handed_in() => "?".into(),
            None => "не сдано".into(),
        }
    }

    /// The first row is the heading.
    pub fn grid(&self) -> Vec<Vec<String>> {
        let tasks = 0..self.homework.items.len();
        let mut heading = vec!["Ученик".to_owned()];
        heading.extend(tasks.clone().map(|task| format!("№{}", task + 1)));
        heading.extend([
            format!("Баллы из {}", self.homework.points()),
            "Оценка".into(),
        ]);
        let line = |row: &Row| {
            let mut cells = vec![row.pupil.name.clone()];
            cells.extend(tasks.clone().map(|task| self.cell(row, task)));
            cells.extend([points(self.points(row)), self.grade_in_words(row)]);
            cells
        };
        [heading]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect()
    }

    fn questions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            let name = &row.pupil.name;
            lines.extend(row.pupil.note.map(|note| format!("{name}: {note}")));
            for (number, marked) in (1..).zip(&row.cells) {
                if let Some(marked) = marked
                    .as_ref()
                    .filter(|marked| marked.mark.is_none() || marked.is_incomplete)
                    .filter(|marked| marked.bare_reason() != MAY_BE_HANDED)
                {
                    lines.push(format!("{name}, №{number}: {}", marked.bare_reason()));
                }
            }
        }
        lines.extend(
            self.doubts
                .iter()
                .map(|doubt| format!("{}: {}", doubt.file, doubt.reason)),
        );
        lines
    }

    /// All that the teacher should know beside the marks.
    pub fn remarks(&self) -> Vec<Remarks> {
        let absent = self.rows.iter().filter(|row| !row.has_handed_in());
        let mistake = |mistake: &CommonMistake| {
            let CommonMistake {
                number,
                cause,
                pupils,
            } = mistake;
            format!(
                "№{number}: {cause} ({}): {}",
                pupils.len(),
                pupils.join(", ")
            )
        };
        let copy = |copy: &Likeness| {
            format!(
                "№{}: {} — {}",
                copy.number,
                copy.pupils.join(", "),
                copy.reason
            )
        };
        let all = [
            (
                "Ничего не сдали",
                absent.map(|row| row.pupil.name.clone()).collect(),
            ),
            ("Нужно посмотреть", self.questions()),
            ("Общие ошибки", self.mistakes.iter().map(mistake).collect()),
            (
                "Похожие работы (на оценки это не влияет)",
                self.copies.iter().map(copy).collect(),
            ),
            (
                "Пропущенные файлы",
                self.skipped
                    .iter()
                    .map(|file| format!("{} — {}", file.name, file.reason))
                    .collect(),
            ),
        ];
        let remarks = all
            .into_iter()
            .map(|(heading, lines)| Remarks { heading, lines });
        remarks
            .filter(|remarks| !remarks.lines.is_empty())
            .collect()
    }

    pub fn table(&self) -> String {
        let mut text = aligned(&self.grid());
        text += &format!("\n{LEGEND}\n");
        for line in self.homework.task_lines() {
            text += &format!("{}\n", clip(&line, 200));
        }
        for Remarks { heading, lines } in self.remarks() {
            text += &format!("\n{heading}:\n");
            text.extend(lines.iter().map(|line| format!("  {}\n", clip(line, 600))));
        }
        text
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut grid = self.grid();
        for row in &mut grid {
            row[0] = as_text(&row[0]);
        }
        csv_of(&grid)
    }

    pub fn json(&self) -> String {
        let mut pupils = Vec::new();
        for row in &self.rows {
            for (task, item) in self.homework.items.iter().enumerate() {
                let marked = row.cells[task].as_ref();
                pupils.push(JsonCell {
                    complete: marked.is_none_or(|marked| !marked.is_incomplete),
                    file: marked.map(|marked| marked.file.display().to_string()),
                    handed_in: marked.is_some(),
                    mark: marked.and_then(|marked| marked.mark),
                    name: &row.pupil.name,
                    points: self.points_for(row, task),
                    reason: marked.map_or("не сдано", |marked| &marked.reason),
                    task: &item.id,
                });
            }
        }
        let total = |row| JsonTotal {
            grade: self.grade(row),
            handed_in: Row::has_handed_in(row),
            name: &row.pupil.name,
            points: self.points(row),
        };
        let unclear = self.doubts.iter().map(|doubt| JsonUnclear {
            file: &doubt.file,
            reason: &doubt.reason,
        });
        json::text(&JsonRegister {
            copies: &self.copies,
            max_points: self.homework.points(),
            mistakes: &self.mistakes,
            pupils,
            skipped: self.skipped.iter().map(JsonSkipped::of).collect(),
            title: &self.homework.title,
            totals: self.rows.iter().map(total).collect(),
            unclear: unclear.collect(),
            version: json::VERSION,
        })
    }
}

#[derive(Serialize)]
struct JsonRegister<'a> {
    copies: &'a [Likeness],
    max_points: u32,
    mistakes: &'a [CommonMistake],
    pupils: Vec<JsonCell<'a>>,
    skipped: Vec<JsonSkipped<'a>>,
    title: &'a str,
    totals: Vec<JsonTotal<'a>>,
    unclear: Vec<JsonUnclear<'a>>,
    version: u32,
}

#[derive(Serialize)]
struct JsonCell<'a> {
    complete: bool,
    file: Option<String>,
    handed_in: bool,
    mark: Option<i32>,
    name: &'a str,
    points: Option<f64>,
    reason: &'a str,
    task: &'a str,
}

#[derive(Serialize)]
struct JsonTotal<'a> {
    grade: Option<u8>,
    handed_in: bool,
    name: &'a str,
    points: f64,
}

#[derive(Serialize)]
struct JsonUnclear<'a> {
    file: &'a str,
    reason: &'a str,
}
