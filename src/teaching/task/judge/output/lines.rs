//! A run's output as lines, each made of the parts that the program printed.

use crate::base::source::Span;
use crate::language::library::world::Transcript;
use crate::language::sema::origins::{Item, Literal, Origin, Origins};
use crate::language::types::Type;

/// The literals that are looked for inside a string that the program has put together.
const MOST_LITERALS: usize = 100;

/// A literal, or a value.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    pub span: Span,
    pub item: &'a Item,
    /// With its number in the program.
    pub literal: Option<(usize, &'a Literal)>,
}

impl Part<'_> {
    pub fn origin(&self) -> Origin {
        match self.literal {
            Some(_) => Origin::Constant,
            None => self.item.origin,
        }
    }

    pub fn is_chosen(&self) -> bool {
        self.item.is_chosen || self.literal.is_some_and(|(_, literal)| literal.is_chosen)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether it is a literal with words in it.
    pub fn is_phrase(&self) -> bool {
        self.literal.is_some() && self.text.contains(char::is_alphabetic)
    }
}

/// It ends with `нс`, or at a read.
#[derive(Default)]
pub struct Line<'a> {
    pub parts: Vec<Part<'a>>,
    pub ends_at_read: bool,
    /// Something was read later.
    pub is_before_read: bool,
}

impl Line<'_> {
    /// Whether this part is a counter that only numbers a request or a value, as in `т[3]=`.
    pub fn is_numbering(&self, index: usize) -> bool {
        if self.parts[index].origin() != Origin::Counter {
            return false;
        }
        let is_text = |part: &Part| part.literal.is_some() && !part.is_blank();
        if self.is_before_read {
            let before = self.parts[..index].last();
            return before
                .into_iter()
                .chain(self.parts.get(index + 1))
                .any(is_text);
        }
        match &self.parts[index + 1..] {
            [next, rest @ ..] if is_text(next) => {
                let closes = next
                    .text
                    .trim_start()
                    .starts_with([']', ')', '=', ':', '.', '-']);
                closes && rest.iter().any(|part| !part.is_blank())
            }
            _ => false,
        }
    }
}

/// Cuts a string that the program has put together at the literals in it.
fn cut<'a>(whole: Part<'a>, origins: &'a Origins, parts: &mut Vec<Part<'a>>) {
    let literals = origins.literals.iter().enumerate().take(MOST_LITERALS);
    let literals: Vec<_> = literals
        .filter(|(_, literal)| !literal.text.is_empty() && whole.text.contains(&literal.text))
        .collect();
    let text = whole.text;
    let value = |text| Part { text, ..whole };
    let mut value_start = 0;
    for (start, _) in text.char_indices() {
        let found = literals.iter().filter(|(_, literal)| {
            start >= value_start && text[start..].starts_with(&literal.text)
        });
        if let Some(&(number, literal)) = found.max_by_key(|(_, literal)| literal.text.len()) {
            parts.push(value(&text[value_start..start]));
            value_start = start + literal.text.len();
            parts.push(Part {
                text: &text[start..value_start],
                literal: Some((number, literal)),
                ..whole
            });
        }
    }
    parts.push(value(&text[value_start..]));
}

/// Leaves out what came before the first read, which no input could have led to.
pub fn lines<'a>(transcript: &'a Transcript, origins: &'a Origins) -> Vec<Line<'a>> {
    let first_read = transcript.reads.first().copied().unwrap_or(0);
    let mut lines = vec![Line::default()];
    let mut parts = Vec::new();
    let items = transcript.items.iter().cloned();
    for (span, range) in items.filter(|(_, range)| range.start >= first_read) {
        let Some(item) = origins.items.get(&span) else {
            continue;
        };
        let whole = Part {
            text: &transcript.text[range.clone()],
            span,
            item,
            literal: item
                .literal
                .map(|number| (number, &origins.literals[number])),
        };
        if item.kind == Type::Text && item.literal.is_none() {
            cut(whole, origins, &mut parts);
        } else {
            parts.push(whole);
        }

        let is_before_read = transcript
            .reads
            .last()
            .is_some_and(|&last| last >= range.end);
        for part in parts.drain(..) {
            for (index, text) in part.text.split('\n').enumerate() {
                if index > 0 {
                    lines.push(Line::default());
                }
                if let Some(line) = lines.last_mut().filter(|_| !text.is_empty()) {
                    line.parts.push(Part { text, ..part });
                    line.is_before_read = is_before_read;
                }
            }
        }
        if transcript.reads.binary_search(&range.end).is_ok()
            && let Some(line) = lines.last_mut().filter(|line| !line.parts.is_empty())
        {
            line.ends_at_read = true;
            lines.push(Line::default());
        }
    }
    lines
}
