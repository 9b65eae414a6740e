//! Names what a file holds when it is not the text that was asked for.

use crate::base::source::{Source, decode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    Field,
    Picture,
    Document,
    Markup,
    Compiled,
    Binary,
}

impl Content {
    pub fn of(bytes: &[u8]) -> Self {
        const PICTURES: [&[u8]; 4] = [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"RIFF"];
        const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"%PDF", b"\xD0\xCF\x11\xE0", b"{\\rtf"];
        let head = &bytes[..bytes.len().min(4096)];
        let starts = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
        if starts(&PICTURES) || (head.starts_with(b"BM") && head.contains(&0)) {
            return Self::Picture;
        }
        if starts(&DOCUMENTS) {
            return Self::Document;
        }
        let decoded = decode(head, None).0;
        let source = Source::new("", &decoded);
        let text = source.text();
        let controls = text
            .chars()
            .filter(|c| c.is_control() && !c.is_whitespace())
            .count();
        if text.starts_with("#!")
            && text
                .lines()
                .next()
                .is_some_and(|line| line.contains("kumir"))
        {
            Self::Compiled
        } else if controls > 2 + text.len() / 50 || (text.is_empty() && decoded.len() > 8) {
            Self::Binary
        } else if text.trim_start().starts_with("<?xml") {
            Self::Markup
        } else if is_field(text) {
            Self::Field
        } else {
            Self::Text
        }
    }
}

fn is_field(text: &str) -> bool {
    let lines = || {
        text.lines()
            .map(str::trim)
            .filter(|l| !l.is_empty() && !l.starts_with(';'))
    };
    let is_pair = |line: &&str| {
        let words: Vec<_> = line.split_whitespace().collect();
        words.len() == 2 && words.iter().all(|word| word.parse::<u32>().is_ok())
    };
    let is_rule = |line: &&str| line.starts_with("+-") || line.starts_with("+ ");
    lines().take(2).filter(is_pair).count() == 2 || lines().take(8).filter(is_rule).count() >= 2
}
