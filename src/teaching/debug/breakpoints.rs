//! Where the lines that a person has marked stop a run.
//!
//! Not every line is a step. A mark on `нач`, `выбор`, `иначе` or a comment passes to the next line
//! that can stop, and one on `кц` or `все` stops at the step that comes after its block.

use std::collections::{BTreeMap, BTreeSet};

use super::Moment;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::Executable;
use crate::language::sema::ir::{Statement, StatementKind};
use crate::language::sema::uses;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakpoints(Vec<Trap>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trap {
    Line(usize),
    /// A pass of this loop, or this branch, has ended.
    BlockEnd {
        header: Span,
        end: Span,
    },
}

/// The steps that a statement makes itself, and the loop's header even if it makes no pass.
fn own_steps(statement: &Statement) -> Vec<Span> {
    match &statement.kind {
        StatementKind::Clear(_) => Vec::new(),
        StatementKind::Assert(assertion) if assertion.conditions.is_empty() => Vec::new(),
        StatementKind::Branch { arms, .. } => arms.iter().map(|arm| arm.span).collect(),
        StatementKind::Loop(repeated) if repeated.until.is_some() => {
            vec![statement.span, repeated.end]
        }
        _ => vec![statement.span],
    }
}

fn block_end(statement: &Statement) -> Option<Span> {
    match &statement.kind {
        StatementKind::Branch { end, .. } => Some(*end),
        StatementKind::Loop(repeated) => Some(repeated.end),
        _ => None,
    }
}

/// By line.
fn possible_traps(program: &Executable) -> BTreeMap<usize, Trap> {
    let mut traps = BTreeMap::new();
    let mut steps = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            steps.extend(own_steps(statement));
            if let Some(end) = block_end(statement) {
                let header = statement.span;
                let line = program.source.main_line(end);
                traps.entry(line).or_insert(Trap::BlockEnd { header, end });
            }
        });
    }
    for algorithm in &program.tree.algorithms {
        let assertions = algorithm.given.iter().chain(&algorithm.goal);
        let checked = assertions.filter(|assertion| !assertion.conditions.is_empty());
        steps.extend(checked.map(|assertion| assertion.span));
        steps.push(algorithm.end);
    }
    for step in steps {
        let line = program.source.main_line(step);
        traps.insert(line, Trap::Line(line));
    }
    traps
}

impl Breakpoints {
    pub fn new(program: &Executable, marked: &BTreeSet<usize>) -> Self {
        if marked.is_empty() {
            return Self::default();
        }
        let traps = limits::with_deep_stack(|| possible_traps(program));
        let nearest = |&line: &usize| traps.range(line..).next().map(|(_, &trap)| trap);
        Self(marked.iter().filter_map(nearest).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn hold(&self, moment: &Moment) -> bool {
        self.0.iter().any(|&trap| match trap {
            Trap::Line(line) => moment.line == line || moment.entered_loops.contains(&line),
            Trap::BlockEnd { header, end } => {
                let block = header.to(end);
                let is_left = moment.span == header || !block.contains(moment.span);
                block.contains(moment.came_from) && is_left
            }
        })
    }
}
