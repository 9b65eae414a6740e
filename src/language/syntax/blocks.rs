//! Checks that clauses open and close in order, and mends the order so that a tree can be built.
//!
//! One missing or extra word must give one message. Counting the closers that the algorithm
//! still has tells an extra one from a missing one, and indentation tells which block lacks it.

use super::SyntaxError;
use super::clause::{Clause, ClauseRole};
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

    /// Whether `next` is the awaited word of a heading. If not, supplies that word.
    fn finish_heading(&mut self, next: Option<&Clause>) -> bool {
        let part = next.map(Clause::part);
        match (self.stage(), part) {
            (
                Some(ClauseRole::Header | ClauseRole::Given | ClauseRole::Goal),
                Some(
                    ClauseRole::Given
                    | ClauseRole::Goal
                    | ClauseRole::Begin
                    | ClauseRole::Description,
                ),
            )
            | (Some(ClauseRole::If), Some(ClauseRole::Then))
            | (Some(ClauseRole::Choice), Some(ClauseRole::Case)) => return true,
            (Some(ClauseRole::Header | ClauseRole::Given | ClauseRole::Goal), _) => {
                match next.filter(|_| self.has_begin) {
                    Some(next) if next.broken => {
                        if let Some(open) = self.open.last_mut() {
                            open.reported = true;
                        }
                    }
                    Some(_) if part == Some(ClauseRole::Use) => return false,
                    Some(next) => self.blame(SyntaxError::CommandBeforeBegin, Some(next.span)),
                    None => self.blame(SyntaxError::NoBegin, None),
                }
                self.supply(ClauseRole::Begin);
            }
            (Some(ClauseRole::If), _) => {
                let opener = self.mended.len() - 1;
                let span = self.mended[opener].span;
                self.blame(
                    SyntaxError::NoThen {
                        commented_out: self.commented_then(span, next),
                    },
                    None,
                );
                // Without `то`, a command may have run into the condition.
                self.mended[opener] = Clause::stand_in(ClauseRole::If, span);
                self.supply(ClauseRole::Then);
            }
            (Some(ClauseRole::Choice), _) => {
                self.blame(SyntaxError::NoCase, None);
                self.supply(ClauseRole::Case);
            }
            _ => {}
        }
        false
    }

    fn commented_then(&self, condition: Span, next: Option<&Clause>) -> Option<Span> {
        let later = &self.comments[self
            .comments
            .partition_point(|comment| comment.start() < condition.end())..];
        let mut between = later
            .iter()
            .take_while(|comment| next.is_none_or(|next| **comment < next.span));
        let starts_with_then = |comment: &&Span| {
            self.source.slice(**comment)[1..]
                .split_whitespace()
                .next()
                .is_some_and(|word| word.to_lowercase() == "то")
        };
        between.find(starts_with_then).copied()
    }

    fn continue_branch(&mut self, clause: Clause) {
        let part = clause.part();
        let span = clause.span;
        let fits = |open: &OpenBlock| {
            matches!(
                (open.stage, part),
                (ClauseRole::Then, ClauseRole::Else)
                    | (ClauseRole::Case, ClauseRole::Else | ClauseRole::Case)
            )
        };
        let lacks_closer = |open: &OpenBlock| self.surplus[open.block as usize] < 0;
        let fitting = self.open.iter().rposition(fits);
        if let Some(at) = fitting.filter(|at| self.open[at + 1..].iter().all(lacks_closer)) {
            self.close_down_to(at + 1);
            return self.push(clause);
        }
        let error = match (part, self.stage()) {
            (ClauseRole::Else, Some(ClauseRole::Else)) => SyntaxError::SecondElse,
            (ClauseRole::Case, Some(ClauseRole::Else)) => SyntaxError::CaseAfterElse,
            (ClauseRole::Case, _) => SyntaxError::Stray {
                word: "при",
                needs: "выбор",
            },
            (ClauseRole::Then, _) => SyntaxError::Stray {
                word: "то",
                needs: "если",
            },
            _ => SyntaxError::Stray {
                word: "иначе",
                needs: "если",
            },
        };
        self.report(error, span);
        // With a `все` to spare, it is the opening word that is missing.
        if self.surplus[BlockKind::Branch as usize] > 0 {
            self.surplus[BlockKind::Branch as usize] -= 1;
            if part == ClauseRole::Then {
                // What stood for the condition has been read as a command.
                self.mended.pop_if(|last| {
                    last.part() == ClauseRole::Simple
                        && self.source.line(last.span) == self.source.line(span)
                });
            }
            self.supply(if part == ClauseRole::Case {
                ClauseRole::Choice
            } else {
                ClauseRole::If
            });
            if part == ClauseRole::Else {
                self.supply(ClauseRole::Then);
            }
            self.push(clause);
        }
    }

    fn close(&mut self, block: BlockKind, closer: Clause) {
        let kind = block as usize;
        let found = block.closer().1;
        let spare = self.surplus[kind] > 0 && block != BlockKind::Module;
        match (self.open.last(), self.find(block)) {
            (Some(top), _) if top.block == block && !(spare && self.is_early(top, &closer)) => {
                self.push(closer)
            }
            _ if spare && self.late[kind] > 0 => {
                self.late[kind] -= 1;
                self.surplus[kind] -= 1;
            }
            (Some(top), _)
                if spare
                    && top.block != BlockKind::Module
                    && self.surplus[top.block as usize] < 0 =>
            {
                let (opener, opened) = self.opening(top.opener);
                let (part, word) = top.block.closer();
                self.surplus[kind] -= 1;
                self.surplus[top.block as usize] += 1;
                self.report(
                    SyntaxError::WrongCloser {
                        found,
                        opener,
                        closer: word,
                        opened,
                    },
                    closer.span,
                );
                self.supply(part);
            }
            (_, Some(at)) if !spare => {
                self.close_down_to(at + 1);
                self.push(closer);
            }
            _ => {
                self.surplus[kind] -= 1;
                let needs = ["исп", "нач", "если", "нц"][kind];
                if !closer.broken {
                    self.report(SyntaxError::Stray { word: found, needs }, closer.span);
                }
            }
        }
    }

    /// Whether a closer stands deeper than the block that it would close.
    fn is_early(&self, open: &OpenBlock, closer: &Clause) -> bool {
        self.source.indent(closer.span) > self.source.indent(self.mended[open.opener].span)
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.finish_heading(None);
            let Some(open) = self.open.last() else { return };
            let block = open.block;
            let culprit = open.suspect.unwrap_or(open.opener);
            let (part, closer) = block.closer();
            if !open.reported && self.errors.len() < 10 * limits::MESSAGES {
                let (opener, span) = self.opening(culprit);
                self.report(
                    SyntaxError::Unclosed {
                        opener,
                        closer,
                        belongs_after: self.likely_end(culprit),
                    },
                    span,
                );
            }
            self.late[block as usize] += u32::from(self.surplus[block as usize] >= 0);
            self.surplus[block as usize] += 1;
            self.supply(part);
        }
    }

    fn opening(&self, opener: usize) -> (&'static str, Span) {
        let clause = &self.mended[opener];
        let begin = || {
            self.mended[opener..]
                .iter()
                .find(|clause| clause.part() == ClauseRole::Begin)
                .unwrap_or(clause)
        };
        match clause.part() {
            ClauseRole::Module => ("исп", clause.span),
            ClauseRole::Header => ("нач", begin().span),
            ClauseRole::If => ("если", clause.span),
            ClauseRole::Choice => ("выбор", clause.span),
            _ => ("нц", clause.span),
        }
    }

    /// The last clause that is indented as the block's own, with its line.
    fn likely_end(&self, opener: usize) -> Option<(Span, usize)> {
        let (first, rest) = self.mended[opener..].split_first()?;
        let is_written = |clause: &&Clause| clause.span != clause.span.after();
        let indent = self.source.indent(first.span);
        let mut line = self.source.line(first.span);
        let mut nested = 0;
        let inside = |clause: &&Clause| {
            let is_own_word = matches!(
                clause.part(),
                ClauseRole::Then | ClauseRole::Else | ClauseRole::Case
            );
            let depth = self.source.indent(clause.span);
            let same_line = std::mem::replace(&mut line, self.source.line(clause.span)) == line;
            let is_inside =
                nested > 0 || same_line || depth > indent || (is_own_word && depth == indent);
            nested +=
                BlockKind::of(clause.part()).map_or(0, |(_, opens)| if opens { 1 } else { -1 });
            is_inside && nested >= 0
        };
        let indented = rest
            .iter()
            .take_while(inside)
            .filter(is_written)
            .last()
            .filter(|last| last.part() != ClauseRole::Then);
        let by_indent = indented.filter(|_| {
            matches!(
                first.part(),
                ClauseRole::If | ClauseRole::Choice | ClauseRole::Loop
            )
        });
        let last = by_indent
            .or(rest.iter().rfind(is_written))
            .filter(|last| last.part() != ClauseRole::Begin)?;
        Some((last.span, self.source.line(last.span)))
    }
}
