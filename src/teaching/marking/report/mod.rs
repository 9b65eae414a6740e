//! The register for its readers: a table with remarks under it, CSV, JSON and pages.

mod answer;
mod csv;
mod json;
mod page;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub use self::csv::{as_text, csv_of};
use super::register::{CommonMistake, Likeness, MAY_BE_HANDED, Register, Row};
use crate::base::russian::clip;

pub const LEGEND: &str = "В клетках — баллы; «—» — не сдано; «?» — нужно посмотреть самому.";

/// With a decimal comma, as Russian readers and their Excel expect.
fn points(points: f64) -> String {
    points.to_string().replace('.', ",")
}

/// A heading with its lines.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remarks {
    pub heading: &'static str,
    pub lines: Vec<String>,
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

impl Register<'_> {
    fn cell(&self, row: &Row, task: usize) -> String {
        match (&row.cells[task], self.points_for(row, task)) {
            (_, Some(earned)) => points(earned),
            (None, _) => "—".into(),
            _ => "?".into(),
        }
    }

    fn grade_in_words(&self, row: &Row) -> String {
        match self.grade(row) {
            Some(grade) => grade.to_string(),
            None if row.has_handed_in() => "?".into(),
            None => "не сдано".into(),
        }
    }

    /// With one task there is room for its reason, in the last column.
    fn has_reasons(&self) -> bool {
        self.homework.items.len() == 1
    }

    /// The first row is the heading.
    pub fn grid(&self) -> Vec<Vec<String>> {
        let tasks = 0..self.homework.items.len();
        let mut heading = vec!["Ученик".to_owned()];
        heading.extend(tasks.clone().map(|task| format!("№{}", task + 1)));
        heading.push(format!("Баллы из {}", self.homework.points()));
        let has_grades = !self.homework.is_course;
        heading.extend(has_grades.then(|| "Оценка".into()));
        heading.extend(self.has_reasons().then(|| "Причина".into()));
        let line = |row: &Row| {
            let mut cells = vec![row.pupil.name.clone()];
            cells.extend(tasks.clone().map(|task| self.cell(row, task)));
            cells.push(points(self.points(row)));
            cells.extend(has_grades.then(|| self.grade_in_words(row)));
            if self.has_reasons() {
                let reason = row.cells[0].as_ref().map(|marked| marked.reason.clone());
                cells.push(reason.unwrap_or_default());
            }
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
                    .filter(|marked| marked.points().is_none() || marked.is_cut_short())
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
                self.skipped.iter().map(ToString::to_string).collect(),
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
}
