//! Faults of a homework's file, of the page for a handout, and of a pupil's file of answers.

use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HomeworkError {
    NoVersion,
    NewerVersion(String),
    UnknownLine,
    BadScale,
    BadVariants,
    BadPoints,
    BadId,
    BadSecret,
    NoSecret,
    BadChecking,
    BadSwitch,
    BadMinutes,
    NoSuchVariant(usize),
    SecondTask,
    SecondPupil,
    NoPupils,
    ListIsNotText,
    NoTasks,
    TooLong,
    NoId,
    LinkTooLong,
    NotThePage,
}

impl ToDiagnostic for HomeworkError {
    fn describe(&self) -> Diagnostic {
        let new = |message: &str| {
            Diagnostic::new(Code::F11, format!("ошибка в домашней работе: {message}"))
        };
        match self {
            Self::NoVersion => new("файл должен начинаться строкой «домашняя работа 2»"),
            Self::NewerVersion(version) => {
                new(&format!("версия формата {} неизвестна", quote(version))).hint("обновите alg")
            }
            Self::UnknownLine => new("непонятная строка").hint(
                "сначала идут строки «название:», «оценки:», «вариантов:», «проверка:», «подсказки:», \
                 «другие разделы:» и «минут:», а потом разделы [задачи] и [класс]",
            ),
            Self::BadScale => new("шкала оценок записана не так")
                .hint("образец: «оценки: 5 от 85%, 4 от 65%, 3 от 40%»; проценты должны убывать"),
            Self::BadVariants => new(&format!(
                "вариантов может быть от 1 до {}",
                limits::VARIANTS
            )),
            Self::BadPoints => {
                new("баллы — это целое число от 1 до 100").hint("образец: «oge-08: 3»")
            }
            Self::BadId => new("код работы испорчен")
                .hint("он есть в первой строке каждой заготовки; у новой работы эту строку можно стереть"),
            Self::BadSecret => new("ключ работы испорчен")
                .hint("по нему ученикам достаются задачи; у новой работы эту строку можно стереть"),
            Self::NoSecret => new("неизвестно, кому какая задача досталась")
                .hint("нужен тот файл работы, из которого делали раздачу: в нём есть строка «ключ:»"),
            Self::BadChecking => new("проверка бывает «полная», «примеры» или «нет»"),
            Self::BadSwitch => new("после двоеточия нужно «да» или «нет»"),
            Self::BadMinutes => new(&format!(
                "минут может быть от 1 до {}",
                limits::TEST_MINUTES
            ))
            .hint("образец: «минут: 40»; без таймера — «минут: нет»"),
            Self::NoSuchVariant(variants) => new("такого варианта нет").hint(format!(
                "в строке «вариантов:» их {variants}; образец: «Фамилия Имя: 1»"
            )),
            Self::SecondTask => new("задача с таким именем уже есть"),
            Self::SecondPupil => new("ученик с таким именем уже есть")
                .hint("допишите имя или отчество, чтобы их можно было различить"),
            Self::NoPupils => new("в списке класса не нашлось ни одной фамилии")
                .hint("напишите фамилии и имена, по одному ученику в строке"),
            Self::ListIsNotText => new("список класса в таком файле не прочитать")
                .hint("сохраните таблицу как CSV или скопируйте её в Блокнот"),
            Self::NoTasks => new("нет ни одной задачи")
                .hint("перечислите их в разделе [задачи], по одной в строке"),
            Self::TooLong => Diagnostic::new(
                Code::L07,
                format!(
                    "достигнут предел домашней работы: {} задач, {} вариантов и {} учеников",
                    limits::HOMEWORK_TASKS,
                    limits::VARIANTS,
                    limits::PUPILS
                ),
            ),
            Self::NoId => new("работа ещё не выдана, и у неё нет кода"),
            Self::LinkTooLong => Diagnostic::new(
                Code::L07,
                format!(
                    "работа не помещается в ссылку: её предел — {} знаков",
                    limits::LINK_LENGTH
                ),
            )
            .hint("разделите работу на две или выложите на сайт саму страницу из раздачи"),
            Self::NotThePage => Diagnostic::new(Code::F11, "это не страница alg.html")
                .hint("нужна страница из того же выпуска, что и сама программа alg"),
        }
    }
}
