//! What a watcher of a run is told.

mod view;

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
    Pass(Span),
    Assigned(Span, &'e Value, Type),
    /// An actor was commanded or asked, and gave this answer. It is absent for a refusal.
    Acted {
        builtin: &'static Builtin,
        arguments: &'e [Value],
        answer: Option<Word>,
    },
    Pause,
    /// The run is about to end before its time, with its calls still in progress.
    Failing,
    /// The run has come to its end, and only the globals are left.
    Ended,
}

impl Event<'_> {
    /// Nothing else is told of a course's hidden lines.
    fn changes_actor(self) -> bool {
        matches!(self, Self::Acted { builtin, .. } if matches!(builtin.effect, Effect::Changes(_)))
    }
}

/// The events that an observer needs. It may be told others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    /// [`Event::Acted`], with a view of the actors alone. The run keeps its speed.
    Actions,
    /// Every event, with a view of every variable. The run is some ten times slower.
    Everything,
}

pub trait Observer {
    fn interest(&self) -> Interest {
        Interest::Everything
    }

    /// A fault ends the run.
    fn see(&mut self, event: Event, view: View) -> RunResult<()>;
}

impl Observer for Vec<&mut dyn Observer> {
    fn interest(&self) -> Interest {
        let interests = self.iter().map(|observer| observer.interest());
        interests.max().unwrap_or(Interest::Actions)
    }

    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        self.iter_mut()
            .try_for_each(|observer| observer.see(event, view))
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event, span: Span) -> Eval<()> {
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

    #[inline(always)]
    pub(super) fn step(&mut self, span: Span) -> Eval<()> {
        self.count(1, &span)?;
        self.tell(Event::Step(span), span)
    }
}
