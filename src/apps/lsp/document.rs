//! An open text, and the editor's way of naming places in it: lines from 0, columns in UTF-16.

use std::cell::OnceCell;

use lsp_types::{
    DiagnosticSeverity, NumberOrString, Position, Range, TextDocumentContentChangeEvent,
    TextDocumentItem, TextEdit, Uri,
};
use unicode_normalization::UnicodeNormalization;

use crate::apps::advice::advise;
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::{Source, Span};
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::fixes::analyze_with_fixes;
use crate::teaching::files::{FileSystem, Imports};

const BYTE_ORDER_MARK: char = '\u{feff}';
pub const FILES: Imports = Imports(&Disk);

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub dialect: Dialect,
    /// As the editor has it, with its own line ends.
    text: String,
    line_starts: Vec<usize>,
    analysis: OnceCell<Analysis>,
}

fn line_starts(text: &str) -> Vec<usize> {
    let ends = text
        .match_indices(['\r', '\n'])
        .filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
}

impl Document {
    pub fn new(item: TextDocumentItem, dialect: Dialect) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            dialect,
            line_starts: line_starts(&item.text),
            text: item.text,
            analysis: OnceCell::new(),
        }
    }

    pub fn change(&mut self, changes: Vec<TextDocumentContentChangeEvent>, version: i32) {
        for change in changes {
            let start = change.range.map_or(0, |range| self.offset(range.start));
            let end = change
                .range
                .map_or(self.text.len(), |range| self.offset(range.end));
            self.text.replace_range(start..end.max(start), &change.text);
            self.line_starts = line_starts(&self.text);
        }
        self.version = version;
        self.forget_analysis();
    }

    pub fn forget_analysis(&mut self) {
        self.analysis.take();
    }

    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let path = super::uri::to_path(&self.uri).unwrap_or_default();
            let dialect = Disk.dialect_of(&path, None, self.dialect);
            let name = path.display().to_string();
            // With one kind of line end, the source counts lines as the editor does.
            let lines: Vec<_> = (0..self.line_starts.len())
                .map(|line| self.line(line))
                .collect();
            analyze_with_fixes(Source::new(name, &lines.join("\n")), dialect, &FILES)
        })
    }

    /// Without its end. One past the last is empty.
    fn line(&self, index: usize) -> &str {
        let start = |index: usize| {
            self.line_starts
                .get(index)
                .copied()
                .unwrap_or(self.text.len())
        };
        self.text[start(index)..start(index + 1)].trim_end_matches(['\r', '\n'])
    }

    /// The part of its line before a position, which may be past the line's end.
    fn before(&self, position: Position) -> &str {
        let line = self.line(position.line as usize);
        let mut units = 0;
        let is_reached = |&(_, c): &(usize, char)| {
            units += c.len_utf16();
            units > position.character as usize
        };
        line.char_indices()
            .find(is_reached)
            .map_or(line, |(at, _)| &line[..at])
    }

    fn offset(&self, position: Position) -> usize {
        match self.line_starts.get(position.line as usize) {
            Some(start) => start + self.before(position).len(),
            None => self.text.len(),
        }
    }

    /// The source's line and column, both from 1.
    pub fn line_and_column(&self, position: Position) -> (usize, usize) {
        let before = self.before(position).trim_start_matches(BYTE_ORDER_MARK);
        (position.line as usize + 1, before.nfc().count() + 1)
    }

    pub fn span(&self, position: Position) -> Span {
        let (line, column) = self.line_and_column(position);
        self.analysis().source.place(line, column)
    }

    /// Of the span's start.
    fn position(&self, span: Span) -> Position {
        let source = &self.analysis().source;
        let index = source.line(span) - 1;
        let line = self.line(index);
        let mark = usize::from(index == 0 && line.starts_with(BYTE_ORDER_MARK));
        let before = line.chars().take(source.column(span) - 1 + mark);
        Position::new(
            index as u32,
            before.map(char::len_utf16).sum::<usize>() as u32,
        )
    }

    /// A span in another file stands for the line that brings that file in.
    pub fn range(&self, span: Span) -> Range {
        let span = self.analysis().source.in_main_file(span);
        Range::new(self.position(span), self.position(span.after()))
    }

    pub fn whole(&self) -> Range {
        let last = self.line_starts.len() - 1;
        let end = Position::new(last as u32, self.line(last).encode_utf16().count() as u32);
        Range::new(Position::default(), end)
    }

    pub fn with_own_line_ends(&self, text: &str) -> String {
        if self.text.contains("\r\n") {
            text.replace('\n', "\r\n")
        } else {
            text.into()
        }
    }

    pub fn edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        let edit =
            |edit: &Edit| TextEdit::new(self.range(edit.span), self.with_own_line_ends(&edit.text));
        edits.iter().map(edit).collect()
    }

    pub fn diagnostic(&self, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
        let mut message = diagnostic.message.clone();
        if let Some(hint) = advise(diagnostic).hint {
            message += &format!("\nПодсказка: {hint}");
        }
        let is_warning = diagnostic.is_warning();
        lsp_types::Diagnostic {
            range: self.range(diagnostic.span.unwrap_or_default()),
            severity: Some(if is_warning {
                DiagnosticSeverity::WARNING
            } else {
                DiagnosticSeverity::ERROR
            }),
            code: Some(NumberOrString::String(diagnostic.code.name().into())),
            source: Some("alg".into()),
            message,
            ..Default::default()
        }
    }

    pub fn diagnostics(&self) -> Vec<lsp_types::Diagnostic> {
        let diagnostics = self.analysis().diagnostics();
        diagnostics
            .iter()
            .map(|diagnostic| self.diagnostic(diagnostic))
            .collect()
    }
}
