//! A message in parts, for the page to lay out.

use serde::Serialize;

use crate::actors::maze::LABYRINTH;
use crate::base::diagnostic::{Diagnostic, Fact, Label, Rejection, Remedy, Table, Tone};
use crate::base::russian::clip;
use crate::base::source::{Source, Span};

/// Characters of a line that a message shows.
const LINE_WIDTH: usize = 400;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Message {
    kind: &'static str,
    is_warning: bool,
    code: &'static str,
    text: String,
    /// Of the place, or of the whole file that it is about.
    file: String,
    /// In the main file.
    range: Option<Range>,
    excerpt: Vec<ExcerptLine>,
    causes: Vec<Fact>,
    notes: Vec<String>,
    tables: Vec<Table>,
    hint: Option<String>,
    has_fix: bool,
}

/// Lines and columns start at 1, and count characters.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExcerptLine {
    number: usize,
    text: String,
    /// An outer one comes before those inside it.
    labels: Vec<Caption>,
}

/// `from` and `to` count the characters of its line, from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Caption {
    from: usize,
    to: usize,
    text: String,
    tone: Tone,
}

impl Range {
    pub fn of(span: Span, source: &Source) -> Self {
        let span = source.in_main_file(span);
        Self {
            line: source.line(span),
            column: source.column(span),
            end_line: source.line(span.after()),
            end_column: source.column(span.after()),
        }
    }
}

impl Message {
    pub fn all(rejection: &Rejection) -> Vec<Self> {
        rejection
            .diagnostics
            .iter()
            .map(|message| Self::of(message, &rejection.source))
            .collect()
    }

    pub fn of(diagnostic: &Diagnostic, source: &Source) -> Self {
        let mut labels: Vec<_> = diagnostic.own_labels(source).into_iter().cloned().collect();
        let mut notes = diagnostic.far_labels(source);
        for value in &diagnostic.values {
            match value.label() {
                Some(label) => labels.push(label),
                None => notes.push(value.text.clone()),
            }
        }
        notes.extend(diagnostic.notes.iter().cloned());
        Self {
            kind: diagnostic.severity.word(),
            is_warning: diagnostic.is_warning(),
            code: diagnostic.code.name(),
            text: diagnostic.message.clone(),
            file: source
                .file_name(diagnostic.span.unwrap_or_default())
                .to_owned(),
            range: diagnostic.span.map(|span| Range::of(span, source)),
            excerpt: excerpt(labels, source),
            causes: diagnostic.causes.clone(),
            notes,
            tables: diagnostic.tables.clone(),
            hint: hint(diagnostic),
            has_fix: !diagnostic.fix.is_empty(),
        }
    }
}

fn excerpt(mut labels: Vec<Label>, source: &Source) -> Vec<ExcerptLine> {
    labels.sort_by_key(|label| (label.span.start(), std::cmp::Reverse(label.span.end())));
    let caption = |label: &Label| {
        let from = source.composed_column(label.span) - 1;
        let own_line = source.slice(label.span).lines().next().unwrap_or_default();
        Caption {
            from,
            to: from + own_line.chars().count(),
            text: label.text.clone(),
            tone: label.tone,
        }
    };
    let line = |group: &[Label]| ExcerptLine {
        number: source.line(group[0].span),
        text: clip(source.slice(source.line_around(group[0].span)), LINE_WIDTH),
        labels: group.iter().map(caption).collect(),
    };
    labels
        .chunk_by(|a, b| source.line(a.span) == source.line(b.span))
        .map(line)
        .collect()
}

/// With the way to take the message's remedy in the page, where there is one.
fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let advice = match diagnostic.remedy {
        Some(Remedy::RunWithActor(actor)) if actor == LABYRINTH.name => {
            "такую программу запускают в разделе «Лабиринты»"
        }
        _ => return diagnostic.hint.clone(),
    };
    Some(diagnostic.hint.clone().unwrap_or_default() + advice)
}
