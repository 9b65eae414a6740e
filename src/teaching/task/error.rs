//! Faults of a task, for which no pupil is to blame.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, Remedy, ToDiagnostic};
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TaskError {
    NoVersion,
    NewerVersion(String),
    UnknownLine,
    SecondSection,
    NoFields,
    FieldsAndGenerator,
    NoSolution,
    BadStretch,
    StretchOutside,
    RobotMayVanish,
    NoGoal,
    BrokenProgram(&'static str),
    GeneratorFailed { case: String },
    NoStart,
    EmptyFamily,
    ModelFails { case: String, reason: String },
}

impl ToDiagnostic for TaskError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F07, format!("ошибка в задаче: {message}"));
        match self {
            Self::NoVersion => {
                new("файл должен начинаться строкой «задача 1»").remedy(Remedy::SeeSampleTask)
            }
            Self::NewerVersion(version) => {
                new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg")
            }
            Self::UnknownLine => new("непонятная строка").hint(
                "после «название: …» идут разделы [условие], [поле] или [генератор], [решение]",
            ),
            Self::SecondSection => {
                new("такой раздел уже был").hint("повторять можно только раздел [поле]")
            }
            Self::NoFields => {
                new("нет ни раздела [поле], ни раздела [генератор]").remedy(Remedy::SeeSampleTask)
            }
            Self::FieldsAndGenerator => {
                new("есть и [поле], и [генератор]").hint("оставьте что-то одно")
            }
            Self::NoSolution => new("нет раздела [решение]")
                .hint("образцовое решение показывает, что задача решается на каждом поле"),
            Self::BadStretch => new("растяжение записано не так")
                .hint("образцы: «столбец 2: от 1», «строка 3: от 0 до 5»"),
            Self::StretchOutside => {
                new("такого столбца или строки на рисунке нет").hint("их считают от 1")
            }
            Self::RobotMayVanish => new("здесь стоит Робот, поэтому длина не может быть нулевой"),
            Self::NoGoal => new("на поле нет цели").hint(
                "отметьте знаком «*» клетки, которые надо закрасить, или буквой «Б» клетку, где \
                 надо остановиться",
            ),
            Self::BrokenProgram(section) => new(&format!("в разделе [{section}] есть ошибки")),
            Self::GeneratorFailed { case } => new(&format!("генератор не построил поле {case}")),
            Self::NoStart => {
                new("генератор не поставил Робота").hint("добавьте команду старт(x, y)")
            }
            Self::EmptyFamily => new("генератор не построил ни одного поля"),
            Self::ModelFails { case, reason } => new(&format!(
                "образцовое решение не проходит поле {case}: {reason}"
            ))
            .hint("исправьте решение или поле; работы учеников не проверялись"),
        }
    }
}
