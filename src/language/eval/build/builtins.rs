//! Calls of built-in algorithms.

use super::arithmetic::finite;
use super::scalars::{Boxed, with_leaves};
use super::{Builder, ExprFn, Outcome, Parent, Scalar, ScalarFn, StatementFn};
use crate::base::source::Span;
use crate::language::eval::Event;
use crate::language::eval::machine::Machine;
use crate::language::eval::machine::slots::Slot;
use crate::language::library::{
    Builtin, Effect, General, Host, Implementation, MOST_PARAMETERS, RunResult, RuntimeError, Text,
    Value, Word,
};
use crate::language::sema::ir::{Argument, Call, Callee, Place};
use crate::language::types::{Mode, Type};

enum Operand {
    Value(ExprFn<Value>),
    Reference {
        address: ExprFn<usize>,
        slot: Slot,
        kind: Type,
        mode: Mode,
    },
}

fn action(body: fn(&mut Host) -> RunResult<Word>, span: Span) -> impl Scalar {
    #[inline(always)]
    move |machine: &mut Machine| {
        let outcome = body(&mut machine.host);
        machine.at(span, outcome)
    }
}

impl Builder<'_> {
    /// Whether an observer hears of its calls.
    fn is_told(&self, builtin: &Builtin) -> bool {
        self.is_watched() && builtin.is_actors()
    }

    /// A call that gives a scalar.
    pub(super) fn function<P: Parent>(&mut self, call: &Call, parent: P) -> P::Built {
        let values: Vec<_> = call
            .arguments
            .iter()
            .filter_map(|argument| {
                if let Argument::Value(value) = argument {
                    Some(value)
                } else {
                    None
                }
            })
            .collect();
        match call.callee {
            Callee::Builtin(Builtin {
                body: Implementation::Intrinsic(intrinsic),
                ..
            }) => self.intrinsic(*intrinsic, &values, call.span, parent),
            Callee::Builtin(&Builtin {
                body: Implementation::Real(function),
                ..
            }) => {
                let argument = self.leaf(values[0]);
                let span = call.span;
                let node: ScalarFn = with_leaves!(|argument| ScalarFn::new(move |machine| {
                    let result = function(argument(machine)?.real());
                    machine.at(
                        span,
                        result.and_then(|result| {
                            Ok(finite(result)
                                .ok_or(RuntimeError::Overflow(Type::Real))?
                                .into())
                        }),
                    )
                }));
                parent.adopt_boxed(node)
            }
            _ => self.question(call, parent),
        }
    }

    /// The same for the calls that a condition can be.
    pub(super) fn question<P: Parent>(&mut self, call: &Call, parent: P) -> P::Built {
        let span = call.span;
        let node: ScalarFn = match call.callee {
            Callee::Algorithm(id) => self.scalar_call(id, call),
            Callee::Builtin(builtin) => match builtin.body {
                Implementation::Constant(word) => ScalarFn::new(move |_| Ok(word)),
                Implementation::Action(body) if !self.is_told(builtin) => {
                    return parent.adopt(action(body, span));
                }
                Implementation::Action(body) => ScalarFn::new(move |machine| {
                    let outcome = body(&mut machine.host);
                    let answer = outcome.as_ref().ok().copied();
                    machine.tell_always(
                        Event::Acted {
                            builtin,
                            arguments: &[],
                            answer,
                        },
                        span,
                    )?;
                    machine.at(span, outcome)
                }),
                Implementation::General(body) => {
                    self.general(builtin, body, call, |value| value.word())
                }
                Implementation::Intrinsic(_) | Implementation::Real(_) => {
                    self.function(call, Boxed)
                }
            },
        };
        parent.adopt_boxed(node)
    }

    pub(super) fn text_function(&mut self, call: &Call) -> ExprFn<Text> {
        match call.callee {
            Callee::Algorithm(id) => self.text_call(id, call),
            Callee::Builtin(
                builtin @ &Builtin {
                    body: Implementation::General(body),
                    ..
                },
            ) => self.general(builtin, body, call, |value| {
                if let Value::Text(text) = value {
                    text
                } else {
                    Text::default()
                }
            }),
            Callee::Builtin(_) => unreachable!("only a general built-in gives a string"),
        }
    }

    pub(super) fn procedure(&mut self, call: &Call) -> StatementFn {
        struct Discard;
        impl Parent for Discard {
            type Built = StatementFn;
            fn adopt(self, child: impl Scalar) -> StatementFn {
                Box::new(move |machine| Ok(child(machine).map(drop)?))
            }
        }
        match call.callee {
            Callee::Algorithm(id) => self.command_call(id, call),
            Callee::Builtin(builtin) => match builtin.body {
                Implementation::General(body) => self.general(builtin, body, call, drop),
                _ => self.question(call, Discard),
            },
        }
    }

    fn builtin_operand(
        &mut self,
        argument: &Argument,
        (mode, kind): (Mode, Type),
        span: Span,
    ) -> Operand {
        let mut reference = |place: &Place| Operand::Reference {
            address: self.address(place),
            slot: self.slot_of(place),
            kind,
            mode,
        };
        match argument {
            Argument::Reference(place) => reference(place),
            Argument::Value(value) => Operand::Value(self.value(value)),
            Argument::Table { table, .. } => Operand::Value(self.table_copy(*table, span)),
        }
    }

    fn general<T: Outcome + 'static>(
        &mut self,
        builtin: &'static Builtin,
        body: General,
        call: &Call,
        result: fn(Value) -> T,
    ) -> T::Node {
        let operands: Vec<_> = call
            .arguments
            .iter()
            .zip(builtin.parameters)
            .map(|(argument, &parameter)| self.builtin_operand(argument, parameter, call.span))
            .collect();
        let span = call.span;
        let is_told = self.is_told(builtin);
        // The debugger waits out a `ждать` before the next step, so it must be told of that one.
        let may_wait = builtin.effect == Effect::Outside && builtin.result.is_none();
        T::node(move |machine| {
            let mut values = [const { Value::UNSET }; MOST_PARAMETERS];
            let mut addresses = [0; MOST_PARAMETERS];
            for (index, operand) in operands.iter().enumerate() {
                match operand {
                    Operand::Value(value) => values[index] = value(machine)?,
                    Operand::Reference { address, .. } => addresses[index] = address(machine)?,
                }
                machine.host.work += values[index].chars().len();
            }
            for (index, operand) in operands.iter().enumerate() {
                if let Operand::Reference {
                    slot,
                    kind,
                    mode: Mode::InOut,
                    ..
                } = operand
                {
                    // The variable lets go of its string meanwhile, so that it can be changed in
                    // place.
                    values[index] = machine.load(*kind, addresses[index]);
                    if values[index] == Value::UNSET {
                        return Err(slot.unset(machine));
                    }
                    machine.host.work += values[index].chars().len();
                    machine.store(*kind, addresses[index], Value::UNSET);
                }
            }
            let outcome = body(&mut machine.host, &mut values[..operands.len()]);
            if may_wait {
                machine.counters.take_portion_back();
            }
            if is_told {
                let arguments = &values[..operands.len()];
                let answer = outcome.as_ref().ok().map(Value::word);
                machine.tell_always(
                    Event::Acted {
                        builtin,
                        arguments,
                        answer,
                    },
                    span,
                )?;
            }
            for ((operand, value), address) in operands.iter().zip(values).zip(addresses) {
                if let Operand::Reference { kind, .. } = operand {
                    machine.store(*kind, address, value);
                }
            }
            machine.after_work(span, outcome).map(result)
        })
    }
}
