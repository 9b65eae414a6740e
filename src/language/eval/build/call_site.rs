//! What a call of an algorithm does at run time: makes a frame, runs the body and takes the result.

use super::arguments::{Filling, Pass};
use super::{Block, Outcome};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::eval::machine::slots::UNSET_REGISTER;
use crate::language::eval::machine::{Eval, Flow, Halt, Jump, Machine};
use crate::language::eval::watch::{CallFrame, Step};
use crate::language::eval::{self, CallTrace, Event, cost};
use crate::language::library::{RuntimeError, Word};
use crate::language::sema::ir::{Algorithm, AlgorithmId};
use crate::language::types::Mode;

/// The most slots of a frame that needs no stack.
pub(super) const SMALL_FRAME: usize = 16;

pub struct CallSite {
    id: AlgorithmId,
    slots: usize,
    span: Span,
    header: Span,
    /// The algorithm's `кон`.
    end: Step,
    mode: eval::Mode,
    /// No command of the program made this call.
    from_outside: bool,
}

/// Where a call's words and strings start.
#[derive(Clone, Copy)]
struct Frame {
    base: usize,
    texts: usize,
}

impl Frame {
    #[inline(always)]
    fn free(self, machine: &mut Machine) {
        machine.top = self.base;
        if machine.texts.len() > self.texts {
            machine.texts.truncate(self.texts);
        }
    }
}

impl CallSite {
    /// Without a span, the call comes from outside the program.
    pub fn new(
        id: AlgorithmId,
        algorithm: &Algorithm,
        span: Option<Span>,
        mode: eval::Mode,
    ) -> Self {
        Self {
            id,
            slots: algorithm.frame.slots,
            span: span.unwrap_or(algorithm.span),
            header: algorithm.span,
            end: Step::at(algorithm.end),
            mode,
            from_outside: span.is_none(),
        }
    }

    /// `pass` fills the parameters, and `finish` takes the result while the frame is still there.
    #[inline(always)]
    pub fn call<T>(
        &self,
        machine: &mut Machine,
        pass: impl FnOnce(&mut Machine, usize) -> Eval<()>,
        finish: impl FnOnce(&mut Machine, &Self) -> Eval<T>,
    ) -> Eval<T> {
        let frame = self.make_frame(machine, pass)?;
        let result = machine.inside(
            self.id,
            frame.base,
            #[inline(always)]
            |machine| {
                let flow = self.descend(machine, frame.base, |machine, body| body.run(machine));
                if self.from_outside {
                    // An observer that rests gets a last look at the variables.
                    machine.counters.take_portion_back();
                }
                self.conclude(machine, flow, finish)
            },
        );
        frame.free(machine);
        result
    }

    #[inline(always)]
    fn make_frame(
        &self,
        machine: &mut Machine,
        pass: impl FnOnce(&mut Machine, usize) -> Eval<()>,
    ) -> Eval<Frame> {
        let base = machine.push_words(self.slots, &self.span)?;
        let texts = machine.texts.len();
        match machine.words[base..].first_chunk_mut() {
            Some(small) if self.slots <= Machine::SPARE_WORDS => {
                *small = [Word::UNSET; Machine::SPARE_WORDS]
            }
            _ => clear_frame(&mut machine.words[base..base + self.slots]),
        }
        pass(machine, base)?;
        machine.tick(&self.span)?;
        Ok(Frame { base, texts })
    }

    /// A call whose frame is on the stack.
    pub(super) fn large<T: Outcome>(
        self,
        passes: Vec<Pass>,
        finish: impl Fn(&mut Machine, &Self) -> Eval<T> + Send + Sync + 'static,
    ) -> T::Node {
        T::node(move |machine| {
            self.call(
                machine,
                |machine, base| pass_all(&passes, machine, base),
                &finish,
            )
        })
    }

