//! One line of a class list: its cells, and what each of them is.

use crate::base::spelling::is_invisible;
use crate::teaching::homework::people::NameWord;

/// A line that has one of these words is about the class, and names no pupil.
const TITLE_WORDS: &str = "список класса учитель преподаватель руководитель всего итого журнал \
    предмет информатика школа сош мбоу маоу гбоу лицей гимназия учебный четверть \
    балл успеваемость посещаемость";
/// So is a line that has no other words.
const HEADER_WORDS: &str =
    "класс кл группа подгруппа дата рождения номер пп вариант мальчики девочки sep";
/// How a cell begins in a line that names a teacher, as in Moodle's list of participants.
const STAFF: [&str; 6] = [
    "учитель",
    "преподаватель",
    "классный",
    "кл. рук",
    "ассистент",
    "teacher",
];
/// The first that a line has stands between its cells.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub fn lower_words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// A line without its ending of the form «: 2». A time, such as 12:30, is no such ending.
pub fn without_variant(line: &str) -> (&str, Option<&str>) {
    let Some((start, end)) = line.rsplit_once(':') else {
        return (line, None);
    };
    let is_time = start.ends_with(is_digit) && end.starts_with(is_digit) && end.len() > 1;
    let is_in_cell = line.contains(DELIMITERS) && variant_in(end).is_none();
    if is_time || is_in_cell {
        return (line, None);
    }
    (start, Some(end.trim()).filter(|end| !end.is_empty()))
}

pub fn cells(line: &str) -> Vec<String> {
    let delimiter = DELIMITERS.into_iter().find(|&sign| line.contains(sign));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter.unwrap_or('\t') as u8)
        .from_reader(line.as_bytes());
    let record = reader
        .records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    record
        .iter()
        .map(|cell| cell.replace(is_invisible, "").trim().into())
        .collect()
}

/// The number in «2», «вариант 2» or «в. 2».
pub fn variant_in(cell: &str) -> Option<usize> {
    let is_variant = lower_words(cell)
        .iter()
        .all(|word| is_among(word, "вариант вар в variant"));
    let digits = cell.trim_matches(|c| !is_digit(c));
    digits.parse().ok().filter(|_| is_variant)
}

/// «Ким Юлия 2» and «Ким Юлия (вариант 2)» as a name and a variant. «Ученик 2» is only a name.
pub fn with_number_apart(cell: &str) -> Option<(&str, &str)> {
    let cuts = cell
        .rmatch_indices(' ')
        .take(4)
        .map(|(at, _)| cell.split_at(at));
    let is_variant = |&(name, end): &(&str, &str)| {
        let has_initial = end.contains("В.");
        variant_in(end).is_some()
            && !is_class(end.trim())
            && !has_initial
            && looks_like_person(name)
    };
    cuts.filter(is_variant).last()
}

/// A cell without a number or a bullet before it, and without dates and addresses.
pub fn name_in(cell: &str) -> String {
    let is_data = |word: &str| {
        let is_long_number =
            !word.contains(char::is_alphabetic) && word.matches(is_digit).count() > 3;
        is_long_number || word.contains('@') || is_among(word, "г.р. г. - – —")
    };
    let words = cell.split(|c: char| c.is_whitespace() || ";,|:\"".contains(c));
    let words = words.filter(|word| !word.is_empty() && !is_data(word));
    let words: Vec<_> = words
        .skip_while(|word| is_class(word) || !word.contains(char::is_alphabetic))
        .collect();
    words
        .join(" ")
        .trim_start_matches(|c: char| !c.is_alphabetic())
        .into()
}

/// As «8А» and «8 Б» are.
pub fn is_class(cell: &str) -> bool {
    cell.starts_with(is_digit) && cell.matches(char::is_alphabetic).count() == 1
}

pub fn looks_like_person(text: &str) -> bool {
    let is_known = |word: NameWord| {
        word.is_first_name() || (word.is_capitalised() && word.looks_like_surname())
    };
    text.split(' ').map(NameWord::new).any(is_known)
}

pub fn is_title(cells: &[String]) -> bool {
    let has_title_word = |cell: &String| {
        lower_words(cell)
            .iter()
            .any(|word| is_among(word, TITLE_WORDS))
    };
    // An export may name the school in each row.
    let is_person = |cell: &String| !has_title_word(cell) && looks_like_person(cell);
    let is_staff = |cell: &String| {
        STAFF
            .iter()
            .any(|role| cell.to_lowercase().starts_with(role))
    };
    let is_empty_word = |word: &String| word.chars().count() == 1 || is_among(word, HEADER_WORDS);
    (cells.iter().take(2).any(has_title_word) && !cells.iter().any(is_person))
        || lower_words(&cells.join(" ")).iter().all(is_empty_word)
        || cells.iter().any(is_staff)
}
