//! Expressions of every type but `лит`.
//!
//! Constants and plain variables are *leaves*: a parent reads them itself, without a call.

use super::machine::{Eval, Machine, Slot, is_indirect};
use super::{Builder, ExprFn, Parent, Scalar};
use crate::language::library::{Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Expr, Place};
use crate::language::types::Type;

pub(super) enum Leaf {
    Constant(Word),
    Slot(Slot),
    Other(ExprFn<Word>),
}

pub(super) fn constant(word: Word) -> impl Scalar {
    #[inline(always)]
    move |_: &mut Machine| Ok(word)
}

pub(super) fn variable(slot: Slot) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| slot.read_at(machine, slot.address(machine))
}

/// Repeats `$body` for each kind of leaf, so that each is compiled with its own way of reading.
macro_rules! with_leaves {
    (|$leaf:ident $(, $rest:ident)*| $body:expr) => {
        match $leaf {
            $crate::language::eval::scalars::Leaf::Constant(word) => {
                let $leaf = $crate::language::eval::scalars::constant(word);
                with_leaves!(@ $($rest)* => $body)
            }
            $crate::language::eval::scalars::Leaf::Slot(slot) => {
                let $leaf = $crate::language::eval::scalars::variable(slot);
                with_leaves!(@ $($rest)* => $body)
            }
            $crate::language::eval::scalars::Leaf::Other($leaf) => with_leaves!(@ $($rest)* => $body),
        }
    };
    (@ => $body:expr) => { $body };
    (@ $($rest:ident)+ => $body:expr) => { with_leaves!(|$($rest),+| $body) };
}
pub(super) use with_leaves;

/// The parent that keeps its child behind a call.
pub(super) struct Boxed;

impl Parent for Boxed {
    type Built = ExprFn<Word>;

    fn adopt(self, child: impl Scalar) -> ExprFn<Word> {
        Box::new(child)
    }
}

impl Builder<'_> {
    /// The slot of a place that holds its value directly.
    pub(super) fn direct(&self, place: &Place) -> Option<Slot> {
        let is_direct =
            place.indices.is_empty() && !is_indirect(self.tree.variable(place.variable));
        is_direct.then(|| Slot::of(self.tree, place))
    }

    /// The slot of an expression that a parent may read by itself.
    pub(super) fn plain_variable(&self, expr: &Expr) -> Option<Slot> {
        match &expr.node {
            ir::Node::Read(place) if !self.keeping => self.direct(place),
            _ => None,
        }
    }

    pub(super) fn leaf(&mut self, expr: &Expr) -> Leaf {
        match (&expr.node, self.plain_variable(expr)) {
            (ir::Node::Constant(word), _) => Leaf::Constant(*word),
            (_, Some(slot)) => Leaf::Slot(slot),
            _ => Leaf::Other(self.scalar(expr)),
        }
    }

    pub(super) fn scalar(&mut self, expr: &Expr) -> ExprFn<Word> {
        let node = if expr.kind == Type::Bool {
            self.condition(expr, Boxed)
        } else {
            self.number(expr, Boxed)
        };
        if self.keeping {
            Self::keep(expr, node, |word| Value::Word(*word))
        } else {
            node
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> ExprFn<Value> {
        if expr.kind == Type::Text {
            let text = self.text(expr);
            return Box::new(move |machine| text(machine).map(Value::Text));
        }
        let scalar = self.leaf(expr);
        with_leaves!(|scalar| Box::new(move |machine| scalar(machine).map(Value::Word)))
    }

    /// Any scalar, with the shapes that numbers commonly have open to the parent.
    pub(super) fn number<P: Parent>(&mut self, expr: &Expr, parent: P) -> P::Built {
        match &expr.node {
            ir::Node::Constant(word) => parent.adopt(constant(*word)),
            ir::Node::Read(place) => self.read(place, parent),
            ir::Node::Arithmetic(operator, operands) => {
                self.arithmetic(*operator, operands, expr, parent)
            }
            ir::Node::Call(call) => self.function(call, parent),
            _ if expr.kind == Type::Bool => parent.adopt(self.condition(expr, Boxed)),
            _ => parent.adopt(self.rare(expr)),
        }
    }

    pub(super) fn read<P: Parent>(&mut self, place: &Place, parent: P) -> P::Built {
        let slot = Slot::of(self.tree, place);
        match self.direct(place) {
            Some(slot) => parent.adopt(variable(slot)),
            None if place.indices.is_empty() => parent
                .adopt(move |machine: &mut Machine| slot.read_at(machine, slot.target(machine))),
            None => self.element(place, parent),
        }
    }

    /// Where a place's value is, on the stack for its type.
    pub(super) fn address(&mut self, place: &Place) -> ExprFn<usize> {
        let slot = Slot::of(self.tree, place);
        match self.direct(place) {
            Some(slot) => Box::new(move |machine| Ok(slot.address(machine))),
            None if place.indices.is_empty() => Box::new(move |machine| Ok(slot.target(machine))),
            None => self.element_address(place),
        }
    }

    /// The nodes that no parent takes in.
    pub(super) fn rare(&mut self, expr: &Expr) -> ExprFn<Word> {
        match &expr.node {
            ir::Node::Widen(whole) => {
                let whole = self.leaf(whole);
                with_leaves!(|whole| Box::new(move |machine| Ok(
                    f64::from(whole(machine)?.int()).into()
                )))
            }
            ir::Node::Negate(operand) => self.negation(operand, expr),
            ir::Node::CharAt(operands) => self.char_at(operands, expr.span),
            ir::Node::Keep(variable, operand) => {
                let slot = Slot::new(self.tree, *variable, expr.span);
                let operand = self.scalar(operand);
                Box::new(move |machine| -> Eval<Word> {
                    let word = operand(machine)?;
                    let address = slot.address(machine);
                    machine.words[address] = word;
                    Ok(word)
                })
            }
            _ => unreachable!("`number`, `condition` and `text` build every other node"),
        }
    }
}
