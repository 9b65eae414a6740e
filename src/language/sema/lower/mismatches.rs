//! A value whose type does not fit its place.

use super::Lowerer;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Candidate, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::sema::ir::{Arithmetic, Expr, Node};
use crate::language::syntax::ast::{self, Binary, ExprKind, Unary};
use crate::language::types::Type;

/// A place that takes one type only.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Condition,
    Index,
    Bound,
    Times,
    Counter,
    Width,
}

impl Lowerer<'_> {
    /// A value for a place that takes one type.
    pub(super) fn expect(&mut self, expr: &ast::Expr, kind: Type, role: Role) -> Option<Expr> {
        let value = self.expression(expr)?;
        if value.kind == kind {
            return Some(value);
        }
        let slip = self.meant_as_integer(expr, &value, kind);
        self.refuse(slip.unwrap_or_else(|| self.wrong_type(role, value.kind, expr.span)))
    }

    pub(super) fn assigned(&mut self, expr: &ast::Expr, target: Type) -> Option<Expr> {
        let value = self.expression(expr)?;
        if value.fits(target) {
            return Some(value.widened(target));
        }
        let slip = self.meant_as_integer(expr, &value, target);
        self.refuse(slip.unwrap_or_else(|| cannot_assign(target, value.kind, expr.span)))
    }

    pub(super) fn wrong_type(&self, role: Role, found: Type, span: Span) -> Diagnostic {
        const WHOLE: &str = "целую часть числа даёт int(х), деление нацело — div(а, б)";
        let question = self.dialect.samples.question;
        let condition = format!("условие отвечает «да» или «нет», например: х > 0 или {question}");
        let (message, hint) = match role {
            Role::Condition => ("здесь нужно условие", condition.as_str()),
            Role::Index => ("индекс должен быть целым числом", WHOLE),
            Role::Bound => ("граница должна быть целым числом", WHOLE),
            Role::Times => ("число повторений должно быть целым", WHOLE),
            Role::Counter => (
                "в цикле «для» нужны целые числа",
                "счётчик объявляют как «цел»; начало, конец и шаг тоже целые",
            ),
            Role::Width => (
                "ширина и число знаков должны быть целыми",
                "образец: вывод х:8:2",
            ),
        };
        let slip = Diagnostic::new(E25, message).hint(hint);
        slip.here(format!("а это {}", described(found))).at(span)
    }

    fn meant_as_integer(&self, expr: &ast::Expr, value: &Expr, wanted: Type) -> Option<Diagnostic> {
        match wanted {
            Type::Int if is_integer_literal(expr) => Some(number_too_big(expr.span)),
            Type::Int if divides(value) && is_of_integers(value) => {
                Some(self.division_to_integer(expr))
            }
            _ => None,
        }
    }

    /// Mended only where the quotient is all of the value, so that the order of operations stays.
    fn division_to_integer(&self, value: &ast::Expr) -> Diagnostic {
        let whole = match &value.kind {
            ExprKind::Binary {
                operator: Binary::Arithmetic(Arithmetic::Divide),
                left,
                right,
                ..
            } => Some(format!(
                "div({}, {})",
                self.text(left.span),
                self.text(right.span)
            )),
            _ => None,
        };
        Diagnostic::new(E23, "деление «/» даёт вещественное число, а нужно целое")
            .here("даже 4 / 2 — это 2.0")
            .hint("деление нацело пишут так: div(а, б); для дробного ответа объявите величину как «вещ»")
            .at(value.span)
            .offer(whole.map(|call| Candidate::new(value.span, call)))
    }

    pub(super) fn bad_operands(&mut self, at: Span, left: &Expr, right: &Expr) -> Option<Expr> {
        let operator = self.text(at).to_lowercase();
        let message = format!("действие {} не подходит к этим значениям", quote(&operator));
        let hint = operand_hint(&operator, left.kind, right.kind);
        let [left, right] = [left.kind, right.kind].map(described);
        let slip = Diagnostic::new(E24, message).hint(hint);
        self.refuse(slip.here(format!("слева {left}, справа {right}")).at(at))
    }

    pub(super) fn bad_operand(&mut self, operator: Unary, operand: &Expr) -> Option<Expr> {
        let message = match operator {
            Unary::Not => "«не» ставят только перед условием",
            Unary::Plus => "«+» ставят только перед числом",
            Unary::Minus => "«-» ставят только перед числом",
        };
        let label = format!("а это {}", described(operand.kind));
        self.refuse(Diagnostic::new(E24, message).here(label).at(operand.span))
    }
}

pub(super) fn number_too_big(span: Span) -> Diagnostic {
    let hint = "целые числа бывают до 2147483647, вещественные — примерно до 1.8e308; \
                вещественное пишут с точкой: 5000000000.0";
    let slip = Diagnostic::new(E03, "число слишком велико");
    slip.hint(hint).at(span)
}

fn cannot_assign(target: Type, value: Type, span: Span) -> Diagnostic {
    use Type::{Char, Int, Real, Text};
    let hint = match (target, value) {
        (Int, Real) => "возьмите целую часть: int(х) — или объявите величину как «вещ»",
        (Char, Text) => "в «сим» помещается один символ; для строки объявите величину как «лит»",
        (Text, Int) => "число превращает в строку цел_в_лит(х)",
        (Text, Real) => "число превращает в строку вещ_в_лит(х)",
        (Int | Real, Text | Char) => {
            "числа пишут без кавычек; строку превращают в число Цел(с, 0) и Вещ(с, 0)"
        }
        _ => &format!("измените значение или объявите величину как «{value}»"),
    };
    let message = format!("в величину типа «{target}» нельзя записать значение типа «{value}»");
    let slip = Diagnostic::new(E22, message).hint(hint);
    slip.here(format!("это {}", value.meaning())).at(span)
}

fn operand_hint(operator: &str, left: Type, right: Type) -> &'static str {
    match operator {
        "и" | "или" => "с каждой стороны нужно целое условие: х = 1 или х = 2",
        _ if left.is_textual() && right.is_textual() => {
            "строки можно только соединять знаком «+» и сравнивать"
        }
        _ if left.is_textual() || right.is_textual() => {
            "строку соединяют и сравнивают только со строкой; в «вывод» части разделяют запятыми"
        }
        _ if left == Type::File || right == Type::File => {
            "файлы можно только сравнивать знаками «=» и «<>»"
        }
        _ => "условия соединяют словами «и», «или» и сравнивают друг с другом знаками «=» и «<>»",
    }
}

fn described(kind: Type) -> String {
    format!("{} ({kind})", kind.meaning())
}

fn is_integer_literal(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary(Unary::Minus, operand) => is_integer_literal(operand),
        kind => matches!(kind, ExprKind::Integer),
    }
}

fn divides(expr: &Expr) -> bool {
    match &expr.node {
        Node::Arithmetic(Arithmetic::Divide, _) => true,
        Node::Arithmetic(_, operands) => operands.iter().any(divides),
        _ => false,
    }
}

/// Whether nothing but `/` could make it real.
fn is_of_integers(expr: &Expr) -> bool {
    match &expr.node {
        Node::Arithmetic(_, operands) => operands.iter().all(is_of_integers),
        Node::Negate(operand) => is_of_integers(operand),
        Node::Constant(word) => expr.kind == Type::Int || word.real().fract() == 0.0,
        node => expr.kind == Type::Int || matches!(node, Node::Widen(_)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quotient_becomes_whole() {
        crate::language::fixes::tests::assert_mended(
            "цел а = 9¶а := (а + 1) / 2 → цел а = 9¶а := div((а + 1), 2)",
        );
    }
}
