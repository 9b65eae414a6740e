//! The program's text. A `TextArea` keeps the lines, the cursor, the selection and the history.

use std::collections::BTreeSet;

use tui_textarea::{CursorMove, TextArea};

use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits::EDITED_LINES;
use crate::base::russian::grouped;
use crate::base::source::Source;
use crate::language::ide::CARET;
use crate::language::template_text::Protected;
use crate::language::{Dialect, ide};

const HISTORY: usize = 10_000;

/// A row and a column, from 0.
pub type TextPosition = (usize, usize);

pub fn can_hold(text: &str) -> bool {
    text.lines().count() <= EDITED_LINES
        && text
            .lines()
            .all(|line| line.chars().count() <= EDITED_LINES)
}

/// What the compiler makes of the present text.
pub struct TooLarge;

impl ToDiagnostic for TooLarge {
    fn describe(&self) -> Diagnostic {
        let most = grouped(EDITED_LINES);
        Diagnostic::new(
            Code::L07,
            format!("достигнут предел редактора: {most} строк, {most} знаков в строке"),
        )
    }
}

pub struct Editor {
    area: TextArea<'static>,
    original: Source,
    dialect: Dialect,
    saved: Vec<String>,
    /// For each action of the person, how many changes the widget's history has.
    done: Vec<usize>,
    undone: Vec<usize>,
    changes: usize,
    /// Lines, from 1.
    pub breakpoints: BTreeSet<usize>,
    /// The first row and column on the screen.
    pub scroll: TextPosition,
    /// The chosen one of the completions, while they are shown.
    pub offer: Option<usize>,
    /// An action that would change one of these is taken back.
    pub protected: Protected,
    pub has_refused: bool,
}

impl Editor {
    pub fn new(source: &Source, dialect: Dialect) -> Self {
        let mut area = TextArea::from(source.text().lines());
        area.set_max_histories(HISTORY);
        area.set_undo_coalescing(false);
        let blank_line = area.lines().iter().position(|line| line == "  ");
        let mut editor = Self {
            saved: area.lines().to_vec(),
            area,
            original: source.clone(),
            dialect,
            done: Vec::new(),
            undone: Vec::new(),
            changes: 0,
            breakpoints: BTreeSet::new(),
            scroll: (0, 0),
            offer: None,
            protected: Protected::default(),
            has_refused: false,
        };
        editor.go_to(blank_line.map_or((0, 0), |row| (row, 2)), false);
        editor
    }

    pub fn lines(&self) -> &[String] {
        self.area.lines()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n") + "\n"
    }

    pub fn cursor(&self) -> TextPosition {
        self.area.cursor()
    }

    pub fn selection(&self) -> Option<(TextPosition, TextPosition)> {
        self.area.selection_range().filter(|(from, to)| from != to)
    }

    pub fn before_cursor(&self) -> String {
        self.lines()[self.cursor().0]
            .chars()
            .take(self.cursor().1)
            .collect()
    }

    pub fn is_changed(&self) -> bool {
        self.saved != self.lines()
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.lines().to_vec();
    }

    pub fn travel(&mut self, way: CursorMove, selecting: bool) {
        match (selecting, self.area.is_selecting()) {
            (true, false) => self.area.start_selection(),
            (false, _) => self.area.cancel_selection(),
            (true, true) => {}
        }
        self.area.move_cursor(way);
    }

    pub fn go_to(&mut self, (row, column): TextPosition, selecting: bool) {
        let short = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        self.travel(CursorMove::Jump(short(row), short(column)), selecting);
    }

    pub fn select_all(&mut self) {
        self.area.select_all();
    }

    /// Does one action of the person, which one undo takes back.
    fn act(&mut self, action: impl FnOnce(&mut Self)) {
        let row = self.selection().map_or(self.cursor(), |(from, _)| from);
        let length = self.lines().len();
        let cursor = self.cursor();
        action(self);
        if self.changes > 0 && !self.protected.is_empty() && !self.protected.are_in(&self.text()) {
            self.area.cancel_selection();
            for _ in 0..std::mem::take(&mut self.changes) {
                self.area.undo();
            }
            self.undone.clear();
            self.go_to(cursor, false);
            self.has_refused = true;
        }
        if self.changes > 0 {
            self.done.push(std::mem::take(&mut self.changes));
            self.undone.clear();
            self.changed(row.min(self.cursor()), length);
        }
    }

    /// Breakpoints below a change move with their lines.
    fn changed(&mut self, (row, column): TextPosition, old_length: usize) {
        let shift = self.lines().len() as isize - old_length as isize;
        let length = self.lines().len();
        let moved = |&line: &usize| {
            if line > row + usize::from(column > 0) {
                line.saturating_add_signed(shift).max(row + 1)
            } else {
                line
            }
        };
        self.breakpoints = self
            .breakpoints
            .iter()
            .map(moved)
            .filter(|&line| line <= length)
            .collect();
    }

    /// Replaces the selection.
    fn put(&mut self, text: &str) {
        self.changes += usize::from(self.selection().is_some()) + usize::from(!text.is_empty());
        self.area.insert_str(text);
    }

    fn replace(&mut self, from: TextPosition, to: TextPosition, text: &str) {
        self.go_to(from, false);
        self.go_to(to, true);
        self.put(text);
    }

