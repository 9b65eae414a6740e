//! Marks a folder of answers, against a task or one of KuMir's courses.
//!
//! No file stops the batch: one that cannot be judged gets no mark, and says why.

pub mod course;
pub mod documents;
pub mod report;
pub mod workbook;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::compile::{Dialect, compile};
use crate::diagnostic::{Accepted, Diagnostic, FileProblem, Rejection};
use crate::source::{Encoding, Source};
use crate::task::{Family, Trial, Verdict};
use crate::{load, storage};
use course::Course;

/// Files that lie beside answers and are none: fields, tasks and our own reports.
const NOT_ANSWERS: [&str; 10] =
    ["fil", "field", "task", "csv", "html", "json", "svg", "ini", "db", "xml"];
const WORKBOOK: &str = ".work.xml";

pub struct Answer {
    /// The path within the folder, without its extension unless another file has the same.
    pub name: String,
    pub path: PathBuf,
}

#[derive(Default)]
pub struct Marked {
    pub name: String,
    pub file: PathBuf,
    /// The id of a course's task.
    pub task: Option<String>,
    /// Absent where the teacher must look.
    pub mark: Option<i32>,
    pub reason: String,
    pub source: Option<Source>,
    /// Errors, repairs and failures, which point into `source`.
    pub messages: Vec<Diagnostic>,
    pub counterexamples: Vec<Trial>,
}

impl Marked {
    pub fn refused(rejection: Rejection) -> Self {
        let first = rejection.diagnostics.first();
        let line = first
            .and_then(|first| first.span)
            .map(|span| format!(" (строка {})", rejection.source.line(span)));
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
pub enum Standard<'a> {
    Task(&'a Family<'a>),
    Course(&'a Course),
}

/// How answers are read.
#[derive(Clone, Copy, Default)]
pub struct Reader {
    pub dialect: Dialect,
    pub encoding: Option<Encoding>,
}

impl Reader {
    /// A program's text, from a plain file or a document.
    pub fn source(self, path: &Path) -> Accepted<Source> {
        let bytes = load::bytes(path)?;
        match documents::Kind::of(path) {
            Some(kind) => kind.text(path, &bytes),
            None => load::program_from(path, &bytes, self.encoding),
        }
    }
}

/// In the order of their paths. Links to folders are not followed.
pub fn answers(folder: &Path, standard: Standard) -> Accepted<Vec<Answer>> {
    std::fs::read_dir(folder)
        .map_err(|error| Rejection::of_file(folder, FileProblem::Unreadable(error.kind())))?;
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with(['.', '~'])
    };
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry));
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => (!entry.path().is_dir()).then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let named = paths.filter_map(|path| {
        let whole = path
            .strip_prefix(folder)
            .ok()?
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/");
        let extension = storage::extension(&path);
        let ending = match standard {
            Standard::Task(_) => (!NOT_ANSWERS.contains(&extension.as_str())).then(|| {
                path.extension().map_or(0, |extension| extension.to_string_lossy().len() + 1)
            })?,
            Standard::Course(_) => {
                whole.to_lowercase().ends_with(WORKBOOK).then_some(WORKBOOK.len())?
            }
        };
        Some((whole.get(..whole.len().saturating_sub(ending))?.to_owned(), whole, path))
    });
    let named: Vec<_> = named.collect();
    let mut namesakes = HashMap::<_, usize>::new();
    named.iter().for_each(|(short, ..)| *namesakes.entry(short.clone()).or_default() += 1);
    Ok(named
        .into_iter()
        .map(|(short, whole, path)| Answer {
            name: if namesakes[&short] > 1 { whole } else { short },
            path,
        })
        .collect())
}

/// One result, or for a workbook one for each task in it. Fails only by the task's own fault.
pub fn mark(answer: &Answer, standard: Standard, reader: Reader) -> Accepted<Vec<Marked>> {
    // Reading a pipe or a device might never end.
    let is_special = answer.path.metadata().is_ok_and(|entry| !entry.is_file() && !entry.is_dir());
    let results = match standard {
        _ if is_special => vec![Marked::refused(*Rejection::of_file(
            &answer.path,
            FileProblem::NotProgram(crate::source::Content::Binary),
        ))],
        Standard::Task(family) => vec![mark_program(&answer.path, family, reader)?],
        Standard::Course(course) => workbook::mark(&answer.path, course, reader.dialect),
    };
    Ok(results.into_iter().map(|marked| marked.of(answer)).collect())
}

fn mark_program(path: &Path, family: &Family, reader: Reader) -> Accepted<Marked> {
    let compiled =
        match reader.source(path).and_then(|source| compile(source, reader.dialect.untrusted())) {
            Ok(compiled) => compiled,
            Err(rejection) => return Ok(Marked::refused(*rejection)),
        };
    let (verdict, source) = (Verdict::of(&compiled.executable, family)?, compiled.source());
    Ok(Marked {
        mark: Some(verdict.mark().into()),
        reason: verdict.reason(source),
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
