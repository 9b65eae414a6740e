//! Calls into a program from outside it.

use super::build::CallSite;
use super::build::StatementFn;
use super::machine::layout::Layout;
use super::machine::slots::{address_word, is_indirect};
use super::machine::{Eval, Halt, Jump, Machine};
use crate::language::library::Value;
use crate::language::sema::ir::{AlgorithmId, Variable};
use crate::language::types::{Mode, Type};

impl Machine<'_> {
    pub(super) fn start(&mut self) -> Eval<()> {
        let tree = &self.program.tree;
        self.push_cells(Type::Int, tree.globals.slots, Default::default())?;
        self.init_locals(&Self::locals_to_init(tree, &tree.globals))?;
        self.run_outside(&self.code.introduction)
    }

    fn run_outside(&mut self, block: &StatementFn) -> Eval<()> {
        if block(self) == Err(Jump::Halt) {
            Err(Halt)
        } else {
            Ok(())
        }
    }

    fn site(&self, id: AlgorithmId) -> CallSite {
        CallSite::new(id, self.program.tree.algorithm(id), None, self.code.mode)
    }

    /// Gives a simple parameter of the frame at `base` a place of its own.
    fn allocate_parameter(&mut self, parameter: &Variable, base: usize) -> Eval<usize> {
        if is_indirect(parameter) {
            let cell = self.push_cells(parameter.kind, 1, parameter.span)?;
            self.words_at_mut(self.slots_of(parameter, base))[0] = address_word(cell);
        }
        Ok(self.address_of(parameter, base))
    }

    /// Calls an algorithm whose parameters are all simple. Gives their last values, and then its
    /// result if it has one.
    pub fn invoke(&mut self, id: AlgorithmId, arguments: &[Value]) -> Eval<Vec<Value>> {
        let site = self.site(id);
        let tree = &self.program.tree;
        let algorithm = tree.algorithm(id);
        let parameters = || {
            algorithm
                .parameters
                .iter()
                .map(|parameter| tree.variable(parameter.variable))
        };
        let pass = |machine: &mut Machine, base| {
            parameters()
                .zip(arguments)
                .try_for_each(|(parameter, value)| {
                    let address = machine.allocate_parameter(parameter, base)?;
                    machine.store(parameter.kind, address, value.clone());
                    Ok(())
                })
        };
        let pass =
            |machine: &mut Machine, base| machine.inside(id, base, |machine| pass(machine, base));
        site.call(self, pass, |machine, site| {
            let results = parameters().chain(algorithm.result.map(|result| tree.variable(result)));
            let values: Vec<_> = results
                .map(|result| machine.load(result.kind, machine.address_of(result, machine.base)))
                .collect();
            if algorithm.result.is_some() && values.last() == Some(&Value::UNSET) {
                Err(site.no_result(machine))
            } else {
                Ok(values)
            }
        })
    }

    /// Runs the first algorithm, reading its arguments from the input and printing its results, a
    /// line each.
    pub fn run_main(&mut self) -> Eval<()> {
        let tree = &self.program.tree;
        let Some(id) = tree.main else { return Ok(()) };
        let algorithm = tree.algorithm(id);
        let parameters = || {
            algorithm
                .parameters
                .iter()
                .map(|parameter| (parameter.mode, tree.variable(parameter.variable)))
        };
        let pass = |machine: &mut Machine, base| {
            for (mode, simple) in parameters().filter(|(_, parameter)| parameter.dimensions == 0) {
                machine.allocate_parameter(simple, base)?;
                machine.read_argument(mode, simple, base)?;
            }
            let tables = || parameters().filter(|(_, parameter)| parameter.dimensions > 0);
            for (_, table) in tables() {
                Layout::default().write(machine, machine.slots_of(table, base));
            }
            machine.run_outside(&machine.code.main_tables)?;
            tables().try_for_each(|(mode, table)| machine.read_argument(mode, table, base))
        };
        let pass =
            |machine: &mut Machine, base| machine.inside(id, base, |machine| pass(machine, base));
        self.site(id).call(self, pass, |machine, _| {
            let results = parameters()
                .filter(|&(mode, _)| mode != Mode::In)
                .map(|(_, parameter)| parameter);
            algorithm
                .result
                .map(|result| tree.variable(result))
                .into_iter()
                .chain(results)
                .try_for_each(|result| machine.print_result(result))
        })
    }

    fn cells(&self, variable: &Variable, base: usize) -> Box<dyn Iterator<Item = usize>> {
        match variable.dimensions {
            0 => Box::new(std::iter::once(self.address_of(variable, base))),
            dimensions => {
                Box::new(Layout::read(self, self.slots_of(variable, base)).addresses(dimensions))
            }
        }
    }

    fn read_argument(&mut self, mode: Mode, parameter: &Variable, base: usize) -> Eval<()> {
        for address in self
            .cells(parameter, base)
            .take_while(|_| mode != Mode::Out)
        {
            let value = self.host.read(self.host.streams.input, parameter.kind);
            let value = self.at(parameter.span, value)?;
            self.store(parameter.kind, address, value);
        }
        Ok(())
    }

    fn print_result(&mut self, result: &Variable) -> Eval<()> {
        let mut separator = "";
        for address in self.cells(result, self.base) {
            let value = self.load(result.kind, address);
            if value != Value::UNSET {
                let printed = self.host.print(
                    self.host.streams.output,
                    &format!("{separator}{}", value.printed(result.kind)),
                    result.span,
                );
                self.at(result.span, printed)?;
                separator = " ";
            }
        }
        let printed = self.host.print(
            self.host.streams.output,
            if separator.is_empty() { "" } else { "\n" },
            result.span,
        );
        self.at(result.span, printed)
    }
}
