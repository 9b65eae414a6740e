//! A browser keeps return addresses on a small stack of its own, which WebAssembly cannot measure.
//! So calls are counted, and every so many of them the app is asked for a fresh stack.

use super::{NEW_STACK, RED_ZONE, stack_address};
use crate::base::diagnostic::Limit;
use crate::base::source::Span;
use crate::language::eval::machine::{Flow, Machine};
use crate::language::eval::{Executable, StatementFn};
use crate::language::sema::ir::{Callee, Expr, Node, Statement};

/// Levels of the tree that one stack holds, with room to spare for an observer.
const LEVELS: usize = 1600;
/// What a call itself counts for.
const CALL_LEVELS: usize = 2;

pub struct Stack {
    /// How many calls of this program fit one stack.
    calls: usize,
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
    pub fn new(program: &Executable) -> Self {
        let levels = program
            .tree
            .blocks()
            .map(|block| levels_in_block(block))
            .max();
        let calls = (LEVELS / (CALL_LEVELS + levels.unwrap_or(0))).max(1);
        Self {
            calls,
            greatest_depth: 0,
        }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(in crate::language::eval) fn is_stack_low(&self) -> bool {
        self.depth > self.stack.greatest_depth
    }

    pub(in crate::language::eval) fn on_stack<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stack.greatest_depth;
        self.stack.greatest_depth = self.depth + self.stack.calls;
        let result = run(self);
        self.stack.greatest_depth = outer;
        result
    }

    #[cold]
    #[inline(never)]
    pub(in crate::language::eval) fn run_deeper(&mut self, body: &StatementFn, call: Span) -> Flow {
        // Variables have a second stack, at the start of the memory, which ends at address 0.
        let has_room = stack_address() > RED_ZONE;
        let Some(new_stack) = NEW_STACK.get().filter(|_| has_room) else {
            return Err(self.fail(Limit::CallDepth(self.depth - 1), call).into());
        };
        let mut flow = Ok(());
        new_stack(&mut || flow = self.on_stack(|machine| body(machine)));
        flow
    }
}
