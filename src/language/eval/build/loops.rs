//! The four loops.

use super::blocks::Command;
use super::increments::Advancing;
use super::scalars::Leaf;
use super::statements::Fork;
use super::{Builder, Parent, Scalar, StatementFn, frozen};
use crate::base::source::Span;
use crate::language::eval::machine::endless::RepeatDetector;
use crate::language::eval::machine::{Eval, Flow, Jump, Machine};
use crate::language::eval::{Event, LoopTrace, cost};
use crate::language::library::Word;
use crate::language::sema::ir::{Expr, Loop, LoopHead, Place, StatementKind, VariableId};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// Passes of a `для` between two looks at the ticks.
const BATCH: u64 = 1024;

pub(super) struct LoopBody {
    pub commands: StatementFn,
    span: Span,
    /// Whether it counts a step for each pass, or for each condition of a `пока`.
    pub counts: bool,
    counter: Option<VariableId>,
    /// It has no loop, and no call of the program's own algorithms.
    is_innermost: bool,
}

impl LoopBody {
    /// Runs while `next` agrees. An `OPEN` loop has no count, so it is watched for a repeating
    /// state.
    #[inline(always)]
    fn repeat<const OPEN: bool>(
        &self,
        machine: &mut Machine,
        mut next: impl FnMut(&mut Machine) -> Eval<bool>,
        commands: impl Fn(&mut Machine) -> Flow,
    ) -> Flow {
        let mut pass = 0;
        let mut detector = RepeatDetector::new(machine);
        let end = loop {
            pass += 1;
            match next(machine) {
                Ok(true) => {}
                Ok(false) => break Jump::Exit,
                Err(_) => break Jump::Halt,
            }
            if let Err(jump) = commands(machine) {
                break jump;
            }
            if machine.tick(&self.span).is_err()
                || (OPEN && detector.after_pass(machine, &self.span).is_err())
            {
                break Jump::Halt;
            }
        };
        detector.finish();
        self.leave(machine, end, pass)
    }

    #[inline(always)]
    fn begin_pass(&self, machine: &mut Machine) -> Eval<bool> {
        machine.count_if(self.counts, &self.span).map(|()| true)
    }

    /// `counts` is the body's own, given apart so that it can be a constant.
    #[inline(always)]
    pub fn repeat_while(
        &self,
        machine: &mut Machine,
        counts: bool,
        condition: &impl Scalar,
        commands: impl Fn(&mut Machine) -> Flow,
    ) -> Flow {
        self.repeat::<true>(
            machine,
            #[inline(always)]
            |machine| {
                machine.count_if(counts, &self.span)?;
                condition(machine).map(Word::bool)
            },
            commands,
        )
    }

    /// `set` gives the counter its value.
    #[inline(always)]
    fn count_over(
        &self,
        machine: &mut Machine,
        [from, to, step]: [i32; 3],
        set: impl Fn(&mut Machine, Word),
    ) -> Flow {
        if step == 0 {
            return self.stand_still(machine, from, to, &set);
        }
        // The last addition may leave the range of a `цел`.
        let mut value = i64::from(from);
        let end = i64::from(to);
        // With the sign taken out, one comparison serves both directions.
        let sign = if step < 0 { -1 } else { 0 };
        self.repeat::<false>(
            machine,
            #[inline(always)]
            |machine| {
                if value ^ sign > end ^ sign {
                    return Ok(false);
                }
                set(machine, (value as i32).into());
                value += i64::from(step);
                self.begin_pass(machine)
            },
            &self.commands,
        )
    }

