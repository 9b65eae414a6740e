//! Most `пока` loops end with a command like `i := i + 1`. They do it themselves, without a call.

use super::blocks::Block;
use super::loop_body::LoopBody;
use super::shifts::Shift;
use super::{Parent, Scalar, StatementFn};
use crate::language::eval::machine::{Flow, Machine};
use crate::language::eval::watch::Step;

/// A `пока` that ends with an increment.
pub(super) struct Advancing {
    /// The commands before the increment. They charge the cost of a pass, if there are any.
    pub others: Option<Block>,
    pub cost: u64,
    pub increment: Shift,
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
        if self.increment.try_run(machine) {
            return Ok(());
        }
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
