//! Faults of a course or a workbook, and answers that are not read.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CourseError {
    NotA(&'static str),
    NoSuchTask(String),
    MissingFile { task: String, path: String },
    NoTemplate { task: String },
    BrokenChecker { task: String },
    ChangedCommands,
}

impl ToDiagnostic for CourseError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F08, message);
        match self {
            Self::NoSuchTask(id) => {
                Diagnostic::new(F05, format!("в курсе нет задания {}", quote(id)))
            }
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
            Self::ChangedCommands => {
                Diagnostic::new(E40, "изменены или убраны защищённые команды заготовки")
                    .hint("верните их на место: они входят в условие задачи")
            }
            Self::NoTemplate { task } => new(&format!(
                "у задания {} нет заготовки с проверкой",
                quote(task)
            )),
        }
    }
}
