//! The keys of the program's editor.

use crossterm::event::KeyCode;
use tui_textarea::CursorMove;

use super::keys::Key;
use crate::apps::tui::app::App;
use crate::apps::tui::dialog::{Choice, Dialog};
use crate::apps::tui::editor::Editor;
use crate::apps::tui::panes::Places;
use crate::language::ide;
use crate::language::ide::touch::{Built, Cursor, Tap};
use crate::language::ide::{Completion, TEMPLATES};
use crate::language::syntax::layout::INDENT;
use crate::teaching::classroom::Command;

impl App {
    /// A change of the text ends the run and the verification that were of the old one.
    pub fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        change(&mut self.editor);
        self.command(Command::TypeText(self.editor.text()));
    }

    /// Where the program's structure has a place for them, nearest to the cursor.
    pub fn insert_lines(&mut self, text: &str) {
        // The analysis of a long text may trail behind it.
        self.command(Command::SetText(self.editor.text()));
        let view = self.view();
        let (row, column) = self.editor.cursor();
        let cursor = Cursor {
            line: row + 1,
            column: column + 1,
        };
        let tap = Tap::Lines(text.to_owned());
        if let Ok(Built { text, cursor }) =
            tap.apply(view.analysis(), view.lesson().dialect(), cursor)
        {
            self.edit(|editor| editor.change_to(&text, (cursor.line - 1, cursor.column - 1)));
        }
    }

    /// The completions on the screen.
    pub fn offers(&self) -> Vec<Completion> {
        if self.offer.is_none() {
            return Vec::new();
        }
        let (row, column) = self.editor.cursor();
        ide::complete_in(
            self.view().analysis(),
            &self.editor.lines()[row],
            row + 1,
            column + 1,
        )
    }

    pub fn press_in_editor(&mut self, key: Key) {
        let is_about_offers = matches!(key.code, KeyCode::Tab | KeyCode::Up | KeyCode::Down);
        let offers = if is_about_offers {
            self.offers()
        } else {
            Vec::new()
        };
        let chosen = std::mem::replace(
            &mut self.offer,
            (key.typed().is_some() || key.code == KeyCode::Backspace).then_some(0),
        );
        let (before, after) = if key.ctrl {
            (CursorMove::WordBack, CursorMove::WordForward)
        } else {
            (CursorMove::Back, CursorMove::Forward)
        };
        let (row, column) = self.editor.cursor();
        let page = usize::from(Places::of(self).text.height);
        match (
            key.code,
            key.with_ctrl(),
            chosen.zip(chosen.and_then(|index| offers.get(index))),
        ) {
            (KeyCode::Tab, _, Some((_, offer))) => {
                self.edit(|editor| editor.write(offer.typed, &offer.text))
            }
            (KeyCode::Down, _, Some((index, _))) if offers.len() > 1 => {
                self.offer = Some((index + 1) % offers.len())
            }
            (KeyCode::Up, _, Some((index, _))) if offers.len() > 1 => {
                self.offer = Some((index + offers.len() - 1) % offers.len())
            }
            (KeyCode::Tab, ..) => self.edit(|editor| editor.insert(&" ".repeat(INDENT))),
            (KeyCode::Enter, ..) => self.edit(Editor::new_line),
            // Some terminals send Backspace as Ctrl+H.
            (KeyCode::Backspace, ..) => self.edit(|editor| editor.erase(before)),
            (_, Some('h'), _) => self.edit(|editor| editor.erase(CursorMove::Back)),
            (KeyCode::Delete, ..) => self.edit(|editor| editor.erase(after)),
            (KeyCode::Left, ..) => self.editor.travel(before, key.shift),
            (KeyCode::Right, ..) => self.editor.travel(after, key.shift),
            (KeyCode::Up, ..) => self.editor.travel(CursorMove::Up, key.shift),
            (KeyCode::Down, ..) => self.editor.travel(CursorMove::Down, key.shift),
            (KeyCode::Home, ..) => self
                .editor
                .go_to((if key.ctrl { 0 } else { row }, 0), key.shift),
            (KeyCode::End, ..) => self.editor.go_to(
                (if key.ctrl { usize::MAX } else { row }, usize::MAX),
                key.shift,
            ),
            (KeyCode::PageUp, ..) => self
                .editor
                .go_to((row.saturating_sub(page), column), key.shift),
            (KeyCode::PageDown, ..) => self.editor.go_to((row + page, column), key.shift),
            (KeyCode::Esc, ..) => self.command(Command::CancelVerification),
            (_, Some('a'), _) => self.editor.select_all(),
            (_, Some('c'), _) => self.editor.copy(),
            (_, Some('x'), _) => self.edit(Editor::cut),
            (_, Some('v'), _) => self.edit(|editor| editor.insert(&editor.copied())),
            (_, Some('z'), _) => self.edit(Editor::undo),
            (_, Some('y'), _) => self.edit(Editor::redo),
            (_, Some('f'), _) => self.command(Command::Format),
            (_, Some('t'), _) => {
                self.dialog = Some(Dialog::menu(
                    "Заготовки",
                    TEMPLATES.map(|(label, text)| (label, Choice::Template(text))),
                ))
            }
            (KeyCode::Char(typed), None, _) => self.edit(|editor| editor.type_in(typed)),
            _ => {}
        }
    }
}
