//! Broken rules and bad maps of the maze games.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    IntoWall { step: String },
    Jump { step: String },
    Garbage(String),
    NoMove,
    ReadsOutOfTurn,
    LeftEarly,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapError {
    Expected(&'static str),
    RowLength { expected: usize, found: usize },
    RowCount { expected: usize },
    BadCell,
    Second(u8),
    Missing(u8),
    OpenEdge,
    InSight,
    NoRoom,
    TooBigToSolve,
}

impl ToDiagnostic for IllegalMove {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(R15, message);
        match self {
            Self::IntoWall { step } => new(&format!("ход {step} ведёт в стену")),
            Self::Jump { step } => new(&format!("ход {step} — не в соседнюю клетку"))
                .hint("ходят на одну клетку по вертикали или горизонтали"),
            Self::Garbage(line) => new(&format!("вместо хода напечатано {}", quote(line)))
                .hint("ход — это одна латинская буква L, R, U, D или S в отдельной строке"),
            Self::NoMove => {
                new("ход не сделан").hint("запишите новые координаты в оба результата: xnew и ynew")
            }
            Self::ReadsOutOfTurn => new("программа ждёт ввода, не сделав своего хода")
                .hint("напечатайте ход и переведите строку: вывод \"R\", нс"),
            Self::LeftEarly => new("программа закончилась раньше погони")
                .hint("ходите, пока не увидите бандита или не сделаете K ходов"),
        }
    }
}

impl ToDiagnostic for MapError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F06, format!("карта не прочитана: {message}"));
        match self {
            Self::Expected(what) => new(&format!("здесь ожидается {what}")),
            Self::RowLength { expected, found } => {
                new(&format!("чисел в ряду {found}, а нужно {expected}"))
            }
            Self::RowCount { expected } => new(&format!("рядов должно быть ровно {expected}")),
            Self::BadCell => new("в клетке бывает только 0, 1, 2 или 3"),
            Self::Second(number) => new(&format!("число {number} встретилось второй раз")),
            Self::Missing(number) => {
                new(&format!("нет числа {number}")).hint("2 — бандит, 3 — детектив")
            }
            Self::TooBigToSolve => {
                let most = limits::SOLVED_CELLS;
                Diagnostic::new(
                    L07,
                    format!(
                        "достигнут предел: лучшую игру судья знает, только если свободных клеток \
                         не больше {most}"
                    ),
                )
                .hint("возьмите лабиринт поменьше или случайного соперника: random")
            }
            Self::OpenEdge => new("по краю лабиринта должны стоять стены"),
            Self::InSight => new("детектив видит бандита ещё до первого хода"),
            Self::NoRoom => new("негде поставить героя и бонус")
                .hint("нужны две свободные клетки, между которыми есть путь"),
        }
    }
}