    /// The same, for a flat body. All that comes before and after the body is
    /// kept out of line, and so off the machine stack while it runs.
    pub(super) fn flat<T: Outcome>(
        self,
        passes: Vec<Pass>,
        finish: impl Fn(&mut Machine, &Self) -> Eval<T> + Send + Sync + 'static,
    ) -> T::Node {
        T::node(move |machine| {
            let caller = machine.base;
            let frame = self.enter(machine, &passes)?;
            let flow = self.descend(
                machine,
                frame.base,
                #[inline(always)]
                |machine, body| match &machine.code.flat_bodies[self.id.0] {
                    Some(flat) => flat.list.run(machine),
                    None => body.run(machine),
                },
            );
            self.leave(machine, flow, frame, caller, &finish)
        })
    }

    #[inline(never)]
    fn enter(&self, machine: &mut Machine, passes: &[Pass]) -> Eval<Frame> {
        let frame = self.make_frame(machine, |machine, base| pass_all(passes, machine, base))?;
        machine.base = frame.base;
        machine.exchange(&machine.code.windows[self.id.0], frame.base);
        Ok(frame)
    }

    #[inline(never)]
    fn leave<T>(
        &self,
        machine: &mut Machine,
        flow: Flow,
        frame: Frame,
        caller: usize,
        finish: &dyn Fn(&mut Machine, &Self) -> Eval<T>,
    ) -> Eval<T> {
        let result = self.conclude(machine, flow, finish);
        machine.exchange(&machine.code.windows[self.id.0], frame.base);
        machine.base = caller;
        frame.free(machine);
        result
    }

    /// A call whose frame is the first `SIZE` registers at most, and nothing else. What they held is
    /// kept on the machine stack. The parameters come first among them.
    pub(super) fn small<const SIZE: usize, T: Outcome>(
        self,
        arguments: Vec<Filling>,
        finish: impl Fn(&mut Machine, &Self) -> Eval<T> + Send + Sync + 'static,
    ) -> T::Node {
        let mut arguments = arguments.into_iter();
        let fillings: [_; SIZE] = std::array::from_fn(|index| match arguments.next() {
            Some(argument) => argument,
            None if index < self.slots => Filling::Copy(UNSET_REGISTER),
            None => Filling::Copy(index as u8),
        });
        T::node(move |machine| {
            // The frame still takes its room, so that limits are the same in every mode.
            let base = machine.push_words(self.slots, &self.span)?;
            let mut words = [Word::UNSET; SIZE];
            // A `zip` is inlined only at link time, and without that it doubles the cost of a call.
            for (index, filling) in fillings.iter().enumerate() {
                words[index] = match filling {
                    Filling::Copy(register) => machine.registers[usize::from(*register)],
                    Filling::Shifted(shifted) => shifted.checked(machine)?.into(),
                    Filling::Node(node) => node.evaluate(machine)?,
                };
            }
            machine.tick(&self.span)?;
            for (index, word) in words.iter_mut().enumerate() {
                *word = std::mem::replace(&mut machine.registers[index], *word);
            }
            if self.mode == eval::Mode::Watched
                && let Some(frame) = machine.words[base..].first_chunk_mut()
            {
                // The observer finds the caller's variables where any other call leaves them.
                *frame = words;
            }
            let flow = self.descend(
                machine,
                base,
                #[inline(always)]
                |machine, body| body.run(machine),
            );
            let result = self.conclude(machine, flow, &finish);
            machine.registers[..SIZE].copy_from_slice(&words);
            machine.top = base;
            result
        })
    }

