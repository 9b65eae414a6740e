//! Takes one run of the debugger to its stop, and gathers its batch of moments.

use std::cell::RefCell;
use std::time::Duration;

use super::batch::{Batch, Plan};
use super::journal::Journal;
use super::recorder::Recorder;
use super::{Course, Goal, Outside, RunState, Script, locked};
use crate::actors::robot::Robot;
use crate::base::limits::MEGABYTE;
use crate::base::source::Span;
use crate::language::eval::{Event, Observer, RunFailure, View};
use crate::language::library::{Aspect, Effect, RunResult, RuntimeError};

/// The outside is asked for news once in so many steps.
const STEPS_PER_POLL: u64 = 4096;
/// Past the stop, a run goes on for as many steps again and this many more, within these bytes.
const LEAST_STEPS_AHEAD: u64 = 10_000;
const BYTES_AHEAD: usize = 16 * MEGABYTE;
const BYTES_PAST_PAUSE: usize = 2 * MEGABYTE;
/// So many first steps of a run are watched, and so many before a stop whose step is known. They
/// give the notes by the lines. The steps between pass at full speed.
const WATCHED_STEPS: u64 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// On the way to the stop.
    Seeking,
    /// Past the stop. The person has not come this far, so nothing new may be done outside.
    LookingAhead,
    /// The batch is whole, and the run is being ended.
    Over,
}

pub(super) struct Seeker<'a> {
    pub script: &'a Script,
    pub journal: Journal,
    pub outside: &'a mut dyn Outside,
    pub phase: Phase,
    pub recorder: Recorder<'a>,
    /// The question to the person with which the run is ending.
    pub question: Option<RunState>,
    /// A `ждать` is waited out before the next step, where the run can be shown meanwhile.
    pub pending_wait: Option<Duration>,
    /// A few steps may do much work, as floods of a large sheet do. The evaluator then asks sooner.
    pub is_poll_due: bool,
    plan: Plan,
    /// As it was at the last poll.
    course: Course,
    batch: Batch,
    bytes_ahead: usize,
    last_line: Span,
    /// The stop is the person's own pause, so they are waiting for the batch.
    is_paused: bool,
    /// The steps that may pass untold after the present one.
    rest: u64,
}

/// The seeker, in each of the parts that it plays for the evaluator: observer, world and prey.
pub(super) struct Shared<'r, 'a>(pub &'r RefCell<Seeker<'a>>);

impl Observer for Shared<'_, '_> {
    fn rest(&self) -> u64 {
        self.0.borrow().rest
    }

    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        let seeker = &mut *self.0.borrow_mut();
        seeker.recorder.see(event, view);
        match event {
            Event::Step(span) => seeker.before_step(span, view),
            Event::Acted {
                builtin,
                answer: Some(_),
                ..
            } if builtin.effect == Effect::Changes(Aspect::Paint) => seeker.after_paint(view),
            Event::Failing(span) => {
                if seeker.rest > 0 {
                    seeker.recorder.move_to(span);
                    seeker.recorder.now.depth = view.depth();
                }
                seeker.recorder.look(view);
            }
            _ => {}
        }
        if seeker.phase == Phase::Over {
            Err(RuntimeError::Interrupted.into())
        } else {
            Ok(())
        }
    }
}

impl<'a> Seeker<'a> {
    pub fn new(
        script: &'a Script,
        plan: Plan,
        journal: Journal,
        outside: &'a mut dyn Outside,
    ) -> Self {
        let course = locked(&plan.course).clone();
        let mut recorder = Recorder::new(&script.program.source, script.board());
        recorder.now.output = journal.output.clone();
        Self {
            script,
            journal,
            outside,
            phase: Phase::Seeking,
            recorder,
            question: None,
            pending_wait: None,
            is_poll_due: false,
            plan,
            course,
            batch: Batch::default(),
            bytes_ahead: 0,
            last_line: script.program.last_line(),
            is_paused: false,
            rest: 0,
        }
    }

    fn before_step(&mut self, span: Span, view: View) {
        match self.phase {
            Phase::Seeking => self.seek(view),
            Phase::LookingAhead => self.look_ahead(view),
            Phase::Over => {}
        }
        // The main algorithm's variables are gone by the time that the run has ended.
        if span == self.last_line {
            self.recorder.look(view);
        }
        self.recorder.begin_step();

        let rest = self.steps_to_skip();
        match (self.rest, rest) {
            (0, 1..) => self.recorder.look_away(),
            (1.., 0) => self.recorder.look_back(view),
            _ => {}
        }
        self.rest = rest;
    }

