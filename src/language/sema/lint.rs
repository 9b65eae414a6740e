//! Warnings about lawful programs that probably do not do what was meant.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lint {
    FrozenCondition,
    Unreachable { after: Span },
    NeverCalled(String),
    SharedCounter { name: String, outer: Span },
    MisplacedMain { meant: String, first: String },
}

impl ToDiagnostic for Lint {
    fn describe(&self) -> Diagnostic {
        match self {
            Self::FrozenCondition => {
                Diagnostic::new(W20, "тело цикла не может изменить его условие")
                    .here("ответ всегда будет тем же")
                    .hint(
                        "такой цикл либо не повторится, либо не кончится; не забыт ли шаг Робота \
                         или изменение величины?",
                    )
            }
            Self::Unreachable { after } => {
                Diagnostic::new(W21, "эта команда никогда не выполнится")
                    .aside(*after, "дальше этого места выполнение не идёт")
            }
            Self::MisplacedMain { meant, first } => Diagnostic::new(
                W22,
                format!("алгоритм {} не выполняется", quote(meant)),
            )
            .hint(format!(
                "сам выполняется только первый алгоритм, {}; главный алгоритм поставьте выше всех",
                quote(first)
            )),
            Self::SharedCounter { name, outer } => Diagnostic::new(
                Code::W34,
                format!("{} уже служит счётчиком внешнего цикла", quote(name)),
            )
            .aside(*outer, "внешний цикл")
            .hint("объявите для внутреннего цикла другую величину"),
            Self::NeverCalled(name) => {
                Diagnostic::new(W22, format!("алгоритм {} нигде не вызывается", quote(name)))
                    .hint("сам выполняется только первый алгоритм; остальные вызывают по имени")
            }
        }
    }
}
