//! One homework's register, as the teacher works in it.

use serde::Serialize;

use super::FileView;
use super::cell::CellView;
use crate::base::diagnostic::SourceResult;
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::journal::Journal;
use crate::teaching::journal::collected::{Collected, CollectedFile};
use crate::teaching::journal::marks::{RowKey, answers_fingerprint, in_words};
use crate::teaching::journal::records::SetTask;
use crate::teaching::marking::Register;
use crate::teaching::marking::report::{LEGEND, Remarks, SKIPPED_FILES, points};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RegisterView {
    pub id: String,
    pub class: String,
    pub title: String,
    pub date: String,
    pub is_handed_out: bool,
    pub is_test: bool,
    pub variants: usize,
    pub tasks: Vec<TaskColumn>,
    /// Which of them are maze games.
    pub games: Vec<usize>,
    /// Some task has a typed answer, and so a sheet with its key.
    pub has_keys: bool,
    pub points: u32,
    pub rows: Vec<RowView>,
    pub files: Vec<FileView>,
    pub legend: &'static str,
    pub remarks: Vec<Remarks>,
    /// Some task has another text now than when it was set.
    pub has_newer_tasks: bool,
    /// Why its answers cannot be marked.
    pub fault: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskColumn {
    pub title: String,
    pub points: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RowView {
    pub id: String,
    pub name: String,
    pub is_listed: bool,
    pub note: Option<String>,
    pub variant: Option<usize>,
    pub cells: Vec<CellView>,
    pub points: String,
    pub grade: String,
    pub is_grade_changed: bool,
    pub comment: String,
    /// When the pupil's page last wrote their answers.
    pub saved_at: Option<u64>,
}

fn saved_at(collected: &Collected, row: usize) -> Option<u64> {
    let saved = |file: &CollectedFile| AnswersFile::read(&file.stored.bytes().ok()?)?.saved;
    let files = collected.files.iter();
    let own = files.filter(|file| file.given.pupil == Some(row));
    own.filter_map(saved).max()
}

impl Journal {
    /// `now` tells how long a pupil has been at a task.
    pub fn register_view(&self, id: &str, now: u64) -> SourceResult<RegisterView> {
        let assignment = self.assignment(id)?;
        let column = |task: &SetTask| TaskColumn {
            title: task.title.clone(),
            points: task.points,
        };
        let mut view = RegisterView {
            id: id.into(),
            class: assignment.class.clone(),
            title: assignment.title.clone(),
            date: assignment.date.clone(),
            is_handed_out: assignment.is_handed_out,
            is_test: assignment.settings.is_test(),
            variants: assignment.variants,
            tasks: assignment.tasks.iter().map(column).collect(),
            games: Vec::new(),
            has_keys: false,
            points: 0,
            rows: Vec::new(),
            files: Vec::new(),
            legend: LEGEND,
            remarks: Vec::new(),
            has_newer_tasks: self.renewed_tasks(assignment) != assignment.tasks,
            fault: self.marks.get(id).and_then(|marks| marks.fault.clone()),
        };
        match self.collect(id) {
            Ok(collected) => {
                let register = self.register(&collected);
                let row = |index| self.row_view(&collected, &register, index, now);
                view.variants = collected.homework.variants;
                let items = &collected.homework.items;
                let is_game = |&task: &usize| items[task].versions[0].is_game();
                view.games = (0..items.len()).filter(is_game).collect();
                view.has_keys = collected.homework.has_typed_answers();
                view.points = collected.homework.points();
                view.rows = (0..register.rows.len()).map(row).collect();
                view.files = self.files_in(&collected, &register);
                view.remarks = register.remarks();
                // The list of files tells of those.
                view.remarks
                    .retain(|remarks| remarks.heading != SKIPPED_FILES);
            }
            Err(fault) => {
                view.fault = Some(in_words(&fault));
                view.files = self.file_views(id);
            }
        }
        Ok(view)
    }

    fn row_view(
        &self,
        collected: &Collected,
        register: &Register,
        index: usize,
        now: u64,
    ) -> RowView {
        let row = &register.rows[index];
        let key = RowKey::new(collected, index, row);
        let given = key
            .decision(&self.grades, None)
            .filter(|own| own.grade.is_some());
        let is_outdated = given.is_some_and(|own| own.answers != answers_fingerprint(&row.cells));
        let notes = [
            row.pupil.note,
            self.has_left(&key.id)
                .then_some("больше не учится в классе"),
            is_outdated.then_some("ответы изменились после вашей оценки"),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        let cell = |task| self.cell_view(&key, register, row, task, now);
        RowView {
            name: row.pupil.name.clone(),
            is_listed: collected.pupil_id(index).is_some(),
            note: (!notes.is_empty()).then(|| notes.join("; ")),
            variant: row.pupil.variant,
            cells: (0..row.cells.len()).map(cell).collect(),
            points: points(register.points(row)),
            grade: register.grade_in_words(row),
            is_grade_changed: given.is_some(),
            comment: row.review.comment.clone().unwrap_or_default(),
            saved_at: saved_at(collected, index),
            id: key.id,
        }
    }
}
