//! A stack that runs low goes on in a new segment.

use super::{RED_ZONE, stack_address};
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::build::Block;
use crate::language::eval::machine::{Flow, Machine};
use crate::language::sema::ir::Tree;

const SEGMENT: usize = 64 * limits::MEGABYTE;

#[derive(Clone, Copy)]
pub struct Stack {
    /// The address below which there is too little room for a call.
    floor: usize,
    grown: usize,
}

impl Stack {
    pub fn new(_: &Tree) -> Self {
        Self { floor: 0, grown: 0 }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub fn is_stack_low(&self) -> bool {
        stack_address() < self.stack.floor
    }

    /// Runs on this machine stack if it has room, else on a new segment.
    pub fn on_stack<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        stacker::maybe_grow(2 * RED_ZONE, SEGMENT, || {
            let room = stacker::remaining_stack()
                .unwrap_or(0)
                .saturating_sub(RED_ZONE);
            let floor =
                std::mem::replace(&mut self.stack.floor, stack_address().saturating_sub(room));
            let result = run(self);
            self.stack.floor = floor;
            result
        })
    }

    /// Goes on with a call that found the machine stack low.
    #[cold]
    #[inline(never)]
    pub fn run_deeper(&mut self, body: &Block, call: Span) -> Flow {
        if self.stack.grown >= limits::STACK_BYTES {
            return Err(self.fail(Limit::CallDepth(self.depth - 1), call).into());
        }
        self.stack.grown += SEGMENT;
        let flow = self.on_stack(|machine| body.run(machine));
        self.stack.grown -= SEGMENT;
        flow
    }
}
