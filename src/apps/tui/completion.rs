//! Names and templates that may finish what is being typed.

use super::editor::Editor;
use crate::actors::robot::ROBOT;
use crate::language::syntax::ClauseRole;

const SHORTEST: usize = 2;

/// What each is called, and its text.
pub const TEMPLATES: [(&str, &str); 9] = [
    ("нц пока … кц", "нц пока ‸\nкц"),
    ("нц … раз … кц", "нц ‸ раз\nкц"),
    ("нц для … от … до … кц", "нц для ‸ от 1 до 10\nкц"),
    ("нц … кц при …", "нц\n‸\nкц при "),
    ("если … то … все", "если ‸\nто \nвсе"),
    ("если … то … иначе … все", "если ‸\nто \nиначе \nвсе"),
    ("выбор … при … все", "выбор\nпри ‸: \nиначе \nвсе"),
    ("алг … нач … кон", "алг ‸\nнач\nкон"),
    ("использовать Робот", "использовать Робот"),
];

pub struct Offer {
    pub label: String,
    pub text: String,
    /// The characters before the cursor that it replaces.
    pub typed: usize,
}

/// For the longest run of words before the cursor that begins anything.
pub fn offers(editor: &Editor) -> Vec<Offer> {
    const LONGEST: usize = 60;
    let (before, analysis) = (editor.before_cursor(), editor.analysis());
    let is_at_end = editor.lines()[editor.cursor().0][before.len()..]
        .chars()
        .next()
        .is_none_or(|next| !next.is_alphanumeric());
    if !is_at_end || before.contains(['|', '"', '\'']) || editor.selection().is_some() {
        return Vec::new();
    }
    let robot =
        ROBOT.builtins.iter().map(|builtin| builtin.name).filter(|name| !name.starts_with('@'));
    let headers = analysis.outline.iter().filter(|&&(part, span)| {
        part == ClauseRole::Header && analysis.source.line(span) != editor.cursor().0 + 1
    });
    let own = headers.filter_map(|&(_, span)| {
        Some(analysis.source.slice(span).split('(').next()?.split_once(' ')?.1.trim())
    });
    let own = own.map(|name| {
        ["цел ", "вещ ", "лог ", "сим ", "лит "]
            .iter()
            .fold(name, |name, kind| name.trim_start_matches(kind))
    });
    let names: Vec<_> = robot.chain(own).map(|name| (name, name)).collect();
    let starts = before.char_indices().rev().take(LONGEST).map(|(start, _)| start);
    let starts: Vec<_> =
        starts.filter(|&start| !before[..start].ends_with(char::is_alphanumeric)).collect();
    let found = starts.into_iter().rev().map(|start| {
        let (typed, begins_line) = (&before[start..], before[..start].trim().is_empty());
        let known = names.iter().chain(TEMPLATES.iter().filter(|_| begins_line));
        let fitting = known
            .filter(|(label, _)| typed.chars().count() >= SHORTEST && label.starts_with(typed));
        (typed, fitting.collect::<Vec<_>>())
    });
    let (typed, fitting) =
        found.into_iter().find(|(_, fitting)| !fitting.is_empty()).unwrap_or_default();
    let unfinished = fitting.into_iter().filter(|(label, _)| *label != typed);
    unfinished
        .map(|&(label, text)| Offer {
            label: label.into(),
            text: text.into(),
            typed: typed.chars().count(),
        })
        .collect()
}
