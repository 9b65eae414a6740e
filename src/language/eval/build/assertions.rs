//! `утв`, `дано` and `надо`. A false one is explained from the values kept while it was evaluated.

use std::collections::BTreeMap;

use super::blocks::Command;
use super::{Builder, Outcome};
use crate::base::diagnostic::{Equation, Table};
use crate::base::russian::clip;
use crate::base::source::Span;
use crate::language::eval::machine::{Eval, Halt, Machine};
use crate::language::eval::watch::Step;
use crate::language::eval::{AssertionKind, FalseAssertion, difference};
use crate::language::library::{RuntimeError, Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Assertion, Comparison, Expr, VariableId};
use crate::language::types::Type;

const MOST_TABLES: usize = 3;

/// What a false assertion will show.
struct AssertionPlan {
    span: Span,
    kind: AssertionKind,
    comment: Option<String>,
    parts: Vec<Span>,
    values: Vec<(Span, Type, Option<VariableId>)>,
    /// The elements of one-dimensional tables: the place, the table and the index.
    elements: Vec<(Span, VariableId, Operand)>,
    /// The parts that are comparisons.
    comparisons: Vec<(Span, Comparison, Type, [Operand; 2])>,
}

/// A constant is no node of its own at run time, so nothing keeps it.
enum Operand {
    Constant(Word),
    Text(String),
    Kept(Span),
}

impl Operand {
    fn of(expr: &Expr) -> Self {
        match &expr.node {
            ir::Node::Constant(word) => Self::Constant(*word),
            ir::Node::Text(text) => Self::Text(text.clone()),
            _ => Self::Kept(expr.span),
        }
    }
}

/// The values of an assertion's nodes. Nested nodes may share a span: the innermost comes first.
struct Kept(Vec<(Span, Type, Value)>);

impl Kept {
    fn innermost(&self, span: Span, kind: Type) -> Option<&Value> {
        let found = self.0.iter().find(|kept| (kept.0, kept.1) == (span, kind));
        found.map(|(_, _, value)| value)
    }

    fn whole(&self, span: Span, kind: Type) -> Option<&Value> {
        let found = self.0.iter().rfind(|kept| (kept.0, kept.1) == (span, kind));
        found.map(|(_, _, value)| value)
    }

    /// Absent where it was not asked.
    fn answer(&self, span: Span) -> Option<bool> {
        Some(self.whole(span, Type::Bool)?.word().bool())
    }

    fn operand(&self, operand: &Operand, kind: Type) -> Option<Value> {
        match operand {
            Operand::Constant(word) => Some(Value::Word(*word)),
            Operand::Text(text) => Some(Value::from(text.as_str())),
            Operand::Kept(span) => self.whole(*span, kind).cloned(),
        }
    }
}

impl AssertionPlan {
    fn add_parts(&mut self, condition: &Expr) {
        let is_compound = |expr: &Expr| matches!(expr.node, ir::Node::And(_) | ir::Node::Or(_));
        match &condition.node {
            ir::Node::Not(inner) if is_compound(inner) => self.add_parts(inner),
            _ if is_compound(condition) => {
                for operand in condition.operands() {
                    self.add_parts(operand);
                }
            }
            _ => {
                if let ir::Node::Compare(comparison, operands) = &condition.node {
                    self.comparisons.push((
                        condition.span,
                        *comparison,
                        operands[0].kind,
                        operands.each_ref().map(Operand::of),
                    ));
                }
                self.parts.push(condition.span);
                self.add_values(condition, false);
            }
        }
    }

    /// Variables, elements and calls at any depth, and whatever is compared.
    fn add_values(&mut self, expr: &Expr, is_compared: bool) {
        let is_wrapper = matches!(expr.node, ir::Node::Widen(_) | ir::Node::Keep(..));
        let compares = matches!(expr.node, ir::Node::Compare(..)) || (is_compared && is_wrapper);
        for operand in expr.operands() {
            self.add_values(operand, compares);
        }
        if let ir::Node::Read(place) = &expr.node
            && let [index] = &place.indices[..]
        {
            self.elements
                .push((expr.span, place.variable, Operand::of(index)));
        }
        if let ir::Node::Call(call) = &expr.node {
            for argument in &call.arguments {
                // A table is not kept, but shown as it is at the failure.
                if let ir::Argument::Table { table, .. } = argument {
                    self.values.push((Span::default(), expr.kind, Some(*table)));
                }
            }
        }
        match &expr.node {
            _ if is_wrapper || self.parts.last() == Some(&expr.span) => {}
            ir::Node::Constant(_) | ir::Node::Text(_) => {}
            ir::Node::Read(place) if place.indices.is_empty() => {
                self.values
                    .push((expr.span, expr.kind, Some(place.variable)))
            }
            ir::Node::Read(_) | ir::Node::Call(_) => self.values.push((expr.span, expr.kind, None)),
            _ => {
                if is_compared {
                    self.values.push((expr.span, expr.kind, None));
                }
            }
        }
    }

