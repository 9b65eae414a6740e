//! Cuts a solution's output into numbers, words and signs, and tells how much each one counts.

use std::ops::Range;

use super::Vocabulary;
use super::key::is_yes_or_no;
use super::labels::is_dangling;
use super::lines::{Line, Part};
use super::words::{NEGATION, folded, is_layout, is_same_number, number_length};
use crate::base::source::{Source, Span};
use crate::language::sema::origins::Origin;

/// How far into the output a repetition of the whole input is looked for, in values.
const LATEST_ECHO: usize = 50;

/// Where a token stands in the program's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    item: Span,
    /// The literal's number, and how far into it the token is.
    in_literal: Option<(usize, usize)>,
}

/// What follows if a token is no part of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Free,
    /// It may be a remark, or a second answer.
    Doubtful,
    Wrong,
}

/// Tokens of one kind from two commands are two goes at the same answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Kin<'a> {
    /// By the text that computes it.
    Value(&'a str),
    /// A value that was read and that a condition has picked, by the words beside it.
    Picked(String),
    /// One of the model's fixed answers.
    Phrase,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub text: String,
    pub is_number: bool,
    /// A dash before it may be its sign, or the end of a label.
    pub may_be_negative: bool,
    /// No white space parts it from the token before.
    pub is_glued: bool,
    pub part: Part<'a>,
    pub place: Place,
    pub weight: Weight,
    pub kin: Option<Kin<'a>>,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    /// Whether it may be the pupil's own way to say a fixed answer.
    pub fn is_own_word(&self) -> bool {
        let is_said = self.part.literal.is_some() && self.part.is_chosen();
        let is_answer = is_said && !is_dangling(self.part.text);
        self.is_word() && (is_answer || self.weight > Weight::Free)
    }
}

/// Parts that run together into one number or word: a label never does so with a value.
fn runs(line: &Line) -> Vec<Range<usize>> {
    let mut start = 0;
    let chunks = line.parts.chunk_by(|a, b| a.is_phrase() == b.is_phrase());
    chunks
        .map(|chunk| {
            start += chunk.len();
            start - chunk.len()..start
        })
        .collect()
}

/// Of the token that the text starts with. A dash after a letter or a digit is no sign.
fn token_length(text: &str, may_have_sign: bool, is_literal: bool) -> usize {
    let letters = |text: &str| {
        text.find(|c: char| !c.is_alphabetic())
            .unwrap_or(text.len())
    };
    if let Some(length) = number_length(text).filter(|_| may_have_sign || !text.starts_with('-')) {
        return length;
    }
    let word = letters(text);
    if word == 0 {
        return text.chars().next().map_or(0, char::len_utf8);
    }
    let next = text[word..].trim_start();
    if is_literal
        && word == NEGATION.len()
        && folded(&text[..word]) == NEGATION
        && letters(next) > 0
    {
        return text.len() - next.len() + letters(next);
    }
    word
}

/// Gives the tokens, each with the index of its part.
fn cut<'a>(line: &Line<'a>) -> Vec<(usize, Token<'a>)> {
    let text: String = line.parts.iter().map(|part| part.text).collect();
    let mut starts = vec![0];
    for part in &line.parts {
        starts.push(starts[starts.len() - 1] + part.text.len());
    }
    let part_at = |offset: usize| starts.partition_point(|&start| start <= offset) - 1;

    let mut tokens = Vec::new();
    for run in runs(line) {
        let mut at = starts[run.start];
        let end = starts[run.end];
        while let Some(skipped) = text[at..end].find(|c: char| !c.is_whitespace()) {
            at += skipped;
            let before = text[..at].chars().next_back();
            let first = part_at(at);
            let own = &line.parts[first];
            let is_value_start = own.literal.is_none() && starts[first] == at;
            let is_lone_dash = own.literal.is_none() || own.is_phrase() || own.text.ends_with('-');
            let may_have_sign =
                is_value_start || (is_lone_dash && !before.is_some_and(char::is_alphanumeric));
            let length = token_length(&text[at..end], may_have_sign, own.is_phrase());

            // A number such as `-` and `5` is as much a result as its weightiest part.
            let covered = first..=part_at(at + length - 1);
            let weightiest = |&index: &usize| {
                let part = &line.parts[index];
                (part.origin(), part.is_chosen())
            };
            let index = covered.rev().max_by_key(weightiest).unwrap_or(first);
            let part = line.parts[index];
            let label = first.checked_sub(1).map(|index| &line.parts[index]);
            let token = Token {
                text: text[at..at + length].into(),
                is_number: number_length(&text[at..end]) == Some(length),
                may_be_negative: is_value_start
                    && before == Some('-')
                    && label.is_some_and(|label| label.is_phrase() && label.is_chosen()),
                is_glued: before.is_some_and(|c| !c.is_whitespace()),
                part,
                place: Place {
                    item: part.span,
                    in_literal: part
                        .literal
                        .map(|(number, _)| (number, at.saturating_sub(starts[index]))),
                },
                weight: Weight::Free,
                kin: None,
            };
            tokens.push((index, token));
            at += length;
        }
    }
    tokens
}

