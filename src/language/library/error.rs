//! Why a run stopped. A fault knows no positions: the evaluator adds them.

use std::any::Any;
use std::io;
use std::sync::Arc;

use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, Limit, Remedy, ToDiagnostic};
use crate::base::russian::{cause, quote};
use crate::language::types::Type;

#[derive(Clone, Debug, PartialEq)]
pub enum RuntimeError {
    FalseAssertion,
    Unset(String),
    UnsetElement(String),
    Undeclared(String),
    OutOfBounds {
        table: String,
        index: i32,
        low: i32,
        high: i32,
    },
    TooManyValues,
    DivisionByZero,
    BadDivisor(i32),
    Overflow(Type),
    Domain(Domain, String),
    InputEnded(Type),
    BadInput {
        expected: Type,
        found: String,
    },
    File(StreamError),
    OutsideText {
        index: i32,
        length: usize,
    },
    EmptyRange {
        low: i32,
        high: i32,
    },
    NoResult(String),
    Interrupted,
    ActorAbsent(&'static str),
    /// An actor's or a game's own error.
    Custom(CustomError),
    Limit(Limit),
    /// `стоп`: the run ends, and has not failed.
    Stop,
    /// Nobody reads the output any more, so the run ends quietly.
    OutputClosed,
}

trait AnyError: ToDiagnostic + Any + std::fmt::Debug + Send + Sync {}
impl<E: ToDiagnostic + Any + std::fmt::Debug + Send + Sync> AnyError for E {}

#[derive(Clone, Debug)]
pub struct CustomError(Arc<dyn AnyError>);

impl PartialEq for CustomError {
    fn eq(&self, other: &Self) -> bool {
        self.0.describe() == other.0.describe()
    }
}

impl RuntimeError {
    pub fn custom(error: impl ToDiagnostic + Any + std::fmt::Debug + Send + Sync) -> Self {
        Self::Custom(CustomError(Arc::new(error)))
    }