    fn values(&self, kept: &Kept, machine: &Machine) -> Vec<Equation> {
        let mut values: Vec<Equation> = Vec::new();
        for &(span, kind, variable) in &self.values {
            let (name, value) = match variable.map(|variable| machine.variable(variable)) {
                Some(temporary) if temporary.name.is_empty() => continue,
                Some(variable) => match kept.innermost(span, kind) {
                    Some(value) => (variable.name.as_str(), value.shown(kind)),
                    None => (variable.name.as_str(), machine.show(variable, machine.base)),
                },
                None => match kept.whole(span, kind) {
                    Some(value) => (machine.program.source.slice(span), value.shown(kind)),
                    None => continue,
                },
            };
            let text = format!("{} = {value}", clip(name, 40));
            if values.iter().all(|earlier| earlier.text != text) {
                let was_read = kept.whole(span, kind).is_some();
                values.push(Equation {
                    span: was_read.then_some(span),
                    text,
                });
            }
        }
        values
    }

    fn tables(&self, kept: &Kept, machine: &Machine) -> Vec<Table> {
        let mut read: BTreeMap<usize, Vec<i64>> = BTreeMap::new();
        for (span, table, index) in &self.elements {
            if kept.whole(*span, machine.variable(*table).kind).is_some()
                && let Some(index) = kept.operand(index, Type::Int)
            {
                read.entry(table.0).or_default().push(index.int().into());
            }
        }
        let shown = |(&table, indices): (&usize, &Vec<i64>)| {
            machine.elements_around(machine.variable(VariableId(table)), indices)
        };
        read.iter().filter_map(shown).take(MOST_TABLES).collect()
    }

    fn comparisons(&self, kept: &Kept) -> Vec<String> {
        let mut told = Vec::new();
        for (span, comparison, kind, [left, right]) in &self.comparisons {
            if kept.answer(*span) == Some(false)
                && let Some(left) = kept.operand(left, *kind)
                && let Some(right) = kept.operand(right, *kind)
            {
                told.extend(difference::describe(*comparison, &left, &right, *kind));
            }
        }
        told
    }

    #[cold]
    fn fail(&self, machine: &mut Machine, first_kept: usize) -> Halt {
        let kept = Kept(machine.kept.split_off(first_kept));
        let assertion = FalseAssertion {
            kind: self.kind,
            parts: self
                .parts
                .iter()
                .map(|&span| (span, kept.answer(span)))
                .collect(),
            values: self.values(&kept, machine),
            tables: self.tables(&kept, machine),
            comparisons: self.comparisons(&kept),
            comment: self.comment.clone(),
        };
        let halt = machine.fail(RuntimeError::FalseAssertion, self.span);
        if let Some(failure) = &mut machine.failure {
            failure.assertion = Some(assertion);
        }
        halt
    }
}

impl Machine<'_> {
    /// Tells a false `надо` of the algorithm that ends at `end` where it really ended.
    pub(super) fn note_end(&mut self, end: Span, ended_at: Span) {
        let assertion = self
            .failure
            .as_mut()
            .and_then(|failure| failure.assertion.as_mut());
        if let Some(goal) =
            assertion.filter(|assertion| assertion.kind == AssertionKind::Goal { ended_at: end })
        {
            goal.kind = AssertionKind::Goal { ended_at };
        }
    }
}

impl Builder<'_> {
    pub(super) fn keep<T: Outcome + 'static>(
        expr: &Expr,
        node: impl Fn(&mut Machine) -> Eval<T> + Send + Sync + 'static,
        value: fn(&T) -> Value,
    ) -> T::Node {
        let span = expr.span;
        let kind = expr.kind;
        T::node(move |machine| {
            node(machine).inspect(|result| machine.kept.push((span, kind, value(result))))
        })
    }

    pub(super) fn assertions(&mut self, all: &[Assertion], kind: AssertionKind) -> Vec<Command> {
        all.iter()
            .filter_map(|assertion| self.assertion(assertion, kind))
            .collect()
    }

    /// Absent where it is only a comment.
    pub(super) fn assertion(
        &mut self,
        assertion: &Assertion,
        kind: AssertionKind,
    ) -> Option<Command> {
        let span = assertion.conditions.first().and(Some(assertion.span))?;
        let mut plan = AssertionPlan {
            span,
            kind,
            comment: assertion.comment.clone(),
            parts: Vec::new(),
            values: Vec::new(),
            elements: Vec::new(),
            comparisons: Vec::new(),
        };
        for condition in &assertion.conditions {
            plan.add_parts(condition);
        }
        self.keeping = true;
        let conditions: Vec<_> = assertion
            .conditions
            .iter()
            .map(|condition| self.scalar(condition))
            .collect();
        self.keeping = false;
        let check = Box::new(move |machine: &mut Machine| {
            let first_kept = machine.kept.len();
            for condition in &conditions {
                if !condition(machine)?.bool() {
                    machine.tell_answer(span, false)?;
                    return Err(plan.fail(machine, first_kept).into());
                }
            }
            machine.kept.truncate(first_kept);
            Ok(machine.tell_answer(span, true)?)
        });
        Some(Command::counted(check, Step::at(span)))
    }
}
