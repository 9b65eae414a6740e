//! Faults of a task, for which no pupil is to blame.

use super::judge::rules::Construct;
use crate::actors::{ActorGoal, ActorKind};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, Remedy, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::{quote, safe};

const IF_ON_OUTPUT: &str =
    "а если задача на ввод и вывод, добавьте под названием строку «проверять: вывод»";
use crate::teaching::hunt::Contest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TaskError {
    NoVersion,
    NewerVersion(String),
    UnknownLine,
    SecondSection,
    /// With what is written, and what was probably meant.
    MisspeltHeading(String, &'static str),
    NoFields,
    FieldsAndGenerator,
    NoSolution,
    BrokenProgram(&'static str),
    GeneratorFailed {
        case: String,
    },
    NoStart,
    GeneratorWithoutField,
    EmptyFamily,
    NoDrawnField,
    ModelFails {
        case: String,
        reason: String,
    },
    ModelBreaksRules(String),
    ModelGivesNothing(&'static str),
    ModelDrawsTooMuch,
    ModelSheetTooLarge,
    /// With the version that brought such a line.
    NeedsVersion(u32),
    SectionNeedsVersion(&'static str, u32),
    BadLevel,
    /// An edit that the file would read as something else.
    Unwritable,
    UnknownCheck,
    UnknownConstruct,
    UnknownGame,
    UnknownScoring,
    UnknownVariant(String),
    /// With a right line.
    BadNumber(&'static str),
    InputWithoutField,
    BrokenAnswer,
    NoVariants,
    NotWordedForVariant,
    PupilsCopy,
    UnknownQuestion,
    NoProgram,
    NoQuestion,
    LongReading,
    /// With what is wrong with its program.
    Unaskable(String),
    NoNumbers,
    TakesTypedAnswer,
    KeptKey,
}

impl ToDiagnostic for TaskError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| Diagnostic::new(F07, format!("ошибка в задаче: {message}"));
        match self {
            Self::NoVersion => {
                new("файл должен начинаться строкой «задача 1»").remedy(Remedy::SeeSampleTask)
            }
            Self::NewerVersion(version) => {
                new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg")
            }
            Self::UnknownLine => new("непонятная строка").hint(
                "после «название: …» идут разделы [условие], [поле] или [генератор], [решение]",
            ),
            Self::SecondSection => new("такой раздел уже был")
                .hint(format!("повторять можно только разделы [поле], [ввод], [{}]", Vec::from_iter(ActorKind::all().filter_map(ActorKind::heading)).join("], ["))),
            Self::MisspeltHeading(written, meant) => new(&format!("раздела [{}] не бывает", safe(written)))
                .hint(format!("возможно, это раздел [{meant}]")),
            Self::NoFields => new("нет ни раздела [поле], ни раздела [генератор]")
                .hint(format!("нарисуйте поле Робота; {IF_ON_OUTPUT}")),
            Self::GeneratorWithoutField => new("генератор не построил поле Робота")
                .hint(format!("поставьте Робота командой старт(x, y); {IF_ON_OUTPUT}")),
            Self::FieldsAndGenerator => {
                new("есть и [поле], и [генератор]").hint("оставьте что-то одно")
            }
            Self::NoSolution => new("нет раздела [решение]")
                .hint("образцовое решение показывает, что задача решается на каждом поле"),
            Self::BrokenProgram(section) => new(&format!("в разделе [{section}] есть ошибки")),
            Self::GeneratorFailed { case } => new(&format!("генератор не построил поле {case}")),
            Self::NoStart => {
                new("генератор не поставил Робота").hint("добавьте команду старт(x, y)")
            }
            Self::EmptyFamily => new("генератор не построил ни одного поля"),
            Self::NoDrawnField => new("по рисунку не получилось ни одного поля")
                .hint("слишком большое поле не построить: уменьшите числа под рисунком"),
            Self::ModelFails { case, reason } => {
                new(&format!("образцовое решение не проходит {case}: {reason}"))
                    .hint("исправьте решение, поле или ввод; иначе работы не проверить")
            }
            Self::ModelBreaksRules(reason) => new(&format!("в образцовом решении {reason}")),
            Self::ModelGivesNothing(verb) => new(&format!("образцовое решение ничего не {verb}"))
                .hint("проверьте решение и строку «проверять:»"),
            Self::ModelDrawsTooMuch => new(&format!(
                "в образцовом рисунке больше {} разных отрезков",
                limits::MODEL_SEGMENTS
            )),
            Self::ModelSheetTooLarge => new(&format!(
                "лист образцового решения больше, чем {0} × {0}",
                limits::MODEL_SHEET_SIDE
            )),
            Self::NeedsVersion(version) => {
                new(&format!("такая строка бывает только в формате {version}"))
                    .hint(format!("замените первую строку файла на «задача {version}»"))
            }
            Self::SectionNeedsVersion(section, version) => {
                new(&format!("раздел [{section}] бывает только в формате {version}"))
                    .hint(format!("замените первую строку файла на «задача {version}»"))
            }
            Self::BadLevel => new("уровень бывает 1, 2 или 3").hint("образец: уровень: 2"),
            Self::Unwritable => new("такой текст нельзя записать в файл задачи")
                .hint("он прочитался бы как заголовок раздела или как пояснение после «;»"),
            Self::UnknownCheck => new("непонятно, что проверять")
                .hint(format!("перечислите через запятую: поле, вывод, рисунок, {}", Vec::from_iter(ActorGoal::all().map(|goal| goal.word)).join(", "))),
            Self::UnknownConstruct => {
                let names = Construct::ALL.map(|(_, name, _)| name).join(", ");
                new("такой конструкции нет").hint(format!("перечислите через запятую: {names}"))
            }
            Self::UnknownScoring => new("здесь можно написать только «баллы: по тестам»")
                .hint("сколько баллов стоит задача, указывают в домашней работе"),
            Self::UnknownGame => {
                let names = Contest::all().map(|contest| contest.word).join(", ");
                new("такой игры нет").hint(format!("напишите одно из названий: {names}"))
            }
            Self::UnknownVariant(known) => new("такого варианта нет").hint(known),
            Self::BadNumber(line) => {
                new("здесь нужно положительное число").hint(format!("образец: {line}"))
            }
            Self::InputWithoutField => new("для раздела [ввод] нет поля")
                .hint("поля строит генератор, поэтому и ввод должен печатать он"),
            Self::BrokenAnswer => {
                new("раздел [ответы] повреждён").hint("возьмите у учителя новую копию задачи")
            }
            Self::NoVariants => Diagnostic::new(F05, "у этой задачи нет вариантов")
                .hint("повернуть или отразить можно только задачу с полем Робота"),
            Self::NotWordedForVariant => Diagnostic::new(F05, "такого варианта у задачи нет: после поворота условие может стать неверным")
                .hint("в условии и названии указывайте направления словами «слева», «справа», «сверху» и «снизу»"),
            Self::UnknownQuestion => {
                let words = super::Question::ALL.map(|(_, word)| word).join(", ");
                new("такого вопроса нет").hint(format!("напишите одно из слов: {words}"))
            }
            Self::NoProgram => new("есть строка «вопрос:», но нет раздела [программа]")
                .hint("запишите в нём программу, которую прочитает ученик"),
            Self::NoQuestion => new("есть раздел [программа], но нет вопроса к ней")
                .hint("добавьте под названием, например, строку «вопрос: вывод»"),
            Self::LongReading => new(&format!("программа и её ввод длиннее {} байт", limits::READING_BYTES))
                .hint("ученик выполняет программу вручную, поэтому она должна быть короткой"),
            Self::Unaskable(reason) => new(&format!("такой вопрос об этой программе задать нельзя: {reason}"))
                .hint("проверьте программу, её числа и строку «вопрос:»"),
            Self::NoNumbers => Diagnostic::new(F05, "у этой задачи нет наборов чисел")
                .hint("они бывают только у задач на чтение программы"),
            Self::TakesTypedAnswer => Diagnostic::new(F05, "в этой задаче нужен ответ, а не программа"),
            Self::KeptKey => Diagnostic::new(F05, "это копия для учеников: ответ к ней знает только учитель")
                .hint("возьмите исходный файл задачи"),
            Self::PupilsCopy => new("это копия для учеников, в ней нет образцового решения")
                .hint("возьмите исходный файл задачи"),
        }
    }
}
