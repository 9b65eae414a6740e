//! Warnings about lawful programs. Each is given only where it is certain.

use super::effects::{Effects, has_exit};
use super::ir::{AlgorithmId, Expr, Loop, LoopHead, Node, Statement, StatementKind, Tree};
use super::uses::{CallGraph, Usage};
use super::{Lint, uses};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::Span;

struct Linter<'t> {
    tree: &'t Tree,
    effects: Effects<'t>,
    lints: Vec<Diagnostic>,
}

pub fn check(tree: &Tree) -> Vec<Diagnostic> {
    let graph = CallGraph::new(tree);
    let mut linter = Linter {
        tree,
        effects: Effects::new(tree, &graph),
        lints: Vec::new(),
    };
    linter.block(&tree.introduction);
    let at_start = uses::of_block(&tree.introduction);
    for (id, algorithm) in (0..).map(AlgorithmId).zip(&tree.algorithms) {
        linter.block(&algorithm.body);
        let is_entry = tree.main.is_none_or(|main| main == id) || is_entry_point(tree, id);
        if !is_entry
            && !graph.is_called_by_another(id)
            && !at_start
                .iter()
                .any(|used| matches!(used, Usage::Algorithm(called) if *called == id))
        {
            linter
                .lints
                .push(Lint::NeverCalled(algorithm.name.clone()).at(algorithm.span));
        }
    }
    linter.lints
}

/// An algorithm that nothing calls, and that itself calls the first one, was meant to be the main.
pub fn misplaced_main(tree: &Tree) -> Option<Diagnostic> {
    let first = tree.main.filter(|_| tree.algorithms.len() > 1)?;
    let graph = CallGraph::new(tree);
    let calls_first = |id: AlgorithmId| {
        graph.uses[id.0]
            .iter()
            .any(|used| matches!(used, Usage::Algorithm(called) if *called == first))
    };
    let is_meant = |&id: &AlgorithmId| {
        id != first
            && !is_entry_point(tree, id)
            && !graph.is_called_by_another(id)
            && calls_first(id)
    };
    let meant = tree.algorithm((0..tree.algorithms.len()).map(AlgorithmId).find(is_meant)?);
    let lint = Lint::MisplacedMain {
        meant: meant.name.clone(),
        first: tree.algorithm(first).name.clone(),
    };
    Some(lint.at(meant.span))
}

/// Whether a checker or a game calls it from outside.
fn is_entry_point(tree: &Tree, id: AlgorithmId) -> bool {
    let name = tree.algorithm(id).name.as_str();
    name.starts_with('@')
        || tree
            .actors
            .iter()
            .any(|actor| actor.entry_points.contains(&name))
}

impl Linter<'_> {
    /// Checks a block, and returns the place that no run gets past, if it has one.
    fn block(&mut self, block: &[Statement]) -> Option<Span> {
        for (index, statement) in block.iter().enumerate() {
            let ends: Vec<_> = statement
                .blocks()
                .into_iter()
                .map(|inner| self.block(inner))
                .collect();
            let dead_end = match &statement.kind {
                StatementKind::Exit | StatementKind::Stop => Some(statement.span),
                StatementKind::Branch {
                    otherwise: Some(_),
                    end,
                    ..
                } => ends.iter().all(Option::is_some).then_some(*end),
                StatementKind::Loop(repeated) => self.check_loop(repeated),
                _ => None,
            };
            if let Some(after) = dead_end {
                self.lints.extend(
                    block
                        .get(index + 1)
                        .map(|next| Lint::Unreachable { after }.at(next.span)),
                );
                return dead_end;
            }
        }
        None
    }

    fn check_counter(&mut self, outer: &Loop) {
        let LoopHead::For { counter, .. } = &outer.head else {
            return;
        };
        uses::walk(&outer.body, &mut |statement| {
            if let StatementKind::Loop(inner) = &statement.kind
                && let LoopHead::For { counter: own, .. } = &inner.head
                && own.variable == counter.variable
            {
                let name = self.tree.variable(own.variable).name.clone();
                self.lints.push(
                    Lint::SharedCounter {
                        name,
                        outer: counter.span,
                    }
                    .at(own.span),
                );
            }
        });
    }

    fn check_loop(&mut self, repeated: &Loop) -> Option<Span> {
        self.check_counter(repeated);
        let condition = match (&repeated.head, &repeated.until) {
            _ if has_exit(&repeated.body) => return None,
            (LoopHead::Plain, None) => return Some(repeated.end),
            (
                LoopHead::While(Expr {
                    node: Node::Constant(word),
                    ..
                }),
                None,
            ) => {
                return word.bool().then_some(repeated.end);
            }
            (LoopHead::While(condition), None) | (LoopHead::Plain, Some(condition)) => condition,
            _ => return None,
        };
        let mut needs = Vec::new();
        condition.uses(&mut needs);
        if !needs.is_empty() && self.effects.cannot_end(repeated) {
            self.lints.push(Lint::FrozenCondition.at(condition.span));
        }
        None
    }
}
