//! The keys of the program's editor.

use crossterm::event::KeyCode;
use tui_textarea::CursorMove;

use super::keys::Key;
use crate::actors;
use crate::apps::tui::dialog::{Choice, Dialog};
use crate::apps::tui::editor::Editor;
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
use crate::language::ide::templates;
use crate::language::syntax::layout::INDENT;
use crate::teaching::classroom::Command;

/// `page` is how many lines are on the screen.
pub fn press(key: Key, page: usize, bench: &mut Workbench, overlay: &mut Overlay) {
    let is_about_offers = matches!(key.code, KeyCode::Tab | KeyCode::Up | KeyCode::Down);
    let offers = if is_about_offers {
        bench.offers()
    } else {
        Vec::new()
    };
    let chosen = std::mem::replace(
        &mut bench.editor.offer,
        (key.typed().is_some() || key.code == KeyCode::Backspace).then_some(0),
    );
    let (before, after) = if key.ctrl {
        (CursorMove::WordBack, CursorMove::WordForward)
    } else {
        (CursorMove::Back, CursorMove::Forward)
    };
    let (row, column) = bench.editor.cursor();
    match (
        key.code,
        key.with_ctrl(),
        chosen.zip(chosen.and_then(|index| offers.get(index))),
    ) {
        (KeyCode::Tab, _, Some((_, offer))) => {
            bench.edit(|editor| editor.write(offer.typed, &offer.text))
        }
        (KeyCode::Down, _, Some((index, _))) if offers.len() > 1 => {
            bench.editor.offer = Some((index + 1) % offers.len())
        }
        (KeyCode::Up, _, Some((index, _))) if offers.len() > 1 => {
            bench.editor.offer = Some((index + offers.len() - 1) % offers.len())
        }
        (KeyCode::Tab, ..) => bench.edit(|editor| editor.insert(&" ".repeat(INDENT))),
        (KeyCode::Enter, ..) => bench.edit(Editor::new_line),
        // Some terminals send Backspace as Ctrl+H.
        (KeyCode::Backspace, ..) => bench.edit(|editor| editor.erase(before)),
        (_, Some('h'), _) => bench.edit(|editor| editor.erase(CursorMove::Back)),
        (KeyCode::Delete, ..) => bench.edit(|editor| editor.erase(after)),
        (KeyCode::Left, ..) => bench.editor.travel(before, key.shift),
        (KeyCode::Right, ..) => bench.editor.travel(after, key.shift),
        (KeyCode::Up, ..) => bench.editor.travel(CursorMove::Up, key.shift),
        (KeyCode::Down, ..) => bench.editor.travel(CursorMove::Down, key.shift),
        (KeyCode::Home, ..) => bench
            .editor
            .go_to((if key.ctrl { 0 } else { row }, 0), key.shift),
        (KeyCode::End, ..) => bench.editor.go_to(
            (if key.ctrl { usize::MAX } else { row }, usize::MAX),
            key.shift,
        ),
        (KeyCode::PageUp, ..) => bench
            .editor
            .go_to((row.saturating_sub(page), column), key.shift),
        (KeyCode::PageDown, ..) => bench.editor.go_to((row + page, column), key.shift),
        (KeyCode::Esc, ..) => bench.command(Command::CancelVerification),
        (_, Some('a'), _) => bench.editor.select_all(),
        (_, Some('c'), _) => bench.editor.copy(),
        (_, Some('x'), _) => bench.edit(Editor::cut),
        (_, Some('v'), _) => bench.edit(|editor| editor.insert(&editor.copied())),
        (_, Some('z'), _) => bench.edit(Editor::undo),
        (_, Some('y'), _) => bench.edit(Editor::redo),
        (_, Some('f'), _) => bench.command(Command::Format),
        (_, Some('t'), _) => {
            overlay.dialog = Some(Dialog::menu(
                "Заготовки",
                templates(actors::dialect()).map(|(label, text)| (label, Choice::Template(text))),
            ))
        }
        (KeyCode::Char(typed), None, _) => bench.edit(|editor| editor.type_in(typed)),
        _ => {}
    }
}
