//! Calls of the program's own algorithms: which kind of frame each one gets.

use super::call_site::{CallSite, SMALL_FRAME};
use super::{Builder, ExprFn, Outcome, ScalarFn, StatementFn};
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

    /// Whether a few registers hold all that it has.
    fn has_small_frame(&self, algorithm: &Algorithm) -> bool {
        let is_simple = |&id: &VariableId| {
            let variable = self.tree.variable(id);
            let has_storage = match variable.home {
                Home::Parameter(_) if variable.dimensions > 0 => false,
                _ => variable.dimensions > 0 || variable.kind == Type::Text,
            };
            !has_storage && self.register(id).is_some()
        };
        algorithm.frame.slots <= SMALL_FRAME && algorithm.frame.variables.iter().all(is_simple)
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
        if !self.has_small_frame(algorithm) || !self.passes_tables_as_they_are(id, call) {
            return site.large(self.passes(id, call), finish);
        }
        let arguments = call.arguments.iter();
        let arguments = arguments
            .flat_map(|argument| self.fillings(argument))
            .collect();
        match algorithm.frame.slots {
            ..=2 => site.small::<2, T>(arguments, finish),
            3 => site.small::<3, T>(arguments, finish),
            4 => site.small::<4, T>(arguments, finish),
            5..=6 => site.small::<6, T>(arguments, finish),
            7..=10 => site.small::<10, T>(arguments, finish),
            11..=13 => site.small::<13, T>(arguments, finish),
            _ => site.small::<SMALL_FRAME, T>(arguments, finish),
        }
    }
}
