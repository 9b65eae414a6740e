//! A data file while a program has it open.
//!
//! It is read whole when opened and written whole when closed, so none is left half written.

use super::Text;
use super::input::Cursor;
use crate::base::source::{Encoding, decode};

pub(super) enum OpenFile {
    Reader(FileReader),
    Writer(FileWriter),
}

pub(super) struct FileReader {
    bytes: Vec<u8>,
    pub cursor: Cursor,
}

impl FileReader {
    pub fn new(bytes: Vec<u8>, encoding: Option<Encoding>) -> Self {
        let cursor = Cursor::new(characters(&bytes, encoding));
        Self { bytes, cursor }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Decodes the file anew. Reading goes on at the same line and column.
    pub fn set_encoding(&mut self, encoding: Option<Encoding>) {
        let text = characters(&self.bytes, encoding);
        let read = &self.cursor.text[..self.cursor.at];
        let lines_read = read.iter().filter(|&&c| c == '\n').count();
        let column = read.iter().rev().take_while(|&&c| c != '\n').count();
        let lines = text.split_inclusive(|&c| c == '\n');
        let line_start: usize = lines.take(lines_read).map(<[char]>::len).sum();
        self.cursor.at = text.len().min(line_start + column);
        self.cursor.text = text;
    }
}

/// Data is not source text: but for Windows' line ends, its characters arrive as they are.
fn characters(bytes: &[u8], encoding: Option<Encoding>) -> Text {
    let (text, _) = decode(bytes, encoding);
    text.replace("\r\n", "\n").chars().collect()
}

pub(super) struct FileWriter {
    pub text: Text,
    pub appends: bool,
    /// Each encoding, after the place in the text from which it holds.
    encodings: Vec<(usize, Encoding)>,
}

impl FileWriter {
    pub fn new(appends: bool, encoding: Option<Encoding>) -> Self {
        Self {
            text: Text::default(),
            appends,
            encodings: vec![(0, encoding.unwrap_or_default())],
        }
    }

    /// What is already written keeps its encoding.
    pub fn set_encoding(&mut self, encoding: Option<Encoding>) {
        let end = self.text.len();
        self.encodings.pop_if(|(start, _)| *start == end);
        self.encodings.push((end, encoding.unwrap_or_default()));
    }

    /// `None` where an encoding lacks one of the characters.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for (index, &(start, encoding)) in self.encodings.iter().enumerate() {
            let end = self
                .encodings
                .get(index + 1)
                .map_or(self.text.len(), |&(next, _)| next);
            bytes.extend(encoding.encode(&String::from_iter(&self.text[start..end]))?);
        }
        Some(bytes)
    }
}
