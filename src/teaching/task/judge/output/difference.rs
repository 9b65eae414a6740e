//! Says how a wrong output differs from the expected answer.

use super::labels::is_dangling;
use super::tokens::{Kin, Token, Weight};
use super::words::{Word, as_number, folded, is_same_number};
use crate::base::russian::{clip, quote};
use crate::language::sema::origins::Origin;

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Nothing,
    Missing {
        expected: String,
    },
    Extra {
        printed: String,
    },
    Other {
        expected: String,
        printed: String,
    },
    /// It is the right number, with too few digits.
    Rounded {
        expected: String,
        printed: String,
    },
    /// It is the right word in another case.
    Case {
        expected: String,
        printed: String,
    },
    RunTogether,
    /// Its parts are there, but mixed with other output.
    Scattered,
    /// A pupil's copy does not know the answer, only that this is not it.
    Sealed,
}

impl Difference {
    /// In words that fit any program that has it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "ответ не напечатан",
            Self::Missing { .. } => "напечатан не весь ответ",
            Self::Extra { .. } => "напечатано лишнее",
            Self::Other { .. } | Self::Sealed => "ответ неверный",
            Self::Rounded { .. } => "ответ слишком грубо округлён",
            Self::Case { .. } => "в ответе перепутаны большие и маленькие буквы",
            Self::RunTogether => "части ответа напечатаны слитно, без пробела или «нс»",
            Self::Scattered => "ответ перемешан с другим выводом",
        }
    }

    pub fn describe(&self) -> String {
        let shown = |word: &str| quote(clip(word, 40));
        let kind = self.kind();
        match self {
            Self::Nothing | Self::RunTogether | Self::Scattered | Self::Sealed => kind.into(),
            Self::Missing { expected } => format!("{kind}: не хватает {}", shown(expected)),
            Self::Extra { printed } => format!("{kind}: {}", shown(printed)),
            Self::Other { expected, printed } => {
                format!("напечатано {}, а нужно {}", shown(printed), shown(expected))
            }
            Self::Rounded { expected, printed } | Self::Case { expected, printed } => {
                format!("{kind}: {} вместо {}", shown(printed), shown(expected))
            }
        }
    }
}

/// The tokens that a reader would take for the answer.
fn apparent<'t, 'a>(tokens: &'t [Token<'a>], wanted: usize) -> Vec<&'t Token<'a>> {
    let weighty: Vec<_> = tokens
        .iter()
        .filter(|token| token.weight > Weight::Free)
        .collect();
    if !weighty.is_empty() {
        return weighty;
    }
    let is_picked = |token: &&Token| matches!(token.kin, Some(Kin::Picked(_)));
    let is_read = |token: &&Token| token.part.origin() == Origin::Read;
    let is_said = |token: &&Token| token.is_number && token.part.is_chosen();
    let is_unlabelled = |token: &&Token| !is_dangling(token.part.text);
    for is_candidate in [is_picked, is_said, is_read, is_unlabelled] {
        let mut found: Vec<_> = tokens.iter().filter(is_candidate).collect();
        // Of the echoes, the last ones stand where an answer would.
        if let Some(first) = found
            .len()
            .checked_sub(wanted)
            .and_then(|start| found.get(start))
            && is_read(first)
            && !is_picked(first)
        {
            let place = first.place;
            let start = found.iter().position(|token| token.place == place);
            found.drain(..start.unwrap_or(0));
        }
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// The apparent answer, word by word.
fn printed_words(tokens: &[Token], wanted: usize) -> Vec<String> {
    let mut apparent = apparent(tokens, wanted).into_iter().peekable();
    let mut words: Vec<String> = Vec::new();
    let mut took_last = false;
    for token in tokens {
        let is_taken = apparent
            .next_if(|next| std::ptr::eq(*next, token))
            .is_some();
        match words.last_mut() {
            _ if !is_taken => {}
            Some(last) if took_last && token.is_glued => *last += &token.text,
            _ => words.push(token.text.clone()),
        }
        took_last = is_taken;
    }
    words
}

fn of_words(expected: &Word, printed: &str) -> Difference {
    let is_rounded = |wanted: f64| {
        let decimals = printed
            .split_once('.')
            .map_or(0, |(_, digits)| digits.len());
        (1..=20).contains(&decimals) && format!("{wanted:.decimals$}") == printed
    };
    let (word, expected, printed) = (expected, expected.written().to_owned(), printed.to_owned());
    match word {
        Word::Number(number) if number.parse().is_ok_and(is_rounded) => {
            Difference::Rounded { expected, printed }
        }
        Word::Exact(_) if expected.to_lowercase() == printed.to_lowercase() => {
            Difference::Case { expected, printed }
        }
        _ => Difference::Other { expected, printed },
    }
}

/// For tokens among which the answer is not to be found.
pub fn find(expected: &[Word], tokens: &[Token], tolerance: Option<f64>) -> Difference {
    let printed = printed_words(tokens, expected.len());
    let is_same = |word: &Word, printed: &str| match word {
        Word::Number(number) => {
            as_number(printed).is_some_and(|own| is_same_number(number, own, tolerance))
        }
        Word::Fixed { folded: word, .. } => *word == folded(printed),
        Word::Exact(word) => *word == printed,
    };
    let written: Vec<_> = expected.iter().map(Word::written).collect();
    if printed.is_empty() {
        return Difference::Nothing;
    }
    if printed.len() < expected.len() && printed.concat() == written.concat() {
        return Difference::RunTogether;
    }

    let mut unmatched = expected.iter().peekable();
    let mut spare = printed
        .iter()
        .filter(|own| unmatched.next_if(|word| is_same(word, own)).is_none());
    let first_spare = spare.next().cloned();
    spare.for_each(drop);
    match (unmatched.next(), first_spare) {
        (None, Some(printed)) => return Difference::Extra { printed },
        (None, None) => return Difference::Scattered,
        (Some(word), None) => {
            let expected = word.written().into();
            return Difference::Missing { expected };
        }
        (Some(_), Some(_)) => {}
    }
    let mut pairs = expected.iter().zip(&printed);
    match pairs.find(|(word, own)| !is_same(word, own)) {
        Some((word, own)) if printed.len() == expected.len() => of_words(word, own),
        _ => Difference::Other {
            expected: written.join(" "),
            printed: printed.join(" "),
        },
    }
}
