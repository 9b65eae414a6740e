//! The pipeline from a text to all that is known about it, and to a program if it has no errors.

use std::sync::Arc;

use super::eval::Executable;
use super::library::BuiltinModule;
use super::sema::Template;
use super::syntax::{ClauseRole, Files, NoFiles, Parsed, Repair, Vocabulary};
use super::{Dialect, Symbol, sema, symbols, syntax};
use crate::base::diagnostic::{Code, Diagnostic, Rejection, Severity, SourceResult};
use crate::base::limits;
use crate::base::russian::count;
use crate::base::source::{Source, Span};

pub struct Analysis {
    /// With the files that the text brings in.
    pub source: Source,
    pub dialect: Dialect,
    /// The clauses of the main file in order, well nested.
    pub outline: Vec<(ClauseRole, Span)>,
    pub symbols: Vec<Symbol>,
    pub actors: Vec<&'static BuiltinModule>,
    pub errors: Vec<Diagnostic>,
    /// One for each kind, the silent one included.
    pub repairs: Vec<Diagnostic>,
    /// Absent where there are errors.
    pub program: Option<Arc<Executable>>,
}

impl Analysis {
    /// The program, or else its errors.
    pub fn executable(&self) -> SourceResult<Arc<Executable>> {
        let rejection = || Rejection {
            source: self.source.clone(),
            diagnostics: self.errors.clone(),
        };
        self.program.clone().ok_or_else(|| rejection().into())
    }

    /// What may explain a run's result, in the order of the text: the repairs that are worth a
    /// warning, and a main algorithm that stands in the wrong place.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let spoken = self
            .repairs
            .iter()
            .filter(|repair| repair.code != Repair::SILENT);
        let mut warnings: Vec<_> = spoken.cloned().collect();
        if let Some(program) = &self.program
            && let Some(warning) =
                limits::with_deep_stack(|| sema::linter::misplaced_main(&program.tree))
            && warning.is_in_main_file(&self.source)
        {
            warnings.push(warning);
        }
        in_order(warnings)
    }

    /// The errors; or where there are none, the warnings with the lints.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let Some(program) = &self.program else {
            return self.errors.clone();
        };
        let mut lints = limits::with_deep_stack(|| sema::linter::check(&program.tree));
        // A library has more algorithms than any one program needs.
        lints.retain(|lint| lint.code != Code::W22 || lint.is_in_main_file(&self.source));
        lints.retain(|lint| !self.source.has_hidden() || lint.is_in_main_file(&self.source));
        in_order([self.warnings(), lints].concat())
    }
}

/// Never fails: any text has an outline, symbols and messages. Only a trusted one gets the files.
pub fn analyze(mut source: Source, dialect: Dialect, files: &dyn Files) -> Analysis {
    let files = if dialect.is_trusted { files } else { &NoFiles };
    limits::with_deep_stack(|| {
        let whole = source.whole();
        let parsed = syntax::parse(&mut source, whole, files, Vocabulary::of(dialect));
        lower(source, parsed, None, dialect)
    })
}

/// The program in a text that stands alone, for a caller that wants nothing else.
pub fn compile(source: Source, dialect: Dialect) -> SourceResult<Arc<Executable>> {
    analyze(source, dialect, &NoFiles).executable()
}

/// Parses the main file alone.
pub(super) fn parse(source: &Source, dialect: Dialect) -> Parsed {
    let mut scratch = source.clone();
    let vocabulary = Vocabulary::of(dialect);
    limits::with_deep_stack(|| syntax::parse(&mut scratch, source.whole(), &NoFiles, vocabulary))
}

pub(super) fn lower(
    source: Source,
    parsed: Parsed,
    template: Option<&Template>,
    dialect: Dialect,
) -> Analysis {
    let lowered = sema::lower(&parsed, template, &source, dialect);
    let mut errors = parsed.errors;
    errors.extend(lowered.errors);
    let mut repairs = parsed.repairs;
    repairs.extend(lowered.repairs);
    if let Some(template) = template {
        errors.extend(template.parsed.errors.iter().cloned());
        repairs.retain(|repair| repair.is_in_main_file(&source));
    }
    for repair in &mut repairs {
        if !repair
            .fix
            .iter()
            .all(|edit| source.is_in_main_file(edit.span))
        {
            repair.fix.clear();
        }
    }

    let severity = if dialect.strict {
        Severity::Error
    } else {
        Severity::Warning
    };
    let repairs = Repair::sum_up(repairs, severity);
    if dialect.strict {
        errors.extend(repairs.iter().cloned());
    }
    let may_be_foreign = !errors.is_empty() && template.is_none();
    let notation = may_be_foreign.then(|| (dialect.other_notation)(&source));
    if let Some(error) = notation.flatten().or(lowered.sole_error) {
        errors = vec![error];
    }
    Analysis {
        outline: parsed.outline,
        symbols: symbols::collect(&lowered.tree, dialect),
        actors: lowered.tree.actors.clone(),
        program: errors
            .is_empty()
            .then(|| Arc::new(Executable::new(lowered.tree, source.clone()))),
        errors: in_order(errors),
        repairs,
        source,
        dialect,
    }
}

/// By position, and no more than the cap; the last one says that there are more.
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
