//! A run that can be paused, stepped and rewound. It knows nothing of terminals.
//!
//! The evaluator runs on a thread of its own and waits inside its observer. Going back starts it
//! again and runs to the wanted step, with the world's answers replayed from a journal. So a
//! run's past costs memory only for what came from outside.

mod driver;
mod journal;
mod moment;
mod trace;
mod worker;

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use journal::SharedJournal;
pub use moment::{Board, Moment, Note, RunState};
use worker::{Order, Worker};

use crate::actors::field::{Field, Point};
use crate::base::diagnostic::Accepted;
use crate::language::eval::Executable;
use crate::teaching::hunt::{
    Flight, Game, {self},
};

/// Moments kept for stepping to and fro without a new run, and the bytes of field that they may hold.
const CACHED_MOMENTS: usize = 200;
const CACHED_BYTES: usize = 32 * crate::base::limits::MEGABYTE;

/// Where a program runs.
#[derive(Clone)]
pub enum Environment {
    Field(Field),
    Hunt(Game, Opponent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Judge(Flight),
    Person,
}

#[derive(Clone)]
pub struct Script {
    pub program: Arc<Executable>,
    pub environment: Environment,
    pub seed: u64,
    pub path: PathBuf,
}

/// Where to stop next. Breakpoints and `пауза` stop all but `Step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This very step.
    Step(u64),
    /// The next step inside at most so many calls.
    Depth(usize),
    /// The step after the next command of the Robot or move of a hunt.
    Action,
    End,
}

/// What a person gives a run that asks.
pub enum Reply {
    Line(String),
    Move(Point),
}

pub struct Session {
    script: Script,
    journal: SharedJournal,
    worker: Worker,
    /// The step before which the worker waits for an order.
    parked: Option<u64>,
    /// What the worker is running towards.
    goal: Option<Goal>,
    moment: Moment,
    cache: BTreeMap<u64, Moment>,
    /// The latest step ever reached.
    furthest: u64,
}

impl Session {
    /// Runs to the first step.
    pub fn start(script: Script, breakpoints: &BTreeSet<usize>) -> Accepted<Self> {
        if let Environment::Hunt(game, _) = &script.environment {
            hunt::admit(&script.program, game.rules)?;
        }
        let journal = SharedJournal::default();
        let (worker, moment) =
            (Worker::spawn(&script, &journal, 0), Moment::before(&script.environment));
        let mut session = Self {
            script,
            journal,
            worker,
            parked: Some(0),
            goal: None,
            moment,
            cache: BTreeMap::new(),
            furthest: 0,
        };
        session.order(1, Goal::Depth(usize::MAX), breakpoints.clone());
        Ok(session)
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn program(&self) -> &Executable {
        &self.script.program
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    pub fn is_busy(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether it is on its way to a step that it has been to before.
    pub fn is_rewinding(&self) -> bool {
        matches!(self.goal, Some(Goal::Step(step)) if step <= self.furthest)
    }

    /// Whether the run stands between two steps.
    pub fn can_go(&self) -> bool {
        !self.is_busy() && matches!(self.moment.state, RunState::Between | RunState::Held)
    }

    pub fn go(&mut self, goal: Goal, breakpoints: &BTreeSet<usize>) {
        if self.can_go() {
            self.order(self.moment.step + 1, goal, breakpoints.clone());
        }
    }

    /// Goes to a step in the past or the future, or to the end if that comes first.
    pub fn jump(&mut self, step: u64) {
        let step = step.max(1);
        match self.cache.get(&step) {
            Some(moment) if !self.is_busy() => self.moment = moment.clone(),
            _ => {
                let lead = if step < self.moment.step { self.cache_room() as u64 / 2 } else { 0 };
                self.order(step.saturating_sub(lead), Goal::Step(step), BTreeSet::new());
            }
        }
    }

    pub fn pause(&self) {
        self.worker.pause();
    }

    pub fn reply(&mut self, reply: Reply) {
        if !self.is_busy() && self.moment.state.asks() {
            self.goal = Some(Goal::End);
            self.worker.send(Order::Reply(reply));
        }
    }

    /// The step that painted a cell, if the run has been that far.
    pub fn painted_at(&self, cell: Point) -> Option<u64> {
        self.journal.open().painted.get(&cell).copied()
    }

    fn order(&mut self, from: u64, goal: Goal, breakpoints: BTreeSet<usize>) {
        if self.parked.take().is_none_or(|parked| parked >= from) {
            self.worker = Worker::spawn(&self.script, &self.journal, self.furthest);
        }
        self.goal = Some(goal);
        self.worker.send(Order::Go { from, goal, breakpoints });
    }

    fn cache_room(&self) -> usize {
        (CACHED_BYTES / self.moment.board.bytes()).clamp(2, CACHED_MOMENTS)
    }

    /// Takes what the run has to tell, waiting up to `patience` for each word. True if there was any.
    pub fn listen(&mut self, patience: Duration) -> bool {
        let mut has_news = false;
        while let Some((moment, news)) =
            self.is_busy().then(|| self.worker.receive(patience)).flatten()
        {
            self.furthest = self.furthest.max(moment.step);
            if news != worker::News::Progress && !moment.state.asks() {
                self.remember(&moment);
            }
            if news == worker::News::Passed {
                continue;
            }
            (self.moment, has_news) = (moment, true);
            self.goal.take_if(|_| news == worker::News::Stopped);
            self.parked = self.can_go().then_some(self.moment.step);
            if self.is_busy() {
                break;
            }
        }
        has_news
    }

    fn remember(&mut self, moment: &Moment) {
        let state =
            if moment.state == RunState::Held { RunState::Between } else { moment.state.clone() };
        self.cache.insert(moment.step, Moment { state, ..moment.clone() });
        while self.cache.len() > self.cache_room() {
            let farthest = self.cache.keys().copied().max_by_key(|step| step.abs_diff(moment.step));
            self.cache.remove(&farthest.unwrap_or_default());
        }
    }
}
