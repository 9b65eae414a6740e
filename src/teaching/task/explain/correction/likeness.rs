//! How far a program's text is from the model solution's.

use std::collections::HashMap;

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
        strsim::generic_levenshtein(&self.model, &Self::numbered(&self.numbers, text))
    }
}

/// Names, numbers and signs, whatever the spacing, and without comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_sign = |c: char| ":<>=".contains(c);
    let mut lines = text.lines().filter_map(|line| line.split('|').next());
    let mut rest = "";
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
            let Some(first) = rest.chars().next() else {
                rest = lines.next()?;
                continue;
            };
            let end = if first.is_alphanumeric() {
                rest.find(|c: char| !c.is_alphanumeric())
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
