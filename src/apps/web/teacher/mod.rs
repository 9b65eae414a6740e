//! What the teacher's screens may ask. The page stores the journal's records, and knows nothing of them.

mod taking;

use std::cell::{Cell, Ref, RefCell};
use std::io::{Cursor, Write};
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::protocol::{Base64, Event, Host, Request};
use super::work::{TaskSource, Work};
use super::{App, catalog, tournament};
use crate::actors;
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::source::Source;
use crate::language::template_text;
use crate::teaching::files::File;
use crate::teaching::homework::{dialogs, handout};
use crate::teaching::journal::view::{CellAt, TermOf};
use crate::teaching::journal::{
    self, Edited, HomeworkForm, Journal, JournalEdit, JournalRecord, ReportKind, TaskRef,
};

/// In milliseconds: between two savings of the marks that a marking has found.
const SAVING_PERIOD: f64 = 500.0;
/// An event is copied several times on its way to the page.
const RECORDS_AT_ONCE: usize = 500;

/// A marking shares it, and works between the requests.
pub type OpenJournal = Rc<RefCell<Journal>>;

pub fn requests() -> Vec<Request> {
    vec![
        Request::new("journalLoad", load),
        Request::new("journalMerge", |app, records| {
            app.change_journal(|journal| journal.merge_stored(records))
        }),
        Request::new("journalFile", |app, ()| {
            let text = app.journal()?.write();
            Ok(SavedFile::new(journal::FILE_NAME, text.as_bytes()))
        }),
        Request::new("journalOverview", |app, ()| Ok(app.journal()?.overview())),
        Request::new("journalTake", taking::take),
        Request::new("journalEdit", edit),
        Request::job("journalMark", mark),
        Request::command("cancelMarking", |app, ()| app.cancel_marking()),
        Request::new("journalForm", |app, FormFor { class, from, today }| {
            app.journal()?.form(&class, from.as_deref(), &today)
        }),
        Request::new("journalCheckForm", |app, FormOf { homework, form }| {
            app.journal()?.check_form(homework.as_deref(), &form)
        }),
        Request::new("journalHandOut", hand_out),
        Request::new("journalLink", |app, HomeworkAt { homework, now }| {
            app.change_journal(|journal| journal.hand_out(&homework, now, handout::link))
        }),
        Request::new("journalRegister", |app, HomeworkAt { homework, now }| {
            app.journal()?.register_view(&homework, now)
        }),
        Request::new("journalCell", |app, CellNow { at, now }| {
            app.journal()?.cell_details(&at, now)
        }),
        Request::new("journalWork", work),
        Request::new("journalPlayers", tournament::of_homework),
        Request::job("journalReport", report),
        Request::new("journalTerm", |app, term: TermOf| {
            app.journal()?.term(&term)
        }),
        Request::new("journalTermCsv", |app, term: TermOf| {
            let term = app.journal()?.term(&term)?;
            let name = format!("{} — оценки.csv", term.name);
            Ok(SavedFile::new(&name, &term.csv()))
        }),
        Request::new("journalTaskPreview", |app, task: TaskRef| {
            catalog::cover_of(&app.journal()?.task(&task)?)
        }),
        Request::new("dialogs", |_, ()| dialogs()),
    ]
}

/// A worker that has replaced a lost one must not pass for an empty journal.
fn not_loaded() -> Box<Rejection> {
    Rejection::wrong_call("журнал не открыт", "откройте его ещё раз")
}

fn send_changes(journal: &OpenJournal, host: &dyn Host) {
    let (mut records, drop) = journal.borrow_mut().take_changes();
    while records.len() > RECORDS_AT_ONCE {
        let put = records.by_ref().take(RECORDS_AT_ONCE).collect();
        host.send(&Event::JournalChanging { put });
    }
    let put = Vec::from_iter(records);
    if !put.is_empty() || !drop.is_empty() {
        host.send(&Event::JournalChanged { put, drop });
    }
}

impl App {
    pub(super) fn journal(&self) -> SourceResult<Ref<'_, Journal>> {
        Ok(self.journal.as_ref().ok_or_else(not_loaded)?.borrow())
    }

    fn change_journal<T>(
        &self,
        change: impl FnOnce(&mut Journal) -> SourceResult<T>,
    ) -> SourceResult<T> {
        change(&mut self.journal.as_ref().ok_or_else(not_loaded)?.borrow_mut())
    }

    pub(super) fn send_journal_changes(&self) {
        if let Some(journal) = &self.journal {
            send_changes(journal, &*self.host);
        }
    }

    /// The journal, with what tells the page how far a job on it has got.
    fn journal_job(&self) -> SourceResult<(OpenJournal, impl Fn(usize, usize) + use<>)> {
        let journal = self.journal.clone().ok_or_else(not_loaded)?;
        let (shared, host) = (journal.clone(), self.host.clone());
        let saved = Cell::new(host.now());
        Ok((journal, move |done, all| {
            if host.now() >= saved.get() + SAVING_PERIOD {
                saved.set(host.now());
                send_changes(&shared, &*host);
            }
            host.send(&Event::Progress { done, all });
        }))
    }
}

