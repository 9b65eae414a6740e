//! Slips in the lines under a drawing.

use super::Axis;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternError {
    /// With what does, as the start of a sentence.
    NeedsVersion3(&'static str),
    BadStretch,
    BackwardRange,
    /// With the number of drawn lines.
    LineOutside(Axis, i32),
    CellOutside,
    Overlap(Axis),
    ListWithoutOrder,
    OneKind,
    KindsApart,
    TwoCounts,
    BadTie,
    TieToNothing,
    BadStep(Axis),
    StepOfManyKinds,
    StaircaseInBorder,
    StaircaseCrossed,
    RobotMayVanish,
    BadStart,
    BadTurn,
    NoGoal,
}

impl ToDiagnostic for PatternError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F07, format!("ошибка в задаче: {message}"));
        match *self {
            Self::NeedsVersion3(what) => new(&format!("{what} только в формате 3"))
                .hint("замените первую строку файла на «задача 3»"),
            Self::BadStretch => new("растяжение записано не так").hint(
                "образцы: «столбец 2: от 1», «строка 3: от 0 до 5», «столбцы 2-3: от 1, в любом \
                 порядке», «столбцы 4-5: от 1, лесенкой вниз на 1»",
            ),
            Self::BackwardRange => new("первое число больше второго")
                .hint("сначала пишут меньшее: «столбцы 2-3: от 1 до 5»"),
            Self::LineOutside(Axis::Columns, count) => new("такого столбца на рисунке нет")
                .hint(format!("столбцы считают слева, от 1 до {count}")),
            Self::LineOutside(Axis::Rows, count) => new("такой строки на рисунке нет")
                .hint(format!("строки считают сверху, от 1 до {count}")),
            Self::CellOutside => new("Робота или запретной клетки нет на рисунке"),
            Self::Overlap(Axis::Columns) => {
                new("этот столбец уже повторяется").hint("о каждом столбце пишут один раз")
            }
            Self::Overlap(Axis::Rows) => {
                new("эта строка уже повторяется").hint("о каждой строке пишут один раз")
            }
            Self::ListWithoutOrder => new("непонятно, как повторяются части этого списка").hint(
                "если вместе — напишите «столбцы 2-3», если вперемешку — добавьте «в любом \
                 порядке», а если каждая сама по себе — напишите о каждой отдельно",
            ),
            Self::OneKind => new("чередовать нечего: названа только одна часть")
                .hint("образец: «столбцы 2-3: от 1, в любом порядке»"),
            Self::KindsApart => new("части, которые чередуются, должны стоять рядом")
                .hint("нарисуйте их одну за другой и перечислите по порядку: «столбцы 2, 3-4»"),
            Self::TwoCounts => new("число повторов указано дважды").hint(
                "оставьте что-то одно: «от 1», «ровно 5» или «столько же, сколько столбец 2»",
            ),
            Self::BadTie => new("непонятно, с чем совпадает длина")
                .hint("образец: «столбец 4: столько же, сколько столбец 2»"),
            Self::TieToNothing => new("длина совпадает с тем, что не повторяется").hint(
                "сначала задайте ту длину, например «столбец 2: от 1», а эту строку поставьте ниже",
            ),
            Self::BadStep(Axis::Columns) => new("лесенка записана не так")
                .hint("столбцы сдвигаются вниз или вверх: «столбцы 2-3: от 1, лесенкой вниз на 1»"),
            Self::BadStep(Axis::Rows) => new("лесенка записана не так")
                .hint("строки сдвигаются вправо или влево: «строка 2: от 1, лесенкой вправо на 2»"),
            Self::StepOfManyKinds => new("непонятно, какая из частей — ступень")
                .hint("напишите о ней отдельно, ниже: «столбец 3: лесенкой вниз на 1»"),
            Self::StaircaseInBorder => new("лесенка бывает только на поле без границы")
                .hint("добавьте выше рисунка строку «граница: нет»"),
            Self::StaircaseCrossed => new("на рисунке с лесенкой повторяются и столбцы, и строки")
                .hint("оставьте только столбцы или только строки"),
            Self::RobotMayVanish => new("здесь стоит Робот, поэтому длина не может быть нулевой"),
            Self::BadStart => new("непонятно, где стоит Робот").hint(
                "поставьте «@» во все клетки, где он может стоять; если годится и любой их \
                 повтор, напишите «старт: в любой копии»",
            ),
            Self::BadTurn => new("непонятно, как повёрнуто поле")
                .hint("напишите «поворот: любой» или перечислите углы: «поворот: 0, 90, 180»"),
            Self::NoGoal => new("на поле нет цели").hint(
                "отметьте знаком «*» клетки, которые надо закрасить, или буквой «Б» клетку, где \
                 надо остановиться",
            ),
        }
    }
}