    pub fn insert(&mut self, text: &str) {
        let text = self.original.rewritten(text);
        if can_hold(&[&self.text(), text.text()].concat()) {
            self.act(|editor| editor.put(text.text()));
        }
    }

    /// A word that ends a block or an arm moves its line to its place at once.
    pub fn type_in(&mut self, typed: char) {
        let line = format!("{}{typed}", self.before_cursor());
        if ide::outdents(line.trim_start()) {
            self.write(0, &typed.to_string());
        } else {
            self.insert(&typed.to_string());
        }
    }

    /// Erases the selection, or else what lies between the cursor and where `way` leads.
    pub fn erase(&mut self, way: CursorMove) {
        self.act(|editor| {
            if editor.selection().is_none() {
                editor.travel(way, true);
            }
            editor.put("");
        });
    }

    pub fn copy(&mut self) {
        if let Some((from, to)) = self.selection() {
            self.area.copy();
            self.go_to(from, false);
            self.go_to(to, true);
        }
    }

    pub fn cut(&mut self) {
        self.copy();
        self.insert("");
    }

    pub fn copied(&self) -> String {
        self.area.yank_text()
    }

    /// Gives the standard indentation to the rows from `first` to `last`.
    fn indent(&mut self, first: usize, last: usize) {
        // What stands above an algorithm at the left edge has no bearing on its indents.
        let is_header = |line: &String| line.split(' ').next() == Some("алг");
        let start = self.lines()[..first]
            .iter()
            .rposition(is_header)
            .unwrap_or(0);
        let above = self.lines()[start..=last].join("\n") + "\n";
        let indents = ide::indents(&above, self.dialect);
        let mut cursor = self.cursor();
        for (row, &wanted) in (start..=last).zip(&indents).skip(first - start) {
            let blanks = self.lines()[row]
                .chars()
                .take_while(|c| c.is_whitespace())
                .count();
            if blanks != wanted {
                self.replace((row, 0), (row, blanks), &" ".repeat(wanted));
                if row == cursor.0 {
                    cursor.1 = cursor.1.saturating_sub(blanks) + wanted;
                }
            }
        }
        self.go_to(cursor, false);
    }

    pub fn new_line(&mut self) {
        if self.lines().len() < EDITED_LINES {
            self.write(0, "\n");
        }
    }

    /// Puts lines in place of the last `typed` characters, and indents them.
    pub fn write(&mut self, typed: usize, text: &str) {
        self.act(|editor| {
            let (row, column) = editor.selection().map_or(editor.cursor(), |(from, _)| from);
            let (head, tail) = text.split_once(CARET).unwrap_or((text, ""));
            if typed > 0 {
                editor.go_to((row, column.saturating_sub(typed)), true);
            }
            editor.put(head);
            let caret = editor.cursor();
            editor.put(tail);
            let last = editor.cursor().0;
            editor.go_to(caret, false);
            editor.indent(row, last);
        });
    }

    pub fn rewrite(&mut self, text: &str) {
        let cursor = self.cursor();
        let breakpoints = self.breakpoints.clone();
        if text != self.text() {
            self.select_all();
            self.insert(text.trim_end_matches('\n'));
            self.go_to(cursor, false);
            self.breakpoints = breakpoints;
        }
    }

    /// Takes a text that differs in one place, so that the breakpoints below it move with their lines.
    pub fn change_to(&mut self, text: &str, cursor: TextPosition) {
        let pairs = self.lines().iter().zip(text.lines());
        let same_rows = pairs.take_while(|(old, new)| old == new).count();
        if can_hold(text) {
            let length = self.lines().len();
            self.rewrite(text);
            self.changed((same_rows, 0), length);
            self.go_to(cursor, false);
        }
    }

    pub fn undo(&mut self) {
        self.retrace(
            |editor| (&mut editor.done, &mut editor.undone),
            TextArea::undo,
        );
    }

    pub fn redo(&mut self) {
        self.retrace(
            |editor| (&mut editor.undone, &mut editor.done),
            TextArea::redo,
        );
    }

    fn retrace(
        &mut self,
        stacks: fn(&mut Self) -> (&mut Vec<usize>, &mut Vec<usize>),
        step: fn(&mut TextArea<'static>) -> bool,
    ) {
        let length = self.lines().len();
        let (from, to) = stacks(self);
        let Some(changes) = from.pop() else { return };
        to.push(changes);
        self.area.cancel_selection();
        for _ in 0..changes {
            step(&mut self.area);
        }
        self.changed(self.cursor(), length);
    }

    pub fn toggle_breakpoint(&mut self, line: usize) {
        if !self.breakpoints.remove(&line) && line <= self.lines().len() {
            self.breakpoints.insert(line);
        }
    }

    /// Scrolls as little as keeps the cursor, and a few rows around it, in a pane of this size.
    pub fn keep_in_view(&mut self, rows: usize, columns: usize) {
        let (row, column) = self.cursor();
        let margin = (rows / 4).min(2);
        let follow = |first: usize, from: usize, to: usize, size: usize| {
            first.max((to + 1).saturating_sub(size)).min(from)
        };
        let top = follow(
            self.scroll.0,
            row.saturating_sub(margin),
            (row + margin).min(self.lines().len() - 1),
            rows,
        );
        self.scroll = (
            top.min(self.lines().len().saturating_sub(rows)),
            follow(0, column, column, columns),
        );
    }
}
