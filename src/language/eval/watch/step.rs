//! How a run with an observer keeps its speed.
//!
//! It is a counted run, which is given its steps in portions. Only the step that finds the portion
//! empty is told, so an observer that wants them all gets portions of none.

use super::Event;
use crate::base::source::Span;
use crate::language::eval::build::ScalarFn;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::types::Type;

/// A command, a condition or the end of an algorithm.
#[derive(Default)]
pub struct Step {
    pub span: Span,
    pub preview: Option<Box<Preview>>,
}

/// A copy of a step's expression, which has no side effects. It is worked out for an observer just
/// before the step, so the step's own node needs no code to report what it did.
pub enum Preview {
    Value(ScalarFn, Type),
    Answer(ScalarFn),
}

impl Step {
    pub fn at(span: Span) -> Self {
        Self {
            span,
            preview: None,
        }
    }
}

impl Machine<'_> {
    /// Makes a step that found its portion empty. Gives the answer, if a preview has shown one.
    #[cold]
    #[inline(never)]
    pub fn step_slowly(&mut self, step: &Step) -> Eval<Option<bool>> {
        let span = step.span;
        let is_seen = !self.program.source.is_hidden(span);
        self.take_spare_step(span, is_seen)?;
        self.tell_always(Event::Step(span), span)?;
        let rest = self.observer.as_ref().map(|observer| observer.rest());
        self.counters.give_portion(rest.unwrap_or(u64::MAX));
        self.is_watched = rest == Some(0);

        match step.preview.as_deref().filter(|_| self.is_watched) {
            None => Ok(None),
            Some(Preview::Value(value, kind)) => {
                let word = value.evaluate(self)?;
                self.tell_assigned(span, word, *kind)?;
                Ok(None)
            }
            Some(Preview::Answer(condition)) => {
                let answer = condition.evaluate(self)?.bool();
                self.tell_answer(span, answer)?;
                Ok(Some(answer))
            }
        }
    }
}
