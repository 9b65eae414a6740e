//! A person's place in a run, and the moments around it that are known already.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use super::batch::{Batch, Plan, Request};
use super::journal::Journal;
use super::{Breakpoints, Course, Goal, Moment, RunState, Script, locked};
use crate::actors::field::Point;
use crate::base::diagnostic::SourceResult;
use crate::base::limits::{MEGABYTE, SHEET_STEPS};
use crate::language::eval::Executable;
use crate::teaching::hunt;
use crate::teaching::trace::{Ending, Table};

/// Moments kept for stepping to and fro without a new run, and the bytes that they may hold.
const CACHED_MOMENTS: usize = 200;
const CACHED_BYTES: usize = 32 * MEGABYTE;
/// Each run looks twice as far ahead as the last, or else an animation would take quadratic time.
const FIRST_AHEAD: usize = 16;
const MOST_AHEAD: usize = 4096;

/// What a person gives a run that asks.
pub enum UserInput {
    /// One line or several. They wait for the reads that want them.
    Lines(String),
    Move(Point),
}

pub struct Session {
    script: Arc<Script>,
    /// Absent while a request has it.
    journal: Option<Journal>,
    request: Option<Request>,
    /// A request that is being run sees its changes.
    course: Arc<Mutex<Course>>,
    /// The lines that the journal has yet to get.
    typed: Vec<String>,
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
    /// Made only for those who ask, with the steps that were asked for.
    table: Option<(Table, u64)>,
}

impl Session {
    /// Asks to be run to the first step.
    pub fn start(script: Script, breakpoints: &BTreeSet<usize>) -> SourceResult<Self> {
        if let Some(hunt) = &script.hunt {
            hunt::admit(&script.program, hunt.game.rules)?;
        }
        let mut journal = Journal::default();
        for line in script.setup.input.iter().flat_map(|input| input.lines()) {
            journal.log.lines.push(Some(line.into()));
        }
        for (name, bytes) in &script.check.files {
            journal.sandbox.give_file(name.as_ref(), bytes.clone());
        }
        let course = Course {
            goal: Goal::NEXT_STEP,
            breakpoints: Breakpoints::new(&script.program, breakpoints),
        };
        let mut session = Self {
            moment: Moment::before(script.board()),
            script: Arc::new(script),
            journal: Some(journal),
            request: None,
            course: Arc::new(Mutex::new(course)),
            typed: Vec::new(),
            wants_pause: false,
            next_jump: None,
            cache: BTreeMap::new(),
            actions: VecDeque::new(),
            ahead: FIRST_AHEAD,
            furthest: 0,
            painted: HashMap::new(),
            table: None,
        };
        session.order(1);
        Ok(session)
    }

    /// Sends a session that has just been started to this step, and not to the first.
    pub fn start_at(&mut self, step: u64) {
        self.set_goal(Goal::Step(step));
    }

