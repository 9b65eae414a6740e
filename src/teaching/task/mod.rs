//! Tasks: a statement, a family of samples with a goal on each, and the marking of a solution.
//!
//! `format` reads a task's file, `family` makes its samples, `judge` tries a solution on them, `proof`
//! covers the fields that were not tried, and `explain` shows the task and the mistake to a person.

mod built_in;
pub mod editor;
mod error;
mod explain;
mod family;
mod format;
mod game;
mod guidance;
mod judge;
mod of_course;
mod proof;
mod reading;
mod statement;
mod variants;

#[cfg(test)]
mod content_tests;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use built_in::{latin_id, nearest_id, text as built_in_text, title};
#[cfg(test)]
pub use built_in::{program_titles, titles};
pub use error::TaskError;
pub use explain::correction::Correction;
pub use explain::exhibit::{Content, Exhibit};
pub use explain::export::MARGINS;
pub use explain::ladder::{Attempt, Hint, Ladder, Rung};
pub use explain::sheet::{Illustration, Sheet};
pub use family::Family;
pub use family::pattern;
use family::recipe::Recipe;
pub use family::sample::{Case, Expected, FINISH, FieldGoal, Sample};
use format::header::Checks;
use format::outline::{FIRST_WORD, Part, TaskFile};
use format::{copy, variant};
pub use guidance::Heading;
pub use judge::Judge;
pub use judge::checker::{CheckerError, CheckerKey, CourseFolder, check_template, reads_files};
pub use judge::doubt::Doubt;
use judge::output;
pub use judge::rules::commands_in;
pub use judge::score::{Basis, Score};
pub use judge::trial::{JudgeOptions, Trial};
pub use judge::verdict::Verdict;
pub use of_course::{CoursePart, CoursePlace};
pub use proof::{Proof, Work};
pub use reading::{Problem, Question};
use statement::Passage;
pub use variants::Variant;

use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Symmetry;
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::eval::Executable;
use crate::language::fixes::analyze_with_fixes;
use crate::language::syntax::NoFiles;
use crate::teaching::files;

pub const EXTENSION: &str = "task";

/// Whether a file is a task, by its name or by its first line.
pub fn is_file(path: &Path, source: &Source) -> bool {
    files::extension(path) == EXTENSION || files::starts_as(source, FIRST_WORD)
}

pub struct Task {
    pub title: String,
    pub statement: String,
    /// The program that a pupil starts from.
    pub starter: String,
    pub symmetry: Symmetry,
    checks: Checks,
    recipe: Recipe,
    key: Key,
    model_reader: OnceLock<output::ModelReader>,
    source: Source,
    outline: TaskFile,
    /// The project's tests try a built-in task's solution, so its users need not wait for that.
    built_in: bool,
    course: Option<CoursePart>,
}

/// How a task knows what is right.
enum Key {
    Model(Arc<Executable>),
    /// In a pupil's copy.
    Answers(HashMap<Case, copy::Answer>),
    /// In a KuMir course.
    Checker(Box<CheckerKey>),
    /// The answer is typed, and the interpreter works it out.
    Typed(Box<Problem>),
    /// In a course that lacks one of the task's files.
    Broken(Box<Rejection>),
}

impl Task {
    /// Reads an answer to this task. Fails only by the task's own fault.
    pub fn analyze(&self, answer: &Source, dialect: Dialect) -> SourceResult<Analysis> {
        let of_game = self.contest().map(|own| own.series.rules.dialect(dialect));
        let dialect = of_game.unwrap_or(dialect);
        match &self.key {
            Key::Checker(key) => key.analyze(answer, dialect),
            Key::Broken(fault) => Err(fault.clone()),
            _ => Ok(analyze_with_fixes(
                answer.clone(),
                dialect.untrusted(),
                &NoFiles,
            )),
        }
    }

    fn checker(&self) -> Option<&CheckerKey> {
        match &self.key {
            Key::Checker(key) => Some(key),
            _ => None,
        }
    }

