//! Limits that a program met, and runs that can never end.

use super::Code::*;
use super::{Diagnostic, Remedy, ToDiagnostic};
use crate::base::limits;
use crate::base::limits::MEGABYTE;
use crate::base::russian::{count, grouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Its state has repeated.
    EndlessLoop,
    /// It only computes, and cannot change its condition.
    FrozenLoop,
    Steps(u64),
    Time(std::time::Duration),
    Memory(usize),
    CallDepth(usize),
    /// The browser's stack has ended at this depth, which the language allows.
    BrowserDepth(usize),
    BlockDepth,
    ExpressionDepth,
    FileSize,
    OutputWidth,
    Output(usize),
    DocumentSize,
    ProgramSize,
    ImportedFiles,
    Cost,
}

impl ToDiagnostic for Limit {
    fn describe(&self) -> Diagnostic {
        let new = Diagnostic::new;
        const STOPPED: &str = "программа остановлена здесь";
        match *self {
            Self::EndlessLoop => new(L01, "цикл никогда не закончится".into())
                .here("здесь всё повторилось в точности")
                .hint(
                    "после прохода цикла всё вернулось в прежнее состояние, и так будет всегда; \
                     тело цикла должно приближать его конец",
                ),
            Self::FrozenLoop => new(L01, "цикл никогда не закончится".into())
                .here("из этого цикла нет выхода")
                .hint("в теле цикла не меняется ничего, от чего зависит его конец"),
            Self::Steps(steps) => new(
                L02,
                format!(
                    "достигнут предел: {}",
                    count(steps as usize, ["шаг", "шага", "шагов"])
                ),
            )
            .here(STOPPED)
            .hint("программа зациклилась или просто работает долго")
            .remedy(Remedy::RaiseStepLimit),
            Self::Time(time) => new(
                L03,
                format!("достигнут предел времени: {} с", time.as_secs_f64()),
            )
            .here(STOPPED)
            .hint("программа зациклилась, чего-то ждёт или просто работает долго")
            .remedy(Remedy::RaiseTimeLimit),
            Self::Memory(bytes) => new(
                L04,
                format!(
                    "достигнут предел памяти: {} МБ на все таблицы и строки",
                    bytes / MEGABYTE
                ),
            )
            .here("на это памяти не хватило")
            .hint("уменьшите таблицы и проверьте, не растёт ли строка без конца"),
            Self::CallDepth(depth) => new(
                L05,
                format!("достигнут предел глубины вызовов: {}", grouped(depth)),
            )
            .here("ещё один вызов")
            .hint(
                "алгоритму, который вызывает сам себя, нужно условие, при котором он этого не \
                 делает",
            ),
            Self::BrowserDepth(depth) => new(
                L05,
                format!(
                    "этот браузер не выдерживает глубины вызовов больше {}",
                    grouped(depth)
                ),
            )
            .here("ещё один вызов")
            .hint(format!(
                "это предел браузера, а не языка: в новом браузере вызовов может быть до {}; \
                 если столько не нужно, проверьте, когда алгоритм перестаёт вызывать себя",
                grouped(limits::CALL_DEPTH)
            )),
            Self::BlockDepth => new(
                L06,
                format!(
                    "достигнут предел вложенности: {} циклов и ветвлений",
                    limits::BLOCK_DEPTH
                ),
            )
            .hint("вынесите часть команд во вспомогательный алгоритм"),
            Self::ExpressionDepth => new(
                L06,
                format!(
                    "достигнут предел вложенности: {} действий и скобок в выражении",
                    limits::EXPRESSION_DEPTH
                ),
            )
            .hint("вычислите выражение по частям"),
            Self::FileSize => new(
                L07,
                format!(
                    "достигнут предел размера файла: {} МБ",
                    limits::FILE_BYTES / MEGABYTE
                ),
            ),
            Self::DocumentSize => new(
                L07,
                format!(
                    "достигнут предел документа: {} МБ в распакованном виде, {} элементов, \
                     вложенность {}",
                    limits::FILE_BYTES / MEGABYTE,
                    grouped(limits::XML_NODES as usize),
                    limits::XML_DEPTH
                ),
            ),
            Self::ProgramSize => new(
                L07,
                format!(
                    "достигнут предел размера программы: {} слов и знаков",
                    grouped(limits::TOKENS)
                ),
            ),
            Self::ImportedFiles => new(
                L07,
                format!(
                    "достигнут предел подключённых файлов: не больше {}, и не больше {} МБ вместе",
                    limits::IMPORTED_FILES,
                    limits::FILE_BYTES / MEGABYTE
                ),
            ),
            Self::Cost => new(L02, "достигнут предел объёма вычислений".into())
                .here(STOPPED)
                .hint("программа зациклилась или делает очень много лишней работы"),
            Self::OutputWidth => new(
                L07,
                format!(
                    "достигнут предел ширины вывода: {} знаков",
                    limits::OUTPUT_WIDTH
                ),
            ),
            Self::Output(bytes) => new(
                L07,
                format!("достигнут предел объёма вывода: {} КБ", bytes / 1024),
            )
            .here(STOPPED),
        }
    }
}
