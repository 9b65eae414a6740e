//! Assignments and branches.

use super::blocks::{Block, Command};
use super::scalars::{Boxed, Leaf, Operand, with_leaves, with_operand};
use super::{Builder, Parent, Scalar, ScalarFn, StatementFn};
use crate::base::source::Span;
use crate::language::eval::machine::Jump;
use crate::language::eval::machine::slots::Slot;
use crate::language::eval::watch::Step;
use crate::language::eval::{AssertionKind, Event};
use crate::language::library::RuntimeError;
use crate::language::sema::ir::{Arm, Expr, Node, Otherwise, Place, Statement, StatementKind};
use crate::language::types::Type;

/// To this register.
struct Assignment(u8);

impl Parent for Assignment {
    type Built = StatementFn;

    fn adopt(self, value: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            machine.registers[usize::from(self.0)] = value(machine)?;
            Ok(())
        })
    }
}

/// To a variable on the stack, or to the one that a parameter refers to.
struct Store {
    slot: Slot,
    is_direct: bool,
}

impl Parent for Store {
    type Built = StatementFn;

    fn adopt(self, value: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            let word = value(machine)?;
            let address = if self.is_direct {
                self.slot.address(machine)
            } else {
                self.slot.target(machine)
            };
            machine.words[address] = word;
            Ok(())
        })
    }
}

pub(super) struct Fork {
    pub yes: Block,
    pub no: Option<Block>,
}

impl Parent for Fork {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            if condition(machine)?.bool() {
                self.yes.run(machine)
            } else {
                self.no.as_ref().map_or(Ok(()), |no| no.run(machine))
            }
        })
    }
}

impl Builder<'_> {
    /// Absent where there is nothing to do.
    pub(super) fn statement(&mut self, statement: &Statement) -> Option<Command> {
        let span = statement.span;
        let command: StatementFn = match &statement.kind {
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                return Some(self.branch(arms, otherwise.as_ref()));
            }
            StatementKind::Loop(repeated) => {
                return Some(Command::free(self.repetition(repeated, span)));
            }
            StatementKind::Assert(assertion) => {
                return self.assertion(assertion, AssertionKind::Plain);
            }
            StatementKind::Clear(variable) => return Some(Self::clear(*variable)),
            StatementKind::CreateTable {
                table,
                bounds,
                values,
            } => self.create_table(*table, bounds, values.as_ref(), span),
            StatementKind::Assign { place, value } if value.kind == Type::Text => {
                self.assign_text(place, value, span)
            }
            StatementKind::Assign { place, value } => {
                let step = self.assignment_step(value, span);
                return Some(Command {
                    shift: self.shift(place, value),
                    ..Command::counted(self.assign(place, value, span), step)
                });
            }
            StatementKind::Splice {
                place,
                first,
                last,
                value,
            } => self.splice(place, first, last.as_deref(), value),
            StatementKind::Call(call) => self.procedure(call),
            StatementKind::Input { file, targets } => self.input(file.as_ref(), targets, span),
            StatementKind::Output { file, items } => self.output(file.as_ref(), items, span),
            StatementKind::Exit => Box::new(move |machine| {
                machine.exit = span;
                Err(Jump::Exit)
            }),
            StatementKind::Pause => Box::new(move |machine| {
                machine.counters.take_portion_back();
                Ok(machine.tell_always(Event::Pause, span)?)
            }),
            StatementKind::Stop => {
                Box::new(move |machine| Err(machine.fail(RuntimeError::Stop, span).into()))
            }
        };
        Some(Command::counted(command, Step::at(span)))
    }

    fn assign(&mut self, place: &Place, value: &Expr, span: Span) -> StatementFn {
        let is_reported = self.reports_itself(value);
        if let Some(register) = self.in_register(place) {
            let assignment = Assignment(register.index);
            return if is_reported {
                assignment.adopt(self.reported_value(value, span))
            } else {
                self.number(value, assignment)
            };
        }
        let store = Store {
            slot: self.slot_of(place),
            is_direct: self.is_direct(place),
        };
        if let (Node::Read(source), [], false) = (&value.node, &place.indices[..], is_reported) {
            return self.read(source, store);
        }
        let value = if is_reported {
            Operand::Leaf(Leaf::Other(ScalarFn::new(self.reported_value(value, span))))
        } else {
            self.operand(value)
        };
        if !place.indices.is_empty() {
            return self.assign_element(place, value);
        }
        with_operand!(|value| store.adopt(value))
    }

    fn branch(&mut self, arms: &[Arm], otherwise: Option<&Otherwise>) -> Command {
        let no = otherwise.map(|otherwise| self.block(&otherwise.body));
        if let [arm] = arms {
            let yes = self.block(&arm.body);
            let fork = self.asked(&arm.condition, arm.span, Fork { yes, no });
            return Command::counted(fork, self.condition_step(&arm.condition, arm.span));
        }
        let counts = self.counts();
        let mut built = |arm: &Arm| {
            (
                self.condition_step(&arm.condition, arm.span),
                self.asked(&arm.condition, arm.span, Boxed),
                self.block(&arm.body),
            )
        };
        let arms: Vec<_> = arms.iter().map(&mut built).collect();
        Command::free(Box::new(move |machine| {
            for (step, condition, body) in &arms {
                machine.count_if(counts, step)?;
                if condition.evaluate(machine)?.bool() {
                    return body.run(machine);
                }
            }
            no.as_ref().map_or(Ok(()), |no| no.run(machine))
        }))
    }
}
