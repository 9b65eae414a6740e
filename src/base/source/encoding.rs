//! Bytes to text, and back in the form that the file had.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::base::spelling::is_russian;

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
            "cp866" | "ibm866" | "ibm" | "dos" | "oem" | "oem866" | "866" => Ok(Self::Cp866),
            _ => Err("известны кодировки utf-8, utf-16le, utf-16be, cp1251, koi8-r и cp866"),
        }
    }
}

impl Encoding {
    const ALL: [Self; 6] = [
        Self::Utf8,
        Self::Utf16Le,
        Self::Utf16Be,
        Self::Cp1251,
        Self::Koi8R,
        Self::Cp866,
    ];

    /// The encoding that a byte order mark names.
    fn of_mark(bytes: &[u8]) -> Option<Self> {
        let (codec, _) = encoding_rs::Encoding::for_bom(bytes)?;
        Self::ALL
            .into_iter()
            .find(|encoding| encoding.codec() == codec)
    }

    /// The likeliest encoding of bytes that have no byte order mark.
    pub fn guess(bytes: &[u8]) -> Self {
        // KuMir 1 saved UTF-16 with no mark. Its Latin and Russian letters have a high byte of 0 or
        // 4.
        let has_high_bytes_from = |first: usize| {
            let every_other = bytes.iter().skip(first).step_by(2);
            let high_bytes = every_other.filter(|&&byte| byte == 0 || byte == 4);
            high_bytes.count() * 3 > bytes.len()
        };
        if has_high_bytes_from(1) {
            return Self::Utf16Le;
        }
        if has_high_bytes_from(0) {
            return Self::Utf16Be;
        }

        // A program in UTF-8 still runs with a stray byte in a later comment.
        let valid_start = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if valid_start.len() == bytes.len() || valid_start.contains(is_russian) {
            return Self::Utf8;
        }

        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        match detector.guess(Some(b"ru"), Utf8Detection::Deny).name() {
            "KOI8-U" => Self::Koi8R,
            "IBM866" => Self::Cp866,
            // Our users' files are Cyrillic, though a short one can look Western to the detector.
            _ => Self::Cp1251,
        }
    }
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

    /// As `--encoding` takes it.
    pub fn name(self) -> &'static str {
        self.codec().name()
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
        self.codec()
            .decode_without_bom_handling(bytes)
            .0
            .into_owned()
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
    /// Some of the file is not in the text, so saving the text over it would lose that.
    pub has_unread_bytes: bool,
}

impl Saved {
    /// The only form that KuMir 2 reads reliably.
    pub fn for_kumir(self) -> Self {
        Self {
            encoding: Encoding::Utf8,
            byte_order_mark: true,
            ..self
        }
    }

    /// Falls back to marked UTF-8 where the encoding cannot hold the text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let lines = if self.crlf {
            text.replace('\n', "\r\n")
        } else {
            text.to_owned()
        };
        let mark = if self.byte_order_mark {
            self.encoding.mark()
        } else {
            b""
        };
        match self.encoding.encode(&lines) {
            Some(bytes) => [mark, &bytes].concat(),
            None => self.for_kumir().encode(text),
        }
    }
}

/// A byte order mark decides; else the `given` encoding, or else a guess.
pub fn decode(bytes: &[u8], given: Option<Encoding>) -> (String, Saved) {
    let marked = Encoding::of_mark(bytes);
    let encoding = marked.or(given).unwrap_or_else(|| Encoding::guess(bytes));
    let (text, had_errors) = encoding.codec().decode_with_bom_removal(bytes);
    let saved = Saved {
        encoding,
        byte_order_mark: marked.is_some(),
        crlf: text.contains("\r\n"),
        has_unread_bytes: had_errors,
    };
    (text.into_owned(), saved)
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    #[test]
    fn every_form_is_detected_and_written_back() {
        let text = "алг\nнач\n  вывод \"Ёж\"\nкон\n";
        for encoding in [Utf8, Utf16Le, Utf16Be, Cp1251, Koi8R, Cp866] {
            for (marked, crlf) in [(false, false), (true, true)] {
                let byte_order_mark = marked && !encoding.mark().is_empty();
                let saved = Saved {
                    encoding,
                    byte_order_mark,
                    crlf,
                    has_unread_bytes: false,
                };
                let (read, form) = decode(&saved.encode(text), None);
                assert_eq!(read.replace('\r', ""), text);
                assert_eq!(form, saved);
            }
        }
    }

    #[test]
    fn one_bad_byte_does_not_spoil_utf8() {
        let bytes = ["алг\nнач | ".as_bytes(), b"\xff", "\nкон".as_bytes()].concat();
        let (_, saved) = decode(&bytes, None);
        assert_eq!(saved.encoding, Utf8);
        assert!(saved.has_unread_bytes);
    }

    #[test]
    fn text_that_an_encoding_cannot_hold_is_saved_as_utf8() {
        let saved = Saved {
            encoding: Cp866,
            ..Saved::default()
        };
        assert_eq!(saved.encode("≠"), "\u{feff}≠".as_bytes());
    }

    #[test]
    fn short_texts_in_cp1251_are_read_as_such() {
        for text in ["ИВАНОВ", "да", "А Б"] {
            let bytes = Cp1251.encode(text).unwrap();
            assert_eq!(decode(&bytes, None).0, text);
        }
    }
}
