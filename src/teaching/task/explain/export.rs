//! A task's example as a field for KuMir, where every field has a border.

use std::sync::Arc;

use crate::actors::field::Field;
use crate::base::diagnostic::Accepted;
use crate::teaching::task::{Ground, JudgeOptions, Sample, Task, Trial};

/// The empty cells to try around a borderless field. The least leaves room for another route.
pub const MARGINS: [i32; 5] = [2, 4, 8, 16, 32];

fn fenced(ground: &Ground, margin: i32) -> Option<Ground> {
    let area = ground.field.occupied().grown(margin);
    let forbidden = ground.forbidden.iter().map(|&cell| cell - area.first);
    Some(Ground {
        field: ground.field.cut(area).ok()?.with_border(),
        forbidden: forbidden.collect(),
        is_judged: ground.is_judged,
    })
}

impl Task {
    /// Absent where the task has no field, or its solution would meet any border.
    pub fn field_for_kumir(&self) -> Accepted<Option<Field>> {
        let example = self.example()?;
        let (Some(ground), Some(solution)) = (&example.ground, self.solution()) else {
            return Ok(None);
        };
        if ground.field.has_border() {
            return Ok(Some(ground.field.clone()));
        }
        let is_solved = |ground: &Ground| {
            let sample = Sample {
                ground: Some(Arc::new(ground.clone())),
                ..example.clone()
            };
            !Trial::run(solution, &sample, JudgeOptions::default(), None).is_wrong()
        };
        let mut grounds = MARGINS.iter().filter_map(|&margin| fenced(ground, margin));
        Ok(grounds.find(is_solved).map(|ground| ground.field))
    }
}
