//! Where each variable lives: in a register or on the stack.
//!
//! Registers are an array inside the machine, indexed by a byte, so reading one needs no base and
//! no check of bounds. The lower half holds the running algorithm's variables, and the upper half
//! the globals. A call keeps what its algorithm's registers held, and puts that back at its end.
//!
//! A variable stays on the stack if it is passed by reference, since its address must outlive a
//! call, or if the registers are used up.

use super::{Eval, Halt, Machine};
use crate::base::source::Span;
use crate::language::eval::watch::CallFrame;
use crate::language::library::{RuntimeError, Word};
use crate::language::sema::ir::{Home, TABLE_SLOTS, Variable, VariableId};
use crate::language::types::Type;

const HALF: usize = 128;
/// The spare ones let a table's slots be taken from any index.
pub const REGISTERS: usize = 2 * HALF + TABLE_SLOTS;
/// No variable lives here, so it never has a value, and a call may copy that to its own variables.
pub const UNSET_REGISTER: u8 = HALF as u8 - 1;
/// Nor here. It holds 0, so that a constant index can be read as a variable one is.
pub const ZERO_REGISTER: u8 = u8::MAX;
/// An address from this one on names a register.
const FIRST_REGISTER: usize = usize::MAX - REGISTERS;

pub type Registers = [Word; REGISTERS];

/// Whether a simple variable's slot holds the address of its value rather than the value.
pub fn is_indirect(variable: &Variable) -> bool {
    variable.is_reference() || variable.kind == Type::Text
}

pub fn address_word(address: usize) -> Word {
    Word::pair(address as u32, 0)
}

/// The register of its first slot.
pub fn register_of(variable: &Variable) -> Option<u8> {
    let is_own_value = variable.dimensions == 0 && !is_indirect(variable);
    if (variable.is_lent && is_own_value) || variable.slots().end >= HALF {
        return None;
    }
    let first = if variable.home == Home::Global {
        HALF
    } else {
        0
    };
    u8::try_from(first + variable.slot).ok()
}

/// The registers that a frame takes.
#[derive(Clone, Default)]
pub struct Window {
    pub size: usize,
    /// The slots among those whose variables stay on the stack.
    pub gaps: Box<[usize]>,
}

/// A variable's slot, and the place that names it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub register: Option<u8>,
    pub is_global: bool,
    pub offset: usize,
    pub variable: VariableId,
    pub span: Span,
}

impl Slot {
    #[inline(always)]
    fn on_stack(&self, machine: &Machine) -> usize {
        self.offset + if self.is_global { 0 } else { machine.base }
    }

    pub fn address(&self, machine: &Machine) -> usize {
        match self.register {
            Some(register) => FIRST_REGISTER + usize::from(register),
            None => self.on_stack(machine),
        }
    }

    /// What the slot itself holds.
    #[inline(always)]
    pub fn word(&self, machine: &Machine) -> Word {
        match self.register {
            Some(register) => machine.registers[usize::from(register)],
            None => machine
                .words
                .get(self.on_stack(machine))
                .copied()
                .unwrap_or(Word::UNSET),
        }
    }

    /// The slots of a table.
    #[inline(always)]
    pub fn layout<'m>(&self, machine: &'m Machine) -> Option<&'m [Word; TABLE_SLOTS]> {
        match self.register {
            Some(register) => machine.registers[usize::from(register)..].first_chunk(),
            None => machine.words.get(self.on_stack(machine)..)?.first_chunk(),
        }
    }

    /// The address that a reference or a string's slot holds.
    #[inline(always)]
    pub fn target(&self, machine: &Machine) -> usize {
        self.word(machine).low() as usize
    }

    /// Fails where this is the variable's value and it has none.
    #[inline(always)]
    pub fn checked(&self, machine: &mut Machine, word: Word) -> Eval<Word> {
        match word {
            Word::UNSET => Err(self.unset(machine)),
            _ => Ok(word),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn unset(&self, machine: &mut Machine) -> Halt {
        let name = machine.variable(self.variable).name.clone();
        machine.fail(RuntimeError::Unset(name), self.span)
    }
}

impl Machine<'_> {
    /// Swaps a frame on the stack with the registers. Doing so again undoes it.
    #[inline(always)]
    pub fn exchange(&mut self, window: &Window, base: usize) {
        let frame = &mut self.words[base..base + window.size];
        frame.swap_with_slice(&mut self.registers[..window.size]);
        for &gap in &window.gaps {
            std::mem::swap(&mut frame[gap], &mut self.registers[gap]);
        }
    }

    /// Turns a copy of a call's registers into those of its caller, which its frame keeps.
    pub fn recall_caller(&self, call: &CallFrame, registers: &mut Registers) {
        let window = &self.code.windows[call.algorithm.0];
        for slot in (0..window.size).filter(|slot| !window.gaps.contains(slot)) {
            registers[slot] = self.words[call.base + slot];
        }
    }

    /// The words from a variable's first slot on, were these the registers.
    pub fn slots_with<'w>(
        &'w self,
        registers: &'w Registers,
        variable: &Variable,
        base: usize,
    ) -> &'w [Word] {
        match register_of(variable) {
            Some(register) => &registers[usize::from(register)..],
            None => self.words_at(self.slots_of(variable, base)),
        }
    }

    /// Those that any variable of the program is in.
    pub fn registers_in_use(&self) -> impl Iterator<Item = Word> {
        let globals = self.program.tree.globals.slots.min(HALF);
        let locals = &self.registers[..self.code.widest_window];
        locals
            .iter()
            .chain(&self.registers[HALF..HALF + globals])
            .copied()
    }

    /// The words from this address on, which may be a register's.
    pub fn words_at(&self, address: usize) -> &[Word] {
        let words = match address.checked_sub(FIRST_REGISTER) {
            Some(register) => self.registers.get(register..),
            None => self.words.get(address..),
        };
        words.unwrap_or_default()
    }

    pub fn words_at_mut(&mut self, address: usize) -> &mut [Word] {
        match address.checked_sub(FIRST_REGISTER) {
            Some(register) => &mut self.registers[register..],
            None => &mut self.words[address..],
        }
    }

    /// Where a variable's slots are, if its frame starts at `base` and has been entered.
    pub fn slots_of(&self, variable: &Variable, base: usize) -> usize {
        match register_of(variable) {
            Some(register) => FIRST_REGISTER + usize::from(register),
            None if variable.home == Home::Global => variable.slot,
            None => base + variable.slot,
        }
    }

    /// The same for a simple variable's value.
    pub fn address_of(&self, variable: &Variable, base: usize) -> usize {
        self.value_behind(variable, self.slots_of(variable, base))
    }

    pub fn value_behind(&self, variable: &Variable, slot: usize) -> usize {
        if is_indirect(variable) {
            self.words_at(slot)[0].low() as usize
        } else {
            slot
        }
    }
}
