//! A person's place in a run, and the moments around it that are known already.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use super::batch::{Batch, Plan, Request};
use super::journal::Journal;
use super::{Environment, Goal, Moment, RunState, Script};
use crate::actors::field::Point;
use crate::base::diagnostic::Accepted;
use crate::base::limits::MEGABYTE;
use crate::language::eval::Executable;
use crate::teaching::hunt;

/// Moments kept for stepping to and fro without a new run, and the bytes that they may hold.
const CACHED_MOMENTS: usize = 200;
const CACHED_BYTES: usize = 32 * MEGABYTE;
/// Each run looks twice as far ahead as the last, or else an animation would take quadratic time.
const FIRST_AHEAD: usize = 16;
const MOST_AHEAD: usize = 4096;

/// What a person gives a run that asks.
pub enum Answer {
    Line(String),
    Move(Point),
}

pub struct Session {
    script: Arc<Script>,
    /// Absent while a request has it.
    journal: Option<Journal>,
    request: Option<Request>,
    /// Those of the last request.
    goal: Goal,
    breakpoints: BTreeSet<usize>,
    wants_pause: bool,
    /// Where to go once the present request has come back.
    next_jump: Option<u64>,
    moment: Moment,
    cache: BTreeMap<u64, Moment>,
    /// The next stops of [`Goal::Action`] from the present moment.
    actions: VecDeque<Moment>,
    ahead: usize,
    /// The latest step ever shown.
    furthest: u64,
    painted: HashMap<Point, u64>,
}

