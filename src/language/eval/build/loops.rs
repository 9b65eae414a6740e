//! The four loops.

use super::blocks::{Block, Command};
use super::increments::Advancing;
use super::loop_body::LoopBody;
use super::scalars::{Boxed, Leaf};
use super::statements::Fork;
use super::{Builder, StatementFn, frozen};
use crate::base::source::Span;
use crate::language::eval::cost;
use crate::language::eval::machine::{Eval, Jump, Machine};
use crate::language::eval::watch::Step;
use crate::language::sema::ir::{Expr, Loop, LoopHead, Place, StatementKind};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// The start, the end and the step of a `для`.
struct Range([Leaf; 3]);

impl Range {
    #[inline(always)]
    fn evaluate(&self, machine: &mut Machine) -> Eval<[i32; 3]> {
        let [from, to, step] = &self.0;
        Ok([
            from.evaluate(machine)?.int(),
            to.evaluate(machine)?.int(),
            step.evaluate(machine)?.int(),
        ])
    }
}

impl Builder<'_> {
    pub(super) fn repetition(&mut self, repeated: &Loop, span: Span) -> StatementFn {
        let mut commands = self.commands(&repeated.body);
        if let Some(until) = &repeated.until {
            let leave = Fork {
                yes: Block::of(Box::new(|_| Err(Jump::Exit))),
                no: None,
            };
            let fork = self.asked(until, repeated.end, leave);
            let step = self.condition_step(until, repeated.end);
            commands.push(Command::counted(fork, step));
        }
        let frozen = self.effects.frozen(repeated);
        commands.extend(frozen.map(|kind| Command::free(frozen::count_pass(kind, span))));
        let cost =
            cost::of_pass(&repeated.head, repeated.until.as_ref()) + cost::of_block(&repeated.body);
        let counts = self.counts();
        let step = match &repeated.head {
            LoopHead::While(condition) => self.condition_step(condition, span),
            _ => Step::at(span),
        };
        let body = |commands| LoopBody {
            commands,
            step,
            counts,
            counter: None,
            is_innermost: is_innermost(repeated),
        };

        if let LoopHead::While(condition) = &repeated.head
            && !self.reports_itself(condition)
            && repeated.until.is_none()
            && frozen.is_none()
            && let Some(StatementKind::Assign { place, value }) =
                repeated.body.last().map(|last| &last.kind)
            && let Some(increment) = self.shift(place, value)
            && let Some(last) = commands.pop()
        {
            let advancing = Advancing {
                others: (!commands.is_empty()).then(|| self.hold(commands, cost)),
                cost,
                increment,
                step: last.step,
                body: body(Block::of(last.run)),
            };
            return self.condition(condition, advancing);
        }

        let commands = self.hold(commands, cost);
        let command = self.head(&repeated.head, body(commands));
        match frozen {
            Some(_) => frozen::blame_for_overflow(command, span),
            None => command,
        }
    }

    fn head(&mut self, head: &LoopHead, body: LoopBody) -> StatementFn {
        match head {
            LoopHead::Plain => Box::new(move |machine| {
                let next =
                    |machine: &mut Machine, pass| body.begin_pass(machine, body.counts, pass);
                body.repeat::<true>(machine, next)
            }),
            LoopHead::While(condition) if self.reports_itself(condition) => {
                let condition = self.asked(condition, body.step.span, Boxed);
                body.reporting(condition.into_closure())
            }
            LoopHead::While(condition) => self.condition(condition, body),
            LoopHead::Times(count) => {
                let count = self.scalar(count);
                Box::new(move |machine| {
                    let mut left = 0..count(machine)?.int();
                    let next = |machine: &mut Machine, pass| match left.next() {
                        Some(_) => body.begin_pass(machine, body.counts, pass),
                        None => Ok(false),
                    };
                    body.repeat::<false>(machine, next)
                })
            }
            LoopHead::For {
                counter,
                from,
                to,
                step,
            } => self.counting(counter, [from, to], step.as_deref(), body),
        }
    }

    fn counting(
        &mut self,
        counter: &Place,
        [from, to]: [&Expr; 2],
        step: Option<&Expr>,
        body: LoopBody,
    ) -> StatementFn {
        let body = LoopBody {
            counter: Some(counter.variable),
            ..body
        };
        let from = self.leaf(from);
        let to = self.leaf(to);
        let step = step.map_or(Leaf::Constant(1.into()), |step| self.leaf(step));
        let range = Range([from, to, step]);
        if let Some(register) = self.in_register(counter) {
            let index = register.index;
            if body.is_innermost {
                return Box::new(move |machine| {
                    let range = range.evaluate(machine)?;
                    body.count_in_batches(machine, range, index)
                });
            }
            return Box::new(move |machine| {
                let range = range.evaluate(machine)?;
                body.count_over(machine, range, |machine, value| {
                    machine.registers[usize::from(index)] = value
                })
            });
        }
        let address = self.address(counter);
        Box::new(move |machine| {
            let range = range.evaluate(machine)?;
            let address = address(machine)?;
            body.count_over(machine, range, |machine, value| {
                machine.words[address] = value
            })
        })
    }
}

fn is_innermost(repeated: &Loop) -> bool {
    let mut has_loop = false;
    uses::walk(&repeated.body, &mut |statement| {
        has_loop |= matches!(statement.kind, StatementKind::Loop(_))
    });
    let is_call = |used: &Usage| matches!(used, Usage::Algorithm(_));
    !has_loop && repeated.until.is_none() && !uses::of_block(&repeated.body).iter().any(is_call)
}
