//! The pipeline from text to a program that can run.

use std::cell::RefCell;

use crate::actors::builder::BUILDER;
use crate::actors::robot::ROBOT;
use crate::actors::{self};
use crate::base::diagnostic::{
    Accepted, Code, Diagnostic, Limit, Rejection, Severity, ToDiagnostic,
};
use crate::base::limits;
use crate::base::russian::count;
use crate::base::source::{Source, Span};
use crate::language::eval::Executable;
use crate::language::library::{
    BuiltinModule, {self},
};
use crate::language::sema::{
    Surroundings, Template, {self},
};
use crate::language::syntax::{
    ClauseRole, Files, ImportError, NoFiles, Parsed, Repair, Reserved, markers, {self},
};
use crate::teaching::task::CourseError;

/// How a program is read.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Accept only what KuMir 2 accepts.
    pub strict: bool,
    /// The actor that needs no `использовать`.
    pub actor: &'static BuiltinModule,
    /// Whether the program may call what is meant for checkers, and bring in other files.
    pub is_trusted: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { strict: false, actor: &ROBOT, is_trusted: true }
    }
}

impl Dialect {
    /// For a pupil's answer.
    pub fn untrusted(self) -> Self {
        Self { is_trusted: false, ..self }
    }
}

pub struct Compiled {
    pub executable: Executable,
    /// One for each kind, the silent one included.
    pub repairs: Vec<Diagnostic>,
    pub outline: Vec<(ClauseRole, Span)>,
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
        let mut lints = limits::with_deep_stack(|| sema::linter::check(&self.executable.tree));
        // A library has more algorithms than any one program needs.
        lints.retain(|lint| lint.code != Code::W22 || lint.is_in_main_file(self.source()));
        in_order([self.warnings(), lints].concat())
    }
}

fn reserved_names() -> Vec<Reserved> {
    let tables = library::STANDARD.into_iter().chain(actors::ALL).chain([&BUILDER]);
    let reserved = tables.flat_map(|table| table.builtins).map(|builtin| Reserved {
        name: builtin.name.to_owned(),
        takes_arguments: !builtin.parameters.is_empty(),
    });
    reserved.collect()
}

/// Parses the main file alone.
pub fn parse(source: &Source) -> Parsed {
    let mut scratch = source.clone();
    limits::with_deep_stack(|| {
        syntax::parse(&mut scratch, source.whole(), &NoFiles, reserved_names())
    })
}

/// Compiles a text that stands alone.
pub fn compile(source: Source, dialect: Dialect) -> Accepted<Compiled> {
    compile_with_files(source, dialect, &NoFiles)
}

/// Only a trusted program gets the files.
pub fn compile_with_files(
    mut source: Source,
    dialect: Dialect,
    files: &dyn Files,
) -> Accepted<Compiled> {
    if source.text().len() > 4 * limits::FILE_BYTES {
        return Err(Rejection::new(&Source::new(source.name(), ""), Limit::FileSize.describe()));
    }
    let files = if dialect.is_trusted { files } else { &NoFiles };
    limits::with_deep_stack(|| {
        let whole = source.whole();
        let parsed = syntax::parse(&mut source, whole, files, reserved_names());
        lower(source, parsed, None, dialect)
    })
}

/// Compiles an answer to a course's task, together with the teacher's part of its template.
pub fn compile_answer(
    answer: &Source,
    template: &Source,
    dialect: Dialect,
    files: &dyn Files,
) -> Accepted<Compiled> {
    // KuMir saves the hidden lines with the pupil's own, and the pupil never saw them.
    let mut source = answer.rewritten(&markers::visible_answer(answer.text(), template.text()));
    let answer_file = source.whole();
    let template_file = source.attach(template, Span::default());
    limits::with_deep_stack(|| {
        let recording = Recording { files, names: RefCell::default() };
        let whole = syntax::parse(&mut source, template_file, &recording, reserved_names());
        let mut reserved = reserved_names();
        reserved.extend(whole.algorithm_names());
        let template = Template::new(whole, &source, template_file);

        let templates_files = AlreadyRead(recording.names.into_inner());
        let mut parsed = syntax::parse(&mut source, answer_file, &templates_files, reserved);
        parsed
            .errors
            .extend(template.stranded.first().map(|&span| CourseError::StrandedLine.at(span)));
        lower(source, parsed, Some(&template), dialect.untrusted())
    })
}

/// Notes which files a template brings in.
struct Recording<'a> {
    files: &'a dyn Files,
    names: RefCell<Vec<String>>,
}

impl Files for Recording<'_> {
    fn read(&self, from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        self.names.borrow_mut().push(name.to_owned());
        self.files.read(from, name)
    }
}

/// An answer may repeat its template's lines that name files, and gets no other file.
struct AlreadyRead(Vec<String>);

impl Files for AlreadyRead {
    fn read(&self, _from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        if self.0.iter().any(|read| read == name) { Ok(None) } else { Err(ImportError::Forbidden) }
    }
}

fn lower(
    source: Source,
    parsed: Parsed,
    template: Option<&Template>,
    dialect: Dialect,
) -> Accepted<Compiled> {
    let surroundings = Surroundings {
        actors: &actors::ALL,
        unsupported: &actors::UNSUPPORTED,
        implicit: dialect.actor,
        is_trusted: dialect.is_trusted,
    };
    let lowered = sema::lower(&parsed, template, &source, surroundings);
    let mut errors = parsed.errors;
    errors.extend(lowered.errors);
    let mut repairs = parsed.repairs;
    repairs.extend(lowered.repairs);
    if let Some(template) = template {
        errors.extend(template.parsed.errors.iter().cloned());
        repairs.retain(|repair| repair.is_in_main_file(&source));
    }
    for repair in &mut repairs {
        if !repair.fix.iter().all(|edit| source.is_in_main_file(edit.span)) {
            repair.fix.clear();
        }
    }

    let severity = if dialect.strict { Severity::Error } else { Severity::Warning };
    let repairs = Repair::sum_up(repairs, severity);
    if dialect.strict {
        errors.extend(repairs.iter().cloned());
    }
    if !errors.is_empty() {
        return Err(Box::new(Rejection { source, diagnostics: in_order(errors) }));
    }
    let executable = Executable::new(lowered.tree, source);
    Ok(Compiled { executable, repairs, outline: parsed.outline })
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
