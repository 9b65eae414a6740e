//! Files that cannot be read as what they were given for, and wrong calls.

use std::io;

use super::Code::*;
use super::{Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::cause;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Unreadable(io::ErrorKind),
    Unwritable(io::ErrorKind),
    WrongCall { message: String, hint: String },
}

impl ToDiagnostic for FileError {
    fn describe(&self) -> Diagnostic {
        match self {
            Self::Unreadable(io::ErrorKind::FileTooLarge) => Limit::FileSize.describe(),
            Self::Unreadable(kind) => {
                Diagnostic::new(F01, format!("не удалось прочитать: {}", cause(*kind)))
            }
            Self::Unwritable(kind) => {
                Diagnostic::new(F04, format!("не удалось записать: {}", cause(*kind)))
            }
            Self::WrongCall { message, hint } => Diagnostic::new(F05, message).hint(hint),
        }
    }
}
