//! What a loop does at run time: makes its passes, counts them and watches for an endless one.

use super::blocks::Block;
use super::{Parent, Scalar, StatementFn};
use crate::language::eval::machine::endless::RepeatDetector;
use crate::language::eval::machine::{Eval, Flow, Jump, Machine};
use crate::language::eval::watch::Step;
use crate::language::eval::{Event, LoopTrace};
use crate::language::library::Word;
use crate::language::sema::ir::VariableId;

/// Passes of a `для` between two looks at the ticks.
const BATCH: u64 = 1024;

pub(super) struct LoopBody {
    pub commands: Block,
    /// Each pass begins with it. That of a `пока` is its condition.
    pub step: Step,
    pub counts: bool,
    pub counter: Option<VariableId>,
    /// It has no loop, and no call of the program's own algorithms.
    pub is_innermost: bool,
}

impl LoopBody {
    /// Runs while `next` agrees. An `OPEN` loop has no count, so it is watched for a repeating
    /// state.
    #[inline(always)]
    pub fn repeat<const OPEN: bool>(
        &self,
        machine: &mut Machine,
        next: impl FnMut(&mut Machine, u64) -> Eval<bool>,
    ) -> Flow {
        self.repeat_with::<OPEN>(
            machine,
            next,
            #[inline(always)]
            |machine| self.commands.run(machine),
        )
    }

    #[inline(always)]
    fn repeat_with<const OPEN: bool>(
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
    pub fn begin_pass(&self, machine: &mut Machine, counts: bool, pass: u64) -> Eval<bool> {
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
    pub fn reporting(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            let next = |machine: &mut Machine, pass| {
                machine.count(1, &self.step)?;
                let goes_on = condition(machine)?.bool();
                if goes_on && machine.is_watched {
                    self.tell_pass(machine, pass)?;
                }
                Ok(goes_on)
            };
            self.repeat::<true>(machine, next)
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
        self.repeat_with::<true>(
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
    pub fn count_over(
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
        )
    }

    /// The same for a counter in a register and a body with no loop or call inside. Nothing there
    /// looks at the ticks, so they are added for many passes at once.
    #[inline(always)]
    pub fn count_in_batches(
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
        self.repeat::<true>(machine, next)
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
