//! What a person is told about a proof.

use super::code::Question;
use super::loops::{Progress, Reason};
use super::{Feature, Obstacle, Proof};
use crate::actors::robot::{RobotCommand, side_name};
use crate::base::limits;
use crate::base::russian::{clip, quote};
use crate::base::source::Source;

/// Of a variable's name.
const SHOWN_LETTERS: usize = 40;

impl Feature {
    fn describe(self) -> String {
        match self {
            Self::Reals => "мешают дробные числа".into(),
            Self::Texts => "мешают строки и символы".into(),
            Self::Tables => "мешают таблицы".into(),
            Self::Input => "мешает ввод".into(),
            Self::Builtin(name) => format!("мешает {}", quote(name)),
            Self::Other => "мешает сложная команда".into(),
        }
    }
}

impl Obstacle {
    pub fn describe(&self, source: &Source) -> String {
        match self {
            Self::Generator => "поля этой задачи можно проверять только по одному".into(),
            Self::OtherChecks => "в этой задаче проверяется не только поле".into(),
            Self::StepBound => "число шагов ограничено".into(),
            Self::Unknown(feature, span) => format!(
                "{} (строка {})",
                feature.describe(),
                source.line_name(*span)
            ),
            Self::Recursion(span) => format!(
                "алгоритм вызывает сам себя (строка {})",
                source.line_name(*span)
            ),
            Self::Counter(name) => format!(
                "мешает счётчик {}, у него слишком много значений",
                quote(clip(name, SHOWN_LETTERS))
            ),
            Self::TooMuchWork => "пришлось бы разобрать слишком много случаев".into(),
            Self::MayFail(span) => format!(
                "не удалось убедиться, что в строке {} не бывает ошибки",
                source.line_name(*span)
            ),
            Self::MayMissGoal => "не удалось убедиться, что Робот всегда делает всё нужное".into(),
            Self::MayNotEnd => "не удалось убедиться, что циклы всегда заканчиваются".into(),
        }
    }
}

/// Why the Robot cannot go on forever, in a loop that lasts while this holds.
fn end_of_way(condition: Option<(Question, bool)>) -> String {
    match condition {
        Some((Question::Wall(_), true)) => "а стена не бесконечна".into(),
        Some((Question::Wall(side), false)) => {
            format!("и рано или поздно {} окажется стена", side_name(side))
        }
        Some((Question::Paint, true)) => "а закрашенные клетки когда-нибудь кончатся".into(),
        Some((Question::Paint, false)) => {
            "и рано или поздно он встанет на закрашенную клетку".into()
        }
        None => "а путь в эту сторону не бесконечен".into(),
    }
}

impl Reason {
    fn describe(self) -> String {
        let (progress, has_exit, condition) = match self {
            Self::Counted => return "число проходов ограничено заранее".into(),
            Self::NoPass => return "ни на одном поле он не делает ни одного прохода".into(),
            Self::OnePass => return "он всегда прерывается на первом же проходе".into(),
            Self::AllCases => {
                return "разобраны все случаи, и ни в одном он не повторяется без конца".into();
            }
            Self::Gains {
                progress,
                has_exit,
                condition,
            } => (progress, has_exit, condition),
        };
        let pass = if has_exit {
            "каждый полный проход"
        } else {
            "каждый проход"
        };
        let name = |direction| RobotCommand::Go(direction).name();
        let way = match progress {
            Progress::Moves(direction) => name(direction).into(),
            Progress::MovesEither(directions) if condition.is_none() => {
                let ways = directions.map(name).join(" или ");
                return format!(
                    "{pass} сдвигает Робота {ways}, а путь в эти стороны не бесконечен"
                );
            }
            Progress::MovesEither(directions) => directions.map(name).join(" или "),
            Progress::Paints => {
                return format!(
                    "{pass} закрашивает новую клетку, а нужные клетки когда-нибудь кончатся"
                );
            }
        };
        format!("{pass} сдвигает Робота {way}, {}", end_of_way(condition))
    }
}

impl Proof {
    /// A sentence for each loop. Where all are counted, nobody doubts that they end.
    pub fn why_loops_end(&self, source: &Source) -> Vec<String> {
        let is_counted = |(_, reason): &(_, Reason)| *reason == Reason::Counted;
        if self.loops.iter().all(is_counted) {
            return Vec::new();
        }
        let sentence = |&(span, reason): &(_, Reason)| {
            let line = source.line_name(span);
            format!("Цикл в строке {line} закончится: {}.", reason.describe())
        };
        let shown = self.loops.iter().take(limits::MESSAGES);
        shown.map(sentence).collect()
    }
}
