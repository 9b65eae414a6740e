//! All that runs inside an algorithm's frame.

use super::blocks::{Block, Command};
use super::{Builder, StatementFn};
use crate::language::eval::machine::layout::Layout;
use crate::language::eval::machine::{Jump, Machine};
use crate::language::eval::{AssertionKind, cost};
use crate::language::sema::ir::{Algorithm, VariableId};
use crate::language::types::Mode;

impl Builder<'_> {
    pub(super) fn body(&mut self, algorithm: &Algorithm) -> Block {
        let (commands, cost) = self.body_commands(algorithm);
        let goal = self.assertions(
            &algorithm.goal,
            AssertionKind::Goal {
                ended_at: algorithm.end,
            },
        );
        if goal.is_empty() {
            return self.hold(commands, cost);
        }
        Block::of(self.with_goal(self.join(commands, cost), goal, algorithm))
    }

    /// All but `надо`, and what that costs.
    pub(super) fn body_commands(&mut self, algorithm: &Algorithm) -> (Vec<Command>, u64) {
        let mut commands = self.preamble(algorithm);
        commands.extend(self.commands(&algorithm.body));
        let cost = cost::of_entry(algorithm) + cost::of_block(&algorithm.body);
        (commands, cost)
    }

    /// What comes before `нач`.
    fn preamble(&mut self, algorithm: &Algorithm) -> Vec<Command> {
        let mut commands = Vec::new();
        let locals = Machine::locals_to_init(self.tree, &algorithm.frame);
        if !locals.is_empty() {
            let init = move |machine: &mut Machine| Ok(machine.init_locals(&locals)?);
            commands.push(Command::free(Box::new(init)));
        }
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
