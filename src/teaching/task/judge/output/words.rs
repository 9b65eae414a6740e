//! The words of an expected answer, and when a printed one is the same.

use super::Vocabulary;
use crate::base::spelling;

/// Of a real's size, or of 1 for a small one.
const USUAL_TOLERANCE: f64 = 1e-6;
/// It belongs to the word after it: «не простое» is not «простое».
pub const NEGATION: &str = "НЕ";

#[derive(Clone, Debug, PartialEq)]
pub enum Word<'a> {
    Number(&'a str),
    /// The model has it in quotes, so its spelling is free. It is kept folded.
    Fixed {
        written: String,
        folded: String,
    },
    /// The model has worked it out.
    Exact(&'a str),
}

impl Word<'_> {
    pub fn written(&self) -> &str {
        match self {
            Self::Number(text) | Self::Exact(text) => text,
            Self::Fixed { written, .. } => written,
        }
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Fixed { .. })
    }
}

fn is_punctuation(c: char) -> bool {
    ",.!?;:«»\"'()".contains(c)
}

/// Such a sign may stand in the layout of any answer.
pub fn is_layout(c: char) -> bool {
    is_punctuation(c) || "-–—[]".contains(c)
}

/// One form for all that differs in case, alphabet, `ё`, spaces and the punctuation around it.
pub fn folded(text: &str) -> String {
    let bare = Some(text.trim_matches(is_punctuation)).filter(|bare| !bare.is_empty());
    spelling::folded(bare.unwrap_or(text)).replace(' ', "")
}

/// Splits at white space, but not after «не».
pub fn split(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if folded(last) == NEGATION => *last += &format!(" {word}"),
            _ => words.push(word.into()),
        }
    }
    words
}

pub fn of_answer<'a>(answer: &'a str, vocabulary: &Vocabulary) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    let mut rest = answer.split_whitespace();
    while let Some(word) = rest.next() {
        if let Some(number) = as_number(word) {
            words.push(Word::Number(number));
            continue;
        }
        let negated = rest.clone().next().filter(|_| folded(word) == NEGATION);
        let written = negated.map_or(word.to_owned(), |next| format!("{word} {next}"));
        let folded = folded(&written);
        if vocabulary.has_word(&folded) {
            if negated.is_some() {
                rest.next();
            }
            words.push(Word::Fixed { written, folded });
        } else {
            words.push(Word::Exact(word));
        }
    }
    words
}

/// The word without the punctuation after it, if that is a number.
pub fn as_number(word: &str) -> Option<&str> {
    let word = word.trim_end_matches([',', ';', '.']);
    (number_length(word) == Some(word.len())).then_some(word)
}

/// Of the number that the text starts with.
pub fn number_length(text: &str) -> Option<usize> {
    let digits_after = |start: usize| {
        let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then_some(start + digits)
    };
    let mut end = digits_after(usize::from(text.starts_with('-')))?;
    for marks in [&["."][..], &["e+", "e-", "E+", "E-", "e", "E"]] {
        if let Some(mark) = marks.iter().find(|mark| text[end..].starts_with(**mark)) {
            end = digits_after(end + mark.len()).unwrap_or(end);
        }
    }
    Some(end)
}

fn is_real(number: &str) -> bool {
    number.contains(['.', 'e', 'E'])
}

pub fn is_same_number(expected: &str, printed: &str, tolerance: Option<f64>) -> bool {
    if expected == printed {
        return true;
    }
    let (Ok(wanted), Ok(found)) = (expected.parse::<f64>(), printed.parse::<f64>()) else {
        return false;
    };
    if !is_real(expected) && !is_real(printed) {
        // A long row of digits has more of them than a real can hold.
        let digits = |number: &str| number.trim_start_matches(['-', '0']).to_owned();
        return wanted == found && digits(expected) == digits(printed);
    }
    let allowed = match tolerance {
        _ if !is_real(expected) => USUAL_TOLERANCE,
        // A difference of just the tolerance must not fail by a rounding error.
        Some(tolerance) => tolerance * (1.0 + 1e-9),
        None => USUAL_TOLERANCE * wanted.abs().max(1.0),
    };
    (found - wanted).abs() <= allowed
}
