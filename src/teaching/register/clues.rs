//! What a file's path says of its pupil, its task and its variant.

use crate::base::spelling::folded;
use crate::teaching::homework::{Homework, short_id};
use crate::teaching::task::latin_id;

const TASK_WORDS: [&str; 12] = [
    "задача",
    "задание",
    "зад",
    "з",
    "номер",
    "№",
    "упр",
    "упражнение",
    "task",
    "zadacha",
    "z",
    "n",
];
const VARIANT_WORDS: [&str; 5] = ["вариант", "вар", "в", "variant", "var"];
/// A number after one of these is a part of the name.
const PUPIL_WORDS: [&str; 5] = ["ученик", "ученица", "pupil", "student", "user"];
/// The same, but the word itself is no name.
const HOMEWORK_WORDS: [&str; 4] = ["дз", "домашка", "работа", "урок"];
const NOISE: [&str; 17] = [
    "домашняя",
    "домашнее",
    "работы",
    "задачи",
    "задания",
    "решение",
    "решения",
    "программа",
    "программы",
    "ответы",
    "кумир",
    "робот",
    "копия",
    "новая",
    "папка",
    "класс",
    "раздача",
];

/// A run of letters or of digits.
#[derive(Clone)]
struct Word {
    text: String,
    folded: String,
    /// Nothing stands between it and the word before.
    is_glued: bool,
}

impl Word {
    fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    fn is_among(&self, words: &[&str]) -> bool {
        words.contains(&self.text.to_lowercase().as_str())
    }
}

fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut last = None;
    for c in text.chars() {
        let kind = (c.is_alphanumeric() || c == '№').then(|| (c.is_ascii_digit(), c == '№'));
        match words.last_mut() {
            _ if kind.is_none() => {}
            Some(word) if kind == last => word.text.push(c),
            _ => words.push(Word {
                text: c.into(),
                folded: String::new(),
                is_glued: last.is_some(),
            }),
        }
        last = kind;
    }
    for word in &mut words {
        word.folded = folded(&word.text);
    }
    words
}

/// A browser or Windows ends the name of a second copy in «(2)», which is no task's number.
fn without_copy_number(name: &str) -> &str {
    let cut = name
        .trim_end()
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    match cut {
        Some((start, number)) if number.parse::<u32>().is_ok() => start,
        _ => name,
    }
}

/// One folder, archive or file of a path.
#[derive(Default)]
pub struct Part {
    /// What is left once all else is taken out, with its numbers.
    rest: Vec<Word>,
    /// From 1. They are named outright: by a word before the number, an id or a title.
    pub tasks: Vec<usize>,
    pub variant: Option<usize>,
}

impl Part {
    pub fn has_name(&self) -> bool {
        self.rest
            .iter()
            .any(|word| word.number().is_none() && word.text.chars().count() > 1)
    }

    /// Whether the word at this index is a number that may be a task's.
    fn is_free_number(&self, index: usize) -> bool {
        let is_class = self
            .rest
            .get(index + 1)
            .is_some_and(|next| next.is_glued && next.text.chars().count() == 1);
        let is_pupils = index > 0 && self.rest[index - 1].is_among(&PUPIL_WORDS);
        self.rest[index].number().is_some() && !is_class && !is_pupils
    }

    /// Takes out the numbers that may be a task's. One glued to a name yields to one that is not.
    pub fn take_numbers(&mut self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.rest.len())
            .filter(|&index| self.is_free_number(index))
            .collect();
        if places.iter().any(|&index| !self.rest[index].is_glued) {
            places.retain(|&index| !self.rest[index].is_glued);
        }
        places
            .into_iter()
            .rev()
            .filter_map(|index| self.rest.remove(index).number())
            .collect()
    }

    pub fn name(&self) -> String {
        let spaced = |word: &Word| format!("{}{}", if word.is_glued { "" } else { " " }, word.text);
        self.rest
            .iter()
            .map(spaced)
            .collect::<String>()
            .trim()
            .into()
    }
}

/// Reads the parts of paths against one homework.
pub struct Reader {
    /// The words of each id and title, the longest first, with its task's number.
    names: Vec<(Vec<String>, usize)>,
}

