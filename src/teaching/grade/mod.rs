//! Marks a folder of answers, against a task or one of KuMir's courses.
//!
//! No file stops the batch: one that cannot be judged gets no mark, and says why.

mod folder;
pub mod page;
pub mod report;

use std::path::{Path, PathBuf};

pub use folder::{
    Answer, Folder, HEAD_BYTES, SERVICE_FOLDER, Skipped, is_service_folder, reason_to_skip,
    shown_name,
};

use crate::base::diagnostic::{Accepted, Code, Diagnostic, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::base::source::{Encoding, Source};
use crate::language::Dialect;
use crate::language::fixes::analyze_with_fixes;
use crate::language::syntax::NoFiles;
use crate::teaching::course::{self, Course};
use crate::teaching::files::{Content, ContentError, FileSystem};
use crate::teaching::task::{Correction, FULL_MARK, Family, Trial, Verdict};

const FOR_TEACHER: &str = "посмотрите сами: ";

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
    /// The kind of its mistake, in words that fit every answer that has it.
    pub cause: Option<String>,
    pub correction: Option<Correction>,
}

impl Marked {
    pub fn refused(rejection: Rejection) -> Self {
        let first = rejection.diagnostics.first();
        let place = rejection
            .diagnostics
            .iter()
            .find_map(|diagnostic| diagnostic.span);
        let line = place.map(|span| format!(" (строка {})", rejection.source.line_name(span)));
        let reason = format!(
            "{FOR_TEACHER}{}{}",
            first.map_or("", |first| &first.message),
            line.unwrap_or_default()
        );
        Self {
            reason,
            cause: first.map(|first| format!("ошибка в тексте: {}", first.message)),
            source: Some(rejection.source),
            messages: rejection.diagnostics,
            ..Self::default()
        }
    }

    /// One without a mark.
    pub fn for_teacher(reason: &str) -> Self {
        Self {
            reason: format!("{FOR_TEACHER}{reason}"),
            ..Self::default()
        }
    }

    /// Without its appeal to the teacher.
    pub fn bare_reason(&self) -> &str {
        self.reason.trim_start_matches(FOR_TEACHER)
    }

    pub fn in_brief(&self) -> String {
        self.mark
            .map_or("?".into(), |mark| format!("{mark} из {FULL_MARK}"))
    }

    fn of(self, answer: &Answer) -> Self {
        Self {
            name: answer.name.clone(),
            file: answer.path.clone(),
            ..self
        }
    }
}

#[derive(Clone, Copy)]
pub enum Rubric<'a> {
    Task(&'a Family<'a>),
    Course(&'a Course),
}

/// How answers are read.
#[derive(Clone, Copy)]
pub struct AnswerReader {
    pub files: &'static dyn FileSystem,
    pub dialect: Dialect,
    pub encoding: Option<Encoding>,
}

impl AnswerReader {
    pub fn source(self, path: &Path) -> Accepted<Source> {
        let source = self.files.program(path, self.encoding)?;
        check_size(&source)?;
        Ok(source)
    }
}

struct AnswerTooLong;

impl ToDiagnostic for AnswerTooLong {
    fn describe(&self) -> Diagnostic {
        let most = limits::ANSWER_BYTES / 1024;
        Diagnostic::new(
            Code::L07,
            format!("достигнут предел размера работы: {most} КБ текста"),
        )
    }
}

pub fn check_size(answer: &Source) -> Accepted<()> {
    if answer.text().len() > limits::ANSWER_BYTES {
        return Err(Rejection::of_file(Path::new(answer.name()), AnswerTooLong));
    }
    Ok(())
}

/// One result, or for a workbook one for each task in it. Fails only by the task's own fault.
pub fn mark(answer: &Answer, rubric: Rubric, reader: AnswerReader) -> Accepted<Vec<Marked>> {
    let path = &answer.path;
    let results = match rubric {
        // Reading a pipe or a device might never end.
        _ if reader.files.is_file(path) == Ok(false) => {
            vec![Marked::refused(*Rejection::of_file(
                path,
                ContentError::NotProgram(Content::Binary),
            ))]
        }
        Rubric::Task(family) => vec![match reader.source(path) {
            Ok(source) => mark_source(source, family, reader.dialect)?,
            Err(rejection) => Marked::refused(*rejection),
        }],
        Rubric::Course(course) => course::workbook::mark(answer, course, reader),
    };
    Ok(results
        .into_iter()
        .map(|marked| marked.of(answer))
        .collect())
}

/// Fails only by the task's own fault.
pub fn mark_source(source: Source, family: &Family, dialect: Dialect) -> Accepted<Marked> {
    let analysis = analyze_with_fixes(source, dialect.untrusted(), &NoFiles);
    let program = match analysis.executable() {
        Ok(program) => program,
        Err(rejection) => return Ok(Marked::refused(*rejection)),
    };

    let verdict = Verdict::of(&program, family)?;
    let source = &program.source;
    let failures = verdict
        .counterexamples()
        .filter_map(|trial| trial.diagnostic(source));
    let appeal = if verdict.doubt.is_some() {
        FOR_TEACHER
    } else {
        ""
    };
    Ok(Marked {
        mark: verdict.mark().map(i32::from),
        reason: format!("{appeal}{}", verdict.reason(source)),
        cause: verdict.kind_of_fault(source),
        is_incomplete: !verdict.is_complete(),
        messages: failures.chain(analysis.warnings()).collect(),
        counterexamples: verdict.counterexamples().cloned().collect(),
        correction: Correction::find(&program, &verdict, family),
        source: Some(analysis.source),
        ..Marked::default()
    })
}
