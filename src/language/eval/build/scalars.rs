//! Expressions of every type but `лит`.
//!
//! Constants and registers are *leaves*: a parent reads them itself, without a call. Some parents
//! do the same with an element such as `т[i]`.

use super::elements::Element;
use super::{Builder, ExprFn, Parent, Scalar, ScalarFn};
use crate::language::eval::machine::slots::{Slot, is_indirect};
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::{Value, Word};
use crate::language::sema::ir;
use crate::language::sema::ir::{Expr, Place};
use crate::language::types::Type;

#[repr(u8)]
pub(super) enum Leaf {
    Constant(Word),
    Register(Register),
    Other(ScalarFn),
}

impl Leaf {
    /// For a parent that is not compiled once for each kind of leaf.
    #[inline(always)]
    pub fn evaluate(&self, machine: &mut Machine) -> Eval<Word> {
        match self {
            Self::Other(node) => node.evaluate(machine),
            Self::Register(register) => register.read(machine),
            Self::Constant(word) => Ok(*word),
        }
    }

    pub fn boxed(self) -> ScalarFn {
        match self {
            Self::Other(node) => node,
            Self::Register(register) => ScalarFn::new(variable(register)),
            Self::Constant(word) => ScalarFn::new(constant(word)),
        }
    }
}

pub(super) enum Operand {
    Leaf(Leaf),
    Element(Element),
}

/// A simple variable whose value is in a register.
#[derive(Clone, Copy)]
pub(super) struct Register {
    pub index: u8,
    slot: Slot,
}

impl Register {
    #[inline(always)]
    pub fn read(&self, machine: &mut Machine) -> Eval<Word> {
        self.slot
            .checked(machine, machine.registers[usize::from(self.index)])
    }
}

pub(super) fn constant(word: Word) -> impl Scalar {
    #[inline(always)]
    move |_: &mut Machine| Ok(word)
}

pub(super) fn variable(register: Register) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| register.read(machine)
}

/// Repeats `$body` for each kind of leaf, so that each is compiled with its own way of reading.
macro_rules! with_leaves {
    (|$leaf:ident $(, $rest:ident)*| $body:expr) => {
        match $leaf {
            $crate::language::eval::build::scalars::Leaf::Constant(word) => {
                let $leaf = $crate::language::eval::build::scalars::constant(word);
                with_leaves!(@ $($rest)* => $body)
            }
            $crate::language::eval::build::scalars::Leaf::Register(register) => {
                let $leaf = $crate::language::eval::build::scalars::variable(register);
                with_leaves!(@ $($rest)* => $body)
            }
            $crate::language::eval::build::scalars::Leaf::Other(node) => {
                let $leaf = node.into_closure();
                with_leaves!(@ $($rest)* => $body)
            }
        }
    };
    (@ => $body:expr) => { $body };
    (@ $($rest:ident)+ => $body:expr) => { with_leaves!(|$($rest),+| $body) };
}
pub(super) use with_leaves;

/// The same for one operand.
macro_rules! with_operand {
    (|$operand:ident| $body:expr) => {
        match $operand {
            $crate::language::eval::build::scalars::Operand::Leaf($operand) => {
                with_leaves!(|$operand| $body)
            }
            $crate::language::eval::build::scalars::Operand::Element(element) => {
                let $operand = element.reader();
                $body
            }
        }
    };
}
pub(super) use with_operand;

/// The parent that keeps its child behind a call.
pub(super) struct Boxed;

impl Parent for Boxed {
    type Built = ScalarFn;

    fn adopt(self, child: impl Scalar) -> ScalarFn {
        ScalarFn::new(child)
    }

    fn adopt_boxed(self, child: ScalarFn) -> ScalarFn {
        child
    }
}

