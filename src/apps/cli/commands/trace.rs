//! `alg trace`.

use std::path::PathBuf;

use clap::Args;

use crate::apps::cli::console::Console;
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::setup::SetupArgs;
use crate::apps::cli::{ReadingArgs, fresh_seed};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::language::eval::Settings;
use crate::teaching::trace::{Ending, Fill, Table};

#[derive(Args)]
pub struct TraceArgs {
    #[arg(value_name = "ПРОГРАММА", help = "Файл с программой")]
    program: PathBuf,
    #[command(flatten)]
    setup: SetupArgs,
    #[arg(long, short, value_name = "ФАЙЛ")]
    #[arg(help = "Записать листок с пустыми клетками и ответы к нему (.html)")]
    output: Option<PathBuf>,
    #[arg(long, value_name = "ЧИСЛО", value_parser = steps)]
    #[arg(help = "Сколько первых шагов показать; без этого ключа — 1000, а на листке — 100")]
    steps: Option<u64>,
    #[arg(long, value_name = "ЧИСЛО", help = "Закрепить случайные числа")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: ReadingArgs,
}

fn steps(text: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(steps @ 1..=limits::TRACE_STEPS) => Ok(steps),
        _ => Err(format!("нужно число от 1 до {}", limits::TRACE_STEPS)),
    }
}

pub fn execute(args: &TraceArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(args.output.as_deref(), FileKind::Page)?;
    let dialect = args.setup.dialect(&args.program, args.reading.dialect());
    let program = &args.reading.compile(&args.program, dialect, messages)?;
    let setup = (args.setup).load(&args.program, |kind| program.tree.uses(kind.module))?;
    let mut actors = setup.start(&program.tree.actors);
    let field = actors.field().cloned();
    let settings = Settings {
        seed: args.seed.unwrap_or_else(fresh_seed),
        ..Settings::default()
    };
    let usual_steps = match args.output {
        Some(_) => limits::SHEET_STEPS,
        None => limits::TRACE_STEPS,
    };
    let steps = args.steps.unwrap_or(usual_steps);
    let mut console = Console::new(&args.program, None, false);
    let table = Table::record(program, &mut console, steps, |world, observer| {
        let run = actors.run_config(settings, world);
        program
            .run(run.observed_by(Some(observer)))
            .ending
            .failure()
    });

    match &args.output {
        Some(path) => {
            let sheet = table.sheet(program, field.as_ref());
            save::file(path, FileKind::Page, sheet.as_bytes())?;
            messages.note(&format!(
                "Листок — в файле {}. Ответы печатаются после него, с новой страницы.",
                path.display()
            ));
        }
        None => drop(print(&table.text(Fill::Key))?),
    }
    Ok(match &table.ending {
        Ending::Failed(failure) => messages.report(
            &program.source,
            &[messages.explain(failure, program, &actors)],
        ),
        _ => Status::Done,
    })
}
