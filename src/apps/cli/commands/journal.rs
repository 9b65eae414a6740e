//! `alg journal`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use chrono::{Local, NaiveDate};
use clap::Args;

use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::{folder, save};
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::limits;
use crate::base::russian::{clip, quote};
use crate::base::sliced::Sliced;
use crate::base::spelling::folded;
use crate::teaching::files::FileSystem;
use crate::teaching::journal::view::{TermOf, TermView};
use crate::teaching::journal::{self, Fate, Heap, Journal};
use crate::teaching::marking::Inbox;

#[derive(Args)]
pub struct JournalArgs {
    #[arg(value_name = "ФАЙЛ", help = "Журнал учителя (.algjournal)")]
    file: PathBuf,
    #[arg(long, value_name = "ПУТЬ")]
    #[arg(help = "Добавить в журнал файл, папку или архив: работы .homework, задачи, ответы")]
    add: Vec<PathBuf>,
    #[arg(long, value_name = "КЛАСС", help = "Показать только этот класс")]
    class: Option<String>,
    #[arg(long, value_name = "ДАТА", value_parser = date)]
    #[arg(help = "Первый день четверти, например 2025-09-01")]
    from: Option<NaiveDate>,
    #[arg(long, value_name = "ДАТА", value_parser = date)]
    #[arg(help = "Последний день четверти")]
    to: Option<NaiveDate>,
    #[arg(long, value_name = "ФАЙЛ")]
    #[arg(help = "Записать таблицу класса для Excel или LibreOffice")]
    csv: Option<PathBuf>,
}

fn date(text: &str) -> Result<NaiveDate, &'static str> {
    text.parse().map_err(|_| "нужна дата вида 2025-09-01")
}

pub fn execute(args: &JournalArgs, messages: Messages) -> SourceResult<Status> {
    save::check_target(args.csv.as_deref(), FileKind::Table)?;
    let is_new = !args.add.is_empty() && !args.file.exists();
    let mut journal = match is_new {
        true => Journal::default(),
        false => Journal::read(&args.file.display().to_string(), &read(&args.file)?)?,
    };
    let mut status = Status::Done;
    for path in &args.add {
        status = status.max(add(&mut journal, path, messages)?);
    }
    let journal = marked(journal);
    if !args.add.is_empty() {
        save::bytes(&args.file, journal.write().as_bytes())?;
    }

    let terms = terms(&journal, args)?;
    if let Some(path) = &args.csv {
        let [only] = &terms[..] else {
            return Err(Rejection::wrong_call(
                "в таблицу идёт один класс",
                "назовите его в ключе --class",
            ));
        };
        save::report(path, FileKind::Table, &only.csv())?;
    }
    let tables = Vec::from_iter(terms.iter().map(TermView::table));
    print(&tables.join("\n"))?;
    messages.note(terms.first().map_or("В журнале нет классов", |term| {
        term.legend
    }));
    let strays = journal.overview().strays.len();
    if strays > 0 {
        messages.note(&format!(
            "Не учтено файлов: {strays}. Откройте журнал в alg.html, в разделе «Учителю», и укажите, куда они относятся"
        ));
    }
    Ok(status)
}

fn read(path: &Path) -> SourceResult<Vec<u8>> {
    let bytes = Disk.read(path, limits::JOURNAL_BYTES);
    bytes.map_err(|kind| Rejection::of_file(path, FileError::Unreadable(kind)))
}

fn add(journal: &mut Journal, path: &Path, messages: Messages) -> SourceResult<Status> {
    let mut inbox = Inbox::of_everything();
    match path.file_name().filter(|_| !path.is_dir()) {
        Some(name) => inbox.add(&name.to_string_lossy(), Ok(read(path)?))?,
        None => folder::fill(&mut inbox, path)?,
    }
    let files = inbox.files.into_iter();
    let now = Local::now();
    let receipt = journal.take(Heap {
        files: files.map(|file| (file.name, file.bytes.ok())).collect(),
        now: now.timestamp_millis().unsigned_abs(),
        today: now.date_naive().to_string(),
        ..Heap::default()
    })?;
    let summary = receipt.summary();
    let is_alone = receipt.files.len() == 1;
    let mut status = Status::Done;
    for file in receipt.files {
        if let Some(rejection) = file.rejection {
            status = status.max(messages.settle(Err(rejection)));
        } else if !is_alone && !matches!(file.fate, Fate::Used | Fate::Known) {
            messages.note(&clip(&format!("{}: {}", file.name, file.text), 600));
        }
    }
    messages.note(&clip(&format!("{}: {summary}", path.display()), 600));
    Ok(status)
}

fn marked(journal: Journal) -> Journal {
    let mut work = Sliced::new(async {
        let journal = RefCell::new(journal);
        journal::mark(&journal, &|_, _| {}).await;
        journal.into_inner()
    });
    loop {
        if let Some(journal) = work.advance(|| true) {
            return journal;
        }
    }
}

fn terms(journal: &Journal, args: &JournalArgs) -> SourceResult<Vec<TermView>> {
    let mut classes = journal.overview().classes;
    if let Some(name) = &args.class {
        let names = Vec::from_iter(classes.iter().map(|class| quote(&class.name))).join(", ");
        classes.retain(|class| folded(&class.name) == folded(name));
        if classes.is_empty() {
            return Err(Rejection::wrong_call(
                format!("в журнале нет класса {}", quote(name)),
                format!("есть такие: {names}"),
            ));
        }
    }
    let terms = classes.into_iter().map(|class| {
        journal.term(&TermOf {
            class: class.id,
            from: args.from.map(|date| date.to_string()),
            to: args.to.map(|date| date.to_string()),
        })
    });
    terms.collect()
}
