//! The register as JSON. `docs/homework.md` has its keys.

use serde::Serialize;

use crate::base::json;
use crate::teaching::marking::register::{CommonMistake, Likeness, Marked, Register, Row};

impl Register<'_> {
    pub fn json(&self) -> String {
        let mut pupils = Vec::new();
        for row in &self.rows {
            for (task, item) in self.homework.items.iter().enumerate() {
                let marked = row.cells[task].as_ref();
                // Nobody owes a course's task: it may never have been set.
                if marked.is_none() && self.homework.is_course {
                    continue;
                }
                pupils.push(JsonCell {
                    complete: !marked.is_some_and(Marked::is_cut_short),
                    file: marked.map(|marked| marked.file.as_str()),
                    handed_in: marked.is_some(),
                    mark: marked.and_then(Marked::points),
                    name: &row.pupil.name,
                    points: self.points_for(row, task),
                    proved: marked.is_some_and(Marked::is_proved),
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
        let skipped = self.skipped.iter().map(|file| JsonSkipped {
            file: &file.name,
            name: &file.name,
            reason: file.reason,
        });
        json::text(&JsonRegister {
            copies: &self.copies(),
            max_points: self.homework.points(),
            mistakes: &self.mistakes,
            pupils,
            skipped: skipped.collect(),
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
    file: Option<&'a str>,
    handed_in: bool,
    mark: Option<u8>,
    name: &'a str,
    points: Option<f64>,
    proved: bool,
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

#[derive(Serialize)]
struct JsonSkipped<'a> {
    file: &'a str,
    name: &'a str,
    reason: &'a str,
}
