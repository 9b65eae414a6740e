//! What the mouse does in each pane.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::app::{App, Mode};
use super::draft::Change;
use super::keys::Key;
use super::panes::Places;
use crate::actors::field::{Direction, Point};
use crate::apps::tui::field_widget;

const WHEEL_LINES: usize = 3;

impl App {
    pub fn click(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let (places, at) = (Places::of(self), Position::new(column, row));
        let (button, is_drag) = match kind {
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                return self.scroll(kind == MouseEventKind::ScrollUp);
            }
            MouseEventKind::Down(button) if self.dialog.is_none() => (button, false),
            MouseEventKind::Drag(button) if self.dialog.is_none() => (button, true),
            _ => return,
        };
        (self.notice, self.offer) = (None, None);
        let line = self.editor.scroll.0 + usize::from(row.saturating_sub(places.text.y));
        if places.text.contains(at) {
            self.mode = Mode::Code;
            self.editor
                .go_to((line, self.editor.scroll.1 + usize::from(column - places.text.x)), is_drag);
        } else if places.gutter.contains(at) && !is_drag {
            self.editor.toggle_breakpoint(line + 1);
        } else if let Some(session) = self.session.as_ref().filter(|_| places.timeline.contains(at))
        {
            let (offset, last) = (
                u64::from(column - places.timeline.x),
                u64::from(places.timeline.width.max(2) - 1),
            );
            self.jump(1 + session.furthest().saturating_sub(1) * offset / last);
        } else if self.shows_field()
            && let Some((cell, side)) =
                self.with_scene(|scene| field_widget::hit(scene, places.field, at))
        {
            self.click_field(cell, side, button, is_drag);
        }
    }

    fn scroll(&mut self, is_up: bool) {
        let (row, column) = self.editor.cursor();
        match &mut self.dialog {
            Some(dialog) => drop(dialog.press(Key {
                code: if is_up { KeyCode::Up } else { KeyCode::Down },
                ctrl: false,
                shift: false,
            })),
            None => self.editor.go_to(
                (if is_up { row.saturating_sub(WHEEL_LINES) } else { row + WHEEL_LINES }, column),
                false,
            ),
        }
    }

    fn click_field(
        &mut self,
        cell: Point,
        side: Option<Direction>,
        button: MouseButton,
        is_drag: bool,
    ) {
        let Some((draft, field)) = self.draft() else {
            if self.session.is_some() && side.is_none() && !is_drag {
                self.find_painter(cell);
            }
            return;
        };
        // A wall on the far edge belongs to the last cell of the drawing.
        let (cell, side) = match side {
            Some(side) if !field.area().contains(cell) => (cell.step(side), Some(side.opposite())),
            _ => (cell, side),
        };
        if !field.area().contains(cell) || (is_drag && !draft.is_dragging) {
            return;
        }
        draft.cursor = cell;
        draft.is_dragging =
            is_drag || (cell == field.robot && side.is_none() && button == MouseButton::Left);
        let change = match side {
            _ if draft.is_dragging => Change::Robot,
            Some(side) => Change::Wall(side),
            None if button == MouseButton::Left => Change::Paint,
            None => Change::Mark,
        };
        draft.apply(change, field);
    }
}
