//! `alg grade`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgGroup, Args};

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::parallel::mark_all;
use crate::apps::cli::{JudgingArgs, ReadingArgs, VariantArgs};
use crate::apps::find_task::{find_homework, find_variant};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{folder, save};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::clip;
use crate::teaching::course::Course;
use crate::teaching::homework::{Homework, HomeworkError};
use crate::teaching::marking::{Marking, Skipped};

#[derive(Args)]
#[command(group = ArgGroup::new("rubric").args(["task", "homework", "course"]).required(true))]
pub struct GradeArgs {
    #[arg(
        value_name = "ПАПКА",
        help = "Папка или архив .zip с работами; вложенные папки тоже читаются"
    )]
    folder: PathBuf,
    #[arg(long, value_name = "ЗАДАЧА")]
    #[arg(help = "Имя готовой задачи или файл .task; ключ можно повторять")]
    task: Vec<String>,
    #[arg(long, value_name = "ФАЙЛ", conflicts_with = "variant")]
    #[arg(help = "Домашняя работа (.homework): составить ведомость")]
    homework: Option<PathBuf>,
    #[arg(long, value_name = "ФАЙЛ", conflicts_with_all = ["variant", "feedback"])]
    #[arg(help = "Курс КуМира (.kurs.xml, .zip или папка): оценить тетради .work.xml")]
    course: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ФАЙЛ",
        help = "Записать таблицу для Excel или LibreOffice"
    )]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "ФАЙЛ")]
    #[arg(help = "Записать отчёт с программами и полями, на которых они неверны")]
    html: Option<PathBuf>,
    #[arg(
        long,
        value_name = "ПАПКА",
        help = "Записать каждому ученику свой отзыв"
    )]
    feedback: Option<PathBuf>,
    #[arg(long, help = "Напечатать результаты в JSON вместо таблицы")]
    json: bool,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn execute(args: &GradeArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(args.csv.as_deref(), FileKind::Table)?;
    save::check_target(args.html.as_deref(), FileKind::Page)?;
    let mut inbox = folder::inbox(&args.folder, args.course.is_some())?;
    let homework = match (&args.course, &args.homework) {
        (Some(path), _) => {
            let course = Course::load(path, Arc::new(Disk))?;
            Homework::of_course(&course, &inbox.workbook_tasks())?
        }
        (_, Some(path)) => find_homework(path)?,
        _ => Homework::of_tasks(args.task.as_slice(), |name| {
            find_variant(name, args.variant.variant)
        })?,
    };
    if homework.lacks_secret {
        let path = args.homework.clone().unwrap_or_default();
        return Err(Rejection::of_file(&path, HomeworkError::NoSecret));
    }
    let mut items = homework.items.iter();
    if items.any(|item| item.versions[0].course().is_some()) {
        inbox.admit_workbooks();
    }
    if inbox.files.is_empty() {
        return Err(no_answers(args, &inbox.skipped));
    }
    let mut marking = Marking::new(
        &homework,
        inbox,
        args.reading.dialect(),
        args.reading.decoding.encoding,
        args.judging.options(),
    );
    marking.corrects = args.html.is_some() || args.feedback.is_some();
    let results = mark_all(&marking.jobs, messages, |job| marking.mark(job))?;
    let register = marking.finish(results);

    print(&if args.json {
        register.json()
    } else {
        register.table()
    })?;
    let status = save_reports(args, messages, || register.csv(), || register.page());
    if let Some(path) = &args.feedback {
        save::folder(path, &register.feedback())?;
    }
    if !args.json && args.csv.is_none() && args.html.is_none() && args.feedback.is_none() {
        messages.note(
            "Подробный отчёт запишет ключ --html отчёт.html, таблицу — ключ --csv оценки.csv",
        );
    }
    Ok(status)
}

/// One file that cannot be written does not keep the others from being so.
fn save_reports(
    args: &GradeArgs,
    messages: Messages,
    csv: impl Fn() -> Vec<u8>,
    page: impl Fn() -> String,
) -> Status {
    let table = args
        .csv
        .iter()
        .map(|path| save::report(path, FileKind::Table, &csv()));
    let page = args
        .html
        .iter()
        .map(|path| save::report(path, FileKind::Page, page().as_bytes()));
    let statuses = table
        .chain(page)
        .map(|saved| messages.settle(saved.map(|()| Status::Done)));
    statuses.max().unwrap_or(Status::Done)
}

fn no_answers(args: &GradeArgs, skipped: &[Skipped]) -> Box<Rejection> {
    let kinds = match args.course {
        Some(_) => ".work.xml",
        None => ".alg, .kum, .txt, .docx и .odt",
    };
    let mut rejection = Rejection::wrong_call(
        format!("в папке {} нет работ", args.folder.display()),
        format!("работы — это файлы {kinds}"),
    );
    let note = |file: &Skipped| format!("пропущен {}", clip(&file.to_string(), 300));
    rejection.diagnostics[0]
        .notes
        .extend(skipped.iter().map(note));
    rejection
}
