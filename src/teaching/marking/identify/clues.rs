//! What each folder, archive and file of a path says of the pupil, the task and the variant.

use std::collections::HashSet;

use super::words::{self, Word, joined, words};
use crate::teaching::homework::people::NameWord;
use crate::teaching::homework::{Homework, short_id};
use crate::teaching::marking::inbox::is_archive;
use crate::teaching::task::latin_id;

const TASK_WORDS: &str = "задача задание зад з номер № упр упражнение task zadacha zadanie zad z n";
const VARIANT_WORDS: &str = "вариант вар в variant var";
const GROUP_WORDS: &str = "группа подгруппа гр group";
/// A number after one of these is no task's.
const COUNTED_WORDS: &str = "версия попытка копия неделя часть класс version ver v copy try img";
/// Nor is it after these, though a pupil may call the second task «дз 2».
const HOMEWORK_WORDS: &str = "дз домашка работа урок dz hw";
const NOISE: &str = "домашняя домашнее работы задачи задания решение решения программа программы \
    ответ ответы кумир робот новая новый папка раздача сдано архив загрузки почта информатика \
    контрольная самостоятельная практическая документ текстовый файл файлы фото скриншот алгоритм \
    моя мой мои готово готовая исправлено исправленная итог финал от по для без имени названия \
    kumir robot program prog main new final fixed file photo homework downloads desktop onlinetext";
/// Before another word these are no initials.
const SHORT_WORDS: &str = "и в с к у";
/// Moodle names what a pupil has sent «Имя Фамилия_4510_assignsubmission_file_имя файла».
const MOODLE_MARK: &str = "_assignsubmission_";
/// The rest of a name is not looked at.
const MOST_NAME_WORDS: usize = 8;

/// A class, a group or an account. One pupil has one of each kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub kind: String,
    pub value: String,
}

impl Label {
    fn new(kind: &str, value: impl ToString) -> Self {
        Self {
            kind: kind.into(),
            value: value.to_string(),
        }
    }

    pub fn contradicts(&self, other: &Self) -> bool {
        self.kind == other.kind && self.value != other.value
    }
}

/// One folder, archive or file of a path, or a person's name.
#[derive(Default)]
pub struct Part {
    /// The words that may be a person's name.
    pub names: Vec<NameWord>,
    /// As a row of the register would show it.
    pub shown: String,
    /// A pupil's signature or account, which is surely a name.
    pub is_person: bool,
    /// Moodle has named it.
    pub is_account: bool,
    /// It holds the whole class's files.
    pub is_root: bool,
    pub labels: Vec<Label>,
    /// From 1. They are named outright: by a word before the number, an id or a title.
    pub tasks: Vec<usize>,
    /// Those that may be a task's.
    pub numbers: Vec<usize>,
    /// As in «дз 2».
    pub homework: Option<usize>,
    pub variant: Option<usize>,
}

impl Part {
    /// A signature, or a line of the class list.
    pub fn of_person(name: &str) -> Self {
        let mut part = Self {
            shown: name.into(),
            is_person: true,
            ..Self::default()
        };
        let all = words(name);
        let mut index = 0;
        while let Some(word) = all.get(index) {
            if part.take_pair(&all[index..]) {
                index += 1;
            } else if !word.is_number() {
                part.names.push(NameWord::new(&word.text));
            }
            index += 1;
        }
        part.names.truncate(MOST_NAME_WORDS);
        part
    }

    /// Whether the first two words are a class or a numbered pupil.
    fn take_pair(&mut self, words: &[Word]) -> bool {
        if let Some(class) = words::class(words) {
            self.labels.push(Label::new("класс", class));
        } else if let Some(name) = words::numbered_pupil(words) {
            self.names.push(name);
        } else {
            return false;
        }
        true
    }

