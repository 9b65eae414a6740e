//! Bytes to text, and positions in that text.
//!
//! A [`Source`] always has `\n` line ends and composed letters, whatever the file had. Its lines
//! and columns are still those of the text as the user has it.

mod encoding;
mod span;

use std::collections::HashMap;

pub use encoding::{Encoding, Saved, decode};
pub use span::Span;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// DOS editors put this after the last line.
const END_OF_FILE: char = '\u{1a}';

/// A named text, with the other files that it brings in.
///
/// Those files are stored after the main one, so a span alone tells which file it lies in.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    line_starts: Vec<usize>,
    /// The main file comes first.
    files: Vec<File>,
    saved: Saved,
    /// Where a course's template starts. It and the files after it are the teacher's.
    hidden_from: usize,
    /// The template's lines that the main file repeats, in order, each with its copy's start.
    copies: Vec<(Span, usize)>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    span: Span,
    /// How many lines of other files are stored before it.
    lines_before: usize,
    /// The place in the main file that brought it in.
    origin: Span,
    /// By line from 1: the text as it was written, where composing has changed it.
    written_lines: HashMap<usize, String>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self::with_form(name.into(), text, Saved::default())
    }

    /// Detects the encoding unless one is given.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8], encoding: Option<Encoding>) -> Self {
        let (text, mut saved) = decode(bytes, encoding);
        if let Some((_, rest)) = text.split_once(END_OF_FILE) {
            saved.has_unread_bytes |= rest.contains(|c: char| !c.is_control());
        }
        Self::with_form(name.into(), &text, saved)
    }

    /// The text of a document, which is never saved back over it.
    pub fn extracted(name: impl Into<String>, text: &str) -> Self {
        Self::with_form(
            name.into(),
            text,
            Saved {
                has_unread_bytes: true,
                ..Saved::default()
            },
        )
    }

    /// Another text for the same file.
    pub fn rewritten(&self, text: &str) -> Self {
        Self::with_form(self.name().to_owned(), text, self.saved)
    }

    pub fn renamed(&self, name: String) -> Self {
        Self::with_form(name, self.text(), self.saved)
    }

    /// The same text, once a file holds it and nothing else.
    pub fn saved_whole(&self) -> Self {
        Self {
            saved: Saved {
                has_unread_bytes: false,
                ..self.saved
            },
            ..self.clone()
        }
    }

    fn with_form(name: String, text: &str, saved: Saved) -> Self {
        let mut source = Self {
            text: String::new(),
            line_starts: Vec::new(),
            files: Vec::new(),
            saved,
            hidden_from: usize::MAX,
            copies: Vec::new(),
        };
        let text = with_plain_line_ends(text);
        if is_nfc(&text) {
            source.append(name, &text, Span::default());
            return source;
        }
        source.append(name, &text.nfc().collect::<String>(), Span::default());
        let changed = (1..).zip(text.lines()).filter(|(_, line)| !is_nfc(line));
        source.files[0].written_lines = changed
            .map(|(number, line)| (number, line.to_owned()))
            .collect();
        source
    }

    /// Adds a file that the text at `origin` brings in, and returns the span of all of it.
    pub fn attach(&mut self, file: &Self, origin: Span) -> Span {
        // The gap keeps the end of one file from being the start of the next.
        self.text.push('\n');
        self.append(
            file.name().to_owned(),
            file.text(),
            self.in_main_file(origin),
        )
    }

    /// Adds a course's template, of which a pupil may see only the lines that the main file has
    /// too. Each pair has the index of such a line in the template, and in the main file.
    pub fn attach_hidden(&mut self, template: &Self, copies: &[(usize, usize)]) -> Span {
        let whole = self.attach(template, Span::default());
        let content = |source: &Self, index: usize| {
            source.span_of(source.slice(source.line_span(index + 1)).trim_start())
        };
        let copy = |&(theirs, own): &(usize, usize)| {
            let line = content(template, theirs);
            let line = Span::new(whole.start() + line.start(), whole.start() + line.end());
            (line, content(self, own).start())
        };
        self.copies = copies.iter().map(copy).collect();
        self.hidden_from = whole.start();
        whole
    }

    pub fn has_hidden(&self) -> bool {
        self.hidden_from < usize::MAX
    }

    /// Whether a pupil may not be shown this place.
    #[inline]
    pub fn is_hidden(&self, span: Span) -> bool {
        span.start() >= self.hidden_from && self.copy_of(span).is_none()
    }

    /// The same place in the main file, if it is in a line of the template that is repeated there.
    pub fn copy_of(&self, span: Span) -> Option<Span> {
        let index = self
            .copies
            .partition_point(|(line, _)| line.end() < span.start());
        let &(line, copy) = self.copies.get(index)?;
        let offset = span.start().checked_sub(line.start())?;
        let end = self.line_around(Span::new(copy, copy)).end();
        // The template's line goes on with its marker, and the span may go on past the line.
        let within = |offset: usize| self.text.floor_char_boundary(end.min(copy + offset));
        Some(Span::new(within(offset), within(span.end() - line.start())))
    }

    fn append(&mut self, name: String, text: &str, origin: Span) -> Span {
        let start = self.text.len();
        let span = Span::new(start, start + text.len());
        self.files.push(File {
            name,
            span,
            lines_before: self.line_starts.len(),
            origin,
            written_lines: HashMap::new(),
        });
        self.line_starts.push(start);
        self.line_starts
            .extend(text.match_indices('\n').map(|(at, _)| start + at + 1));
        self.text.push_str(text);
        span
    }

    /// The main file's name.
    pub fn name(&self) -> &str {
        &self.files[0].name
    }

    /// The main file's text.
    pub fn text(&self) -> &str {
        self.slice(self.whole())
    }

    /// The span of all of the main file.
    pub fn whole(&self) -> Span {
        self.files[0].span
    }

    pub fn saved(&self) -> Saved {
        self.saved
    }

    fn file_at(&self, span: Span) -> &File {
        let started = self
            .files
            .partition_point(|file| file.span.start() <= span.start());
        &self.files[started - 1]
    }

    /// The name of the file in which `span` starts.
    pub fn file_name(&self, span: Span) -> &str {
        &self.file_at(span).name
    }

    pub fn is_in_main_file(&self, span: Span) -> bool {
        span.start() <= self.whole().end()
    }

    pub fn is_same_file(&self, first: Span, second: Span) -> bool {
        self.file_at(first).span == self.file_at(second).span
    }

    /// The span itself, or for one in another file the place that brought that file in.
    pub fn in_main_file(&self, span: Span) -> Span {
        if self.is_in_main_file(span) {
            span
        } else {
            self.copy_of(span).unwrap_or(self.file_at(span).origin)
        }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start()..span.end()).unwrap_or_default()
    }

    /// The span of `part`, which is a slice of this text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part
            .as_ptr()
            .addr()
            .saturating_sub(self.text.as_ptr().addr());
        Span::new(start, start + part.len())
    }

    /// The line of its own file where `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.stored_line(span) - self.file_at(span).lines_before
    }

    /// The line of the main file that stands for `span`.
    pub fn main_line(&self, span: Span) -> usize {
        self.line(self.in_main_file(span))
    }

    /// The same for a sentence: «7», or «7 файла lib.kum» outside the main file.
    pub fn line_name(&self, span: Span) -> String {
        let span = self.copy_of(span).unwrap_or(span);
        let line = self.line(span);
        if self.is_in_main_file(span) {
            line.to_string()
        } else {
            format!(
                "{line} файла {}",
                crate::base::russian::quote(self.file_name(span))
            )
        }
    }

    /// The column where `span` starts, from 1, in the characters that the user wrote.
    pub fn column(&self, span: Span) -> usize {
        let column = self.composed_column(span);
        let Some(written) = self.file_at(span).written_lines.get(&self.line(span)) else {
            return column;
        };
        // Composing joins marks to their letters, so the letters before the place are the same.
        let before = self.slice(self.line_around(span).before().until(span));
        let letters_before = before.chars().filter(|&c| !is_combining_mark(c)).count();
        let mut letters = written
            .chars()
            .enumerate()
            .filter(|&(_, c)| !is_combining_mark(c));
        1 + letters
            .nth(letters_before)
            .map_or(written.chars().count(), |(index, _)| index)
    }

    /// The same in the characters of this source's own text.
    pub fn composed_column(&self, span: Span) -> usize {
        let line = self.line_around(span);
        self.slice(line.before().until(span)).chars().count() + 1
    }

    /// The line where `span` starts, without its end.
    pub fn line_around(&self, span: Span) -> Span {
        self.stored_line_span(self.stored_line(span))
    }

    /// A line of the main file, counted from 1, without its end.
    pub fn line_span(&self, line: usize) -> Span {
        let end = self.whole().after();
        if line > self.stored_line(end) {
            end
        } else {
            self.stored_line_span(line.max(1))
        }
    }

    /// The place before a character of the main file. Both numbers start at 1.
    pub fn place(&self, line: usize, column: usize) -> Span {
        let line = self.line_span(line);
        let before = self.slice(line).chars().take(column.saturating_sub(1));
        let offset = line.start() + before.map(char::len_utf8).sum::<usize>();
        Span::new(offset, offset)
    }

    /// The line's number, from 1, among the lines of all the files.
    fn stored_line(&self, span: Span) -> usize {
        self.line_starts
            .partition_point(|&start| start <= span.start())
    }

    fn stored_line_span(&self, line: usize) -> Span {
        let end = self
            .line_starts
            .get(line)
            .map_or(self.text.len(), |next| next - 1);
        Span::new(self.line_starts[line - 1], end)
    }

    /// The width of the blank start of the line where `span` starts.
    pub fn indent(&self, span: Span) -> usize {
        let line = self.slice(self.line_around(span));
        let blanks = line.chars().take_while(|c| c.is_whitespace()).take(1000);
        blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }
}

/// One kind of line end, and nothing after a DOS end-of-file mark.
fn with_plain_line_ends(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    let text = text
        .split_once(END_OF_FILE)
        .map_or(text, |(before, _)| before);
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decomposed_letters_and_the_dos_mark_are_normalised() {
        let source = Source::new("", "мои\u{306} кот\rвсе\u{308}\r\n\u{1a}junk");
        assert_eq!(source.text(), "мой кот\nвсё\n");

        let cat = source.span_of(&source.text()["мой ".len()..]);
        assert_eq!([source.composed_column(cat), source.column(cat)], [5, 6]);
    }

    #[test]
    fn a_span_in_an_attached_file_has_the_name_and_lines_of_that_file() {
        let mut source = Source::new("main", "one\ntwo");
        let origin = source.line_span(2);
        let whole = source.attach(&Source::new("other", "a\nbc"), origin);
        let last = Span::new(whole.end() - 1, whole.end());

        assert_eq!(source.text(), "one\ntwo");
        assert_eq!(source.slice(source.line_around(last)), "bc");
        assert_eq!(source.file_name(last), "other");
        assert_eq!([source.line(last), source.column(last)], [2, 2]);
        assert_eq!(source.in_main_file(last), origin);
    }
}
