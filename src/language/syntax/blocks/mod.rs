//! Checks that clauses open and close in order, and mends the order so that a tree can be built.
//!
//! One missing or extra word must give one message. Counting the closers that the algorithm
//! still has tells an extra one from a missing one, and indentation tells which block lacks it.

mod closers;
mod inner_words;

use super::SyntaxError;
use super::grammar::clause::{Clause, ClauseRole};
use crate::base::diagnostic::{Diagnostic, Limit, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Source, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    Module,
    Algorithm,
    Branch,
    Loop,
}

impl BlockKind {
    fn closer(self) -> (ClauseRole, &'static str) {
        match self {
            Self::Module => (ClauseRole::EndModule, "кон_исп"),
            Self::Algorithm => (ClauseRole::End, "кон"),
            Self::Branch => (ClauseRole::EndBranch, "все"),
            Self::Loop => (ClauseRole::EndLoop, "кц"),
        }
    }

    /// The block that a part opens (`true`) or closes.
    fn of(part: ClauseRole) -> Option<(Self, bool)> {
        Some(match part {
            ClauseRole::Module | ClauseRole::EndModule => {
                (Self::Module, part == ClauseRole::Module)
            }
            ClauseRole::Header | ClauseRole::End => (Self::Algorithm, part == ClauseRole::Header),
            ClauseRole::If | ClauseRole::Choice | ClauseRole::EndBranch => {
                (Self::Branch, part != ClauseRole::EndBranch)
            }
            ClauseRole::Loop | ClauseRole::EndLoop => (Self::Loop, part == ClauseRole::Loop),
            _ => return None,
        })
    }
}

struct OpenBlock {
    block: BlockKind,
    /// The opening clause, in the mended list.
    opener: usize,
    /// Its latest own clause: `если`, then `то`, then `иначе`.
    stage: ClauseRole,
    /// An error was reported for it, so it may lack its other words in silence.
    reported: bool,
    /// A block inside that took a closer which, by its indentation, belongs further out.
    suspect: Option<usize>,
}

struct Balancer<'a> {
    source: &'a Source,
    comments: &'a [Span],
    errors: &'a mut Vec<Diagnostic>,
    mended: Vec<Clause>,
    open: Vec<OpenBlock>,
    /// Closers minus openers of each block in this algorithm's text, less those already explained.
    surplus: [i32; 4],
    /// Closers that will come late, after their block was reported and closed.
    late: [u32; 4],
    has_begin: bool,
}

