//! Makes a task of a course's exercise. Its key is the exercise's own checker.

use super::{Course, Exercise, statement};
use crate::actors::Setup;
use crate::base::diagnostic::SourceResult;
use crate::base::source::Source;
use crate::teaching::task::{CheckerKey, CoursePart, CoursePlace, Sample, Task};

/// A shorter list repeats its last item.
fn nth<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index).or(items.last())
}

impl Course {
    pub(super) fn import(
        &self,
        exercise: &Exercise,
        packed: Source,
        place: Option<CoursePlace>,
        html: String,
    ) -> Task {
        let statement = statement::plain_text(&html);
        let template = self.template(exercise);
        let part = CoursePart {
            place,
            html,
            template: template.as_ref().map_or("", Source::text).into(),
        };
        let checked = template.and_then(|template| {
            let key = CheckerKey::new(self.folder.clone(), &exercise.id, template, &statement);
            Ok((key, self.samples(exercise)?))
        });
        Task::of_course(packed, exercise.title.clone(), statement, part, checked)
    }

    /// Fields, other actors and inputs go together in the order of the course.
    pub(super) fn samples(&self, exercise: &Exercise) -> SourceResult<Vec<Sample>> {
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
            let mut label = String::new();
            let mut setup = Setup::default();
            if let Some((name, field)) = nth(&fields, index) {
                label += &format!("поле {name}: ");
                setup.set_field(field.clone());
            }
            if let Some((name, other)) = nth(&setups, index) {
                label += &format!("обстановка {name}: ");
                setup.add(other);
            }
            if let Some((name, input)) = nth(&inputs, index) {
                label += &format!("ввод {name}: ");
                setup.input = Some(input.clone());
            }
            Sample::for_checker(setup, label)
        };
        Ok((0..count).map(sample).collect())
    }
}
