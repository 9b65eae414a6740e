//! Faults of a course or a workbook.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CourseError {
    NotA(&'static str),
    NoSuchTask(String),
    MissingFile { task: String, path: String },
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
        }
    }
}