    /// Whether the first two words are a number and the word that says what it counts.
    fn take_counted(&mut self, words: &[Word]) -> bool {
        let [word, next, ..] = words else {
            return false;
        };
        // «В. 2» is an initial and a number, and «в2» is a variant.
        let may_be_keyword = !word.is_letter() || (!word.is_glued() && next.is_glued());
        match (word.number(), next.number().filter(|_| may_be_keyword)) {
            (_, Some(number)) if word.is_among(TASK_WORDS) => self.tasks.push(number),
            (_, Some(number)) if word.is_among(VARIANT_WORDS) => self.variant = Some(number),
            (_, Some(number)) if word.is_among(GROUP_WORDS) => {
                self.labels.push(Label::new("группа", number))
            }
            (_, Some(number)) if word.is_among(HOMEWORK_WORDS) => self.homework = Some(number),
            (_, Some(_)) if word.is_among(COUNTED_WORDS) => {}
            // In «1 вариант 2» the word belongs to the second number.
            (Some(_), _)
                if words.get(2).is_some_and(Word::is_number) && !next.is_among("класс") =>
            {
                return false;
            }
            (Some(number), _) if next.is_among("вариант вар") => {
                self.variant = Some(number)
            }
            (Some(number), _) if next.is_among(GROUP_WORDS) => {
                self.labels.push(Label::new("группа", number))
            }
            (Some(_), _) if next.is_among("класс кл попытка версия") => {}
            _ => return false,
        }
        true
    }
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

/// Also without a second one, as in «1.kum.txt». «Иванов И.И», «Ivanov.Ivan» and «25.12» have none.
pub fn without_extension(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            let inner = [".kum", ".alg", ".txt", ".work", ".alganswers"]
                .iter()
                .find_map(|inner| stem.strip_suffix(inner));
            inner.unwrap_or(stem)
        }
        _ => name,
    }
}

/// The same for most forms of one word.
fn stem(word: &NameWord) -> &str {
    word.sound.trim_end_matches(['a', 'e', 'i', 'o', 'u'])
}

pub fn is_online_text(path: &str) -> bool {
    path.contains(&format!("{MOODLE_MARK}onlinetext")) && path.ends_with(".html")
}

/// Reads paths against one homework.
pub struct PathReader {
    /// The words of each id and title, the longest first, with its task's number.
    titles: Vec<(Vec<String>, usize)>,
    /// The stems of the words of the homework, after which pupils name their files.
    topics: HashSet<String>,
    /// The sounds of the words of the class list.
    listed: HashSet<String>,
    has_one_task: bool,
}

impl PathReader {
    pub fn new(homework: &Homework) -> Self {
        let name_words = |text: &str| {
            words(text)
                .into_iter()
                .map(|word| NameWord::new(&word.text))
        };
        let mut titles = Vec::new();
        let mut topics: Vec<_> = name_words(&homework.title).collect();
        for (number, item) in (1..).zip(&homework.items) {
            topics.extend(name_words(&item.versions[0].title));
            topics.extend(name_words(&item.versions[0].statement));
            let names = item.versions.iter().map(|task| task.title.clone());
            for name in names.chain([short_id(&item.id)]) {
                let own = words(&name);
                // A task whose file is called «задача 2» need not be the second one.
                if own
                    .iter()
                    .any(|word| !word.is_number() && !word.is_among(TASK_WORDS))
                {
                    titles.push((
                        Vec::from_iter(own.iter().map(|word| latin_id(&word.text))),
                        number,
                    ));
                }
            }
        }
        titles.sort_by_key(|(own, _)| std::cmp::Reverse(own.len()));
        let listed = homework
            .class
            .iter()
            .flat_map(|pupil| name_words(&pupil.name));
        Self {
            titles,
            topics: topics
                .iter()
                .map(stem)
                .filter(|stem| stem.len() > 3)
                .map(str::to_owned)
                .collect(),
            listed: listed.map(|word| word.sound).collect(),
            has_one_task: homework.items.len() == 1,
        }
    }

