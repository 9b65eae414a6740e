//! What a run costs the machine, in units of about one operator's work.
//!
//! Steps are too rough to share a judge's time by: one may hold a thousand operators. A clock would
//! make marks depend on how busy the machine is. So each block is charged for what its text holds.

use crate::language::library::{Effect, Implementation};
use crate::language::sema::ir::{
    Algorithm, Call, Callee, Expr, LoopHead, Node, Statement, StatementKind,
};
use crate::language::types::Type;

/// Counting a step and telling an observer.
const STEP: u64 = 4;
const CALL: u64 = 12;
/// Making a string, or gathering the arguments of a built-in.
const ALLOCATION: u64 = 15;
/// Turning a number into text or back, or asking the outside world.
const CONVERSION: u64 = 200;
/// The fresh machine stack for a call deeper than all before it.
pub(super) const NEW_DEPTH: u64 = 200;
/// A character or an element in work on a whole string or table.
pub(super) const ELEMENT: u64 = 3;

/// One run through a block, without the blocks inside it.
pub(super) fn of_block(block: &[Statement]) -> u64 {
    block.iter().map(of_statement).sum()
}

/// What a loop does on each pass beside its body.
pub(super) fn of_pass(head: &LoopHead, until: Option<&Expr>) -> u64 {
    let condition = match head {
        LoopHead::While(condition) => of_expr(condition),
        _ => 0,
    };
    2 * STEP + condition + until.map_or(0, of_expr)
}

/// What a call does before and after the algorithm's body.
pub(super) fn of_entry(algorithm: &Algorithm) -> u64 {
    let contracts = algorithm.given.iter().chain(&algorithm.goal);
    let conditions = contracts.flat_map(|contract| &contract.conditions);
    let bounds = algorithm
        .parameters
        .iter()
        .flat_map(|parameter| &parameter.bounds);
    let bounds = bounds.flat_map(|(low, high)| [low, high]);
    algorithm.frame.slots as u64 + conditions.chain(bounds).map(of_expr).sum::<u64>()
}

fn of_statement(statement: &Statement) -> u64 {
    let own = match &statement.kind {
        StatementKind::Call(call) => of_call(call),
        StatementKind::Input { targets, .. } => CONVERSION * targets.len() as u64,
        StatementKind::Output { items, .. } => CONVERSION * items.len() as u64,
        StatementKind::CreateTable { .. } | StatementKind::Splice { .. } => ALLOCATION,
        _ => 0,
    };
    // An assertion keeps the value of each of its parts.
    let weight = if matches!(statement.kind, StatementKind::Assert(_)) {
        4
    } else {
        1
    };
    STEP + own
        + weight
            * statement
                .expressions()
                .into_iter()
                .map(of_expr)
                .sum::<u64>()
}

fn of_expr(expr: &Expr) -> u64 {
    let own = match &expr.node {
        Node::Constant(_) => 0,
        Node::Read(place) if place.indices.is_empty() && expr.kind != Type::Text => 0,
        Node::Call(call) => of_call(call),
        _ if expr.kind == Type::Text => ALLOCATION,
        Node::Arithmetic(crate::language::sema::ir::Arithmetic::Power, _) => ALLOCATION,
        _ => 2,
    };
    own + expr.operands().into_iter().map(of_expr).sum::<u64>()
}

fn of_call(call: &Call) -> u64 {
    let Callee::Builtin(builtin) = call.callee else {
        return CALL + call.arguments.len() as u64;
    };
    let has = |kind| {
        builtin.result == Some(kind) || builtin.parameters.iter().any(|&(_, own)| own == kind)
    };
    match builtin.body {
        Implementation::Constant(_) | Implementation::Intrinsic(_) => 2,
        Implementation::Action(_) => STEP,
        Implementation::Real(_) => ALLOCATION,
        Implementation::General(_)
            if has(Type::Text) && (has(Type::Real) || builtin.effect == Effect::Outside) =>
        {
            CONVERSION
        }
        Implementation::General(_) if has(Type::Text) || has(Type::Char) => 4 * ALLOCATION,
        Implementation::General(_) => ALLOCATION,
    }
}
