//! Blocks, assignments and branches.

use super::machine::{Jump, Machine, Slot};
use super::scalars::{Boxed, Leaf, with_leaves};
use super::{AssertionKind, Builder, Event, ExprFn, Parent, Scalar, StatementFn, cost};
use crate::base::source::Span;
use crate::language::library::{RuntimeError, Value, Word};
use crate::language::sema::ir::{Arm, Expr, Otherwise, Place, Statement, StatementKind};
use crate::language::types::Type;

struct Assignment(Slot);

impl Parent for Assignment {
    type Built = StatementFn;

    fn adopt(self, value: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            let word = value(machine)?;
            let address = self.0.address(machine);
            machine.words[address] = word;
            Ok(())
        })
    }
}

pub(super) struct Fork {
    pub yes: Box<[StatementFn]>,
    pub no: Box<[StatementFn]>,
}

impl Parent for Fork {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            if condition(machine)?.bool() {
                machine.run(&self.yes)
            } else {
                machine.run(&self.no)
            }
        })
    }
}

impl Builder<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) -> Box<[StatementFn]> {
        self.charged_block(block, 0)
    }

    /// A watched block first charges the run for itself, and for `overhead`.
    pub(super) fn charged_block(
        &mut self,
        block: &[Statement],
        overhead: u64,
    ) -> Box<[StatementFn]> {
        let mut commands: Vec<StatementFn> = Vec::new();
        if self.watched {
            let cost = overhead + cost::of_block(block);
            commands.push(Box::new(move |machine| {
                machine.cost = machine.cost.saturating_add(cost);
                Ok(())
            }));
        }
        commands.extend(
            block
                .iter()
                .filter_map(|statement| self.statement(statement)),
        );
        commands.into()
    }

    /// Absent where there is nothing to do.
    fn statement(&mut self, statement: &Statement) -> Option<StatementFn> {
        let span = statement.span;
        let command: StatementFn = match &statement.kind {
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                return Some(self.branch(arms, otherwise.as_ref()));
            }
            StatementKind::Loop(repeated) => return Some(self.repetition(repeated, span)),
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

    pub(super) fn stepped(&self, command: StatementFn, span: Span) -> StatementFn {
        if !self.watched {
            return command;
        }
        Box::new(move |machine| {
            machine.step(span)?;
            command(machine)
        })
    }

    /// The condition of a clause, which is a step of its own.
    pub(super) fn asked<P: Parent>(
        &mut self,
        condition: &Expr,
        clause: Span,
        parent: P,
    ) -> P::Built {
        if !self.watched {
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
        let value = match self.direct(place) {
            Some(slot) if !self.watched => return self.number(value, Assignment(slot)),
            _ if self.watched => Leaf::Other(self.announced(value, span)),
            _ => self.leaf(value),
        };
        if !place.indices.is_empty() {
            return self.assign_element(place, value);
        }
        let address = self.address(place);
        with_leaves!(|value| Box::new(move |machine| {
            let word = value(machine)?;
            let address = address(machine)?;
            machine.words[address] = word;
            Ok(())
        }))
    }

    fn announced(&mut self, value: &Expr, span: Span) -> ExprFn<Word> {
        let kind = value.kind;
        let value = self.scalar(value);
        Box::new(move |machine| {
            let word = value(machine)?;
            machine
                .tell(Event::Assigned(span, &Value::Word(word), kind), span)
                .map(|()| word)
        })
    }

    fn branch(&mut self, arms: &[Arm], otherwise: Option<&Otherwise>) -> StatementFn {
        let no = otherwise
            .map(|otherwise| self.block(&otherwise.body))
            .unwrap_or_default();
        if let [arm] = arms {
            let yes = self.block(&arm.body);
            return self.asked(&arm.condition, arm.span, Fork { yes, no });
        }
        let arms: Vec<_> = arms
            .iter()
            .map(|arm| {
                (
                    self.asked(&arm.condition, arm.span, Boxed),
                    self.block(&arm.body),
                )
            })
            .collect();
        Box::new(move |machine| {
            for (condition, body) in &arms {
                if condition(machine)?.bool() {
                    return machine.run(body);
                }
            }
            machine.run(&no)
        })
    }
}
