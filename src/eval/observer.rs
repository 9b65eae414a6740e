//! What a watcher of a run is told, and what it may look at.

use super::machine::{Eval, Machine};
use super::tables::Layout;
use crate::diagnostic::Limit;
use crate::library::{Actor, Builtin, Outcome, Value, Word};
use crate::sema::ir::{AlgorithmId, Variable, VariableId};
use crate::source::Span;
use crate::types::Type;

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
    /// A built-in without arguments, such as a Robot's command, was called and gave this. Absent if it failed.
    Acted(&'static Builtin, Option<Word>),
    /// The run is about to read or print, and may have to wait for a person there.
    Exchange,
    Pause,
    /// The run is about to end before its time, with its calls still in progress.
    Failing,
}

pub trait Observer {
    /// A fault ends the run.
    fn see(&mut self, event: Event, view: View) -> Outcome<()>;
}

impl Observer for Vec<&mut dyn Observer> {
    fn see(&mut self, event: Event, view: View) -> Outcome<()> {
        self.iter_mut().try_for_each(|observer| observer.see(event, view))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub algorithm: AlgorithmId,
    pub base: usize,
}

#[derive(Clone, Copy)]
pub struct View<'v, 'a>(pub(super) &'v Machine<'a>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameView {
    /// Absent for the globals.
    pub algorithm: Option<String>,
    pub variables: Vec<(String, String)>,
}

impl<'v> View<'v, '_> {
    /// Calls in progress.
    pub fn depth(self) -> usize {
        self.0.depth
    }

    pub fn actor<A: Actor>(self) -> Option<&'v A> {
        self.0.host.peek_actor()
    }

    /// The innermost `calls` frames from the inside out, and then the globals.
    pub fn frames(self, calls: usize) -> Vec<FrameView> {
        let tree = &self.0.program.tree;
        let frames = self.0.frames.iter().rev().take(calls).map(|frame| {
            let algorithm = tree.algorithm(frame.algorithm);
            FrameView {
                algorithm: Some(algorithm.name.clone()),
                variables: self.0.show_all(&algorithm.frame.variables, frame.base),
            }
        });
        frames
            .chain([FrameView {
                algorithm: None,
                variables: self.0.show_all(&tree.globals.variables, 0),
            }])
            .collect()
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event, span: Span) -> Eval<()> {
        let Some(observer) = self.observer.take() else { return Ok(()) };
        let outcome = observer.see(event, View(self));
        self.observer = Some(observer);
        self.at(span, outcome)
    }

    #[inline(always)]
    pub(super) fn step(&mut self, span: Span) -> Eval<()> {
        self.steps += 1;
        match self.settings.max_steps {
            Some(most) if self.steps > most => Err(self.fail(Limit::Steps(most), span)),
            _ if self.cost > self.settings.max_cost => Err(self.fail(Limit::Cost, span)),
            _ => self.tell(Event::Step(span), span),
        }
    }

    pub(super) fn show_all(&self, variables: &[VariableId], base: usize) -> Vec<(String, String)> {
        const MOST: usize = 100;
        let named = variables
            .iter()
            .map(|&id| self.variable(id))
            .filter(|variable| !variable.name.is_empty());
        named
            .take(MOST)
            .map(|variable| (variable.name.clone(), self.show(variable, base)))
            .collect()
    }

    pub(super) fn show(&self, variable: &Variable, base: usize) -> String {
        const ELEMENTS: usize = 10;
        if variable.dimensions == 0 {
            return self.load(variable.kind, self.address_of(variable, base)).shown(variable.kind);
        }
        let layout = Layout::read(self, Self::slot_of(variable, base));
        if layout.size == 0 {
            return Value::UNSET.shown(variable.kind);
        }
        let element = |address| match self.load(variable.kind, address) {
            unset if unset == Value::UNSET => "?".to_owned(),
            value => value.shown(variable.kind),
        };
        let mut elements: Vec<_> =
            layout.addresses(variable.dimensions).take(ELEMENTS + 1).map(element).collect();
        if let Some(more) = elements.get_mut(ELEMENTS) {
            *more = "…".into();
        }
        format!("{{{}}}", elements.join(", "))
    }
}
