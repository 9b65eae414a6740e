//! The lines of a template that a pupil may not change.

use crate::language::syntax::markers::{Marker, marked_lines};
use crate::language::syntax::token::Keyword;

/// A line's commands, without what makes no difference to them.
fn commands(line: &str) -> Vec<String> {
    let code = line.split('|').next().unwrap_or_default();
    let code = code.to_lowercase().replace('ё', "е");
    code.split(';')
        .map(|command| command.split_whitespace().collect::<String>())
        .filter(|command| !command.is_empty())
        .collect()
}

fn first_keyword(line: &str) -> Option<Keyword> {
    let mut words = line
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    Keyword::of(&words.next()?.to_lowercase())
}

/// Whether the answer has the protected ones of these lines, in their order.
fn keeps<'a>(answer: &str, lines: impl Iterator<Item = (&'a str, Marker)>) -> bool {
    let mut written = answer.lines().flat_map(commands);
    let protected = lines.filter(|&(_, marker)| marker == Marker::Protected);
    protected
        .flat_map(|(line, _)| commands(line))
        .all(|command| written.any(|own| own == command))
}

pub fn are_kept(answer: &str, template: &str) -> bool {
    keeps(answer, marked_lines(template))
}

/// Those inside the algorithms that the pupil completes. They are a part of the task, and unlike
/// a header or a wholly protected algorithm, they run as the answer has them.
pub fn commands_are_kept(answer: &str, template: &str) -> bool {
    let lines: Vec<_> = marked_lines(template).collect();
    let is = |keyword| move |&(line, _): &(&str, Marker)| first_keyword(line) == Some(keyword);
    lines.split(is(Keyword::Algorithm)).skip(1).all(|rest| {
        let body = rest.split(is(Keyword::End)).next().unwrap_or_default();
        let is_pupils = body.iter().any(|&(_, marker)| marker == Marker::Free);
        // `нач` is no command, nor is a `дано` or a `надо` that only has a comment.
        let is_command = |&(line, _): &(&str, Marker)| {
            let words = ["нач", "дано", "надо"];
            commands(line)
                .iter()
                .any(|command| !words.contains(&command.as_str()))
        };
        !is_pupils || keeps(answer, body.iter().copied().filter(is_command))
    })
}
