//! Something is missing or spare between two neighbours, in a clause of any kind.

use super::{Broken, line};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::Dialect;
use crate::language::syntax::token::Keyword::*;
use crate::language::syntax::token::TokenKind;
use crate::language::syntax::token::TokenKind::Keyword;

/// Values with nothing in the gaps between them.
pub fn no_operator(span: Span, gaps: &[Span], in_list: bool) -> Diagnostic {
    let (message, hint, signs) = if in_list {
        let hint = "поставьте между ними запятую или знак действия";
        ("ничего не стоит", hint, [", ", " * "])
    } else {
        let hint = "умножение всегда пишут со знаком: 2 * х; условия соединяют словами «и», «или»";
        ("нет знака действия", hint, [" * ", " и "])
    };
    let filled = |sign| Candidate::at_each(gaps.iter().copied(), sign);
    Diagnostic::new(E06, format!("между двумя значениями {message}"))
        .here("перед этим чего-то не хватает")
        .hint(hint)
        .at(span)
        .offer(signs.into_iter().filter_map(filled))
}

pub fn misplaced_not(span: Span, dialect: Dialect) -> Diagnostic {
    let question = dialect.samples.question;
    let inside = question.replacen(' ', " не ", 1);
    let hint = format!("«не» пишут перед условием или внутри него: не {question}, {inside}");
    let slip = Diagnostic::new(E12, "«не» стоит не на месте").hint(hint);
    slip.at(span)
}

impl Broken<'_> {
    pub(super) fn gap(&self) -> Diagnostic {
        use TokenKind::{Assign, Break, Colon, Comma, LeftBracket, LeftParen};
        let before = self.before();
        let found = self.found();
        let wants_value = before.kind.is_operator()
            || matches!(
                before.kind,
                Assign | Colon | LeftParen | LeftBracket | Comma
            );
        let is_odd_keyword = matches!(found.kind, Keyword(_)) && !found.kind.is_operator();
        let after_value = self.stop > 1 && self.tokens[self.stop - 2].kind.ends_value();
        match (before.kind, found.kind) {
            _ if self.stop == 0 => self.unexpected(),
            (Keyword(Not), _) if after_value => misplaced_not(before.span, self.dialect),
            (Comma, Break) => self.trailing_comma(),
            _ if wants_value && !is_odd_keyword => self.no_value_after(),
            (value, Keyword(Not)) if value.ends_value() => misplaced_not(found.span, self.dialect),
            (value, next) if value.ends_value() && next.starts_value() => self.no_operator(),
            (_, Break) => self.no_value_after(),
            _ => self.unexpected(),
        }
    }

    fn trailing_comma(&self) -> Diagnostic {
        let comma = self.before().span;
        Diagnostic::new(E05, "после запятой ничего нет")
            .hint("уберите запятую или допишите то, что пропущено")
            .at(comma)
            .offer([Candidate::new(comma, "")])
            .offer(line::joining_below(comma, self.source))
    }

    fn no_value_after(&self) -> Diagnostic {
        let last = self.before();
        let message = format!("после {} не хватает значения", quote(self.text(last)));
        Diagnostic::new(E05, message)
            .here("что дальше?")
            .hint("допишите число, имя или выражение в этой же строке")
            .at(last.span)
            .offer(line::joining_below(last.span, self.source))
    }

    fn no_operator(&self) -> Diagnostic {
        let before = self.before();
        let found = self.found().span;
        let gap = before.span.until(found);
        let is_number = matches!(before.kind, TokenKind::Integer | TokenKind::Real);
        let is_factor = is_number && gap == gap.before();
        let in_list = matches!(self.head(), Keyword(Output | Input)) && !is_factor;
        let colon = Candidate::new(gap, ": ").because("после условия в «при» ставят двоеточие");
        no_operator(found, &[gap], in_list).offer((self.head() == Keyword(Case)).then_some(colon))
    }

    fn unexpected(&self) -> Diagnostic {
        let found = self.found();
        let word = quote(self.text(found));
        if found.kind.is_operator() {
            return Diagnostic::new(E05, format!("перед {word} не хватает значения"))
                .hint("команду нельзя переносить: она целиком стоит в одной строке")
                .at(found.span)
                .offer(line::joining_above(found.span, self.source));
        }
        let candidate = match found.kind {
            Keyword(From) => Some(Candidate::new(self.whole().before(), "для ")),
            TokenKind::Comma if self.next_on_line(Then).is_some() => {
                Some(Candidate::new(found.span, ""))
            }
            _ => None,
        };
        Diagnostic::new(E06, format!("{word} здесь стоять не может"))
            .here("лишнее или не на месте")
            .at(found.span)
            .offer(candidate)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_gap_is_filled_or_closed() {
        crate::language::fixes::tests::assert_mended(
            r#"цел а = 1¶вывод 2(а + 1) → цел а = 1¶вывод 2 * (а + 1)
            цел а = 1¶вывод а " см" → цел а = 1¶вывод а, " см"
            выбор при да вниз все → выбор при да: вниз все
            если снизу стена, то вверх все → если снизу стена то вверх все
            вывод 1,¶  2 → вывод 1, 2
            нц пока слева стена или¶  да¶вниз¶кц → нц пока слева стена или да¶вниз¶кц
            если слева стена¶или да то вниз все → если слева стена или да то вниз все
            цел к¶нц к от 1 до 3¶кц → цел к¶нц для к от 1 до 3¶кц"#,
        );
    }
}
