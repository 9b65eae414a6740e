//! `alg verify`.

use std::path::{Path, PathBuf};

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
use crate::base::diagnostic::{Accepted, JsonEdit, json_edits};
use crate::base::json;
use crate::base::russian::{POINTS, count};
use crate::base::source::Source;
use crate::language::checker::FULL_MARK;
use crate::language::fixes::analyze_with_fixes;
use crate::language::syntax::NoFiles;
use crate::teaching::course::Course;
use crate::teaching::task::{Correction, Family, Trial, Verdict};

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
        help = "Курс КуМира (.kurs.xml), из которого взято задание"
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
    #[arg(
        long,
        conflicts_with = "course",
        help = "Показать правку, после которой решение верно"
    )]
    show_fix: bool,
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
    fields_tried: usize,
    mark: Option<u8>,
    passed: bool,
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

#[derive(Serialize)]
struct JsonCourseVerdict<'a> {
    complete: bool,
    course_mark: i32,
    fields_tried: usize,
    mark: u8,
    passed: bool,
    reason: &'a str,
    /// Always absent: a course's checker is not searched.
    repair: Option<JsonCorrection<'a>>,
    version: u32,
}

pub fn execute(args: &VerifyArgs, messages: Messages) -> Accepted<Status> {
    save::check_target(args.save_field.as_deref(), FileKind::Field)?;
    if let Some(course) = &args.course {
        return against_course(course, args, messages);
    }
    let task = find_variant(&args.task, args.variant.variant)?;
    let answer = args.reading.reader().source(&args.program)?;
    let analysis = analyze_with_fixes(answer, args.reading.dialect().untrusted(), &NoFiles);
    let program = analysis.executable()?;
    let source = &analysis.source;
    messages.report(source, &analysis.warnings());

    let family = Family::of(&task, args.judging.options())?;
    let verdict = Verdict::of(&program, &family)?;
    let correction = Correction::find(&program, &verdict, &family);
    if let Some(failure) = verdict
        .counterexamples()
        .find_map(|trial| trial.diagnostic(source))
    {
        messages.report(source, &[failure]);
    }
    if args.json {
        print(&json::text(&to_json(&verdict, correction.as_ref(), source)))?;
    } else {
        let mut text = describe(&verdict, source, args, messages)
            .trim_end()
            .to_owned();
        if let Some(correction) = &correction {
            text += "\n";
            text += &point_to(correction, args.show_fix);
        }
        if verdict.mark() == Some(0)
            && let Some(symmetry) = family.symmetry_solved_by(&program)
        {
            let what = symmetry.describe();
            text += &format!(
                "\nРешение верно для варианта, в котором {what}: --variant {}",
                symmetry.name()
            );
        }
        print(&text)?;
    }
    save(verdict.smallest.as_ref(), args)?;
    Ok(Status::done_if(verdict.is_full()))
}

fn point_to(correction: &Correction, shows_fix: bool) -> String {
    if shows_fix {
        return format!(
            "Решение станет верным после одной правки, {}.",
            correction.describe()
        );
    }
    format!("{} Правку покажет ключ --show-fix.", correction.pointer())
}

fn to_json<'a>(
    verdict: &Verdict,
    correction: Option<&'a Correction>,
    source: &Source,
) -> JsonVerdict<'a> {
    let repair = correction.map(|correction| JsonCorrection {
        fix: json_edits(&correction.edits, source),
        line: correction.line,
    });
    let counterexample = verdict.smallest.as_ref().map(JsonCounterexample::of);
    JsonVerdict {
        complete: verdict.is_complete(),
        counterexample,
        fields_tried: verdict.fields_tried,
        mark: verdict.mark(),
        passed: verdict.is_full(),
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
    text + &verdict.remark(source).unwrap_or_default()
}

fn save(counterexample: Option<&Trial>, args: &VerifyArgs) -> Accepted<()> {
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
    if let Some(symmetry) = args.variant.variant {
        command += &format!(" --variant {}", symmetry.name());
    }
    if let Some(encoding) = args.reading.decoding.encoding {
        command += &format!(" --encoding {}", encoding.name());
    }
    if args.judging.seed != 0 {
        command += &format!(" --seed {}", args.judging.seed);
    }
    command
}

fn against_course(path: &Path, args: &VerifyArgs, messages: Messages) -> Accepted<Status> {
    let course = Course::load(path, &Disk)?.with_options(args.judging.options());
    let exercise = find_exercise(&course, &args.task, path)?;
    let answer = args.reading.reader().source(&args.program)?;
    let (marked, fields_tried) = course.mark(exercise, &answer, args.reading.dialect())?;
    if let Some(source) = &marked.source {
        messages.report(source, &marked.messages);
    }

    let course_mark = marked.mark.unwrap_or(0);
    let passed = course_mark == FULL_MARK;
    let worst = marked.counterexamples.first();
    if args.json {
        let result = JsonCourseVerdict {
            complete: true,
            course_mark,
            fields_tried,
            mark: if passed { 2 } else { 0 },
            passed,
            reason: &marked.reason,
            repair: None,
            version: json::VERSION,
        };
        print(&json::text(&result))?;
    } else {
        let picture = worst
            .filter(|_| !messages.quiet)
            .map(Trial::picture)
            .unwrap_or_default();
        let points = count(course_mark.max(0) as usize, POINTS);
        print(&format!(
            "{picture}{points} из {FULL_MARK}: {}",
            marked.reason
        ))?;
    }
    save(worst, args)?;
    Ok(Status::done_if(passed))
}
