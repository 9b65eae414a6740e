//! Signs, numbers and names that cannot be.

use super::Broken;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::russian::{clip, quote};
use crate::base::source::{Source, Span};
use crate::base::spelling;
use crate::language::syntax::token::Keyword::*;
use crate::language::syntax::token::TokenKind::Keyword;
use crate::language::syntax::token::{self, Token, TokenKind};

/// In words. A longer one is not looked for, as that might take too long.
const LONGEST_NAME: usize = 16;
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// `5х`.
pub fn bad_number(span: Span, source: &Source) -> Diagnostic {
    let written = source.slice(span);
    let letters = written.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let gap = source.span_of(letters).before();
    Diagnostic::new(E03, format!("{} — не число и не имя", quote(written)))
        .hint(
            "имя не начинают с цифры; между числом и словом нужен пробел, а для умножения — знак \
             «*»",
        )
        .at(span)
        .offer([
            Candidate::new(gap, " * ").because("умножение всегда пишут со знаком «*»"),
            Candidate::new(gap, " ").because("между числом и словом нужен пробел"),
        ])
}

impl Broken<'_> {
    pub(super) fn stray_character(&self) -> Option<Diagnostic> {
        let span = self.all(TokenKind::Stray).next()?;
        let sign = self.source.slice(span).chars().next()?;
        if let Some(digit) = RAISED_DIGITS.chars().position(|raised| raised == sign) {
            let slip = Diagnostic::new(E01, "степень записана маленькой цифрой сверху")
                .hint("степень пишут двумя звёздочками: х ** 2");
            let power = Candidate::new(span, format!(" ** {digit}"));
            return Some(slip.at(span).offer([power]));
        }
        let shown = if sign.is_control() {
            format!("с кодом {}", sign as u32)
        } else {
            quote(sign)
        };
        // Any other sign may mean something, as `√` does.
        let is_punctuation = matches!(sign, '.' | '?') && span.end() == self.whole().end();
        let slip = Diagnostic::new(E01, format!("знака {shown} в языке нет"))
            .here("лишний знак")
            .hint("уберите его; текст пишут в кавычках, а пояснения — после знака «|»");
        let removal = is_punctuation.then(|| Candidate::new(span, ""));
        Some(slip.at(span).offer(removal))
    }

    pub(super) fn bad_word(&self) -> Option<Diagnostic> {
        let before = self.before();
        let found = self.found();
        let touches = before.span.end() == found.span.start();
        match (before.kind, found.kind) {
            (_, TokenKind::DigitWord) => Some(bad_number(found.span, self.source)),
            (TokenKind::Real, TokenKind::Word | TokenKind::Real) if touches => {
                Some(bad_number(before.span.to(found.span), self.source))
            }
            (TokenKind::Integer, TokenKind::Comma) if touches => self.decimal_comma(),
            _ => self.keyword_in_name(),
        }
    }

    fn decimal_comma(&self) -> Option<Diagnostic> {
        let comma = self.found().span;
        let after = self.tokens[self.stop + 1];
        let is_fraction = after.kind == TokenKind::Integer && after.span.start() == comma.end();
        (is_fraction && !self.has(TokenKind::LeftBracket)).then(|| {
            Diagnostic::new(E03, "в числе запятая вместо точки")
                .hint("дробную часть отделяют точкой: 2.5")
                .at(self.before().span.to(after.span))
                .offer([Candidate::new(comma, ".")])
        })
    }

    /// `до стены` becomes `до_стены`, in its declaration and in each use.
    fn keyword_in_name(&self) -> Option<Diagnostic> {
        let name = self.name_with_keyword()?;
        let joined = token::join(name, self.source).replace(' ', "_");
        let places = self.places_of(name).filter(|_| name.len() > 1);
        let joining = Candidate::at_each(places.map(|(_, span)| span), &joined);
        let advice = "выберите другое имя или соедините слова знаком «_»";
        let word = quote(self.text(self.found()));
        let slip = Diagnostic::new(E13, format!("слово {word} нельзя использовать в имени"))
            .here("это служебное слово языка")
            .hint(format!("{advice}, например: до_стены"))
            .at(self.found().span);
        let hint = format!("{advice}: {}", clip(&joined, 60));
        Some(slip.suggest(joining.map(|joining| joining.hint(hint))))
    }

    /// The name that a declaration was giving, if it broke at a keyword inside that.
    pub(super) fn name_with_keyword(&self) -> Option<&[Token]> {
        let (parsed, rest) = self.tokens.split_at(self.stop);
        let before = self.before().kind;
        let found = self.found().kind;
        let in_value =
            before != TokenKind::Comma && parsed.iter().any(|token| token.kind == TokenKind::Equal);
        let at_name = before.continues_name()
            || before.is_type()
            || matches!(before, TokenKind::Comma | Keyword(Algorithm | Table));
        if !(self.declares() && matches!(found, Keyword(_)) && at_name) || in_value {
            return None;
        }
        let in_name = |token: &&Token| token.kind.continues_name();
        let first = self.stop - parsed.iter().rev().take_while(in_name).count();
        let last = self.stop + rest[1..].iter().take_while(in_name).count();
        let name = &self.tokens[first..=last];

        // `цел а вещ б` lacks a comma, unless `а вещ б` is used somewhere.
        let starts_next = (found.is_type() || matches!(found, Keyword(Table | Mode(_))))
            && matches!(rest[1].kind, TokenKind::Word | Keyword(_));
        let is_use = |(before, _): (TokenKind, Span)| !before.is_type();
        let is_name = !starts_next || (first < self.stop && self.places_of(name).any(is_use));
        is_name.then_some(name)
    }

    /// Where the text has these very words, with what stands before them.
    fn places_of(&self, name: &[Token]) -> impl Iterator<Item = (TokenKind, Span)> {
        let is_same = |(a, b): (&Token, &Token)| {
            a.kind == b.kind && self.source.slice(a.span) == self.source.slice(b.span)
        };
        let runs = self.all_tokens.windows(name.len() + 1);
        runs.filter(move |run| name.len() <= LONGEST_NAME && run[1..].iter().zip(name).all(is_same))
            .map(|run| (run[0].kind, run[1].span.to(run[run.len() - 1].span)))
    }

    /// `справа нет стены`.
    pub(super) fn denied_question(&self) -> Option<Diagnostic> {
        let is_part = |token: &Token| matches!(token.kind, TokenKind::Word | Keyword(No));
        let mut runs = self.tokens.split(|token| !is_part(token));
        let run = runs.find(|run| run.len() > 1 && run.contains(&self.found()))?;
        let words = run.iter().filter(|token| token.kind == TokenKind::Word);
        let words: Vec<_> = words.copied().collect();
        if words.len() + 1 != run.len() {
            return None;
        }
        let builtins = self.dialect.all_actors().flat_map(|actor| actor.builtins);
        let questions = builtins.filter(|builtin| builtin.result.is_some());
        let affirmed = token::join(&words, self.source);
        let question = spelling::nearest(&affirmed, questions.map(|builtin| builtin.name))?;
        let opposite = self.dialect.opposite(question);
        let denied = opposite.unwrap_or_else(|| format!("не {question}"));

        let span = run[0].span.to(run[run.len() - 1].span);
        let message = format!("вопроса {} нет", quote(self.source.slice(span)));
        let slip = Diagnostic::new(E06, message).at(span);
        Some(slip.suggest([Candidate::maybe(span, &denied)]))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_is_respelt() {
        crate::language::fixes::tests::assert_mended(
            "цел а = 1¶вывод 2а → цел а = 1¶вывод 2 * а
            нц 5раз¶вниз¶кц → нц 5 раз¶вниз¶кц
            вещ х¶х := 2,5 → вещ х¶х := 2.5
            вывод 3² → вывод 3 ** 2
            вниз. → вниз
            цел наш вещ запас¶наш вещ запас := 1 → цел наш_вещ_запас¶наш_вещ_запас := 1
            цел шагов до стены¶шагов до стены := 1 → цел шагов_до_стены¶шагов_до_стены := 1
            если сверху нет стены то вверх все → если сверху свободно то вверх все",
        );
    }
}
