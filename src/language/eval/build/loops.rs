//! The four loops.

use super::blocks::{Block, Command};
use super::increments::Advancing;
use super::scalars::{Boxed, Leaf};
use super::statements::Fork;
use super::{Builder, Parent, Scalar, StatementFn, frozen};
use crate::base::source::Span;
use crate::language::eval::machine::endless::RepeatDetector;
use crate::language::eval::machine::{Eval, Flow, Jump, Machine};
use crate::language::eval::watch::Step;
use crate::language::eval::{Event, LoopTrace, cost};
use crate::language::library::Word;
use crate::language::sema::ir::{Expr, Loop, LoopHead, Place, StatementKind, VariableId};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// Passes of a `для` between two looks at the ticks.
const BATCH: u64 = 1024;

pub(super) struct LoopBody {
    pub commands: Block,
    /// Each pass begins with it. That of a `пока` is its condition.
    step: Step,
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
        mut next: impl FnMut(&mut Machine, u64) -> Eval<bool>,
        commands: impl Fn(&mut Machine) -> Flow,
    ) -> Flow {
        let mut pass = 0;
        let mut detector = RepeatDetector::new(machine);
        let end = loop {
            pass += 1;
            match next(machine, pass) {
                Ok(true) => {}
                Ok(false) => break Jump::Exit,
                Err(_) => break Jump::Halt,
            }
            if let Err(jump) = commands(machine) {
                break jump;
            }
            if machine.tick(&self.step.span).is_err()
                || (OPEN && detector.after_pass(machine, &self.step.span).is_err())
            {
                break Jump::Halt;
            }
        };
        detector.finish();
        self.leave(machine, end, pass)
    }

    #[inline(always)]
    fn begin_pass(&self, machine: &mut Machine, counts: bool, pass: u64) -> Eval<bool> {
        if counts && !machine.counters.take_steps(1) {
            self.begin_pass_slowly(machine, pass)?;
        }
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn begin_pass_slowly(&self, machine: &mut Machine, pass: u64) -> Eval<()> {
        match machine.step_slowly(&self.step)? {
            None | Some(true) if machine.is_watched => self.tell_pass(machine, pass),
            _ => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_pass(&self, machine: &mut Machine, pass: u64) -> Eval<()> {
        machine.tell_always(Event::Pass(self.step.span, pass), self.step.span)
    }

    /// A `пока` whose condition has no preview, so that a pass is known only once it is asked.
    fn reporting(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            let next = |machine: &mut Machine, pass| {
                machine.count(1, &self.step)?;
                let goes_on = condition(machine)?.bool();
                if goes_on && machine.is_watched {
                    self.tell_pass(machine, pass)?;
                }
                Ok(goes_on)
            };
            self.repeat::<true>(
                machine,
                next,
                #[inline(always)]
                |machine| self.commands.run(machine),
            )
        })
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
            |machine, pass| {
                self.begin_pass(machine, counts, pass)?;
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
            |machine, pass| {
                if value ^ sign > end ^ sign {
                    return Ok(false);
                }
                set(machine, (value as i32).into());
                value += i64::from(step);
                self.begin_pass(machine, self.counts, pass)
            },
            #[inline(always)]
            |machine| self.commands.run(machine),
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
                let pass = done + batch - left;
                let begun = self.begin_pass(machine, self.counts, pass);
                if let Err(jump) = begun.map_err(Jump::from).and_then(
                    #[inline(always)]
                    |_| self.commands.run(machine),
                ) {
                    machine.counters.ticks += batch - left - 1;
                    return self.leave(machine, jump, pass);
                }
            }
            done += batch;
            if machine.tick_by(batch, &self.step.span).is_err() {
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
        let next = |machine: &mut Machine, pass| {
            if from > to {
                return Ok(false);
            }
            set(machine, from.into());
            self.begin_pass(machine, self.counts, pass)
        };
        self.repeat::<true>(
            machine,
            next,
            #[inline(always)]
            |machine| self.commands.run(machine),
        )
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
                span: self.step.span,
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
        Box::new(move |machine| {
            self.repeat_while(
                machine,
                self.counts,
                &condition,
                #[inline(always)]
                |machine| self.commands.run(machine),
            )
        })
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
            && let Some(increment) = repeated.body.last().and_then(|last| self.increment(last))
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
                body.repeat::<true>(
                    machine,
                    next,
                    #[inline(always)]
                    |machine| body.commands.run(machine),
                )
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
                    body.repeat::<false>(
                        machine,
                        next,
                        #[inline(always)]
                        |machine| body.commands.run(machine),
                    )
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
