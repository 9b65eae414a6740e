//! The pipeline from text to a program that can run.

use crate::actors::{self, robot::ROBOT};
use crate::diagnostic::russian::count;
use crate::diagnostic::{Accepted, Diagnostic, Limit, Problem, Rejection, Repair, Severity};
use crate::eval::Executable;
use crate::library::{self, Table};
use crate::limits;
use crate::sema::{self, Surroundings};
use crate::source::{Source, Span};
use crate::syntax::{self, Part, Reserved};

/// How a program is read.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Accept only what KuMir 2 accepts.
    pub strict: bool,
    /// The actor that needs no `использовать`.
    pub actor: &'static Table,
    /// The text before this offset may not call the checker's algorithms.
    pub trusted_from: usize,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { strict: false, actor: &ROBOT, trusted_from: 0 }
    }
}

impl Dialect {
    /// For a pupil's answer.
    pub fn untrusted(self) -> Self {
        Self { trusted_from: usize::MAX, ..self }
    }
}

pub struct Compiled {
    pub executable: Executable,
    /// One for each kind, the silent one included.
    pub repairs: Vec<Diagnostic>,
    pub outline: Vec<(Part, Span)>,
}

impl Compiled {
    pub fn source(&self) -> &Source {
        &self.executable.source
    }

    /// The repairs that are worth a warning, in the order of the text.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        in_order(
            self.repairs.iter().filter(|repair| repair.code != Repair::SILENT).cloned().collect(),
        )
    }

    /// The same, with doubts about what the program does.
    pub fn all_warnings(&self) -> Vec<Diagnostic> {
        let doubts = limits::with_deep_stack(|| sema::lints::check(&self.executable.tree));
        in_order([self.warnings(), doubts].concat())
    }
}

pub fn builtins() -> impl Iterator<Item = &'static library::Builtin> {
    library::STANDARD.into_iter().chain(actors::ALL).flat_map(|table| table.builtins)
}

pub fn parse(source: &Source) -> syntax::Parsed {
    let reserved = builtins().map(|builtin| Reserved {
        name: builtin.name,
        takes_arguments: !builtin.parameters.is_empty(),
    });
    limits::with_deep_stack(|| syntax::parse(source, &reserved.collect::<Vec<_>>()))
}

pub fn compile(source: Source, dialect: Dialect) -> Accepted<Compiled> {
    if source.text().len() > 4 * limits::FILE_BYTES {
        return Err(Rejection::new(&Source::new(source.name(), ""), Limit::FileSize.describe()));
    }
    limits::with_deep_stack(|| {
        let parsed = parse(&source);
        let Dialect { strict, actor: implicit, trusted_from } = dialect;
        let surroundings = Surroundings {
            actors: &actors::ALL,
            unsupported: &actors::UNSUPPORTED,
            implicit,
            trusted_from,
        };
        let lowered = sema::lower(&parsed, &source, surroundings);
        let severity = if strict { Severity::Error } else { Severity::Warning };
        let repairs = Repair::sum_up([parsed.repairs, lowered.repairs].concat(), severity);
        let mut errors = [parsed.errors, lowered.errors].concat();
        errors.extend(repairs.iter().filter(|_| strict).cloned());
        if errors.is_empty() {
            return Ok(Compiled {
                executable: Executable::new(lowered.tree, source),
                repairs,
                outline: parsed.outline,
            });
        }
        Err(Box::new(Rejection { source, diagnostics: in_order(errors) }))
    })
}

/// By position, and no more than the cap; the last one says how many are left out.
fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.code));
    if diagnostics.len() > limits::MESSAGES {
        diagnostics.truncate(limits::MESSAGES);
        let shown = count(limits::MESSAGES, ["сообщение", "сообщения", "сообщений"]);
        diagnostics[limits::MESSAGES - 1].message +=
            &format!(" (показаны первые {shown}, дальше есть ещё)");
    }
    diagnostics
}
