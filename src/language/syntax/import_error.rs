//! Why a file that a program names is not brought in.

use std::io;

use crate::base::diagnostic::{Code, Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::{cause, quote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Unreadable {
        name: String,
        kind: io::ErrorKind,
    },
    NotProgram(String),
    Circle(String),
    /// A judged program gets nothing from the disk.
    Forbidden,
}

impl ToDiagnostic for ImportError {
    fn describe(&self) -> Diagnostic {
        let (message, hint) = match self {
            Self::Unreadable {
                kind: io::ErrorKind::FileTooLarge,
                ..
            } => return Limit::FileSize.describe(),
            Self::Unreadable { name, kind } => (
                format!("файл {} не прочитан: {}", quote(name), cause(*kind)),
                "файл ищут в папке той программы, которая его называет",
            ),
            Self::NotProgram(name) => (
                format!("в файле {} не текст программы", quote(name)),
                "нужен исходный текст: файл .kum",
            ),
            Self::Circle(name) => (
                format!(
                    "файл {} подключает сам себя, прямо или через другие файлы",
                    quote(name)
                ),
                "уберите эту строку или вынесите общее в отдельный файл",
            ),
            Self::Forbidden => (
                "здесь программа не может подключать другие файлы".into(),
                "перенесите нужные алгоритмы в саму программу",
            ),
        };
        Diagnostic::new(Code::E39, message).hint(hint)
    }
}
