//! What an observer or a message may see of a run's variables.

use crate::base::diagnostic::Table;
use crate::base::russian::{clip, quote};
use crate::base::source::Span;
use crate::language::eval::machine::Machine;
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::slots::{Registers, is_indirect};
use crate::language::library::{Actor, Value, Word};
use crate::language::sema::ir::{Algorithm, AlgorithmId, Variable, VariableId};
use crate::language::types::Type;

const MOST_VARIABLES: usize = 100;
/// Elements of all tables together in one look at the frames.
const MOST_ELEMENTS: usize = 10_000;
/// Elements of one table in a message.
const ELEMENTS_IN_MESSAGE: usize = 10;

#[derive(Clone, Copy)]
pub struct CallFrame {
    pub algorithm: AlgorithmId,
    pub base: usize,
    pub called_at: Span,
}

#[derive(Clone, Copy)]
pub struct View<'v, 'a>(pub(in crate::language::eval) &'v Machine<'a>);

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FrameView {
    /// Absent for the globals.
    pub algorithm: Option<String>,
    pub variables: Vec<(String, ValueView)>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ValueView {
    Simple(String),
    Table(TableView),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableView {
    /// The lowest and the highest index of each dimension.
    pub bounds: Vec<(i64, i64)>,
    /// Row by row. A huge table has only its first ones here.
    pub elements: Vec<String>,
}

impl TableView {
    /// How many of its elements are not in the view.
    pub fn left_out(&self) -> usize {
        let size: i64 = self
            .bounds
            .iter()
            .map(|(low, high)| high - low + 1)
            .product();
        size as usize - self.elements.len()
    }
}

impl<'v> View<'v, '_> {
    /// Calls in progress.
    pub fn depth(self) -> usize {
        self.0.depth
    }

    /// Those begun so far, told or not. A hidden line makes none.
    pub fn steps(self) -> u64 {
        self.0.counters.steps()
    }

    /// From the outside in.
    fn calls(self) -> &'v [CallFrame] {
        &self.0.frames[..self.0.depth]
    }

    /// Where each call in progress was made, from the outside in.
    pub fn call_sites(self) -> impl Iterator<Item = Span> {
        self.calls().iter().map(|frame| frame.called_at)
    }

    /// Whether this place is in the algorithm of the innermost call, or with no call outside all.
    pub fn is_running(self, span: Span) -> bool {
        let tree = &self.0.program.tree;
        let holds = |algorithm: &Algorithm| algorithm.span.to(algorithm.end).contains(span);
        match self.calls().last() {
            Some(frame) => holds(tree.algorithm(frame.algorithm)),
            None => !tree.algorithms.iter().any(holds),
        }
    }

    /// A global or a variable of the innermost call, as a message shows it.
    pub fn value(self, variable: VariableId) -> String {
        let base = self.calls().last().map_or(0, |frame| frame.base);
        self.0.show(self.0.variable(variable), base)
    }

    pub fn would_answer(self, question: &str) -> Option<Word> {
        self.0
            .host
            .actors
            .iter()
            .find_map(|actor| actor.would_answer(question))
    }

    pub fn actor<A: Actor>(self) -> Option<&'v A> {
        self.0.host.peek_actor()
    }

    /// The innermost `calls` frames from the inside out, and then the globals.
    pub fn frames(self, calls: usize) -> Vec<FrameView> {
        let machine = self.0;
        let tree = &machine.program.tree;
        // The globals get their share first, since every call may be about them.
        let mut room = MOST_ELEMENTS;
        let mut registers = machine.registers;
        let globals = machine.view_all(&tree.globals.variables, 0, &registers, &mut room);

        let mut views = Vec::new();
        for frame in self.calls().iter().rev().take(calls) {
            let algorithm = tree.algorithm(frame.algorithm);
            if !machine.program.source.is_hidden(algorithm.span) {
                let variables = &algorithm.frame.variables;
                views.push(FrameView {
                    algorithm: Some(algorithm.name.clone()),
                    variables: machine.view_all(variables, frame.base, &registers, &mut room),
                });
            }
            machine.recall_caller(frame, &mut registers);
        }
        views.push(FrameView {
            algorithm: None,
            variables: globals,
        });
        views
    }
}

