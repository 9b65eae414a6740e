//! Compares what a child has typed with a key. Layout, case and spelling of numbers are free.

use unicode_normalization::UnicodeNormalization;

use crate::base::spelling::{folded, is_invisible};

const YES: &str = "да yes true истина верно";
const NO: &str = "нет no false ложь неверно";
const NUMERALS: &str = "ноль один два три четыре пять шесть семь восемь девять десять";
/// These count only where the key has them.
const PUNCTUATION: &str = ".:()[]{}\"'«»“”=!?_";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// With a point, and no spare zeros after it.
    Number(String),
    Word(String),
    Sign(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Right,
    /// From this token of the key, which may be the one past its last.
    Wrong(usize),
    Unsure(&'static str),
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|own| folded(own) == word)
}

impl Token {
    fn word(text: &str) -> Self {
        let word = folded(text);
        Self::Word(match word {
            _ if is_among(&word, YES) => folded("да"),
            _ if is_among(&word, NO) => folded("нет"),
            _ => word,
        })
    }

    fn number(text: &str) -> Self {
        let text = text.replace(',', ".");
        let text = match text.contains('.') {
            true => text.trim_end_matches('0').trim_end_matches('.'),
            false => &text,
        };
        Self::Number(if text == "-0" { "0" } else { text }.into())
    }

    pub fn is_among(&self, words: &str) -> bool {
        matches!(self, Self::Word(word) if is_among(word, words))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    fn is_punctuation(&self) -> bool {
        matches!(self, Self::Sign(sign) if PUNCTUATION.contains(*sign))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(text) | Self::Word(text) => text.clone(),
            Self::Sign(sign) => sign.to_string(),
        }
    }
}

/// Each token with the number of characters before it. Spaces, commas and semicolons only part
/// them, but for a comma between digits where `comma_is_point`.
pub fn placed_tokens(text: &str, comma_is_point: bool) -> Vec<(usize, Token)> {
    let plain = |c| if "−–—".contains(c) { '-' } else { c };
    let letters: Vec<_> = text
        .nfc()
        .filter(|&c| !is_invisible(c))
        .map(plain)
        .collect();
    let is_digit = |index: usize| letters.get(index).is_some_and(char::is_ascii_digit);
    let end_of = |from: usize, holds: fn(&char) -> bool| {
        from + letters[from..].iter().take_while(|c| holds(c)).count()
    };
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(&first) = letters.get(start) {
        let mut end = start + 1;
        if is_digit(start) || (first == '-' && is_digit(start + 1)) {
            end = end_of(end, char::is_ascii_digit);
            let is_point = |c: &char| *c == '.' || (*c == ',' && comma_is_point);
            if letters.get(end).is_some_and(is_point) && is_digit(end + 1) {
                end = end_of(end + 1, char::is_ascii_digit);
            }
            tokens.push((
                start,
                Token::number(&String::from_iter(&letters[start..end])),
            ));
        } else if first.is_alphabetic() {
            end = end_of(end, |c| c.is_alphabetic());
            tokens.push((start, Token::word(&String::from_iter(&letters[start..end]))));
        } else if !first.is_whitespace() && !",;".contains(first) {
            tokens.push((start, Token::Sign(first)));
        }
        start = end;
    }
    tokens
}

pub fn tokens(text: &str, comma_is_point: bool) -> Vec<Token> {
    let placed = placed_tokens(text, comma_is_point).into_iter();
    placed.map(|(_, token)| token).collect()
}

pub fn has_content(text: &str) -> bool {
    !tokens(text, false).is_empty()
}

fn without(tokens: &[Token], is_dropped: impl Fn(&Token) -> bool) -> Vec<Token> {
    let kept = tokens.iter().filter(|token| !is_dropped(token));
    kept.cloned().collect()
}

/// Absent where the text is neither a yes nor a no.
pub fn is_yes(text: &str) -> Option<bool> {
    match &without(&tokens(text, false), Token::is_punctuation)[..] {
        [word] if word.is_among(YES) => Some(true),
        [word] if word.is_among(NO) => Some(false),
        _ => None,
    }
}

pub fn first_difference(key: &[Token], typed: &[Token]) -> usize {
    key.iter().zip(typed).take_while(|(a, b)| a == b).count()
}

