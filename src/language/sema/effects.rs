//! What running a piece of a program may change, and so which loops can never end.

use super::ir::{
    Arithmetic, Expr, Home, Loop, LoopHead, Node, Statement, StatementKind, Tree, VariableId,
};
use super::uses;
use super::uses::{CallGraph, Usage};
use crate::language::library::{Aspect, Effect};
use crate::language::types::Type;

/// Each list tells, for each algorithm, whether a call of it may do that.
pub struct Effects<'t> {
    tree: &'t Tree,
    moves: Vec<bool>,
    paints: Vec<bool>,
    writes_globals: Vec<bool>,
    stops: Vec<bool>,
    acts: Vec<bool>,
}

/// A loop that only computes and has no way out. Once entered, it ends only by a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrozenLoop {
    /// Every pass takes the same way as the first, so only an overflow is still to come.
    Steady,
    /// A later pass may meet another failure, such as an index out of bounds.
    Drifting,
}

fn changes(used: Usage, aspect: Aspect) -> bool {
    matches!(used, Usage::Builtin(builtin) if builtin.effect == Effect::Changes(aspect))
}

/// Whether it does anything but compute.
fn acts(used: Usage) -> bool {
    match used {
        Usage::Builtin(builtin) => matches!(builtin.effect, Effect::Changes(_) | Effect::Outside),
        Usage::Console | Usage::Stop => true,
        Usage::Read(_) | Usage::Write(_) | Usage::Algorithm(_) => false,
    }
}

fn calls(used: Usage, those: &[bool]) -> bool {
    matches!(used, Usage::Algorithm(id) if those[id.0])
}

/// Whether the block has a `выход` of the loop whose body it is.
pub fn has_exit(block: &[Statement]) -> bool {
    block.iter().any(|statement| match statement.kind {
        StatementKind::Exit => true,
        StatementKind::Branch { .. } => statement.blocks().into_iter().any(has_exit),
        _ => false,
    })
}

/// Gathers the values on which it depends whether the expression fails, overflows aside.
fn risks<'e>(expr: &'e Expr, found: &mut Vec<&'e Expr>) {
    match &expr.node {
        // A growing string may meet the limit on memory.
        Node::Arithmetic(..) if expr.kind == Type::Text => found.push(expr),
        Node::Arithmetic(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply, _)
        | Node::Widen(_)
        | Node::Negate(_) => {
            for operand in expr.operands() {
                risks(operand, found);
            }
        }
        Node::Read(place) => found.extend(&place.indices),
        _ => found.push(expr),
    }
}

impl<'t> Effects<'t> {
    pub fn new(tree: &'t Tree, graph: &CallGraph) -> Self {
        Self {
            tree,
            moves: graph.reaching(|used| changes(used, Aspect::Position)),
            paints: graph.reaching(|used| changes(used, Aspect::Paint)),
            writes_globals: graph.reaching(|used| match used {
                Usage::Write(variable) => tree.variable(variable).home == Home::Global,
                _ => false,
            }),
            stops: graph.reaching(|used| matches!(used, Usage::Stop)),
            acts: graph.reaching(acts),
        }
    }

    /// Whether a loop that has begun its second pass is certain to go on for ever, or to fail.
    pub fn cannot_end(&self, repeated: &Loop) -> bool {
        let head = match &repeated.head {
            LoopHead::While(condition) => Some(condition),
            LoopHead::Plain => None,
            LoopHead::Times(_) | LoopHead::For { .. } => return false,
        };
        if has_exit(&repeated.body) {
            return false;
        }
        let body = uses::of_block(&repeated.body);
        let stops = |&used: &Usage| matches!(used, Usage::Stop) || calls(used, &self.stops);
        let mut conditions = head.into_iter().chain(&repeated.until);
        !body.iter().any(stops) && conditions.all(|condition| self.is_fixed(condition, &body))
    }

    pub fn frozen(&self, repeated: &Loop) -> Option<FrozenLoop> {
        if !self.cannot_end(repeated) {
            return None;
        }
        let body = uses::of_block(&repeated.body);
        if body
            .iter()
            .any(|&used| acts(used) || calls(used, &self.acts))
        {
            return None;
        }

        let mut deciding = Vec::new();
        uses::walk(&repeated.body, &mut |statement| match &statement.kind {
            StatementKind::Assign { place, value } => {
                deciding.extend(&place.indices);
                risks(value, &mut deciding);
            }
            _ => deciding.extend(statement.expressions()),
        });
        // These may fail on what the same command did in an earlier pass.
        let mut has_memory = body.iter().any(|used| matches!(used, Usage::Algorithm(_)));
        uses::walk(&repeated.body, &mut |statement| {
            has_memory |= matches!(statement.kind, StatementKind::Splice { .. });
        });
        if !has_memory && deciding.iter().all(|expr| self.is_fixed(expr, &body)) {
            Some(FrozenLoop::Steady)
        } else {
            Some(FrozenLoop::Drifting)
        }
    }

    /// Whether the expression has the same value before and after a body with these usages.
    fn is_fixed(&self, expr: &Expr, body: &[Usage]) -> bool {
        let mut needs = Vec::new();
        expr.uses(&mut needs);
        !needs.iter().any(|&need| self.may_change(need, body))
    }

    fn may_change(&self, need: Usage, body: &[Usage]) -> bool {
        match need {
            Usage::Read(variable) => body.iter().any(|&used| self.may_write(used, variable)),
            Usage::Builtin(builtin) => match builtin.effect {
                Effect::None => false,
                Effect::Reads(aspects) => aspects.iter().any(|&aspect| {
                    let those = match aspect {
                        Aspect::Position => &self.moves,
                        Aspect::Paint => &self.paints,
                    };
                    body.iter()
                        .any(|&used| changes(used, aspect) || calls(used, those))
                }),
                Effect::Changes(_) | Effect::Outside => true,
            },
            Usage::Write(_) | Usage::Algorithm(_) | Usage::Console | Usage::Stop => true,
        }
    }

    fn may_write(&self, used: Usage, variable: VariableId) -> bool {
        // A reference may stand for a global or for another reference.
        let read = self.tree.variable(variable);
        let is_shared = read.home == Home::Global || read.is_reference();
        match used {
            Usage::Write(other) => {
                let written = self.tree.variable(other);
                other == variable
                    || (is_shared && written.is_reference())
                    || (read.is_reference() && written.home == Home::Global)
            }
            _ => is_shared && calls(used, &self.writes_globals),
        }
    }
}
