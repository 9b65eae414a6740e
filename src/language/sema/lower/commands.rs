//! A value in the place of a command, and a command in that of a value.

use super::Lowerer;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::sema::ir::{AlgorithmId, Callee};
use crate::language::syntax::ast::{Binary, Comparison, Expr, ExprKind};
use crate::language::syntax::slips::{self, line};
use crate::language::syntax::token::{Keyword, TokenKind};

/// In the order in which a pupil is likely to have meant them.
pub(super) const TYPES: [&str; 4] = ["цел", "вещ", "лог", "лит"];

/// The `=` of what was meant as an assignment.
fn mistaken_equals(expr: &Expr) -> Option<Span> {
    let ExprKind::Binary {
        operator, at, left, ..
    } = &expr.kind
    else {
        return None;
    };
    let is_target = matches!(
        left.kind,
        ExprKind::Name { .. } | ExprKind::Index { .. } | ExprKind::Result
    );
    if is_target && *operator == Binary::Compare(Comparison::Equal) {
        Some(*at)
    } else {
        mistaken_equals(left)
    }
}

impl Lowerer<'_> {
    /// `х = 5` as a command.
    pub(super) fn equals_for_assign(&self, command: &Expr) -> Option<Diagnostic> {
        let equals = mistaken_equals(command)?;
        let slip = Diagnostic::new(E07, "знак «=» сравнивает, а не присваивает")
            .hint("чтобы дать величине значение, пишут «:=»")
            .offer(self.as_loop_heading(command.span));
        Some(slip.instead(equals, ":="))
    }

    pub(super) fn question_as_command(&self, question: Span) -> Diagnostic {
        let text = self.text(question);
        let sample = quote(format!("если {text} то … все"));
        let opening = |words| {
            Candidate::new(question.before(), format!("{words} "))
                .because(format!("перед вопросом пропущено «{words}»"))
        };
        Diagnostic::new(E28, format!("{} — вопрос, а не команда", quote(text)))
            .here("ответ никуда не идёт")
            .hint(format!(
                "вопрос задают после «если» или «нц пока»: {sample}"
            ))
            .at(question)
            .offer(self.as_loop_heading(question))
            .offer(["если", "нц пока"].map(opening))
    }

    pub(super) fn value_as_command(&self, value: Span) -> Diagnostic {
        Diagnostic::new(E28, "это значение, а не команда")
            .here("с ним ничего не делают")
            .hint("присвойте его величине знаком «:=» или напечатайте командой «вывод»")
            .at(value)
            .offer(self.as_loop_heading(value))
    }

    /// A value after a bare `нц` is read as the loop's first command.
    fn as_loop_heading(&self, value: Span) -> Vec<Candidate> {
        match line::tokens_before(value, self.source).last() {
            Some(word) if word.kind == TokenKind::Keyword(Keyword::Loop) => {
                slips::missing_loop_word(value).into()
            }
            _ => Vec::new(),
        }
    }

    /// Brackets after an algorithm that has no parameters. One value in them may be a count.
    pub(super) fn needless_values(&self, name: &str, values: &[Expr], call: Span) -> Diagnostic {
        let repetition = match values {
            [times] => Some(self.repetition(call, name, self.source.slice(times.span))),
            _ => None,
        };
        Diagnostic::new(E26, format!("{} пишут без скобок и значений", quote(name)))
            .hint("чтобы повторить команду, нужен цикл: нц 3 раза … кц")
            .at(call)
            .offer(repetition)
    }

    pub(super) fn repetition(&self, span: Span, command: &str, times: &str) -> Candidate {
        let indent = line::indent(span, self.source);
        let text = format!("нц {times} раз\n{indent}  {command}\n{indent}кц");
        let sample = quote(format!("нц {times} раз {command} кц"));
        Candidate::new(span, text).hint(format!("чтобы повторить команду, нужен цикл: {sample}"))
    }

    pub(super) fn command_as_value(&self, callee: Callee, call: Span) -> Diagnostic {
        let message = format!(
            "{} — команда, она ничего не отвечает",
            quote(self.text(call))
        );
        let slip = Diagnostic::new(E29, message).here("здесь нужно значение или условие");
        let slip = slip.at(call);
        match callee {
            Callee::Algorithm(id) => slip
                .hint("свой алгоритм отвечает, если у него есть тип: алг цел …")
                .offer(self.result_types(id)),
            Callee::Builtin(builtin) if self.dialect.implicit.find(builtin.name).is_some() => slip
                .hint(format!(
                    "вопрос задают так: {}",
                    self.dialect.samples.question
                )),
            Callee::Builtin(_) => slip.hint("команду пишут саму по себе, отдельной строкой"),
        }
    }

    pub(super) fn no_result_here(&self, result: Span) -> Diagnostic {
        let scope = self.algorithm.iter();
        Diagnostic::new(E32, "у этого алгоритма нет «знач»")
            .hint("«знач» есть только у алгоритма с типом в заголовке: алг цел сумма")
            .at(result)
            .offer(scope.flat_map(|scope| self.result_types(scope.id)))
    }

    /// The header with each likely type. The main algorithm has nobody to answer.
    fn result_types(&self, id: AlgorithmId) -> Vec<Candidate> {
        let header = self.tree.algorithm(id).span;
        let words = self.source.slice(header).split_once(char::is_whitespace);
        let Some((_, rest)) = words.filter(|_| self.tree.main != Some(id)) else {
            return Vec::new();
        };
        let number = self.source.line(header);
        let typed = |kind| {
            let hint = format!("чтобы алгоритм отвечал, в строке {number} нужен тип ответа");
            Candidate::new(self.source.span_of(rest).before(), format!("{kind} ")).because(hint)
        };
        TYPES.map(typed).into()
    }

    pub(super) fn own_name_for_result(name: Span) -> Diagnostic {
        Diagnostic::new(
            E31,
            "результат присваивают не имени алгоритма, а слову «знач»",
        )
        .hint("образец: знач := х + 1")
        .instead(name, "знач")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_command_or_a_value_is_mended() {
        crate::language::fixes::tests::assert_mended(
            "цел а¶а = 3 → цел а¶а := 3
            цел а = 0¶нц а = 0¶выход¶кц → цел а = 0¶нц пока а = 0¶выход¶кц
            цел а = 2¶нц а¶вниз¶кц → цел а = 2¶нц а раз¶вниз¶кц
            нц снизу свободно¶вниз¶кц → нц пока снизу свободно¶вниз¶кц
            снизу свободно¶то вниз¶все → если снизу свободно¶то вниз¶все
            вниз(2) → нц 2 раз¶  вниз¶кц
            !алг цел ф¶нач¶ф := 1¶кон → !алг цел ф¶нач¶знач := 1¶кон
            вывод ф¶кон¶алг ф¶нач¶знач := 0.5 → вывод ф¶кон¶алг вещ ф¶нач¶знач := 0.5",
        );
    }
}