    /// Absent in a pupil's copy and in a course.
    pub fn solution(&self) -> Option<&Arc<Executable>> {
        match &self.key {
            Key::Model(solution) => Some(solution),
            _ => None,
        }
    }

    pub fn is_pupils_copy(&self) -> bool {
        match self.key {
            Key::Typed(_) => self.outline.find(Part::Answers).is_some(),
            _ => matches!(self.key, Key::Answers(_)),
        }
    }

    /// The statement with a line for each paragraph, for a medium that wraps text itself.
    /// The lines of a program stay, and they alone are indented.
    pub fn flowing_statement(&self) -> String {
        let mut lines = Vec::new();
        for passage in statement::passages(&self.statement) {
            match passage {
                Passage::Prose(text) => lines.push(text.trim_start().to_owned()),
                Passage::Code(code) => lines.extend(code.lines().map(|line| format!("  {line}"))),
            }
        }
        if matches!(self.key, Key::Answers(_)) {
            lines.push(copy::LAST_WORD.into());
        }
        lines.join("\n")
    }

    /// What is read as this very task, in its variant and with its solution.
    pub fn text(&self) -> String {
        self.packed()
            .map_or_else(|| self.outline.to_string(), str::to_owned)
    }

    /// Absent for a built-in task.
    pub fn file(&self) -> Option<&Path> {
        (!self.built_in).then(|| Path::new(self.source.name()))
    }

    pub fn case(&self, case: &Case) -> SourceResult<Option<Sample>> {
        self.sample(&mut Dice::new(Strategy::Given(case.0.clone()), 0))
    }

    /// The same task on fields that are turned or mirrored in this way.
    pub fn turned(&self, symmetry: Symmetry) -> SourceResult<Self> {
        if symmetry != self.symmetry && !self.can_turn()? {
            return Err(self.error(TaskError::NoVariants));
        }
        let mut outline = self.outline.clone();
        if symmetry != self.symmetry {
            let name = (symmetry != Symmetry::default()).then(|| symmetry.name());
            outline
                .set("вариант", name)
                .map_err(|error| self.error(error))?;
        }
        let task = Self::assemble(self.source.clone(), outline)?;
        Ok(Self {
            built_in: self.built_in,
            ..task
        })
    }

    fn can_turn(&self) -> SourceResult<bool> {
        let has_fixed_answers = match self.key {
            Key::Model(_) => false,
            Key::Answers(_) => self.checks.needs_model(),
            Key::Checker(_) | Key::Typed(_) | Key::Broken(_) => true,
        };
        Ok(!has_fixed_answers && self.example()?.field().is_some())
    }

    /// The turns that a homework's variants take in order, its own first.
    pub fn symmetries(&self) -> SourceResult<Vec<Symmetry>> {
        if !self.can_turn()? {
            return Ok(vec![self.symmetry]);
        }
        let written = self
            .outline
            .find(Part::Statement)
            .map_or("", |section| section.text());
        let fixed = self.fixed_turns();
        Ok(fixed.unwrap_or_else(|| variant::order(self.symmetry, written)))
    }

    /// Whether its title and its statement are sure to be true in this turn.
    pub fn is_worded_for(&self, symmetry: Symmetry) -> bool {
        let written = self.outline.statement();
        [&self.outline.header.title, &written]
            .into_iter()
            .all(|text| variant::statement(symmetry, text).is_some())
    }

    fn error(&self, error: TaskError) -> Box<Rejection> {
        Rejection::new(&self.source, error.describe())
    }

    fn model_fails(&self, solution: &Executable, trial: &Trial) -> Box<Rejection> {
        let mut rejection = self.error(TaskError::ModelFails {
            case: format!("{} {}", trial.sample.noun(), trial.sample.case()),
            reason: trial.summary(&solution.source),
        });
        rejection.diagnostics[0].picture = Some(trial.picture());
        rejection
    }
}
