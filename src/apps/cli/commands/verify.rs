//! `alg verify`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::task::find_exercise;
use crate::actors::field::FieldFormat;
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::{JudgingArgs, ReadingArgs, VariantArgs};
use crate::apps::find_task::find_variant;
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{save, shell};
use crate::base::diagnostic::{Edit, JsonEdit, SourceResult, json_edits};
use crate::base::json;
use crate::base::sliced::at_once;
use crate::base::source::Source;
use crate::language::eval::Executable;
use crate::teaching::course::Course;
use crate::teaching::files::FileSystem;
use crate::teaching::marking::check_size;
use crate::teaching::task::{Attempt, Correction, Family, Hint, Ladder, Task, Trial, Verdict};

#[derive(Args)]
pub struct VerifyArgs {
    #[arg(
        value_name = "ПРОГРАММА",
        help = "Решение: текстовый файл, .docx или .odt"
    )]
    program: PathBuf,
    #[arg(
        long,
        value_name = "ЗАДАЧА",
        help = "Имя готовой задачи, файл .task или номер задания в курсе"
    )]
    task: String,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        conflicts_with = "variant",
        help = "Курс КуМира (.kurs.xml, .zip или папка), из которого взято задание"
    )]
    course: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить поле, на котором решение неверно (.field или .fil)"
    )]
    save_field: Option<PathBuf>,
    #[arg(long, help = "Напечатать итог в JSON")]
    json: bool,
    #[arg(long, help = "Показать правки, после которых решение верно")]
    show_fix: bool,
    #[arg(
        long,
        value_name = "ЧИСЛО",
        conflicts_with = "show_fix",
        help = "Сколько подсказок показать: 1 — вопрос, 2 — идея, 3 — строка, 4 — правка"
    )]
    hints: Option<usize>,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Serialize)]
struct JsonVerdict<'a> {
    complete: bool,
    counterexample: Option<JsonCounterexample>,
    /// Only a course's task has the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    course_mark: Option<Option<u8>>,
    fields_tried: usize,
    hints: Vec<&'a str>,
    mark: Option<u8>,
    passed: bool,
    proved: bool,
    reason: String,
    repair: Option<JsonCorrection<'a>>,
    version: u32,
}

#[derive(Serialize)]
struct JsonCorrection<'a> {
    fix: Vec<JsonEdit<'a>>,
    line: usize,
}

#[derive(Serialize)]
struct JsonCounterexample {
    case: String,
    field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    printed: Option<String>,
}

impl JsonCounterexample {
    fn of(trial: &Trial) -> Self {
        let sample = &trial.sample;
        let expected = sample.expected.known_output().map(str::to_owned);
        Self {
            case: sample.case().to_string(),
            field: sample
                .field()
                .and_then(|field| field.write(FieldFormat::Drawing).ok()),
            input: (expected.is_some() || !sample.input().is_empty())
                .then(|| sample.input().to_owned()),
            printed: expected.is_some().then(|| trial.printed.clone()),
            expected,
        }
    }
}

/// All that is offered to the author of a wrong solution.
#[derive(Default)]
struct Help {
    hints: Vec<Hint>,
    correction: Option<Correction>,
    /// Those of the correction.
    edits: Vec<Edit>,
    is_blank: bool,
}

impl Help {
    /// With no more hints than these. The correction is sought only if they reach its line.
    fn of(program: &Executable, verdict: &Verdict, family: &Family, most: usize) -> Self {
        if verdict.is_full() {
            return Self::default();
        }
        let is_blank = Attempt::is_blank(&program.source);
        let wrong = Attempt::Wrong {
            program,
            verdict,
            family,
        };
        let ladder = Ladder {
            task: family.task,
            source: &program.source,
            attempt: if is_blank { Attempt::Blank } else { wrong },
        };
        let mut hints = ladder.gentle();
        let mut correction = None;
        if !is_blank && most > hints.len() {
            correction = at_once(Correction::find(program, verdict, family));
            hints.extend(ladder.precise(correction.as_ref()));
        }
        hints.truncate(most);
        Self {
            hints,
            edits: correction.iter().flat_map(Correction::edits).collect(),
            correction,
            is_blank,
        }
    }

    fn text(&self, args: &VerifyArgs) -> String {
        if args.hints.is_some() || self.is_blank {
            return Vec::from_iter(self.hints.iter().map(Hint::plain)).join("\n");
        }
        match &self.correction {
            Some(correction) if args.show_fix => correction.describe(),
            Some(correction) => format!("{} Правку покажет ключ --show-fix.", correction.pointer()),
            None => String::new(),
        }
    }
}

fn find_task(args: &VerifyArgs) -> SourceResult<Task> {
    let Some(path) = &args.course else {
        return find_variant(&args.task, args.variant.variant);
    };
    let course = Course::load(path, Arc::new(Disk))?;
    Ok(course.task(find_exercise(&course, &args.task, path)?))
}

