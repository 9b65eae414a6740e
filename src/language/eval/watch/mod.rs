//! What a watcher of a run is told.

mod step;
mod view;

pub(super) use step::{Preview, Step};
pub(super) use view::CallFrame;
pub use view::{FrameView, TableView, ValueView, View};

use super::machine::{Eval, Machine};
use crate::base::source::Span;
use crate::language::library::{Builtin, Effect, RunResult, Value, Word};
use crate::language::types::Type;

#[derive(Clone, Copy, Debug)]
pub enum Event<'e> {
    /// A command, a condition or the end of an algorithm is about to run.
    Step(Span),
    /// The condition of this clause gave an answer.
    Answer(Span, bool),
    /// The algorithm with this header begins.
    Called(Span),
    LoopEntered(Span),
    /// The pass with this number, from 1, begins.
    Pass(Span, u64),
    Assigned(Span, &'e Value, Type),
    /// An actor was commanded or asked, and gave this answer. It is absent for a refusal.
    Acted {
        builtin: &'static Builtin,
        arguments: &'e [Value],
        answer: Option<Word>,
    },
    Pause,
    /// The run is about to end here before its time, with its calls still in progress.
    Failing(Span),
    /// The run has come to its end, and only the globals are left.
    Ended,
}

impl Event<'_> {
    /// Nothing else is told of a course's hidden lines.
    fn changes_actor(self) -> bool {
        matches!(self, Self::Acted { builtin, .. } if matches!(builtin.effect, Effect::Changes(_)))
    }
}

pub trait Observer {
    /// How many steps may now pass untold, at full speed. It is asked after each step that is told.
    ///
    /// Actors' commands, pauses and the end are told meanwhile too. So is a step now and then, and
    /// the one after a pause or a wait.
    fn rest(&self) -> u64 {
        0
    }

    /// A fault ends the run.
    fn see(&mut self, event: Event, view: View) -> RunResult<()>;
}

impl Observer for Vec<&mut dyn Observer> {
    fn rest(&self) -> u64 {
        let rests = self.iter().map(|observer| observer.rest());
        rests.min().unwrap_or(u64::MAX)
    }

    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.iter_mut()
            .try_for_each(|observer| observer.see(event, view))
    }
}

impl Machine<'_> {
    /// Unless the observer rests. The event is made out of line, so a node needs no room for it.
    #[inline(always)]
    pub(super) fn tell(&mut self, event: fn(Span) -> Event<'static>, span: Span) -> Eval<()> {
        if self.is_watched {
            self.make_and_tell(event, span)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn make_and_tell(&mut self, event: fn(Span) -> Event<'static>, span: Span) -> Eval<()> {
        self.tell_always(event(span), span)
    }

    #[inline(always)]
    pub(super) fn tell_answer(&mut self, clause: Span, answer: bool) -> Eval<()> {
        match answer {
            true => self.tell(|clause| Event::Answer(clause, true), clause),
            false => self.tell(|clause| Event::Answer(clause, false), clause),
        }
    }

    #[inline(always)]
    pub(super) fn tell_assigned(&mut self, span: Span, word: Word, kind: Type) -> Eval<()> {
        if self.is_watched {
            self.tell_word(span, word, kind)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_word(&mut self, span: Span, word: Word, kind: Type) -> Eval<()> {
        self.tell_always(Event::Assigned(span, &Value::Word(word), kind), span)
    }

    #[inline(never)]
    pub(super) fn tell_always(&mut self, event: Event, span: Span) -> Eval<()> {
        if self.program.source.is_hidden(span) && !event.changes_actor() {
            return Ok(());
        }
        let Some(observer) = self.observer.take() else {
            return Ok(());
        };
        let outcome = observer.see(event, View(self));
        self.observer = Some(observer);
        self.at(span, outcome)
    }
}
