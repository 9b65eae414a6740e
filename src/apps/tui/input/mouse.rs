//! What the mouse does in each pane.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::keys::Key;
use crate::actors::field::{Direction, Point};
use crate::apps::tui::app::App;
use crate::apps::tui::panes::Places;
use crate::apps::tui::panes::field_widget;
use crate::teaching::classroom::{FieldChange, RunCommand, Tool, ToolCommand};

const WHEEL_LINES: usize = 3;

impl App {
    pub fn click(
        &mut self,
        MouseEvent {
            kind, column, row, ..
        }: MouseEvent,
    ) {
        let places = Places::of(self);
        let at = Position::new(column, row);
        let (button, is_drag) = match kind {
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                return self.scroll(kind == MouseEventKind::ScrollUp);
            }
            MouseEventKind::Down(button) if self.dialog.is_none() => (button, false),
            MouseEventKind::Drag(button) if self.dialog.is_none() => (button, true),
            _ => return,
        };
        self.notice = None;
        self.offer = None;
        let line = self.editor.scroll.0 + usize::from(row.saturating_sub(places.text.y));
        if places.text.contains(at) {
            self.use_tool(ToolCommand::EditCode);
            self.editor.go_to(
                (
                    line,
                    self.editor.scroll.1 + usize::from(column - places.text.x),
                ),
                is_drag,
            );
        } else if places.gutter.contains(at) && !is_drag {
            self.toggle_breakpoint(line + 1);
        } else if places.timeline.contains(at) {
            let offset = u64::from(column - places.timeline.x);
            let last = u64::from(places.timeline.width.max(2) - 1);
            let step = 1 + self.view().furthest().saturating_sub(1) * offset / last;
            self.drive(RunCommand::JumpTo(step));
        } else if let Some((cell, side)) = self
            .view()
            .scene()
            .and_then(|scene| field_widget::hit(scene.grid()?, places.field, at))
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
                (
                    if is_up {
                        row.saturating_sub(WHEEL_LINES)
                    } else {
                        row + WHEEL_LINES
                    },
                    column,
                ),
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
        let view = self.classroom.view();
        let (Tool::FieldEditor(_), Some(field)) = (view.tool(), view.lesson().field()) else {
            if view.moment().is_some() && side.is_none() && !is_drag {
                self.drive(RunCommand::FindPainter(cell));
            }
            return;
        };
        // A wall on the far edge belongs to the last cell of the drawing.
        let (cell, side) = match side {
            Some(side) if !field.area().contains(cell) => (cell.step(side), Some(side.opposite())),
            _ => (cell, side),
        };
        if !field.area().contains(cell) || (is_drag && !self.is_dragging) {
            return;
        }
        self.is_dragging =
            is_drag || (cell == field.robot && side.is_none() && button == MouseButton::Left);
        let change = match side {
            _ if self.is_dragging => FieldChange::Robot,
            Some(side) => FieldChange::Wall(side),
            None if button == MouseButton::Left => FieldChange::Paint,
            None => FieldChange::Mark,
        };
        self.use_tool(ToolCommand::MoveCursor(cell));
        self.use_tool(if is_drag {
            ToolCommand::ContinueStroke(change)
        } else {
            ToolCommand::Change(change)
        });
    }
}
