//! A block that lacks its closer, and where that belongs.

use super::{Balancer, BlockKind};
use crate::base::diagnostic::Code::E10;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::syntax::ast::LoopHead;
use crate::language::syntax::grammar::clause::ClauseKind;
use crate::language::syntax::grammar::clause::ClauseRole::*;
use crate::language::syntax::slips::line;

impl Balancer<'_> {
    /// The block that starts at the mended clause `opener` can go no further.
    pub(super) fn unclosed(&self, block: BlockKind, opener: usize) -> Diagnostic {
        let source = self.text.source;
        let (word, span) = self.opening(opener);
        let closer = block.closer().1;
        let ends = self.likely_ends(opener);
        let late = self.late_closer(block);
        let slip = match (self.ahead, late) {
            (&[(next, first), (_, second), ..], Some(late))
                if late == second && ends.len() == 1 && next != Header =>
            {
                return self.swapped(first, second);
            }
            (&[(Header, inner), ..], Some(_)) if block == BlockKind::Algorithm => {
                Diagnostic::new(E10, "один алгоритм записан внутри другого").at(inner)
            }
            _ => {
                let slip = Diagnostic::new(E10, format!("у «{word}» нет своего «{closer}»"));
                let slip = slip.here("начало здесь").at(span);
                let guess = format!("похоже, «{closer}» нужно после этого");
                if ends[0] == span {
                    slip
                } else {
                    slip.aside(ends[0], guess)
                }
            }
        };

        let closing = |&end: &Span| {
            let added = if line::tokens_after(end, source).is_empty() {
                line::addition(closer, end, span, source)
            } else {
                Candidate::new(end.after(), format!(" {closer}"))
                    .because(format!("допишите «{closer}»"))
            };
            let Some(late) = late else { return added };
            let [from, to] = [late, end].map(|span| source.line(span));
            let hint = format!("перенесите «{closer}» из строки {from} выше, после строки {to}");
            added.and(line::with_its_line(late, source), "").hint(hint)
        };
        slip.suggest(ends.iter().map(closing)).offer(
            self.start_for_end(opener)
                .filter(|_| block == BlockKind::Loop),
        )
    }

    fn swapped(&self, first: Span, second: Span) -> Diagnostic {
        let source = self.text.source;
        let [early, late] = [first, second].map(|span| source.slice(span));
        let swap = Candidate::new(first, late).and(second, early);
        let swap = match [first, second].map(|span| source.line(span)) {
            [above, below] if above == below => swap.because("поменяйте их местами"),
            [above, below] => swap.hint(format!("поменяйте местами строки {above} и {below}")),
        };
        let [early, late] = [early, late].map(quote);
        let slip = Diagnostic::new(E10, format!("{early} и {late} стоят не в том порядке"));
        slip.at(first).suggest([swap])
    }

    /// A bare `нц` inside the loop may be a slip for its `кц`.
    fn start_for_end(&self, opener: usize) -> Option<Candidate> {
        let mut inside = self.mended[opener + 1..].iter();
        let bare =
            inside.find(|clause| matches!(clause.kind, ClauseKind::Loop(LoopHead::Plain)))?;
        let number = self.text.source.line(bare.span);
        let hint = format!("в строке {number} вместо «нц» напишите «кц»");
        Some(Candidate::new(bare.span, "кц").hint(hint))
    }

    /// The block's closer, if it is written further on.
    fn late_closer(&self, block: BlockKind) -> Option<Span> {
        if block != BlockKind::Algorithm && self.surplus[block as usize] < 0 {
            return None;
        }
        let mut depth = 0;
        let closes = |&&(part, _): &&(_, Span)| {
            depth += BlockKind::nesting(part, |kind| kind == block);
            depth < 0
        };
        self.ahead.iter().find(closes).map(|&(_, span)| span)
    }

    /// The clauses after which the block may have ended, the likeliest first: where its
    /// indentation ends, before the next block of its kind, and as late as can be.
    fn likely_ends(&self, opener: usize) -> Vec<Span> {
        let source = self.text.source;
        let first = &self.mended[opener];
        let indent = source.indent(first.span);
        let mut outdented = None;
        let mut sibling = None;
        let mut last = first;
        let mut depth = 0;
        for clause in &self.mended[opener + 1..] {
            let is_written = clause.span != clause.span.after();
            if depth == 0 && is_written && matches!(first.part(), If | Choice | Loop) {
                let has_body = !matches!(last.part(), If | Choice | Loop | Then | Else | Case);
                let end = has_body.then_some(last.span);
                let is_own_word = matches!(clause.part(), Then | Else | Case);
                let is_inside = source.line(clause.span) == source.line(last.span)
                    || source.indent(clause.span) + usize::from(is_own_word) > indent;
                if !is_inside {
                    outdented.get_or_insert(end);
                }
                if clause.part() == first.part() {
                    sibling = sibling.or(end);
                }
            }
            depth += BlockKind::nesting(clause.part(), |_| true);
            if depth < 0 {
                break;
            }
            if is_written {
                last = clause;
            }
        }
        // In a block that is indented to its end, the next one of its kind is nested.
        let guesses = [outdented.flatten(), outdented.and(sibling), Some(last.span)];
        let mut ends: Vec<_> = guesses.into_iter().flatten().collect();
        ends.dedup();
        ends
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_gets_its_closer() {
        crate::language::fixes::tests::assert_mended(
            "нц 2 раз¶  вниз¶влево → нц 2 раз¶  вниз¶кц¶влево
            нц 2 раз¶вниз¶нц 3 раз¶влево¶кц → нц 2 раз¶вниз¶кц¶нц 3 раз¶влево¶кц
            нц 2 раз¶если да то¶вверх¶кц → нц 2 раз¶если да то¶вверх¶все¶кц
            нц 2 раз если да то вверх кц → нц 2 раз если да то вверх все кц
            если да¶  то вверх¶  иначе вниз¶влево → если да¶  то вверх¶  иначе вниз¶все¶влево
            нц 2 раз¶  вниз¶нц → нц 2 раз¶  вниз¶кц
            нц¶  если да то¶    выход¶  кц¶все → нц¶  если да то¶    выход¶  все¶кц
            нц¶если да то¶выход¶кц¶вниз¶все → нц¶если да то¶выход¶все¶кц¶вниз
            !алг¶нач¶вниз → !алг¶нач¶вниз¶кон
            !алг¶нач¶ф¶алг ф¶нач¶кон¶кон → !алг¶нач¶ф¶кон¶алг ф¶нач¶кон",
        );
    }
}
