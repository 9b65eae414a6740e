//! A clause that lacks the form which its first word calls for.

use super::{Broken, line};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::syntax::token::Keyword::*;
use crate::language::syntax::token::Token;
use crate::language::syntax::token::TokenKind::{
    Assign, Break, Colon, Comma, Equal, Integer, Keyword, LeftBracket, LeftParen, RightBracket,
    Word,
};

/// A construct that is written wrongly: what to say of it, and its right shape.
pub struct Form(&'static str, &'static str);

impl Form {
    const HEADER: Self = Self(
        "заголовок алгоритма записан не так",
        "у каждого параметра есть тип и имя, между параметрами запятые: алг цел сумма(цел а, цел б)",
    );
    const DECLARATION: Self = Self(
        "объявление записано не так",
        "после типа пишут имена через запятую: цел длина, ширина",
    );
    pub const TABLE: Self = Self(
        "таблица объявлена не так",
        "таблице нужны слово «таб» и от одной до трёх пар границ: целтаб т[1:10] или вещтаб \
         м[1:3, 1:3]",
    );
    pub const TABLE_VALUES: Self = Self(
        "фигурные скобки не подходят к этой величине",
        "в фигурных скобках перечисляют элементы таблицы, строку за строкой: целтаб т[1:2, 1:2] = \
         {{1, 2}, {3, 4}}",
    );
    const ASSIGNMENT: Self = Self(
        "присваивание записано не так",
        "слева от «:=» пишут имя, справа — одно значение: х := х + 1",
    );
    const FOR_LOOP: Self = Self(
        "цикл «для» записан не так",
        "образец: нц для i от 1 до 10 (в конце можно добавить: шаг 2)",
    );
    const TIMES_LOOP: Self = Self("цикл «раз» записан не так", "образец: нц 5 раз");
    const MODULE: Self = Self("после «исп» нужно имя исполнителя", "образец: исп Счётчик");
    const INPUT: Self = Self("после «ввод» нужны имена величин", "образец: ввод а, б");
    const OUTPUT: Self = Self(
        "после «вывод» не сказано, что выводить",
        "образец: вывод \"ответ: \", х, нс",
    );
}

impl ToDiagnostic for Form {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(E12, self.0).hint(self.1)
    }
}

pub fn misplaced_use(span: Span) -> Diagnostic {
    Diagnostic::new(E15, "«использовать» стоит не на месте")
        .hint("эту строку пишут в самом начале программы")
        .at(span)
}

pub fn two_commands(span: Span) -> Diagnostic {
    Diagnostic::new(E19, "две команды стоят подряд в одной строке")
        .hint("начните вторую с новой строки или разделите их точкой с запятой")
        .at(span)
}

/// For a value that stands alone after `нц`.
pub fn missing_loop_word(value: Span) -> [Candidate; 2] {
    [
        Candidate::new(value.before(), "пока ").because("после «нц» пропущено слово «пока»"),
        Candidate::new(value.after(), " раз").because("после числа пропущено слово «раз»"),
    ]
}

/// For an `если` clause, into which a command may have run. The longest condition comes first.
pub fn missing_then(clause: &[Token]) -> impl Iterator<Item = Candidate> {
    clause.iter().rev().map(|token| {
        let is_in_its_place = matches!(token.kind, Colon | Comma);
        let place = if is_in_its_place {
            token.span
        } else {
            token.span.after()
        };
        Candidate::new(place, " то").because("условие кончают словом «то»")
    })
}

