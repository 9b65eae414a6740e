//! All that a run got from outside, so that another run can get the same.

use std::io::ErrorKind;

use crate::actors::field::Point;
use crate::language::library::world::FileReply;
use crate::teaching::hunt::Runner;

/// Answers in order. Equal neighbours are stored once, since a program may ask the time in a tight
/// loop.
pub struct Tape<T> {
    /// Each answer, after the count of all answers up to its last repeat.
    runs: Vec<(u64, T)>,
    /// How many answers the present run has had.
    position: u64,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self {
            runs: Vec::new(),
            position: 0,
        }
    }
}

impl<T: Clone + PartialEq> Tape<T> {
    /// The next answer, unless no run has asked this far.
    pub fn replay(&mut self) -> Option<T> {
        let (_, answer) = self
            .runs
            .get(self.runs.partition_point(|&(end, _)| end <= self.position))?;
        self.position += 1;
        Some(answer.clone())
    }

    /// Adds an answer that the present run has just had, and gives it back.
    pub fn record(&mut self, answer: T) -> T {
        self.position += 1;
        self.push(answer.clone());
        answer
    }

    /// Adds an answer for the next run.
    pub fn push(&mut self, answer: T) {
        let count = self.runs.last().map_or(0, |&(end, _)| end);
        self.runs.pop_if(|(_, last)| *last == answer);
        self.runs.push((count + 1, answer));
    }
}

#[derive(Default)]
pub struct Journal {
    pub lines: Tape<String>,
    pub clock: Tape<i32>,
    pub waits: Tape<()>,
    pub files: Tape<Result<FileReply, ErrorKind>>,
    pub moves: Tape<Point>,
    /// The judge's prey, whose chance goes on from its last recorded move.
    pub runner: Option<Runner>,
}

impl Journal {
    /// Readies it for a run from the start.
    pub fn rewind(&mut self) {
        self.lines.position = 0;
        self.clock.position = 0;
        self.waits.position = 0;
        self.files.position = 0;
        self.moves.position = 0;
    }
}