/// Weighs the numbers and the values of a line.
fn weigh_values<'a>(line: &Line<'a>, tokens: &mut [(usize, Token<'a>)], source: &'a Source) {
    let is_label = |token: &Token| token.part.is_phrase() && token.weight < Weight::Wrong;
    let has_label = tokens.iter().any(|(_, token)| is_label(token));
    let unlabelled = if has_label {
        Weight::Free
    } else {
        Weight::Wrong
    };
    for (index, token) in tokens {
        let part = token.part;
        match part.origin() {
            Origin::Constant if token.is_number => token.weight = unlabelled,
            Origin::Constant if part.literal.is_some() => {}
            Origin::Constant => token.weight = unlabelled,
            Origin::Read if part.is_chosen() => {
                let beside = line.parts[index.saturating_sub(1)..].iter().take(3);
                let labels = beside.filter(|part| part.is_phrase());
                token.kin = Some(Kin::Picked(labels.map(|part| part.text).collect()));
                token.weight = unlabelled.min(Weight::Doubtful);
            }
            Origin::Read => {}
            Origin::Counter if line.is_numbering(*index) => {}
            Origin::Counter | Origin::Computed => {
                token.weight = unlabelled.max(Weight::Doubtful);
                token.kin = Some(Kin::Value(source.slice(part.span)));
            }
        }
    }
}

/// Weighs the constants of a line that are possible answers.
fn weigh_phrases(tokens: &mut [(usize, Token)], vocabulary: &Vocabulary) {
    let is_said = |token: &&mut Token| {
        token.part.literal.is_some() && !token.is_number && !token.text.starts_with(is_layout)
    };
    let mut said: Vec<_> = tokens
        .iter_mut()
        .map(|(_, token)| token)
        .filter(is_said)
        .collect();
    let words: Vec<_> = said.iter().map(|token| folded(&token.text)).collect();
    let is_on_line =
        |phrase: &&Vec<String>| words.windows(phrase.len()).any(|own| own == &phrase[..]);
    // «Чётное или нечётное?» names the choice, and makes none.
    let is_statement = vocabulary.phrases.iter().filter(is_on_line).count() == 1
        && said
            .last()
            .is_some_and(|last| !is_dangling(last.part.text) && !last.part.text.contains('?'));
    for start in 0..words.len() {
        let found = vocabulary
            .phrases
            .iter()
            .filter(|phrase| words[start..].starts_with(phrase));
        let length = found.map(Vec::len).max();
        let part = said[start].part;
        let stands_alone = |length: usize| {
            !is_dangling(part.text)
                && folded(
                    part.text
                        .trim_matches(|c: char| c.is_whitespace() || is_layout(c)),
                ) == words[start..][..length].concat()
        };
        let weight = match length {
            Some(length) if stands_alone(length) && part.is_phrase() => Weight::Wrong,
            Some(_) if part.is_chosen() && !is_dangling(part.text) => Weight::Doubtful,
            Some(length) if is_statement && part.is_phrase() => {
                for token in &mut said[start..][..length] {
                    token.weight = token.weight.max(Weight::Doubtful);
                }
                continue;
            }
            None if part.is_phrase() && stands_alone(1) && is_yes_or_no(&words[start]) => {
                Weight::Wrong
            }
            _ => continue,
        };
        for token in &mut said[start..][..length.unwrap_or(1)] {
            token.weight = token.weight.max(weight);
            token.kin = length.map(|_| Kin::Phrase);
        }
    }
}

pub fn tokens<'a>(
    lines: &[Line<'a>],
    vocabulary: &Vocabulary,
    source: &'a Source,
) -> Vec<Token<'a>> {
    let mut all = Vec::new();
    for line in lines {
        let mut tokens = cut(line);
        weigh_phrases(&mut tokens, vocabulary);
        weigh_values(line, &mut tokens, source);
        all.extend(tokens.into_iter().map(|(_, token)| token));
    }
    all
}

/// The tokens without those that repeat the whole input in order, if there are any: their variables
/// may change only later. A count before the data or a closing zero may be left out.
pub fn without_repeated_input<'a>(tokens: &[Token<'a>], input: &str) -> Option<Vec<Token<'a>>> {
    let is_value = |&index: &usize| match tokens[index].part.origin() {
        Origin::Constant => false,
        Origin::Counter => tokens[index].weight > Weight::Free,
        Origin::Read | Origin::Computed => true,
    };
    let values: Vec<_> = (0..tokens.len()).filter(is_value).collect();
    let read: Vec<_> = input.split_whitespace().collect();
    let without_zero = read.strip_suffix(&["0"]).unwrap_or(&read);
    let without_count = read.get(1..).unwrap_or_default();
    let forms = [&read, without_zero, without_count];
    let echo = forms
        .into_iter()
        .filter(|data| !data.is_empty())
        .find_map(|data| {
            values.windows(data.len()).take(LATEST_ECHO).find(|run| {
                let mut pairs = data.iter().zip(*run);
                pairs.all(|(read, &index)| is_same_number(read, &tokens[index].text, None))
            })
        })?;
    let others = (0..tokens.len()).filter(|index| echo.binary_search(index).is_err());
    Some(others.map(|index| tokens[index].clone()).collect())
}
