//! The trainer: the state exam's tasks 15 and 16 without end. `docs/exam.md` describes it.
//!
//! A task is made from its number alone, as the text of a `.task` file. Pupils' works and teachers'
//! homework are kept under these numbers, so **what a number gives must never change**: no shape,
//! goal, start or property may be added, removed or moved, and no level changed. Wording may be mended.

mod dice;
mod personal;
mod practice;
mod robot;
mod sequence;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use personal::Personal;
pub use practice::{Attempt, Wish};

use crate::base::russian::wrap;
use crate::base::spelling::folded;

pub const LEVELS: [u8; 3] = [1, 2, 3];
/// Of a statement's lines.
const WIDTH: usize = 76;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ExamTask {
    /// Task 15.
    Robot,
    /// Task 16.
    Sequence,
}

impl ExamTask {
    pub const ALL: [Self; 2] = [Self::Robot, Self::Sequence];

    /// Its number at the exam.
    pub fn number(self) -> u8 {
        match self {
            Self::Robot => 15,
            Self::Sequence => 16,
        }
    }

    /// How many shapes it has: kinds of walls, or kinds of what is asked about the numbers.
    pub fn shapes(self) -> usize {
        match self {
            Self::Robot => robot::SHAPES.len(),
            Self::Sequence => sequence::Quantity::ALL.len(),
        }
    }

    pub fn shape_title(self, shape: usize) -> &'static str {
        match self {
            Self::Robot => &robot::Shape::at(shape).title,
            Self::Sequence => sequence::Quantity::ALL[shape].title(),
        }
    }

    /// The task whose id this name begins like, and the rest of the name. The letters may be
    /// Russian ones that look or sound alike, or lie on the same keys.
    fn split(name: &str) -> Option<(Self, String)> {
        let name = folded(name).replace(['-', '–', '—', '−', '_'], " ");
        let words = ["exam", "экзамен", "экзам", "учфь"].map(folded);
        let rest = words
            .iter()
            .find_map(|word| name.trim().strip_prefix(word))?;
        Self::ALL.into_iter().find_map(|task| {
            let rest = rest.trim().strip_prefix(&task.number().to_string())?;
            let is_whole = rest.is_empty() || rest.starts_with(' ');
            is_whole.then(|| (task, rest.trim().to_owned()))
        })
    }
}

/// Such as `exam15-7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id {
    task: ExamTask,
    /// The number less 1.
    index: u64,
}

impl Id {
    pub fn read(name: &str) -> Option<Self> {
        let (task, number) = ExamTask::split(name)?;
        let index = number.parse::<u64>().ok()?.checked_sub(1)?;
        Some(Self { task, index })
    }

    /// Numbers go through all the shapes in order, round after round.
    fn in_round(task: ExamTask, shape: usize, round: u64) -> Self {
        let index = round * task.shapes() as u64 + shape as u64;
        Self { task, index }
    }

    fn shape(self) -> usize {
        (self.index % self.task.shapes() as u64) as usize
    }

    fn round(self) -> u64 {
        self.index / self.task.shapes() as u64
    }

    pub fn level(self) -> u8 {
        match self.task {
            ExamTask::Robot => robot::Exercise::of(self).level(),
            ExamTask::Sequence => sequence::Exercise::of(self).level(),
        }
    }

    /// The text of its `.task` file, which does not tell the number.
    pub fn text(self) -> String {
        match self.task {
            ExamTask::Robot => robot::Exercise::of(self).text(),
            ExamTask::Sequence => sequence::Exercise::of(self).text(),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "exam{}-{}", self.task.number(), self.index + 1)
    }
}

/// The usual spelling of any id of the trainer's.
pub fn usual_id(name: &str) -> Option<String> {
    let numbered = Id::read(name).map(|id| id.to_string());
    numbered.or_else(|| Some(Personal::read(name)?.to_string()))
}

/// For a name that begins like an id of the trainer's, and names no task.
pub fn id_hint(name: &str) -> Option<String> {
    let exam = ExamTask::split(name)?.0.number();
    Some(match Personal::read(name) {
        Some(_) => format!(
            "так в домашней работе каждому ученику задают свою задачу; у одной задачи есть номер, например exam{exam}-7"
        ),
        None => format!(
            "после exam{exam}- нужен номер: целое число от 1 до {}, например exam{exam}-7",
            u64::MAX
        ),
    })
}

/// The first sections of a task's file.
fn worded_sections(paragraphs: &[String], plan: &[&str], idea: &str) -> String {
    let wrapped = |text: &String| wrap(text, WIDTH).join("\n");
    let statement = Vec::from_iter(paragraphs.iter().map(wrapped)).join("\n\n");
    let plan = plan.join("\n");
    format!("\n[условие]\n{statement}\n\n[план]\n{plan}\n\n[идея]\n{idea}\n")
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("  {line}\n")).collect()
}
