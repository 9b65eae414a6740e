//! The single steps that may mend a program, each of which undoes one slip that pupils make.

mod borrowed;
mod commands;
mod moves;
mod words;

use super::alignment::Alignment;
use super::listing::{Listing, quoted};
use super::{Change, Origin, Step, likeness};
use crate::base::diagnostic::Edit;
use crate::base::source::{Source, Span};
use crate::base::spelling::folded;
use crate::language::eval::Executable;
use crate::language::library::Builtin;
use crate::language::sema::ir::{Statement, StatementKind, Tree};
use crate::language::sema::uses;
use crate::teaching::task::Task;

/// A whole command counts as no more words than this, however many arguments it has.
const COMMAND_WORDS: usize = 2;
/// Of the program's own names, commands or numbers, so many are tried in each place.
const ALTERNATIVES: usize = 5;

struct Collector<'a> {
    source: &'a Source,
    tree: &'a Tree,
    listing: &'a Listing,
    /// The actors' commands and questions that a pupil may use and that take no arguments.
    builtins: Vec<&'static Builtin>,
    /// Those that the task's statement names.
    numbers: Vec<i32>,
    found: Vec<Step>,
}

pub(super) fn all(
    program: &Executable,
    listing: &Listing,
    alignment: Option<&Alignment>,
    task: &Task,
) -> Vec<Step> {
    let builtins = program.tree.actors.iter().flat_map(|actor| actor.builtins);
    let builtins =
        builtins.filter(|builtin| builtin.parameters.is_empty() && !builtin.is_for_checkers());
    let numbers = likeness::words(&task.statement).filter_map(|word| word.parse().ok());
    let mut collector = Collector {
        source: &program.source,
        tree: &program.tree,
        listing,
        builtins: builtins.collect(),
        numbers: first_few(numbers),
        found: Vec::new(),
    };

    let mut statements = Vec::new();
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| statements.push(statement));
    }
    let mut blocks: Vec<&[Statement]> = program.tree.blocks().map(Vec::as_slice).collect();
    blocks.extend(statements.iter().flat_map(|statement| statement.blocks()));
    // A course's checker is in the tree too.
    let is_own = |statement: &Statement| program.source.is_in_main_file(statement.span);
    statements.retain(|statement| is_own(statement));
    blocks.retain(|block| block.iter().all(is_own));

    for statement in &statements {
        collector.replacements(statement);
    }
    for block in &blocks {
        collector.moves(block);
    }
    for statement in &statements {
        collector.removal_of(statement);
    }
    collector.insertions(&statements);
    if let Some(alignment) = alignment {
        collector.borrow_from(alignment);
    }
    collector.found
}

/// Without repeats.
fn first_few<T: PartialEq>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut few = Vec::new();
    for item in all {
        if few.len() < ALTERNATIVES && !few.contains(&item) {
            few.push(item);
        }
    }
    few
}

fn edit(span: Span, text: impl Into<String>) -> Edit {
    Edit {
        span,
        text: text.into(),
    }
}

/// Whether the two look the same, and only the old one has Latin letters.
fn is_latin_twin(old: &str, new: &str) -> bool {
    let has_latin = |text: &str| text.chars().any(|c| c.is_ascii_alphabetic());
    has_latin(old) && !has_latin(new) && folded(old) == folded(new)
}

fn is_command(statement: &Statement) -> bool {
    use StatementKind::*;
    matches!(
        statement.kind,
        Call(_) | Assign { .. } | Splice { .. } | Input { .. } | Output { .. } | Exit
    )
}

/// The clause that ends a statement: its `кц` or `все`, or else all of it.
fn last_clause(statement: &Statement) -> Span {
    match &statement.kind {
        StatementKind::Branch { end, .. } => *end,
        StatementKind::Loop(repeated) => repeated.end,
        _ => statement.span,
    }
}

impl Step {
    fn rare(&mut self) {
        self.origin = Origin::RareSlip;
    }

    fn sized(&mut self, size: usize) -> &mut Self {
        self.size = size;
        self
    }
}

impl Collector<'_> {
    /// As a common slip of one word.
    fn add(
        &mut self,
        change: Change,
        place: Span,
        advice: String,
        edits: impl Into<Vec<Edit>>,
    ) -> &mut Step {
        let index = self.found.len();
        self.found.push(Step {
            change,
            line: self.source.line(place),
            edits: edits.into(),
            advice,
            size: 1,
            origin: Origin::CommonSlip,
        });
        &mut self.found[index]
    }

    fn quoted(&self, span: Span) -> String {
        quoted(self.source.slice(span))
    }

    /// What a person must be shown to find this piece: itself if it is one name or sign that its
    /// line has once, and else its whole clause.
    fn context_of(&self, piece: Span) -> Span {
        let clauses = &self.listing.clauses;
        let index = clauses.partition_point(|clause| clause.span.end() < piece.end());
        let Some(clause) = clauses.get(index).filter(|own| own.span.contains(piece)) else {
            return piece;
        };
        let text = self.source.slice(piece);
        let is_word = clause.words.iter().any(|word| word.span == piece);
        let line = self.source.slice(self.source.line_around(piece));
        let is_single = likeness::words(line).filter(|&word| word == text).count() <= 1;
        if is_word && is_single {
            piece
        } else {
            clause.span
        }
    }

    fn replace(&mut self, span: Span, text: &str) -> &mut Step {
        let shown = self.context_of(span);
        let before = self.source.slice(shown.before().until(span));
        let after = self.source.slice(span.until(shown.after()));
        let new = quoted(&format!("{before}{text}{after}"));
        let mut advice = format!("замените {} на {new}", self.quoted(shown));
        if is_latin_twin(self.source.slice(span), text) {
            advice += " (нужны русские буквы, а не латинские)";
        }
        let change = if text.parse::<i32>().is_ok() {
            Change::Number
        } else {
            Change::Word
        };
        self.add(change, span, advice, [edit(span, text)])
    }

    fn before(&self, clause: Span, command: &str) -> Edit {
        self.listing.spot_before(clause).insertion(&[command])
    }

    fn after(&self, clause: Span, command: &str) -> Edit {
        self.listing.spot_after(clause).insertion(&[command])
    }

    /// With its lines, if it has them to itself, and else with the `;` beside it.
    fn removal(&self, code: Span) -> Edit {
        let first = self.source.line_around(code);
        let last = self.source.line_around(code.after());
        let before = self.source.slice(first.before().until(code));
        let after = self.source.slice(code.until(last.after()));
        let (start, end) = if let Some(kept) = before.trim_end().strip_suffix(';') {
            (first.start() + kept.len(), code.end())
        } else if let Some(kept) = after.trim_start().strip_prefix(';') {
            (code.start(), last.end() - kept.trim_start().len())
        } else if before.trim().is_empty() && after.trim().is_empty() {
            (first.start().saturating_sub(1), last.end())
        } else {
            (code.start(), code.end())
        };
        edit(Span::new(start, end), "")
    }
}
