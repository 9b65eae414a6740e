//! Why Рисователь refuses a command.

use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::quote;
use crate::language::library::RuntimeError;

#[derive(Debug)]
pub enum PainterError {
    OffSheet {
        point: [i32; 2],
        size: [i32; 2],
    },
    WrongCount {
        count: i32,
        lengths: [usize; 2],
    },
    NoSize,
    /// With the file's name.
    NotPng(String),
    SheetTooLarge(i64, i64),
    TooManyCorners,
    FontTooLarge,
}

impl From<PainterError> for Box<RuntimeError> {
    fn from(error: PainterError) -> Self {
        RuntimeError::custom(error).into()
    }
}

impl ToDiagnostic for PainterError {
    fn describe(&self) -> Diagnostic {
        let refusal = |message: String| Diagnostic::new(Code::R18, message);
        let limit = |what| Diagnostic::new(Code::L09, format!("достигнут предел рисунка: {what}"));
        match self {
            Self::OffSheet {
                point: [x, y],
                size: [width, height],
            } => refusal(format!("точки ({x}, {y}) нет на листе")).hint(format!(
                "x бывает от 0 до {}, а y — от 0 до {}",
                width - 1,
                height - 1
            )),
            Self::WrongCount {
                count,
                lengths: [xs, ys],
            } => refusal(format!(
                "вершин у многоугольника {count}, а чисел в таблицах {xs} и {ys}"
            ))
            .hint("в каждой таблице нужно ровно по одному числу на вершину"),
            Self::NoSize => refusal("ширина и высота листа должны быть больше нуля".into()),
            Self::NotPng(name) => refusal(format!(
                "в файле {} нет рисунка PNG, или он повреждён",
                quote(name)
            ))
            .hint("откройте рисунок в графическом редакторе и сохраните его как PNG"),
            Self::SheetTooLarge(width, height) => limit(format!(
                "лист не больше {0} × {0} пикселей",
                limits::SHEET_SIDE
            ))
            .here(format!("а здесь {width} × {height}")),
            Self::TooManyCorners => limit(format!(
                "{} вершин у многоугольника",
                limits::POLYGON_CORNERS
            )),
            Self::FontTooLarge => limit(format!("шрифт не больше {} пикселей", limits::FONT_SIZE)),
        }
    }
}
