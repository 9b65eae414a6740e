//! The commonest commands, such as `i := i + 1`, `а := б` and `с := 0`. A block does them itself,
//! without a call.

use super::Builder;
use crate::language::eval::machine::Machine;
use crate::language::library::Word;
use crate::language::sema::ir::{Expr, Place};
use crate::language::types::Type;

/// Gives a register the value of a register plus a constant.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    target: u8,
    source: u8,
    amount: i32,
}

impl Shift {
    /// False where it fails. The command's own node then says why.
    #[inline(always)]
    pub fn try_run(&self, machine: &mut Machine) -> bool {
        let word = machine.registers[usize::from(self.source)];
        if word != Word::UNSET
            && let Some(sum) = word.int().checked_add(self.amount)
        {
            machine.registers[usize::from(self.target)] = sum.into();
            return true;
        }
        std::hint::cold_path();
        false
    }
}

impl Builder<'_> {
    pub(super) fn shift(&self, place: &Place, value: &Expr) -> Option<Shift> {
        let value = self
            .usual_index(value)
            .filter(|_| value.kind == Type::Int)?;
        Some(Shift {
            target: self.in_register(place)?.index,
            source: value.register,
            amount: value.shift,
        })
    }
}