pub fn balance(
    clauses: Vec<Clause>,
    comments: &[Span],
    source: &Source,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Clause> {
    let parts: Vec<_> = clauses.iter().map(Clause::part).collect();
    let mended = Vec::with_capacity(clauses.len());
    let mut balancer = Balancer {
        source,
        comments,
        errors,
        mended,
        open: Vec::new(),
        surplus: [0; 4],
        late: [0; 4],
        has_begin: false,
    };
    for (index, clause) in clauses.into_iter().enumerate() {
        if index == 0 || parts[index] == ClauseRole::Header {
            balancer.start_algorithm(&parts[index..]);
        }
        if balancer.open.len() > limits::BLOCK_DEPTH + 2 {
            *errors = vec![Limit::BlockDepth.at(clause.span)];
            return Vec::new();
        }
        balancer.take(clause);
    }
    balancer.close_down_to(0);
    balancer.mended
}

impl Balancer<'_> {
    fn start_algorithm(&mut self, parts: &[ClauseRole]) {
        self.close_down_to(usize::from(self.find(BlockKind::Module).is_some()));
        let length = 1 + parts[1..]
            .iter()
            .take_while(|&&part| part != ClauseRole::Header)
            .count();
        self.surplus = [0; 4];
        self.late = [0; 4];
        self.has_begin = parts[..length].contains(&ClauseRole::Begin);
        for (block, opens) in parts[..length]
            .iter()
            .filter_map(|&part| BlockKind::of(part))
        {
            self.surplus[block as usize] += if opens { -1 } else { 1 };
        }
    }

    fn find(&self, block: BlockKind) -> Option<usize> {
        self.open.iter().rposition(|open| open.block == block)
    }

    fn stage(&self) -> Option<ClauseRole> {
        self.open.last().map(|open| open.stage)
    }

    fn report(&mut self, error: SyntaxError, span: Span) {
        self.errors.push(error.at(span));
    }

    /// Reports a slip of the innermost block at its opening, unless it has had its message.
    fn blame(&mut self, error: SyntaxError, span: Option<Span>) {
        let Some(open) = self.open.last_mut() else {
            return;
        };
        if !std::mem::replace(&mut open.reported, true) {
            self.errors
                .push(error.at(span.unwrap_or(self.mended[open.opener].span)));
        }
    }

    fn push(&mut self, clause: Clause) {
        let part = clause.part();
        match (BlockKind::of(part), self.open.last_mut()) {
            (Some((block, true)), _) => {
                let opener = self.mended.len();
                let reported = clause.broken;
                self.open.push(OpenBlock {
                    block,
                    opener,
                    stage: part,
                    reported,
                    suspect: None,
                });
            }
            (Some((_, false)), _) => self.pop(&clause),
            (None, Some(open))
                if !matches!(
                    part,
                    ClauseRole::Simple | ClauseRole::Use | ClauseRole::Description
                ) =>
            {
                open.stage = part
            }
            (None, _) => {}
        }
        self.mended.push(clause);
    }

    fn pop(&mut self, closer: &Clause) {
        let Some(closed) = self.open.pop() else {
            return;
        };
        let opener = self.mended[closed.opener].span;
        let outdented =
            !closer.broken && self.source.indent(closer.span) < self.source.indent(opener);
        let on_one_line = self.source.line(closer.span) == self.source.line(opener);
        let suspect = closed
            .suspect
            .or((outdented && !on_one_line).then_some(closed.opener));
        if let Some(outer) = self
            .open
            .last_mut()
            .filter(|outer| outer.block == closed.block)
        {
            outer.suspect = outer.suspect.or(suspect);
        }
    }

    fn supply(&mut self, part: ClauseRole) {
        let after = self
            .mended
            .last()
            .map(|last| last.span.after())
            .unwrap_or_default();
        self.push(Clause::stand_in(part, after));
    }

    fn take(&mut self, clause: Clause) {
        let part = clause.part();
        let span = clause.span;
        if self.finish_heading(Some(&clause)) {
            return self.push(clause);
        }
        match part {
            ClauseRole::Description => self.report(SyntaxError::DescriptionMisplaced, span),
            ClauseRole::Use if self.open.iter().any(|open| open.block != BlockKind::Module) => {
                self.report(SyntaxError::UseMisplaced, span)
            }
            ClauseRole::Module => {
                self.close_down_to(0);
                self.push(clause);
            }
            ClauseRole::Begin | ClauseRole::Given | ClauseRole::Goal
                if self.open.iter().all(|open| open.block == BlockKind::Module) =>
            {
                self.report(SyntaxError::NoHeader, span);
                self.surplus[BlockKind::Algorithm as usize] -= 1;
                self.push(Clause::stand_in(ClauseRole::Header, span));
                self.push(clause);
            }
            ClauseRole::Given => self.report(SyntaxError::ContractMisplaced("дано"), span),
            ClauseRole::Goal => self.report(SyntaxError::ContractMisplaced("надо"), span),
            ClauseRole::Begin
                if self
                    .find(BlockKind::Algorithm)
                    .is_some_and(|at| self.open[at].reported) => {}
            ClauseRole::Begin => {
                self.report(
                    SyntaxError::Stray {
                        word: "нач",
                        needs: "алг",
                    },
                    span,
                );
                self.late[BlockKind::Algorithm as usize] += 1;
            }
            ClauseRole::Then
                if self
                    .open
                    .last()
                    .is_some_and(|open| open.reported && open.stage == ClauseRole::Then) => {}
            ClauseRole::Then | ClauseRole::Else | ClauseRole::Case => self.continue_branch(clause),
            _ => match BlockKind::of(part) {
                Some((block, false)) => self.close(block, clause),
                _ => self.push(clause),
            },
        }
    }
}
