//! Which branches, loops and algorithms of a solution the samples have needed.

use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, View};
use crate::language::library::RunResult;
use crate::language::sema::ir::{Statement, StatementKind};
use crate::language::sema::uses;

/// A block, and the answer of a clause that leads into it.
struct Way {
    block: Span,
    clause: Span,
    answer: bool,
}

pub struct Coverage {
    /// For each clause, by where it starts: whether it has said no, and whether it has said yes.
    answers: Vec<[bool; 2]>,
    ways: Vec<Way>,
    /// Of all its algorithms.
    headers: Vec<Span>,
}

impl Observer for Coverage {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        match event {
            Event::Answer(span, answer) => self.answers[span.start()][usize::from(answer)] = true,
            Event::Pass(span, _) | Event::Called(span) => self.answers[span.start()][1] = true,
            _ => {}
        }
        Ok(())
    }
}

fn add_ways(statement: &Statement, ways: &mut Vec<Way>) {
    let into = |block| Way {
        block,
        clause: block,
        answer: true,
    };
    match &statement.kind {
        StatementKind::Loop(_) => ways.push(into(statement.span)),
        StatementKind::Branch {
            arms, otherwise, ..
        } => {
            ways.extend(
                arms.iter()
                    .filter(|arm| !arm.body.is_empty())
                    .map(|arm| into(arm.span)),
            );
            if let (Some(last), Some(otherwise)) = (arms.last(), otherwise)
                && !otherwise.body.is_empty()
            {
                ways.push(Way {
                    block: otherwise.span,
                    clause: last.span,
                    answer: false,
                });
            }
        }
        _ => {}
    }
}

impl Coverage {
    pub fn new(program: &Executable) -> Self {
        let tree = &program.tree;
        let mut ways = Vec::new();
        for block in tree.blocks() {
            uses::walk(block, &mut |statement| add_ways(statement, &mut ways));
        }
        Self {
            answers: vec![[false; 2]; program.source.text().len() + 1],
            ways,
            headers: tree
                .algorithms
                .iter()
                .map(|algorithm| algorithm.span)
                .collect(),
        }
    }

    fn has_said(&self, clause: Span, answer: bool) -> bool {
        self.answers[clause.start()][usize::from(answer)]
    }

    /// Whether this loop has made a pass, this algorithm was called, or this condition has led anywhere.
    pub fn was_entered(&self, clause: Span) -> bool {
        let leads_on = |way: &Way| way.clause == clause && self.has_said(clause, way.answer);
        self.has_said(clause, true) || self.ways.iter().any(leads_on)
    }

    pub fn is_complete(&self) -> bool {
        let is_taken = |way: &Way| self.has_said(way.clause, way.answer);
        self.ways.iter().all(is_taken)
            && self
                .headers
                .iter()
                .all(|&header| self.has_said(header, true))
    }

    pub fn unreached(&self) -> Vec<Span> {
        let untaken = self
            .ways
            .iter()
            .filter(|way| !self.has_said(way.clause, way.answer));
        let mut blocks: Vec<_> = untaken.map(|way| way.block).collect();
        blocks.sort_unstable();
        blocks
    }
}
