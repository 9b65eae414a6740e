//! The `.task` format. `docs/tasks.md` describes it.

use super::drawn::Pattern;
use super::generator::Generator;
use super::{Fields, Task, TaskError};
use crate::actors::builder::BUILDER;
use crate::base::diagnostic::{Accepted, Rejection, ToDiagnostic};
use crate::base::source::{Source, Span};
use crate::language::compile::{Dialect, compile};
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

    fn program(&self, file: &Source, dialect: Dialect) -> Accepted<Executable> {
        let broken = |mut rejection: Box<Rejection>| {
            rejection.diagnostics.insert(0, TaskError::BrokenProgram(self.name).describe());
            rejection
        };
        compile(self.source(file), dialect).map(|compiled| compiled.executable).map_err(broken)
    }
}

impl Task {
    pub fn read(source: Source) -> Accepted<Self> {
        let refuse = |error: TaskError, span| Rejection::new(&source, error.at(span));
        let (mut sections, mut title, mut has_version) =
            (Vec::<Section>::new(), String::new(), false);
        for line in source.text().lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (span, lower) = (source.span_of(line), line.to_lowercase());
            let heading = lower.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let name = [STATEMENT, FIELD, GENERATOR, SOLUTION]
                .into_iter()
                .find(|&name| heading.map(str::trim) == Some(name));
            match (name, sections.last_mut()) {
                (None, None) if line.starts_with(';') => {}
                _ if !has_version => match lower.strip_prefix("задача").map(str::trim) {
                    Some(VERSION) => has_version = true,
                    Some(other) if other.parse::<u32>().is_ok() => {
                        return Err(refuse(TaskError::NewerVersion(other.into()), span));
                    }
                    _ => return Err(refuse(TaskError::NoVersion, span)),
                },
                (Some(name), _) => {
                    if sections.iter().filter(|section| section.name == name).count()
                        >= if name == FIELD { MOST_FIELDS } else { 1 }
                    {
                        return Err(refuse(TaskError::SecondSection, span));
                    }
                    sections.push(Section { name, heading: span, body: span.after() });
                }
                (None, Some(section)) => section.body = section.body.to(span),
                (None, None) => match line.split_once(':') {
                    Some((key, value)) if key.trim().to_lowercase() == "название" => {
                        title = value.trim().into()
                    }
                    _ => return Err(refuse(TaskError::UnknownLine, span)),
                },
            }
        }
        let named = |name| sections.iter().filter(move |section| section.name == name);
        let lacks = |error: TaskError| {
            Rejection::new(
                &source,
                if has_version { error } else { TaskError::NoVersion }.describe(),
            )
        };
        let patterns = named(FIELD)
            .map(|section| Pattern::read(&section.source(&source)))
            .collect::<Accepted<Vec<_>>>()?;
        let fields = match (named(GENERATOR).next(), patterns.is_empty()) {
            (None, true) => return Err(lacks(TaskError::NoFields)),
            (None, false) => Fields::Drawn(patterns),
            (Some(section), true) => Fields::Generated(Box::new(Generator::new(
                section.program(&source, Dialect { actor: &BUILDER, ..Dialect::default() })?,
            ))),
            (Some(section), false) => {
                return Err(refuse(TaskError::FieldsAndGenerator, section.heading));
            }
        };
        let solution = named(SOLUTION)
            .next()
            .ok_or_else(|| lacks(TaskError::NoSolution))?
            .program(&source, Dialect::default().untrusted())?;
        let statement = named(STATEMENT).map(|section| source.slice(section.body).trim()).collect();
        Ok(Self { title, statement, solution, fields, built_in: false, source })
    }
}
