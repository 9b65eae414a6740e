//! Splits the name of a file or a person into words and numbers.

use crate::teaching::homework::people::NameWord;

/// A number after one of these is a part of the name.
const PUPIL_WORDS: &str = "ученик ученица участник пк компьютер pupil student user pc";

/// A run of letters or of digits.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    /// The sign before it. Absent where it is glued to the word before.
    pub sign: Option<char>,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn number(&self) -> Option<usize> {
        self.text.parse().ok()
    }

    pub fn is_glued(&self) -> bool {
        self.sign.is_none()
    }

    pub fn is_letter(&self) -> bool {
        self.text.chars().count() == 1 && self.text.starts_with(char::is_alphabetic)
    }

    /// `words` stand between spaces.
    pub fn is_among(&self, words: &str) -> bool {
        let own = self.text.to_lowercase();
        words.split(' ').any(|word| word == own)
    }
}

pub fn words(text: &str) -> Vec<Word> {
    let is_part = |c: char| c.is_alphanumeric() || c == '№';
    let kind = |c: char| (c.is_ascii_digit(), c == '№');
    let mut words: Vec<Word> = Vec::new();
    let mut last = ' ';
    for c in text.chars() {
        // «ИвановИван» is two words.
        let goes_on =
            is_part(last) && kind(last) == kind(c) && !(last.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !is_part(c) => {}
            Some(word) if goes_on => word.text.push(c),
            _ => words.push(Word {
                text: c.into(),
                sign: (!is_part(last)).then_some(last),
            }),
        }
        last = c;
    }
    words
}

pub fn joined(words: &[Word]) -> String {
    let spaced = |word: &Word| format!("{}{}", if word.is_glued() { "" } else { " " }, word.text);
    words.iter().map(spaced).collect::<String>().trim().into()
}

/// The class that the first two words name, as in «8а» or «8-Б».
pub fn class(words: &[Word]) -> Option<String> {
    let [year, letter, rest @ ..] = words else {
        return None;
    };
    let year = year.number().filter(|&year| year <= 11)?;
    // «1в2» has a variant, and «8 В.А.» has initials.
    let goes_on = rest.first().is_some_and(|next| match next.sign {
        None => next.is_number(),
        Some(sign) => sign == '.',
    });
    let is_class = letter.is_glued() || (year > 4 && letter.is_among("а б в г д"));
    (letter.is_letter() && is_class && !goes_on)
        .then(|| format!("{year}{}", NameWord::new(&letter.text).sound))
}

/// The name that the first two words make, as in «ученик 12».
pub fn numbered_pupil(words: &[Word]) -> Option<NameWord> {
    let [word, number, ..] = words else {
        return None;
    };
    let number = number.number().filter(|_| word.is_among(PUPIL_WORDS))?;
    Some(NameWord::new(&format!("{}{number}", word.text)))
}

/// How many of the first words are a date, as in «25.12» or «2024-12-25».
pub fn date_length(words: &[Word]) -> Option<usize> {
    let [first, second, rest @ ..] = words else {
        return None;
    };
    let is_date = first.is_number()
        && second.is_number()
        && matches!(
            (first.text.len(), second.sign, second.text.len()),
            (2, Some('.'), 2) | (4, Some('.' | '-'), 2)
        );
    let has_third = rest.first().is_some_and(|third| {
        third.is_number() && third.sign == second.sign && third.text.len() > 1
    });
    is_date.then_some(2 + usize::from(has_third))
}
