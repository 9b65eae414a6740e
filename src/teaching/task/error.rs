//! Faults of a task or a course, for which no pupil is to blame.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CourseError {
    BrokenXml,
    BrokenDocument,
    NotA(&'static str),
    MissingFile { task: String, path: String },
    NoTemplate { task: String },
    BrokenChecker { task: String },
    StrandedLine,
    NoText,
}

impl ToDiagnostic for TaskError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F07, format!("ошибка в задаче: {message}"));
        const SAMPLE: &str = "работающий образец создаёт команда alg task new";
        match self {
            Self::NoVersion => new("файл должен начинаться строкой «задача 1»").hint(SAMPLE),
            Self::NewerVersion(version) => new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg"),
            Self::UnknownLine => new("непонятная строка").hint("после «название: …» идут разделы [условие], [поле] или [генератор], [решение]"),
            Self::SecondSection => new("такой раздел уже был").hint("повторять можно только раздел [поле]"),
            Self::NoFields => new("нет ни раздела [поле], ни раздела [генератор]").hint(SAMPLE),
            Self::FieldsAndGenerator => new("есть и [поле], и [генератор]").hint("оставьте что-то одно"),
            Self::NoSolution => new("нет раздела [решение]").hint("образцовое решение показывает, что задача решается на каждом поле"),
            Self::BadStretch => new("растяжение записано не так").hint("образцы: «столбец 2: от 1», «строка 3: от 0 до 5»"),
            Self::StretchOutside => new("такого столбца или строки на рисунке нет").hint("их считают от 1"),
            Self::RobotMayVanish => new("здесь стоит Робот, поэтому длина не может быть нулевой"),
            Self::NoGoal => new("на поле нет цели").hint("отметьте знаком «*» клетки, которые надо закрасить, или буквой «Б» клетку, где надо остановиться"),
            Self::BrokenProgram(section) => new(&format!("в разделе [{section}] есть ошибки")),
            Self::GeneratorFailed { case } => new(&format!("генератор не построил поле {case}")),
            Self::NoStart => new("генератор не поставил Робота").hint("добавьте команду старт(x, y)"),
            Self::EmptyFamily => new("генератор не построил ни одного поля"),
            Self::ModelFails { case, reason } => new(&format!("образцовое решение не проходит поле {case}: {reason}")).hint("исправьте решение или поле; работы учеников не проверялись"),
        }
    }
}

impl ToDiagnostic for CourseError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F08, message);
        match self {
            Self::BrokenXml => new("файл повреждён: нарушена разметка XML"),
            Self::BrokenDocument => new("документ повреждён или защищён паролем"),
            Self::NotA(what) => new(&format!("это не {what} КуМира")),
            Self::MissingFile { task, path } => new(&format!(
                "задание {} ссылается на файл {}, которого нет",
                quote(task),
                quote(path)
            )),
            Self::BrokenChecker { task } => new(&format!(
                "ошибка в курсе: проверка задания {} написана с ошибками",
                quote(task)
            ))
            .hint("исправьте заготовку; работа ученика здесь ни при чём"),
            Self::StrandedLine => {
                new("скрытая команда стоит внутри алгоритма, который пишет ученик")
                    .hint("перенесите её в алгоритм «@тестирование»")
            }
            Self::NoText => new("в документе нет текста")
                .hint("если программа вставлена картинкой, её придётся прочитать самому"),
            Self::NoTemplate { task } => {
                new(&format!("у задания {} нет заготовки с проверкой", quote(task)))
            }
        }
    }
}
