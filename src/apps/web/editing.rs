//! What the page's editor draws over the text. Lines and columns start at 1, and count characters.

use serde::{Deserialize, Serialize};

use super::message::Message;
use crate::base::source::Span;
use crate::language::ide;
use crate::language::ide::Highlight;
use crate::language::ide::touch::{Built, Cursor, Guide, Hint, Tap};
use crate::teaching::classroom::View;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinesToIndent {
    /// Just made, by Enter or from a template.
    new: Vec<usize>,
    /// Typed in, which moves only a word that ends a block.
    typed: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Markup {
    /// The line, the first column and the one past the last.
    colours: Vec<(usize, usize, usize, Highlight)>,
    /// The textbook's bars: the first and the last line, and the column.
    bars: Vec<(usize, usize, usize)>,
    /// Lines with the spaces that they should start with.
    indents: Vec<(usize, usize)>,
    messages: Vec<Message>,
    /// The lines that a course's task gives.
    protected: Vec<usize>,
}

pub fn markup(view: View, lines: &LinesToIndent) -> Markup {
    let analysis = view.analysis();
    let source = &analysis.source;
    let colour = |(span, kind): (Span, _)| {
        (
            source.line(span),
            source.column(span),
            source.column(span.after()),
            kind,
        )
    };
    let bar = |(first, last)| (source.line(first), source.line(last), source.column(first));
    Markup {
        colours: ide::highlight(analysis).into_iter().map(colour).collect(),
        bars: ide::blocks(analysis).into_iter().map(bar).collect(),
        indents: indents(view, lines),
        protected: view.document().protected().numbers(),
        messages: view
            .diagnostics()
            .iter()
            .map(|message| Message::of(message, source))
            .collect(),
    }
}

fn indents(view: View, lines: &LinesToIndent) -> Vec<(usize, usize)> {
    let source = &view.analysis().source;
    let ends_block = |&&line: &&usize| {
        let text = source.text().lines().nth(line - 1).unwrap_or_default();
        text.split_whitespace().next().is_some_and(ide::outdents)
    };
    let wanted: Vec<_> = lines
        .new
        .iter()
        .chain(lines.typed.iter().filter(ends_block))
        .collect();
    if wanted.is_empty() {
        return Vec::new();
    }
    let all = ide::indents_in(view.analysis());
    wanted
        .into_iter()
        .filter_map(|&line| Some((line, *all.get(line - 1)?)))
        .collect()
}

pub fn guide(view: View, cursor: Cursor) -> Guide {
    let dialect = view.document().dialect();
    let mut actors = view.analysis().actors.clone();
    if actors.is_empty() && view.document().task.is_some() && view.has_scene() {
        actors.push(dialect.implicit);
    }
    Guide::new(view.analysis(), dialect, &actors, cursor)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Tapped {
    Built(Built),
    Hint(Hint),
}

pub fn tap(view: View, tap: &Tap, cursor: Cursor) -> Tapped {
    tap.apply(view.analysis(), view.document().dialect(), cursor)
        .map_or_else(Tapped::Hint, Tapped::Built)
}