impl Builder<'_> {
    /// Whether a place is a variable that holds its value directly.
    pub(super) fn is_direct(&self, place: &Place) -> bool {
        place.indices.is_empty() && !is_indirect(self.tree.variable(place.variable))
    }

    pub(super) fn in_register(&self, place: &Place) -> Option<Register> {
        let slot = self.slot_of(place);
        let index = slot.register.filter(|_| self.is_direct(place))?;
        Some(Register { index, slot })
    }

    /// The register of an expression that a parent may read by itself.
    pub(super) fn plain_variable(&self, expr: &Expr) -> Option<Register> {
        match &expr.node {
            ir::Node::Read(place) if !self.keeping => self.in_register(place),
            _ => None,
        }
    }

    pub(super) fn leaf(&mut self, expr: &Expr) -> Leaf {
        match (&expr.node, self.plain_variable(expr)) {
            (ir::Node::Constant(word), _) => Leaf::Constant(*word),
            (_, Some(register)) => Leaf::Register(register),
            _ => Leaf::Other(self.node(expr)),
        }
    }

    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        match self.plain_element(expr) {
            Some(element) => Operand::Element(element),
            None => Operand::Leaf(self.leaf(expr)),
        }
    }

    /// The same as [`Self::node`], for a parent that is a closure.
    pub(super) fn scalar(&mut self, expr: &Expr) -> impl Scalar + use<> {
        self.node(expr).into_closure()
    }

    pub(super) fn node(&mut self, expr: &Expr) -> ScalarFn {
        let node = if expr.kind == Type::Bool {
            self.condition(expr, Boxed)
        } else {
            self.number(expr, Boxed)
        };
        if self.keeping {
            Self::keep(expr, node.into_closure(), |word| Value::Word(*word))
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
            ir::Node::Arithmetic(operator, operands) if self.is_formula(expr) => {
                self.formula(*operator, operands, expr, parent)
            }
            ir::Node::Arithmetic(operator, operands) => {
                self.arithmetic(*operator, operands, expr, parent)
            }
            ir::Node::Call(call) => self.function(call, parent),
            _ if expr.kind == Type::Bool => parent.adopt_boxed(self.condition(expr, Boxed)),
            _ => parent.adopt_boxed(self.rare(expr)),
        }
    }

    pub(super) fn read<P: Parent>(&mut self, place: &Place, parent: P) -> P::Built {
        let slot = self.slot_of(place);
        match self.in_register(place) {
            Some(register) => parent.adopt(variable(register)),
            None if self.is_direct(place) => {
                parent.adopt(move |machine: &mut Machine| slot.checked(machine, slot.word(machine)))
            }
            None if place.indices.is_empty() => parent.adopt(move |machine: &mut Machine| {
                let word = machine.words.get(slot.target(machine)).copied();
                slot.checked(machine, word.unwrap_or(Word::UNSET))
            }),
            None => self.element(place, parent),
        }
    }

    /// Where a place's value is, on the stack for its type.
    pub(super) fn address(&mut self, place: &Place) -> ExprFn<usize> {
        let slot = self.slot_of(place);
        if self.is_direct(place) {
            Box::new(move |machine| Ok(slot.address(machine)))
        } else if place.indices.is_empty() {
            Box::new(move |machine| Ok(slot.target(machine)))
        } else {
            self.find_element(place, false)
        }
    }

    /// The nodes that no parent takes in.
    pub(super) fn rare(&mut self, expr: &Expr) -> ScalarFn {
        match &expr.node {
            ir::Node::Widen(whole) => {
                let whole = self.leaf(whole);
                with_leaves!(|whole| ScalarFn::new(move |machine| Ok(f64::from(
                    whole(machine)?.int()
                )
                .into())))
            }
            ir::Node::Negate(operand) => self.negation(operand, expr),
            ir::Node::CharAt(operands) => self.char_at(operands, expr.span),
            ir::Node::Keep(variable, operand) => {
                let slot = self.slot(*variable, expr.span);
                let operand = self.scalar(operand);
                ScalarFn::new(move |machine| {
                    let word = operand(machine)?;
                    let address = slot.address(machine);
                    machine.words_at_mut(address)[0] = word;
                    Ok(word)
                })
            }
            _ => unreachable!("`number`, `condition` and `text` build every other node"),
        }
    }
}
