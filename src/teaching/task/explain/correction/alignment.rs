//! Pairs the clauses of a pupil's program with those of the model, and gives the model the
//! pupil's names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::likeness;
use super::listing::{Clause, Listing, Word};
use crate::base::limits;
use crate::teaching::task::Task;

pub struct Alignment {
    /// In the pupil's names.
    pub model: Listing,
    /// The pupil's clause and the model's, in order.
    pub pairs: Vec<(usize, usize)>,
    /// The model's names for which the pupil has none.
    unknown: HashSet<String>,
}

/// The pairs with the greatest sum of scores that keep both orders. A score of 0 never pairs, and
/// of equal choices the earliest is taken.
pub fn align<T>(own: &[T], other: &[T], score: impl Fn(&T, &T) -> usize) -> Vec<(usize, usize)> {
    let mut best = vec![vec![0; other.len() + 1]; own.len() + 1];
    for i in (0..own.len()).rev() {
        for j in (0..other.len()).rev() {
            let paired = best[i + 1][j + 1] + score(&own[i], &other[j]);
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let mut pairs = Vec::new();
    let (mut i, mut j) = (0, 0);
    while i < own.len() && j < other.len() {
        let score = score(&own[i], &other[j]);
        if score > 0 && best[i][j] == best[i + 1][j + 1] + score {
            pairs.push((i, j));
            i += 1;
            j += 1;
        } else if best[i][j] == best[i + 1][j] {
            i += 1;
        } else {
            j += 1;
        }
    }
    pairs
}

type WordScore = fn(&Word, &Word) -> usize;

pub fn same_word(own: &Word, other: &Word) -> usize {
    (own.text == other.text).into()
}

fn same_but_for_names(own: &Word, other: &Word) -> usize {
    (own.text == other.text || (own.is_name && other.is_name)).into()
}

fn align_clauses(own: &Listing, model: &Listing, word_score: WordScore) -> Vec<(usize, usize)> {
    let score = |own: &Clause, other: &Clause| {
        if own.role != other.role || own.is_declaration() != other.is_declaration() {
            return 0;
        }
        let common = align(&own.words, &other.words, word_score).len();
        match 200 * common / (own.words.len() + other.words.len()).max(1) {
            // Twins count for more than two pairs that are half alike.
            100 => 150,
            percent => 10 + percent,
        }
    };
    align(&own.clauses, &model.clauses, score)
}

/// The pupil's name for each of the model's: the one that stands in its places most often.
fn renaming(own: &Listing, model: &Listing) -> BTreeMap<String, String> {
    let mut votes: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for (i, j) in align_clauses(own, model, same_but_for_names) {
        let (mine, theirs) = (&own.clauses[i].words, &model.clauses[j].words);
        for (i, j) in align(mine, theirs, same_but_for_names) {
            if mine[i].is_name && theirs[j].is_name {
                *votes.entry((&theirs[j].text, &mine[i].text)).or_default() += 2;
            }
        }
    }
    for name in names(own).intersection(&names(model)) {
        *votes.entry((name, name)).or_default() += 1;
    }
    let mut votes = Vec::from_iter(votes);
    votes.sort_by_key(|&(_, count)| Reverse(count));

    let mut renaming = BTreeMap::new();
    let mut taken = HashSet::new();
    for ((theirs, mine), _) in votes {
        if !renaming.contains_key(theirs) && taken.insert(mine) {
            renaming.insert(theirs.to_owned(), mine.to_owned());
        }
    }
    renaming
}

fn names(listing: &Listing) -> HashSet<&str> {
    let words = listing.clauses.iter().flat_map(|clause| &clause.words);
    let names = words.filter(|word| word.is_name);
    names.map(|word| word.text.as_str()).collect()
}

impl Alignment {
    /// Absent where the task has no model, or one of the two is too long.
    pub fn of(own: &Listing, task: &Task) -> Option<Self> {
        let source = &task.solution()?.source;
        let is_short = |text| likeness::words(text).count() <= limits::ALIGNED_WORDS;
        if !is_short(source.text()) || !is_short(own.source.text()) {
            return None;
        }
        let mut model = Listing::of(source);
        let renaming = renaming(own, &model);
        let mut unknown = HashSet::new();
        let words = model.clauses.iter_mut().flat_map(|own| &mut own.words);
        for word in words.filter(|word| word.is_name) {
            match renaming.get(&word.text) {
                Some(name) => word.text.clone_from(name),
                None => _ = unknown.insert(word.text.clone()),
            }
        }
        Some(Self {
            pairs: align_clauses(own, &model, same_word),
            model,
            unknown,
        })
    }

    /// Whether the pupil's program has all the names among these words of the model.
    pub fn knows(&self, words: &[Word]) -> bool {
        let is_unknown = |word: &Word| word.is_name && self.unknown.contains(&word.text);
        !words.iter().any(is_unknown)
    }

    /// The pupil's clause that is paired with this one of the model.
    pub fn partner(&self, model: usize) -> Option<usize> {
        let pair = self.pairs.iter().find(|&&(_, other)| other == model);
        pair.map(|&(own, _)| own)
    }

    /// How many of the pupil's clauses would stand before this one of the model.
    pub fn place_of(&self, model: usize) -> usize {
        let before = self.pairs.iter().rfind(|&&(_, other)| other < model);
        before.map_or(0, |&(own, _)| own + 1)
    }

    pub fn model_text(&self) -> String {
        self.model.lines(0..self.model.clauses.len()).join("\n")
    }
}
