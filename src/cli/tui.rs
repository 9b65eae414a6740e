//! `alg tui`.

use std::path::PathBuf;

use clap::Args;

use super::messages::Status;
use super::run::FieldChoice;
use super::{Reading, fresh_seed, hunt};
use crate::debug::{Opponent, Stage};
use crate::diagnostic::Accepted;
use crate::hunt::{Flight, Rules};
use crate::task::Case;
use crate::terminal;
use crate::tui::{self, Lesson, Store};

#[derive(Args)]
pub struct Options {
    #[arg(
        value_name = "ПРОГРАММА",
        help = "Файл с программой; если его нет, он появится при сохранении"
    )]
    program: Option<PathBuf>,
    #[command(flatten)]
    field: FieldChoice,
    #[arg(long, value_name = "ЗАДАЧА", conflicts_with_all = ["field", "infinite"], help = "Имя готовой задачи или файл .task")]
    task: Option<String>,
    #[arg(
        long,
        value_name = "НОМЕР",
        requires = "task",
        help = "Поле задачи; его номер печатает alg verify"
    )]
    case: Option<Case>,
    #[arg(long, value_name = "ИГРА", requires = "map", conflicts_with_all = ["field", "infinite", "task"], help = "Отладить игрока погони")]
    hunt: Option<Rules>,
    #[arg(long, value_name = "ФАЙЛ", requires = "hunt", help = "Карта лабиринта для погони")]
    map: Option<PathBuf>,
    #[arg(
        long,
        value_name = "КАК",
        requires = "hunt",
        help = "Как убегает судья; без этого ключа убегаете вы"
    )]
    prey: Option<Flight>,
    #[arg(long, value_name = "ЧИСЛО", help = "Закрепить случайные числа")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: Reading,
}

pub fn execute(options: &Options) -> Accepted<Status> {
    terminal::require()?;
    let is_chosen = options.program.is_some()
        || options.field.field.is_some()
        || options.task.is_some()
        || options.hunt.is_some();
    let store = Store::of_user();
    let lesson = is_chosen.then(|| lesson(options, &store)).transpose()?;
    tui::run(lesson, store).map_err(|_| terminal::absent())?;
    Ok(Status::Done)
}

fn lesson(options: &Options, store: &Store) -> Accepted<Lesson> {
    let opened = options
        .program
        .as_deref()
        .map(|path| Lesson::of_file(path, options.reading.decoding.encoding));
    let lesson = Lesson {
        strict: options.reading.strict,
        seed: options.seed,
        ..opened.transpose()?.unwrap_or_default()
    };
    if let Some(task) = &options.task {
        return lesson.with_task(task, options.case.as_ref());
    }
    if let Some((rules, map)) = options.hunt.zip(options.map.as_deref()) {
        let game = hunt::read_map(rules, map, options.seed.unwrap_or_else(fresh_seed))?;
        return Ok(Lesson {
            stage: Stage::Hunt(game, options.prey.map_or(Opponent::Person, Opponent::Judge)),
            ..lesson
        });
    }
    let mut lesson =
        lesson.with_field(options.field.path(&options.program.clone().unwrap_or_default()))?;
    if let Stage::Field(field) = &mut lesson.stage
        && options.field.infinite
    {
        *field = std::mem::take(field).without_border();
    }
    let has_own_field = options.field.field.is_some() || options.field.infinite;
    Ok(if has_own_field { lesson } else { lesson.with_remembered_task(store) })
}
