//! Candidates for a name that nothing declares. Which kind the place needs, a question or a
//! command, is left to the analysis of each.

use super::clauses::{TYPES, respelling};
use super::lines::{Line, Lines};
use super::{Candidate, quote};
use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::base::spelling;
use crate::language::syntax::token;
use crate::language::syntax::token::{Keyword, TokenKind};
use crate::language::{Dialect, Symbol};

/// Names that are tried for one slip.
const MOST_NAMES: usize = 6;

pub fn candidates(
    code: Code,
    span: Span,
    lines: &Lines,
    symbols: &[Symbol],
    dialect: Dialect,
) -> Vec<Candidate> {
    let Some(index) = lines.index_of(span) else {
        return Vec::new();
    };
    let line = &lines.all[index];
    let visible = symbols
        .iter()
        .filter(|symbol| symbol.scope.is_none_or(|scope| scope.contains(span)));
    let known: Vec<_> = visible.map(|symbol| symbol.name.as_str()).collect();
    let mut found = Vec::new();
    match code {
        Code::E06 => denial(line, lines, &known, dialect, &mut found),
        Code::E18 => {
            let written = lines.source.slice(span).to_lowercase();
            respellings(span, &written, Keyword::spellings(), lines, &mut found);
        }
        Code::E20 => {
            let written = lines.source.slice(span);
            missing_use(span, line, lines, dialect, &mut found);
            brackets(span, written, dialect, &mut found);
            repetition(span, written, line, &mut found);
            shared_ending(span, written, line, &known, &mut found);
            match written
                .split(' ')
                .find_map(|word| negated(word, &known).map(|rest| (word, rest)))
            {
                // Any name that is near it would say the opposite.
                Some((word, rest)) => {
                    found.push(named(span, written.replace(word, &format!("не {rest}")), 0))
                }
                None => respellings(span, written, known.iter().copied(), lines, &mut found),
            }
            declarations(written, index, lines, &mut found);
        }
        _ => {}
    }
    found
}

fn named(span: Span, name: String, distance: usize) -> Candidate {
    Candidate {
        name: Some((name.clone(), distance)),
        ..Candidate::new(span, name)
    }
}

/// The word without its `не`, if it is a known word with `не` glued on.
fn negated<'a>(word: &'a str, known: &[&str]) -> Option<&'a str> {
    let rest = word.strip_prefix("не")?;
    let is_near =
        |known: &str| strsim::damerau_levenshtein(rest, known) * 4 <= rest.chars().count();
    let is_known = known.iter().flat_map(|name| name.split(' ')).any(is_near);
    (is_known && !rest.is_empty()).then_some(rest)
}

/// The nearest first. A name that only goes on from the written words counts as two slips away.
fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Vec<(usize, &'a str)> {
    let plain = |text: &str| spelling::without_twins(&text.to_lowercase().replace('ё', "е"));
    // `end` is no `утв` typed in the wrong layout.
    let is_foreign = respelling(written).is_some();
    let other_layout = spelling::other_layout(written);
    let written = plain(written);
    let length = written.chars().count();
    let mut near = Vec::new();
    for name in known {
        let distance = strsim::damerau_levenshtein(&written, &plain(name));
        if name == other_layout && length > 2 && !is_foreign {
            near.push((0, name));
        } else if plain(name).starts_with(&format!("{written} ")) {
            near.push((2, name));
        } else if distance * 5 <= length * 2 {
            near.push((distance, name));
        }
    }
    near.sort_unstable();
    near.dedup();
    near.truncate(MOST_NAMES);
    near
}

fn respellings<'a>(
    span: Span,
    written: &str,
    known: impl Iterator<Item = &'a str>,
    lines: &Lines,
    found: &mut Vec<Candidate>,
) {
    // A name is reported once, however often it is misspelt in the same way.
    let repeats = occurrences(written, lines);
    for (distance, name) in nearest(written, known) {
        let mut candidate = named(span, name.to_owned(), distance);
        for &repeat in repeats.iter().filter(|repeat| repeat.start() >= span.end()) {
            candidate = candidate.and(repeat, name);
        }
        if candidate.edits.len() > 1 {
            found.push(candidate);
        }
        found.push(named(span, name.to_owned(), distance));
    }
}

/// The places where these very words make a whole name.
fn occurrences(name: &str, lines: &Lines) -> Vec<Span> {
    let mut spans = Vec::new();
    for line in &lines.all {
        for words in line.tokens.split(|token| !token.kind.continues_name()) {
            if let (Some(first), Some(last)) = (words.first(), words.last()) {
                spans.push(first.span.to(last.span));
            }
        }
    }
    spans.retain(|&span| lines.source.slice(span) == name);
    spans
}

