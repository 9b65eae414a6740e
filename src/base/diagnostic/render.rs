//! A message in full, on one line, and as JSON.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::edit::{Edit, disjoint};
use super::{Diagnostic, Equation, Label, Rejection, Table, excerpt};
use crate::base::json;
use crate::base::russian::clip;
use crate::base::source::{Source, Span};

impl Rejection {
    /// Every message in full, without colour.
    pub fn plain(&self) -> String {
        self.diagnostics
            .iter()
            .map(|diagnostic| diagnostic.plain(&self.source))
            .collect()
    }
}

impl Diagnostic {
    fn place(&self, source: &Source) -> String {
        let span = self.span.unwrap_or_default();
        format!(
            "{}:{}:{}",
            clip(source.file_name(span), 1000),
            source.line(span),
            source.column(span)
        )
    }

    /// The labels in the message's own file. Those in other files cannot share its excerpt.
    pub fn own_labels(&self, source: &Source) -> Vec<&Label> {
        let Some(span) = self.span else {
            return Vec::new();
        };
        self.labels
            .iter()
            .filter(|label| source.is_same_file(label.span, span))
            .collect()
    }

    /// Labels in other files, as notes.
    pub fn far_labels(&self, source: &Source) -> Vec<String> {
        let Some(span) = self.span else {
            return Vec::new();
        };
        let elsewhere = self
            .labels
            .iter()
            .filter(|label| !source.is_same_file(label.span, span));
        let as_note = |label: &Label| {
            let file = clip(source.file_name(label.span), 1000);
            format!("{file}:{}: {}", source.line(label.span), label.text)
        };
        elsewhere.map(as_note).collect()
    }

    /// All that stands under the excerpt. `values` are those that the excerpt does not show.
    fn all_notes(&self, values: &[Equation], source: &Source) -> Vec<String> {
        let mut notes = self.far_labels(source);
        notes.extend(self.causes.iter().map(|fact| fact.text.clone()));
        if !values.is_empty() {
            let texts: Vec<_> = values.iter().map(|value| value.text.as_str()).collect();
            notes.push(format!("значения: {}", texts.join(", ")));
        }
        notes.extend(self.notes.iter().cloned());
        notes.extend(self.tables.iter().flat_map(Table::lines));
        notes
    }

    /// With colour codes, which the stream or [`Self::plain`] strips.
    pub fn human(&self, source: &Source) -> String {
        let colour = if self.is_warning() {
            AnsiColor::Yellow
        } else {
            AnsiColor::Red
        };
        let loud = colour.on_default().bold();
        let bold = Style::new().bold();
        let file = match (self.span, source.name()) {
            (Some(_), _) | (_, "") => String::new(),
            (None, name) => format!("{}: ", clip(name, 1000)),
        };
        let kind = self.severity.word();
        let code = self.code;
        let message = &self.message;
        let mut text = format!("{loud}{kind}[{code}]{loud:#}: {bold}{file}{message}{bold:#}\n");
        let mut labels: Vec<_> = self.own_labels(source).into_iter().cloned().collect();
        let mut unplaced = Vec::new();
        for value in &self.values {
            match value.label() {
                Some(label) => labels.push(label),
                None => unplaced.push(value.clone()),
            }
        }
        if self.span.is_some() {
            text += &excerpt::draw(&labels, &self.place(source), source);
        }
        text.extend(
            self.all_notes(&unplaced, source)
                .iter()
                .map(|note| format!("  {note}\n")),
        );
        if let Some(picture) = &self.picture {
            text.push('\n');
            text.extend(picture.lines().map(|line| format!("  {line}\n")));
        }
        if let Some(hint) = &self.hint {
            text += &format!("  {bold}подсказка:{bold:#} {hint}\n");
        }
        text
    }

    pub fn plain(&self, source: &Source) -> String {
        anstream::adapter::strip_str(&self.human(source)).to_string()
    }

    pub fn short(&self, source: &Source) -> String {
        let place = self.place(source);
        let kind = self.severity.word();
        let summary = self.summary.as_ref().map(|summary| format!(": {summary}"));
        let hint = self
            .hint
            .as_ref()
            .map(|hint| format!(". Подсказка: {hint}"));
        let summary = summary.unwrap_or_default();
        let hint = hint.unwrap_or_default();
        format!(
            "{place}: {kind}[{}]: {}{summary}{hint}",
            self.code, self.message
        )
    }

    pub fn json<'a>(&'a self, source: &'a Source) -> JsonMessage<'a> {
        let label = |label: &'a Label| JsonLabel {
            range: JsonRange::new(label.span, source),
            text: &label.text,
        };
        let edits = json_edits(&self.fix, source);
        JsonMessage {
            code: self.code.name(),
            column: self.span.map(|span| source.column(span)),
            file: source.file_name(self.span.unwrap_or_default()),
            fix: (!edits.is_empty()).then_some(edits),
            hint: self.hint.as_deref(),
            kind: self.severity.word(),
            labels: self.own_labels(source).into_iter().map(label).collect(),
            line: self.span.map(|span| source.line(span)),
            message: &self.message,
            notes: self.all_notes(&self.values, source),
            version: json::VERSION,
        }
    }
}

#[derive(Serialize)]
pub struct JsonMessage<'a> {
    code: &'static str,
    column: Option<usize>,
    file: &'a str,
    fix: Option<Vec<JsonEdit<'a>>>,
    hint: Option<&'a str>,
    kind: &'static str,
    labels: Vec<JsonLabel<'a>>,
    line: Option<usize>,
    message: &'a str,
    notes: Vec<String>,
    version: u32,
}

#[derive(Serialize)]
pub struct JsonEdit<'a> {
    range: JsonRange,
    text: &'a str,
}

pub fn json_edits<'a>(edits: &'a [Edit], source: &Source) -> Vec<JsonEdit<'a>> {
    let to_json = |edit: &'a Edit| JsonEdit {
        range: JsonRange::new(edit.span, source),
        text: &edit.text,
    };
    disjoint(edits).into_iter().map(to_json).collect()
}
#[derive(Serialize)]
struct JsonLabel<'a> {
    range: JsonRange,
    text: &'a str,
}

#[derive(Serialize)]
struct JsonRange {
    column: usize,
    end_column: usize,
    end_line: usize,
    line: usize,
}

impl JsonRange {
    fn new(span: Span, source: &Source) -> Self {
        Self {
            column: source.column(span),
            end_column: source.column(span.after()),
            end_line: source.line(span.after()),
            line: source.line(span),
        }
    }
}
