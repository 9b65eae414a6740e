//! A teacher's journal: classes, homework, the files that came back, and the teacher's decisions.
//!
//! It is a set of `records`, which `store` merges and `file` writes out. `edit` and `intake` change
//! it, `marks` keeps what `marking` finds, and `view` shows it all.

mod collected;
mod edit;
mod file;
mod intake;
mod marks;
mod output;
mod progress;
mod records;
mod store;
mod tasks;
#[cfg(test)]
mod tests;
pub mod view;

pub use edit::{Edited, HomeworkForm, JournalEdit};
pub use file::{FILE_NAME, is_journal};
pub use intake::{Dropped, Fate, Heap};
pub use marks::mark;
pub use output::{ReportKind, report};
pub use records::TaskRef;
use records::{Assignment, Class, Pupil, ReturnedKind, StoredFile};
pub use store::{Journal, JournalRecord};

use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::alphabetical;
use crate::base::spelling::folded;

/// What a stale screen is told.
fn gone() -> Box<Rejection> {
    Rejection::wrong_call(
        "этого в журнале уже нет",
        "возможно, это убрали в другой вкладке",
    )
}

fn is_same_name(first: &str, second: &str) -> bool {
    let words = |name: &str| Vec::from_iter(name.split_whitespace().map(folded));
    words(first) == words(second)
}

impl Journal {
    fn class(&self, id: &str) -> SourceResult<&Class> {
        self.classes.get(id).ok_or_else(gone)
    }

    fn pupil(&self, id: &str) -> SourceResult<&Pupil> {
        self.pupils.get(id).ok_or_else(gone)
    }

    fn file(&self, id: &str) -> SourceResult<&StoredFile> {
        self.files.get(id).ok_or_else(gone)
    }

    /// One that another copy has set for a class that this one has removed is gone too.
    fn assignment(&self, id: &str) -> SourceResult<&Assignment> {
        let assignment = self.homeworks.get(id).ok_or_else(gone)?;
        self.class(&assignment.class)?;
        Ok(assignment)
    }

    fn assignments(&self) -> impl Iterator<Item = (&str, &Assignment)> {
        let all = self.homeworks.iter();
        all.filter(|(_, assignment)| self.classes.has(&assignment.class))
    }

    /// The earliest first.
    fn assignments_of(&self, class: &str) -> Vec<(&str, &Assignment)> {
        let mut own: Vec<_> = self.assignments().collect();
        own.retain(|(_, assignment)| assignment.class == class);
        own.sort_by_key(|(_, assignment)| (&assignment.date, assignment.created));
        own
    }

    /// By the alphabet, with those who have left.
    fn pupils_of(&self, class: &str) -> Vec<(&str, &Pupil)> {
        let mut own: Vec<_> = self.pupils.iter().collect();
        own.retain(|(_, pupil)| pupil.class == class);
        own.sort_by_cached_key(|(_, pupil)| alphabetical(&pupil.name));
        own
    }

    fn has_left(&self, pupil: &str) -> bool {
        let leaving = self.leavings.get(pupil);
        leaving.is_some_and(|leaving| leaving.has_left)
    }

    /// The teacher's word stands above what the file itself says.
    fn homework_of(&self, file: &str) -> Option<&str> {
        let given = self.placements.get(file).map(|place| &place.homework);
        let file = self
            .files
            .get(file)
            .filter(|file| file.kind != ReturnedKind::Progress)?;
        let mut ids = given.into_iter().chain([&file.homework]).flatten();
        ids.find(|id| self.assignment(id).is_ok())
            .map(String::as_str)
    }

    /// The same for its pupil, who must be of this class if one is named.
    fn sender_of(&self, file: &str, class: Option<&str>) -> Option<&str> {
        let given = self.placements.get(file).map(|place| &place.pupil);
        let found = self.files.get(file).map(|file| &file.sender);
        let is_in_class = |pupil: &Pupil| class.is_none_or(|class| pupil.class == class);
        let mut ids = [given, found].into_iter().flatten().flatten();
        ids.find(|id| self.pupils.get(id).is_some_and(is_in_class))
            .map(String::as_str)
    }

    /// In the order in which they came.
    fn files_of(&self, homework: &str) -> Vec<(&str, &StoredFile)> {
        let mut own: Vec<_> = self.files.iter().collect();
        own.retain(|(id, _)| self.homework_of(id) == Some(homework));
        own.sort_by_key(|(_, file)| file.arrived);
        own
    }
}
