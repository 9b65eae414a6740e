//! A text as a list of clauses that can be rearranged. What is not touched is written back as it was.

use std::iter::successors;
use std::ops::Range;

use super::{Built, Cursor};
use crate::base::source::Span;
use crate::language::analyze::Analysis;
use crate::language::ide::CARET;
use crate::language::syntax::ClauseRole;
use crate::language::{Dialect, ide};

#[derive(Default, PartialEq)]
pub enum Start {
    /// On the line of the row before it.
    Inline,
    /// A line with its author's indentation.
    Kept(String),
    /// A line that gets the standard indentation.
    #[default]
    Standard,
}

/// A clause with all that follows it up to the next one, or a line that has no clause.
///
/// A block is known by the index of its first row. All but `text` and `start` tell of the text as
/// it was read, so a tap looks first and changes afterwards.
#[derive(Default)]
pub struct Row {
    pub text: String,
    pub start: Start,
    pub role: Option<ClauseRole>,
    pub line: usize,
    /// The characters before it in its line.
    pub margin: usize,
    /// The block whose own word this is.
    pub word_of: Option<usize>,
    /// The innermost block that is open after it.
    pub inside: Option<usize>,
    /// A command may stand right after it.
    pub takes_command: bool,
}

/// A row, and a byte of its text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Caret {
    pub row: usize,
    pub offset: usize,
}

pub struct Draft {
    /// Never empty.
    pub rows: Vec<Row>,
    pub caret: Caret,
}

/// The parser supplies a missing word as a clause of no length.
fn is_written(span: Span) -> bool {
    span != span.after()
}

fn cut_into_rows(analysis: &Analysis) -> Vec<Row> {
    let source = &analysis.source;
    let written = analysis
        .outline
        .iter()
        .filter(|(_, span)| is_written(*span));
    let mut clauses = written.peekable();
    let mut rows = Vec::new();
    for (index, line) in source.text().split('\n').enumerate() {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let mut rest = source.span_of(code);
        let mut row = Row {
            start: Start::Kept(indent.to_owned()),
            line: index + 1,
            margin: indent.chars().count(),
            ..Row::default()
        };
        while let Some(&(role, span)) = clauses.next_if(|(_, span)| span.start() < rest.end()) {
            if row.role.is_some() && span.start() > rest.start() {
                row.text = source.slice(rest.before().until(span)).to_owned();
                rest = Span::new(span.start(), rest.end());
                let next = Row {
                    start: Start::Inline,
                    line: row.line,
                    margin: row.margin + row.text.chars().count(),
                    ..Row::default()
                };
                rows.push(std::mem::replace(&mut row, next));
            }
            row.role = Some(role);
        }
        row.text = source.slice(rest).to_owned();
        rows.push(row);
    }
    rows
}

/// Follows the open blocks, each with its latest word. Returns the block whose word this is.
fn nest(open: &mut Vec<(usize, ClauseRole)>, role: ClauseRole, row: usize) -> Option<usize> {
    use ClauseRole::*;
    match role {
        Module | Header | If | Choice | Loop => open.push((row, role)),
        Begin | Then | Case | Else => open.last_mut()?.1 = role,
        EndModule | End | EndBranch | EndLoop => return open.pop().map(|(block, _)| block),
        Use | Description | Given | Goal | Simple => return None,
    }
    open.last().map(|&(block, _)| block)
}

fn find_blocks(rows: &mut [Row], outline: &[(ClauseRole, Span)]) {
    use ClauseRole::*;
    let has_algorithm = outline.iter().any(|&(role, _)| role == Header);
    let mut is_among_bare_commands = false;
    let mut clauses = outline.iter();
    let mut open = Vec::new();
    for (index, row) in rows.iter_mut().enumerate() {
        if let Some(own) = row.role {
            for &(role, span) in &mut clauses {
                row.word_of = nest(&mut open, role, index);
                if role == own && is_written(span) {
                    break;
                }
            }
            is_among_bare_commands = !has_algorithm && own != Use;
        }
        row.inside = open.last().map(|&(block, _)| block);
        row.takes_command = match open.last() {
            Some((_, word)) => matches!(word, Begin | Then | Case | Else | Loop),
            None => is_among_bare_commands,
        };
    }
}

impl Draft {
    pub fn read(analysis: &Analysis, cursor: Cursor) -> Self {
        let mut rows = cut_into_rows(analysis);
        find_blocks(&mut rows, &analysis.outline);
        let before = cursor.column.saturating_sub(1);
        let is_reached = |row: &Row| match row.start {
            Start::Inline => (row.line, row.margin) < (cursor.line, before),
            _ => row.line <= cursor.line,
        };
        let row = rows.iter().rposition(is_reached).unwrap_or(0);
        let letters = rows[row].text.chars();
        let passed = letters.take(before.saturating_sub(rows[row].margin));
        let offset = passed.map(char::len_utf8).sum();
        Self {
            rows,
            caret: Caret { row, offset },
        }
    }

