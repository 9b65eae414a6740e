//! Checks that clauses open and close in order, and mends the order so that a tree can be built.
//!
//! One missing or extra word must give one message. Counting the closers that the algorithm
//! still has tells an extra one from a missing one, and indentation tells which block lacks it.

mod closers;
mod inner_words;
mod unclosed;

use super::Text;
use super::grammar::clause::{Clause, ClauseRole};
use super::slips::misplaced_use;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic, Limit, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Span;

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

    /// How a part changes the number of open blocks, of those kinds that count.
    fn nesting(part: ClauseRole, counts: impl Fn(Self) -> bool) -> i32 {
        match Self::of(part) {
            Some((block, opens)) if counts(block) => {
                if opens {
                    1
                } else {
                    -1
                }
            }
            _ => 0,
        }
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
    text: Text<'a>,
    /// The written clauses, from the one that is being taken on.
    ahead: &'a [(ClauseRole, Span)],
    errors: &'a mut Vec<Diagnostic>,
    mended: Vec<Clause>,
    open: Vec<OpenBlock>,
    /// Closers minus openers of each block in this algorithm's text, less those already explained.
    surplus: [i32; 4],
    /// Closers that will come late, after their block was reported and closed.
    late: [u32; 4],
    has_begin: bool,
}

pub fn balance(clauses: Vec<Clause>, text: Text, errors: &mut Vec<Diagnostic>) -> Vec<Clause> {
    let parts: Vec<_> = clauses
        .iter()
        .map(|clause| (clause.part(), clause.span))
        .collect();
    let mended = Vec::with_capacity(clauses.len());
    let mut balancer = Balancer {
        text,
        ahead: &parts,
        errors,
        mended,
        open: Vec::new(),
        surplus: [0; 4],
        late: [0; 4],
        has_begin: false,
    };
    for (index, clause) in clauses.into_iter().enumerate() {
        if index == 0 || clause.part() == ClauseRole::Header {
            balancer.start_algorithm();
        }
        if balancer.open.len() > limits::BLOCK_DEPTH + 2 {
            *errors = vec![Limit::BlockDepth.at(clause.span)];
            return Vec::new();
        }
        balancer.take(clause);
        balancer.ahead = &parts[index + 1..];
    }
    balancer.close_down_to(0);
    balancer.mended
}

impl Balancer<'_> {
    fn start_algorithm(&mut self) {
        self.close_down_to(usize::from(self.find(BlockKind::Module).is_some()));
        self.surplus = [0; 4];
        self.late = [0; 4];
        self.has_begin = false;
        for (index, &(part, _)) in self.ahead.iter().enumerate() {
            if index > 0 && part == ClauseRole::Header {
                break;
            }
            self.has_begin |= part == ClauseRole::Begin;
            if let Some((block, opens)) = BlockKind::of(part) {
                self.surplus[block as usize] += if opens { -1 } else { 1 };
            }
        }
    }

    fn find(&self, block: BlockKind) -> Option<usize> {
        self.open.iter().rposition(|open| open.block == block)
    }

    fn stage(&self) -> Option<ClauseRole> {
        self.open.last().map(|open| open.stage)
    }

    /// The clause before, if it is of this role and on the span's line.
    fn just_before(&self, part: ClauseRole, span: Span) -> Option<Span> {
        let source = self.text.source;
        let last = self.mended.last()?;
        (last.part() == part && source.line(last.span) == source.line(span)).then_some(last.span)
    }

    fn report(&mut self, slip: Diagnostic) {
        // Messages this far down are never shown, and each would take memory.
        if self.errors.len() < 200 * limits::MESSAGES {
            self.errors.push(slip);
        }
    }

    /// Reports a slip of the innermost block, unless it has had its message.
    fn blame(&mut self, slip: impl FnOnce(&Self, Span) -> Diagnostic) {
        if let Some(open) = self.open.last_mut()
            && !std::mem::replace(&mut open.reported, true)
        {
            let opening = self.mended[open.opener].span;
            self.report(slip(self, opening));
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
        let outdented = !closer.broken
            && self.text.source.indent(closer.span) < self.text.source.indent(opener);
        let on_one_line = self.text.source.line(closer.span) == self.text.source.line(opener);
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
            ClauseRole::Description => self.report(misplaced_description(span)),
            ClauseRole::Use if self.open.iter().any(|open| open.block != BlockKind::Module) => {
                self.report(misplaced_use(span))
            }
            ClauseRole::Module => {
                self.close_down_to(0);
                self.push(clause);
            }
            ClauseRole::Begin | ClauseRole::Given | ClauseRole::Goal
                if self.open.iter().all(|open| open.block == BlockKind::Module) =>
            {
                self.report(self.no_header(span));
                self.surplus[BlockKind::Algorithm as usize] -= 1;
                self.push(Clause::stand_in(ClauseRole::Header, span));
                self.push(clause);
            }
            ClauseRole::Given => self.report(misplaced_contract("дано", span)),
            ClauseRole::Goal => self.report(misplaced_contract("надо", span)),
            ClauseRole::Begin
                if self
                    .find(BlockKind::Algorithm)
                    .is_some_and(|at| self.open[at].reported) => {}
            ClauseRole::Begin => {
                self.report(self.stray_begin(span));
                self.late[BlockKind::Algorithm as usize] += 1;
            }
            ClauseRole::Then
                if self
                    .open
                    .last()
                    .is_some_and(|open| open.reported && open.stage == ClauseRole::Then) => {}
            ClauseRole::If if self.is_loop_heading(span) => {
                self.report(self.if_in_loop_heading(span));
                self.push(Clause::stand_in(part, span));
            }
            ClauseRole::Then | ClauseRole::Else | ClauseRole::Case => self.continue_branch(clause),
            _ => match BlockKind::of(part) {
                Some((block, false)) => self.close(block, clause),
                _ => self.push(clause),
            },
        }
    }
}

fn stray(word: &str, needs: &str, span: Span) -> Diagnostic {
    Diagnostic::new(E11, format!("для «{word}» нет своего «{needs}»"))
        .here("не к чему отнести")
        .hint(format!("уберите «{word}» или допишите выше «{needs}»"))
        .at(span)
}

fn misplaced_description(span: Span) -> Diagnostic {
    let sign = Span::new(span.start(), span.start() + 1);
    Diagnostic::new(E15, "знак «#» ставят только между «алг» и «нач»")
        .hint("комментарий начинают знаком «|»")
        .at(span)
        .offer([Candidate::new(sign, "|")])
}

fn misplaced_contract(word: &str, span: Span) -> Diagnostic {
    Diagnostic::new(E15, format!("«{word}» стоит не на месте"))
        .hint("порядок такой: алг, дано, надо, нач; проверку среди команд пишут словом «утв»")
        .at(span)
}
