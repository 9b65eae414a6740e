//! Closers that are missing, extra or of the wrong kind.

use super::{Balancer, BlockKind, OpenBlock};
use crate::base::limits;
use crate::base::source::Span;
use crate::language::syntax::SyntaxError;
use crate::language::syntax::grammar::clause::{Clause, ClauseRole};

impl Balancer<'_> {
    pub(super) fn close(&mut self, block: BlockKind, closer: Clause) {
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

    pub(super) fn close_down_to(&mut self, depth: usize) {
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
