//! `alg flowchart`.

use std::path::PathBuf;

use clap::Args;

use crate::apps::cli::messages::{Messages, Status, print_bytes};
use crate::apps::cli::setup::SetupArgs;
use crate::apps::cli::{JudgingArgs, ReadingArgs};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::language::eval::{Ending, Executable, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::flowchart;
use crate::teaching::flowchart::Tally;

#[derive(Args)]
pub struct FlowchartArgs {
    #[arg(value_name = "ПРОГРАММА", help = "Файл с программой")]
    program: PathBuf,
    #[arg(
        long,
        short,
        value_name = "ФАЙЛ",
        help = "Куда записать рисунок (.svg); без этого ключа он печатается"
    )]
    output: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Выполнить программу на этом поле и подписать, сколько раз пройдена каждая стрелка"
    )]
    field: Option<PathBuf>,
    #[arg(long, requires = "field", help = "Убрать внешнюю границу поля")]
    infinite: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &FlowchartArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(args.output.as_deref(), FileKind::Picture)?;
    let program = &args
        .reading
        .compile(&args.program, args.reading.dialect(), messages)?;
    let counted = args
        .field
        .is_some()
        .then(|| count(program, args, messages))
        .transpose()?;
    let chart = flowchart::draw(program, counted.as_ref().map(|(tally, _)| tally));
    match &args.output {
        Some(path) => save::file(path, FileKind::Picture, chart.as_bytes())?,
        None => drop(print_bytes(chart.as_bytes())?),
    }
    Ok(counted.map_or(Status::Done, |(_, status)| status))
}

/// A run that fails is counted up to its failure.
fn count(
    program: &Executable,
    args: &FlowchartArgs,
    messages: Messages,
) -> SourceResult<(Tally, Status)> {
    let choice = SetupArgs {
        field: args.field.clone(),
        infinite: args.infinite,
    };
    let setup = choice.load(&args.program, |kind| program.tree.uses(kind.module))?;
    let mut actors = setup.start(&program.tree.actors);
    let mut tally = Tally::default();
    let mut world = Sandbox::default();
    let settings = Settings::judged(
        args.judging.seed,
        args.judging.max_steps.unwrap_or(limits::CHECKER_STEPS),
    );
    let run = actors
        .run_config(settings, &mut world)
        .observed_by(Some(&mut tally));
    let status = match program.run(run).ending {
        Ending::Done(()) => Status::Done,
        Ending::Stopped(span) => {
            tally.break_off(span);
            Status::Done
        }
        Ending::Failed(failure) => {
            tally.break_off(failure.span);
            messages.report(
                &program.source,
                &[messages.explain(&failure, program, &actors)],
            )
        }
    };
    Ok((tally, status))
}