    /// Where a place of the text that was read is.
    pub fn cursor_at(&self, caret: Caret) -> Cursor {
        let row = &self.rows[caret.row];
        Cursor {
            line: row.line,
            column: row.margin + letters_before(&row.text, caret.offset) + 1,
        }
    }

    pub fn write(&self, dialect: Dialect) -> Built {
        let unindented = self.write_with(&[]);
        self.write_with(&ide::indents(&unindented.text, dialect))
    }

    fn write_with(&self, indents: &[usize]) -> Built {
        let mut lines: Vec<String> = Vec::new();
        let mut cursor = Cursor { line: 1, column: 1 };
        for (index, row) in self.rows.iter().enumerate() {
            let mut line = match &row.start {
                Start::Inline => lines.pop().unwrap_or_default(),
                Start::Kept(indent) => indent.clone(),
                Start::Standard => " ".repeat(indents.get(lines.len()).copied().unwrap_or(0)),
            };
            if index == self.caret.row {
                cursor.line = lines.len() + 1;
                cursor.column += line.chars().count();
                cursor.column += letters_before(&row.text, self.caret.offset);
            }
            line += &row.text;
            lines.push(line);
        }
        let text = lines.join("\n");
        Built { text, cursor }
    }

    pub fn is(&self, row: usize, role: ClauseRole) -> bool {
        self.rows.get(row).is_some_and(|row| row.role == Some(role))
    }

    pub fn is_inline(&self, row: usize) -> bool {
        let row = self.rows.get(row);
        row.is_some_and(|row| row.start == Start::Inline)
    }

    /// The rows of a block's own words, such as `если`, `то` and `все`.
    pub fn words(&self, block: usize) -> impl DoubleEndedIterator<Item = usize> {
        (block..self.rows.len()).filter(move |&row| self.rows[row].word_of == Some(block))
    }

    pub fn word(&self, block: usize, role: ClauseRole) -> Option<usize> {
        self.words(block).find(|&row| self.is(row, role))
    }

    /// The loops and branches that are open after a row, the innermost first.
    pub fn blocks_after(&self, row: usize) -> impl Iterator<Item = usize> {
        use ClauseRole::*;
        let outer = |&block: &usize| self.rows[block.checked_sub(1)?].inside;
        successors(self.rows[row].inside, outer)
            .take_while(|&block| matches!(self.rows[block].role, Some(If | Choice | Loop)))
    }

    pub fn go_to_end_of(&mut self, row: usize) {
        let offset = self.rows[row].text.len();
        self.caret = Caret { row, offset };
    }

    /// Makes a row start a line, if there is such a row.
    fn break_before(&mut self, row: usize) {
        if self.is_inline(row) {
            let before = &mut self.rows[row - 1].text;
            before.truncate(before.trim_end_matches([' ', '\t', ';']).len());
            self.rows[row].start = Start::Standard;
        }
    }

    pub fn put(&mut self, at: usize, rows: Vec<Row>) {
        self.break_before(at);
        self.rows.splice(at..at, rows);
    }

    pub fn take(&mut self, range: Range<usize>) -> Vec<Row> {
        self.break_before(range.start);
        self.break_before(range.end);
        self.rows.drain(range).collect()
    }

    /// The cursor goes to the text's first [`CARET`], or else to its end.
    pub fn insert(&mut self, at: usize, text: &str) {
        let before = text.split(CARET).next().unwrap_or_default();
        self.caret = Caret {
            row: at + before.matches('\n').count(),
            offset: before.rsplit('\n').next().map_or(0, str::len),
        };
        let row = |line: &str| Row {
            text: line.replace(CARET, ""),
            ..Row::default()
        };
        self.put(at, text.split('\n').map(row).collect());
    }

    /// A line above the cursor, which stays where it is.
    pub fn insert_above(&mut self, at: usize, line: &str) {
        let mut caret = self.caret;
        caret.row += usize::from(at <= caret.row);
        self.insert(at, line);
        self.caret = caret;
    }

    pub fn reindent(&mut self, range: Range<usize>) {
        for row in &mut self.rows[range] {
            if row.start != Start::Inline {
                row.start = Start::Standard;
            }
        }
    }
}

fn letters_before(text: &str, offset: usize) -> usize {
    text.char_indices().filter(|&(at, _)| at < offset).count()
}
