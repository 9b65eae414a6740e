//! Finds the answer in what a model solution prints, and the fixed words that it can answer with.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lines::{Line, Part, lines};
use super::words::{as_number, folded, split};
use crate::base::source::Span;
use crate::language::library::world::Transcript;
use crate::language::sema::origins::{Item, Literal, Origin, Origins};
use crate::language::types::Type;

/// Words that are an answer wherever they stand alone.
const YES_AND_NO: [&str; 4] = ["да", "нет", "yes", "no"];

/// How a prompt begins.
const REQUESTS: [&str; 2] = ["введ", "enter"];

pub fn is_yes_or_no(folded_word: &str) -> bool {
    YES_AND_NO.iter().any(|word| folded(word) == folded_word)
}

/// What a model can print from its own text, labels aside. All of it is folded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// The possible answers, of which the input picks one.
    pub phrases: BTreeSet<Vec<String>>,
    /// Their words, and those that are printed on any input.
    words: BTreeSet<String>,
}

impl Vocabulary {
    /// For answers that are known without their model.
    pub fn of_yes_and_no() -> Self {
        let mut vocabulary = Self::default();
        for word in YES_AND_NO {
            vocabulary.add(word, true);
        }
        vocabulary
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.words.iter()
    }

    pub fn has_word(&self, folded_word: &str) -> bool {
        self.words.contains(folded_word)
    }

    fn add(&mut self, text: &str, is_chosen: bool) {
        let words = split(text)
            .into_iter()
            .filter(|word| as_number(word).is_none());
        let phrase: Vec<_> = words.map(|word| folded(&word)).collect();
        self.words.extend(phrase.iter().cloned());
        // Brackets and commas stand in the layout of any answer.
        let is_layout = |word: &String| word.chars().all(|c| ",.;:-()[]".contains(c));
        if is_chosen && !phrase.iter().all(is_layout) {
            self.phrases.insert(phrase);
        }
    }
}

/// Tells a model's labels from its answers.
pub struct ModelReader {
    /// By the literal's number.
    is_label: Vec<bool>,
    /// What the statement has in quotes, folded.
    quoted: Vec<String>,
    pub vocabulary: Arc<Vocabulary>,
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Whether the text waits for something after it.
pub fn is_dangling(text: &str) -> bool {
    text.trim_end().ends_with([':', '=', '-', '–', '—'])
}

impl ModelReader {
    pub fn new(origins: &Origins, statement: &str) -> Self {
        let quoted = statement
            .split(['«', '»', '"', '“', '”'])
            .skip(1)
            .step_by(2);
        let mut reader = Self {
            is_label: Vec::new(),
            quoted: quoted.map(folded).collect(),
            vocabulary: Default::default(),
        };
        let labels = Labels::of(origins);
        let mut vocabulary = Vocabulary::default();
        for literal in &origins.literals {
            let is_label = labels.has(literal) && !reader.is_quoted(&literal.text);
            reader.is_label.push(is_label);
            for line in literal.text.lines().filter(|_| !is_label) {
                vocabulary.add(reader.without_label(line), literal.is_chosen);
            }
        }
        if origins.items.values().any(|item| item.kind == Type::Bool) {
            vocabulary.add("да", true);
            vocabulary.add("нет", true);
        }
        reader.vocabulary = vocabulary.into();
        reader
    }

    /// Words that the statement asks for are a part of the answer.
    fn is_quoted(&self, text: &str) -> bool {
        let text = folded(text.trim());
        self.quoted.iter().any(|quoted| quoted.contains(&text))
    }

    /// «Ответ: нет» without its first word.
    fn without_label<'t>(&self, text: &'t str) -> &'t str {
        match text.split_once(": ") {
            Some((label, rest)) if has_letters(label) && !self.is_quoted(label) => rest,
            _ => text,
        }
    }

    fn is_label(&self, part: &Part) -> bool {
        part.literal
            .is_some_and(|(number, _)| self.is_label[number])
    }

    /// The output without prompts and labels.
    pub fn answer(&self, transcript: &Transcript, origins: &Origins) -> String {
        let mut answer = String::new();
        for line in lines(transcript, origins) {
            let text = self.answer_in(&line);
            if line.ends_at_read {
                answer += &text;
            } else if line.parts.is_empty() || !text.trim().is_empty() {
                answer += text.trim_end();
                answer += "\n";
            }
        }
        answer.trim_end().trim_start_matches('\n').into()
    }

    fn answer_in(&self, line: &Line) -> String {
        let parts = &line.parts;
        let last = parts.iter().rposition(|part| !part.is_blank());
        let asks = |&last: &usize| {
            let ends_so = parts[last].text.trim_end().ends_with([':', '=', '?', '>']);
            line.ends_at_read && parts[last].origin() == Origin::Constant && ends_so
        };
        let prompt_end = last.filter(asks);
        let has_label = prompt_end.is_some() || parts.iter().any(|part| self.is_label(part));
        let is_label = |index: usize| {
            let part = &parts[index];
            let is_sign = part.literal.is_some() && !part.is_phrase() && part.text.contains('=');
            self.is_label(part) || prompt_end == Some(index) || (has_label && is_sign)
        };
        // What was read and stands inside a label is a part of it, as in «Сумма цифр числа 25: ».
        let leads_on = |&index: &usize| line.is_before_read || Some(index) < last;
        let labels_end = (0..parts.len())
            .filter(leads_on)
            .rfind(|&index| is_label(index));

        let mut text = String::new();
        for (index, part) in parts.iter().enumerate() {
            let is_in_label = Some(index) < labels_end
                && match part.origin() {
                    Origin::Computed => false,
                    Origin::Counter => line.is_numbering(index),
                    Origin::Read | Origin::Constant => {
                        !part.is_phrase() || (prompt_end.is_some() && !part.is_chosen())
                    }
                };
            if !is_label(index) && !is_in_label {
                text += part
                    .literal
                    .map_or(part.text, |_| self.without_label(part.text));
            } else if !text.is_empty() && !text.ends_with(' ') {
                text += " ";
            }
        }
        if has_label {
            text.trim_start().into()
        } else {
            text
        }
    }
}

/// What decides which of a program's literals are labels.
struct Labels {
    /// Commands that print a value.
    with_values: HashSet<Span>,
    /// The input picks the words beside a value, as in «прибыль 5» and «убыток 5».
    words_vary: bool,
    /// There is more to print than fixed text and the input.
    has_answer: bool,
}

impl Labels {
    fn of(origins: &Origins) -> Self {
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

    fn has(&self, literal: &Literal) -> bool {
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