impl Broken<'_> {
    pub(super) fn wrong_form(&self) -> Option<Diagnostic> {
        if let Some(word) = self.loop_word() {
            return Some(self.loop_without_start(word));
        }
        let before = self.before().kind;
        let found = self.found();
        let whole = self.whole();
        let second = self.tokens[1];
        let at_end = found.kind == Break;
        Some(match self.head() {
            Keyword(EndLoop) if second.kind == Keyword(While) => self.while_after_loop(),
            Keyword(End | EndBranch | EndLoop | Exit | Pause | Stop) => self.needless_tail(),
            _ if at_end && matches!(before, Keyword(If | Case | EndLoopIf | While)) => {
                self.no_condition()
            }
            Keyword(Loop) if second.kind == Keyword(For) => {
                let sign = self.all(Assign).chain(self.all(Equal)).next();
                let from = sign.map(|sign| line::word_for(sign, "от", self.source));
                Form::FOR_LOOP.at(whole).offer(from)
            }
            Keyword(Loop)
                if second.kind != Keyword(While) && (at_end || second.kind == Keyword(Times)) =>
            {
                let value = second.span.to(whole);
                Form::TIMES_LOOP.at(whole).offer(missing_loop_word(value))
            }
            Keyword(If | Case | Loop | EndLoopIf | Assert | Given | Goal | Output)
                if found.kind == Assign =>
            {
                Diagnostic::new(E07, "знак «:=» присваивает, а не сравнивает")
                    .hint("чтобы сравнить два значения, пишут «=»")
                    .instead(found.span, "=")
            }
            Keyword(Case) if at_end && before.ends_value() => self.case_without_colon(),
            Keyword(Use) => Diagnostic::new(E12, "после «использовать» нужно имя исполнителя")
                .hint(format!("образец: {}", self.dialect.samples.use_line))
                .at(whole),
            Keyword(Module | EndModule) => Form::MODULE.at(whole),
            Keyword(Input) if second.kind == Break => Form::INPUT.at(whole),
            Keyword(Output) if second.kind == Break => Form::OUTPUT.at(whole),
            _ if self.declares() => self.declaration()?,
            _ if before.ends_value() && self.all(Assign).count() > 1 => self.run_together(whole),
            Word | Keyword(Result)
                if found.kind == Comma && before.ends_value() && !self.has(LeftParen) =>
            {
                if self.has(Assign) {
                    Form::ASSIGNMENT.at(whole)
                } else {
                    self.run_together(found.span)
                }
            }
            Assign => Form::ASSIGNMENT.at(whole),
            _ => return None,
        })
    }

    /// The word of a loop's heading that lacks its `нц`.
    pub(super) fn loop_word(&self) -> Option<Token> {
        let last = *self.body().last()?;
        let starts_count = matches!(self.head(), Word | Integer);
        match self.head() {
            Keyword(While | For) => Some(self.tokens[0]),
            _ if starts_count && last.kind == Keyword(Times) && !self.has(Assign) => Some(last),
            _ => None,
        }
    }

    /// The `нц` of `пока х > 0 нц`.
    pub(super) fn late_loop_start(&self) -> Option<Span> {
        match line::tokens_after(self.whole(), self.source)[..] {
            [last] if last.kind == Keyword(Loop) => Some(last.span),
            _ => None,
        }
    }

    fn loop_without_start(&self, word: Token) -> Diagnostic {
        let whole = self.whole();
        let start = Candidate::new(whole.before(), "нц ");
        if let Some(late) = self.late_loop_start() {
            return Diagnostic::new(E08, "слово «нц» стоит не на своём месте")
                .hint("его пишут в начале строки")
                .at(late)
                .offer([start.and(whole.after().to(late), "")]);
        }
        let word = quote(self.text(word));
        Diagnostic::new(E08, format!("циклу {word} не хватает слова «нц»"))
            .hint("цикл начинается словом «нц» и кончается словом «кц»")
            .needs(whole, "перед этим нужно «нц»", [start])
    }

    /// `кц пока х > 0`.
    fn while_after_loop(&self) -> Diagnostic {
        let word = self.tokens[1].span;
        let condition = self.source.slice(self.tokens[2].span.to(self.whole()));
        let until = Candidate::new(word.to(self.whole()), format!("при не ({condition})"));
        Diagnostic::new(E06, "после «кц» не пишут «пока»")
            .hint("после «кц при» пишут условие выхода из цикла")
            .at(word)
            .offer([until])
    }

    fn needless_tail(&self) -> Diagnostic {
        let word = quote(self.text(self.tokens[0]));
        Diagnostic::new(E06, format!("после {word} ничего не пишут"))
            .here("лишнее")
            .hint("пояснение пишут после знака «|»")
            .at(self.tokens[1].span.to(self.whole()))
    }

    fn no_condition(&self) -> Diagnostic {
        let last = self.before();
        let message = format!("после {} не хватает условия", quote(self.text(last)));
        let question = self.dialect.samples.question;
        let hint = format!("условие пишут в этой же строке, например: {question} или х > 0");
        Diagnostic::new(E05, message)
            .here("что проверить?")
            .hint(hint)
            .at(last.span)
            .offer(line::joining_below(last.span, self.source))
    }

    fn case_without_colon(&self) -> Diagnostic {
        let samples = self.dialect.samples;
        let end = self.whole().after();
        let colon = match self.next_on_line(Then) {
            Some(then) => {
                Candidate::new(end.to(then), ":").because("вместо «то» поставьте двоеточие")
            }
            None => Candidate::new(end, ":"),
        };
        Diagnostic::new(E12, "после «при» нужны условие и двоеточие")
            .hint(format!(
                "образец: при {}: {}",
                samples.question, samples.command
            ))
            .at(self.whole())
            .offer([colon])
    }

    fn run_together(&self, span: Span) -> Diagnostic {
        let reason = "запятая команды не разделяет: нужна точка с запятой или новая строка";
        let commas = Candidate::at_each(self.all(Comma), ";");
        let gap = self.before().span.until(self.found().span);
        two_commands(span)
            .offer(commas.map(|commas| commas.because(reason)))
            .offer(Candidate::at_each(self.all(Keyword(And)), ";"))
            .offer([Candidate::new(gap, "; ")])
    }

    fn declaration(&self) -> Option<Diagnostic> {
        let before = self.before();
        let found = self.found();
        let place = if found.kind == Break {
            before.span
        } else {
            found.span
        };
        let count = |kind| self.all(kind).filter(|&span| span < found.span).count();
        let starts_next = matches!(found.kind, Keyword(_));
        let comma = starts_next.then(|| Candidate::new(before.span.after(), ","));
        Some(match self.head() {
            _ if count(LeftBracket) > count(RightBracket) => {
                Form::TABLE.at(place).offer(self.lower_bounds())
            }
            Keyword(Algorithm) => Form::HEADER.at(place).offer(comma),
            _ if found.kind == Assign && before.kind.ends_value() => {
                Diagnostic::new(E07, "в объявлении начальное значение дают знаком «=»")
                    .hint("образец: цел х = 5")
                    .instead(place, "=")
            }
            _ if before.kind.is_operator() || (before.kind, found.kind) == (Comma, Break) => {
                return None;
            }
            _ if found.kind == LeftBracket => Form::TABLE.at(place),
            _ => Form::DECLARATION.at(place).offer(comma),
        })
    }

    /// `целтаб а[5]`.
    fn lower_bounds(&self) -> Option<Candidate> {
        let mut starts = Vec::new();
        let mut is_inside = false;
        for (token, next) in self.tokens.iter().zip(&self.tokens[1..]) {
            is_inside = token.kind == LeftBracket || (is_inside && token.kind != RightBracket);
            if is_inside && matches!(token.kind, LeftBracket | Comma) {
                starts.push(next.span.before());
            }
        }
        let bounds = Candidate::at_each(starts, "1:")?;
        Some(bounds.because("в скобках пишут и первый индекс, и последний"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_clause_gets_its_form() {
        crate::language::fixes::tests::assert_mended(
            "пока снизу свободно¶вниз¶кц → нц пока снизу свободно¶вниз¶кц
            цел i¶для i от 1 до 3 нц¶вниз¶кц → цел i¶нц для i от 1 до 3¶вниз¶кц
            цел i¶нц для i := 1 до 3¶кц → цел i¶нц для i от 1 до 3¶кц
            цел i¶нц для i=1 до 3¶кц → цел i¶нц для i от 1 до 3¶кц
            3 раз¶вниз¶кц → нц 3 раз¶вниз¶кц
            нц 3¶вниз¶кц → нц 3 раз¶вниз¶кц
            нц не снизу стена¶вниз¶кц → нц пока не снизу стена¶вниз¶кц
            нц¶вниз¶кц пока снизу свободно → нц¶вниз¶кц при не (снизу свободно)
            цел а = 1¶если а := 1 то вниз все → цел а = 1¶если а = 1 то вниз все
            цел а = 1¶если а > 0 вниз все → цел а = 1¶если а > 0 то вниз все
            выбор¶при да то вниз¶все → выбор¶при да: вниз¶все
            вниз, вниз, влево → вниз; вниз; влево
            цел а¶а := 1 а := 2 → цел а¶а := 1; а := 2
            цел а := 1 → цел а = 1
            цел а вещ б → цел а, вещ б
            вещтаб м[3, 4] → вещтаб м[1:3, 1:4]",
        );
    }
}
