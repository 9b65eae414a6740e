//! `alg run`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::ReadingArgs;
use super::console::Console;
use super::messages::{Messages, Status, say};
use crate::actors::field::Field;
use crate::actors::robot::{
    ROBOT, Robot, {self},
};
use crate::actors::scene::grid;
use crate::actors::scene::grid::{Scene, text};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{load, save};
use crate::base::diagnostic::Accepted;
use crate::base::source::Span;
use crate::language::checker::{Checker, FULL_MARK};
use crate::language::eval::{
    Ending, Event, Executable, Observer, Report, RunConfig, RunFailure, Settings, View,
};
use crate::language::library::{RunResult, RuntimeError};
use crate::teaching::replay::Recorder;

#[derive(Args)]
pub struct RunArgs {
    #[arg(value_name = "ПРОГРАММА", help = "Файл с программой")]
    program: PathBuf,
    #[command(flatten)]
    field: FieldChoice,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить поле после выполнения или отказа (.field или .fil)"
    )]
    save_field: Option<PathBuf>,
    #[arg(long, help = "Печатать диалог компьютера и Робота")]
    dialog: bool,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Записать страницу, которая проигрывает выполнение (.html)"
    )]
    replay: Option<PathBuf>,
    #[arg(long, help = "Выполнить алгоритм «@тестирование»; успех — только оценка 10")]
    testing: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[arg(long, value_name = "ЧИСЛО", help = "Закрепить случайные числа")]
    seed: Option<u64>,
    #[arg(long, value_name = "ЧИСЛО", help = "Остановить программу после стольких шагов")]
    max_steps: Option<u64>,
    #[arg(long, value_name = "СЕКУНДЫ", value_parser = seconds, help = "Остановить программу через столько секунд")]
    timeout: Option<Duration>,
}

#[derive(Args)]
pub struct FieldChoice {
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Поле Робота; без этого ключа берётся поле с именем программы"
    )]
    pub field: Option<PathBuf>,
    #[arg(long, help = "Убрать внешнюю границу поля, как в учебнике и на экзамене")]
    pub infinite: bool,
}

impl FieldChoice {
    pub fn path(&self, program: &Path) -> Option<PathBuf> {
        self.field.clone().or_else(|| load::field_beside(program))
    }

    pub fn load(&self, program: &Path) -> Accepted<Field> {
        let field =
            self.path(program).map_or_else(|| Ok(Field::default()), |path| load::field(&path))?;
        Ok(if self.infinite { field.without_border() } else { field })
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .replace(',', ".")
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("нужно число секунд, например 2 или 0.5")
}

struct Dialogue;

impl Observer for Dialogue {
    fn see(&mut self, event: Event, _: View) -> RunResult<()> {
        if let Event::Acted(builtin, answer) = event
            && let Some(line) = robot::dialogue(builtin, answer)
        {
            say(&line);
        }
        Ok(())
    }
}

pub fn execute(args: &RunArgs, messages: Messages) -> Accepted<Status> {
    save::check_target(args.save_field.as_deref(), FileKind::Field)?;
    save::check_target(args.replay.as_deref(), FileKind::Page)?;
    let compiled = args.reading.compile(&args.program, args.reading.dialect(), messages)?;
    let program = &compiled.executable;
    if program.tree.main.is_none() && program.tree.introduction.is_empty() {
        messages.note("примечание: в программе нет ни одной команды");
    }
    let checker = args.testing.then(|| Checker::find(program)).transpose()?;
    let uses_robot = program.tree.uses(&ROBOT);
    let needs_field = uses_robot || args.field.field.is_some() || args.save_field.is_some();
    let mut robot =
        Robot::new(if needs_field { args.field.load(&args.program)? } else { Field::default() });
    if uses_robot && args.field.path(&args.program).is_none() {
        let kind = if args.field.infinite { "без границы" } else { "7×7" };
        messages.note(&format!(
            "примечание: поле не указано, взято пустое поле {kind}; своё задаёт ключ --field"
        ));
    }

    let seed = args.seed.unwrap_or_else(super::fresh_seed);
    let mut console = Console::new(&args.program, args.timeout, args.dialog);
    let mut dialogue = args.dialog.then_some(Dialogue);
    let mut recorder = args.replay.as_ref().map(|_| Recorder::new(&program.source, &robot.field));
    console.transcript = recorder.as_ref().map(|recorder| recorder.transcript.clone());
    let mut observers: Vec<&mut dyn Observer> = Vec::new();
    observers.extend(dialogue.as_mut().map(|dialogue| dialogue as &mut dyn Observer));
    observers.extend(recorder.as_mut().map(|recorder| recorder as &mut dyn Observer));
    let settings = Settings { seed, max_steps: args.max_steps, ..Settings::default() };
    let run = RunConfig {
        settings,
        world: &mut console,
        actor: Some(&mut robot),
        observer: (!observers.is_empty()).then_some(&mut observers),
    };
    let mut report = match checker {
        Some(checker) => checker.run(run),
        None => program.execute(run, |machine| machine.run_main()),
    };
    if let (Err(error), Ending::Done(()) | Ending::Stopped(_)) = (console.flush(), &report.ending) {
        report.ending = Ending::Failed(Box::new(RunFailure::new(*error, Span::default())));
    }
    if console.in_mid_line && std::io::stdout().is_terminal() {
        say("");
    }

    let mut status = conclude(&report, program, uses_robot.then_some(&robot), seed, messages);
    if args.testing && status == Status::Done {
        let mark = report.mark.unwrap_or(0);
        messages.note(&format!("оценка: {mark} из {FULL_MARK}"));
        status = Status::done_if(mark == FULL_MARK);
    }
    let saved_field = args.save_field.as_ref().map(|path| save::field(path, &robot.field));
    let saved_replay = args.replay.as_ref().zip(recorder).map(|(path, recorder)| {
        save::file(
            path,
            FileKind::Page,
            recorder
                .page(uses_robot.then_some(&robot), report.ending.failure().as_deref())
                .as_bytes(),
        )
    });
    let saved = saved_field.into_iter().chain(saved_replay);
    Ok(saved.map(|saved| messages.settle(saved.map(|()| Status::Done))).fold(status, Status::max))
}

fn conclude(
    report: &Report<()>,
    program: &Executable,
    robot: Option<&Robot>,
    seed: u64,
    messages: Messages,
) -> Status {
    let source = &program.source;
    match &report.ending {
        Ending::Failed(failure) if failure.error == RuntimeError::OutputClosed => {
            return Status::Done;
        }
        Ending::Failed(failure) => {
            let mut diagnostic = grid::explain(failure, source, robot.filter(|_| !messages.quiet));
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
    if let Some(scene) = robot.filter(|_| !messages.quiet).map(Scene::after_run) {
        messages.note(&text::picture(&scene, scene.crop(19, 16)));
    }
    Status::Done
}
