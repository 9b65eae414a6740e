//! A search that forgives word forms, `ё`, a slip and the wrong keyboard layout.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::{Entry, entries, known_as, named, section};
use crate::base::{limits, spelling};

const MOST_FOUND: usize = 15;

/// They ask the question, and do not tell what it is about.
const FILLERS: &str = "а бы в из к как какой мне можно на надо нужно о по почему с такое у что \
                       чтобы это значит сделать узнать найти пишется написать команда оператор";

/// Of Russian words, the longer first.
const ENDINGS: &str = "аться иться ение ения ении ами ями ого его ому ему ыми ими ать ять еть ить \
                       ает яет ют ет ит ый ий ой ая яя ое ее ые ие ую юю ых их ым им ом ем ам ям \
                       ах ях ов ев ей ия ии ию а я о е ы и у ю ь й";

/// What a match is worth in each part of an entry.
const NAME: u32 = 10;
const SYNONYM: u32 = 7;
const SUMMARY: u32 = 3;
const SECTION: u32 = 3;
const TEXT: u32 = 1;

/// How good a match of two words is.
const SAME: u32 = 10;
const SAME_STEM: u32 = 9;
const BEGUN: u32 = 6;
const SLIPPED: u32 = 5;

struct Word {
    whole: String,
    stem: String,
}

/// Each entry's words, with what each is worth.
type Index = Vec<(&'static Entry, Vec<(Word, u32)>)>;

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let weighted = |entry: &'static Entry| {
        let names = entry.names().map(|name| (name, NAME));
        let synonyms = entry.synonyms.iter().map(|own| (own.as_str(), SYNONYM));
        let rest = [
            (entry.summary.as_str(), SUMMARY),
            (entry.section.as_str(), SECTION),
            (entry.text.as_str(), TEXT),
        ];
        let parts = names.chain(synonyms).chain(rest);
        let own = parts.flat_map(|(text, worth)| words(text).map(move |word| (word, worth)));
        (entry, own.collect())
    };
    entries().map(weighted).collect()
});

fn words(text: &str) -> impl Iterator<Item = Word> {
    let pieces = text.split(|c: char| !c.is_alphanumeric());
    pieces.filter(|piece| !piece.is_empty()).map(|piece| {
        let whole = spelling::russified(piece).to_lowercase().replace('ё', "е");
        let mut stems = ENDINGS.split(' ').filter_map(|end| whole.strip_suffix(end));
        let stem = stems.find(|stem| stem.chars().count() >= 3);
        Word {
            stem: stem.unwrap_or(&whole).to_owned(),
            whole,
        }
    })
}

/// A slip is forgiven only in the words that name an entry, or any text would match.
fn likeness(typed: &Word, known: &Word, worth: u32) -> u32 {
    let letters = typed.whole.chars().count();
    let has_slipped = || {
        let slips = strsim::osa_distance(&typed.whole, &known.whole);
        let in_stem = strsim::osa_distance(&typed.stem, &known.stem);
        slips <= (letters / 4).min(2) || (typed.stem.chars().count() >= 5 && in_stem == 1)
    };
    if typed.whole == known.whole {
        SAME
    } else if typed.stem == known.stem {
        SAME_STEM
    } else if known.whole.starts_with(&typed.whole) {
        BEGUN
    } else if worth >= SYNONYM && letters >= 4 && has_slipped() {
        SLIPPED
    } else {
        0
    }
}

fn score(typed: &[Word], entry: &Entry, known: &[(Word, u32)]) -> u32 {
    let best = |typed: &Word| {
        let matches = known.iter();
        let matches = matches.map(|(word, worth)| likeness(typed, word, *worth) * worth);
        // «от» or «не» in a question is seldom the keyword.
        let weight = typed.whole.chars().count().min(4) as u32;
        matches.max().unwrap_or(0) * weight
    };
    let sum: u32 = typed.iter().map(best).sum();
    // Most questions are about the language, and the messages use all its words.
    if entry.is_message { sum * 2 / 3 } else { sum }
}

/// Without those that match far worse than the best.
fn ranked(query: &str) -> Vec<&'static Entry> {
    let is_filler = |word: &Word| FILLERS.split(' ').any(|filler| filler == word.whole);
    let (fillers, telling): (Vec<_>, Vec<_>) = words(query).partition(is_filler);
    let typed = if telling.is_empty() { fillers } else { telling };
    let scores = INDEX.iter();
    let scores = scores.map(|(entry, known)| (score(&typed, entry, known), *entry));
    let mut found: Vec<_> = scores.filter(|&(score, _)| score > 0).collect();
    found.sort_by_key(|&(score, _)| Reverse(score));
    let best = found.first().map_or(0, |&(score, _)| score);
    let good = found.into_iter().filter(|&(score, _)| score * 3 >= best);
    good.map(|(_, entry)| entry).collect()
}

fn as_typed(query: &str) -> Vec<&'static Entry> {
    let mut found: Vec<&Entry> = Vec::new();
    let of_section = Vec::from_iter(section(query).into_iter().flat_map(|own| &own.entries));
    for entry in [named(query), of_section, known_as(query), ranked(query)].concat() {
        if found.len() < MOST_FOUND && !found.iter().any(|other| other.id == entry.id) {
            found.push(entry);
        }
    }
    found
}

/// The best first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query: String = query.chars().take(limits::SEARCH_CHARACTERS).collect();
    let query = Vec::from_iter(query.split_whitespace()).join(" ");
    let found = as_typed(&query);
    let other = spelling::other_layout(&query);
    // Some Russian letters are signs in the other layout, and would cut a word into scraps.
    if found.is_empty() && words(&other).count() <= words(&query).count() {
        as_typed(&other)
    } else {
        found
    }
}
