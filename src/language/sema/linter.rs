//! Warnings about lawful programs. Each is given only where it is certain.

use super::effects::{Effects, has_exit};
use super::ir::{AlgorithmId, Expr, Loop, LoopHead, Node, Statement, StatementKind, Tree};
use super::uses;
use super::uses::{CallGraph, Usage};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::Diagnostic;
use crate::base::russian::quote;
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
            let message = format!("алгоритм {} нигде не вызывается", quote(&algorithm.name));
            let hint = "сам выполняется только первый алгоритм; остальные вызывают по имени";
            let lint = Diagnostic::new(W22, message).hint(hint);
            linter.lints.push(lint.at(algorithm.span));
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
    let message = format!("алгоритм {} не выполняется", quote(&meant.name));
    let first = quote(&tree.algorithm(first).name);
    let hint = format!(
        "сам выполняется только первый алгоритм, {first}; главный алгоритм поставьте выше всех"
    );
    Some(Diagnostic::new(W22, message).hint(hint).at(meant.span))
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
                let lint = Diagnostic::new(W21, "эта команда никогда не выполнится")
                    .aside(after, "дальше этого места выполнение не идёт");
                self.lints
                    .extend(block.get(index + 1).map(|next| lint.at(next.span)));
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
                let name = quote(&self.tree.variable(own.variable).name);
                let lint =
                    Diagnostic::new(W34, format!("{name} уже служит счётчиком внешнего цикла"))
                        .aside(counter.span, "внешний цикл")
                        .hint("объявите для внутреннего цикла другую величину");
                self.lints.push(lint.at(own.span));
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
            let hint = "такой цикл либо не повторится, либо не кончится; не забыт ли шаг \
                        исполнителя или изменение величины?";
            let lint = Diagnostic::new(W20, "тело цикла не может изменить его условие")
                .here("ответ всегда будет тем же");
            self.lints.push(lint.hint(hint).at(condition.span));
        }
        None
    }
}
