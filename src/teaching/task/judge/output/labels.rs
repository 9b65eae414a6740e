//! Which of a model's texts are labels, and no part of its answer.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::key::is_yes_or_no;
use super::words::{as_number, folded, split};
use crate::base::source::{Source, Span};
use crate::language::sema::origins::{Item, Literal, Origin, Origins};

/// How a prompt begins.
const REQUESTS: [&str; 2] = ["введ", "enter"];
/// Two labels mean the same if words of theirs begin with the same letters, so many of them.
const STEM_LETTERS: usize = 4;

pub fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Whether the text waits for something after it.
pub fn is_dangling(text: &str) -> bool {
    text.trim_end().ends_with([':', '=', '-', '–', '—'])
}

pub fn stems(label: &str) -> BTreeSet<String> {
    let words = label.split(|c: char| !c.is_alphabetic());
    let long = words.filter(|word| word.chars().count() >= STEM_LETTERS);
    long.map(|word| folded(word).chars().take(STEM_LETTERS).collect())
        .collect()
}

/// Of the labels that stand right before a result, in the order of the text.
pub fn of_results(origins: &Origins) -> Vec<BTreeSet<String>> {
    let items = BTreeMap::from_iter(&origins.items);
    let items: Vec<_> = items.into_values().collect();
    let label = |pair: &[&Item]| {
        let literal = pair[0]
            .literal
            .filter(|_| pair[1].origin == Origin::Computed)?;
        Some(stems(&origins.literals[literal].text))
    };
    items.windows(2).filter_map(label).collect()
}

/// What all of a model's possible answers have, as «Год 2024 обычный» and «Год 2024 високосный» do.
#[derive(Default)]
pub struct Shared {
    /// Folded.
    pub words: BTreeSet<String>,
    /// The items that only repeat the input beside those answers.
    pub echoes: HashSet<Span>,
}

fn in_all<T: Ord + Clone>(sets: &[BTreeSet<T>]) -> BTreeSet<T> {
    let is_common = |item: &&T| sets.iter().all(|set| set.contains(item));
    sets.iter().flatten().filter(is_common).cloned().collect()
}

impl Shared {
    /// `answers` are the literals that the input picks among.
    pub fn of<'l>(
        answers: impl Iterator<Item = &'l Literal>,
        origins: &Origins,
        source: &Source,
    ) -> Self {
        let mut commands = BTreeMap::<_, BTreeSet<_>>::new();
        for literal in answers {
            let words = split(&literal.text).into_iter();
            let words = words.filter(|word| has_letters(word) || as_number(word).is_some());
            commands
                .entry(literal.command)
                .or_default()
                .extend(words.map(|word| folded(&word)));
        }
        let phrases: Vec<_> = commands.values().cloned().collect();
        let mut words = in_all(&phrases);
        words.retain(|word| has_letters(word));
        if phrases.len() < 2 || phrases.contains(&words) {
            return Self::default();
        }

        let echoes = || {
            origins
                .items
                .iter()
                .filter(|(_, item)| item.origin == Origin::Read)
        };
        let echoed_by = |&command: &Span| {
            let own = echoes().filter(|(_, item)| item.command == command);
            own.map(|(&span, _)| source.slice(span)).collect()
        };
        let echoed = in_all(&commands.keys().map(echoed_by).collect::<Vec<_>>());
        let is_shared =
            |span: Span, item: &Item| !item.is_chosen || echoed.contains(source.slice(span));
        let echoes = echoes().filter(|&(&span, item)| is_shared(span, item));
        Self {
            words,
            echoes: echoes.map(|(&span, _)| span).collect(),
        }
    }
}

/// What decides which of a program's literals are labels.
pub struct Labels {
    /// Commands that print a value.
    with_values: HashSet<Span>,
    /// The input picks the words beside a value, as in «прибыль 5» and «убыток 5».
    words_vary: bool,
    /// There is more to print than fixed text and the input.
    has_answer: bool,
}

impl Labels {
    pub fn of(origins: &Origins) -> Self {
        let values = || origins.items.values().filter(|item| item.literal.is_none());
        let with_values: HashSet<_> = values().map(|item| item.command).collect();
        let chosen = origins.literals.iter().filter(|literal| {
            literal.is_chosen && has_letters(&literal.text) && !is_dangling(&literal.text)
        });
        let beside_values: Vec<_> = chosen
            .filter(|literal| with_values.contains(&literal.command))
            .collect();
        let words_vary = beside_values.windows(2).any(|pair| {
            pair[0].command != pair[1].command && folded(&pair[0].text) != folded(&pair[1].text)
        });
        let is_answer = |item: &Item| item.is_chosen || item.origin > Origin::Read;
        Self {
            with_values,
            words_vary,
            has_answer: origins.items.values().any(is_answer),
        }
    }

    pub fn has(&self, literal: &Literal) -> bool {
        let text = &literal.text;
        let words = split(text);
        let is_request = REQUESTS
            .iter()
            .any(|start| folded(text).starts_with(&folded(start)));
        let says_yes_or_no = words.iter().any(|word| is_yes_or_no(&folded(word)));
        if !has_letters(text) {
            return false;
        }
        if is_dangling(text) || is_request {
            return true;
        }
        let is_beside_answer = if literal.is_chosen {
            self.with_values.contains(&literal.command) && !self.words_vary
        } else {
            self.has_answer
        };
        is_beside_answer && !says_yes_or_no
    }
}
