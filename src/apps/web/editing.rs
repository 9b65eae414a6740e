//! What the page's editor draws over the text. Lines and columns start at 1, and count characters.

use serde::{Deserialize, Serialize};

use super::message::Message;
use crate::base::source::Span;
use crate::language::ide;
use crate::language::ide::Highlight;
use crate::teaching::classroom::View;

#[derive(Deserialize)]
pub struct LinesToIndent {
    /// Just made, by Enter or from a template.
    new: Vec<usize>,
    /// Typed in, which moves only a word that ends a block.
    typed: Vec<usize>,
}

#[derive(Serialize)]
pub struct Markup {
    /// The line, the first column and the one past the last.
    colours: Vec<(usize, usize, usize, Highlight)>,
    /// The textbook's bars: the first and the last line, and the column.
    bars: Vec<(usize, usize, usize)>,
    /// Lines with the spaces that they should start with.
    indents: Vec<(usize, usize)>,
    messages: Vec<Message>,
    palette: Palette,
}

/// The words of the program's actors.
#[derive(Default, Serialize)]
struct Palette {
    commands: Vec<String>,
    questions: Vec<String>,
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
        messages: view
            .diagnostics()
            .iter()
            .map(|message| Message::of(message, source))
            .collect(),
        palette: palette(view),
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

fn palette(view: View) -> Palette {
    let mut modules = view.analysis().actors.clone();
    if modules.is_empty() && view.lesson().task.is_some() && view.has_scene() {
        modules.push(view.lesson().dialect().implicit);
    }
    let mut palette = Palette::default();
    for builtin in modules.iter().flat_map(|module| module.builtins) {
        if builtin.is_for_checkers() {
            continue;
        }
        let mut text = builtin.name.to_owned();
        if !builtin.parameters.is_empty() {
            text += &format!("({})", ide::CARET);
        }
        match builtin.result {
            Some(_) => palette.questions.push(text),
            None => palette.commands.push(text),
        }
    }
    palette.commands.extend(ide::COMMANDS.map(String::from));
    palette
}
