//! Finds the expected answer in what a solution has printed.
//!
//! The program tells where each piece came from. Its constants and the values that it has only read
//! may stand around the answer; a further result may not.

mod difference;
mod key;
mod labels;
mod lines;
pub mod seal;
mod search;
#[cfg(test)]
mod tests;
mod tokens;
mod unclear;
mod words;

use std::collections::HashSet;

pub use difference::Difference;
pub use key::{ModelReader, Vocabulary};
pub use search::Placement;
use search::{Found, Search};
use tokens::{Place, Token, Weight};
pub use unclear::Unclear;

use crate::language::eval::Executable;
use crate::language::library::world::Transcript;
use crate::teaching::task::Sample;

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Right(Placement),
    Unclear(Unclear),
    Wrong(Difference),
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
    let printed = transcript.after_first_read();
    let is_as_shown = || printed.split_whitespace().eq(answer.split_whitespace());
    if expected.model_output.as_deref() == Some(printed) || is_as_shown() {
        return Reading::Right(Placement::default());
    }

    let words = words::of_answer(answer, &expected.vocabulary);
    let lines = lines::lines(transcript, program.origins());
    let mut tokens = tokens::tokens(&lines, &expected.vocabulary, &program.source);
    let search = |tokens: &[Token]| match Search::new(tokens, &words, expected.tolerance).run() {
        Found::Plainly(_) if unclear::has_crossed_labels(tokens, expected) => {
            Some(Reading::Unclear(Unclear::CrossedLabels))
        }
        Found::Plainly(placement) => Some(Reading::Right(placement)),
        Found::Beside(token) => Some(Reading::Unclear(Unclear::FurtherResult {
            printed: token.text.clone(),
        })),
        Found::Nowhere => None,
    };

    let mut reading = search(&tokens);
    if !matches!(reading, Some(Reading::Right(_)))
        && let Some(rest) = tokens::without_repeated_input(&tokens, sample.input())
    {
        reading = search(&rest).or(reading);
        // An output that is nothing but the input has that for its answer.
        if rest.iter().any(|token| token.weight > Weight::Free) {
            tokens = rest;
        }
    }
    reading.unwrap_or_else(|| {
        if unclear::is_in_own_order(&words, &tokens, expected) {
            return Reading::Unclear(Unclear::OwnOrder);
        }
        if unclear::is_in_own_words(answer, &words, &tokens, expected) {
            let expected = answer.into();
            return Reading::Unclear(Unclear::OwnWords { expected });
        }
        Reading::Wrong(difference::find(&words, &tokens, expected.tolerance))
    })
}
