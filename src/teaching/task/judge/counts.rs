//! Loops that give up at a count which no tried field has reached.

use super::doubt::{Doubt, loops_of};
use crate::language::eval::Executable;
use crate::language::sema::effects::has_exit;
use crate::language::sema::ir::{Expr, Loop, LoopHead, Node, Statement, StatementKind};
use crate::language::sema::uses::{self, Usage};
use crate::language::types::Type;
use crate::teaching::task::family::boundaries::add_constants;

/// Whether its passes may command an actor.
fn is_acting(repeated: &Loop) -> bool {
    let acts = |used| match used {
        Usage::Builtin(builtin) => builtin.is_actors(),
        _ => matches!(used, Usage::Algorithm(_)),
    };
    uses::of_block(&repeated.body).into_iter().any(acts)
}

/// What decides when the loop ends.
fn endings(repeated: &Loop) -> Vec<&Expr> {
    let mut endings = Vec::from_iter(&repeated.until);
    match &repeated.head {
        LoopHead::Plain => {}
        LoopHead::Times(value) | LoopHead::While(value) => endings.push(value),
        LoopHead::For { from, to, .. } => endings.extend([from, to]),
    }
    let leaves = |statement: &&Statement| has_exit(std::slice::from_ref(statement));
    endings.extend(
        repeated
            .body
            .iter()
            .filter(leaves)
            .flat_map(Statement::expressions),
    );
    endings
}

/// The whole numbers in the expression, and those that its variables are given.
fn add_counts(expr: &Expr, given: &[(usize, &Expr)], counts: &mut Vec<u32>) {
    match &expr.node {
        _ if expr.kind == Type::Real => {}
        Node::Constant(_) => add_constants(expr, counts),
        Node::Read(place) => {
            let own = given.iter().filter(|(id, _)| *id == place.variable.0);
            own.for_each(|(_, value)| add_constants(value, counts));
        }
        _ => {
            for operand in expr.operands() {
                add_counts(operand, given, counts);
            }
        }
    }
}

/// A loop that commands an actor, and gives up after at least so many passes.
pub fn far_count(program: &Executable, least: u32) -> Option<Doubt> {
    let mut given = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            if let StatementKind::Assign { place, value } = &statement.kind
                && matches!(value.node, Node::Constant(word) if word.int().unsigned_abs() >= least)
            {
                given.push((place.variable.0, value));
            }
        });
    }
    loops_of(program).into_iter().find_map(|(place, repeated)| {
        let mut counts = Vec::new();
        for ending in endings(repeated) {
            add_counts(ending, &given, &mut counts);
        }
        let count = counts.into_iter().max().filter(|&count| count >= least)?;
        is_acting(repeated).then_some(Doubt::FarCount { place, count })
    })
}

/// The number of passes, where the loop's head spells it out.
fn written_count(head: &LoopHead) -> Option<u32> {
    let number = |expr: &Expr| match &expr.node {
        Node::Constant(word) => Some(i64::from(word.int())),
        _ => None,
    };
    let count = match head {
        LoopHead::Times(count) => number(count)?,
        LoopHead::For { from, to, step, .. } if step.is_none() => number(to)? - number(from)? + 1,
        _ => return None,
    };
    u32::try_from(count).ok()
}

/// The passes of the block's counted loops that act. `helpers` has those of each algorithm.
fn total_passes(block: &[Statement], helpers: &[u32]) -> u32 {
    let of_helper = |used| match used {
        Usage::Algorithm(id) => helpers.get(id.0).copied(),
        _ => None,
    };
    let of_statement = |statement: &Statement| {
        let blocks = statement.blocks().into_iter();
        let inner = blocks
            .map(|block| total_passes(block, helpers))
            .fold(0, u32::saturating_add);
        match &statement.kind {
            StatementKind::Loop(repeated) => written_count(&repeated.head)
                .filter(|_| is_acting(repeated))
                .map_or(inner, |count| count.saturating_mul(inner.max(1))),
            StatementKind::Call(_) => {
                let used = uses::of_block(std::slice::from_ref(statement));
                used.into_iter().filter_map(of_helper).max().unwrap_or(0)
            }
            _ => inner,
        }
    };
    block.iter().map(of_statement).fold(0, u32::saturating_add)
}

/// Counted loops that together make at least so many passes. Calls are followed one deep, so
/// recursion does not swell the total.
pub fn far_total(program: &Executable, least: u32) -> Option<Doubt> {
    let tree = &program.tree;
    let algorithms = tree.algorithms.iter();
    let helpers: Vec<_> = algorithms.map(|own| total_passes(&own.body, &[])).collect();
    let totals = tree.blocks().map(|block| total_passes(block, &helpers));
    let total = totals.max()?;
    (total >= least).then_some(Doubt::FarTotal(total as usize))
}
