//! Finds the answer in what a model solution prints, and the fixed words that it can answer with.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::labels::{self, Labels, Shared, has_letters};
use super::lines::{Line, Part, lines};
use super::words::{as_number, folded, is_layout, split};
use crate::language::eval::Executable;
use crate::language::library::world::Transcript;
use crate::language::sema::origins::{Literal, Origin, Origins};
use crate::language::types::Type;

/// Words that are an answer wherever they stand alone.
const YES_AND_NO: [&str; 4] = ["да", "нет", "yes", "no"];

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
    /// What the model calls each of its results.
    #[serde(skip)]
    pub labels: Vec<BTreeSet<String>>,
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
        let mut phrase: Vec<_> = words.map(|word| folded(&word)).collect();
        self.words.extend(phrase.iter().cloned());
        phrase.retain(|word| !word.chars().all(is_layout));
        if is_chosen && !phrase.is_empty() {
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
    shared: Shared,
    pub vocabulary: Arc<Vocabulary>,
}

impl ModelReader {
    pub fn new(model: &Executable, statement: &str) -> Self {
        let origins = model.origins();
        let quoted = statement
            .split(['«', '»', '"', '“', '”'])
            .skip(1)
            .step_by(2);
        let mut reader = Self {
            is_label: Vec::new(),
            quoted: quoted.map(folded).collect(),
            shared: Shared::default(),
            vocabulary: Default::default(),
        };
        let labels = Labels::of(origins);
        let is_label = |literal: &Literal| labels.has(literal) && !reader.is_quoted(&literal.text);
        reader.is_label = origins.literals.iter().map(is_label).collect();
        let literals = origins.literals.iter().zip(&reader.is_label);
        let said: Vec<_> = literals
            .filter(|(_, is_label)| !**is_label)
            .map(|(own, _)| own)
            .collect();
        let answers = said
            .iter()
            .copied()
            .filter(|own| own.is_chosen && has_letters(&own.text));
        reader.shared = Shared::of(answers, origins, &model.source);
        reader
            .shared
            .words
            .retain(|word| !reader.quoted.iter().any(|own| own.contains(word)));
        // A statement that quotes «5 рублей» asks for the number too.
        if reader
            .quoted
            .iter()
            .any(|own| has_letters(own) && own.contains(char::is_numeric))
        {
            reader.shared.echoes.clear();
        }

        let mut vocabulary = Vocabulary {
            labels: labels::of_results(origins),
            ..Vocabulary::default()
        };
        for literal in said {
            for line in literal.text.lines() {
                vocabulary.add(&reader.without_label(line), literal.is_chosen);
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

    /// «Ответ: год обычный» as «обычный».
    fn without_label(&self, text: &str) -> String {
        let text = match text.split_once(": ") {
            Some((label, rest)) if has_letters(label) && !self.is_quoted(label) => rest,
            _ => text,
        };
        let is_kept = |word: &&str| !self.shared.words.contains(&folded(word.trim_end()));
        text.split_inclusive(' ').filter(is_kept).collect()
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
        let has_answer = parts
            .iter()
            .any(|part| part.is_phrase() && part.is_chosen());
        let is_echo = |part: &Part| has_answer && self.shared.echoes.contains(&part.span);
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
            if is_label(index) || is_in_label || is_echo(part) {
                text += if text.ends_with(' ') { "" } else { " " };
            } else if part.literal.is_some() {
                text += &self.without_label(part.text);
            } else {
                text += part.text;
            }
        }
        if parts.iter().any(is_echo) {
            let words = text.split_whitespace();
            let words = words.skip_while(|word| word.chars().all(is_layout));
            Vec::from_iter(words).join(" ")
        } else if has_label || !self.shared.words.is_empty() {
            text.trim_start().into()
        } else {
            text
        }
    }
}