    /// Brings the trace table up to the furthest step, unless a request has the journal.
    pub fn update_table(&mut self) {
        let steps = self.furthest.saturating_sub(1);
        let is_fresh =
            |(table, made): &(Table, u64)| *made == steps || table.ending == Ending::Full;
        if let Some(journal) = &mut self.journal
            && !self.table.as_ref().is_some_and(is_fresh)
        {
            self.table = Some((self.script.table(journal, steps), steps));
        }
    }

    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref().map(|(table, _)| table)
    }

    /// The page to print. It goes past the furthest step, as far as the input is known.
    pub fn trace_sheet(&mut self) -> Option<String> {
        let table = self.script.table(self.journal.as_mut()?, SHEET_STEPS);
        Some(table.sheet(&self.script.program, self.script.setup.field()))
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn program(&self) -> &Executable {
        &self.script.program
    }

    fn goal(&self) -> Goal {
        locked(&self.course).goal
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
        self.is_busy() && matches!(self.goal(), Goal::Step(step) if step <= self.furthest)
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

    /// They stop a run that is already on its way too.
    pub fn set_breakpoints(&mut self, lines: &BTreeSet<usize>) {
        let breakpoints = Breakpoints::new(&self.script.program, lines);
        let mut course = locked(&self.course);
        if course.breakpoints != breakpoints {
            course.breakpoints = breakpoints;
            self.actions.clear();
        }
    }

    fn set_goal(&mut self, goal: Goal) {
        locked(&self.course).goal = goal;
        if goal != Goal::Action {
            self.actions.clear();
        }
    }

    /// Gives another goal to a run that is on its way or asks. A jump still arrives.
    pub fn redirect(&mut self, goal: Goal) {
        if !matches!(self.goal(), Goal::Step(_)) {
            self.set_goal(goal);
        }
    }

    pub fn go(&mut self, goal: Goal) {
        if !self.can_go() {
            return;
        }
        self.set_goal(goal);
        if let Some(moment) = self.actions.pop_front() {
            return self.show(moment);
        }

        let course = locked(&self.course).clone();
        let mut step = self.moment.step + 1;
        while let Some(known) = self.cache.get(&step) {
            if known.state.is_final() {
                return self.show(known.clone());
            }
            if let Some(state) = course.stop_at(known) {
                return self.show(Moment {
                    state,
                    ..known.clone()
                });
            }
            step += 1;
        }
        self.order(step);
    }

    /// Goes to a step in the past or the future, or to the end if that comes first.
    pub fn jump(&mut self, step: u64) {
        let step = step.max(1);
        if self.is_busy() {
            self.next_jump = Some(step);
            return self.pause();
        }
        self.set_goal(Goal::Step(step));
        if let Some(known) = self.cache.get(&step) {
            return self.show(known.clone());
        }
        // One step back is usually followed by more.
        let lead = if step < self.moment.step {
            self.cache_room() as u64 / 2
        } else {
            0
        };
        self.order(step.saturating_sub(lead));
    }

    pub fn pause(&mut self) {
        self.wants_pause = self.is_busy();
    }

    /// Whether the request that is being run should be interrupted.
    pub fn wants_pause(&self) -> bool {
        self.wants_pause
    }

    pub fn answer(&mut self, answer: UserInput) {
        match (answer, &mut self.journal) {
            (UserInput::Lines(text), _) if self.script.setup.input.is_none() => {
                self.typed.extend(text.split('\n').map(String::from));
                self.read_typed();
            }
            (UserInput::Move(cell), Some(journal)) if self.moment.state == RunState::AsksMove => {
                journal.moves.push(cell);
                self.resume();
            }
            _ => {}
        }
    }

    fn read_typed(&mut self) {
        if self.moment.state == RunState::AsksLine && !self.typed.is_empty() && !self.is_busy() {
            self.resume();
        }
    }

    /// Goes on towards the goal that a question came in the way of.
    fn resume(&mut self) {
        // It must not be asked again if the run is paused before it gets any further.
        self.moment.state = RunState::Between;
        match self.goal() {
            Goal::Step(wanted) => self.order(wanted),
            _ => self.order(self.moment.step + 1),
        }
    }

    fn order(&mut self, from: u64) {
        let Some(mut journal) = self.journal.take() else {
            return;
        };
        for line in self.typed.drain(..) {
            journal.log.lines.push(Some(line));
        }
        let ahead = if self.goal() == Goal::Action {
            self.ahead
        } else {
            self.ahead.min(self.cache_room() / 2)
        };
        self.ahead = MOST_AHEAD.min(2 * self.ahead);
        let plan = Plan {
            from,
            course: self.course.clone(),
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
        match batch.actions_of {
            Some(course) if course == *locked(&self.course) => self.actions = batch.after.into(),
            Some(_) => {}
            None => {
                for moment in batch.after {
                    self.remember(moment);
                }
            }
        }
        if let Some(step) = self.next_jump.take() {
            self.jump(step);
        }
        self.read_typed();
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