/// `сверху и снизу стена`: the last word was meant for both.
fn shared_ending(
    span: Span,
    written: &str,
    line: &Line,
    known: &[&str],
    found: &mut Vec<Candidate>,
) {
    for index in 0..line.tokens.len() {
        let name = format!("{written} {}", line.word(index));
        if known.contains(&name.as_str()) {
            found.push(named(span, name, 0));
        }
    }
}

/// A command of an actor that is not used: it comes in place of another one, or beside it.
fn missing_use(
    span: Span,
    line: &Line,
    lines: &Lines,
    dialect: Dialect,
    found: &mut Vec<Candidate>,
) {
    let has_arguments = line
        .tokens
        .iter()
        .any(|token| token.kind == TokenKind::LeftParen && token.span > span);
    let Some(actor) = dialect.owner_of(lines.source.slice(span), has_arguments) else {
        return;
    };
    let wanted = format!("использовать {}", actor.name);
    let hint = format!("в начале программы нужна строка «{wanted}»");
    found.push(Candidate::new(Span::default(), format!("{wanted}\n")).hint(hint));
    for other in lines
        .all
        .iter()
        .filter(|line| line.keyword(0) == Some(Keyword::Use))
    {
        let hint = format!("в строке {} напишите «{wanted}»", other.number);
        found.push(Candidate::new(other.span(), wanted.clone()).hint(hint));
    }
}

/// `вперед 10`.
fn brackets(span: Span, written: &str, dialect: Dialect, found: &mut Vec<Candidate>) {
    if let Some((command, argument)) = written.rsplit_once(' ')
        && let Some(builtin) = dialect
            .owner_of(command, true)
            .and_then(|actor| actor.find_meant(command))
    {
        found.push(named(span, format!("{}({argument})", builtin.name), 0));
    }
}

/// `вправо 3`.
fn repetition(span: Span, written: &str, line: &Line, found: &mut Vec<Candidate>) {
    if let Some((command, count)) = written.rsplit_once(' ')
        && count.parse::<u32>().is_ok()
    {
        let indent = line.indent();
        let text = format!("нц {count} раз\n{indent}  {command}\n{indent}кц");
        let hint = format!("чтобы повторить команду, нужен цикл: «нц {count} раз {command} кц»");
        found.push(Candidate::new(span, text).hint(hint));
    }
}

/// `справа нет стены`.
fn denial(
    line: &Line,
    lines: &Lines,
    known: &[&str],
    dialect: Dialect,
    found: &mut Vec<Candidate>,
) {
    let is_part = |kind| matches!(kind, TokenKind::Word | TokenKind::Keyword(Keyword::No));
    for words in line.tokens.split(|token| !is_part(token.kind)) {
        let kept: Vec<_> = words
            .iter()
            .filter(|word| word.kind == TokenKind::Word)
            .copied()
            .collect();
        if kept.is_empty() || kept.len() + 1 != words.len() {
            continue;
        }
        let span = words[0].span.to(words[words.len() - 1].span);
        let affirmed = token::join(&kept, lines.source);
        for (distance, name) in nearest(&affirmed, known.iter().copied()) {
            let denied = dialect
                .opposite(name)
                .unwrap_or_else(|| format!("не {name}"));
            let message = format!("вопроса {} нет", quote(lines.source.slice(span)));
            found.push(named(span, denied, distance).message(span, message));
        }
    }
}

/// Only for a name that is given a value: to declare any other would just put the failure off.
fn declarations(name: &str, index: usize, lines: &Lines, found: &mut Vec<Candidate>) {
    let is_assigned = |line: &Line| {
        let is_name = |index| line.word(index) == name.to_lowercase();
        let count = line.tokens.len();
        (0..count).any(|at| {
            is_name(at)
                && (matches!(line.word(at + 1).as_str(), ":=" | "от") || line.word(0) == "ввод")
        })
    };
    let Some(begin) = lines.all[..index]
        .iter()
        .rfind(|line| line.word(0) == "нач")
    else {
        return;
    };
    if !is_assigned(&lines.all[index]) {
        return;
    }
    let indent = lines.all[lines.index_of(begin.span()).unwrap_or(index) + 1].indent();
    for kind in TYPES {
        let hint = format!(
            "величину нужно сначала объявить: допишите «{kind} {name}» после строки {}",
            begin.number
        );
        found.push(Candidate::new(begin.end(), format!("\n{indent}{kind} {name}")).hint(hint));
    }
}
