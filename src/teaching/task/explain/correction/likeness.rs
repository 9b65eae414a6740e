//! How far a program's text is from the model solution's.

use std::collections::HashMap;

/// A word with the one before it, or alone.
type Phrase<'a> = (Option<&'a str>, &'a str);

/// The phrases of a text, with how many times each is there.
pub struct Phrases<'a>(HashMap<Phrase<'a>, usize>);

impl<'a> Phrases<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut counts = HashMap::new();
        let mut previous = None;
        for word in words(text) {
            *counts.entry((None, word)).or_default() += 1;
            if previous.is_some() {
                *counts.entry((previous, word)).or_default() += 1;
            }
            previous = Some(word);
        }
        Self(counts)
    }

    /// How many phrases one text has and the other has not.
    pub fn distance(&self, other: &Phrases) -> usize {
        self.surplus(other) + other.surplus(self)
    }

    fn surplus(&self, other: &Phrases) -> usize {
        let surplus = |(phrase, count): (&Phrase, &usize)| {
            count.saturating_sub(other.0.get(phrase).copied().unwrap_or(0))
        };
        self.0.iter().map(surplus).sum()
    }
}

/// Names, numbers and signs, whatever the spacing, and without comments.
fn words(text: &str) -> impl Iterator<Item = &str> {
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
