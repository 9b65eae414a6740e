//! Small rules of Russian wording.

use std::fmt::Display;
use std::io;

use unicode_normalization::UnicodeNormalization;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A number with its noun: `count(5, ["шаг", "шага", "шагов"])`.
pub fn count(number: usize, [one, few, many]: [&str; 3]) -> String {
    let noun = match (number % 10, number % 100) {
        (_, 11..=14) => many,
        (1, _) => one,
        (2..=4, _) => few,
        _ => many,
    };
    format!("{} {noun}", grouped(number))
}

/// With a capital letter and a full stop, unless it has its own ending.
pub fn sentence(phrase: &str) -> String {
    let mut letters = phrase.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!phrase.ends_with(['.', '!'])).then_some('.');
    first.chain(letters).chain(stop).collect()
}

pub const POINTS: [&str; 3] = ["балл", "балла", "баллов"];
/// As an object: «ушёл на 21 клетку».
pub const BY_CELLS: [&str; 3] = ["клетку", "клетки", "клеток"];

/// Numbers of five digits or more, in groups of three.
pub fn grouped(number: usize) -> String {
    let mut digits = number.to_string();
    if digits.len() > 4 {
        for at in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(at, ' ');
        }
    }
    digits
}

/// One step of a name in the order of a class register.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Ordered {
    Sign(char),
    /// The count of its digits comes first, so that a longer number is greater.
    Number(usize, String),
    /// The flag puts `ё` straight after `е`.
    Letter(char, bool),
}

/// Sorts by the Russian alphabet in either case, with numbers by their value.
pub fn alphabetical(name: &str) -> Vec<Ordered> {
    let letters: Vec<char> = name.to_lowercase().nfc().collect();
    let steps = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let ordered = |step: &[char]| match step[0] {
        '0'..='9' => {
            let digits: String = step.iter().skip_while(|&&digit| digit == '0').collect();
            Ordered::Number(digits.len(), digits)
        }
        'ё' => Ordered::Letter('е', true),
        letter if letter.is_alphabetic() => Ordered::Letter(letter, false),
        sign => Ordered::Sign(sign),
    };
    steps.map(ordered).collect()
}

/// A user's text, safe to print on one line and cut to `width` characters.
pub fn clip(text: &str, width: usize) -> String {
    let mut clipped: String = text.chars().take(width).map(printable).collect();
    if text.chars().nth(width).is_some() {
        clipped.pop();
        clipped.push('…');
    }
    clipped
}

/// Breaks between words, and inside only those that are wider than a line.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() {
            if line.width() + 1 + word.width() <= width {
                line.push(' ');
            } else {
                lines.push(std::mem::take(&mut line));
            }
        }
        for c in word.chars() {
            if line.width() + c.width().unwrap_or(1) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(c);
        }
    }
    lines.push(line);
    lines
}

/// A user's text without the control characters that a terminal would obey. Its lines stay.
pub fn safe(text: &str) -> String {
    text.chars()
        .map(|c| if c == '\n' { c } else { printable(c) })
        .collect()
}

pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\n' => '↵',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    }
}

pub fn quote(text: impl Display) -> String {
    format!("«{}»", clip(&text.to_string(), 60))
}

/// Why the system refused, without its English.
pub fn cause(kind: io::ErrorKind) -> &'static str {
    use io::ErrorKind::*;
    match kind {
        NotFound => "такого файла или папки нет",
        PermissionDenied => "нет прав",
        ReadOnlyFilesystem => "диск открыт только для чтения",
        StorageFull | QuotaExceeded => "на диске нет места",
        FileTooLarge => "файл слишком велик",
        IsADirectory => "это папка, а не файл",
        NotADirectory => "это не папка",
        DirectoryNotEmpty => "папка не пуста",
        AlreadyExists => "это имя уже занято",
        InvalidInput | InvalidFilename => "такое имя недопустимо",
        InvalidData => "файл повреждён",
        ResourceBusy => "файл занят другой программой",
        _ => "система не выполнила операцию",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_has_one_ending() {
        assert_eq!(sentence("не дошёл"), "Не дошёл.");
        assert_eq!(sentence("не дошёл!"), "Не дошёл!");
    }

    #[test]
    fn nouns_agree_with_numbers() {
        let counted = [1, 2, 5, 11, 21, 112, 10_000, 1_000_003]
            .map(|n| count(n, ["клетка", "клетки", "клеток"]))
            .join(", ");
        assert_eq!(
            counted,
            "1 клетка, 2 клетки, 5 клеток, 11 клеток, 21 клетка, 112 клеток, 10 000 клеток, 1 000 \
             003 клетки"
        );
    }
}
