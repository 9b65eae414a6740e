//! Calls of the program's own algorithms.

use super::machine::{Eval, Flow, Halt, Jump, Machine, Slot, address_word};
use super::tables::Layout;
use super::view::CallFrame;
use super::{AssertionKind, Builder, CallTrace, ExprFn, Parent, Scalar, StatementFn, cost};
use crate::base::source::Span;
use crate::language::library::{RuntimeError, Text, Word};
use crate::language::sema::ir::{
    Algorithm, AlgorithmId, Argument, Call, Home, Parameter, VariableId,
};
use crate::language::sema::uses::Usage;
use crate::language::types::{Mode, Type};

/// Fills a slot of the frame that starts at the given address, while the caller's is still current.
type Pass = Box<dyn Fn(&mut Machine, usize) -> Eval<()> + Send + Sync>;

struct Passed(usize);

impl Parent for Passed {
    type Built = Pass;

    fn adopt(self, value: impl Scalar) -> Pass {
        Box::new(move |machine, base| {
            machine.words[base + self.0] = value(machine)?;
            Ok(())
        })
    }
}

pub(super) struct CallSite {
    pub id: AlgorithmId,
    pub slots: usize,
    pub span: Span,
    /// No command of the program made this call.
    pub from_outside: bool,
}

impl CallSite {
    /// `pass` fills the parameters, and `finish` takes the result while the frame is still there.
    #[inline(always)]
    pub fn call<T>(
        &self,
        machine: &mut Machine,
        pass: impl FnOnce(&mut Machine, usize) -> Eval<()>,
        finish: impl FnOnce(&mut Machine) -> Eval<T>,
    ) -> Eval<T> {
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
        let caller = std::mem::replace(&mut machine.base, base);
        let body = &machine.code.bodies[self.id.0];
        machine.depth += 1;
        let is_deep = machine.depth > machine.settings.call_depth || machine.is_stack_low();
        let flow = if is_deep {
            machine.run_deeper(body, self.span)
        } else {
            machine.run(body)
        };
        machine.depth -= 1;
        let result = if flow == Err(Jump::Halt) {
            Err(Halt)
        } else {
            finish(machine)
        };
        if result.is_err() {
            self.trace(machine);
        }
        machine.base = caller;
        machine.top = base;
        if machine.texts.len() > texts {
            machine.texts.truncate(texts);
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

/// Kept apart, or the compiler would clear small frames with a call of `memset` too.
#[inline(never)]
fn clear_frame(frame: &mut [Word]) {
    frame.fill(Word::UNSET);
}

#[inline(always)]
fn pass_all(passes: &[Pass]) -> impl FnOnce(&mut Machine, usize) -> Eval<()> {
    #[inline(always)]
    move |machine, base| {
        passes.iter().try_for_each(
            #[inline(always)]
            |pass| pass(machine, base),
        )
    }
}

/// Gives an `арг` table of `вещ` or `лит` a copy of the table of `цел` or `сим` that was passed.
fn widened_copy(narrow: Type, wide: Type, slot: usize, span: Span) -> Pass {
    Box::new(move |machine, base| {
        let layout = Layout::read(machine, base + slot);
        let start = machine.push_cells(wide, layout.size, span)?;
        for offset in 0..layout.size {
            let value = match machine.words[layout.start + offset] {
                Word::UNSET => continue,
                word if narrow == Type::Int => f64::from(word.int()).into(),
                word => Text::from(vec![word.char()]).into(),
            };
            machine.store(wide, start + offset, value);
            if wide == Type::Text {
                let room = machine.host.reserve(0);
                machine.at(span, room)?;
            }
        }
        layout.moved_to(start).write(machine, base + slot);
        machine.after_work(span, Ok(()))
    })
}

impl Builder<'_> {
    pub(super) fn command_call(&mut self, id: AlgorithmId, call: &Call) -> StatementFn {
        let (site, passes, _) = self.site(id, call);
        Box::new(move |machine| Ok(site.call(machine, pass_all(&passes), |_| Ok(()))?))
    }

    pub(super) fn scalar_call(&mut self, id: AlgorithmId, call: &Call) -> ExprFn<Word> {
        let (site, passes, result) = self.site(id, call);
        Box::new(move |machine| {
            site.call(machine, pass_all(&passes), |machine| {
                match machine.words[machine.base + result] {
                    Word::UNSET => Err(site.no_result(machine)),
                    word => Ok(word),
                }
            })
        })
    }

    pub(super) fn text_call(&mut self, id: AlgorithmId, call: &Call) -> ExprFn<Text> {
        let (site, passes, result) = self.site(id, call);
        Box::new(move |machine| {
            site.call(machine, pass_all(&passes), |machine| {
                let address = machine.words[machine.base + result].low() as usize;
                machine.texts[address]
                    .take()
                    .ok_or_else(|| site.no_result(machine))
            })
        })
    }

    /// The call, its arguments, and the slot of the result.
    fn site(&mut self, id: AlgorithmId, call: &Call) -> (CallSite, Vec<Pass>, usize) {
        let tree = self.tree;
        let algorithm = tree.algorithm(id);
        let pairs = || call.arguments.iter().zip(&algorithm.parameters);
        let mut passes: Vec<_> = pairs()
            .map(|(argument, parameter)| {
                self.pass(argument, tree.variable(parameter.variable).slot)
            })
            .collect();
        for (argument, parameter) in pairs() {
            let Argument::Table {
                table,
                mode: Mode::In,
            } = argument
            else {
                continue;
            };
            let narrow = tree.variable(*table).kind;
            let wide = tree.variable(parameter.variable);
            if narrow == wide.kind {
                passes.extend(self.copy_if_shared(id, parameter, call.span));
            } else {
                passes.push(widened_copy(narrow, wide.kind, wide.slot, call.span));
            }
        }
        let site = CallSite {
            id,
            slots: algorithm.frame.slots,
            span: call.span,
            from_outside: false,
        };
        (
            site,
            passes,
            algorithm
                .result
                .map_or(0, |result| tree.variable(result).slot),
        )
    }

    fn pass(&mut self, argument: &Argument, slot: usize) -> Pass {
        match argument {
            Argument::Value(value) if value.kind == Type::Text => {
                let text = self.text(value);
                Box::new(move |machine, base| {
                    let text = text(machine)?;
                    machine.words[base + slot] = address_word(machine.texts.len());
                    machine.texts.push(Some(text));
                    Ok(())
                })
            }
            Argument::Value(value) if self.keeping => Passed(slot).adopt(self.scalar(value)),
            Argument::Value(value) => self.number(value, Passed(slot)),
            Argument::Reference(place) => {
                let address = self.address(place);
                Passed(slot).adopt(move |machine: &mut Machine| address(machine).map(address_word))
            }
            Argument::Table { table, .. } => {
                let table = Slot::new(self.tree, *table, Span::default());
                Box::new(move |machine, base| {
                    let from = table.address(machine);
                    machine.words.copy_within(
                        from..from + crate::language::sema::ir::TABLE_SLOTS,
                        base + slot,
                    );
                    Ok(())
                })
            }
        }
    }

    /// An `арг` table behaves as a copy, but is copied only where the callee could change the
    /// original: through a global that it writes, or through another parameter.
    fn copy_if_shared(
        &mut self,
        id: AlgorithmId,
        parameter: &Parameter,
        span: Span,
    ) -> Option<Pass> {
        let tree = self.tree;
        let copy = tree.variable(parameter.variable);
        let references = tree
            .algorithm(id)
            .parameters
            .iter()
            .filter(|other| other.mode != Mode::In)
            .map(|other| other.variable);
        let globals =
            tree.globals.variables.iter().copied().filter(|&global| {
                tree.variable(global).dimensions > 0 && self.may_write(id, global)
            });
        let ways_in: Vec<_> = references
            .chain(globals)
            .filter(|&way| tree.variable(way).kind == copy.kind)
            .collect();
        let slot = copy.slot;
        let kind = copy.kind;
        (!ways_in.is_empty()).then(|| -> Pass {
            Box::new(move |machine, base| {
                let layout = Layout::read(machine, base + slot);
                let storage = layout.start..layout.start + layout.size;
                let address = |way: VariableId| match machine.variable(way) {
                    simple if simple.dimensions == 0 => machine.address_of(simple, base),
                    table => Layout::read(machine, Machine::slot_of(table, base)).start,
                };
                if ways_in.iter().any(|&way| storage.contains(&address(way))) {
                    let start = machine.push_cells(kind, layout.size, span)?;
                    for (from, to) in storage.zip(start..) {
                        machine.store(kind, to, machine.load(kind, from));
                    }
                    layout.moved_to(start).write(machine, base + slot);
                }
                machine.after_work(span, Ok(()))
            })
        })
    }

    fn may_write(&mut self, id: AlgorithmId, global: VariableId) -> bool {
        debug_assert_eq!(self.tree.variable(global).home, Home::Global);
        let graph = &self.graph;
        let writers = self.writers.entry(global).or_insert_with(|| {
            graph.reaching(|used| matches!(used, Usage::Write(written) if written == global))
        });
        writers[id.0]
    }

    /// All that runs inside an algorithm's frame.
    pub(super) fn body(&mut self, algorithm: &Algorithm) -> Box<[StatementFn]> {
        let mut setup: Vec<StatementFn> = Vec::new();
        let locals = Machine::locals_to_init(self.tree, &algorithm.frame);
        if !locals.is_empty() {
            setup.push(Box::new(move |machine| Ok(machine.init_locals(&locals)?)));
        }
        let mut commands = Vec::new();
        for parameter in &algorithm.parameters {
            if !parameter.bounds.is_empty() {
                commands.push(self.narrow_table(parameter.variable, &parameter.bounds));
            }
        }
        let results = algorithm
            .parameters
            .iter()
            .filter(|parameter| parameter.mode == Mode::Out);
        commands.extend(results.map(|parameter| Self::clear(parameter.variable)));
        commands.extend(self.assertions(&algorithm.given, AssertionKind::Given));
        let block = self.charged_block(&algorithm.body, cost::of_entry(algorithm));
        let end = algorithm.end;
        let goal = self.assertions(&algorithm.goal, AssertionKind::Goal { ended_at: end });
        if goal.is_empty() && !self.watched {
            return setup.into_iter().chain(commands).chain(block).collect();
        }
        let watched = self.watched;
        commands.push(Box::new(move |machine| {
            let ended_at = match machine.run(&block) {
                Ok(()) => end,
                Err(Jump::Exit) => machine.exit,
                halt => return halt,
            };
            machine
                .run(&goal)
                .inspect_err(|_| machine.note_end(end, ended_at))?;
            if watched {
                Ok(machine.step(end)?)
            } else {
                Ok(())
            }
        }));
        if watched {
            let header = algorithm.span;
            let algorithm = AlgorithmId(
                self.tree
                    .algorithms
                    .element_offset(algorithm)
                    .unwrap_or_default(),
            );
            commands = vec![Box::new(move |machine: &mut Machine| -> Flow {
                if machine.depth > machine.greatest_depth {
                    machine.greatest_depth = machine.depth;
                    machine.cost = machine.cost.saturating_add(cost::NEW_DEPTH);
                }
                machine.frames.push(CallFrame {
                    algorithm,
                    base: machine.base,
                });
                let told = machine.tell(super::Event::Called(header), header);
                let flow = told
                    .map_err(Jump::from)
                    .and_then(|()| machine.run(&commands));
                machine.frames.pop();
                flow
            })];
        }
        setup.into_iter().chain(commands).collect()
    }

    /// Takes the value from a variable, or from every element of a table.
    pub(super) fn clear(variable: VariableId) -> StatementFn {
        Box::new(move |machine| {
            let variable = machine.variable(variable);
            if variable.dimensions == 0 {
                machine.clear(variable.kind, machine.address_of(variable, machine.base), 1);
            } else {
                let layout = Layout::read(machine, Machine::slot_of(variable, machine.base));
                machine.clear(variable.kind, layout.start, layout.size);
            }
            Ok(machine.after_work(variable.span, Ok(()))?)
        })
    }
}
