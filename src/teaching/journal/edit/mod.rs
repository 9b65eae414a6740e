//! All that a teacher can change. An edit is made whole, or not at all.

mod classes;
mod decisions;
mod form;
mod homeworks;
mod import;
mod tasks;

pub use form::HomeworkForm;
use serde::{Deserialize, Serialize};

use super::Journal;
use super::records::{OwnTask, StoredCourse};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::limits;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum JournalEdit {
    /// `list` is as it was typed or pasted.
    AddClass {
        name: String,
        list: String,
    },
    RenameClass {
        class: String,
        name: String,
    },
    RemoveClass {
        class: String,
    },
    AddPupils {
        class: String,
        list: String,
    },
    RenamePupil {
        pupil: String,
        name: String,
    },
    SetLeft {
        pupil: String,
        has_left: bool,
    },
    RemovePupil {
        pupil: String,
    },
    /// With no task, it makes a new one.
    SaveTask {
        task: Option<String>,
        text: String,
    },
    RemoveTask {
        task: String,
    },
    RemoveCourse {
        course: String,
    },
    /// With no homework, it makes a new one.
    SetHomework {
        homework: Option<String>,
        form: Box<HomeworkForm>,
    },
    /// `form` is the record in which the page of the release kept its only homework.
    TakeForm {
        form: String,
        today: String,
    },
    RemoveHomework {
        homework: String,
    },
    SetVariant {
        homework: String,
        pupil: String,
        variant: usize,
    },
    RenewTasks {
        homework: String,
    },
    MarkAgain {
        homework: String,
    },
    GiveToHomework {
        files: Vec<String>,
        homework: String,
    },
    GiveToPupil {
        file: String,
        pupil: Option<String>,
    },
    GiveToTask {
        file: String,
        task: Option<usize>,
    },
    RemoveFiles {
        files: Vec<String>,
    },
    ChooseVersion {
        homework: String,
        row: String,
        task: usize,
        file: Option<String>,
    },
    /// `points` are as they were typed. With none, the check's own count.
    SetPoints {
        homework: String,
        row: String,
        task: usize,
        points: String,
    },
    SetGrade {
        homework: String,
        row: String,
        grade: Option<u8>,
    },
    SetComment {
        homework: String,
        row: String,
        task: Option<usize>,
        text: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edited {
    /// Of the class, the homework or the task that was added or set.
    pub id: Option<String>,
    /// With any, nothing has changed.
    pub slips: Vec<Slip>,
}

/// What is wrong in one box of a form.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slip {
    pub place: SlipPlace,
    /// Which of the form's tasks.
    pub index: Option<usize>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SlipPlace {
    Name,
    List,
    Title,
    Date,
    Class,
    Tasks,
    Points,
    Scale,
    Variants,
    Minutes,
    Comment,
}

impl SlipPlace {
    fn slip(self, text: impl Into<String>) -> Slip {
        Slip {
            place: self,
            index: None,
            text: text.into(),
        }
    }

    /// The text on one line, if it is fit to name something.
    fn name(self, typed: &str, if_empty: &str) -> Result<String, Slip> {
        let words = typed.split(|c: char| c.is_whitespace() || c.is_control());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        match name.chars().count() {
            0 => Err(self.slip(if_empty)),
            1..=limits::NAME_LENGTH => Ok(name),
            _ => Err(self.slip(format!("Не больше {} знаков.", limits::NAME_LENGTH))),
        }
    }
}

enum Refusal {
    Slips(Vec<Slip>),
    Rejected(Box<Rejection>),
}

impl From<Slip> for Refusal {
    fn from(slip: Slip) -> Self {
        Self::Slips(vec![slip])
    }
}

impl From<Box<Rejection>> for Refusal {
    fn from(rejection: Box<Rejection>) -> Self {
        Self::Rejected(rejection)
    }
}

impl Journal {
    /// `now` is in milliseconds since 1970.
    pub fn edit(
        &mut self,
        edit: JournalEdit,
        now: u64,
        random: &mut fastrand::Rng,
    ) -> SourceResult<Edited> {
        self.now = now;
        let (id, slips) = match self.apply(edit, random) {
            Ok(id) => (id, Vec::new()),
            Err(Refusal::Slips(slips)) => (None, slips),
            Err(Refusal::Rejected(rejection)) => return Err(rejection),
        };
        self.place_strays();
        Ok(Edited { id, slips })
    }

    fn apply(
        &mut self,
        edit: JournalEdit,
        random: &mut fastrand::Rng,
    ) -> Result<Option<String>, Refusal> {
        use JournalEdit::*;
        match edit {
            AddClass { name, list } => return self.add_class(&name, &list, random).map(Some),
            RenameClass { class, name } => self.rename_class(&class, &name)?,
            RemoveClass { class } => self.remove_class(&class),
            AddPupils { class, list } => self.add_pupils(&class, &list)?,
            RenamePupil { pupil, name } => self.rename_pupil(&pupil, &name)?,
            SetLeft { pupil, has_left } => self.set_left(&pupil, has_left)?,
            RemovePupil { pupil } => self.remove_pupil(&pupil),
            SaveTask { task, text } => return self.save_task(task, &text).map(Some),
            RemoveTask { task } => self.remove::<OwnTask>(&task),
            RemoveCourse { course } => self.remove::<StoredCourse>(&course),
            SetHomework { homework, form } => {
                return self.set_homework(homework, &form, random).map(Some);
            }
            TakeForm { form, today } => return Ok(self.import_release_form(&form, &today)),
            RemoveHomework { homework } => self.remove_homework(&homework),
            SetVariant {
                homework,
                pupil,
                variant,
            } => self.set_variant(&homework, &pupil, variant)?,
            RenewTasks { homework } => self.renew_tasks(&homework)?,
            MarkAgain { homework } => self.forget_marks(&homework)?,
            GiveToHomework { files, homework } => self.give_to_homework(&files, &homework)?,
            GiveToPupil { file, pupil } => self.give_to_pupil(&file, pupil)?,
            GiveToTask { file, task } => self.give_to_task(&file, task)?,
            RemoveFiles { files } => files.iter().for_each(|file| self.remove_file(file)),
            ChooseVersion {
                homework,
                row,
                task,
                file,
            } => self.choose(&homework, &row, task, file)?,
            SetPoints {
                homework,
                row,
                task,
                points,
            } => self.set_points(&homework, &row, task, &points)?,
            SetGrade {
                homework,
                row,
                grade,
            } => self.set_grade(&homework, &row, grade)?,
            SetComment {
                homework,
                row,
                task,
                text,
            } => self.set_comment(&homework, &row, task, &text)?,
        }
        Ok(None)
    }
}
