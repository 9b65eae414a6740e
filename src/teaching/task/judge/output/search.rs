//! Looks for the expected answer among the tokens. All that one place prints is either in the
//! answer or beside it.

use std::collections::HashMap;

use super::tokens::{Kin, Place, Token, Weight};
use super::words::{Word, folded, is_same_number};
use crate::language::sema::origins::Origin;

/// Work beyond a few passes over the tokens, after which the readings found so far must do.
const SPARE_WORK: usize = 100_000;

/// The places that the right readings of one output agree on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    pub answers: Vec<Place>,
    /// They printed something else.
    pub others: Vec<Place>,
}

pub enum Found<'t, 'a> {
    Plainly(Placement),
    /// But this token may be a second answer.
    Beside(&'t Token<'a>),
    Nowhere,
}

/// A reading of the tokens up to some point.
#[derive(Clone)]
struct Reading {
    token: usize,
    word: usize,
    /// Bytes of that word that have been matched.
    matched: usize,
    took_last: bool,
    /// For each place that has been met, whether it is in the answer.
    taken: Vec<Option<bool>>,
}

pub struct Search<'t, 'a> {
    tokens: &'t [Token<'a>],
    words: &'t [Word<'t>],
    tolerance: Option<f64>,
    /// For each token, the number of its place.
    numbers: Vec<usize>,
    /// For each place, its tokens.
    places: Vec<Vec<&'t Token<'a>>>,
}

impl<'t, 'a> Search<'t, 'a> {
    pub fn new(tokens: &'t [Token<'a>], words: &'t [Word<'t>], tolerance: Option<f64>) -> Self {
        let mut known = HashMap::new();
        let mut numbers = Vec::new();
        let mut places: Vec<Vec<_>> = Vec::new();
        for token in tokens {
            let number = *known.entry(token.place).or_insert(places.len());
            places.resize_with(known.len(), Vec::new);
            places[number].push(token);
            numbers.push(number);
        }
        Self {
            tokens,
            words,
            tolerance,
            numbers,
            places,
        }
    }

    /// How many bytes of the word are matched once the token is taken; 0 if that ends the word.
    fn take(&self, word: &Word, matched: usize, token: &Token, continues: bool) -> Option<usize> {
        let (wanted, printed) = match word {
            Word::Number(number) => {
                let is_same = |text: &str| is_same_number(number, text, self.tolerance);
                let fits = is_same(&token.text)
                    || (token.may_be_negative && is_same(&format!("-{}", token.text)));
                return (token.is_number && fits).then_some(0);
            }
            Word::Fixed { folded: word, .. } => (word.as_str(), &folded(&token.text)),
            Word::Exact(word) => (*word, &token.text),
        };
        let fits = continues == (matched > 0) && wanted[matched..].starts_with(printed);
        fits.then(|| (matched + printed.len()) % wanted.len())
    }

    /// Goes on to the end, and leaves the other branch of each choice in `pending`.
    fn finish(
        &self,
        mut reading: Reading,
        pending: &mut Vec<Reading>,
        work: &mut usize,
    ) -> Option<Reading> {
        while let Some(token) = self.tokens.get(reading.token) {
            *work = work.checked_sub(1)?;
            let place = self.numbers[reading.token];
            let continues = token.is_glued && reading.took_last;
            let word = self.words.get(reading.word);
            let taken = word
                .filter(|_| reading.taken[place] != Some(false))
                .and_then(|word| self.take(word, reading.matched, token, continues));
            let may_skip = reading.taken[place] != Some(true)
                && reading.matched == 0
                && token.weight < Weight::Wrong;
            if taken.is_some() && may_skip {
                *work = work.checked_sub(self.places.len())?;
                let mut other = reading.clone();
                other.taken[place] = Some(false);
                pending.push(other);
            }
            match taken {
                Some(matched) => {
                    reading.matched = matched;
                    reading.word += usize::from(matched == 0);
                }
                None if may_skip => {}
                None => return None,
            }
            reading.taken[place] = Some(taken.is_some());
            reading.took_last = taken.is_some();
            reading.token += 1;
        }
        (reading.word == self.words.len()).then_some(reading)
    }

    /// Whether the place says the whole answer once more.
    fn repeats_answer(&self, tokens: &[&Token]) -> bool {
        let mut pairs = self.words.iter().zip(tokens);
        tokens.len() == self.words.len()
            && pairs.all(|(word, token)| self.take(word, 0, token, false) == Some(0))
    }

    /// The weightiest of the tokens that a reading leaves beside the answer.
    fn leftover(&self, reading: &Reading) -> Option<(Weight, &'t Token<'a>)> {
        let places = |taken| {
            let all = self.places.iter().zip(&reading.taken);
            all.filter(move |(_, own)| **own == Some(taken))
                .map(|(tokens, _)| tokens)
        };
        // A number in a label does not become the answer because the result beside it is wrong.
        let is_label = |answer: &Vec<&Token>| match answer[0].part.origin() {
            Origin::Constant => answer[0].part.is_phrase() && !answer[0].part.is_chosen(),
            Origin::Counter => answer[0].weight == Weight::Free,
            Origin::Read | Origin::Computed => false,
        };
        let is_in_label = !self.words.is_empty() && places(true).all(is_label);
        let weigh = |tokens: &Vec<&'t Token<'a>>| {
            let token = *tokens.iter().max_by_key(|token| token.weight)?;
            let is_rival = |answer: &Vec<&Token>| {
                answer[0].kin == token.kin && answer[0].part.item.command != token.part.item.command
            };
            let weight = match token.kin {
                Some(Kin::Picked(_)) if places(true).any(is_rival) => Weight::Wrong,
                _ if self.repeats_answer(tokens) => Weight::Free,
                Some(_) if places(true).any(is_rival) => Weight::Wrong,
                Some(Kin::Value(_)) if is_in_label => Weight::Wrong,
                _ => token.weight,
            };
            Some((weight, token))
        };
        places(false)
            .filter_map(weigh)
            .max_by_key(|&(weight, _)| weight)
    }

    pub fn run(&self) -> Found<'t, 'a> {
        let mut work = SPARE_WORK + 8 * self.tokens.len();
        let mut pending = vec![Reading {
            token: 0,
            word: 0,
            matched: 0,
            took_last: false,
            taken: vec![None; self.places.len()],
        }];
        let mut right = Vec::new();
        let mut doubt = None;
        while let Some(reading) = pending.pop() {
            let Some(reading) = self.finish(reading, &mut pending, &mut work) else {
                continue;
            };
            work = work.saturating_sub(self.places.len().pow(2));
            match self.leftover(&reading) {
                Some((Weight::Wrong, _)) => {}
                Some((Weight::Doubtful, token)) => doubt = Some(token),
                _ => right.push(reading.taken),
            }
        }
        if right.is_empty() {
            return doubt.map_or(Found::Nowhere, Found::Beside);
        }
        let always = |taken| {
            let is_agreed = |&place: &usize| right.iter().all(|own| own[place] == Some(taken));
            let agreed = (0..self.places.len()).filter(is_agreed);
            agreed.map(|place| self.places[place][0].place).collect()
        };
        Found::Plainly(Placement {
            answers: always(true),
            others: always(false),
        })
    }
}
