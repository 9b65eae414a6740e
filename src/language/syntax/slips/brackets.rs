//! A quote or a bracket that has no pair.

use super::{Broken, line};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::source::Span;
use crate::language::syntax::token::{Keyword, Token, TokenKind};

impl Broken<'_> {
    pub(super) fn unclosed_quote(&self) -> Option<Diagnostic> {
        let open = self.all(TokenKind::OpenText).next()?;
        let text = self.source.slice(open).trim_end();
        let quote = text.chars().next()?;
        // The earliest comma after which the rest makes sense is where the text ended.
        let ends = text.match_indices([',', ')']).map(|(offset, _)| offset);
        let closing = |end| Candidate::new(self.source.span_of(&text[end..]).before(), quote);
        let slip = Diagnostic::new(E02, "кавычка не закрыта")
            .here("текст начался и не кончился")
            .hint("поставьте такую же кавычку там, где кончается текст");
        Some(slip.at(open).offer(ends.chain([text.len()]).map(closing)))
    }

    pub(super) fn unpaired_bracket(&self) -> Option<Diagnostic> {
        let mut open = Vec::new();
        for (index, &token) in self.tokens.iter().enumerate() {
            if let Some(closer) = token.kind.closer() {
                open.push((index, closer));
            } else if token.kind.closes_bracket() {
                match open.last() {
                    None => return Some(self.stray_bracket(token)),
                    Some((_, (closer, _))) if *closer != token.kind => break,
                    Some(_) => drop(open.pop()),
                }
            }
        }
        let (index, (_, closer)) = open.pop()?;
        let semicolons = self.semicolons_in_header();
        Some(semicolons.unwrap_or_else(|| self.unclosed_bracket(index, closer)))
    }

    fn stray_bracket(&self, bracket: Token) -> Diagnostic {
        Diagnostic::new(E04, format!("у скобки «{}» нет пары", self.text(bracket)))
            .hint("уберите её или добавьте открывающую")
            .at(bracket.span)
            .offer([Candidate::new(bracket.span, "")])
    }

    fn unclosed_bracket(&self, index: usize, closer: char) -> Diagnostic {
        let bracket = self.tokens[index];
        let inside = &self.body()[index..];
        let is_call = index > 0 && self.tokens[index - 1].kind == TokenKind::Word;
        let sum = end_of_sum(&inside[1..]).filter(|_| !is_call);
        let ends = inside.iter().rev().map(|token| token.span.after());
        let closing = |end| Candidate::new(end, closer).because(format!("добавьте «{closer}»"));
        Diagnostic::new(E04, format!("скобка «{}» не закрыта", self.text(bracket)))
            .here("открыта здесь")
            .at(bracket.span)
            .suggest(sum.into_iter().chain(ends).map(closing))
    }

    /// `алг ф(цел а; цел б)`, where the first `;` ends the clause.
    fn semicolons_in_header(&self) -> Option<Diagnostic> {
        let rest = line::tokens_after(self.whole(), self.source);
        let end = rest.iter().rposition(|token| token.kind.closes_bracket())?;
        if self.head() != TokenKind::Keyword(Keyword::Algorithm) || rest[0].kind != TokenKind::Break
        {
            return None;
        }
        let semicolons = rest[..end]
            .iter()
            .filter(|token| token.kind == rest[0].kind);
        let commas = Candidate::at_each(semicolons.map(|token| token.span), ",");
        let slip = Diagnostic::new(E04, "между параметрами стоит точка с запятой")
            .hint("их разделяют запятой");
        Some(slip.at(rest[0].span).offer(commas))
    }
}

/// The place in `а + б / 2` where a bracket would change the value. Around all of it, it would not.
fn end_of_sum(tokens: &[Token]) -> Option<Span> {
    use TokenKind::*;
    let mut depth = 0;
    let mut is_sum = false;
    for (token, next) in tokens.iter().zip(tokens.iter().skip(1)) {
        depth += token.kind.nesting();
        match next.kind {
            _ if depth > 0 => {}
            Plus | Minus => is_sum = true,
            Star | Slash | Power if is_sum => return Some(token.span.after()),
            Comma => break,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pair_is_completed() {
        crate::language::fixes::tests::assert_mended(
            r#"вывод "Привет, мир → вывод "Привет, мир"
            цел а = 1¶вывод "а = , а → цел а = 1¶вывод "а = ", а
            цел а = 9¶а := mod(а, 2 → цел а = 9¶а := mod(а, 2)
            вывод (7 - 1 / 3 → вывод (7 - 1) / 3
            вывод sqrt(7 - 1 / 3 → вывод sqrt(7 - 1 / 3)
            вывод 2 * 3) → вывод 2 * 3
            !алг ф(цел а; цел б)¶нач¶кон → !алг ф(цел а, цел б)¶нач¶кон"#,
        );
    }
}