    /// The file comes first, and then each folder around it.
    pub fn parts(&self, path: &str) -> Vec<Part> {
        let segments: Vec<_> = path.split('/').collect();
        let mut parts = Vec::new();
        for (index, &segment) in segments.iter().enumerate() {
            let is_file = index + 1 == segments.len();
            let mut text = if is_file || is_archive(segment) {
                without_extension(segment)
            } else {
                segment
            };
            if let Some((account, rest)) = text.split_once(MOODLE_MARK) {
                let (name, id) = account.rsplit_once('_').unwrap_or((account, ""));
                let mut person = self.part(name, false);
                person.is_person = true;
                person.is_account = true;
                // An id is the same only within one export.
                person
                    .labels
                    .push(Label::new(&segments[..index].join("/"), id));
                parts.push(person);
                text = rest.split_once('_').map_or("", |(_, file)| file);
            }
            parts.push(self.part(text, is_file));
        }
        parts.reverse();
        parts
    }

    pub fn part(&self, text: &str, is_file: bool) -> Part {
        let all = words(without_copy_number(text));
        let spelt: Vec<_> = all.iter().map(|word| latin_id(&word.text)).collect();
        let has_capital = all.iter().any(|word| {
            self.is_name(word, false)
                && word.text.starts_with(char::is_uppercase)
                && !word.is_letter()
        });
        let mut part = Part::default();
        let mut kept = Vec::new();
        let mut numbers = Vec::new();
        let mut index = 0;
        while let Some(word) = all.get(index) {
            let rest = &all[index..];
            let title = self
                .titles
                .iter()
                .find(|(title, _)| spelt[index..].starts_with(title));
            index += if let Some((title, _)) = title {
                let namesakes = self.titles.iter().filter(|(other, _)| other == title);
                part.tasks.extend(namesakes.map(|(_, number)| number));
                title.len()
            } else if let Some(length) = words::date_length(rest) {
                length
            } else if part.take_pair(rest) {
                kept.extend_from_slice(&rest[..2]);
                2
            } else if part.take_counted(rest) {
                2
            } else {
                let is_short_word = SHORT_WORDS.contains(&word.text)
                    && rest
                        .get(1)
                        .is_some_and(|next| !next.is_number() && !next.is_letter());
                if word.is_number() {
                    numbers.push(kept.len());
                    kept.push(word.clone());
                } else if !is_short_word && self.is_name(word, has_capital) {
                    part.names.extend(self.name_words(word));
                    kept.push(word.clone());
                }
                1
            };
        }

        // A number that is glued to a name yields to one that is not.
        if numbers.iter().any(|&place| !kept[place].is_glued()) {
            numbers.retain(|&place| !kept[place].is_glued());
        }
        for place in numbers.into_iter().rev() {
            part.numbers
                .extend(kept[place].number().filter(|&number| number < 100));
            if is_file && !self.has_one_task {
                kept.remove(place);
            }
        }
        if part.names.iter().all(NameWord::is_initial) {
            part.names.clear();
        }
        part.names.truncate(MOST_NAME_WORDS);
        part.shown = joined(&kept);
        part
    }

    /// Beside a name with a capital, a word with none must look like a name to count.
    fn is_name(&self, word: &Word, has_capital: bool) -> bool {
        let name = NameWord::new(&word.text);
        let noise = [
            NOISE,
            TASK_WORDS,
            VARIANT_WORDS,
            GROUP_WORDS,
            COUNTED_WORDS,
            HOMEWORK_WORDS,
        ];
        if word.is_number() || (!word.is_letter() && noise.iter().any(|noise| word.is_among(noise)))
        {
            return false;
        }
        if word.is_letter() || name.is_first_name() || self.listed.contains(&name.sound) {
            return true;
        }
        let is_topic = self.topics.contains(stem(&name));
        match (name.is_capitalised(), name.looks_like_surname()) {
            (true, true) => true,
            (false, false) => !is_topic && !has_capital,
            _ => !is_topic,
        }
    }

    /// «ИП» is two initials.
    fn name_words(&self, word: &Word) -> Vec<NameWord> {
        let whole = NameWord::new(&word.text);
        let are_initials =
            word.text.chars().count() == 2 && word.text.chars().all(char::is_uppercase);
        if are_initials && !self.listed.contains(&whole.sound) {
            return word
                .text
                .chars()
                .map(|letter| NameWord::new(&letter.to_string()))
                .collect();
        }
        vec![whole]
    }
}
