//! The four loops.

use super::endless::RepeatDetector;
use super::machine::{Eval, Flow, Jump, Machine, Slot};
use super::statements::Fork;
use super::{Builder, Event, LoopTrace, Parent, Scalar, StatementFn, cost, frozen};
use crate::base::source::Span;
use crate::language::library::Word;
use crate::language::sema::ir::{Loop, LoopHead, VariableId};

struct LoopBody {
    commands: Box<[StatementFn]>,
    span: Span,
    counter: Option<VariableId>,
}

impl LoopBody {
    /// Runs while `next` agrees. An `OPEN` loop has no count, so it is watched for a repeating
    /// state.
    #[inline(always)]
    fn repeat<const OPEN: bool>(
        &self,
        machine: &mut Machine,
        mut next: impl FnMut(&mut Machine) -> Eval<bool>,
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
            if let Err(jump) = machine.run(&self.commands) {
                break jump;
            }
            if machine.tick(&self.span).is_err()
                || (OPEN && detector.after_pass(machine, &self.span).is_err())
            {
                break Jump::Halt;
            }
        };
        detector.finish();
        if end == Jump::Exit {
            Ok(())
        } else {
            Err(self.trace(machine, pass))
        }
    }

    #[cold]
    #[inline(never)]
    fn trace(&self, machine: &mut Machine, pass: u64) -> Jump {
        let counter = self.counter.map(|counter| machine.variable(counter));
        let counter = counter.map(|counter| {
            (
                counter.name.clone(),
                machine.words[machine.address_of(counter, machine.base)].int(),
            )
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

impl Parent for LoopBody {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        Box::new(move |machine| {
            self.repeat::<true>(
                machine,
                #[inline(always)]
                |machine| condition(machine).map(Word::bool),
            )
        })
    }
}

impl Builder<'_> {
    pub(super) fn repetition(&mut self, repeated: &Loop, span: Span) -> StatementFn {
        let mut commands: Vec<StatementFn> = Vec::new();
        if self.watched {
            let pass =
                Box::new(move |machine: &mut Machine| Ok(machine.tell(Event::Pass(span), span)?));
            // The step of a `пока` loop is its condition.
            commands.push(if matches!(repeated.head, LoopHead::While(_)) {
                pass
            } else {
                self.stepped(pass, span)
            });
        }
        let overhead = cost::of_pass(&repeated.head, repeated.until.as_ref());
        commands.extend(self.charged_block(&repeated.body, overhead));
        if let Some(until) = &repeated.until {
            let leave: StatementFn = Box::new(|_| Err(Jump::Exit));
            commands.push(self.asked(
                until,
                repeated.end,
                Fork {
                    yes: Box::new([leave]),
                    no: Box::default(),
                },
            ));
        }
        let frozen = self.effects.frozen(repeated);
        commands.extend(frozen.map(|kind| frozen::count_pass(kind, span)));
        let mut command = self.head(
            &repeated.head,
            LoopBody {
                commands: commands.into(),
                span,
                counter: None,
            },
        );
        if frozen.is_some() {
            command = frozen::blame_for_overflow(command, span);
        }
        if !self.watched {
            return command;
        }
        Box::new(move |machine| {
            machine.tell(Event::LoopEntered(span), span)?;
            command(machine)
        })
    }

    fn head(&mut self, head: &LoopHead, body: LoopBody) -> StatementFn {
        match head {
            LoopHead::Plain => Box::new(move |machine| body.repeat::<true>(machine, |_| Ok(true))),
            LoopHead::While(condition) => self.asked(condition, body.span, body),
            LoopHead::Times(count) => {
                let count = self.scalar(count);
                Box::new(move |machine| {
                    let mut left = 0..count(machine)?.int();
                    body.repeat::<false>(machine, |_| Ok(left.next().is_some()))
                })
            }
            LoopHead::For {
                counter,
                from,
                to,
                step,
            } => {
                let is_direct = self.direct(counter).is_some();
                let slot = Slot::of(self.tree, counter);
                let body = LoopBody {
                    counter: Some(counter.variable),
                    ..body
                };
                let from = self.scalar(from);
                let to = self.scalar(to);
                let step = step.as_ref().map(|step| self.scalar(step));
                Box::new(move |machine| {
                    let mut value = i64::from(from(machine)?.int());
                    let to = i64::from(to(machine)?.int());
                    let step = i64::from(
                        step.as_ref()
                            .map_or(Ok(1), |step| step(machine).map(Word::int))?,
                    );
                    let address = if is_direct {
                        slot.address(machine)
                    } else {
                        slot.target(machine)
                    };
                    let (low, high) = if step < 0 { (to, value) } else { (value, to) };
                    let next = |machine: &mut Machine| {
                        let goes_on = (low..=high).contains(&value);
                        if goes_on {
                            machine.words[address] = (value as i32).into();
                            value += step;
                        }
                        Ok(goes_on)
                    };
                    if step == 0 {
                        body.repeat::<true>(machine, next)
                    } else {
                        body.repeat::<false>(machine, next)
                    }
                })
            }
        }
    }
}
