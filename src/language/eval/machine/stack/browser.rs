//! A browser keeps return addresses on a small stack of its own, which WebAssembly cannot measure.
//! So calls are counted, and every so many of them the app is asked for a fresh stack or, where the
//! browser gives none, whether this one still has room.

use super::{HAS_ROOM, NEW_STACK, RED_ZONE, stack_address};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::eval::build::Block;
use crate::language::eval::machine::{Flow, Machine};
use crate::language::sema::ir::{Callee, Expr, Node, Statement, Tree};

/// Levels of the tree that a fresh stack surely holds, with room to spare for an observer.
const LEVELS: usize = 1600;
/// Past those, room is asked for so many levels at a time.
const FURTHER_LEVELS: usize = 50;
/// What a call itself counts for.
const CALL_LEVELS: usize = 2;

#[derive(Clone, Copy)]
pub struct Stack {
    /// The most that one call of this program takes.
    call_levels: usize,
    greatest_depth: usize,
}

/// How deep the deepest call lies, if there is one.
fn levels_in_expression(expr: &Expr) -> Option<usize> {
    let is_call =
        matches!(&expr.node, Node::Call(call) if matches!(call.callee, Callee::Algorithm(_)));
    let inner = expr
        .operands()
        .into_iter()
        .filter_map(levels_in_expression)
        .max();
    inner.or(is_call.then_some(0)).map(|levels| levels + 1)
}

fn levels_in_block(block: &[Statement]) -> usize {
    let levels = |statement: &Statement| {
        let blocks = statement.blocks().into_iter().map(levels_in_block);
        let expressions = statement
            .expressions()
            .into_iter()
            .filter_map(levels_in_expression);
        1 + blocks.chain(expressions).max().unwrap_or(0)
    };
    block.iter().map(levels).max().unwrap_or(0)
}

impl Stack {
    pub fn new(tree: &Tree) -> Self {
        let levels = tree.blocks().map(|block| levels_in_block(block)).max();
        Self {
            call_levels: CALL_LEVELS + levels.unwrap_or(0),
            greatest_depth: 0,
        }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub fn is_stack_low(&self) -> bool {
        self.depth > self.stack.greatest_depth
    }

    pub fn on_stack<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with_room(LEVELS, run)
    }

    fn with_room<T>(&mut self, levels: usize, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stack.greatest_depth;
        self.stack.greatest_depth = self.depth + (levels / self.stack.call_levels).max(1);
        let result = run(self);
        self.stack.greatest_depth = outer;
        result
    }

    #[cold]
    #[inline(never)]
    pub fn run_deeper(&mut self, body: &Block, call: Span) -> Flow {
        // Variables have a second stack, at the start of the memory, which ends at address 0.
        if stack_address() > RED_ZONE {
            if let Some(new_stack) = NEW_STACK.get() {
                let mut flow = Ok(());
                new_stack(&mut || flow = self.on_stack(|machine| body.run(machine)));
                return flow;
            }
            // This call comes before those that are counted.
            let levels = FURTHER_LEVELS.max(self.stack.call_levels);
            let wanted = levels + self.stack.call_levels;
            if HAS_ROOM.get().is_some_and(|has_room| has_room(wanted)) {
                return self.with_room(levels, |machine| body.run(machine));
            }
        }
        Err(self.fail(Limit::BrowserDepth(self.depth - 1), call).into())
    }
}
