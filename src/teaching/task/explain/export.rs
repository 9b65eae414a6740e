//! A task's example as a field for KuMir, where every field has a border.

use crate::actors::field::Field;
use crate::base::diagnostic::SourceResult;
use crate::teaching::task::{FieldGoal, JudgeOptions, Task, Trial};

/// The empty cells to try around a borderless field. The least leaves room for another route.
pub const MARGINS: [i32; 5] = [2, 4, 8, 16, 32];

fn fenced(goal: &FieldGoal, margin: i32) -> Option<FieldGoal> {
    let area = goal.field.occupied().grown(margin);
    let forbidden = goal.forbidden.iter().map(|&cell| cell - area.first);
    Some(FieldGoal {
        field: goal.field.cut(area).ok()?.with_border(),
        forbidden: forbidden.collect(),
        is_judged: goal.is_judged,
    })
}

impl Task {
    /// Absent where the task has no field, or its solution would meet any border.
    pub fn field_for_kumir(&self) -> SourceResult<Option<Field>> {
        let example = self.example()?;
        if self.checker().is_some() {
            return Ok(example.field().cloned());
        }
        let (Some(goal), Some(solution)) = (&example.field_goal, self.solution()) else {
            return Ok(None);
        };
        if goal.field.has_border() {
            return Ok(Some(goal.field.clone()));
        }
        let is_solved = |goal: &FieldGoal| {
            let mut sample = example.clone();
            sample.set_field(goal.clone());
            !Trial::run(solution, &sample, JudgeOptions::default(), None).is_wrong()
        };
        let mut goals = MARGINS.iter().filter_map(|&margin| fenced(goal, margin));
        Ok(goals.find(is_solved).map(|goal| goal.field))
    }
}
