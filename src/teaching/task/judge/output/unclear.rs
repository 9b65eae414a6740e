//! Outputs of which only a person can tell whether they are right.

use std::collections::BTreeSet;

use super::labels::stems;
use super::search::{Found, Search};
use super::tokens::{Kin, Token, Weight};
use super::words::{self, Word};
use crate::base::russian::{clip, quote};
use crate::teaching::task::Expected;

/// A longer answer is a list, whose items have no labels of their own.
const MOST_RESULTS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Unclear {
    /// The answer is there, beside another result with a label of its own.
    FurtherResult { printed: String },
    /// The words are neither the expected ones nor another of the model's answers.
    OwnWords { expected: String },
    /// What is the answer on one input stands beside the answer on another.
    Wanders,
    /// The numbers are right and labelled, but not in the expected order.
    OwnOrder,
    /// The numbers are in order, but each has the label of another.
    CrossedLabels,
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
            Self::OwnOrder => "числа верные и подписаны, но идут в другом порядке".into(),
            Self::CrossedLabels => "числа верные, но подписи к ним, похоже, перепутаны".into(),
            Self::Wanders => {
                "нужный ответ напечатан, но на других вводах он стоит в другом месте".into()
            }
        }
    }
}

/// Whether the output would be right, if its own words mean what the expected ones do.
pub fn is_in_own_words(
    answer: &str,
    words: &[Word],
    tokens: &[Token],
    expected: &Expected,
) -> bool {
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
    // Words on one line with a number may be a mere label, which a pupil is free to leave out.
    let has_number = |line: &str| {
        line.split_whitespace()
            .any(|word| words::as_number(word).is_some())
    };
    let may_lack_words = has_own_words || answer.lines().all(has_number);
    // A count of nothing is often said in words.
    let is_zero = |&index: &usize| has_own_words && words[index] == Word::Number("0");
    let zeros = (0..words.len().min(MOST_RESULTS)).filter(is_zero);
    zeros.map(Some).chain([None]).any(|zero| {
        let is_printed = |&(index, word): &(usize, &Word)| !word.is_fixed() && Some(index) != zero;
        let rest: Vec<_> = words
            .iter()
            .enumerate()
            .filter(is_printed)
            .map(|(_, word)| word.clone())
            .collect();
        let found = || Search::new(&tokens, &rest, expected.tolerance).run();
        may_lack_words && rest.len() < words.len() && matches!(found(), Found::Plainly(_))
    })
}

/// The results that have a label before them, each with the label's stems.
fn labelled<'t>(tokens: &'t [Token]) -> Vec<(&'t str, BTreeSet<String>)> {
    let mut results = Vec::new();
    let mut label = None;
    for token in tokens {
        if matches!(token.kin, Some(Kin::Value(_))) {
            results.extend(
                label
                    .take()
                    .map(|label| (token.text.as_str(), stems(label))),
            );
        } else if token.part.is_phrase() {
            label = Some(token.part.text);
        }
    }
    results
}

/// Whether the output is the expected numbers under labels of their own, in any order.
pub fn is_in_own_order(words: &[Word], tokens: &[Token], expected: &Expected) -> bool {
    let mut results = labelled(tokens);
    let weighty = tokens.iter().filter(|token| token.weight > Weight::Free);
    let mut take = |word: &Word| {
        let is_same =
            |(text, _): &(&str, _)| words::is_same_number(word.written(), text, expected.tolerance);
        results
            .iter()
            .position(is_same)
            .map(|index| results.remove(index))
    };
    (2..=MOST_RESULTS).contains(&words.len())
        && weighty.count() == words.len()
        && words.iter().all(|word| take(word).is_some())
}

/// Whether two of its results stand under what the model calls another.
pub fn has_crossed_labels(tokens: &[Token], expected: &Expected) -> bool {
    let wanted = &expected.vocabulary.labels;
    if !(2..=MOST_RESULTS).contains(&wanted.len()) {
        return false;
    }
    let results = labelled(tokens);
    let is_crossed = |(own, (_, label)): &(&BTreeSet<String>, &(&str, BTreeSet<String>))| {
        own.is_disjoint(label) && wanted.iter().any(|other| !other.is_disjoint(label))
    };
    results.len() == wanted.len() && wanted.iter().zip(&results).filter(is_crossed).count() >= 2
}
