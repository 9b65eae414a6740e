//! The list of returned files: where each has gone, or why the teacher must say.

use serde::Serialize;

use crate::base::russian::sentence;
use crate::language::template_text::for_listing;
use crate::teaching::journal::Journal;
use crate::teaching::journal::collected::{Collected, CollectedFile};
use crate::teaching::journal::records::{ReturnedKind, StoredFile};
use crate::teaching::marking::{Doubt, Marked, Register, Row, Whose};

/// Characters of a program that stand beside a question about it.
const SHOWN: usize = 2000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FileView {
    pub id: String,
    pub name: String,
    pub time: u64,
    pub kind: ReturnedKind,
    pub place: String,
    pub question: Option<String>,
    pub pupil: Option<String>,
    pub task: Option<usize>,
    /// The teacher has placed it.
    pub is_given: bool,
    pub likely_pupils: Vec<String>,
    pub likely_homeworks: Vec<String>,
    /// The start of a program that is in question.
    pub text: Option<String>,
}

impl FileView {
    fn ask(&mut self, question: String, file: &StoredFile) {
        self.question = Some(question);
        self.text = file
            .program()
            .map(|text| for_listing(&text).chars().take(SHOWN).collect());
    }
}

/// The tasks in which a row has a version from this file.
fn tasks_with(row: &Row, label: &str) -> Vec<usize> {
    let has_it = |marked: &Marked| marked.versions.iter().any(|version| version.file == label);
    let tasks = 0..row.cells.len();
    tasks
        .filter(|&task| row.cells[task].as_ref().is_some_and(has_it))
        .collect()
}

impl Journal {
    fn plain_view(&self, id: &str, file: &StoredFile) -> FileView {
        let placement = self.placements.get(id);
        FileView {
            id: id.into(),
            name: file.name.clone(),
            time: file.arrived,
            kind: file.kind,
            place: "Пока не проверен".into(),
            question: None,
            pupil: None,
            task: None,
            is_given: placement.is_some_and(|own| own.pupil.is_some() || own.task.is_some()),
            likely_pupils: Vec::new(),
            likely_homeworks: Vec::new(),
            text: None,
        }
    }

    pub(in crate::teaching::journal) fn stray_views(&self) -> Vec<FileView> {
        let view = |(id, file): (&str, &StoredFile)| {
            let mut view = self.plain_view(id, file);
            let unplaced = self.route(file, None).err().unwrap_or_default();
            view.ask(sentence(&unplaced.question), file);
            match file.kind {
                ReturnedKind::Progress => view.likely_pupils = unplaced.likely,
                _ => view.likely_homeworks = unplaced.likely,
            }
            view
        };
        self.strays().into_iter().map(view).collect()
    }

    pub(in crate::teaching::journal) fn file_views(&self, homework: &str) -> Vec<FileView> {
        match self.collect(homework) {
            Ok(collected) => self.files_in(&collected, &self.register(&collected)),
            Err(_) => {
                let files = self.files_of(homework).into_iter();
                files.map(|(id, file)| self.plain_view(id, file)).collect()
            }
        }
    }

    /// Those in question come first.
    pub(super) fn files_in(&self, collected: &Collected, register: &Register) -> Vec<FileView> {
        let view = |file| self.file_view(file, collected, register);
        let mut views: Vec<_> = collected.files.iter().map(view).collect();
        views.sort_by_key(|view| view.question.is_none());
        views
    }

    pub(super) fn file_view(
        &self,
        file: &CollectedFile,
        collected: &Collected,
        register: &Register,
    ) -> FileView {
        let CollectedFile { id, stored, given } = file;
        let mut view = self.plain_view(id, stored);
        view.name.clone_from(&given.label);
        view.pupil = given
            .pupil
            .and_then(|row| collected.pupil_id(row))
            .map(str::to_owned);

        let has_work = |row: &&Row| !tasks_with(row, &given.label).is_empty();
        let row = register.rows.iter().find(has_work);
        let tasks = row
            .map(|row| tasks_with(row, &given.label))
            .unwrap_or_default();
        let row = row.or(given.pupil.map(|row| &register.rows[row]));
        let skipped = register.skipped.iter().find(|own| own.name == given.label);
        let is_own = |doubt: &&Doubt| doubt.file == given.label;
        let doubt = register.doubts.iter().find(is_own);
        let named = doubt.map_or(&[][..], |doubt| &doubt.tasks[..]);
        let numbers = Vec::from_iter(tasks.iter().map(|task| (task + 1).to_string())).join(", ");
        let work = match (&tasks[..], skipped) {
            ([], Some(skipped)) => skipped.reason.to_owned(),
            ([], None) if stored.kind == ReturnedKind::Answers => "ответов пока нет".into(),
            ([], None) => match named {
                [task] => format!("задача {}", task + 1),
                _ => "задача неизвестна".into(),
            },
            ([_], _) => format!("задача {numbers}"),
            _ => format!("задачи {numbers}"),
        };
        let name = row.map_or("Ученик неизвестен", |row| &row.pupil.name);
        view.place = format!("{name}, {work}");
        view.task = given
            .task
            .or(tasks.first().copied().filter(|_| tasks.len() == 1));

        let mut reasons = Vec::new();
        for doubt in register.doubts.iter().filter(is_own) {
            reasons.push(sentence(&doubt.reason));
            if let Whose::OneOf(rows) = &doubt.whose {
                let ids = rows.iter().filter_map(|&row| collected.pupil_id(row));
                view.likely_pupils = ids.map(str::to_owned).collect();
            }
        }
        reasons.dedup();
        if reasons.is_empty() && row.is_some_and(|row| row.pupil.note.is_some()) {
            reasons.push(format!("{name}: нет в списке класса."));
        }
        if !reasons.is_empty() {
            view.ask(reasons.join(" "), stored);
        }
        view
    }
}
