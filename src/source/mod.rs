//! Bytes to text, and positions in that text.
//!
//! A [`Source`] always has `\n` line ends and composed letters, whatever the file had.

mod content;
mod encoding;

pub use content::Content;
pub use encoding::{Encoding, Saved, decode};

/// A range of bytes in a [`Source`], on character boundaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self::new(self.start(), last.end())
    }

    /// What lies between this span and a later one.
    pub fn until(self, next: Self) -> Self {
        Self::new(self.end(), next.start())
    }

    pub fn before(self) -> Self {
        Self { start: self.start, end: self.start }
    }

    pub fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// A named text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
    saved: Saved,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self::with_form(name.into(), text, Saved::default())
    }

    /// Detects the encoding unless one is given.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8], encoding: Option<Encoding>) -> Self {
        let (text, saved) = decode(bytes, encoding);
        Self::with_form(name.into(), &text, saved)
    }

    /// Another text for the same file.
    pub fn rewritten(&self, text: &str) -> Self {
        Self::with_form(self.name.clone(), text, self.saved)
    }

    pub fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    fn with_form(name: String, text: &str, saved: Saved) -> Self {
        let text = encoding::normalise(text);
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { name, text, line_starts, saved }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn saved(&self) -> Saved {
        self.saved
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start()..span.end()).unwrap_or_default()
    }

    /// The span of `part`, which is a slice of this text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        Span::new(start, start + part.len())
    }

    /// The line where `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start())
    }

    /// The column where `span` starts, in characters from 1.
    pub fn column(&self, span: Span) -> usize {
        let line = self.line_span(self.line(span));
        self.slice(line.before().until(span)).chars().count() + 1
    }

    /// A line, counted from 1, without its end.
    pub fn line_span(&self, line: usize) -> Span {
        let start = self.line_starts.get(line.saturating_sub(1)).copied();
        let end = self.line_starts.get(line).map(|next| next.saturating_sub(1));
        Span::new(start.unwrap_or(self.text.len()), end.unwrap_or(self.text.len()))
    }

    /// The width of the blank start of the line where `span` starts.
    pub fn indent(&self, span: Span) -> usize {
        let line = self.slice(self.line_span(self.line(span)));
        let blanks = line.chars().take_while(|c| c.is_whitespace()).take(1000);
        blanks.map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }
}
