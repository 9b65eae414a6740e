//! Assignments and branches.

use super::blocks::Command;
use super::scalars::{Boxed, Leaf, Operand, with_leaves};
use super::{Builder, Parent, Scalar, StatementFn};
use crate::base::source::Span;
use crate::language::eval::machine::slots::Slot;
use crate::language::eval::machine::{Flow, Jump, Machine};
use crate::language::eval::{AssertionKind, Event};
use crate::language::library::{RuntimeError, Value, Word};
use crate::language::sema::ir::{Arm, Expr, Otherwise, Place, Statement, StatementKind};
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

#[inline(always)]
fn store(machine: &mut Machine, slot: &Slot, is_direct: bool, word: Word) -> Flow {
    let address = if is_direct {
        slot.address(machine)
    } else {
        slot.target(machine)
    };
    machine.words[address] = word;
    Ok(())
}

pub(super) struct Fork {
    pub yes: StatementFn,
    pub no: Option<StatementFn>,
}

impl Parent for Fork {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            if condition(machine)?.bool() {
                (self.yes)(machine)
            } else {
                self.no.as_ref().map_or(Ok(()), |no| no(machine))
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
            StatementKind::Assign { place, value } => self.assign(place, value, span),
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
            StatementKind::Pause => Box::new(move |machine| Ok(machine.tell(Event::Pause, span)?)),
            StatementKind::Stop => {
                Box::new(move |machine| Err(machine.fail(RuntimeError::Stop, span).into()))
            }
        };
        Some(self.stepped(command, span))
    }

    /// The condition of a clause. A watched one counts its own step, and any other leaves that to
    /// whoever asks it.
    pub(super) fn asked<P: Parent>(
        &mut self,
        condition: &Expr,
        clause: Span,
        parent: P,
    ) -> P::Built {
        if !self.is_watched() {
            return self.condition(condition, parent);
        }
        let condition = self.scalar(condition);
        parent.adopt(move |machine: &mut Machine| {
            machine.step(clause)?;
            let answer = condition(machine)?;
            machine
                .tell(Event::Answer(clause, answer.bool()), clause)
                .map(|()| answer)
        })
    }

    fn assign(&mut self, place: &Place, value: &Expr, span: Span) -> StatementFn {
        if let Some(register) = self.in_register(place) {
            return self.number(value, Assignment(register.index));
        }
        if !place.indices.is_empty() {
            let value = if self.is_watched() {
                Operand::Leaf(self.announced(value, span))
            } else {
                self.operand(value)
            };
            return self.assign_element(place, value);
        }
        let slot = self.slot_of(place);
        let is_direct = self.is_direct(place);
        if self.is_watched() {
            // One node, since a recursion often goes through it.
            let kind = value.kind;
            let value = self.scalar(value);
            return Box::new(move |machine| {
                let word = value(machine)?;
                machine.tell(Event::Assigned(span, &Value::Word(word), kind), span)?;
                store(machine, &slot, is_direct, word)
            });
        }
        let value = self.leaf(value);
        with_leaves!(|value| Box::new(move |machine| {
            let word = value(machine)?;
            store(machine, &slot, is_direct, word)
        }))
    }

    fn announced(&mut self, value: &Expr, span: Span) -> Leaf {
        let kind = value.kind;
        let value = self.scalar(value);
        Leaf::Other(Box::new(move |machine| {
            let word = value(machine)?;
            machine.tell(Event::Assigned(span, &Value::Word(word), kind), span)?;
            Ok(word)
        }))
    }

    fn branch(&mut self, arms: &[Arm], otherwise: Option<&Otherwise>) -> Command {
        let no = otherwise.map(|otherwise| self.block(&otherwise.body));
        if let [arm] = arms {
            let yes = self.block(&arm.body);
            let fork = self.asked(&arm.condition, arm.span, Fork { yes, no });
            return self.asking(fork, arm.span);
        }
        let counts = self.counts();
        let mut built = |arm: &Arm| {
            (
                arm.span,
                self.asked(&arm.condition, arm.span, Boxed),
                self.block(&arm.body),
            )
        };
        let arms: Vec<_> = arms.iter().map(&mut built).collect();
        Command::free(Box::new(move |machine| {
            for (clause, condition, body) in &arms {
                machine.count_if(counts, clause)?;
                if condition(machine)?.bool() {
                    return body(machine);
                }
            }
            no.as_ref().map_or(Ok(()), |no| no(machine))
        }))
    }
}
