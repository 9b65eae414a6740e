//! A message in full, on one line, and as JSON.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::{Diagnostic, Label, Rejection, excerpt};
use crate::base::russian::clip;
use crate::base::source::{Source, Span};

impl Rejection {
    /// Every message in full, without colour.
    pub fn plain(&self) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.plain(&self.source)).collect()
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
    fn own_labels(&self, source: &Source) -> Vec<&Label> {
        let Some(span) = self.span else { return Vec::new() };
        self.labels.iter().filter(|label| source.is_same_file(label.span, span)).collect()
    }

    /// The notes, after those that stand for labels in other files.
    fn all_notes(&self, source: &Source) -> Vec<String> {
        let Some(span) = self.span else { return self.notes.clone() };
        let elsewhere = self.labels.iter().filter(|label| !source.is_same_file(label.span, span));
        let as_note = |label: &Label| {
            let file = clip(source.file_name(label.span), 1000);
            format!("{file}:{}: {}", source.line(label.span), label.text)
        };
        elsewhere.map(as_note).chain(self.notes.iter().cloned()).collect()
    }

    /// With colour codes, which the stream or [`Self::plain`] strips.
    pub fn human(&self, source: &Source) -> String {
        let colour = if self.is_warning() { AnsiColor::Yellow } else { AnsiColor::Red };
        let (loud, bold) = (colour.on_default().bold(), Style::new().bold());
        let file = match (self.span, source.name()) {
            (Some(_), _) | (_, "") => String::new(),
            (None, name) => format!("{}: ", clip(name, 1000)),
        };
        let (kind, code, message) = (self.severity.word(), self.code, &self.message);
        let mut text = format!("{loud}{kind}[{code}]{loud:#}: {bold}{file}{message}{bold:#}\n");
        if self.span.is_some() {
            text += &excerpt::draw(self.own_labels(source), &self.place(source), source);
        }
        text.extend(self.all_notes(source).iter().map(|note| format!("  {note}\n")));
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
        let (place, kind) = (self.place(source), self.severity.word());
        let summary = self.summary.as_ref().map(|summary| format!(": {summary}"));
        let hint = self.hint.as_ref().map(|hint| format!(". Подсказка: {hint}"));
        let (summary, hint) = (summary.unwrap_or_default(), hint.unwrap_or_default());
        format!("{place}: {kind}[{}]: {}{summary}{hint}", self.code, self.message)
    }

    pub fn json(&self, source: &Source) -> Value {
        let range = |span: Span| {
            json!({
                "line": source.line(span),
                "column": source.column(span),
                "end_line": source.line(span.after()),
                "end_column": source.column(span.after()),
            })
        };
        let labels = self.own_labels(source).into_iter();
        let labels = labels.map(|label| json!({ "range": range(label.span), "text": label.text }));
        json!({
            "version": 1,
            "file": source.file_name(self.span.unwrap_or_default()),
            "line": self.span.map(|span| source.line(span)),
            "column": self.span.map(|span| source.column(span)),
            "kind": self.severity.word(),
            "code": self.code.name(),
            "message": self.message,
            "hint": self.hint,
            "labels": labels.collect::<Vec<_>>(),
            "notes": self.all_notes(source),
        })
    }
}
