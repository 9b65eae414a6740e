//! `alg run`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::actors::dialogue::RepeatFolding;
use crate::actors::robot::ROBOT;
use crate::actors::{ActorSet, ActorState, dialogue, robot, scene};
use crate::apps::advice::advise;
use crate::apps::cli::ReadingArgs;
use crate::apps::cli::console::{Console, Stoppable};
use crate::apps::cli::messages::{Messages, Status, say};
use crate::apps::cli::outcome::OutcomeArgs;
use crate::apps::cli::setup::SetupArgs;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::SourceResult;
use crate::base::source::Span;
use crate::language::checker::{Checker, FULL_MARK};
use crate::language::eval::{
    Ending, Event, Executable, Observer, Report, RunConfig, RunFailure, Settings, View,
};
use crate::language::library::{RunResult, RuntimeError};
use crate::teaching::cause;
use crate::teaching::log::{Log, Logged};
use crate::teaching::replay::Replay;

#[derive(Args)]
pub struct RunArgs {
    #[arg(value_name = "ПРОГРАММА", help = "Файл с программой")]
    program: PathBuf,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    outcome: OutcomeArgs,
    #[arg(long, help = "Печатать диалог компьютера и исполнителя")]
    dialog: bool,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Записать страницу, которая проигрывает выполнение (.html)"
    )]
    replay: Option<PathBuf>,
    #[arg(
        long,
        help = "Выполнить алгоритм «@тестирование»; успех — только 10 баллов"
    )]
    testing: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[arg(long, value_name = "ЧИСЛО", help = "Закрепить случайные числа")]
    seed: Option<u64>,
    #[arg(
        long,
        value_name = "ЧИСЛО",
        help = "Остановить программу после стольких шагов"
    )]
    max_steps: Option<u64>,
    #[arg(long, value_name = "СЕКУНДЫ", value_parser = seconds)]
    #[arg(help = "Остановить программу через столько секунд")]
    timeout: Option<Duration>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .replace(',', ".")
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("нужно число секунд, например 2 или 0.5")
}

#[derive(Default)]
struct Dialogue(RepeatFolding);

impl Dialogue {
    fn finish(&mut self) {
        for line in self.0.finish() {
            say(&line);
        }
    }
}

impl Observer for Dialogue {
    fn rest(&self) -> u64 {
        u64::MAX
    }

    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        if let Event::Acted {
            builtin,
            arguments,
            answer,
        } = event
            && let Some(line) =
                dialogue::line(builtin, &dialogue::arguments(builtin, arguments), answer)
        {
            for line in self.0.add(line) {
                say(&line);
            }
        }
        Ok(())
    }
}

