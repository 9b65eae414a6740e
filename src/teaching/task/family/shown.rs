//! The examples that a pupil sees beside a statement. In a test, they may be all that is checked.

use super::{Family, Group};
use crate::base::diagnostic::SourceResult;
use crate::teaching::task::{JudgeOptions, Sample, Task};

/// The cells that a task's fields are cut down to, and how many of them stand side by side.
const COLUMNS: i32 = 14;
const ROWS: i32 = 10;
const SAMPLES: usize = 3;

impl Task {
    pub fn first_shown(&self) -> SourceResult<Sample> {
        self.example_within(COLUMNS, ROWS)
    }

    pub fn shown(&self) -> SourceResult<Vec<Sample>> {
        self.showcase(SAMPLES, COLUMNS, ROWS)
    }
}

impl<'t> Family<'t> {
    pub fn of_examples(task: &'t Task, options: JudgeOptions) -> SourceResult<Self> {
        let mut family = Self::empty(task, options);
        for sample in task.shown()? {
            family.samples.push((Group::Small, sample));
        }
        Ok(family)
    }

    /// The samples whose answers a pupil's copy may carry. Fails as [`Family::of`] does.
    pub fn for_pupils(task: &'t Task, is_whole: bool) -> SourceResult<Self> {
        let options = JudgeOptions::default();
        if is_whole && task.checks.needs_model() {
            return Self::of(task, options);
        }
        if !task.built_in {
            Self::of(task, options)?;
        }
        Self::of_examples(task, options)
    }
}
