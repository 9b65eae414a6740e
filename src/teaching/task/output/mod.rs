//! Finds the expected answer in what a solution has printed.
//!
//! The program tells where each piece came from. Its constants and the values that it has only read
//! may stand around the answer; a further result may not.

mod difference;
mod key;
mod lines;
pub mod seal;
mod search;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use std::collections::HashSet;

pub use difference::Difference;
pub use key::{ModelReader, Vocabulary};
pub use search::Placement;
use search::{Found, Search};
use tokens::{Kin, Place, Token, Weight};
use words::Word;

use super::{Expected, Sample};
use crate::base::russian::{clip, quote};
use crate::language::eval::Executable;
use crate::language::library::world::Transcript;

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Right(Placement),
    Unclear(Unclear),
    Wrong(Difference),
}

/// Why only a person can tell whether an output is right.
#[derive(Clone, Debug, PartialEq)]
pub enum Unclear {
    /// The answer is there, beside another result with a label of its own.
    FurtherResult { printed: String },
    /// The words are neither the expected ones nor another of the model's answers.
    OwnWords { expected: String },
    /// What is the answer on one input stands beside the answer on another.
    Wanders,
}

impl Unclear {
    pub fn describe(&self) -> String {
        let shown = |text: &str| quote(clip(text, 40));
        match self {
            Self::FurtherResult { printed } => {
                format!("рядом с верным ответом напечатано ещё и {}", shown(printed))
            }
            Self::OwnWords { expected } => {
                format!("вместо {} напечатаны другие слова", shown(expected))
            }
            Self::Wanders => {
                "нужный ответ напечатан, но на других вводах он стоит в другом месте".into()
            }
        }
    }
}

/// Where a solution has put its answer on the cases so far.
#[derive(Default)]
pub struct Places {
    answers: HashSet<Place>,
    others: HashSet<Place>,
}

impl Places {
    /// False if the answer has left a place that still prints, or has moved to one.
    pub fn agree_with(&mut self, placement: &Placement) -> bool {
        self.answers.extend(&placement.answers);
        self.others.extend(&placement.others);
        self.answers.is_disjoint(&self.others)
    }
}

/// Whether the output would be right, if its own words mean what the expected ones do.
fn is_in_own_words(answer: &str, words: &[Word], tokens: &[Token], expected: &Expected) -> bool {
    let is_said = |token: &Token| {
        let said = words::folded(&token.text);
        words
            .iter()
            .any(|word| matches!(word, Word::Fixed { folded, .. } if *folded == said))
    };
    let mut tokens = tokens.to_vec();
    let mut has_own_words = false;
    for token in &mut tokens {
        let is_phrase = token.kin == Some(Kin::Phrase)
            || expected
                .vocabulary
                .phrases
                .contains(&vec![words::folded(&token.text)]);
        if is_phrase && token.weight > Weight::Free && !is_said(token) {
            return false;
        }
        if token.is_own_word() {
            has_own_words = true;
            token.weight = Weight::Free;
            token.kin = None;
        }
    }
    // A count of nothing is often said in words.
    let is_told = |word: &Word| word.is_fixed() || answer == "0";
    let rest: Vec<_> = words
        .iter()
        .filter(|word| !is_told(word))
        .cloned()
        .collect();
    // Words on one line with a number may be a mere label, which a pupil is free to leave out.
    let is_label = |line: &str| {
        line.split_whitespace()
            .any(|word| words::as_number(word).is_some())
    };
    let may_leave_out = answer != "0" && answer.lines().all(is_label);
    rest.len() < words.len()
        && (has_own_words || may_leave_out)
        && matches!(
            Search::new(&tokens, &rest, expected.tolerance).run(),
            Found::Plainly(_)
        )
}

pub fn read(
    answer: &str,
    sample: &Sample,
    program: &Executable,
    transcript: &Transcript,
) -> Reading {
    let vocabulary = &sample.expected.vocabulary;
    let Some(salt) = sample.expected.salt else {
        return read_plain(answer, sample, program, transcript);
    };
    let lines = lines::lines(transcript, program.origins());
    let tokens = tokens::tokens(&lines, vocabulary, &program.source);
    let answer = seal::open(answer, salt, &tokens, vocabulary);
    match answer.map(|answer| read_plain(&answer, sample, program, transcript)) {
        None | Some(Reading::Wrong(_)) => Reading::Wrong(Difference::Sealed),
        Some(reading) => reading,
    }
}

fn read_plain(
    answer: &str,
    sample: &Sample,
    program: &Executable,
    transcript: &Transcript,
) -> Reading {
    let expected = &sample.expected;
    let after_prompt = &transcript.text[transcript.reads.first().copied().unwrap_or(0)..];
    if after_prompt
        .split_whitespace()
        .eq(answer.split_whitespace())
    {
        return Reading::Right(Placement::default());
    }

    let words = words::of_answer(answer, &expected.vocabulary);
    let lines = lines::lines(transcript, program.origins());
    let mut tokens = tokens::tokens(&lines, &expected.vocabulary, &program.source);
    let search = |tokens: &[Token]| match Search::new(tokens, &words, expected.tolerance).run() {
        Found::Plainly(placement) => Some(Reading::Right(placement)),
        Found::Beside(token) => Some(Reading::Unclear(Unclear::FurtherResult {
            printed: token.text.clone(),
        })),
        Found::Nowhere => None,
    };

    let mut reading = search(&tokens);
    if !matches!(reading, Some(Reading::Right(_)))
        && let Some(rest) = tokens::without_repeated_input(&tokens, &sample.input)
    {
        reading = search(&rest).or(reading);
        // An output that is nothing but the input has that for its answer.
        if rest.iter().any(|token| token.weight > Weight::Free) {
            tokens = rest;
        }
    }
    reading.unwrap_or_else(|| {
        if is_in_own_words(answer, &words, &tokens, expected) {
            let expected = answer.into();
            return Reading::Unclear(Unclear::OwnWords { expected });
        }
        Reading::Wrong(difference::find(&words, &tokens, expected.tolerance))
    })
}
