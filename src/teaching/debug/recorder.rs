//! Follows the events of a run, and keeps its present moment. The debugger and a replay both take
//! their moments from here.

use super::trace::Trace;
use super::{Board, Moment, RunState};
use crate::actors::robot::{self, Robot};
use crate::base::source::{Source, Span};
use crate::language::eval::{Event, View};
use crate::language::library::{Builtin, Effect};

/// Calls whose variables a moment holds.
const SHOWN_CALLS: usize = 20;

pub struct Recorder<'s> {
    /// Its board and frames are those of the last look at the machine, since a look is slow.
    pub now: Moment,
    trace: Trace<'s>,
    /// The latest step at each depth of calls.
    last_steps: Vec<Span>,
}

impl<'s> Recorder<'s> {
    pub fn new(source: &'s Source, board: Board) -> Self {
        Self {
            now: Moment::before(board),
            trace: Trace::new(source),
            last_steps: Vec::new(),
        }
    }

    /// After [`Event::Step`], `now` is the moment before that step, until [`Self::begin_step`].
    pub fn see(&mut self, event: Event, view: View) {
        // The run may have made steps that were not told.
        let last_step = view.steps() - u64::from(matches!(event, Event::Step(_)));
        if last_step > self.now.step {
            self.begin_step();
            self.last_steps.clear();
        }
        self.now.step = view.steps();
        match event {
            Event::Step(span) => {
                self.move_to(span);
                self.now.came_from = std::mem::replace(self.last_step(view), span);
                self.now.depth = view.depth();
                return;
            }
            Event::Acted {
                builtin,
                answer: Some(_),
                ..
            } => self.after_action(builtin, view),
            Event::Called(header) => *self.last_step(view) = header,
            Event::LoopEntered(header) => self.now.entered_loops.push(self.trace.line(header)),
            Event::Pause => self.now.follows_pause = true,
            _ => {}
        }
        self.trace.see(event, self.now.step);
    }

    /// Forgets what the last step did.
    pub fn begin_step(&mut self) {
        self.now.asked.clear();
        self.now.entered_loops.clear();
        self.now.follows_action = false;
        self.now.follows_pause = false;
        self.trace.begin_step();
    }

    /// What the last step did, in words.
    pub fn remarks(&self) -> Vec<String> {
        self.trace.remarks()
    }

    /// Before steps that will not be told. The notes would no longer be true after them.
    pub(super) fn look_away(&mut self) {
        self.trace.forget_notes();
    }

    /// At the first step after those.
    pub(super) fn look_back(&mut self, view: View) {
        self.last_steps = view.call_sites().chain([self.now.span]).collect();
    }

    pub(super) fn move_to(&mut self, span: Span) {
        self.now.span = span;
        self.now.line = self.trace.line(span);
    }

    pub(super) fn look(&mut self, view: View) {
        self.now.frames = view.frames(SHOWN_CALLS);
        self.now.hidden_calls = view.depth().saturating_sub(SHOWN_CALLS);
        if let Board::Actors(actors) = &mut self.now.board {
            *actors = actors.as_in(view);
        }
    }

    pub(super) fn moment(&self, state: RunState) -> Moment {
        Moment {
            state,
            notes: self.trace.notes(self.now.step),
            dialogue: self.trace.dialogue(),
            ..self.now.clone()
        }
    }

    pub(super) fn capture(&mut self, state: RunState, view: View) -> Moment {
        self.look(view);
        self.moment(state)
    }

    fn last_step(&mut self, view: View) -> &mut Span {
        if self.last_steps.len() != view.depth() + 1 {
            self.last_steps.resize(view.depth() + 1, Span::default());
        }
        &mut self.last_steps[view.depth()]
    }

    fn after_action(&mut self, builtin: &Builtin, view: View) {
        if matches!(builtin.effect, Effect::Changes(_)) {
            self.now.follows_action = true;
        } else if let Some(side) = robot::side_asked(builtin.name)
            && let Some(robot) = view.actor::<Robot>()
        {
            self.now.asked.push((robot.field.robot, side));
        }
    }
}
