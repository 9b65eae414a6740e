//! All that runs inside an algorithm's frame.

use super::blocks::Command;
use super::{Builder, StatementFn};
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::{Jump, Machine};
use crate::language::eval::watch::CallFrame;
use crate::language::eval::{AssertionKind, Event, cost};
use crate::language::sema::ir::{Algorithm, AlgorithmId, VariableId};
use crate::language::types::Mode;

impl Builder<'_> {
    pub(super) fn body(&mut self, algorithm: &Algorithm) -> StatementFn {
        let mut commands = self.preamble(algorithm);
        let block = self.commands(&algorithm.body);
        let cost = cost::of_entry(algorithm) + cost::of_block(&algorithm.body);
        let goal = self.assertions(
            &algorithm.goal,
            AssertionKind::Goal {
                ended_at: algorithm.end,
            },
        );
        let mut body = self.with_goal(self.join(block, cost), goal, algorithm);
        if !commands.is_empty() {
            commands.push(Command::free(body));
            body = self.join(commands, 0);
        }
        if self.is_watched() {
            body = self.watched(body, algorithm);
        }

        let locals = Machine::locals_to_init(self.tree, &algorithm.frame);
        if locals.is_empty() {
            return body;
        }
        Box::new(move |machine| {
            machine.init_locals(&locals)?;
            body(machine)
        })
    }

    /// What comes before `нач`.
    pub(super) fn preamble(&mut self, algorithm: &Algorithm) -> Vec<Command> {
        let mut commands = Vec::new();
        for parameter in &algorithm.parameters {
            for (dimension, bounds) in parameter.bounds.iter().enumerate() {
                let narrow = self.narrow_table(parameter.variable, dimension, bounds);
                commands.push(Command::free(narrow));
            }
        }
        let results = algorithm
            .parameters
            .iter()
            .filter(|parameter| parameter.mode == Mode::Out);
        commands.extend(results.map(|parameter| Self::clear(parameter.variable)));
        commands.extend(self.assertions(&algorithm.given, AssertionKind::Given));
        commands
    }

    /// `надо` is checked after a `выход` too.
    fn with_goal(
        &self,
        block: StatementFn,
        goal: Vec<Command>,
        algorithm: &Algorithm,
    ) -> StatementFn {
        if goal.is_empty() {
            return block;
        }
        let end = algorithm.end;
        let goal = self.join(goal, 0);
        Box::new(move |machine| {
            let ended_at = match block(machine) {
                Ok(()) => end,
                Err(Jump::Exit) => machine.exit,
                halt => return halt,
            };
            goal(machine).inspect_err(|_| machine.note_end(end, ended_at))
        })
    }

    fn watched(&self, body: StatementFn, algorithm: &Algorithm) -> StatementFn {
        let header = algorithm.span;
        let end = algorithm.end;
        let algorithm = AlgorithmId(
            self.tree
                .algorithms
                .element_offset(algorithm)
                .unwrap_or_default(),
        );
        let run = move |machine: &mut Machine| {
            machine.tell(Event::Called(header), header)?;
            if body(machine) == Err(Jump::Halt) {
                return Err(Jump::Halt);
            }
            Ok(machine.step(end)?)
        };
        Box::new(move |machine| {
            machine.frames.push(CallFrame {
                algorithm,
                base: machine.base,
            });
            let flow = run(machine);
            machine.frames.pop();
            flow
        })
    }

    /// Takes the value from a variable, or from every element of a table.
    pub(super) fn clear(variable: VariableId) -> Command {
        Command::free(Box::new(move |machine| {
            let variable = machine.variable(variable);
            if variable.dimensions == 0 {
                machine.clear(variable.kind, machine.address_of(variable, machine.base), 1);
            } else {
                let layout = Layout::read(machine, machine.slots_of(variable, machine.base));
                machine.clear(variable.kind, layout.start, layout.size);
            }
            Ok(machine.after_work(variable.span, Ok(()))?)
        }))
    }
}
