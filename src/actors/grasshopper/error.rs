//! Why Кузнечик refuses a command.

use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::grouped;

#[derive(Debug)]
pub enum GrasshopperError {
    /// The one that was written, and the two that there are.
    NoSuchJump(String, [String; 2]),
    TooFar,
    TooMuchPaint,
}

impl ToDiagnostic for GrasshopperError {
    fn describe(&self) -> Diagnostic {
        let limit = |what: String| {
            Diagnostic::new(Code::L07, format!("достигнут предел: {what}"))
                .hint("проверьте, кончается ли цикл")
        };
        match self {
            Self::NoSuchJump(written, [forward, back]) => Diagnostic::new(
                Code::E20,
                format!("у Кузнечика нет команды «{written}», есть «{forward}» и «{back}»"),
            )
            .hint("длины прыжков задаёт обстановка"),
            Self::TooFar => limit(format!(
                "Кузнечик ускакал от нуля дальше, чем на {} клеток",
                grouped(limits::GRASSHOPPER_RANGE as usize)
            )),
            Self::TooMuchPaint => limit(format!(
                "{} закрашенных клеток",
                grouped(limits::PAINTED_OUTSIDE)
            )),
        }
    }
}
