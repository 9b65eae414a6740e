//! The library's whole public interface. It wraps the inner types, so that those stay free to
//! change.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::actors;
use crate::actors::field::{FieldFormat, Point};
use crate::actors::{Setup, field};
use crate::base::diagnostic::{Diagnostic, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::analyze::compile;
use crate::language::eval::{Executable, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::task::{Family, JudgeOptions};
use crate::teaching::{cause, task};

/// Why a text was refused or a run failed. It displays as the explanation in Russian that a pupil
/// reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: &'static str,
    line: Option<usize>,
    text: String,
}

impl Error {
    fn new(diagnostic: &Diagnostic, source: &Source) -> Self {
        Self {
            code: diagnostic.code.name(),
            line: diagnostic.span.map(|span| source.line(span)),
            text: diagnostic.plain(source),
        }
    }

    fn refused(rejection: &Rejection) -> Self {
        Self {
            text: rejection.plain(),
            ..Self::new(&rejection.diagnostics[0], &rejection.source)
        }
    }

    /// The first message's stable code, such as `R01`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// The first message's line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

/// The Robot's field. It parses from the text of a `.field` or a `.fil` file; the default is empty,
/// 7×7 and walled.
///
/// A cell is its column and row, from 0 at the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field(field::Field);

impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = Source::new("поле", text);
        field::Field::read(&source)
            .map(Self)
            .map_err(|error| Error::new(&error, &source))
    }
}

impl Field {
    /// The Robot's cell.
    pub fn robot(&self) -> (i32, i32) {
        (self.0.robot.x, self.0.robot.y)
    }

    /// The painted cells, row by row.
    pub fn painted(&self) -> Vec<(i32, i32)> {
        let mut cells: Vec<_> = self.0.painted().collect();
        cells.sort_unstable();
        cells.into_iter().map(|Point { x, y }| (x, y)).collect()
    }

    /// The text of a `.field` file. Fails where the Robot has gone further than a file can hold.
    pub fn to_text(&self) -> Result<String, Error> {
        self.0
            .write(FieldFormat::Drawing)
            .map_err(|limit| Error::new(&limit.describe(), &Source::new("поле", "")))
    }
}

/// A statement with a family of fields. It parses from the text of a `.task` file.
pub struct Task(task::Task);

impl FromStr for Task {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        task::Task::read(Source::new("задача", text))
            .map(Self)
            .map_err(|refused| Error::refused(&refused))
    }
}

impl Task {
    /// One of the tasks that `alg task list` names.
    pub fn built_in(id: &str) -> Option<Self> {
        task::Task::built_in(id)?.ok().map(Self)
    }
}

/// What a run is given besides its field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What `ввод` reads.
    pub input: String,
    /// Fixes the random numbers.
    pub seed: u64,
    /// `None` lets a run go on for as long as it likes.
    pub max_steps: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            input: String::new(),
            seed: 0,
            max_steps: Some(limits::CHECKER_STEPS),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What the program printed.
    pub output: String,
    /// The field at the end, also after a failure.
    pub field: Field,
    /// Absent where the program ended by itself.
    pub failure: Option<Error>,
}

/// How a program did on a task's whole family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The points that are certain: 0, 1 or 2.
    pub mark: u8,
    /// A teacher must look at the program, which may deserve more. `mark` is then 0.
    pub is_question: bool,
    /// It is right on every case of the task, and not only on those that were tried.
    pub is_proved: bool,
    /// The mark's reason, in Russian.
    pub reason: String,
    /// How many fields the program ran on.
    pub fields_tried: usize,
    /// The smallest field on which it is wrong.
    pub counterexample: Option<Field>,
}

/// A compiled program. It runs in a sandbox, with no real files, no real waiting and no `@@` calls.
pub struct Program(Arc<Executable>);

impl Program {
    /// `name` is what messages call the text.
    pub fn compile(name: &str, text: &str) -> Result<Self, Error> {
        let compiled = compile(Source::new(name, text), actors::dialect().untrusted());
        compiled
            .map(Self)
            .map_err(|refused| Error::refused(&refused))
    }

    /// Runs the first algorithm.
    pub fn run(&self, field: &Field, options: &Options) -> Run {
        let setup = Setup::on(field.0.clone());
        let start = || {
            let actors = setup.start(&self.0.tree.actors);
            (actors, Sandbox::new(&options.input, limits::FILE_BYTES))
        };
        let (mut actors, mut world) = start();
        let settings = Settings {
            seed: options.seed,
            max_steps: options.max_steps,
            ..Settings::default()
        };
        let run = actors.run_config(settings, &mut world);
        let mut failure = self.0.run(run).ending.failure();
        if let Some(failure) = &mut failure {
            let (actors, mut world) = start();
            failure.cause = cause::of_run(&self.0, failure, actors, settings, &mut world);
        }
        let end = actors.field().unwrap_or(&field.0);
        Run {
            output: world.output().into(),
            field: Field(end.clone()),
            failure: failure
                .map(|failure| Error::new(&actors.explain(&failure, &self.0), &self.0.source)),
        }
    }

    /// Looks for a proof with no trials, so that the benchmark can time that alone.
    #[doc(hidden)]
    pub fn has_proof(&self, task: &Task) -> bool {
        let mut work = task::Work(limits::PROOF_WORK);
        task::Proof::search(&self.0, &task.0, &mut work, |_, _| false).is_ok()
    }

    /// Fails only by the task's own fault.
    pub fn verify(&self, task: &Task) -> Result<Verdict, Error> {
        let verdict = Family::of(&task.0, JudgeOptions::default())
            .and_then(|family| task::Verdict::of(&self.0, &family))
            .map_err(|refused| Error::refused(&refused))?;
        let mark = verdict.mark();
        let reason = verdict.reason(&self.0.source);
        Ok(Verdict {
            mark: mark.unwrap_or(0),
            is_question: mark.is_none(),
            is_proved: verdict.is_proved(),
            reason,
            fields_tried: verdict.fields_tried,
            counterexample: verdict
                .least_wrong
                .and_then(|sample| sample.field().cloned())
                .map(Field),
        })
    }
}
