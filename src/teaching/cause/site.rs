//! The place of a failure in the typed tree, and what is worth watching for it.

use crate::base::source::Span;
use crate::language::library::Effect;
use crate::language::sema::ir::{
    Algorithm, Argument, Callee, Expr, Loop, LoopHead, Node, Statement, StatementKind, Tree,
    VariableId,
};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// Variables and questions that are followed for one failure.
const MOST_WATCHED: usize = 8;

pub struct Site<'t> {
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
    /// The commands of this algorithm that give one of those a value.
    pub writers: Vec<(Span, VariableId)>,
    /// The actor's questions that those ask.
    pub questions: Vec<(Span, &'static str)>,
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
            if let Some(name) = question(expr) {
                questions.push((expr.span, name));
            }
        }
        variables.truncate(MOST_WATCHED);
        questions.truncate(MOST_WATCHED);

        let mut writers = Vec::new();
        uses::walk(block, &mut |statement| {
            // A function may change what it is given by reference.
            let mut usages = Vec::new();
            for expr in statement.expressions() {
                expr.uses(&mut usages);
            }
            let mut written = written_by(statement);
            for usage in usages {
                if let Usage::Write(variable) = usage {
                    written.push(variable);
                }
            }
            for variable in written
                .into_iter()
                .filter(|variable| variables.contains(variable))
            {
                writers.push((statement.span, variable));
            }
        });
        writers.sort_by_key(|&(span, _)| span);
        Some(Self {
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

/// The name of the question to an actor that the expression is.
pub fn question(expr: &Expr) -> Option<&'static str> {
    match &expr.node {
        Node::Call(call) => match call.callee {
            Callee::Builtin(builtin) if matches!(builtin.effect, Effect::Reads(_)) => {
                Some(builtin.name)
            }
            _ => None,
        },
        _ => None,
    }
}

/// By the command itself, and not by those inside it.
fn written_by(statement: &Statement) -> Vec<VariableId> {
    match &statement.kind {
        StatementKind::Assign { place, .. } | StatementKind::Splice { place, .. } => {
            vec![place.variable]
        }
        StatementKind::Input { targets, .. } => targets
            .iter()
            .flatten()
            .map(|place| place.variable)
            .collect(),
        StatementKind::Loop(repeated) => match &repeated.head {
            LoopHead::For { counter, .. } => vec![counter.variable],
            _ => Vec::new(),
        },
        StatementKind::Call(call) => {
            let written = |argument: &Argument| match argument {
                Argument::Reference(place) => Some(place.variable),
                _ => None,
            };
            call.arguments.iter().filter_map(written).collect()
        }
        _ => Vec::new(),
    }
}
