//! Why a field is not read or made.

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, Remedy, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldError {
    NoSize,
    NoRobotLine,
    Expected(&'static str),
    ShortLine,
    LongLine,
    RobotOutside { width: i32, height: i32 },
    CellOutside { width: i32, height: i32 },
    NewerVersion(String),
    UnknownLine,
    NoDrawing,
    NoBottom,
    Picture,
    Tab,
    CornerMisplaced,
    RuleExpected,
    BrokenWall,
    WallMisplaced,
    PastTheEdge,
    UnknownSign(char),
    TwoLetters,
    NoRobot,
    SecondRobot,
    OpenBorder,
}

impl ToDiagnostic for FieldError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F03, format!("поле не прочитано: {message}"));
        const CELL_LINE: &str = "строка клетки: x y стены закраска радиация температура, затем по \
                                 желанию две буквы и метка";
        const SAMPLE: &str = "чередуйте строки вида «+---+   +» и «| @   # |»";
        match self {
            Self::NoSize => new("нет строки с шириной и высотой")
                .hint("файл .fil начинается с двух чисел, например: 7 7"),
            Self::NoRobotLine => new("нет строки с положением Робота")
                .hint("после размеров идут два числа: x и y Робота; возможно, файл обрезан"),
            Self::Expected(what) => new(&format!("здесь ожидается {what}")),
            Self::ShortLine => new("в строке не хватает чисел").hint(CELL_LINE),
            Self::LongLine => new("в строке есть лишнее").hint(CELL_LINE),
            Self::RobotOutside { width, height } => {
                new(&format!("Робот стоит вне поля {width}×{height}"))
                    .hint("в .fil клетки считают от 0")
            }
            Self::CellOutside { width, height } => {
                new(&format!("клетка лежит вне поля {width}×{height}"))
                    .hint("в .fil клетки считают от 0, в .field — от 1")
            }
            Self::NewerVersion(version) => {
                new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg")
            }
            Self::UnknownLine => new("непонятная строка").hint(
                "кроме рисунка бывают строки «поле 1», «граница: нет», «клетка 2 3: радиация 1.5» \
                 и комментарии после «;»",
            ),
            Self::NoDrawing => new("нет рисунка").hint(SAMPLE),
            Self::NoBottom => new("у рисунка нет нижней строки со знаками «+»").hint(SAMPLE),
            Self::Picture => new("это картинка для экрана, а не файл с полем")
                .hint(
                    "поле рисуют знаками «+», «-» и «|», чередуя строки вида «+---+   +» и «| @   \
                     # |»",
                )
                .remedy(Remedy::SeeSampleField),
            Self::Tab => {
                new("в рисунке есть табуляция, и столбцы не сходятся").hint("замените её пробелами")
            }
            Self::CornerMisplaced => new("углы клеток сдвинуты")
                .hint("каждый «+» должен стоять точно под «+» первой строки рисунка"),
            Self::RuleExpected => new("под рядом клеток нет строки с «+»").hint(SAMPLE),
            Self::BrokenWall => new("стена нарисована не целиком")
                .hint("между двумя «+» стоят либо одни «-», либо одни пробелы"),
            Self::WallMisplaced => new("стена или знак сдвинуты")
                .hint("«|» ставят точно под «+», а остальные знаки — между ними"),
            Self::PastTheEdge => new("строка выходит за край рисунка"),
            Self::UnknownSign(sign) => new(&format!("непонятный знак {}", quote(sign))).hint(
                "в клетке бывают «@» (Робот), «#» (закрашена), «*» (метка) и одна буква или цифра",
            ),
            Self::TwoLetters => {
                new("в клетке две буквы").hint("вторую задают строкой «клетка 2 3: нижняя буква Б»")
            }
            Self::NoRobot => new("на поле нет Робота").hint("поставьте знак «@» в его клетку"),
            Self::SecondRobot => new("на поле два Робота").hint("оставьте один знак «@»"),
            Self::OpenBorder => new("во внешней стене есть просвет")
                .hint("дорисуйте стену или добавьте выше рисунка строку «граница: нет»"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldLimit {
    Size,
    FileSize,
}

impl ToDiagnostic for FieldLimit {
    fn describe(&self) -> Diagnostic {
        let what = match self {
            Self::Size => format!("поля: {0}×{0} клеток", limits::FIELD_SIDE),
            Self::FileSize => {
                format!(
                    "файла с полем: {} МБ",
                    limits::FIELD_FILE_BYTES / limits::MEGABYTE
                )
            }
        };
        Diagnostic::new(L07, format!("достигнут предел размера {what}"))
    }
}

/// A program has named a cell outside the field, by these two numbers.
#[derive(Debug)]
pub struct NoSuchCell(pub i32, pub i32);

impl ToDiagnostic for NoSuchCell {
    fn describe(&self) -> Diagnostic {
        Diagnostic::new(R14, format!("клетки ({}, {}) на поле нет", self.0, self.1))
    }
}
