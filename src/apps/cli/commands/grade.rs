//! `alg grade`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::apps::advice::advise;
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::cli::parallel::mark_all;
use crate::apps::cli::{JudgingArgs, ReadingArgs, VariantArgs};
use crate::apps::find_task::{find_homework, find_variant};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{folder, save};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::json;
use crate::teaching::course::Course;
use crate::teaching::grade;
use crate::teaching::grade::{Marked, Rubric, Skipped, page, report};
use crate::teaching::homework::{Homework, Plan};
use crate::teaching::marking::Marking;
use crate::teaching::task::Family;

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
    #[arg(help = "Курс КуМира (.kurs.xml): оценить тетради .work.xml")]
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

pub fn execute(args: &GradeArgs, messages: Messages) -> Accepted<Status> {
    save::check_target(args.csv.as_deref(), FileKind::Table)?;
    save::check_target(args.html.as_deref(), FileKind::Page)?;
    let options = args.judging.options();
    let find = |name: &str| find_variant(name, args.variant.variant);
    let status = match (&args.course, &args.homework, &args.task[..]) {
        (Some(path), ..) => {
            let course = Course::load(path, &Disk)?.with_options(options);
            list_answers(Rubric::Course(&course), args, messages)?
        }
        (_, Some(path), _) => fill_register(&find_homework(path)?, args, messages)?,
        (.., [name]) if !args.folder.is_file() && args.feedback.is_none() => list_answers(
            Rubric::Task(&Family::of(&find(name)?, options)?),
            args,
            messages,
        )?,
        (.., names) => fill_register(
            &Homework::new(Plan::new(Plan::UNTITLED, names), find)?,
            args,
            messages,
        )?,
    };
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

fn with_advice(mut marked: Marked) -> Marked {
    for message in &mut marked.messages {
        *message = advise(message);
    }
    marked
}

fn fill_register(homework: &Homework, args: &GradeArgs, messages: Messages) -> Accepted<Status> {
    let inbox = folder::inbox(&args.folder)?;
    if inbox.files.is_empty() {
        return Err(no_answers(args, &inbox.skipped));
    }
    let reading = args.reading;
    let marking = Marking::new(
        homework,
        inbox,
        reading.dialect(),
        reading.decoding.encoding,
        args.judging.options(),
    );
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
    Ok(status)
}

/// A row for each file.
fn list_answers(rubric: Rubric, args: &GradeArgs, messages: Messages) -> Accepted<Status> {
    let found = folder::read(&args.folder, rubric)?;
    let skipped = &found.skipped;
    if found.answers.is_empty() {
        return Err(no_answers(args, skipped));
    }
    let results = mark_all(&found.answers, messages, |answer| {
        grade::mark(answer, rubric, args.reading.reader())
    })?;
    let class: Vec<_> = results.into_iter().flatten().map(with_advice).collect();

    if args.json {
        print(&json::text(&report::json(
            &class,
            skipped,
            args.course.is_some(),
        )))?;
    } else {
        print(&report::table(&class, skipped))?;
    }
    let (title, statement) = match rubric {
        Rubric::Task(family) => (&family.task.title, family.task.statement.as_str()),
        Rubric::Course(course) => (&course.title, ""),
    };
    let page = || {
        page::page(
            &format!("Проверка работ: {title}"),
            statement,
            &class,
            skipped,
        )
    };
    Ok(save_reports(args, messages, || report::csv(&class), page))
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
    let lines = report::skipped_files(skipped);
    rejection.diagnostics[0]
        .notes
        .extend(lines.lines().map(str::to_owned));
    rejection
}
