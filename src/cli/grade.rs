//! `alg grade`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::messages::{MessageFormat, Messages, Status, print};
use super::{Judging, Reading};
use crate::class::course::Course;
use crate::class::{self, Marked, Standard, report};
use crate::diagnostic::{Accepted, Rejection};
use crate::load;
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
    load::expect_extension(options.csv.as_deref(), "csv")?;
    load::expect_extension(options.html.as_deref(), "html")?;
    let (title, statement, class) = match &options.course {
        Some(path) => {
            let course = Course::load(path)?.on(options.judging.terms());
            (
                course.title.clone(),
                String::new(),
                mark_all(Standard::Course(&course), options, messages)?,
            )
        }
        None => {
            let task = Task::find(options.task.as_deref().unwrap_or_default())?;
            let class = mark_all(
                Standard::Task(&Family::of(&task, options.judging.terms())?),
                options,
                messages,
            )?;
            (task.title, task.statement, class)
        }
    };
    print(&if options.json {
        report::json(&class, options.course.is_some()).to_string()
    } else {
        report::table(&class)
    })?;
    if let Some(path) = &options.csv {
        load::save(path, &report::csv(&class))?;
    }
    match &options.html {
        Some(path) => load::save(
            path,
            report::page(&format!("Проверка работ: {title}"), &statement, &class).as_bytes(),
        )?,
        None if !options.json && options.csv.is_none() => messages.note(
            "Подробный отчёт запишет ключ --html отчёт.html, таблицу — ключ --csv оценки.csv",
        ),
        None => {}
    }
    Ok(Status::Done)
}

fn mark_all(standard: Standard, options: &Options, messages: Messages) -> Accepted<Vec<Marked>> {
    let answers = class::answers(&options.folder, standard)?;
    if answers.is_empty() {
        let kinds =
            if options.course.is_some() { ".work.xml" } else { ".alg, .kum, .txt, .docx и .odt" };
        return Err(Rejection::wrong_call(
            format!("в папке {} нет работ", options.folder.display()),
            format!("работы — это файлы {kinds}"),
        ));
    }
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
