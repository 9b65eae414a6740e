//! Messages as data, and their three renderings.
//!
//! Each feature has an enum of its own errors, whose [`ToDiagnostic`] holds all of their wording.
//! Only an error in a program's text is worded by the rule that finds it, beside its [`Candidate`]s.

mod candidate;
mod code;
mod edit;
mod evidence;
mod excerpt;
pub mod explain;
mod file;
mod limit;
mod render;

use std::path::Path;

pub use candidate::Candidate;
pub use code::Code;
pub use edit::{Edit, apply_edits, disjoint};
pub use evidence::{Equation, Fact, Table};
pub use file::FileError;
pub use limit::Limit;
pub use render::{JsonEdit, json_edits};

use crate::base::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The text is wrong.
    Error,
    /// The run failed or met a limit.
    Failure,
    Warning,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "ошибка",
            Self::Failure => "отказ",
            Self::Warning => "предупреждение",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Culprit,
    Fine,
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
    pub tone: Tone,
}

/// A way out that depends on where the product runs. Each app says how to take it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    RaiseStepLimit,
    RaiseTimeLimit,
    /// Formatting makes the message's fix.
    Format,
    PassAsField,
    SeeSampleField,
    SeeSampleTask,
    RunWithActor(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// Absent where the message is about a whole file.
    pub span: Option<Span>,
    pub labels: Vec<Label>,
    /// Facts that the labels show in the full form and the one-line form must spell out.
    pub summary: Option<String>,
    pub values: Vec<Equation>,
    /// The most useful first.
    pub causes: Vec<Fact>,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    pub picture: Option<String>,
    pub hint: Option<String>,
    pub remedy: Option<Remedy>,
    pub fix: Vec<Edit>,
    /// What may become the fix.
    pub candidates: Vec<Candidate>,
}

impl Diagnostic {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            message: message.into(),
            span: None,
            labels: Vec::new(),
            summary: None,
            values: Vec::new(),
            causes: Vec::new(),
            notes: Vec::new(),
            tables: Vec::new(),
            picture: None,
            hint: None,
            remedy: None,
            fix: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }

    pub fn remedy(self, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..self
        }
    }

    /// The words under the place that [`at`](Self::at) gives.
    pub fn here(self, text: impl Into<String>) -> Self {
        self.label(Span::default(), text, Tone::Culprit)
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        if self.labels.iter().all(|label| label.tone != Tone::Culprit) {
            self = self.here("здесь");
        }
        for label in &mut self.labels {
            if label.tone == Tone::Culprit {
                label.span = span;
            }
        }
        self
    }

    pub fn aside(self, span: Span, text: impl Into<String>) -> Self {
        self.label(span, text, Tone::Aside)
    }

    pub fn label(mut self, span: Span, text: impl Into<String>, tone: Tone) -> Self {
        self.labels.push(Label {
            span,
            text: text.into(),
            tone,
        });
        self
    }

    pub fn fixed_by(mut self, span: Span, text: impl Into<String>) -> Self {
        self.fix.push(Edit {
            span,
            text: text.into(),
        });
        self
    }

    /// A note that the one-line form carries too.
    pub fn add_fact(&mut self, fact: String) {
        self.add_to_summary(&fact);
        self.notes.push(fact);
    }

    pub fn add_cause(&mut self, fact: Fact) {
        self.add_to_summary(&fact.text);
        self.causes.push(fact);
    }

    fn add_to_summary(&mut self, text: &str) {
        self.summary = Some(match &self.summary {
            Some(summary) => format!("{summary}; {text}"),
            None => text.to_owned(),
        });
    }

    /// The same with no line of a course's hidden part in it.
    pub fn for_pupil(mut self, source: &Source) -> Self {
        if self.span.is_some_and(|span| source.is_hidden(span)) {
            let mut told = Self::new(self.code, self.message);
            told.severity = self.severity;
            told.notes
                .push("это место — в скрытой части задания".into());
            return told;
        }
        let shown = |span| source.copy_of(span).unwrap_or(span);
        self.span = self.span.map(shown);
        self.labels.retain(|label| !source.is_hidden(label.span));
        for label in &mut self.labels {
            label.span = shown(label.span);
        }
        for value in &mut self.values {
            value.span = value.span.map(shown);
        }
        self
    }

    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// A message without a place is about the main file too.
    pub fn is_in_main_file(&self, source: &Source) -> bool {
        self.span.is_none_or(|span| source.is_in_main_file(span))
    }
}

/// Something that a stage found.
pub trait ToDiagnostic {
    fn describe(&self) -> Diagnostic;

    fn at(&self, span: Span) -> Diagnostic {
        self.describe().at(span)
    }
}

/// Why a file was not accepted, with the text that the messages point into.
#[derive(Clone, Debug)]
pub struct Rejection {
    pub source: Source,
    pub diagnostics: Vec<Diagnostic>,
}

impl Rejection {
    pub fn new(source: &Source, diagnostic: Diagnostic) -> Box<Self> {
        Box::new(Self {
            source: source.clone(),
            diagnostics: vec![diagnostic],
        })
    }

    /// A problem of a whole file.
    pub fn of_file(path: &Path, problem: impl ToDiagnostic) -> Box<Self> {
        Self::new(
            &Source::new(path.display().to_string(), ""),
            problem.describe(),
        )
    }

    /// The same with no line of a course's hidden part in it.
    pub fn for_pupil(mut self: Box<Self>) -> Box<Self> {
        let source = &self.source;
        let shown = |told: &Diagnostic| !told.span.is_some_and(|span| source.is_hidden(span));
        self.diagnostics.retain(shown);
        self
    }

    /// Its first message with the line, for a cell of a table.
    pub fn in_brief(&self) -> String {
        let message = self.diagnostics.first().map_or("", |first| &first.message);
        match self.diagnostics.iter().find_map(|own| own.span) {
            Some(span) => format!("{message} (строка {})", self.source.line_name(span)),
            None => message.to_owned(),
        }
    }

    pub fn wrong_call(message: impl Into<String>, hint: impl Into<String>) -> Box<Self> {
        Self::of_file(
            Path::new(""),
            FileError::WrongCall {
                message: message.into(),
                hint: hint.into(),
            },
        )
    }
}

pub type SourceResult<T> = Result<T, Box<Rejection>>;