fn load(app: &mut App, records: Vec<JournalRecord>) -> SourceResult<Option<String>> {
    let mut journal = Journal::default();
    let warning = journal.merge_stored(records)?;
    // What the old journal has yet to say must not get among the records of the new one.
    app.journal = None;
    app.cancel_marking();
    app.journal = Some(Rc::new(RefCell::new(journal)));
    Ok(warning)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SavedFile {
    name: String,
    content: Base64,
}

impl SavedFile {
    fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.into(),
            content: Base64::of(bytes),
        }
    }

    fn archive(name: &str, files: &[File]) -> SourceResult<Self> {
        Ok(Self {
            name: name.into(),
            content: archive(files)?,
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EditNow {
    edit: JournalEdit,
    now: u64,
}

fn edit(app: &mut App, EditNow { edit, now }: EditNow) -> SourceResult<Edited> {
    let mut random = app.random.fork();
    app.change_journal(|journal| journal.edit(edit, now, &mut random))
}

fn mark(app: &mut App, (): ()) -> impl Future<Output = SourceResult<bool>> + use<> {
    let job = app.journal_job();
    async move {
        let (journal, on_progress) = job?;
        journal::mark(&journal, &on_progress).await;
        Ok(true)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormFor {
    class: String,
    /// The homework that it starts from.
    from: Option<String>,
    today: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormOf {
    homework: Option<String>,
    form: HomeworkForm,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HomeworkAt {
    homework: String,
    now: u64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandoutOf {
    homework: String,
    /// The page's own text.
    page: String,
    now: u64,
}

fn hand_out(app: &mut App, asked: HandoutOf) -> SourceResult<SavedFile> {
    let name = app.journal()?.homework_name(&asked.homework)?;
    let page = Source::new("alg.html", &asked.page);
    let files = app.change_journal(|journal| {
        journal.hand_out(&asked.homework, asked.now, |homework| {
            handout::files(homework, Some(&page))
        })
    })?;
    SavedFile::archive(&format!("{name} — раздача.zip"), &files)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CellNow {
    #[serde(flatten)]
    at: CellAt,
    now: u64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CellVersion {
    #[serde(flatten)]
    at: CellAt,
    /// With none, the one that counts.
    file: Option<String>,
}

/// Its task has the model solution, so the page must not store it.
fn work(app: &mut App, CellVersion { at, file }: CellVersion) -> SourceResult<Work> {
    let program = app.journal()?.cell_program(&at, file.as_deref())?;
    Ok(Work {
        name: program.name,
        // KuMir saves an answer with its template's markers and hidden lines.
        text: template_text::without_markers(&program.text, actors::dialect()),
        ..Work::of_task(TaskSource::Text(program.task))?
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReportOf {
    homework: String,
    kind: ReportKind,
}

fn report(app: &mut App, asked: ReportOf) -> impl Future<Output = SourceResult<SavedFile>> + use<> {
    let job = app.journal_job();
    async move {
        let (journal, on_progress) = job?;
        let name = journal.borrow().homework_name(&asked.homework)?;
        let files = journal::report(&journal, &asked.homework, asked.kind, &on_progress).await?;
        match &files[..] {
            [only] if asked.kind != ReportKind::Feedback => {
                Ok(SavedFile::new(&only.name, &only.bytes))
            }
            _ => SavedFile::archive(&format!("{name} — отзывы.zip"), &files),
        }
    }
}

/// The textbook's dialogue exercises and their key, as an archive.
fn dialogs() -> SourceResult<Base64> {
    let exercises = dialogs::built_in()?;
    let file = |name: &str, page: String| File {
        name: name.into(),
        bytes: page.into_bytes(),
    };
    archive(&[
        file("диалоги.html", dialogs::sheet(&exercises)),
        file("диалоги-ответы.html", dialogs::key(&exercises)),
    ])
}

fn archive(files: &[File]) -> SourceResult<Base64> {
    let write = || {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            writer.start_file(&file.name, SimpleFileOptions::DEFAULT)?;
            writer.write_all(&file.bytes)?;
        }
        std::io::Result::Ok(Base64::of(writer.finish()?.get_ref()))
    };
    write().map_err(|error| {
        Rejection::of_file(Path::new("архив"), FileError::Unwritable(error.kind()))
    })
}