pub fn execute(args: &VerifyArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(args.save_field.as_deref(), FileKind::Field)?;
    let task = find_task(args)?;
    let answer = check_size(Disk.program(&args.program, args.reading.decoding.encoding)?)?;
    if let Some(verdict) = task.mark_typed(&answer) {
        return print_verdict(&verdict?, &Help::default(), &answer, args, messages);
    }
    let analysis = task.analyze(&answer, args.reading.dialect())?;
    let source = &analysis.source;
    if let Some(verdict) = Verdict::forfeited(&analysis) {
        messages.report(source, &analysis.errors);
        return print_verdict(&verdict, &Help::default(), source, args, messages);
    }
    let program = analysis.executable()?;
    messages.report(source, &analysis.warnings());

    let family = Family::of(&task, args.judging.options())?;
    let verdict = Verdict::of(&program, &family)?;
    let most_hints = args.hints.unwrap_or(usize::MAX);
    let help = Help::of(&program, &verdict, &family, most_hints);
    if let Some(failure) = verdict
        .counterexamples()
        .find_map(|trial| trial.diagnostic(source))
    {
        messages.report(source, &[failure]);
    }
    let status = print_verdict(&verdict, &help, source, args, messages)?;
    if !args.json
        && verdict.mark() == Some(0)
        && let Some(symmetry) = family.symmetry_solved_by(&program)
    {
        print(&format!(
            "Решение верно для варианта, в котором {}: --variant {}",
            symmetry.describe(),
            symmetry.name()
        ))?;
    }
    save(verdict.smallest.as_ref(), args)?;
    Ok(status)
}

fn print_verdict(
    verdict: &Verdict,
    help: &Help,
    source: &Source,
    args: &VerifyArgs,
    messages: Messages,
) -> SourceResult<Status> {
    let text = if args.json {
        json::text(&to_json(verdict, help, source))
    } else if verdict.ruling.is_some() {
        // A checker's words end the line as it has printed them.
        let shown = verdict.smallest.as_ref().filter(|_| !messages.quiet);
        let picture = shown.map(Trial::picture).unwrap_or_default();
        format!(
            "{picture}{}: {}\n{}",
            verdict.headline(),
            verdict.reason(source),
            help.text(args)
        )
    } else {
        let text = describe(verdict, source, args, messages);
        format!("{}\n{}", text.trim_end(), help.text(args))
    };
    print(&text)?;
    Ok(Status::done_if(verdict.is_full()))
}

fn to_json<'a>(verdict: &Verdict, help: &'a Help, source: &Source) -> JsonVerdict<'a> {
    let repair = help.correction.as_ref().map(|correction| JsonCorrection {
        fix: json_edits(&help.edits, source),
        line: correction.lines()[0],
    });
    let counterexample = verdict.smallest.as_ref().map(JsonCounterexample::of);
    let course_mark = verdict.ruling.is_some().then(|| verdict.mark());
    // Scripts read `mark` out of 2 for any task.
    let mark = match course_mark {
        Some(points) => points.map(|_| if verdict.is_full() { 2 } else { 0 }),
        None => verdict.mark(),
    };
    JsonVerdict {
        course_mark,
        complete: verdict.is_complete(),
        counterexample,
        fields_tried: verdict.fields_tried,
        hints: help.hints.iter().map(|hint| hint.text.as_str()).collect(),
        mark,
        passed: verdict.is_full(),
        proved: verdict.is_proved(),
        reason: verdict.reason(source),
        repair,
        version: json::VERSION,
    }
}

fn describe(verdict: &Verdict, source: &Source, args: &VerifyArgs, messages: Messages) -> String {
    let mut text = String::new();
    for (trial, why) in verdict
        .counterexamples()
        .zip(["на котором видна ошибка", "из-за которого 0 баллов"])
    {
        text += &format!("{}, {why}:\n", trial.sample.as_smallest());
        if !messages.quiet {
            text += &trial.picture();
        }
        text += &format!("Здесь {}.\n", trial.summary(source));
        text += &format!("Разобрать по шагам: {}\n\n", classroom_command(args, trial));
    }
    text += &format!("{}: {}.\n", verdict.headline(), verdict.reason(source));
    text + &verdict.remarks(source).join("\n")
}

fn save(counterexample: Option<&Trial>, args: &VerifyArgs) -> SourceResult<()> {
    match (
        &args.save_field,
        counterexample.and_then(|trial| trial.sample.field()),
    ) {
        (Some(path), Some(field)) => save::field(path, field),
        _ => Ok(()),
    }
}

/// The call that opens the program on this field, read and run just as it was here.
fn classroom_command(args: &VerifyArgs, trial: &Trial) -> String {
    let mut command = "alg tui".to_owned();
    // A program from the standard input has no file to open.
    if args.program != Path::new("-") {
        command += &format!(" {}", shell::path(&args.program));
    }
    command += &format!(
        " --task {} --case {}",
        shell::path(Path::new(&args.task)),
        trial.sample.case()
    );
    if let Some(variant) = args.variant.variant {
        command += &format!(" --variant {variant}");
    }
    if let Some(encoding) = args.reading.decoding.encoding {
        command += &format!(" --encoding {}", encoding.name());
    }
    if args.judging.seed != 0 {
        command += &format!(" --seed {}", args.judging.seed);
    }
    command
}
