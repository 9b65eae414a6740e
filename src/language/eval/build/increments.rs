//! Most `пока` loops end with a command like `i := i + 1`. They do it themselves, without a call.

use super::arithmetic::shifted;
use super::blocks::Block;
use super::loop_body::LoopBody;
use super::{Builder, Parent, Scalar, StatementFn};
use crate::language::eval::machine::{Flow, Machine};
use crate::language::eval::watch::Step;
use crate::language::library::Word;
use crate::language::sema::ir::{Statement, StatementKind};

/// Adds a constant to a register.
pub(super) struct Increment {
    register: u8,
    amount: i32,
}

/// A `пока` that ends with an increment.
pub(super) struct Advancing {
    /// The commands before the increment. They charge the cost of a pass, if there are any.
    pub others: Option<Block>,
    pub cost: u64,
    pub increment: Increment,
    /// The increment's.
    pub step: Step,
    /// Its commands are the increment as a usual node, which is called only to say why it fails.
    pub body: LoopBody,
}

impl Advancing {
    #[inline(always)]
    fn pass<const COUNTS: bool>(&self, machine: &mut Machine) -> Flow {
        match &self.others {
            Some(others) => others.run(machine)?,
            None if COUNTS => machine.counters.charge(self.cost),
            None => {}
        }
        machine.count_if(COUNTS, &self.step)?;
        let word = &mut machine.registers[usize::from(self.increment.register)];
        if *word != Word::UNSET
            && let Some(sum) = word.int().checked_add(self.increment.amount)
        {
            *word = sum.into();
            return Ok(());
        }
        std::hint::cold_path();
        self.body.commands.run(machine)
    }

    fn node<const COUNTS: bool>(self, condition: impl Scalar) -> StatementFn {
        // Behind a pointer, the parts are read when needed. Held by the closure, they would all be
        // copied to the stack first, which takes longer than a short loop does.
        let parts = Box::new((self, condition));
        Box::new(move |machine| {
            let (advancing, condition) = &*parts;
            advancing.body.repeat_while(
                machine,
                COUNTS,
                condition,
                #[inline(always)]
                |machine| advancing.pass::<COUNTS>(machine),
            )
        })
    }
}

impl Parent for Advancing {
    type Built = StatementFn;

    fn adopt(self, condition: impl Scalar) -> StatementFn {
        if self.body.counts {
            self.node::<true>(condition)
        } else {
            self.node::<false>(condition)
        }
    }
}

impl Builder<'_> {
    pub(super) fn increment(&self, statement: &Statement) -> Option<Increment> {
        let StatementKind::Assign { place, value } = &statement.kind else {
            return None;
        };
        let (variable, amount) = shifted(value)?;
        let register = self.in_register(place)?.index;
        let is_same_variable = self.plain_variable(variable)?.index == register;
        is_same_variable.then_some(Increment { register, amount })
    }
}
