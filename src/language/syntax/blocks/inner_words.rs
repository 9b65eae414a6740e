//! The words inside a block: `нач`, `то`, `иначе` and `при`.

use super::{Balancer, BlockKind, OpenBlock, stray};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::source::Span;
use crate::language::syntax::grammar::clause::{Clause, ClauseRole};
use crate::language::syntax::slips::{line, missing_then};
use crate::language::syntax::token::{Keyword, Token, TokenKind};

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
                    Some(next) => self.blame(|_, _| {
                        Diagnostic::new(E15, "команда стоит выше слова «нач»")
                            .hint("объявления и команды пишут между «нач» и «кон»")
                            .at(next.span)
                    }),
                    None => self.blame(Self::no_begin),
                }
                self.supply(ClauseRole::Begin);
            }
            (Some(ClauseRole::If), _) => {
                let opener = self.mended.len() - 1;
                let span = self.mended[opener].span;
                self.blame(Self::no_then);
                // Without `то`, a command may have run into the condition.
                self.mended[opener] = Clause::stand_in(ClauseRole::If, span);
                self.supply(ClauseRole::Then);
            }
            (Some(ClauseRole::Choice), _) => {
                self.blame(|_, choice| {
                    Diagnostic::new(E17, "после «выбор» должно идти «при»")
                        .hint("образец: выбор при х > 0: у := 1 при х < 0: у := -1 все")
                        .at(choice)
                });
                self.supply(ClauseRole::Case);
            }
            _ => {}
        }
        false
    }

    fn no_begin(&self, header: Span) -> Diagnostic {
        let last = self.mended[self.mended.len() - 1].span;
        Diagnostic::new(E16, "у алгоритма нет слова «нач»")
            .hint("команды алгоритма пишут между «нач» и «кон»")
            .needs(
                header,
                "после заголовка нужно «нач»",
                [line::addition("нач", last, header, self.text.source)],
            )
    }

    pub(super) fn no_header(&self, first: Span) -> Diagnostic {
        let header = format!("алг\n{}", line::indent(first, self.text.source));
        let number = self.text.source.line(first);
        let hint = format!("допишите «алг» перед строкой {number}");
        Diagnostic::new(E16, "у алгоритма нет заголовка")
            .hint("алгоритм начинается строкой со словом «алг»")
            .at(first)
            .offer([Candidate::new(first.before(), header).hint(hint)])
    }

    pub(super) fn stray_begin(&self, begin: Span) -> Diagnostic {
        use Keyword::{For, Times, While};
        let rest = line::tokens_after(begin, self.text.source);
        match [rest.first(), rest.last()].map(|token| token.map(|token| token.kind)) {
            [Some(TokenKind::Keyword(Keyword::Loop)), _] => stray("нач", "алг", begin),
            [Some(TokenKind::Keyword(While | For)), _] | [_, Some(TokenKind::Keyword(Times))] => {
                Diagnostic::new(E11, "цикл начат словом «нач»")
                    .hint("цикл начинается словом «нц», а «нач» начинает алгоритм")
                    .instead(begin, "нц")
            }
            _ => stray("нач", "алг", begin),
        }
    }

    fn no_then(&self, condition: Span) -> Diagnostic {
        let source = self.text.source;
        if let Some((comment, then)) = self.commented_then(condition) {
            return Diagnostic::new(E09, "слово «то» попало в комментарий")
                .here("у этого «если» нет «то»")
                .aside(comment, "всё после «|» компьютер не читает")
                .hint("уберите знак «|» перед «то»")
                .at(condition)
                .offer([Candidate::new(comment.before().until(then), "")]);
        }
        let samples = self.text.dialect.samples;
        Diagnostic::new(E09, "после условия нет слова «то»")
            .hint(format!(
                "образец: если {} то {} все",
                samples.question, samples.command
            ))
            .needs(
                condition,
                "после этого нужно «то»",
                missing_then(&line::tokens_in(condition, source)),
            )
    }

    /// A comment before the next clause that starts with `то`, and that word.
    fn commented_then(&self, condition: Span) -> Option<(Span, Span)> {
        let (source, comments) = (self.text.source, self.text.comments);
        let later = &comments[comments.partition_point(|&comment| comment < condition.after())..];
        let is_before_next =
            |comment: &&Span| self.ahead.first().is_none_or(|next| **comment < next.1);
        later
            .iter()
            .take_while(is_before_next)
            .find_map(|&comment| {
                let word = source.slice(comment)[1..].split_whitespace().next()?;
                (word.to_lowercase() == "то").then(|| (comment, source.span_of(word)))
            })
    }

    /// `нц если х > 0`, with no `все` for it and no command on its line.
    pub(super) fn is_loop_heading(&self, condition: Span) -> bool {
        let source = self.text.source;
        let is_then = |token: &Token| token.kind == TokenKind::Keyword(Keyword::Then);
        self.surplus[BlockKind::Branch as usize] < 0
            && self
                .just_before(ClauseRole::Loop, condition)
                .is_some_and(|start| line::tokens_in(start, source).len() == 1)
            && line::tokens_after(condition, source).iter().all(is_then)
    }

    pub(super) fn if_in_loop_heading(&self, condition: Span) -> Diagnostic {
        let source = self.text.source;
        let word = line::tokens_in(condition, source)[0].span;
        let mut heading = Candidate::new(word, "пока");
        for then in line::tokens_after(condition, source) {
            heading = heading.and(condition.after().to(then.span), "");
        }
        Diagnostic::new(E09, "в заголовке цикла стоит «если»")
            .hint("условие цикла пишут после слов «нц пока»")
            .at(word)
            .offer([heading])
    }

    fn stray_then(&self, then: Span) -> Diagnostic {
        if let Some(heading) = self.just_before(ClauseRole::Loop, then) {
            return Diagnostic::new(E11, "в заголовке цикла не пишут «то»")
                .hint("уберите «то»")
                .at(then)
                .offer([Candidate::new(heading.after().to(then), "")]);
        }
        let opening = self.just_before(ClauseRole::Simple, then).map(|condition| {
            let number = self.text.source.line(condition);
            Candidate::new(condition.before(), "если ")
                .because(format!("допишите «если» в начале строки {number}"))
        });
        stray("то", "если", then).offer(opening)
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
        let slip = match (part, self.stage()) {
            (ClauseRole::Else, Some(ClauseRole::Else)) => {
                Diagnostic::new(E11, "второе «иначе» в одной команде")
                    .hint("«иначе» бывает только одно; для многих вариантов есть команда «выбор»")
                    .at(span)
            }
            (ClauseRole::Case, Some(ClauseRole::Else)) => {
                Diagnostic::new(E11, "«при» стоит после «иначе»")
                    .hint("«иначе» пишут последним, после всех «при»")
                    .at(span)
            }
            (ClauseRole::Case, _) => stray("при", "выбор", span),
            (ClauseRole::Then, _) => self.stray_then(span),
            _ => stray("иначе", "если", span),
        };
        self.report(slip);
        // With a `все` to spare, it is the opening word that is missing.
        if self.surplus[BlockKind::Branch as usize] > 0 {
            self.surplus[BlockKind::Branch as usize] -= 1;
            if part == ClauseRole::Then && self.just_before(ClauseRole::Simple, span).is_some() {
                // What stood for the condition has been read as a command.
                self.mended.pop();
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_is_added_replaced_or_removed() {
        crate::language::fixes::tests::assert_mended(
            "!алг¶вниз¶кон → !алг¶нач¶вниз¶кон
            !нач¶вниз¶кон → !алг¶нач¶вниз¶кон
            нач пока снизу свободно¶вниз¶кц → нц пока снизу свободно¶вниз¶кц
            если снизу стена вверх все → если снизу стена то вверх все
            если снизу стена | то¶вверх¶все → если снизу стена то¶вверх¶все
            снизу стена то¶вверх¶все → если снизу стена то¶вверх¶все
            нц если снизу свободно то¶вниз¶кц → нц пока снизу свободно¶вниз¶кц
            нц пока снизу свободно то¶вниз¶кц → нц пока снизу свободно¶вниз¶кц",
        );
    }
}