impl Machine<'_> {
    /// Without the temporaries, and a course's hidden ones.
    fn named(&self, variables: &[VariableId]) -> impl Iterator<Item = &Variable> {
        let variables = variables.iter().map(|&id| self.variable(id));
        variables
            .filter(|variable| !variable.name.is_empty())
            .filter(|variable| !self.program.source.is_hidden(variable.span))
            .take(MOST_VARIABLES)
    }

    fn view_all(
        &self,
        variables: &[VariableId],
        base: usize,
        registers: &Registers,
        room: &mut usize,
    ) -> Vec<(String, ValueView)> {
        let mut views = Vec::new();
        for variable in self.named(variables) {
            let slots = self.slots_with(registers, variable, base);
            let view = self.view(variable, slots, (*room).max(ELEMENTS_IN_MESSAGE));
            if let ValueView::Table(table) = &view {
                *room = room.saturating_sub(table.elements.len());
            }
            views.push((variable.name.clone(), view));
        }
        views
    }

    fn view(&self, variable: &Variable, slots: &[Word], most_elements: usize) -> ValueView {
        let kind = variable.kind;
        if variable.dimensions == 0 {
            let value = match slots.first() {
                None => Value::UNSET,
                Some(address) if is_indirect(variable) => self.load(kind, address.low() as usize),
                Some(&word) => Value::Word(word),
            };
            return ValueView::Simple(value.shown(kind));
        }
        let layout = Layout::unpack(slots);
        if layout.size == 0 {
            return ValueView::Simple(Value::UNSET.shown(kind));
        }
        let addresses = layout.addresses(variable.dimensions).take(most_elements);
        ValueView::Table(TableView {
            bounds: layout.bounds(variable.dimensions),
            elements: addresses
                .map(|address| self.element(kind, address))
                .collect(),
        })
    }

    fn element(&self, kind: Type, address: usize) -> String {
        let value = self.load(kind, address);
        if value == Value::UNSET {
            "?".to_owned()
        } else {
            value.shown(kind)
        }
    }

    /// The elements of a one-dimensional table around those with these indices.
    pub fn elements_around(&self, table: &Variable, read: &[i64]) -> Option<Table> {
        let layout = Layout::read(self, self.slots_of(table, self.base));
        let &[(low, high)] = layout.bounds(table.dimensions).as_slice() else {
            return None;
        };
        let shown = ELEMENTS_IN_MESSAGE as i64;
        let first = (read.iter().min()? - shown / 3)
            .min(high - shown + 1)
            .max(low);
        let addresses = layout.addresses(1).skip((first - low) as usize);

        let mut indices = vec!["индекс".to_owned()];
        let mut values = vec!["значение".to_owned()];
        for (index, address) in (first..first + shown).zip(addresses) {
            let value = clip(&self.element(table.kind, address), 12);
            indices.push(index.to_string());
            values.push(if read.contains(&index) {
                format!("[{value}]")
            } else {
                value
            });
        }
        Some(Table {
            caption: format!("таблица {}, в скобках — прочитанное", quote(&table.name)),
            rows: vec![indices, values],
        })
    }

    /// Each variable's name and its value as a message shows it.
    pub fn show_all(&self, variables: &[VariableId], base: usize) -> Vec<(String, String)> {
        let shown = |variable: &Variable| (variable.name.clone(), self.show(variable, base));
        self.named(variables).map(shown).collect()
    }

    pub fn show(&self, variable: &Variable, base: usize) -> String {
        let slots = self.slots_with(&self.registers, variable, base);
        match self.view(variable, slots, ELEMENTS_IN_MESSAGE) {
            ValueView::Simple(value) => value,
            ValueView::Table(table) => {
                let more = if table.left_out() > 0 { ", …" } else { "" };
                format!("{{{}{more}}}", table.elements.join(", "))
            }
        }
    }
}
