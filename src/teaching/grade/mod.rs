//! Marks a folder of answers, against a task or one of KuMir's courses.
//!
//! No file stops the batch: one that cannot be judged gets no mark, and says why.

pub mod course;
mod exercise;
mod folder;
pub mod report;
pub mod workbook;

use std::path::{Path, PathBuf};

use course::Course;
pub use folder::{Answer, Folder, Skipped};

use crate::apps::os::load;
use crate::base::diagnostic::{Accepted, Diagnostic, FileError, Limit, Rejection};
use crate::base::limits;
use crate::base::source::{Encoding, Source};
use crate::language::compile::{Dialect, compile};
use crate::teaching::task::{Family, Trial, Verdict};

#[derive(Default)]
pub struct Marked {
    pub name: String,
    pub file: PathBuf,
    /// The id of a course's task.
    pub task: Option<String>,
    /// Absent where the teacher must look.
    pub mark: Option<i32>,
    pub reason: String,
    /// Fields were left out to save time.
    pub is_incomplete: bool,
    pub source: Option<Source>,
    /// Errors, repairs and failures, which point into `source`.
    pub messages: Vec<Diagnostic>,
    pub counterexamples: Vec<Trial>,
}

impl Marked {
    pub fn refused(rejection: Rejection) -> Self {
        let first = rejection.diagnostics.first();
        let place = rejection.diagnostics.iter().find_map(|diagnostic| diagnostic.span);
        let line = place.map(|span| format!(" (строка {})", rejection.source.line_name(span)));
        let reason = format!(
            "посмотрите сами: {}{}",
            first.map_or("", |first| &first.message),
            line.unwrap_or_default()
        );
        Self {
            reason,
            source: Some(rejection.source),
            messages: rejection.diagnostics,
            ..Self::default()
        }
    }

    fn of(self, answer: &Answer) -> Self {
        Self { name: answer.name.clone(), file: answer.path.clone(), ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Rubric<'a> {
    Task(&'a Family<'a>),
    Course(&'a Course),
}

/// How answers are read.
#[derive(Clone, Copy, Default)]
pub struct AnswerReader {
    pub dialect: Dialect,
    pub encoding: Option<Encoding>,
}

impl AnswerReader {
    pub fn source(self, path: &Path) -> Accepted<Source> {
        let source = load::program(path, self.encoding)?;
        check_size(&source)?;
        Ok(source)
    }
}

fn check_size(answer: &Source) -> Accepted<()> {
    if answer.text().len() > limits::ANSWER_BYTES {
        return Err(Rejection::of_file(Path::new(answer.name()), Limit::AnswerSize));
    }
    Ok(())
}

/// One result, or for a workbook one for each task in it. Fails only by the task's own fault.
pub fn mark(answer: &Answer, rubric: Rubric, reader: AnswerReader) -> Accepted<Vec<Marked>> {
    // Reading a pipe or a device might never end.
    let is_special = answer.path.metadata().is_ok_and(|entry| !entry.is_file() && !entry.is_dir());
    let results = match rubric {
        _ if is_special => vec![Marked::refused(*Rejection::of_file(
            &answer.path,
            FileError::NotProgram(crate::base::source::Content::Binary),
        ))],
        Rubric::Task(family) => vec![mark_program(&answer.path, family, reader)?],
        Rubric::Course(course) => workbook::mark(&answer.path, course, reader.dialect),
    };
    Ok(results.into_iter().map(|marked| marked.of(answer)).collect())
}

fn mark_program(path: &Path, family: &Family, reader: AnswerReader) -> Accepted<Marked> {
    let compiled =
        match reader.source(path).and_then(|source| compile(source, reader.dialect.untrusted())) {
            Ok(compiled) => compiled,
            Err(rejection) => return Ok(Marked::refused(*rejection)),
        };
    let (verdict, source) = (Verdict::of(&compiled.executable, family)?, compiled.source());
    Ok(Marked {
        mark: Some(verdict.mark().into()),
        reason: verdict.reason(source),
        is_incomplete: !verdict.is_complete(),
        messages: verdict
            .counterexamples()
            .filter_map(|trial| trial.diagnostic(source))
            .chain(compiled.warnings())
            .collect(),
        counterexamples: verdict.counterexamples().cloned().collect(),
        source: Some(source.clone()),
        ..Marked::default()
    })
}
