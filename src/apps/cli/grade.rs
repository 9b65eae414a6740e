//! `alg grade`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::messages::{MessageFormat, Messages, Status, print};
use super::{JudgingArgs, ReadingArgs};
use crate::apps::advice::advise;
use crate::apps::find_task::find_task;
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{folder, save};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::json;
use crate::teaching::grade;
use crate::teaching::grade::course::Course;
use crate::teaching::grade::{Folder, Marked, Rubric, Skipped, page, report};
use crate::teaching::task::Family;

/// Each thread may hold a program's whole memory.
const MOST_THREADS: usize = 8;

#[derive(Args)]
pub struct GradeArgs {
    #[arg(
        value_name = "ПАПКА",
        help = "Папка с работами; вложенные папки тоже читаются"
    )]
    folder: PathBuf,
    #[arg(
        long,
        value_name = "ЗАДАЧА",
        required_unless_present = "course",
        help = "Имя готовой задачи или файл .task"
    )]
    task: Option<String>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        conflicts_with = "task",
        help = "Курс КуМира (.kurs.xml): оценить тетради .work.xml"
    )]
    course: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Записать таблицу для Excel или LibreOffice"
    )]
    csv: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Записать отчёт с программами и полями, на которых они неверны"
    )]
    html: Option<PathBuf>,
    #[arg(long, help = "Напечатать оценки в JSON вместо таблицы")]
    json: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &GradeArgs, messages: Messages) -> Accepted<Status> {
    save::check_target(args.csv.as_deref(), FileKind::Table)?;
    save::check_target(args.html.as_deref(), FileKind::Page)?;
    let options = args.judging.options();
    if let Some(path) = &args.course {
        let course = Course::load(path, &Disk)?.with_options(options);
        return grade(Rubric::Course(&course), args, messages);
    }
    let task = find_task(args.task.as_deref().unwrap_or_default())?;
    grade(Rubric::Task(&Family::of(&task, options)?), args, messages)
}

fn grade(rubric: Rubric, args: &GradeArgs, messages: Messages) -> Accepted<Status> {
    let Folder {
        answers, skipped, ..
    } = folder::read(&args.folder, rubric)?;
    if answers.is_empty() {
        return Err(no_answers(args, &skipped));
    }
    let mut class = mark_all(&answers, rubric, args, messages)?;
    for message in class.iter_mut().flat_map(|marked| &mut marked.messages) {
        *message = advise(message);
    }

    if args.json {
        print(&json::text(&report::json(
            &class,
            &skipped,
            args.course.is_some(),
        )))?;
    } else {
        print(&report::table(&class, &skipped))?;
    }
    if let Some(path) = &args.csv {
        save::file(path, FileKind::Table, &report::csv(&class))?;
    }
    if let Some(path) = &args.html {
        let (title, statement) = match rubric {
            Rubric::Task(family) => (&family.task.title, family.task.statement.as_str()),
            Rubric::Course(course) => (&course.title, ""),
        };
        let page = page::page(
            &format!("Проверка работ: {title}"),
            statement,
            &class,
            &skipped,
        );
        save::file(path, FileKind::Page, page.as_bytes())?;
    }
    if !args.json && args.csv.is_none() && args.html.is_none() {
        messages.note(
            "Подробный отчёт запишет ключ --html отчёт.html, таблицу — ключ --csv оценки.csv",
        );
    }
    Ok(Status::Done)
}

fn no_answers(args: &GradeArgs, skipped: &[Skipped]) -> Box<Rejection> {
    let kinds = if args.course.is_some() {
        ".work.xml"
    } else {
        ".alg, .kum, .txt, .docx и .odt"
    };
    let mut rejection = Rejection::wrong_call(
        format!("в папке {} нет работ", args.folder.display()),
        format!("работы — это файлы {kinds}"),
    );
    rejection.diagnostics[0]
        .notes
        .extend(report::skipped_files(skipped).lines().map(str::to_owned));
    rejection
}

fn mark_all(
    answers: &[grade::Answer],
    rubric: Rubric,
    args: &GradeArgs,
    messages: Messages,
) -> Accepted<Vec<Marked>> {
    let is_shown = !messages.quiet && messages.format == MessageFormat::Human;
    let progress = if is_shown {
        ProgressBar::new(answers.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    progress.set_style(
        ProgressStyle::with_template("Проверено {pos} из {len} {wide_bar}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let mark =
        |answer| grade::mark(answer, rubric, args.reading.reader()).inspect(|_| progress.inc(1));
    let threads = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MOST_THREADS);
    let results: Vec<_> = match rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(8 * crate::base::limits::MEGABYTE)
        .build()
    {
        Ok(pool) => pool.install(|| answers.par_iter().with_max_len(1).map(mark).collect()),
        Err(_) => answers.iter().map(mark).collect(),
    };
    progress.finish_and_clear();
    Ok(results
        .into_iter()
        .collect::<Accepted<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect())
}
