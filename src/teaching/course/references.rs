//! The files that a course's tasks refer to.

use std::path::PathBuf;

use super::{Course, CourseError, Exercise};
use crate::actors::field::Field;
use crate::actors::{ActorKind, Setup};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::{Source, decode};
use crate::teaching::task::{CheckerError, check_template};

impl Course {
    fn file(&self, exercise: &Exercise, written: &str) -> SourceResult<PathBuf> {
        self.folder.locate(written).ok_or_else(|| {
            Rejection::of_file(
                &self.folder.course,
                CourseError::MissingFile {
                    task: exercise.id.clone(),
                    path: written.into(),
                },
            )
        })
    }

    pub fn template(&self, exercise: &Exercise) -> SourceResult<Source> {
        let written = exercise
            .references
            .template
            .as_ref()
            .ok_or_else(|| CheckerError::Missing(&exercise.id).in_course(&self.folder))?;
        self.folder.files.text(&self.file(exercise, written)?)
    }

    pub(super) fn data(&self, exercise: &Exercise, written: &str) -> SourceResult<String> {
        let bytes = self.folder.files.bytes(&self.file(exercise, written)?)?;
        Ok(decode(&bytes, None).0)
    }

    /// Each input file's name and text.
    pub(super) fn inputs<'e>(
        &self,
        exercise: &'e Exercise,
    ) -> Vec<SourceResult<(&'e str, String)>> {
        let read = |written: &'e String| Ok((written.as_str(), self.data(exercise, written)?));
        exercise.references.inputs.iter().map(read).collect()
    }

    pub fn fields<'e>(&self, exercise: &'e Exercise) -> Vec<SourceResult<(&'e str, Field)>> {
        exercise
            .references
            .fields
            .iter()
            .map(|written| {
                Ok((
                    written.as_str(),
                    self.folder.files.field(&self.file(exercise, written)?)?,
                ))
            })
            .collect()
    }

    /// Each file's name, with the one actor that it sets up.
    pub fn setups<'e>(&self, exercise: &'e Exercise) -> Vec<SourceResult<(&'e str, Setup)>> {
        let read = |(actor, written): &'e (String, String)| {
            let mut setup = Setup::default();
            if let Some(kind) = ActorKind::named(actor).and_then(|kind| kind.file.as_ref()) {
                let source = self.folder.files.text(&self.file(exercise, written)?)?;
                setup.read(kind, &source)?;
            }
            Ok((written.as_str(), setup))
        };
        exercise.references.setups.iter().map(read).collect()
    }

    /// Whether it has a program to write, and all the files that a run of it starts from.
    pub fn can_open(&self, exercise: &Exercise) -> bool {
        !self.is_repeated(exercise)
            && self.template(exercise).is_ok()
            && self.samples(exercise).is_ok()
    }

    /// An earlier task has its id, and so gets all its answers.
    fn is_repeated(&self, exercise: &Exercise) -> bool {
        let first = self.exercise(&exercise.id);
        first.is_ok_and(|first| !std::ptr::eq(first, exercise))
    }

    /// Each in a line, with no text of the checker's. A template with no checker is one too.
    pub fn problems_in_words(&self, exercise: &Exercise) -> Vec<String> {
        if exercise.is_section {
            return Vec::new();
        }
        let mut problems = self.problems(exercise);
        if problems.is_empty() && exercise.references.template.is_some() {
            let checked = self.task(exercise).check_template();
            problems.extend(checked.err().map(|problem| *problem));
        }
        let in_words = |problem: &Rejection| {
            let first = problem.diagnostics.first()?;
            Some(match first.span {
                Some(span) => format!("{}: {}", problem.source.file_name(span), first.message),
                None => first.message.clone(),
            })
        };
        problems.iter().filter_map(in_words).collect()
    }

    /// The references of an exercise that lead nowhere or to a bad file, and its checker's errors.
    pub fn problems(&self, exercise: &Exercise) -> Vec<Rejection> {
        let mut errors = Vec::new();
        if self.is_repeated(exercise) {
            let second = CourseError::SecondTask(exercise.id.clone());
            errors.push(Rejection::of_file(&self.folder.course, second));
        }
        if exercise.references.template.is_some() {
            let template = self.template(exercise);
            errors.extend(
                template
                    .and_then(|template| check_template(&self.folder, &exercise.id, &template))
                    .err(),
            );
        }
        errors.extend(self.written_statement(exercise).err());
        errors.extend(self.fields(exercise).into_iter().filter_map(Result::err));
        errors.extend(self.setups(exercise).into_iter().filter_map(Result::err));
        errors.extend(self.inputs(exercise).into_iter().filter_map(Result::err));
        errors.into_iter().map(|error| *error).collect()
    }
}
