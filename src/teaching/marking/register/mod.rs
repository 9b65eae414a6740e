//! The register of a homework: pupils by tasks, with totals and five-point marks.

mod doubt;
mod jobs;
mod likeness;
mod marked;
mod versions;

use std::collections::BTreeMap;

pub use doubt::{Doubt, MAY_BE_HANDED, Reach, Whose};
pub use jobs::{Marking, Outcome};
pub use likeness::Likeness;
pub use marked::Marked;
use serde::Serialize;
pub use versions::Version;

use super::inbox::Skipped;
use crate::teaching::homework::{Homework, Listed};

pub struct Pupil {
    pub name: String,
    /// By the class list.
    pub variant: Option<usize>,
    /// Why the name has a row beside those of the class list.
    pub note: Option<&'static str>,
}

impl Pupil {
    pub fn listed(listed: &Listed) -> Self {
        Self {
            name: listed.name.clone(),
            variant: Some(listed.variant),
            note: None,
        }
    }
}

pub struct Row {
    pub pupil: Pupil,
    /// By task. Absent where nothing was handed in, and no file may be meant for it.
    pub cells: Vec<Option<Marked>>,
    /// A sentence about each of the pupil's own files that has no place.
    pub unmarked: Vec<String>,
    pub review: Review,
}

/// What the teacher has said of a pupil's work. It stands above what the check has found.
#[derive(Default)]
pub struct Review {
    /// By task.
    pub points: BTreeMap<usize, f64>,
    pub comments: BTreeMap<usize, String>,
    pub grade: Option<u8>,
    /// On the whole work.
    pub comment: Option<String>,
}

impl Row {
    pub fn has_handed_in(&self) -> bool {
        let is_given_marks = !self.review.points.is_empty() || self.review.grade.is_some();
        is_given_marks || self.cells.iter().any(Option::is_some)
    }

    /// Some file is surely theirs.
    pub fn has_own_file(&self) -> bool {
        let mut cells = self.cells.iter().flatten();
        !self.unmarked.is_empty() || cells.any(|marked| !marked.versions.is_empty())
    }

    /// The check's result, unless the teacher has given points in its place.
    pub fn unreviewed(&self, task: usize) -> Option<&Marked> {
        let is_reviewed = self.review.points.contains_key(&task);
        self.cells[task].as_ref().filter(|_| !is_reviewed)
    }

    pub fn is_waiting(&self) -> bool {
        let mut results = (0..self.cells.len()).filter_map(|task| self.unreviewed(task));
        results.any(|marked| marked.is_waiting)
    }
}

#[derive(Serialize)]
pub struct CommonMistake {
    /// From 1.
    pub number: usize,
    pub cause: String,
    pub pupils: Vec<String>,
}

pub struct Register<'h> {
    pub homework: &'h Homework,
    pub rows: Vec<Row>,
    pub doubts: Vec<Doubt>,
    pub skipped: Vec<Skipped>,
    /// The commonest first.
    pub mistakes: Vec<CommonMistake>,
}

impl<'h> Register<'h> {
    fn new(
        homework: &'h Homework,
        rows: Vec<Row>,
        doubts: Vec<Doubt>,
        skipped: Vec<Skipped>,
    ) -> Self {
        Self {
            homework,
            mistakes: common_mistakes(&rows),
            rows,
            doubts,
            skipped,
        }
    }

    /// It reads every answer anew, so it is found only for those who show it.
    pub fn copies(&self) -> Vec<Likeness> {
        likeness::find(self.homework, &self.rows)
    }

    /// Absent where nothing was handed in, or the teacher must look.
    pub fn points_for(&self, row: &Row, task: usize) -> Option<f64> {
        let given = row.review.points.get(&task).copied();
        given.or_else(|| self.earned(row.cells[task].as_ref()?, task))
    }

    /// What the check gives an answer to this task.
    pub fn earned(&self, marked: &Marked, task: usize) -> Option<f64> {
        let score = marked.score?;
        let weight = f64::from(self.homework.items[task].points);
        Some(weight * f64::from(score.points?) / f64::from(score.out_of))
    }

    pub fn points(&self, row: &Row) -> f64 {
        (0..row.cells.len())
            .filter_map(|task| self.points_for(row, task))
            .fold(0.0, |sum, points| sum + points)
    }

    /// Absent in a course, where nothing may have been handed in, or where what the teacher must look at could change it.
    pub fn grade(&self, row: &Row) -> Option<u8> {
        if self.homework.is_course {
            return None;
        }
        if row.review.grade.is_some() {
            return row.review.grade;
        }
        // A file that may be another's does not turn «не сдано» into a two.
        if !row.has_own_file() && row.review.points.is_empty() {
            return None;
        }
        let mut open = 0;
        for (task, item) in self.homework.items.iter().enumerate() {
            if row
                .unreviewed(task)
                .is_some_and(|marked| marked.points().is_none())
            {
                open += item.points;
            }
        }
        let grade = |points| self.homework.scale.grade(points, self.homework.points());
        let least = grade(self.points(row));
        (least == grade(self.points(row) + f64::from(open))).then_some(least)
    }
}

fn common_mistakes(rows: &[Row]) -> Vec<CommonMistake> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        for (number, cell) in (1..).zip(&row.cells) {
            if let Some(cause) = cell.as_ref().and_then(|marked| marked.cause.clone()) {
                groups
                    .entry((number, cause))
                    .or_default()
                    .push(row.pupil.name.clone());
            }
        }
    }
    let shared = groups.into_iter().filter(|(_, pupils)| pupils.len() > 1);
    let mut mistakes: Vec<_> = shared
        .map(|((number, cause), pupils)| CommonMistake {
            number,
            cause,
            pupils,
        })
        .collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.pupils.len()));
    mistakes
}
