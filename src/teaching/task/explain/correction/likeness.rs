//! How far a program's text is from the model solution's.

use std::collections::HashMap;

use crate::base::spelling::is_russian;

pub struct Likeness {
    /// A number for each of the model's words, since numbers are quicker to compare.
    numbers: HashMap<String, usize>,
    model: Vec<Option<usize>>,
}

impl Likeness {
    pub fn to(model: &str) -> Self {
        let numbers: HashMap<_, _> = words(model).map(str::to_owned).zip(0..).collect();
        let model = Self::numbered(&numbers, model);
        Self { numbers, model }
    }

    fn numbered(numbers: &HashMap<String, usize>, text: &str) -> Vec<Option<usize>> {
        words(text).map(|word| numbers.get(word).copied()).collect()
    }

    /// The model's words.
    pub fn size(&self) -> usize {
        self.model.len()
    }

    /// How many words must be added, dropped or changed.
    pub fn distance(&self, text: &str) -> usize {
        let own = Self::numbered(&self.numbers, text);
        // The words that both start or end with change nothing, and are most of a near text.
        let is_same = |(a, b): &(&Option<usize>, &Option<usize>)| a == b;
        let start = self.model.iter().zip(&own).take_while(is_same).count();
        let (model, own) = (&self.model[start..], &own[start..]);
        let backwards = model.iter().rev().zip(own.iter().rev());
        let end = backwards.take_while(is_same).count();
        let middle = |words: &[Option<usize>]| words[..words.len() - end].to_vec();
        strsim::generic_levenshtein(&middle(model), &middle(own))
    }
}

/// Names, numbers and signs, whatever the spacing, and without comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_sign = |c: char| ":<>=".contains(c);
    // The general test is slow for Russian letters.
    let is_in_name = |c: char| is_russian(c) || c.is_alphanumeric();
    let mut lines = text.lines().filter_map(|line| line.split('|').next());
    let mut rest = "";
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
            let Some(first) = rest.chars().next() else {
                rest = lines.next()?;
                continue;
            };
            let end = if is_in_name(first) {
                rest.find(|c| !is_in_name(c))
            } else if is_sign(first) {
                rest.find(|c| !is_sign(c))
            } else {
                Some(first.len_utf8())
            };
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            rest = after;
            return Some(word);
        }
    })
}
