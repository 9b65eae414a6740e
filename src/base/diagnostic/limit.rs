//! Limits that a program met, and runs that can never end.

use super::Code::*;
use super::{Diagnostic, ToDiagnostic};
use crate::base::limits::{
    MEGABYTE, {self},
};
use crate::base::russian::{BY_CELLS, count, grouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    EndlessLoop,
    Steps(u64),
    Time(std::time::Duration),
    Memory(usize),
    CallDepth(usize),
    BlockDepth,
    ExpressionDepth,
    FileSize,
    FieldFileSize,
    FieldSize,
    PaintedCells,
    OutputWidth,
    Output(usize),
    WalkedAway(i32),
    MazeSize,
    DocumentSize,
    EditedText,
    ProgramSize,
    AnswerSize,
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
                .hint("величины и Робот вернулись в прежнее состояние, а значит, так будет всегда; тело цикла должно приближать его конец"),
            Self::Steps(steps) => new(L02, format!("достигнут предел: {}", count(steps as usize, ["шаг", "шага", "шагов"])))
                .here(STOPPED)
                .hint("программа зациклилась или просто работает долго; предел задаёт --max-steps"),
            Self::Time(time) => new(L03, format!("достигнут предел времени: {} с", time.as_secs_f64()))
                .here(STOPPED)
                .hint("программа зациклилась, чего-то ждёт или просто работает долго; предел задаёт --timeout"),
            Self::Memory(bytes) => new(L04, format!("достигнут предел памяти: {} МБ на все таблицы и строки", bytes / MEGABYTE))
                .here("на это памяти не хватило")
                .hint("уменьшите таблицы и проверьте, не растёт ли строка без конца"),
            Self::CallDepth(depth) => new(L05, format!("достигнут предел глубины вызовов: {}", grouped(depth)))
                .here("ещё один вызов")
                .hint("алгоритму, который вызывает сам себя, нужно условие, при котором он этого не делает"),
            Self::BlockDepth => new(L06, format!("достигнут предел вложенности: {} циклов и ветвлений", limits::BLOCK_DEPTH))
                .hint("вынесите часть команд во вспомогательный алгоритм"),
            Self::ExpressionDepth => {
                new(L06, format!("достигнут предел вложенности: {} действий и скобок в выражении", limits::EXPRESSION_DEPTH))
                    .hint("вычислите выражение по частям")
            }
            Self::FileSize => new(L07, format!("достигнут предел размера файла: {} МБ", limits::FILE_BYTES / MEGABYTE)),
            Self::FieldFileSize => new(L07, format!("достигнут предел размера файла с полем: {} МБ", limits::FIELD_FILE_BYTES / MEGABYTE)),
            Self::FieldSize => new(L07, format!("достигнут предел размера поля: {0}×{0} клеток", limits::FIELD_SIDE)),
            Self::PaintedCells => {
                new(L07, format!("достигнут предел: {} закрашенных клеток вдали от стен", grouped(limits::PAINTED_OUTSIDE)))
                    .hint("у поля нет границы, и Робот красит без конца")
            }
            Self::MazeSize => new(L07, format!("достигнут предел: лучшую игру судья знает, только если свободных клеток не больше {}", limits::SOLVED_CELLS))
                .hint("возьмите лабиринт поменьше или случайного соперника: random"),
            Self::DocumentSize => new(L07, format!("достигнут предел документа: {} МБ в распакованном виде, {} элементов, вложенность {}", limits::FILE_BYTES / MEGABYTE, grouped(limits::XML_NODES as usize), limits::XML_DEPTH)),
            Self::EditedText => new(L07, format!("достигнут предел редактора: {0} строк, {0} знаков в строке", grouped(limits::EDITED_LINES))),
            Self::ProgramSize => new(L07, format!("достигнут предел размера программы: {} слов и знаков", grouped(limits::TOKENS))),
            Self::AnswerSize => new(L07, format!("достигнут предел размера работы: {} КБ текста", limits::ANSWER_BYTES / 1024)),
            Self::ImportedFiles => new(L07, format!("достигнут предел подключённых файлов: не больше {}, и не больше {} МБ вместе", limits::IMPORTED_FILES, limits::FILE_BYTES / MEGABYTE)),
            Self::Cost => new(L02, "достигнут предел объёма вычислений".into())
                .here(STOPPED)
                .hint("программа зациклилась или делает очень много лишней работы"),
            Self::OutputWidth => new(L07, format!("достигнут предел ширины вывода: {} знаков", limits::OUTPUT_WIDTH)),
            Self::Output(bytes) => new(L07, format!("достигнут предел объёма вывода: {} КБ", bytes / 1024)).here(STOPPED),
            Self::WalkedAway(cells) => new(L08, format!("Робот ушёл от всех стен на {}: это предел", count(cells as usize, BY_CELLS)))
                .here(STOPPED)
                .hint("у поля нет границы: ждать стену там, где её нет, можно вечно"),
        }
    }
}