    /// The error inside, if it is a custom one of this type.
    pub fn downcast<E: Any>(&self) -> Option<&E> {
        let Self::Custom(CustomError(error)) = self else {
            return None;
        };
        (&**error as &dyn Any).downcast_ref()
    }
}

/// A function that was given a value outside its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Root,
    Logarithm,
    Arc,
    Cotangent,
    IntegerPower,
    RealPower,
    RandomRange,
    CharacterCode,
    NotInCp1251,
    Count,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StreamError {
    System { path: String, kind: io::ErrorKind },
    Console(io::ErrorKind),
    AlreadyOpen(String),
    Closed,
    NotForReading,
    NotForWriting,
    UnknownEncoding(String),
    Unencodable(String),
}

impl From<Limit> for RuntimeError {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<StreamError> for RuntimeError {
    fn from(error: StreamError) -> Self {
        Self::File(error)
    }
}

impl Domain {
    fn rule(self) -> &'static str {
        match self {
            Self::Root => "корень извлекают только из неотрицательного числа",
            Self::Logarithm => "логарифм есть только у положительного числа",
            Self::Arc => "arcsin и arccos определены только от -1 до 1",
            Self::Cotangent => "котангенса нуля не существует",
            Self::IntegerPower => {
                "целое число в отрицательной степени — не целое (пишите 2.0 вместо 2)"
            }
            Self::RealPower => "отрицательное число нельзя возвести в дробную степень",
            Self::RandomRange => "в этом промежутке нет ни одного числа",
            Self::CharacterCode => "символа с таким кодом нет",
            Self::NotInCp1251 => "у этого символа нет кода в таблице CP1251 (используйте юникод)",
            Self::Count => "количество не может быть отрицательным",
        }
    }
}

impl StreamError {
    fn message(&self) -> String {
        match self {
            Self::System { path, kind } => {
                format!("не получилось с файлом {}: {}", quote(path), cause(*kind))
            }
            Self::Console(kind) => format!("ввод или вывод не работает: {}", cause(*kind)),
            Self::AlreadyOpen(path) => format!("файл {} уже открыт", quote(path)),
            Self::Closed => "файл уже закрыт".into(),
            Self::NotForReading => "файл открыт на запись, читать из него нельзя".into(),
            Self::NotForWriting => "файл открыт на чтение, писать в него нельзя".into(),
            Self::UnknownEncoding(name) => format!("кодировка {} неизвестна", quote(name)),
            Self::Unencodable(path) => {
                format!("в кодировке файла {} нет нужных символов", quote(path))
            }
        }
    }
}

impl ToDiagnostic for RuntimeError {
    fn describe(&self) -> Diagnostic {
        let new = |code, message: &str| Diagnostic::new(code, message);
        const GIVE_VALUE: &str = "сначала дайте значение: присвойте его знаком «:=» или введите";
        match self {
            Self::FalseAssertion => new(R02, "утверждение ложно"),
            Self::Unset(name) => new(R03, &format!("у величины {} нет значения", quote(name)))
                .here("значения ещё нет")
                .hint(GIVE_VALUE),
            Self::UnsetElement(element) => {
                new(R03, &format!("у элемента {} нет значения", quote(element)))
                    .here("значения ещё нет")
                    .hint(GIVE_VALUE)
            }
            Self::Undeclared(name) => new(R03, &format!("таблица {} ещё не создана", quote(name)))
                .hint("выполнение не дошло до её объявления"),
            Self::OutOfBounds {
                table,
                index,
                low,
                high,
            } => new(
                R04,
                &format!("в таблице {} нет элемента с индексом {index}", quote(table)),
            )
            .here(if low <= high {
                format!("здесь можно от {low} до {high}")
            } else {
                "границы параметра не пересекаются с границами таблицы".into()
            }),
            Self::TooManyValues => new(R04, "значений больше, чем помещается в таблицу")
                .hint("расширьте границы или уберите лишние значения"),
            Self::DivisionByZero => new(R05, "деление на ноль")
                .hint("перед делением проверьте, что делитель не равен 0"),
            Self::BadDivisor(divisor) => new(R05, &format!("деление на {divisor}"))
                .hint("в div и mod делитель должен быть больше нуля"),
            Self::Overflow(Type::Int) => new(R06, "целочисленное переполнение")
                .here("результат не помещается в «цел»")
                .hint(
                    "целые числа бывают от -2147483648 до 2147483647; для больших есть тип «вещ»",
                ),
            Self::Overflow(_) => new(R06, "вещественное переполнение")
                .here("результат не помещается в «вещ»")
                .hint("вещественные числа бывают примерно до 1.8e308"),
            Self::Domain(domain, value) => {
                new(R07, domain.rule()).here(format!("здесь получилось {value}"))
            }
            Self::InputEnded(kind) => new(R08, "данные для ввода закончились")
                .here(format!("сюда не хватило значения: {}", kind.as_input())),
            Self::BadInput { expected, found } => {
                let bad = new(
                    R08,
                    &format!(
                        "введено {}, а ожидалось: {}",
                        quote(found),
                        expected.as_input()
                    ),
                );
                match expected {
                    _ if expected.is_number() && found.starts_with(['–', '—', '−']) => {
                        bad.hint("перед числом стоит тире; минус набирают клавишей «-»")
                    }
                    Type::Real => bad.hint("дробную часть отделяют точкой: 2.5"),
                    _ => bad,
                }
            }
            Self::File(error) => new(R09, &error.message()),
            Self::OutsideText { index, length } => {
                new(R10, &format!("в строке нет символа с номером {index}"))
                    .here(format!("длина этой строки — {length}"))
                    .hint("символы нумеруют от 1 до длин(с)")
            }
            Self::EmptyRange { low, high } => new(
                R11,
                &format!("в таблице с границами {low}:{high} нет ни одного элемента"),
            )
            .hint("левая граница не должна быть больше правой"),
            Self::NoResult(name) => new(
                R12,
                &format!("алгоритм {} закончился без результата", quote(name)),
            )
            .here("у «знач» всё ещё нет значения")
            .hint("на каждом пути через алгоритм нужна команда «знач := …»"),
            Self::Interrupted | Self::Stop | Self::OutputClosed => {
                new(R13, "выполнение прервано").here("программа была здесь")
            }
            Self::ActorAbsent(actor) => {
                new(R14, &format!("исполнителя «{actor}» в этом запуске нет"))
                    .remedy(Remedy::RunWithActor(actor))
            }
            Self::Custom(CustomError(error)) => error.describe(),
            Self::Limit(limit) => limit.describe(),
        }
    }
}
