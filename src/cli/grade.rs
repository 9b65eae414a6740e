//! `alg grade`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::messages::{MessageFormat, Messages, Status, print};
use super::{Judging, Reading};
use crate::class::course::Course;
use crate::class::{self, Folder, Marked, Skipped, Standard, report};
use crate::diagnostic::{Accepted, Rejection};
use crate::file_kind::FileKind;
use crate::save;
use crate::task::{Family, Task};

/// Each thread may hold a program's whole memory.
const MOST_THREADS: usize = 8;

#[derive(Args)]
pub struct Options {
    #[arg(value_name = "ПАПКА", help = "Папка с работами; вложенные папки тоже читаются")]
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
    #[arg(long, value_name = "ФАЙЛ", help = "Записать таблицу для Excel или LibreOffice")]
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
    judging: Judging,
    #[command(flatten)]
    reading: Reading,
}

pub fn execute(options: &Options, messages: Messages) -> Accepted<Status> {
    save::check_target(options.csv.as_deref(), FileKind::Table)?;
    save::check_target(options.html.as_deref(), FileKind::Page)?;
    let terms = options.judging.terms();
    if let Some(path) = &options.course {
        let course = Course::load(path)?.on(terms);
        return grade(Standard::Course(&course), options, messages);
    }
    let task = Task::find(options.task.as_deref().unwrap_or_default())?;
    grade(Standard::Task(&Family::of(&task, terms)?), options, messages)
}

fn grade(standard: Standard, options: &Options, messages: Messages) -> Accepted<Status> {
    let Folder { answers, skipped } = Folder::read(&options.folder, standard)?;
    if answers.is_empty() {
        return Err(no_answers(options, &skipped));
    }
    let class = mark_all(&answers, standard, options, messages)?;

    if options.json {
        print(&report::json(&class, &skipped, options.course.is_some()).to_string())?;
    } else {
        print(&report::table(&class, &skipped))?;
    }
    if let Some(path) = &options.csv {
        save::file(path, FileKind::Table, &report::csv(&class))?;
    }
    if let Some(path) = &options.html {
        let (title, statement) = match standard {
            Standard::Task(family) => (&family.task.title, family.task.statement.as_str()),
            Standard::Course(course) => (&course.title, ""),
        };
        let page = report::page(&format!("Проверка работ: {title}"), statement, &class, &skipped);
        save::file(path, FileKind::Page, page.as_bytes())?;
    }
    if !options.json && options.csv.is_none() && options.html.is_none() {
        messages.note(
            "Подробный отчёт запишет ключ --html отчёт.html, таблицу — ключ --csv оценки.csv",
        );
    }
    Ok(Status::Done)
}

fn no_answers(options: &Options, skipped: &[Skipped]) -> Box<Rejection> {
    let kinds =
        if options.course.is_some() { ".work.xml" } else { ".alg, .kum, .txt, .docx и .odt" };
    let mut rejection = Rejection::wrong_call(
        format!("в папке {} нет работ", options.folder.display()),
        format!("работы — это файлы {kinds}"),
    );
    rejection.diagnostics[0]
        .notes
        .extend(report::skipped_files(skipped).lines().map(str::to_owned));
    rejection
}

fn mark_all(
    answers: &[class::Answer],
    standard: Standard,
    options: &Options,
    messages: Messages,
) -> Accepted<Vec<Marked>> {
    let is_shown = !messages.quiet && messages.format == MessageFormat::Human;
    let progress =
        if is_shown { ProgressBar::new(answers.len() as u64) } else { ProgressBar::hidden() };
    progress.set_style(
        ProgressStyle::with_template("Проверено {pos} из {len} {wide_bar}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let mark = |answer| {
        class::mark(answer, standard, options.reading.reader()).inspect(|_| progress.inc(1))
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let results: Vec<_> = match rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(8 * crate::limits::MEGABYTE)
        .build()
    {
        Ok(pool) => pool.install(|| answers.par_iter().with_max_len(1).map(mark).collect()),
        Err(_) => answers.iter().map(mark).collect(),
    };
    progress.finish_and_clear();
    Ok(results.into_iter().collect::<Accepted<Vec<_>>>()?.into_iter().flatten().collect())
}
