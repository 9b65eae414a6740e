//! The files that a course's tasks refer to.

use std::path::{Path, PathBuf};

use super::{Course, CourseError, Exercise, without_dots};
use crate::actors::field::Field;
use crate::actors::{ActorFile, Setup};
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::source::{Source, decode};
use crate::base::spelling;
use crate::language::syntax::markers;
use crate::language::syntax::markers::{HIDDEN_LINE, PROTECTED_LINE};

impl Course {
    /// Courses were made on Windows: case, slashes and look-alike letters may differ from the
    /// files'.
    pub(super) fn locate(&self, written: &str) -> Option<PathBuf> {
        let mut path = self.path.with_file_name(".");
        for name in written.split(['/', '\\']).filter(|name| !name.is_empty()) {
            path = self.entry(&path, name)?;
        }
        (self.files.is_file(&path) == Ok(true)).then(|| without_dots(&path))
    }

    /// The folder's entry of this name, or else of one that looks the same.
    fn entry(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if self.files.is_file(&exact).is_ok() {
            return Some(exact);
        }
        let plain =
            |name: &str| spelling::without_twins(&spelling::without_twins(name).to_uppercase());
        let is_alike = |path: &PathBuf| {
            plain(&path.file_name().unwrap_or_default().to_string_lossy()) == plain(name)
        };
        self.files.list(folder).into_iter().filter(is_alike).min()
    }

    fn file(&self, exercise: &Exercise, written: &str) -> Accepted<PathBuf> {
        self.locate(written).ok_or_else(|| {
            Rejection::of_file(
                &self.path,
                CourseError::MissingFile {
                    task: exercise.id.clone(),
                    path: written.into(),
                },
            )
        })
    }

    pub fn template(&self, exercise: &Exercise) -> Accepted<Source> {
        let written = exercise
            .template
            .as_ref()
            .ok_or_else(|| self.lacks_checker(exercise))?;
        self.files.text(&self.file(exercise, written)?)
    }

    pub(super) fn lacks_checker(&self, exercise: &Exercise) -> Box<Rejection> {
        Rejection::of_file(
            &self.path,
            CourseError::NoTemplate {
                task: exercise.id.clone(),
            },
        )
    }

    /// The template as the pupil sees it.
    pub fn visible_template(&self, exercise: &Exercise) -> Accepted<String> {
        let visible = markers::visible_text(self.template(exercise)?.text());
        Ok(visible.replace(PROTECTED_LINE, "").replace(HIDDEN_LINE, ""))
    }

    /// The statement as plain text.
    pub fn description(&self, exercise: &Exercise) -> Accepted<String> {
        let html = match exercise.description_file() {
            Some(name) => self.data(exercise, name)?,
            None => exercise.description.clone(),
        };
        Ok(nanohtml2text::html2text(&html)
            .replace('\r', "")
            .trim()
            .to_owned())
    }

    fn data(&self, exercise: &Exercise, written: &str) -> Accepted<String> {
        let bytes = self.files.bytes(&self.file(exercise, written)?)?;
        Ok(decode(&bytes, None).0)
    }

    /// Each input file's name and text.
    pub(super) fn inputs<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, String)>> {
        let read = |written: &'e String| Ok((written.as_str(), self.data(exercise, written)?));
        exercise.inputs.iter().map(read).collect()
    }

    pub fn fields<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, Field)>> {
        exercise
            .fields
            .iter()
            .map(|written| {
                Ok((
                    written.as_str(),
                    self.files.field(&self.file(exercise, written)?)?,
                ))
            })
            .collect()
    }

    /// Each file's name, with the one actor that it sets up.
    pub fn setups<'e>(&self, exercise: &'e Exercise) -> Vec<Accepted<(&'e str, Setup)>> {
        let read = |(kind, written): &'e (&ActorFile, String)| {
            let mut setup = Setup::default();
            setup.read(kind, &self.files.text(&self.file(exercise, written)?)?)?;
            Ok((written.as_str(), setup))
        };
        exercise.setups.iter().map(read).collect()
    }

    /// The references of an exercise that lead nowhere or to a bad file, and its checker's errors.
    pub fn problems(&self, exercise: &Exercise) -> Vec<Rejection> {
        let mut errors = Vec::new();
        if exercise.template.is_some() {
            let template = self.template(exercise);
            errors.extend(
                template
                    .and_then(|template| self.check_checker(exercise, &template))
                    .err(),
            );
        }
        errors.extend(self.description(exercise).err());
        errors.extend(self.fields(exercise).into_iter().filter_map(Result::err));
        errors.extend(self.setups(exercise).into_iter().filter_map(Result::err));
        errors.extend(self.inputs(exercise).into_iter().filter_map(Result::err));
        errors.into_iter().map(|error| *error).collect()
    }
}
