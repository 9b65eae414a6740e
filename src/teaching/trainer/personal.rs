//! A place in a homework where every pupil gets a different task of one level.
//!
//! A task's number opens its model solution. So the numbers are drawn from a secret that only the
//! teacher's file or journal has, and the tasks do not bear them.

use std::collections::HashSet;
use std::fmt;

use super::dice::Dice;
use super::{ExamTask, Id, LEVELS};
use crate::base::diagnostic::SourceResult;
use crate::base::spelling::folded;
use crate::teaching::task::Task;

/// Such as `exam15-level2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Personal {
    task: ExamTask,
    level: u8,
}

impl Personal {
    pub fn read(name: &str) -> Option<Self> {
        let (task, rest) = ExamTask::split(name)?;
        let words = ["level", "уровень"].map(folded);
        let level = words.iter().find_map(|word| rest.strip_prefix(word))?;
        let level = level.trim().parse().ok()?;
        LEVELS.contains(&level).then_some(Self { task, level })
    }

    pub fn title(self) -> String {
        let Self { task, level } = self;
        format!(
            "Каждому своя задача: задание {}, уровень {level}",
            task.number()
        )
    }

    /// The tasks of the first variants, all different. A greater count only adds to their end.
    /// Each level has over [`limits::PERSONAL_VARIANTS`](crate::base::limits) different tasks.
    pub fn draw(self, secret: &str, count: usize) -> SourceResult<Vec<(Id, Task)>> {
        let Self { task, level } = self;
        let mut dice = Dice::of_text(&format!("{secret} {self}"));
        let mut statements = HashSet::new();
        let mut drawn = Vec::new();
        // No shape comes twice before all have come.
        let mut shapes = Vec::new();
        while drawn.len() < count {
            if shapes.is_empty() {
                shapes.extend((0..task.shapes()).filter(|&shape| task.has_level(shape, level)));
            }
            let ids = task.first_ids(dice.take(&mut shapes));
            let id = dice.pick(&Vec::from_iter(ids.filter(|id| id.level() == level)));
            let nameless = Task::built_in_as_it_was(&self.to_string(), &id.text())?;
            if statements.insert(nameless.statement.clone()) {
                drawn.push((id, nameless));
            }
        }
        Ok(drawn)
    }

    /// The text of a task that shows a teacher what the level is like.
    pub fn sample_text(self) -> Option<String> {
        let drawn = self.draw("", 1).ok()?;
        Some(drawn.first()?.0.text())
    }
}

impl fmt::Display for Personal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "exam{}-level{}", self.task.number(), self.level)
    }
}