pub fn execute(args: &RunArgs, messages: Messages) -> SourceResult<Status> {
    args.outcome.check_targets()?;
    save::check_target(args.replay.as_deref(), FileKind::Page)?;
    let dialect = args.setup.dialect(&args.program, args.reading.dialect());
    let program = &args.reading.compile(&args.program, dialect, messages)?;
    if program.tree.main.is_none() && program.tree.introduction.is_empty() {
        messages.note("примечание: в программе нет ни одной команды");
    }
    let checker = args.testing.then(|| Checker::find(program)).transpose()?;
    args.outcome.check_program(program)?;
    let mut actors = starting_actors(program, args, messages)?;

    let seed = args.seed.unwrap_or_else(crate::apps::cli::fresh_seed);
    let mut console = Console::new(&args.program, args.timeout, args.dialog);
    let mut dialogue = Dialogue::default();
    let mut replay = args.replay.as_ref().map(|_| Replay::new(program, &actors));
    let mut observers: Vec<&mut dyn Observer> = Vec::new();
    if args.dialog {
        observers.push(&mut dialogue);
    }
    if let Some(replay) = &mut replay {
        console.transcript = Some(replay.transcript.clone());
        observers.push(replay);
    }

    let settings = Settings {
        seed,
        max_steps: args.max_steps,
        ..Settings::default()
    };
    let mut at_start = actors.clone();
    let mut log = Log::default();
    let mut world = Logged {
        world: &mut console,
        log: &mut log,
    };
    let mut run = actors.run_config(settings, &mut world);
    if !observers.is_empty() {
        run = run.observed_by(Some(&mut observers));
    }
    let start = |run: RunConfig| match checker {
        Some(checker) => checker.run(run),
        None => program.run(run),
    };
    let mut report = start(run);
    let stoppable = Stoppable::begin();
    dialogue.finish();
    if let (Err(error), Ending::Done(()) | Ending::Stopped(_)) = (console.flush(), &report.ending) {
        report.ending = Ending::Failed(Box::new(RunFailure::new(*error, Span::default())));
    }
    if console.in_mid_line && std::io::stdout().is_terminal() {
        say("");
    }

    if let Ending::Failed(failure) = &mut report.ending
        && log.is_whole()
    {
        failure.cause = cause::find(program, failure, settings, |settings, observer| {
            let run = at_start
                .run_config(settings, &mut log)
                .observed_by(Some(observer));
            start(run).ending.failure()
        });
    }
    let outcome = args.outcome.of(&actors, program);
    drop(stoppable);
    let mut status = conclude(&report, program, &actors, seed, messages);
    if status == Status::Done && !messages.quiet && !is_output_closed(&report) {
        for scene in &outcome.scenes {
            messages.note(&scene.text(scene::Size::Large));
        }
        for remark in actors.used_by(program).filter_map(ActorState::remark) {
            messages.note(&format!("примечание: {remark}"));
        }
    }
    outcome.tell_measures(messages);
    if args.testing && status == Status::Done {
        let mark = report.mark.unwrap_or(0);
        messages.note(&format!("баллы: {mark} из {FULL_MARK}"));
        status = Status::done_if(mark == i32::from(FULL_MARK));
    }

    let mut saved = outcome.save();
    if let (Some(path), Some(replay)) = (&args.replay, replay) {
        let failure = report.ending.failure();
        let failure = failure.map(|failure| advise(&actors.explain_in_words(&failure, program)));
        let page = replay.page(&actors, failure.as_ref());
        saved.push(save::file(path, FileKind::Page, page.as_bytes()));
    }
    for result in saved {
        status = status.max(messages.settle(result.map(|()| Status::Done)));
    }
    Ok(status)
}

fn starting_actors(
    program: &Executable,
    args: &RunArgs,
    messages: Messages,
) -> SourceResult<ActorSet> {
    if program.tree.uses(&ROBOT) && args.setup.path(&args.program, &robot::KIND).is_none() {
        let kind = if args.setup.infinite {
            "без границы"
        } else {
            "7×7"
        };
        messages.note(&format!(
            "примечание: поле не указано, взято пустое поле {kind}; своё задаёт ключ --field"
        ));
    }
    let mut needed = program.tree.actors.clone();
    if args.outcome.save_field.is_some() && !program.tree.uses(&ROBOT) {
        needed.push(&ROBOT);
    }
    let setup = args.setup.load(&args.program, |kind| {
        needed.iter().any(|module| kind.is(module))
    })?;
    Ok(setup.start(&needed))
}

fn is_output_closed(report: &Report<()>) -> bool {
    matches!(&report.ending, Ending::Failed(failure) if failure.error == RuntimeError::OutputClosed)
}

fn conclude(
    report: &Report<()>,
    program: &Executable,
    actors: &ActorSet,
    seed: u64,
    messages: Messages,
) -> Status {
    let source = &program.source;
    match &report.ending {
        _ if is_output_closed(report) => {}
        Ending::Failed(failure) => {
            let mut diagnostic = messages.explain(failure, program, actors);
            if report.drew_random {
                diagnostic.add_fact(format!("те же случайные числа даст ключ --seed {seed}"));
            }
            return messages.report(source, &[diagnostic]);
        }
        Ending::Stopped(span) => messages.note(&format!(
            "примечание: программа остановлена командой «стоп» в строке {}",
            source.line_name(*span)
        )),
        Ending::Done(()) => {}
    }
    Status::Done
}
