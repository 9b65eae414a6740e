//! `alg tui`.

use std::path::PathBuf;

use clap::Args;

use super::hunt;
use crate::apps::cli::messages::Status;
use crate::apps::cli::setup::SetupArgs;
use crate::apps::cli::{ReadingArgs, VariantArgs, fresh_seed};
use crate::apps::find_task::course_tasks;
use crate::apps::tui;
use crate::apps::tui::{Opened, Store, terminal};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::teaching::course;
use crate::teaching::debug::{Hunt, Opponent};
use crate::teaching::hunt::{Flight, Rules};
use crate::teaching::task::Case;

#[derive(Args)]
pub struct TuiArgs {
    #[arg(
        value_name = "ПРОГРАММА",
        help = "Файл с программой; если его нет, он появится при сохранении"
    )]
    program: Option<PathBuf>,
    #[command(flatten)]
    field: SetupArgs,
    #[arg(long, value_name = "ЗАДАЧА", conflicts_with_all = ["field", "infinite"])]
    #[arg(help = "Имя готовой задачи или файл .task")]
    task: Option<String>,
    #[arg(long, value_name = "ФАЙЛ", conflicts_with_all = ["field", "infinite", "hunt", "variant"])]
    #[arg(help = "Курс КуМира: открыть список его заданий или то, что названо в --task")]
    course: Option<PathBuf>,
    #[arg(
        long,
        value_name = "НОМЕР",
        requires = "task",
        help = "Поле задачи; его номер печатает alg verify"
    )]
    case: Option<Case>,
    #[command(flatten)]
    variant: VariantArgs,
    #[arg(long, value_name = "ИГРА", requires = "map", conflicts_with_all = ["field", "infinite", "task"])]
    #[arg(help = "Отладить игрока погони")]
    hunt: Option<Rules>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        requires = "hunt",
        help = "Карта лабиринта для погони"
    )]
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
    reading: ReadingArgs,
}

pub fn execute(args: &TuiArgs) -> SourceResult<Status> {
    terminal::require()?;
    if let (Some(_), Some(_), None) = (&args.program, &args.course, &args.task) {
        let hint = "добавьте --task с его номером или не называйте программу";
        return Err(Rejection::wrong_call("не названо задание курса", hint));
    }
    let listed = args.course.as_deref().map(course_tasks).transpose()?;
    let is_chosen = args.program.is_some()
        || args.field.field.is_some()
        || args.task.is_some()
        || args.hunt.is_some();
    let store = Store::of_user();
    let document = is_chosen.then(|| document(args, &store)).transpose()?;
    tui::run(document, listed.unwrap_or_default(), store).map_err(|_| terminal::absent())?;
    Ok(Status::Done)
}

fn document(args: &TuiArgs, store: &Store) -> SourceResult<Opened> {
    let mut opened = match &args.program {
        Some(path) => Opened::of_file(path, args.reading.decoding.encoding)?,
        None => Opened::default(),
    };
    opened.document.strict = args.reading.strict;
    opened.document.seed = args.seed;
    if let (Some(course), Some(id)) = (&args.course, &args.task) {
        let name = course::joined_name(course, id);
        if args.program.is_none() {
            opened = opened.with_answer_file(&name)?;
        }
        return opened.with_task(&name, args.case.as_ref());
    }
    if let Some(task) = &args.task {
        return opened.with_variant(task, args.variant.variant, args.case.as_ref());
    }
    if let (Some(rules), Some(map)) = (args.hunt, &args.map) {
        let game = hunt::read_map(rules, map, args.seed.unwrap_or_else(fresh_seed))?;
        let opponent = args.prey.map_or(Opponent::Person, Opponent::Judge);
        opened.document.hunt = Some(Hunt { game, opponent });
        return Ok(opened);
    }

    let program = args.program.clone().unwrap_or_default();
    let mut opened = opened.with_files(|kind| args.field.path(&program, kind))?;
    args.field.open_border(&mut opened.document.setup);
    let has_own_field = args.field.field.is_some() || args.field.infinite;
    Ok(if has_own_field {
        opened
    } else {
        opened.with_remembered_task(store)
    })
}
