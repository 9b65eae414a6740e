//! Makes a task of a course's exercise. Its key is the exercise's own checker.

use std::sync::Arc;

use super::{Course, Exercise};
use crate::base::diagnostic::SourceResult;
use crate::base::source::Source;
use crate::teaching::task::{CheckerKey, FieldGoal, Sample, Task};

/// A shorter list repeats its last item.
fn nth<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index).or(items.last())
}

impl Course {
    /// One that lacks a file is a task too, and says what it lacks when an answer is tried.
    pub fn task(&self, exercise: &Exercise) -> Task {
        let statement = self.description(exercise).unwrap_or_default();
        let checked = self.template(exercise).and_then(|template| {
            let key = CheckerKey::new(self.folder.clone(), &exercise.id, template, &statement);
            Ok((key, self.samples(exercise)?))
        });
        Task::of_course(
            Source::new(self.folder.course.display().to_string(), ""),
            exercise.title.clone(),
            statement,
            self.visible_template(exercise).unwrap_or_default(),
            checked,
        )
    }

    /// Fields, other actors and inputs go together in the order of the course.
    fn samples(&self, exercise: &Exercise) -> SourceResult<Vec<Sample>> {
        let fields: Vec<_> = self
            .fields(exercise)
            .into_iter()
            .collect::<SourceResult<_>>()?;
        let inputs: Vec<_> = self
            .inputs(exercise)
            .into_iter()
            .collect::<SourceResult<_>>()?;
        let setups: Vec<_> = self
            .setups(exercise)
            .into_iter()
            .collect::<SourceResult<_>>()?;
        let count = fields.len().max(inputs.len()).max(setups.len()).max(1);
        let sample = |index| {
            let mut sample = Sample {
                is_example: true,
                ..Sample::default()
            };
            if let Some((name, field)) = nth(&fields, index) {
                sample.label += &format!("поле {name}: ");
                sample.setup.set_field(field.clone());
                // Only the checker knows the goal, so a picture blames no cell.
                sample.field_goal = Some(Arc::new(FieldGoal {
                    is_judged: false,
                    ..FieldGoal::new(field.clone())
                }));
            }
            if let Some((name, setup)) = nth(&setups, index) {
                sample.label += &format!("обстановка {name}: ");
                sample.setup.add(setup);
            }
            if let Some((name, input)) = nth(&inputs, index) {
                sample.label += &format!("ввод {name}: ");
                sample.setup.input = Some(input.clone());
            }
            sample
        };
        Ok((0..count).map(sample).collect())
    }
}
