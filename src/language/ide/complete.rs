//! Names and templates that may finish what is being typed.

use crate::language::analyze::Analysis;
use crate::language::syntax::ClauseRole;
use crate::language::syntax::token::Keyword;
use crate::language::{Dialect, Symbol, SymbolKind};

/// The least and the most characters before the cursor that a completion goes by.
const SHORTEST: usize = 2;
const LONGEST: usize = 60;

/// In a completion's text, where the cursor goes.
pub const CARET: char = '‸';

/// What each is called, and its text.
pub fn templates(dialect: Dialect) -> [(&'static str, &'static str); 9] {
    let use_line = dialect.samples.use_line;
    [
        ("нц пока … кц", "нц пока ‸\nкц"),
        ("нц … раз … кц", "нц ‸ раз\nкц"),
        ("нц для … от … до … кц", "нц для ‸ от 1 до 10\nкц"),
        ("нц … кц при …", "нц\n‸\nкц при "),
        ("если … то … все", "если ‸\nто \nвсе"),
        ("если … то … иначе … все", "если ‸\nто \nиначе \nвсе"),
        ("выбор … при … все", "выбор\nпри ‸: \nиначе \nвсе"),
        ("алг … нач … кон", "алг ‸\nнач\nкон"),
        (use_line, use_line),
    ]
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    pub label: String,
    pub text: String,
    /// The characters before the cursor that it replaces.
    pub typed: usize,
}

/// For the longest run of words before the cursor that begins anything. Both numbers start at 1.
/// `text` is that of the line, which may have changed since the analysis.
pub fn complete_in(analysis: &Analysis, text: &str, line: usize, column: usize) -> Vec<Completion> {
    complete_from(SHORTEST, analysis, text, line, column)
}

/// The same for a person who has asked, and so need not have typed anything.
pub fn complete_on_request(analysis: &Analysis, line: usize, column: usize) -> Vec<Completion> {
    let source = &analysis.source;
    complete_from(
        0,
        analysis,
        source.slice(source.line_span(line)),
        line,
        column,
    )
}

fn complete_from(
    shortest: usize,
    analysis: &Analysis,
    text: &str,
    line: usize,
    column: usize,
) -> Vec<Completion> {
    let source = &analysis.source;
    let cursor = text
        .char_indices()
        .nth(column - 1)
        .map_or(text.len(), |(at, _)| at);
    let (before, after) = text.split_at(cursor);
    if after.starts_with(char::is_alphanumeric) || before.contains(['|', '"', '\'']) {
        return Vec::new();
    }

    let place = source.line_span(line).before();
    let is_visible = |symbol: &&Symbol| {
        // A name that is being declared needs no completing.
        let is_on_this_line = symbol
            .declared
            .is_some_and(|span| source.main_line(span) == line);
        !is_on_this_line && symbol.scope.is_none_or(|scope| scope.contains(place))
    };
    let mut symbols: Vec<_> = analysis.symbols.iter().filter(is_visible).collect();
    symbols.sort_by_key(|symbol| symbol.kind);

    for start in word_starts(before, shortest) {
        let typed = &before[start..];
        let takes_template =
            before[..start].trim().is_empty() && !opens_whole_block(analysis, line);
        let templates = templates(analysis.dialect);
        let templates: &[_] = if takes_template { &templates } else { &[] };
        let mut found = starting_with(typed, &symbols, templates);
        if !found.is_empty() {
            found.retain(|completion| completion.label != typed);
            return found;
        }
    }
    Vec::new()
}

/// Whether the line starts a block that has all its words, so that a template would double them.
fn opens_whole_block(analysis: &Analysis, line: usize) -> bool {
    use ClauseRole::*;
    let whole_line = analysis.source.line_span(line);
    let mut clauses = analysis.outline.iter();
    // The parser supplies a missing word as a clause of no length.
    clauses.clone().all(|&(_, span)| span != span.after())
        && clauses.any(|&(role, span)| {
            matches!(role, Header | If | Choice | Loop) && whole_line.contains(span)
        })
}

/// Where words start in the last characters of the text, the farthest first.
fn word_starts(text: &str, shortest: usize) -> Vec<usize> {
    let places = text.char_indices().rev().take(LONGEST).map(|(at, _)| at);
    let places = [text.len()].into_iter().chain(places).skip(shortest);
    let mut starts: Vec<_> = places
        .filter(|&at| !text[..at].ends_with(char::is_alphanumeric))
        .collect();
    starts.reverse();
    starts
}

fn starting_with(typed: &str, symbols: &[&Symbol], templates: &[(&str, &str)]) -> Vec<Completion> {
    let (library, own): (Vec<&Symbol>, Vec<&Symbol>) = symbols
        .iter()
        .partition(|symbol| symbol.kind == SymbolKind::Library);
    let mut known: Vec<(&str, &str)> = own
        .iter()
        .map(|symbol| (&*symbol.name, &*symbol.name))
        .collect();
    known.extend(templates);
    // Whoever has typed `кон` does not want `консоль`.
    if Keyword::of(typed).is_none() {
        known.extend(library.iter().map(|symbol| (&*symbol.name, &*symbol.name)));
    }

    known.retain(|(label, _)| label.starts_with(typed));
    known.dedup();
    let completion = |(label, text): (&str, &str)| Completion {
        label: label.to_owned(),
        text: text.to_owned(),
        typed: typed.chars().count(),
    };
    known.into_iter().map(completion).collect()
}
