//! Closers that are extra, early or of the wrong kind.

use super::{Balancer, BlockKind, OpenBlock, stray};
use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::language::syntax::grammar::clause::{Clause, ClauseKind, ClauseRole};
use crate::language::syntax::slips::line;

impl Balancer<'_> {
    pub(super) fn close(&mut self, block: BlockKind, closer: Clause) {
        let kind = block as usize;
        let found = block.closer().1;
        let spare = self.surplus[kind] > 0 && block != BlockKind::Module;
        match (self.open.last(), self.find(block)) {
            (Some(top), _) if top.block == block && spare && self.cuts_short(top) => {
                self.surplus[kind] -= 1;
                let slip = Diagnostic::new(Code::E11, format!("«{found}» стоит слишком рано"));
                self.report(slip.at(closer.span).suggest(self.removal(found, &closer)));
            }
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
                let message = format!("«{opener}» закрывают словом «{word}», а не «{found}»");
                let slip = Diagnostic::new(Code::E11, message).instead(closer.span, word);
                self.report(slip.aside(opened, "начало здесь"));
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
                    let removal = self.removal(found, &closer);
                    self.report(stray(found, needs, closer.span).offer(removal));
                }
            }
        }
    }

    /// Not of `кц при`, whose condition would be lost.
    fn removal(&self, word: &str, closer: &Clause) -> Option<Candidate> {
        let source = self.text.source;
        let hint = format!(
            "уберите лишнее «{word}» в строке {}",
            source.line(closer.span)
        );
        let is_bare = !matches!(closer.kind, ClauseKind::EndLoop(Some(_)));
        is_bare.then(|| Candidate::new(line::with_its_line(closer.span, source), "").hint(hint))
    }

    /// Whether what follows the block's closer can only be a part of that block.
    fn cuts_short(&self, open: &OpenBlock) -> bool {
        use ClauseRole::*;
        let mut following = self.ahead[1..].iter().map(|&(part, _)| part);
        let outer = self.open.iter().nth_back(1).map(|outer| outer.stage);
        match (open.stage, following.next()) {
            (Then, Some(Else)) | (Case, Some(Else | Case)) => !matches!(outer, Some(Then | Case)),
            (Begin, Some(Simple | If | Choice | Loop)) => {
                self.late[BlockKind::Algorithm as usize] == 0
                    && following.find(|part| matches!(part, Header | Begin | End)) == Some(End)
            }
            _ => false,
        }
    }

    /// Whether a closer stands deeper than the block that it would close.
    fn is_early(&self, open: &OpenBlock, closer: &Clause) -> bool {
        self.text.source.indent(closer.span)
            > self.text.source.indent(self.mended[open.opener].span)
    }

    pub(super) fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.finish_heading(None);
            let Some(open) = self.open.last() else { return };
            let block = open.block;
            let culprit = open.suspect.unwrap_or(open.opener);
            if !open.reported && self.errors.len() < 10 * limits::MESSAGES {
                self.report(self.unclosed(block, culprit));
            }
            self.late[block as usize] += u32::from(self.surplus[block as usize] >= 0);
            self.surplus[block as usize] += 1;
            self.supply(block.closer().0);
        }
    }

    pub(super) fn opening(&self, opener: usize) -> (&'static str, Span) {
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
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_closer_is_replaced_or_removed() {
        crate::language::fixes::tests::assert_mended(
            "если да то¶вверх¶кц → если да то¶вверх¶все
            нц 2 раз¶вниз¶кц¶кц → нц 2 раз¶вниз¶кц
            если да то¶вверх¶все¶иначе¶вниз¶все → если да то¶вверх¶иначе¶вниз¶все
            вверх¶кон¶вниз → вверх¶вниз",
        );
    }
}
