//! All that a debugged run got from outside, so that another run can get the same.

use super::Output;
use crate::actors::field::Point;
use crate::language::eval::Cause;
use crate::language::library::world::Sandbox;
use crate::language::library::{RunResult, RuntimeError};
use crate::teaching::hunt::{Game, Prey, Runner};
use crate::teaching::log::{Log, Tape};

#[derive(Default)]
pub struct Journal {
    pub log: Log,
    /// As it is before a run has printed anything.
    pub output: Output,
    /// The files of a program that may not touch the real ones.
    pub sandbox: Sandbox,
    pub waits: Tape<()>,
    pub moves: Tape<Point>,
    /// The judge's prey, whose chance goes on from its last recorded move.
    pub runner: Option<Runner>,
    /// Every run that gets to the failure gets to the same one, so its cause is sought once.
    pub cause: Option<Cause>,
}

impl Journal {
    /// Readies it for a run from the start.
    pub fn rewind(&mut self) {
        self.log.rewind();
        self.waits.rewind();
        self.moves.rewind();
    }
}

/// Makes the recorded moves again.
impl Prey for Tape<Point> {
    fn flee(&mut self, _: &Game) -> RunResult<Point> {
        self.replay()
            .ok_or_else(|| RuntimeError::Interrupted.into())
    }

    fn see(&mut self, _: &Game) -> RunResult<()> {
        Ok(())
    }
}
