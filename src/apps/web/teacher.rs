//! A teacher's jobs in the page: the handout, and the register of the returned files.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::protocol::Base64;
use crate::actors;
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::russian::quote;
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::files::File;
use crate::teaching::homework::{Homework, Plan, dialogs, handout, short_id};
use crate::teaching::marking::report::{LEGEND, Remarks};
use crate::teaching::marking::{Inbox, Marking};
use crate::teaching::task::{JudgeOptions, Task, latin_id};

/// A homework as the teacher's screen holds it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// Without the class.
    plan: Plan,
    /// The class list as it was typed or pasted.
    class: String,
    /// The texts of the teacher's own tasks, by their short ids.
    own_tasks: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Returned {
    name: String,
    /// Absent where the browser could not read it.
    content: Option<Base64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// As HTML.
    table: String,
    legend: &'static str,
    remarks: Vec<Remarks>,
    page: String,
    csv: Base64,
    /// An archive.
    feedback: Base64,
}

impl Draft {
    fn find(&self, id: &str) -> SourceResult<Task> {
        if let Some(task) = Task::built_in(&latin_id(id)) {
            return task;
        }
        match self.own_tasks.get(&short_id(id)) {
            Some(text) => Task::read(Source::new(id, text)),
            None => Err(Rejection::wrong_call(
                format!("задачи {} нет", quote(id)),
                "откройте её файл .task вместе с домашней работой",
            )),
        }
    }

    pub fn plan(&self) -> SourceResult<Plan> {
        // The form is refused for the same faults as a file.
        let mut plan = Plan::read(&Source::new("домашняя работа", &self.plan.write()))?;
        plan.read_class(&Source::new("список класса", &self.class))?;
        Ok(plan)
    }

    fn homework(&self) -> SourceResult<Homework> {
        Homework::new(self.plan()?, |id| self.find(id))
    }

    /// The file to keep, with each pupil's variant written out.
    pub fn file(&self) -> SourceResult<String> {
        Ok(self.plan()?.write())
    }

    /// An archive. `page` is this page's own text.
    pub fn handout(&self, page: &str) -> SourceResult<Base64> {
        archive(&handout::files(
            &self.homework()?,
            Some(&Source::new("alg.html", page)),
        )?)
    }

    /// `show_progress` gets how many answers are marked, and of how many.
    pub async fn mark(
        self,
        files: Vec<Returned>,
        show_progress: impl Fn(usize, usize),
    ) -> SourceResult<Summary> {
        let homework = self.homework()?;
        let mut inbox = Inbox::default();
        for Returned { name, content } in files {
            let bytes = content.and_then(|content| content.bytes());
            inbox.add(&name, bytes.ok_or(std::io::ErrorKind::Other))?;
        }
        let marking = Marking::new(
            &homework,
            inbox,
            actors::dialect(),
            None,
            JudgeOptions::default(),
        );
        let mut results = Vec::new();
        for job in &marking.jobs {
            show_progress(results.len(), marking.jobs.len());
            cut().await;
            results.push(marking.mark(job)?);
        }
        let register = marking.finish(results);
        Ok(Summary {
            table: register.table_markup(false).into_string(),
            legend: LEGEND,
            remarks: register.remarks(),
            page: register.page(),
            csv: Base64::of(&register.csv()),
            feedback: archive(&register.feedback())?,
        })
    }
}

/// The textbook's dialogue exercises and their key, as an archive.
pub fn dialogs() -> SourceResult<Base64> {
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