impl Reader {
    pub fn new(homework: &Homework) -> Self {
        let mut names = Vec::new();
        for (number, item) in (1..).zip(&homework.items) {
            let titles = item.versions.iter().map(|task| task.title.clone());
            for name in titles.chain([short_id(&item.id)]) {
                let own = words(&name);
                // A task whose file is called «задача 2» need not be the second one.
                if own
                    .iter()
                    .any(|word| word.number().is_none() && !word.is_among(&TASK_WORDS))
                {
                    names.push((
                        own.iter()
                            .map(|word| latin_id(&word.text))
                            .collect::<Vec<_>>(),
                        number,
                    ));
                }
            }
        }
        names.sort_by_key(|(own, _)| std::cmp::Reverse(own.len()));
        Self { names }
    }

    pub fn part(&self, text: &str) -> Part {
        let all = words(without_copy_number(text));
        let spelt: Vec<_> = all.iter().map(|word| latin_id(&word.text)).collect();
        let mut part = Part::default();
        let mut index = 0;
        while let Some(word) = all.get(index) {
            if let Some((name, _)) = self
                .names
                .iter()
                .find(|(name, _)| spelt[index..].starts_with(name))
            {
                let namesakes = self.names.iter().filter(|(other, _)| other == name);
                part.tasks.extend(namesakes.map(|(_, number)| number));
                index += name.len();
                continue;
            }
            // The letter of a class, as in «8в», is no keyword, and nor is an initial.
            let next = all.get(index + 1);
            let is_letter = word.text.chars().count() == 1 && word.text != "№";
            let may_be_keyword =
                !is_letter || (!word.is_glued && next.is_some_and(|next| next.is_glued));
            match next.and_then(Word::number).filter(|_| may_be_keyword) {
                Some(number) if word.is_among(&TASK_WORDS) => part.tasks.push(number),
                Some(number) if word.is_among(&VARIANT_WORDS) => part.variant = Some(number),
                Some(_) if word.is_among(&HOMEWORK_WORDS) && index + 2 < all.len() => {}
                _ => {
                    let is_noise = [&NOISE[..], &HOMEWORK_WORDS, &TASK_WORDS]
                        .iter()
                        .any(|noise| word.is_among(noise));
                    if is_letter || !is_noise {
                        part.rest.push(word.clone());
                    }
                    index += 1;
                    continue;
                }
            }
            index += 2;
        }
        part
    }
}

/// The same for two spellings of one name.
pub fn name_key(name: &str) -> Vec<String> {
    let mut key: Vec<_> = words(name).into_iter().map(|word| word.folded).collect();
    key.sort();
    key
}

/// The class list, ready for names to be looked up in it.
pub struct Roll(Vec<Vec<String>>);

impl Roll {
    pub fn new(homework: &Homework) -> Self {
        let folded = |name: &str| words(name).into_iter().map(|word| word.folded).collect();
        Self(
            homework
                .class
                .iter()
                .map(|pupil| folded(&pupil.name))
                .collect(),
        )
    }

    /// The pupils whom this may name: by a whole word, with no capitalised word or initial against.
    pub fn candidates(&self, written: &str) -> Vec<usize> {
        let mut written = words(written);
        let is_class_letter = |word: &Word| {
            word.is_glued && word.text.chars().count() == 1 && word.number().is_none()
        };
        written.retain(|word| !is_class_letter(word));
        let score = |listed: &Vec<String>| {
            let mut left: Vec<_> = listed.iter().collect();
            let mut others = Vec::new();
            for word in &written {
                match left.iter().position(|own| **own == word.folded) {
                    Some(index) => drop(left.remove(index)),
                    None => others.push(word),
                }
            }
            let whole = listed.len() - left.len();
            let is_abridged = |word: &Word| {
                left.iter()
                    .any(|own| own.starts_with(&word.folded) && word.text.chars().count() <= 2)
            };
            let abridged = others
                .iter()
                .filter(|word| word.number().is_none() && is_abridged(word))
                .count();
            let has_surname = listed
                .first()
                .is_some_and(|surname| !left.contains(&surname));
            let is_against = |word: &&Word| match word.number() {
                Some(_) => left.iter().any(|own| own.parse::<usize>().is_ok()),
                None => word.text.starts_with(char::is_uppercase) || !has_surname,
            };
            let is_doubtful = abridged == 0 && !left.is_empty() && others.iter().any(is_against);
            let has_word = listed
                .iter()
                .any(|own| !left.contains(&own) && own.parse::<usize>().is_err());
            (has_word && !is_doubtful && (has_surname || others.is_empty()))
                .then_some(2 * whole + abridged)
        };
        let scores: Vec<_> = self.0.iter().map(score).collect();
        let best = scores.iter().max().copied().flatten();
        (0..scores.len())
            .filter(|&index| best.is_some() && scores[index] == best)
            .collect()
    }
}
