//! The words inside a block: `нач`, `то`, `иначе` and `при`.

use super::{Balancer, BlockKind, OpenBlock};
use crate::base::source::Span;
use crate::language::syntax::SyntaxError;
use crate::language::syntax::grammar::clause::{Clause, ClauseRole};

impl Balancer<'_> {
    /// Whether `next` is the awaited word of a heading. If not, supplies that word.
    pub(super) fn finish_heading(&mut self, next: Option<&Clause>) -> bool {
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

    pub(super) fn continue_branch(&mut self, clause: Clause) {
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
}
