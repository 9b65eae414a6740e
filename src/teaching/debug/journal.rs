//! All that a run got from outside, so that another run can get the same.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::actors::field::Point;
use crate::language::library::world::FileReply;

/// Answers in order. Equal neighbours are stored once, since a program may ask the time in a tight loop.
pub struct Tape<T> {
    /// Each answer, with the count of all answers up to its last repeat.
    runs: Vec<(u64, T)>,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self { runs: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Tape<T> {
    pub fn get(&self, index: u64) -> Option<T> {
        self.runs
            .get(self.runs.partition_point(|&(end, _)| end <= index))
            .map(|(_, answer)| answer.clone())
    }

    pub fn push(&mut self, answer: T) {
        match self.runs.last_mut() {
            Some((end, last)) if *last == answer => *end += 1,
            last => {
                let end = last.map_or(0, |(end, _)| *end);
                self.runs.push((end + 1, answer));
            }
        }
    }

    /// The answer at `cursor`, which is asked for anew only the first time.
    pub fn next(&mut self, cursor: &mut u64, ask: impl FnOnce() -> T) -> T {
        let index = std::mem::replace(cursor, *cursor + 1);
        self.get(index).unwrap_or_else(|| {
            let answer = ask();
            self.push(answer.clone());
            answer
        })
    }
}

#[derive(Default)]
pub struct Journal {
    pub lines: Tape<String>,
    pub clock: Tape<i32>,
    pub files: Tape<Result<FileReply, ErrorKind>>,
    pub moves: Tape<Point>,
    /// The step that painted each cell.
    pub painted: HashMap<Point, u64>,
}

/// How far one run has read each tape.
#[derive(Default)]
pub struct Cursors {
    pub lines: u64,
    pub clock: u64,
    pub files: u64,
    pub moves: u64,
}

#[derive(Clone, Default)]
pub struct SharedJournal(Arc<Mutex<Journal>>);

impl SharedJournal {
    pub fn open(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
