//! `alg verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::messages::{Messages, Status, print};
use super::{JudgingArgs, ReadingArgs};
use crate::actors::field::FieldFormat;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{save, shell};
use crate::base::diagnostic::Accepted;
use crate::language::checker::FULL_MARK;
use crate::language::compile::compile;
use crate::teaching::grade::course::Course;
use crate::teaching::task::{Family, Task, Trial, Verdict};

#[derive(Args)]
pub struct VerifyArgs {
    #[arg(value_name = "ПРОГРАММА", help = "Решение: текстовый файл, .docx или .odt")]
    program: PathBuf,
    #[arg(
        long,
        value_name = "ЗАДАЧА",
        help = "Имя готовой задачи, файл .task или номер задания в курсе"
    )]
    task: String,
    #[arg(long, value_name = "ФАЙЛ", help = "Курс КуМира (.kurs.xml), из которого взято задание")]
    course: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Сохранить поле, на котором решение неверно (.field или .fil)"
    )]
    save_field: Option<PathBuf>,
    #[arg(long, help = "Напечатать итог в JSON")]
    json: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &VerifyArgs, messages: Messages) -> Accepted<Status> {
    save::check_target(args.save_field.as_deref(), FileKind::Field)?;
    if let Some(course) = &args.course {
        return against_course(course, args, messages);
    }
    let task = Task::find(&args.task)?;
    let compiled =
        compile(args.reading.reader().source(&args.program)?, args.reading.dialect().untrusted())?;
    let source = compiled.source();
    messages.report(source, &compiled.warnings());
    let verdict = Verdict::of(&compiled.executable, &Family::of(&task, args.judging.options())?)?;
    let (mark, reason, smallest) =
        (verdict.mark(), verdict.reason(source), verdict.smallest.as_ref());
    messages.report(
        source,
        &Vec::from_iter(
            verdict.counterexamples().filter_map(|trial| trial.diagnostic(source)).take(1),
        ),
    );
    let mut text = String::new();
    for (trial, heading) in verdict.counterexamples().zip([
        "Самое маленькое поле, на котором решение неверно",
        "Самое маленькое поле, из-за которого оценка 0",
    ]) {
        text += &format!(
            "{heading}:\n{}Здесь {}.\n",
            if messages.quiet { String::new() } else { trial.picture() },
            trial.summary(source)
        );
        text += &format!("Разобрать по шагам: {}\n\n", classroom_command(args, trial));
    }
    text +=
        &format!("Оценка {mark} из 2: {reason}.\n{}", verdict.remark(source).unwrap_or_default());
    let counterexample = smallest.map(|trial| json!({ "case": trial.sample.case().to_string(), "field": trial.sample.field.write(FieldFormat::Drawing).ok() }));
    let result = json!({
        "version": 1, "passed": mark == 2, "mark": mark, "fields_tried": verdict.fields_tried, "reason": reason, "counterexample": counterexample, "complete": verdict.is_complete(),
    });
    print(&if args.json { result.to_string() } else { text })?;
    save(smallest, args)?;
    Ok(Status::done_if(mark == 2))
}

fn save(counterexample: Option<&Trial>, args: &VerifyArgs) -> Accepted<()> {
    args.save_field
        .iter()
        .zip(counterexample)
        .try_for_each(|(path, trial)| save::field(path, &trial.sample.field))
}

/// The call that opens the program on this field, read and run just as it was here.
fn classroom_command(args: &VerifyArgs, trial: &Trial) -> String {
    let mut command = "alg tui".to_owned();
    // A program from the standard input has no file to open.
    if args.program != Path::new("-") {
        command += &format!(" {}", shell::path(&args.program));
    }
    command +=
        &format!(" --task {} --case {}", shell::path(Path::new(&args.task)), trial.sample.case());
    if let Some(encoding) = args.reading.decoding.encoding {
        command += &format!(" --encoding {}", encoding.name());
    }
    if args.judging.seed != 0 {
        command += &format!(" --seed {}", args.judging.seed);
    }
    command
}

fn against_course(course: &Path, args: &VerifyArgs, messages: Messages) -> Accepted<Status> {
    let course = Course::load(course)?.on(args.judging.options());
    let (marked, fields) = course.mark(
        course.exercise(&args.task)?,
        &args.reading.reader().source(&args.program)?,
        args.reading.dialect(),
    )?;
    if let Some(source) = &marked.source {
        messages.report(source, &marked.messages);
    }
    let (mark, worst) = (marked.mark.unwrap_or(0), marked.counterexamples.first());
    let result = json!({
        "version": 1, "passed": mark == FULL_MARK, "mark": if mark == FULL_MARK { 2 } else { 0 }, "course_mark": mark, "fields_tried": fields, "reason": marked.reason, "complete": true,
    });
    let picture = worst.filter(|_| !messages.quiet).map(Trial::picture).unwrap_or_default();
    print(&if args.json {
        result.to_string()
    } else {
        format!("{picture}Оценка {mark} из {FULL_MARK}: {}", marked.reason)
    })?;
    save(worst, args)?;
    Ok(Status::done_if(mark == FULL_MARK))
}
