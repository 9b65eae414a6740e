//! The `.task` format. `docs/tasks.md` describes it.

use std::sync::Arc;

use super::drawn::Pattern;
use super::generator::Generator;
use super::{Fields, Task, TaskError};
use crate::actors;
use crate::actors::builder::BUILDER;
use crate::base::diagnostic::{Accepted, Rejection, ToDiagnostic};
use crate::base::source::{Source, Span};
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::language::eval::Executable;

const VERSION: &str = "1";
const STATEMENT: &str = "условие";
const FIELD: &str = "поле";
const GENERATOR: &str = "генератор";
const SOLUTION: &str = "решение";
const MOST_FIELDS: usize = 1000;

struct Section {
    name: &'static str,
    heading: Span,
    body: Span,
}

impl Section {
    /// The section alone, on the lines that it has in the file.
    fn source(&self, file: &Source) -> Source {
        file.rewritten(&("\n".repeat(file.line(self.body) - 1) + file.slice(self.body)))
    }

    fn program(&self, file: &Source, dialect: Dialect) -> Accepted<Arc<Executable>> {
        let broken = |mut rejection: Box<Rejection>| {
            rejection
                .diagnostics
                .insert(0, TaskError::BrokenProgram(self.name).describe());
            rejection
        };
        compile(self.source(file), dialect).map_err(broken)
    }
}

/// A task's file, cut into its sections.
struct Outline {
    title: String,
    sections: Vec<Section>,
}

impl Outline {
    fn read(source: &Source) -> Accepted<Self> {
        let refuse =
            |error: TaskError, line| Rejection::new(source, error.at(source.span_of(line)));
        let is_comment = |line: &&str| line.starts_with(';');
        let lines = source
            .text()
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let mut lines = lines.skip_while(is_comment);
        let first = lines
            .next()
            .ok_or_else(|| Rejection::new(source, TaskError::NoVersion.describe()))?;
        check_version(first).map_err(|error| refuse(error, first))?;

        let mut outline = Self {
            title: String::new(),
            sections: Vec::new(),
        };
        for line in lines {
            let span = source.span_of(line);
            if let Some(name) = section_name(line) {
                let most = if name == FIELD { MOST_FIELDS } else { 1 };
                if outline.named(name).count() >= most {
                    return Err(refuse(TaskError::SecondSection, line));
                }
                outline.sections.push(Section {
                    name,
                    heading: span,
                    body: span.after(),
                });
            } else if let Some(section) = outline.sections.last_mut() {
                section.body = section.body.to(span);
            } else if let Some(title) = title_in(line) {
                outline.title = title.to_owned();
            } else if !is_comment(&line) {
                return Err(refuse(TaskError::UnknownLine, line));
            }
        }
        Ok(outline)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Section> {
        self.sections
            .iter()
            .filter(move |section| section.name == name)
    }

    fn fields(&self, source: &Source) -> Accepted<Fields> {
        let patterns = self
            .named(FIELD)
            .map(|section| Pattern::read(&section.source(source)));
        let patterns = patterns.collect::<Accepted<Vec<_>>>()?;
        match self.named(GENERATOR).next() {
            None if patterns.is_empty() => {
                Err(Rejection::new(source, TaskError::NoFields.describe()))
            }
            None => Ok(Fields::Drawn(patterns)),
            Some(section) if patterns.is_empty() => {
                let dialect = Dialect {
                    implicit: &BUILDER,
                    ..actors::dialect()
                };
                Ok(Fields::Generated(Box::new(Generator::new(
                    section.program(source, dialect)?,
                ))))
            }
            Some(section) => Err(Rejection::new(
                source,
                TaskError::FieldsAndGenerator.at(section.heading),
            )),
        }
    }
}

fn check_version(line: &str) -> Result<(), TaskError> {
    match line.to_lowercase().strip_prefix("задача").map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) if other.parse::<u32>().is_ok() => Err(TaskError::NewerVersion(other.into())),
        _ => Err(TaskError::NoVersion),
    }
}

fn section_name(line: &str) -> Option<&'static str> {
    let written = line
        .strip_prefix('[')?
        .strip_suffix(']')?
        .trim()
        .to_lowercase();
    [STATEMENT, FIELD, GENERATOR, SOLUTION]
        .into_iter()
        .find(|&name| name == written)
}

fn title_in(line: &str) -> Option<&str> {
    let (key, value) = line.split_once(':')?;
    (key.trim().to_lowercase() == "название").then(|| value.trim())
}

impl Task {
    pub fn read(source: Source) -> Accepted<Self> {
        let outline = Outline::read(&source)?;
        let fields = outline.fields(&source)?;
        let Some(solution) = outline.named(SOLUTION).next() else {
            return Err(Rejection::new(&source, TaskError::NoSolution.describe()));
        };
        let solution = solution.program(&source, actors::dialect().untrusted())?;
        let statement = outline
            .named(STATEMENT)
            .map(|section| source.slice(section.body).trim())
            .collect();
        Ok(Self {
            title: outline.title,
            statement,
            solution,
            fields,
            built_in: false,
            source,
        })
    }
}
