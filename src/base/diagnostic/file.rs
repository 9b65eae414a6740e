//! Files that cannot be read as what they were given for, and wrong calls.

use std::io;

use super::Code::*;
use super::{Diagnostic, Limit, ToDiagnostic};
use crate::base::russian::{cause, quote};
use crate::base::source::Content;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Unreadable(io::ErrorKind),
    NotProgram(Content),
    NotField(Content),
    Unwritable(io::ErrorKind),
    OfAnotherKind { found: &'static str, wanted: &'static str },
    PartlyRead,
    NotForKumir { column: i32, row: i32 },
    WrongCall { message: String, hint: String },
}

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

fn content_name(content: Content) -> &'static str {
    match content {
        Content::Text => "какой-то другой текст",
        Content::Field => "поле Робота",
        Content::Picture => "картинка",
        Content::Document => "документ или архив",
        Content::Markup => "файл XML (возможно, курс или тетрадь КуМира)",
        Content::Compiled => "скомпилированный файл КуМира (.kod)",
        Content::Binary => "двоичный файл",
    }
}

impl ToDiagnostic for FileError {
    fn describe(&self) -> Diagnostic {
        match self {
            Self::Unreadable(io::ErrorKind::FileTooLarge) => Limit::FileSize.describe(),
            Self::Unreadable(kind) => {
                Diagnostic::new(F01, format!("не удалось прочитать: {}", cause(*kind)))
            }
            Self::NotProgram(content) => {
                Diagnostic::new(F02, format!("это не программа, а {}", content_name(*content)))
                    .hint(match content {
                        Content::Field => {
                            "поле указывают после --field: alg run программа.alg --field поле.fil"
                        }
                        Content::Compiled => "нужен исходный текст: файл .kum",
                        _ => "программа — это простой текст в файле .alg, .kum или .txt",
                    })
            }
            Self::NotField(content) => {
                Diagnostic::new(F02, format!("это не поле Робота, а {}", content_name(*content)))
                    .hint("поле хранят в файле .field или .fil")
            }
            Self::Unwritable(kind) => {
                Diagnostic::new(F04, format!("не удалось записать: {}", cause(*kind)))
            }
            Self::OfAnotherKind { found, wanted } => {
                Diagnostic::new(F09, format!("файл не заменён: в нём {found}, а не {wanted}"))
                    .hint("выберите другое имя; если этот файл не нужен, удалите его сами")
            }
            Self::PartlyRead => Diagnostic::new(F09, "файл не изменён: в нём есть то, что не читается как текст и пропало бы")
                .hint("так бывает с документами и с файлами в двух кодировках; скопируйте программу в новый файл"),
            Self::NotForKumir { column, row } => {
                Diagnostic::new(F04, format!("не удалось записать: КуМир не откроет поле с такой клеткой, как в столбце {column}, строке {row}"))
                    .hint("в .fil радиация не бывает меньше 0, а температура — меньше -273; исправьте клетку или запишите поле в .field")
            }
            Self::WrongCall { message, hint } => Diagnostic::new(F05, message).hint(hint),
        }
    }
}

impl ToDiagnostic for FieldError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F03, format!("поле не прочитано: {message}"));
        const CELL_LINE: &str = "строка клетки: x y стены закраска радиация температура, затем по желанию две буквы и метка";
        const SAMPLE: &str = "чередуйте строки вида «+---+   +» и «| @   # |»";
        match self {
            Self::NoSize => new("нет строки с шириной и высотой").hint("файл .fil начинается с двух чисел, например: 7 7"),
            Self::NoRobotLine => new("нет строки с положением Робота").hint("после размеров идут два числа: x и y Робота; возможно, файл обрезан"),
            Self::Expected(what) => new(&format!("здесь ожидается {what}")),
            Self::ShortLine => new("в строке не хватает чисел").hint(CELL_LINE),
            Self::LongLine => new("в строке есть лишнее").hint(CELL_LINE),
            Self::RobotOutside { width, height } => new(&format!("Робот стоит вне поля {width}×{height}")).hint("в .fil клетки считают от 0"),
            Self::CellOutside { width, height } => {
                new(&format!("клетка лежит вне поля {width}×{height}")).hint("в .fil клетки считают от 0, в .field — от 1")
            }
            Self::NewerVersion(version) => new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg"),
            Self::UnknownLine => new("непонятная строка")
                .hint("кроме рисунка бывают строки «поле 1», «граница: нет», «клетка 2 3: радиация 1.5» и комментарии после «;»"),
            Self::NoDrawing => new("нет рисунка").hint(SAMPLE),
            Self::Picture => new("это картинка для экрана, а не файл с полем").hint(
                "поле рисуют знаками «+», «-» и «|», чередуя строки вида «+---+   +» и «| @   # |»; образец запишет alg field convert",
            ),
            Self::Tab => new("в рисунке есть табуляция, и столбцы не сходятся").hint("замените её пробелами"),
            Self::CornerMisplaced => new("углы клеток сдвинуты").hint("каждый «+» должен стоять точно под «+» первой строки рисунка"),
            Self::RuleExpected => new("под рядом клеток нет строки с «+»").hint(SAMPLE),
            Self::BrokenWall => new("стена нарисована не целиком").hint("между двумя «+» стоят либо одни «-», либо одни пробелы"),
            Self::WallMisplaced => new("стена или знак сдвинуты").hint("«|» ставят точно под «+», а остальные знаки — между ними"),
            Self::PastTheEdge => new("строка выходит за край рисунка"),
            Self::UnknownSign(sign) => new(&format!("непонятный знак {}", quote(sign)))
                .hint("в клетке бывают «@» (Робот), «#» (закрашена), «*» (метка) и одна буква или цифра"),
            Self::TwoLetters => new("в клетке две буквы").hint("вторую задают строкой «клетка 2 3: нижняя буква Б»"),
            Self::NoRobot => new("на поле нет Робота").hint("поставьте знак «@» в его клетку"),
            Self::SecondRobot => new("на поле два Робота").hint("оставьте один знак «@»"),
            Self::OpenBorder => new("во внешней стене есть просвет").hint("дорисуйте стену или добавьте выше рисунка строку «граница: нет»"),
        }
    }
}
