//! The lessons under `programs/lessons`: a few sentences for each step, with a program or a task.

mod progress;
mod success;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::catalog::CATALOG;
pub use progress::Progress;
pub use success::Success;

/// In their order. A test reads the files, so the default is never taken.
pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| CATALOG.lessons().unwrap_or_default());

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The name of its file.
    #[serde(skip_deserializing)]
    pub id: String,
    pub title: String,
    pub summary: String,
    /// The title of the part of the course that begins with this lesson.
    pub part: Option<String>,
    /// The words of the language that it brings. No task may need one before that.
    #[serde(default)]
    pub teaches: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    pub text: String,
    /// No other step opens the same, so this is also what a step is known by.
    pub opens: Material,
    /// The example fails until the pupil mends it, so a failed run does not finish the step.
    #[serde(default)]
    pub mend: bool,
}

/// What the product ships for a pupil to open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Material {
    /// By its path under `programs`.
    Example(String),
    /// By its id.
    Task(String),
}

/// Where a step stands in the course.
#[derive(Clone, Copy)]
pub struct Place {
    pub lesson: &'static Lesson,
    pub step: &'static Step,
    /// Both from 1.
    pub lesson_number: usize,
    pub step_number: usize,
}

impl Place {
    pub fn all() -> impl Iterator<Item = Self> {
        LESSONS.iter().zip(1..).flat_map(|(lesson, lesson_number)| {
            lesson
                .steps
                .iter()
                .zip(1..)
                .map(move |(step, step_number)| Self {
                    lesson,
                    step,
                    lesson_number,
                    step_number,
                })
        })
    }

    pub fn of(material: &Material) -> Option<Self> {
        Self::all().find(|place| place.step.opens == *material)
    }
}
