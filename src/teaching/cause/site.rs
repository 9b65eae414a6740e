//! The place of a failure in the typed tree, and what is worth watching for it.

use crate::base::source::Span;
use crate::language::library::{Builtin, Effect};
use crate::language::sema::ir::{
    Algorithm, Callee, Expr, Loop, Node, Statement, StatementKind, Tree, VariableId,
};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// Variables and questions that are followed for one failure.
const MOST_WATCHED: usize = 8;

pub struct Site<'t> {
    pub tree: &'t Tree,
    /// Absent in the introduction.
    pub algorithm: Option<&'t Algorithm>,
    /// The algorithm's body, or the introduction.
    pub block: &'t [Statement],
    /// The failed command, and before it those that it stands in. Empty for `дано`, `надо` and `кон`.
    pub path: Vec<&'t Statement>,
    /// What the failed command evaluates.
    pub expressions: Vec<&'t Expr>,
    /// The simple variables that those read.
    pub variables: Vec<VariableId>,
    /// The commands, anywhere in the program, that give one of those a value.
    pub writers: Vec<(Span, VariableId)>,
    /// The actor's questions that those ask.
    pub questions: Vec<(Span, &'static Builtin)>,
}

impl<'t> Site<'t> {
    pub fn find(tree: &'t Tree, span: Span) -> Option<Self> {
        let algorithm = tree
            .algorithms
            .iter()
            .find(|algorithm| algorithm.span.to(algorithm.end).contains(span));
        let block = algorithm.map_or(&tree.introduction, |algorithm| &algorithm.body);
        let path = path_to(block, span).unwrap_or_default();
        let expressions = match path.last() {
            Some(statement) => statement.expressions(),
            None => {
                let contracts = algorithm?.given.iter().chain(&algorithm?.goal);
                contracts
                    .filter(|contract| contract.span == span)
                    .flat_map(|contract| &contract.conditions)
                    .collect()
            }
        };

        let mut variables = Vec::new();
        let mut questions = Vec::new();
        for expr in expressions.iter().flat_map(|expr| parts(expr)) {
            if let Node::Read(place) = &expr.node {
                let variable = tree.variable(place.variable);
                if variable.dimensions == 0
                    && !variable.name.is_empty()
                    && !variables.contains(&place.variable)
                {
                    variables.push(place.variable);
                }
            }
            if let Some(builtin) = asked(expr) {
                questions.push((expr.span, builtin));
            }
        }
        variables.truncate(MOST_WATCHED);
        questions.truncate(MOST_WATCHED);

        let writers = writers_of(&variables, tree);
        Some(Self {
            tree,
            algorithm,
            block,
            path,
            expressions,
            variables,
            writers,
            questions,
        })
    }

    /// The loops around the failed command, from the inside out.
    pub fn loops(&self) -> impl Iterator<Item = (Span, &'t Loop)> {
        self.path
            .iter()
            .rev()
            .filter_map(|&statement| match &statement.kind {
                StatementKind::Loop(repeated) => Some((statement.span, &**repeated)),
                _ => None,
            })
    }
}

/// In the order of the text.
fn writers_of(variables: &[VariableId], tree: &Tree) -> Vec<(Span, VariableId)> {
    let mut writers = Vec::new();
    for block in tree.blocks() {
        uses::walk(block, &mut |statement| {
            if matches!(statement.kind, StatementKind::Clear(_)) {
                return;
            }
            let mut usages = Vec::new();
            statement.own_uses(&mut usages);
            for usage in usages {
                if let Usage::Write(variable) = usage
                    && variables.contains(&variable)
                {
                    writers.push((statement.span, variable));
                }
            }
        });
    }
    writers.sort_by_key(|&(span, _)| span);
    writers
}

fn path_to(block: &[Statement], span: Span) -> Option<Vec<&Statement>> {
    block.iter().find_map(|statement| {
        let inner = statement
            .blocks()
            .into_iter()
            .find_map(|block| path_to(block, span));
        let is_own = || {
            statement.span.contains(span)
                || statement
                    .expressions()
                    .iter()
                    .any(|expr| expr.span.contains(span))
        };
        let mut path = inner.or_else(|| is_own().then(Vec::new))?;
        path.insert(0, statement);
        Some(path)
    })
}

/// The expression and all that is inside it.
pub fn parts(expr: &Expr) -> Vec<&Expr> {
    let mut all = vec![expr];
    for operand in expr.operands() {
        all.extend(parts(operand));
    }
    all
}

/// The question to an actor that the expression is.
fn asked(expr: &Expr) -> Option<&'static Builtin> {
    let Node::Call(call) = &expr.node else {
        return None;
    };
    match call.callee {
        Callee::Builtin(builtin) if matches!(builtin.effect, Effect::Reads(_)) => Some(builtin),
        _ => None,
    }
}

pub fn question(expr: &Expr) -> Option<&'static str> {
    asked(expr).map(|builtin| builtin.name)
}