    /// How many next steps cannot be the stop, nor come shortly before it.
    fn steps_to_skip(&self) -> u64 {
        let step = self.recorder.now.step;
        // Hidden lines have no steps to count by, and a hunt may stop at any move.
        let is_always_watched =
            self.script.program.source.has_hidden() || self.script.hunt.is_some();
        if is_always_watched || self.phase != Phase::Seeking || step < WATCHED_STEPS {
            return 0;
        }
        if self.course.goal == Goal::End && self.course.breakpoints.is_empty() {
            return u64::MAX;
        }
        self.plan.from.saturating_sub(step + WATCHED_STEPS)
    }

    fn seek(&mut self, view: View) {
        let is_interrupted = self.attend_to_outside(view);
        if self.recorder.now.step < self.plan.from {
            if is_interrupted {
                self.phase = Phase::Over;
            }
            return;
        }

        if is_interrupted {
            self.batch.stop = Some(self.recorder.capture(RunState::Held, view));
            // A step after the pause would otherwise need the whole run again.
            self.is_paused = true;
            self.phase = match self.course.goal {
                Goal::End => Phase::LookingAhead,
                _ => Phase::Over,
            };
        } else if let Some(state) = self.course.stop_at(&self.recorder.now) {
            self.batch.stop = Some(self.recorder.capture(state, view));
            self.phase = Phase::LookingAhead;
        } else if matches!(self.course.goal, Goal::Step(_)) {
            let moment = self.recorder.capture(RunState::Between, view);
            self.batch.before.push(moment);
        }
    }

    /// Waits and shows progress where that is due. True if the person has interrupted.
    fn attend_to_outside(&mut self, view: View) -> bool {
        let wait = self.pending_wait.take();
        let is_due = std::mem::take(&mut self.is_poll_due) || wait.is_some();
        if !is_due && !self.recorder.now.step.is_multiple_of(STEPS_PER_POLL) {
            return false;
        }
        let is_news = self.recorder.now.step >= self.plan.from.min(self.plan.furthest);
        if is_news && (wait.is_some() || self.outside.wants_progress()) {
            let moment = self.recorder.capture(RunState::Between, view);
            self.outside.show_progress(moment);
        }
        if let Some(time) = wait {
            self.outside.wait(time);
        }
        let is_interrupted = self.outside.is_interrupted();
        self.course = locked(&self.plan.course).clone();
        is_interrupted
    }

    fn look_ahead(&mut self, view: View) {
        let state = match self.course.goal {
            Goal::Action => self.course.stop_at(&self.recorder.now),
            _ => Some(RunState::Between),
        };
        if let Some(state) = state {
            let moment = self.recorder.capture(state, view);
            self.bytes_ahead += moment.bytes();
            self.batch.after.push(moment);
        }

        let stop_step = self.batch.stop.as_ref().map_or(0, |stop| stop.step);
        let is_slow = self.is_poll_due || self.bytes_ahead > BYTES_PAST_PAUSE;
        let is_far =
            self.recorder.now.step > 2 * stop_step + LEAST_STEPS_AHEAD || self.is_paused && is_slow;
        if is_far || self.batch.after.len() >= self.plan.ahead || self.bytes_ahead > BYTES_AHEAD {
            self.phase = Phase::Over;
        }
    }

    fn after_paint(&mut self, view: View) {
        let Some(robot) = view.actor::<Robot>() else {
            return;
        };
        let cell = robot.field.robot;
        let step = self.recorder.now.step;
        let start = self.script.setup.field();
        let was_clean = start.is_none_or(|start| !start.is_painted(cell));
        if was_clean && step >= self.plan.furthest {
            self.batch.painted.entry(cell).or_insert(step);
        }
    }

    /// The run has ended: by itself, with a question, or because the batch was whole.
    pub fn finish(mut self, failure: Option<Box<RunFailure>>) -> Batch {
        if let Some(question) = self.question.take() {
            self.batch.stop = Some(self.recorder.moment(question));
        } else if self.phase != Phase::Over {
            let source = &self.script.program.source;
            let place = failure
                .as_ref()
                .and_then(|failure| failure.visible_place(source));
            self.recorder.now.step += 1;
            self.recorder
                .move_to(place.unwrap_or(self.recorder.now.span));
            let end = self
                .recorder
                .moment(failure.map_or(RunState::Done, RunState::Failed));
            match self.phase {
                Phase::Seeking => self.batch.stop = Some(end),
                _ => self.batch.after.push(end),
            }
        }
        Batch {
            journal: self.journal,
            actions_of: Some(self.course).filter(|course| course.goal == Goal::Action),
            ..self.batch
        }
    }
}
