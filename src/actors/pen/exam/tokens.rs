//! The words, numbers and signs of the notation.

use std::ops::Range;

use logos::Logos;

/// Any other character is a sign. Sites hide soft hyphens inside words.
#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n\u{a0}\u{ad}\u{2009}\u{200b}\u{202f}°]+")]
pub enum Kind {
    #[regex(r"[a-zA-Zа-яА-ЯёЁ][a-zA-Zа-яА-ЯёЁ\u{ad}]*")]
    Word,
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    Number,
}

pub struct Token {
    pub kind: Option<Kind>,
    /// In small letters, with plain dashes, and `е` for `ё`.
    pub text: String,
    pub place: Range<usize>,
}

impl Token {
    pub fn is_number(&self) -> bool {
        self.kind == Some(Kind::Number)
    }

    /// One that may stand for an unknown number. Russian words of one letter do not.
    pub fn is_letter(&self) -> bool {
        self.kind == Some(Kind::Word) && (self.text.len() == 1 || self.text == "х")
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let token = |(kind, place): (Result<Kind, ()>, Range<usize>)| Token {
        kind: kind.ok(),
        text: text[place.clone()]
            .to_lowercase()
            .replace('\u{ad}', "")
            .replace('ё', "е")
            .replace(['−', '–', '—', '‑'], "-")
            .replace(['×', '·'], "*"),
        place,
    };
    Kind::lexer(text).spanned().map(token).collect()
}
