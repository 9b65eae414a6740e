//! A pupil's name or a task's title, written above the program without a `|`.
//!
//! A skipped line could be a command that the pupil meant, so in doubt it stays an error.

use super::Repair;
use super::respell::{Names, could_be_keyword};
use super::token::{Token, TokenKind};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};

const MOST_LINES: usize = 8;
const LONGEST_LINE: usize = 60;
const TITLE_WORDS: [&str; 22] = [
    "задание",
    "задача",
    "упражнение",
    "вариант",
    "номер",
    "урок",
    "тема",
    "работа",
    "решение",
    "домашняя",
    "домашнее",
    "дз",
    "контрольная",
    "самостоятельная",
    "практическая",
    "огэ",
    "фамилия",
    "класс",
    "ученик",
    "ученица",
    "выполнил",
    "выполнила",
];
const SURNAME_ENDINGS: [&str; 10] = [
    "ов", "ев", "ёв", "ин", "ова", "ева", "ёва", "ина", "ский", "ская",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Code,
    /// Capitalised words that mean nothing to the program.
    Prose,
    /// It has a title's word, a surname, a class or a date.
    Heading,
}

/// Takes the heading out of the tokens. True if there was one.
pub fn strip(
    tokens: &mut Vec<Token>,
    names: &Names,
    source: &Source,
    repairs: &mut Vec<Diagnostic>,
) -> bool {
    let lines = tokens
        .split(|token| token.is_line_end(source))
        .filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.take(MOST_LINES + 1).collect();
    let likeness: Vec<_> = lines
        .iter()
        .map(|line| likeness(line, names, source))
        .collect();
    let Some(first_code) = likeness.iter().position(|&like| like == Likeness::Code) else {
        return false;
    };

    // Straight above bare commands, an unknown word may well be one of them.
    let opening = lines[first_code][0].word(source).to_lowercase();
    let count = if ["алг", "использовать"].contains(&opening.as_str()) {
        first_code
    } else {
        likeness
            .iter()
            .take_while(|&&like| like == Likeness::Heading)
            .count()
    };
    let span_of = |line: &&[Token]| line[0].span.to(line[line.len() - 1].span);
    let heading: Vec<Span> = lines[..count].iter().map(span_of).collect();

    let is_in_heading = |span: Span| heading.iter().any(|line| line.contains(span));
    tokens.retain(|token| !is_in_heading(token.span));
    repairs.retain(|repair| !repair.span.is_some_and(is_in_heading));
    for &line in &heading {
        repairs.push(Repair::Heading.at(line).fixed_by(line.before(), "| "));
    }
    !heading.is_empty()
}

fn likeness(line: &[Token], names: &Names, source: &Source) -> Likeness {
    let has_code_signs = line.iter().any(|token| {
        matches!(
            token.kind,
            TokenKind::Assign | TokenKind::Equal | TokenKind::Break
        )
    });
    let is_keyword = matches!(line[0].kind, TokenKind::Keyword(_));
    if has_code_signs || is_keyword || line.len() > LONGEST_LINE || names.is_call(line, source) {
        return Likeness::Code;
    }

    let first = line[0].word(source);
    if first == "№" || TITLE_WORDS.contains(&first.to_lowercase().as_str()) {
        return Likeness::Heading;
    }
    let words = line.iter().filter(|token| token.kind == TokenKind::Word);
    let words: Vec<_> = words.map(|token| token.word(source)).collect();
    if could_be_keyword(&first) || names.is_near(&words) {
        return Likeness::Code;
    }

    let is_capitalised = |word: &String| word.starts_with(char::is_uppercase);
    let is_surname = |word: &String| {
        let lower = word.to_lowercase();
        is_capitalised(word) && SURNAME_ENDINGS.iter().any(|ending| lower.ends_with(ending))
    };
    let is_class = |token: &Token| {
        let letters = token
            .word(source)
            .chars()
            .filter(|c| c.is_alphabetic())
            .count();
        token.kind == TokenKind::DigitWord && letters == 1
    };
    let is_date = line.iter().all(|token| token.kind == TokenKind::Real);
    if is_date || words.iter().any(is_surname) || line.iter().any(is_class) {
        return Likeness::Heading;
    }
    let has_brackets = line.iter().any(|token| token.kind.closer().is_some());
    if is_capitalised(&first) && !has_brackets {
        Likeness::Prose
    } else {
        Likeness::Code
    }
}
