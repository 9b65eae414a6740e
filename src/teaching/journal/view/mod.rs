//! What the teacher's screens show. No view judges an answer.

mod cell;
mod files;
mod players;
mod register;
mod term;

pub use cell::CellAt;
#[cfg(test)]
pub use cell::CellDetails;
pub use files::FileView;
#[cfg(test)]
pub use register::RegisterView;
use serde::Serialize;
pub use term::{TermOf, TermView};

use super::Journal;
use super::records::{Assignment, Standing, Summary};
use crate::base::russian::alphabetical;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub classes: Vec<ClassView>,
    /// The teacher's own.
    pub tasks: Vec<Titled>,
    pub courses: Vec<StoredCourseView>,
    /// The files that have no homework, and those of progress that have no pupil.
    pub strays: Vec<FileView>,
    /// There is something to mark.
    pub is_stale: bool,
    pub is_empty: bool,
    pub revision: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassView {
    pub id: String,
    pub name: String,
    pub pupils: Vec<PupilView>,
    /// The latest first.
    pub homeworks: Vec<HomeworkCard>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PupilView {
    pub id: String,
    pub name: String,
    pub has_left: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HomeworkCard {
    pub id: String,
    pub title: String,
    pub date: String,
    pub is_handed_out: bool,
    pub tasks: usize,
    pub pupils: usize,
    pub handed_in: usize,
    pub questions: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Titled {
    pub id: String,
    pub title: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredCourseView {
    pub id: String,
    pub title: String,
    pub tasks: Vec<Titled>,
}

fn titled(id: &str, title: &str) -> Titled {
    Titled {
        id: id.into(),
        title: title.into(),
    }
}

impl Journal {
    pub fn overview(&self) -> Overview {
        let classes = self
            .classes
            .iter()
            .map(|(id, class)| self.class_view(id, &class.name));
        let mut classes: Vec<_> = classes.collect();
        classes.sort_by_cached_key(|class| alphabetical(&class.name));
        let mut tasks = Vec::from_iter(self.tasks.iter().map(|(id, task)| titled(id, &task.title)));
        tasks.sort_by_cached_key(|task| alphabetical(&task.title));
        let courses = self.courses.iter().map(|(id, course)| StoredCourseView {
            id: id.into(),
            title: course.title.clone(),
            tasks: course
                .tasks
                .iter()
                .map(|task| titled(&task.id, &task.title))
                .collect(),
        });
        let courses: Vec<_> = courses.collect();
        let strays = self.stray_views();
        Overview {
            is_stale: !self.stale().is_empty() || !self.unjudged_progress().is_empty(),
            is_empty: classes.len() + tasks.len() + courses.len() + strays.len() == 0,
            revision: self.revision(),
            classes,
            tasks,
            courses,
            strays,
        }
    }

    fn class_view(&self, id: &str, name: &str) -> ClassView {
        let pupils = self.pupils_of(id).into_iter().map(|(id, pupil)| PupilView {
            id: id.into(),
            name: pupil.name.clone(),
            has_left: self.has_left(id),
        });
        let homeworks = self.assignments_of(id).into_iter().rev();
        ClassView {
            id: id.into(),
            name: name.into(),
            pupils: pupils.collect(),
            homeworks: homeworks.map(|(id, own)| self.card(id, own)).collect(),
        }
    }

    fn card(&self, id: &str, assignment: &Assignment) -> HomeworkCard {
        let marks = self.marks.get(id);
        let none = Summary::default();
        let Summary { rows, questions } = marks.map_or(&none, |marks| &marks.summary);
        let has_fault = marks.is_some_and(|marks| marks.fault.is_some());
        // Beside a class list, any other name is a question, and no pupil.
        let pupils = rows.iter().filter(|row| self.pupils.has(&row.id)).count();
        let counted = rows
            .iter()
            .filter(|row| pupils == 0 || self.pupils.has(&row.id));
        HomeworkCard {
            id: id.into(),
            title: assignment.title.clone(),
            date: assignment.date.clone(),
            is_handed_out: assignment.is_handed_out,
            tasks: assignment.tasks.len(),
            pupils,
            handed_in: counted
                .filter(|row| !matches!(row.grade, Standing::Absent | Standing::MaybeAbsent))
                .count(),
            questions: questions.saturating_add(has_fault.into()),
        }
    }
}
