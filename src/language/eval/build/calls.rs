//! Calls of the program's own algorithms: which kind of frame each one gets.

use super::call_site::{CallSite, SMALL_FRAME};
use super::{Builder, ExprFn, Outcome, ScalarFn, StatementFn};
use crate::language::eval::machine::slots::SCRATCH_REGISTER;
use crate::language::eval::machine::{Eval, Machine};
use crate::language::library::Text;
use crate::language::sema::ir::{Algorithm, AlgorithmId, Call, Home, VariableId};
use crate::language::types::Type;

impl Builder<'_> {
    pub(super) fn command_call(&mut self, id: AlgorithmId, call: &Call) -> StatementFn {
        self.call(id, call, |_, _| Ok(()))
    }

    pub(super) fn scalar_call(&mut self, id: AlgorithmId, call: &Call) -> ScalarFn {
        let result = self.slot(self.result_of(id), call.span);
        match result.register {
            Some(register) => self.call(id, call, move |machine, site| {
                site.checked(machine, machine.registers[usize::from(register)])
            }),
            None => self.call(id, call, move |machine, site| {
                site.checked(machine, result.word(machine))
            }),
        }
    }

    pub(super) fn text_call(&mut self, id: AlgorithmId, call: &Call) -> ExprFn<Text> {
        let result = self.slot(self.result_of(id), call.span);
        self.call(id, call, move |machine, site| {
            let address = result.target(machine);
            machine.texts[address]
                .take()
                .ok_or_else(|| site.no_result(machine))
        })
    }

    fn result_of(&self, id: AlgorithmId) -> VariableId {
        self.tree
            .algorithm(id)
            .result
            .unwrap_or_else(|| unreachable!("only a function is called for a value"))
    }

    /// The registers of a small frame: its parameters', the others', and then spare ones.
    fn small_frame(&self, algorithm: &Algorithm) -> Option<Vec<u8>> {
        let is_simple = |&id: &VariableId| {
            let variable = self.tree.variable(id);
            let has_storage = match variable.home {
                Home::Parameter(_) if variable.dimensions > 0 => false,
                _ => variable.dimensions > 0 || variable.kind == Type::Text,
            };
            !has_storage && self.register(id).is_some()
        };
        if algorithm.frame.slots > SMALL_FRAME || !algorithm.frame.variables.iter().all(is_simple) {
            return None;
        }
        let parameters = algorithm
            .parameters
            .iter()
            .flat_map(|parameter| self.tree.variable(parameter.variable).slots());
        let first: Vec<_> = parameters.map(|slot| slot as u8).collect();
        let others = (0..algorithm.frame.slots as u8).filter(|register| !first.contains(register));
        let mut registers: Vec<_> = first.iter().copied().chain(others).collect();
        registers.resize(SMALL_FRAME, SCRATCH_REGISTER);
        Some(registers)
    }

    fn call<T: Outcome>(
        &mut self,
        id: AlgorithmId,
        call: &Call,
        finish: impl Fn(&mut Machine, &CallSite) -> Eval<T> + Send + Sync + 'static,
    ) -> T::Node {
        let algorithm = self.tree.algorithm(id);
        let site = CallSite::new(id, algorithm, Some(call.span), self.mode);
        if self.is_flat && self.flat_algorithms[id.0] {
            return site.flat(self.passes(id, call), finish);
        }
        let small_frame = self.small_frame(algorithm);
        let Some(registers) = small_frame.filter(|_| self.passes_tables_as_they_are(id, call))
        else {
            return site.large(self.passes(id, call), finish);
        };
        let arguments = call.arguments.iter();
        let arguments = arguments
            .flat_map(|argument| self.fillings(argument))
            .collect();
        match algorithm.frame.slots {
            ..=2 => site.small::<2, T>(arguments, registers, finish),
            3 => site.small::<3, T>(arguments, registers, finish),
            4 => site.small::<4, T>(arguments, registers, finish),
            5..=6 => site.small::<6, T>(arguments, registers, finish),
            7..=10 => site.small::<10, T>(arguments, registers, finish),
            11..=13 => site.small::<13, T>(arguments, registers, finish),
            _ => site.small::<SMALL_FRAME, T>(arguments, registers, finish),
        }
    }
}