/// Whether the longer is the shorter with words or signs of another kind put in.
fn is_with_extras(shorter: &[Token], longer: &[Token]) -> bool {
    let is_extra = |token: &Token| !token.is_number() && !shorter.contains(token);
    without(longer, is_extra) == shorter
}

fn is_rounded(key: &Token, typed: &Token) -> bool {
    let (Token::Number(exact), Token::Number(short)) = (key, typed) else {
        return key == typed;
    };
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, own)| own.len());
    let (Ok(a), Ok(b)) = (exact.parse::<f64>(), short.parse::<f64>()) else {
        return false;
    };
    let unit = libm::pow(10.0, -(decimals(short) as f64));
    let is_shorter = (1..decimals(exact)).contains(&decimals(short)) && decimals(exact) > 2;
    // It may be cut off, or rounded.
    let is_near = exact.starts_with(short.as_str()) || (a - b).abs() < 0.51 * unit;
    exact == short || (is_shorter && is_near)
}

/// Why tokens that differ from the key's may still mean it.
fn doubt(key: &[Token], typed: &[Token]) -> Option<&'static str> {
    let joined = |tokens: &[Token]| {
        let bare = without(tokens, Token::is_punctuation);
        String::from_iter(bare.iter().map(Token::text))
    };
    let has_numbers = |tokens: &[Token]| tokens.iter().any(Token::is_number);
    let is_word = |token: &Token| matches!(token, Token::Word(_));
    let mut pairs = key.iter().zip(typed);
    if !joined(key).is_empty() && joined(key) == joined(typed) {
        Some("ответ отличается от верного только пробелами или знаками препинания")
    } else if key.len() == typed.len() && pairs.all(|(key, typed)| is_rounded(key, typed)) {
        Some("число в ответе округлено")
    } else if is_with_extras(key, typed) {
        Some("верный ответ есть, но рядом с ним написано что-то ещё")
    } else if has_numbers(typed) && is_with_extras(typed, key) {
        Some("числа в ответе верные, но нет слов или знаков, которые печатает программа")
    } else if key.iter().all(Token::is_number) && typed.iter().any(is_word) && !has_numbers(typed) {
        Some("вместо чисел написаны слова")
    } else {
        None
    }
}

fn numeral(token: &Token) -> Option<Token> {
    let number = NUMERALS.split(' ').position(|word| token.is_among(word))?;
    Some(Token::Number(number.to_string()))
}

/// `fillers` are words that may stand beside the answer, such as «раза».
pub fn compare(key_text: &str, typed_text: &str, fillers: &str) -> Comparison {
    if let Some(wanted) = is_yes(key_text) {
        let by_sign = match typed_text.trim() {
            "+" | "д" | "Д" => Some(true),
            "-" | "н" | "Н" => Some(false),
            _ => None,
        };
        return match is_yes(typed_text).or(by_sign) {
            Some(given) if given == wanted => Comparison::Right,
            Some(_) => Comparison::Wrong(0),
            None => Comparison::Unsure("нужно «да» или «нет», а написано другое"),
        };
    }
    let key = tokens(key_text, false);
    let is_spare =
        |token: &Token| (token.is_punctuation() || token.is_among(fillers)) && !key.contains(token);
    // «2,5» is one number or two, and the key tells which.
    let readings = [false, true].map(|comma_is_point| {
        match &without(&tokens(typed_text, comma_is_point), is_spare)[..] {
            [word] if !key.contains(word) && key.iter().all(Token::is_number) => {
                vec![numeral(word).unwrap_or_else(|| word.clone())]
            }
            typed => typed.to_vec(),
        }
    });
    if readings.contains(&key) {
        return Comparison::Right;
    }
    let parted = Vec::from_iter(key.iter().map(Token::text))
        .join(" ")
        .replace('.', " ");
    let is_mixed = readings[0] == tokens(&parted, false);
    let mut doubts = readings.iter().filter_map(|typed| doubt(&key, typed));
    let mixed = is_mixed.then_some("непонятно, какие запятые разделяют числа");
    if let Some(doubt) = doubts.next().or(mixed) {
        return Comparison::Unsure(doubt);
    }
    let differences = readings.iter().map(|typed| first_difference(&key, typed));
    Comparison::Wrong(differences.max().unwrap_or(0))
}
