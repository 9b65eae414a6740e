//! Why the Robot refuses a command.

use super::side_name;
use crate::actors::field::Direction;
use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::{BY_CELLS, count, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RobotError {
    Wall {
        side: Direction,
        is_border: bool,
    },
    /// It is this many cells away from the drawn part of a field without a border.
    WalkedAway(i32),
    TooMuchPaint,
}

impl ToDiagnostic for RobotError {
    fn describe(&self) -> Diagnostic {
        match *self {
            Self::Wall { side, is_border } => {
                let side = side_name(side);
                let label = if is_border {
                    "эта команда выводит за границу поля"
                } else {
                    "эта команда ведёт в стену"
                };
                Diagnostic::new(Code::R01, format!("Робот разбился: {side} стена"))
                    .here(label)
                    .hint(format!("перед шагом можно спросить: «{side} свободно»"))
            }
            Self::WalkedAway(cells) => {
                let distance = count(cells as usize, BY_CELLS);
                Diagnostic::new(
                    Code::L08,
                    format!("Робот ушёл от всех стен на {distance}: это предел"),
                )
                .here("программа остановлена здесь")
                .hint("у поля нет границы: если цикл не остановит Робота, он будет идти вечно")
            }
            Self::TooMuchPaint => {
                let most = grouped(limits::PAINTED_OUTSIDE);
                Diagnostic::new(
                    Code::L07,
                    format!("достигнут предел: {most} закрашенных клеток вдали от стен"),
                )
                .hint("у поля нет границы, и Робот красит без конца")
            }
        }
    }
}
