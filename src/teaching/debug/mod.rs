//! A run that can be paused, stepped and rewound. It has no thread, clock or terminal of its own.
//!
//! The debugger is a function: [`Request::run`] runs the program from its start up to a goal, with
//! the world's earlier answers replayed from a journal, and gives a batch of moments. A [`Session`]
//! keeps those, and makes a new request only when it has run out of them.

mod batch;
mod breakpoints;
mod journal;
mod moment;
mod output;
mod recorder;
mod replay_world;
mod seeker;
mod session;
mod table;
mod trace;

#[cfg(test)]
pub mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use batch::{Batch, Request};
use breakpoints::Breakpoints;
pub use moment::{Board, Moment, Note, RunState};
use output::Output;
pub use recorder::Recorder;
pub use session::{Session, UserInput};

use crate::actors::Setup;
use crate::language::eval::Executable;
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::hunt::{Flight, Game};

/// A chase, in which the program is the hunter.
#[derive(Clone)]
pub struct Hunt {
    pub game: Game,
    pub opponent: Opponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Judge(Flight),
    Person,
}

pub struct Script {
    pub program: Arc<Executable>,
    pub setup: Setup,
    pub hunt: Option<Hunt>,
    pub seed: u64,
    /// The program's file, beside which it finds others. Without it, its files are in memory.
    pub path: Option<PathBuf>,
    pub check: CourseCheck,
}

/// What a run gets from a KuMir course.
#[derive(Default)]
pub struct CourseCheck {
    /// The run starts at the hidden checker, which calls the pupil's algorithms with its own data.
    pub is_on: bool,
    /// By their names.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Script {
    /// As it is before the first step.
    fn board(&self) -> Board {
        match &self.hunt {
            None => Board::Actors(self.setup.start(&self.program.tree.actors)),
            Some(hunt) => Board::Hunt(hunt.game.clone()),
        }
    }
}

/// Where to stop next. Breakpoints and `пауза` stop all but `Step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This very step.
    Step(u64),
    /// The next step inside at most so many calls.
    Depth(usize),
    /// The step after the next command of an actor or move of a hunt.
    Action,
    End,
}

impl Goal {
    pub const NEXT_STEP: Self = Self::Depth(usize::MAX);
}

/// All that decides where a run stops. The person may change it while the run is on its way.
#[derive(Clone, PartialEq)]
struct Course {
    goal: Goal,
    breakpoints: Breakpoints,
}

impl Course {
    /// How the run stands, if it must stop at this moment.
    fn stop_at(&self, moment: &Moment) -> Option<RunState> {
        let is_reached = match self.goal {
            Goal::Step(wanted) => return (moment.step >= wanted).then_some(RunState::Between),
            Goal::Depth(most) => moment.depth <= most,
            Goal::Action => moment.follows_action,
            Goal::End => false,
        };
        if moment.follows_pause || self.breakpoints.hold(moment) {
            return Some(RunState::Held);
        }
        is_reached.then_some(RunState::Between)
    }
}

/// For what a session shares with its run, which an app may put on another thread.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What an app lends to long work: the real world, and a line to the person who waits.
pub trait Outside {
    /// Milliseconds since midnight.
    fn clock(&mut self) -> i32;
    /// Returns early when interrupted.
    fn wait(&mut self, time: Duration);
    fn file(&mut self, program: &Path, path: &Path, request: FileRequest) -> io::Result<FileReply>;
    /// Whether the person has asked to pause, or no longer waits.
    fn is_interrupted(&mut self) -> bool;
    /// Whether it is time to show how far a long run has come.
    fn wants_progress(&mut self) -> bool;
    fn show_progress(&mut self, moment: Moment);
}