impl Session {
    /// Asks to be run to the first step.
    pub fn start(script: Script, breakpoints: &BTreeSet<usize>) -> Accepted<Self> {
        if let Environment::Hunt(game, _) = &script.environment {
            hunt::admit(&script.program, game.rules)?;
        }
        let mut journal = Journal::default();
        for line in script.input.iter().flat_map(|input| input.lines()) {
            journal.log.lines.push(Some(line.into()));
        }
        let mut session = Self {
            moment: Moment::before(&script),
            script: Arc::new(script),
            journal: Some(journal),
            request: None,
            goal: Goal::End,
            breakpoints: breakpoints.clone(),
            wants_pause: false,
            next_jump: None,
            cache: BTreeMap::new(),
            actions: VecDeque::new(),
            ahead: FIRST_AHEAD,
            furthest: 0,
            painted: HashMap::new(),
        };
        session.order(1, Goal::Depth(usize::MAX));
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

    /// Whether a request has been made and its batch has not come.
    pub fn is_busy(&self) -> bool {
        self.journal.is_none()
    }

    /// Whether it is on its way to a step that it has been to before.
    pub fn is_rewinding(&self) -> bool {
        self.is_busy() && matches!(self.goal, Goal::Step(step) if step <= self.furthest)
    }

    /// Whether the run stands between two steps.
    pub fn can_go(&self) -> bool {
        !self.is_busy() && matches!(self.moment.state, RunState::Between | RunState::Held)
    }

    /// The step that painted a cell, if the run has been that far.
    pub fn painted_at(&self, cell: Point) -> Option<u64> {
        self.painted
            .get(&cell)
            .copied()
            .filter(|&step| step < self.furthest)
    }

    pub fn go(&mut self, goal: Goal, breakpoints: &BTreeSet<usize>) {
        if !self.can_go() {
            return;
        }
        if goal != Goal::Action || *breakpoints != self.breakpoints {
            self.actions.clear();
        }
        self.breakpoints.clone_from(breakpoints);
        if let Some(moment) = self.actions.pop_front() {
            return self.show(moment);
        }

        let mut step = self.moment.step + 1;
        while let Some(known) = self.cache.get(&step) {
            if known.state.is_final() {
                return self.show(known.clone());
            }
            if let Some(state) = goal.stop_at(known, breakpoints) {
                return self.show(Moment {
                    state,
                    ..known.clone()
                });
            }
            step += 1;
        }
        self.order(step, goal);
    }

    /// Goes to a step in the past or the future, or to the end if that comes first.
    pub fn jump(&mut self, step: u64) {
        let step = step.max(1);
        if self.is_busy() {
            self.next_jump = Some(step);
            return self.pause();
        }
        self.actions.clear();
        if let Some(known) = self.cache.get(&step) {
            return self.show(known.clone());
        }
        // One step back is usually followed by more.
        let lead = if step < self.moment.step {
            self.cache_room() as u64 / 2
        } else {
            0
        };
        self.order(step.saturating_sub(lead), Goal::Step(step));
    }

    pub fn pause(&mut self) {
        self.wants_pause = self.is_busy();
    }

    /// Whether the request that is being run should be interrupted.
    pub fn wants_pause(&self) -> bool {
        self.wants_pause
    }

    /// Goes on towards the goal that the question came in the way of.
    pub fn answer(&mut self, answer: Answer) {
        let Some(journal) = &mut self.journal else {
            return;
        };
        match (answer, &self.moment.state) {
            (Answer::Line(line), RunState::AsksLine) => journal.log.lines.push(Some(line)),
            (Answer::Move(cell), RunState::AsksMove) => journal.moves.push(cell),
            _ => return,
        }
        let from = match self.goal {
            Goal::Step(wanted) => wanted,
            _ => self.moment.step + 1,
        };
        self.order(from, self.goal);
    }

    fn order(&mut self, from: u64, goal: Goal) {
        let Some(journal) = self.journal.take() else {
            return;
        };
        let ahead = if goal == Goal::Action {
            self.ahead
        } else {
            self.ahead.min(self.cache_room() / 2)
        };
        self.ahead = MOST_AHEAD.min(2 * self.ahead);
        self.goal = goal;
        let plan = Plan {
            from,
            goal,
            breakpoints: self.breakpoints.clone(),
            ahead,
            furthest: self.furthest,
        };
        self.request = Some(Request {
            script: self.script.clone(),
            journal,
            plan,
        });
    }

    /// What the session needs to have run. Its batch goes to [`Self::accept`].
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn accept(&mut self, batch: Batch) {
        self.journal = Some(batch.journal);
        self.wants_pause = false;
        for (cell, step) in batch.painted {
            self.painted.entry(cell).or_insert(step);
        }
        if let Some(stop) = batch.stop {
            self.show(stop);
        }
        for moment in batch.before {
            self.remember(moment);
        }
        if self.goal == Goal::Action {
            self.actions = batch.after.into();
        } else {
            for moment in batch.after {
                self.remember(moment);
            }
        }
        if let Some(step) = self.next_jump.take() {
            self.jump(step);
        }
    }

    /// A moment on the way to the goal.
    pub fn show_progress(&mut self, moment: Moment) {
        self.furthest = self.furthest.max(moment.step);
        self.moment = moment;
    }

    fn show(&mut self, moment: Moment) {
        self.show_progress(moment.clone());
        // A question comes in the middle of a step.
        if !moment.state.asks() {
            self.remember(moment);
        }
    }

    fn cache_room(&self) -> usize {
        (CACHED_BYTES / self.moment.bytes()).clamp(2, CACHED_MOMENTS)
    }

    fn remember(&mut self, mut moment: Moment) {
        if moment.state == RunState::Held {
            moment.state = RunState::Between;
        }
        self.cache.insert(moment.step, moment);
        let present = self.moment.step;
        while self.cache.len() > self.cache_room() {
            let farthest = self
                .cache
                .keys()
                .copied()
                .max_by_key(|step| step.abs_diff(present));
            self.cache.remove(&farthest.unwrap_or_default());
        }
    }

    #[cfg(test)]
    pub(super) fn forget(&mut self, is_forgotten: impl Fn(u64) -> bool) {
        self.cache.retain(|&step, _| !is_forgotten(step));
    }
}