    /// The same for a counter in a register and a body with no loop or call inside. Nothing there
    /// looks at the ticks, so they are added for many passes at once.
    #[inline(always)]
    fn count_in_batches(
        &self,
        machine: &mut Machine,
        [from, to, step]: [i32; 3],
        register: u8,
    ) -> Flow {
        let set = |machine: &mut Machine, value| machine.registers[usize::from(register)] = value;
        let distance = (i64::from(to) - i64::from(from)) * i64::from(step.signum());
        let passes = match (u32::try_from(distance), step.unsigned_abs()) {
            (_, 0) => return self.stand_still(machine, from, to, &set),
            (Err(_), _) => 0,
            (Ok(distance), 1) => u64::from(distance) + 1,
            (Ok(distance), stride) => u64::from(distance / stride) + 1,
        };
        let mut value = from;
        let mut done = 0;
        while done < passes {
            let batch = (passes - done).min(BATCH);
            for left in (0..batch).rev() {
                set(machine, value.into());
                value = value.wrapping_add(step);
                let begun = machine
                    .count_if(self.counts, &self.span)
                    .map_err(Jump::from);
                if let Err(jump) = begun.and_then(
                    #[inline(always)]
                    |()| (self.commands)(machine),
                ) {
                    machine.counters.ticks += batch - left - 1;
                    return self.leave(machine, jump, done + batch - left);
                }
            }
            done += batch;
            if machine.tick_by(batch, &self.span).is_err() {
                return Err(self.trace(machine, done));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn leave(&self, machine: &mut Machine, jump: Jump, pass: u64) -> Flow {
        if jump == Jump::Exit {
            Ok(())
        } else {
            Err(self.trace(machine, pass))
        }
    }

    /// A `для` whose step is 0.
    #[cold]
    #[inline(never)]
    fn stand_still(
        &self,
        machine: &mut Machine,
        from: i32,
        to: i32,
        set: &dyn Fn(&mut Machine, Word),
    ) -> Flow {
        let next = |machine: &mut Machine| {
            if from > to {
                return Ok(false);
            }
            set(machine, from.into());
            self.begin_pass(machine)
        };
        self.repeat::<true>(machine, next, &self.commands)
    }

    #[cold]
    #[inline(never)]
    fn trace(&self, machine: &mut Machine, pass: u64) -> Jump {
        let counter = self.counter.map(|counter| {
            let counter = machine.variable(counter);
            let value = machine.load(counter.kind, machine.address_of(counter, machine.base));
            (counter.name.clone(), value.int())
        });
        if let Some(failure) = &mut machine.failure {
            failure.leave_loop(LoopTrace {
                span: self.span,
                pass,
                counter,
            });
        }
        Jump::Halt
    }
}

/// A `пока` takes in its condition.
impl Parent for LoopBody {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| self.repeat_while(machine, self.counts, &condition, &self.commands))
    }
}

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
                yes: Box::new(|_| Err(Jump::Exit)),
                no: None,
            };
            let fork = self.asked(until, repeated.end, leave);
            commands.push(self.asking(fork, repeated.end));
        }
        let frozen = self.effects.frozen(repeated);
        commands.extend(frozen.map(|kind| Command::free(frozen::count_pass(kind, span))));
        let cost =
            cost::of_pass(&repeated.head, repeated.until.as_ref()) + cost::of_block(&repeated.body);
        let counts = self.counts();
        let body = |commands| LoopBody {
            commands,
            span,
            counts,
            counter: None,
            is_innermost: is_innermost(repeated),
        };

        if let LoopHead::While(condition) = &repeated.head
            && repeated.until.is_none()
            && frozen.is_none()
            && let Some(increment) = repeated.body.last().and_then(|last| self.increment(last))
            && let Some(last) = commands.pop()
        {
            let advancing = Advancing {
                others: (!commands.is_empty()).then(|| self.join(commands, cost)),
                cost,
                increment,
                body: body(last.run),
            };
            return self.asked(condition, span, advancing);
        }

        let commands = if self.is_watched() {
            commands.insert(0, start_of_watched_pass(&repeated.head, span, cost));
            self.join(commands, 0)
        } else {
            self.join(commands, cost)
        };
        let command = self.head(&repeated.head, body(commands));
        match frozen {
            Some(_) => frozen::blame_for_overflow(command, span),
            None => command,
        }
    }

    fn head(&mut self, head: &LoopHead, body: LoopBody) -> StatementFn {
        match head {
            LoopHead::Plain => Box::new(move |machine| {
                body.repeat::<true>(machine, |machine| body.begin_pass(machine), &body.commands)
            }),
            LoopHead::While(condition) => self.asked(condition, body.span, body),
            LoopHead::Times(count) => {
                let count = self.scalar(count);
                Box::new(move |machine| {
                    let mut left = 0..count(machine)?.int();
                    let next = |machine: &mut Machine| {
                        left.next().map_or(Ok(false), |_| body.begin_pass(machine))
                    };
                    body.repeat::<false>(machine, next, &body.commands)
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

fn start_of_watched_pass(head: &LoopHead, span: Span, cost: u64) -> Command {
    // The step of a `пока` loop is its condition.
    let is_step = !matches!(head, LoopHead::While(_));
    Command::free(Box::new(move |machine| {
        if is_step {
            machine.step(span)?;
        }
        machine.tell(Event::Pass(span), span)?;
        machine.counters.charge(cost);
        Ok(())
    }))
}
