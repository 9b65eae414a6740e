//! Detects how a text file was saved, and saves text the same way.

use std::str::FromStr;

use unicode_normalization::{UnicodeNormalization, is_nfc};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
    Cp1251,
    Koi8R,
    Cp866,
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "utf8" | "utf" | "linux" => Ok(Self::Utf8),
            "utf16" | "utf16le" | "unicode" | "юникод" => Ok(Self::Utf16Le),
            "utf16be" => Ok(Self::Utf16Be),
            "cp1251" | "windows1251" | "windows" | "win" | "ansi" | "1251" => Ok(Self::Cp1251),
            "koi8r" | "koi8" | "кои8" | "кои8р" => Ok(Self::Koi8R),
            "cp866" | "ibm866" | "dos" | "oem" | "866" => Ok(Self::Cp866),
            _ => Err("известны кодировки utf-8, utf-16le, utf-16be, cp1251, koi8-r и cp866"),
        }
    }
}

impl Encoding {
    fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
            Self::Cp1251 => encoding_rs::WINDOWS_1251,
            Self::Koi8R => encoding_rs::KOI8_R,
            Self::Cp866 => encoding_rs::IBM866,
        }
    }

    fn mark(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"\xEF\xBB\xBF",
            Self::Utf16Le => b"\xFF\xFE",
            Self::Utf16Be => b"\xFE\xFF",
            _ => b"",
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        self.codec().decode_without_bom_handling(bytes).0.into_owned()
    }

    /// `None` where the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            _ => {
                let (bytes, _, lossy) = self.codec().encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
        }
    }
}

/// The form in which a file held its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    pub encoding: Encoding,
    pub byte_order_mark: bool,
    pub crlf: bool,
}

impl Saved {
    /// The only form that KuMir 2 reads reliably.
    pub fn for_kumir(self) -> Self {
        Self { encoding: Encoding::Utf8, byte_order_mark: true, ..self }
    }

    /// Falls back to marked UTF-8 where the encoding cannot hold the text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let lines = if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        let mark = if self.byte_order_mark { self.encoding.mark() } else { b"" };
        match self.encoding.encode(&lines) {
            Some(bytes) => [mark, &bytes].concat(),
            None => self.for_kumir().encode(text),
        }
    }
}

pub fn decode(bytes: &[u8], given: Option<Encoding>) -> (String, Saved) {
    let marked = [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be]
        .into_iter()
        .find(|encoding| bytes.starts_with(encoding.mark()));
    let encoding = marked.or(given).unwrap_or_else(|| detect(bytes));
    let text = encoding.decode(&bytes[marked.map_or(0, |marked| marked.mark().len())..]);
    let crlf = text.contains("\r\n");
    (text, Saved { encoding, byte_order_mark: marked.is_some(), crlf })
}

fn detect(bytes: &[u8]) -> Encoding {
    // Russian UTF-16 often passes as UTF-8, so it is tried first: every other byte is 0 or 4.
    let mostly_high_bytes = |first: usize| {
        let high = bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0 || byte == 4);
        high.count() * 3 > bytes.len()
    };
    if mostly_high_bytes(1) {
        return Encoding::Utf16Le;
    }
    if mostly_high_bytes(0) {
        return Encoding::Utf16Be;
    }
    if str::from_utf8(bytes).is_ok() {
        return Encoding::Utf8;
    }
    // The last of equals wins, so the likeliest encoding stands last.
    [Encoding::Utf8, Encoding::Cp866, Encoding::Koi8R, Encoding::Cp1251]
        .into_iter()
        .max_by_key(|encoding| russianness(&encoding.decode(bytes)))
        .unwrap_or_default()
}

/// Common words decide. Without any, as in a field, letters do; a lone capital is a cell's name.
fn russianness(text: &str) -> usize {
    const COMMON: [&str; 16] = [
        "алг",
        "нач",
        "кон",
        "нц",
        "кц",
        "если",
        "все",
        "пока",
        "вывод",
        "цел",
        "вправо",
        "влево",
        "вверх",
        "вниз",
        "закрасить",
        "поле",
    ];
    let score = |word: &str| match word {
        "А" | "Б" | "В" => 3,
        _ if COMMON.contains(&word.to_lowercase().as_str()) => 100,
        _ => word.chars().map(letter_score).sum(),
    };
    text.split(|c: char| !c.is_alphabetic()).map(score).sum()
}

fn letter_score(letter: char) -> usize {
    match letter {
        'о' | 'е' | 'а' | 'и' | 'н' | 'т' | 'с' => 3,
        'а'..='я' => 2,
        'А'..='Я' => 1,
        _ => 0,
    }
}

/// One kind of line end, composed letters, and nothing after a DOS end-of-file mark.
pub(super) fn normalise(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    let text = text.split_once('\u{1a}').map_or(text, |(before, _)| before);
    let text = text
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace(['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::{Encoding::*, *};

    #[test]
    fn every_form_is_detected_and_written_back() {
        let text = "алг\nнач\n  вывод \"Ёж\"\nкон\n";
        for encoding in [Utf8, Utf16Le, Utf16Be, Cp1251, Koi8R, Cp866] {
            for (marked, crlf) in [(false, false), (true, true)] {
                let byte_order_mark = marked && !encoding.mark().is_empty();
                let saved = Saved { encoding, byte_order_mark, crlf };
                let (read, form) = decode(&saved.encode(text), None);
                assert_eq!((normalise(&read).as_str(), form), (text, saved));
            }
        }
    }

    #[test]
    fn one_bad_byte_does_not_spoil_utf8() {
        let bytes = ["алг\nнач | ".as_bytes(), b"\xff", "\nкон".as_bytes()].concat();
        assert_eq!(decode(&bytes, None).1.encoding, Utf8);
    }

    #[test]
    fn text_that_an_encoding_cannot_hold_is_saved_as_utf8() {
        let saved = Saved { encoding: Cp866, ..Saved::default() };
        assert_eq!(saved.encode("≠"), "\u{feff}≠".as_bytes());
    }

    #[test]
    fn decomposed_letters_and_the_dos_mark_are_normalised() {
        assert_eq!(normalise("мои\u{306}\rвсе\u{308}\r\n\u{1a}junk"), "мой\nвсё\n");
    }
}