    /// Once the frame is entered, runs the body one call deeper: with `run`, unless the machine
    /// stack is low. [`Self::conclude`] comes next.
    #[inline(always)]
    fn descend(
        &self,
        machine: &mut Machine,
        base: usize,
        run: impl FnOnce(&mut Machine, &Block) -> Flow,
    ) -> Flow {
        machine.depth += 1;
        if machine.depth > machine.greatest_depth {
            self.go_deeper(machine, base)?;
        }
        if self.mode == eval::Mode::Watched {
            machine.frames[machine.depth - 1] = self.call_frame(base);
            machine.tell(Event::Called, self.header)?;
        }
        let body = machine.code.body(self.id, machine.depth);
        if machine.is_stack_low() {
            machine.run_deeper(body, self.span)
        } else {
            run(machine, body)
        }
    }

    /// For a call that is deeper than all before it.
    #[cold]
    #[inline(never)]
    fn go_deeper(&self, machine: &mut Machine, base: usize) -> Eval<()> {
        machine.frames.push(self.call_frame(base));
        if machine.depth > machine.settings.call_depth {
            return Err(machine.fail(Limit::CallDepth(machine.depth - 1), self.span));
        }
        machine.greatest_depth = machine.depth;
        machine.counters.charge(cost::NEW_DEPTH);
        Ok(())
    }

    #[inline(always)]
    fn call_frame(&self, base: usize) -> CallFrame {
        CallFrame {
            algorithm: self.id,
            base,
            called_at: self.span,
        }
    }

    #[inline(always)]
    fn conclude<T>(
        &self,
        machine: &mut Machine,
        flow: Flow,
        finish: impl FnOnce(&mut Machine, &Self) -> Eval<T>,
    ) -> Eval<T> {
        let counts = self.mode != eval::Mode::Plain;
        let result = match flow {
            Err(Jump::Halt) => Err(Halt),
            _ => machine.count_if(counts, &self.end).and_then(
                #[inline(always)]
                |()| finish(machine, self),
            ),
        };
        machine.depth -= 1;
        if result.is_err() {
            self.trace(machine);
        }
        result
    }

    #[cold]
    #[inline(never)]
    fn trace(&self, machine: &mut Machine) {
        let mut failure = machine.take_failure();
        let trace = failure.shows_call(machine.depth).then(|| {
            let algorithm = machine.program.tree.algorithm(self.id);
            let given = algorithm
                .parameters
                .iter()
                .filter(|parameter| parameter.mode != Mode::Out);
            let arguments = machine.show_all(
                &given
                    .map(|parameter| parameter.variable)
                    .collect::<Vec<_>>(),
                machine.base,
            );
            CallTrace {
                algorithm: algorithm.name.clone(),
                arguments,
                called_at: (!self.from_outside).then_some(self.span),
                loops: Vec::new(),
            }
        });
        failure.leave_call(trace);
        machine.failure = Some(failure);
    }

    #[inline(always)]
    pub(super) fn checked(&self, machine: &mut Machine, result: Word) -> Eval<Word> {
        if result == Word::UNSET {
            Err(self.no_result(machine))
        } else {
            Ok(result)
        }
    }

    #[cold]
    #[inline(never)]
    pub fn no_result(&self, machine: &mut Machine) -> Halt {
        let algorithm = machine.program.tree.algorithm(self.id);
        machine.fail(
            RuntimeError::NoResult(algorithm.name.clone()),
            algorithm.end,
        )
    }
}

impl Machine<'_> {
    /// Runs with the frame at `base` as the current one.
    #[inline(always)]
    pub fn inside<T>(
        &mut self,
        id: AlgorithmId,
        base: usize,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let window = &self.code.windows[id.0];
        let caller = std::mem::replace(&mut self.base, base);
        self.exchange(window, base);
        let result = run(self);
        self.exchange(window, base);
        self.base = caller;
        result
    }
}

/// Kept apart, or the compiler would clear small frames with a call of `memset` too.
#[inline(never)]
fn clear_frame(frame: &mut [Word]) {
    frame.fill(Word::UNSET);
}

#[inline(always)]
fn pass_all(passes: &[Pass], machine: &mut Machine, base: usize) -> Eval<()> {
    for pass in passes {
        pass(machine, base)?;
    }
    Ok(())
}
