//! The register for its readers: a table with remarks under it, CSV, JSON and pages.

mod answer;
mod csv;
mod json;
mod page;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

pub use self::csv::{as_text, csv_of};
use super::register::{CommonMistake, Likeness, Register, Row};
use crate::base::russian::clip;

pub const LEGEND: &str = "В клетках — баллы; «—» — не сдано; «?» — нужно посмотреть самому.";

/// In place of a mark that is not worked out yet.
pub const WAITING: &str = "…";
pub const SKIPPED_FILES: &str = "Пропущенные файлы";

/// With a decimal comma, as Russian readers and their Excel expect.
pub fn points(points: f64) -> String {
    let rounded = (points * 100.0).round() / 100.0;
    rounded.to_string().replace('.', ",")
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
    pub fn cell(&self, row: &Row, task: usize) -> String {
        match (&row.cells[task], self.points_for(row, task)) {
            (_, Some(earned)) => points(earned),
            (None, _) => "—".into(),
            (Some(marked), _) if marked.is_waiting => WAITING.into(),
            _ => "?".into(),
        }
    }

    pub fn grade_in_words(&self, row: &Row) -> String {
        match self.grade(row) {
            Some(grade) => grade.to_string(),
            None if row.is_waiting() => WAITING.into(),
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
            for task in 0..row.cells.len() {
                if let Some(marked) = row.unreviewed(task).filter(|marked| marked.needs_a_look()) {
                    lines.push(format!("{name}, №{}: {}", task + 1, marked.bare_reason()));
                }
            }
        }
        lines.extend(
            self.doubts
                .iter()
                .map(|doubt| format!("{}: {}", doubt.file, doubt.reason)),
        );
        // A workbook has the same doubt for each of its tasks.
        lines.dedup();
        lines
    }

    fn late_answers(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            for (number, cell) in (1..).zip(&row.cells) {
                let effort = cell.as_ref().and_then(|marked| marked.effort.as_ref());
                if let Some(minutes) = effort.and_then(|effort| effort.minutes_late) {
                    lines.push(format!("{}, №{number}: на {minutes} мин", row.pupil.name));
                }
            }
        }
        lines
    }

    fn hints_taken(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for row in &self.rows {
            for (number, cell) in (1..).zip(&row.cells) {
                if let Some(hints) = cell.as_ref().and_then(|marked| marked.hints()) {
                    lines.push(format!("{}, №{number}: {hints}", row.pupil.name));
                }
            }
        }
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
            (
                "Изменено позже срока (на оценки это не влияет)",
                self.late_answers(),
            ),
            (
                "Взяты подсказки (на оценки это не влияет)",
                self.hints_taken(),
            ),
            ("Общие ошибки", self.mistakes.iter().map(mistake).collect()),
            (
                "Похожие работы (на оценки это не влияет)",
                self.copies().iter().map(copy).collect(),
            ),
            (
                SKIPPED_FILES,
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
