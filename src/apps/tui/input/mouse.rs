//! What the mouse does in each pane.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::keys::Key;
use crate::actors::field::{Direction, Point};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::panes::Places;
use crate::apps::tui::panes::{field_widget, reading};
use crate::apps::tui::workbench::Workbench;
use crate::teaching::classroom::{FieldChange, RunCommand, Tool, ToolCommand};

const WHEEL_LINES: usize = 3;

#[derive(Default)]
pub struct Mouse {
    /// It holds the Robot.
    is_dragging: bool,
}

impl Mouse {
    pub fn click(
        &mut self,
        MouseEvent {
            kind, column, row, ..
        }: MouseEvent,
        places: &Places,
        bench: &mut Workbench,
        overlay: &mut Overlay,
    ) {
        let at = Position::new(column, row);
        let (button, is_drag) = match kind {
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                return scroll(kind == MouseEventKind::ScrollUp, bench, overlay);
            }
            MouseEventKind::Down(button) if overlay.dialog.is_none() => (button, false),
            MouseEventKind::Drag(button) if overlay.dialog.is_none() => (button, true),
            _ => return,
        };
        overlay.notice = None;
        bench.editor.offer = None;
        let line = bench.editor.scroll.0 + usize::from(row.saturating_sub(places.text.y));
        if places.text.contains(at) {
            bench.use_tool(ToolCommand::EditCode);
            bench.editor.go_to(
                (
                    line,
                    bench.editor.scroll.1 + usize::from(column - places.text.x),
                ),
                is_drag,
            );
        } else if places.gutter.contains(at) && !is_drag {
            bench.toggle_breakpoint(line + 1);
        } else if let Some(step) = reading::step_at(bench, places.panel, at).filter(|_| !is_drag) {
            bench.drive(RunCommand::JumpTo(step + 1));
        } else if places.timeline.contains(at) {
            let offset = u64::from(column - places.timeline.x);
            let last = u64::from(places.timeline.width.max(2) - 1);
            let step = 1 + bench.view().furthest().saturating_sub(1) * offset / last;
            bench.drive(RunCommand::JumpTo(step));
        } else if let Some((cell, side)) = bench
            .view()
            .scene()
            .and_then(|scene| field_widget::hit(scene.grid()?, places.field, at))
        {
            self.click_field(cell, side, button, is_drag, bench);
        }
    }

    fn click_field(
        &mut self,
        cell: Point,
        side: Option<Direction>,
        button: MouseButton,
        is_drag: bool,
        bench: &mut Workbench,
    ) {
        let view = bench.classroom.view();
        let (Tool::FieldEditor(_), Some(field)) = (view.tool(), view.document().field()) else {
            if view.moment().is_some() && side.is_none() && !is_drag {
                bench.drive(RunCommand::FindPainter(cell));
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
        bench.use_tool(ToolCommand::MoveCursor(cell));
        bench.use_tool(if is_drag {
            ToolCommand::ContinueStroke(change)
        } else {
            ToolCommand::Change(change)
        });
    }
}

fn scroll(is_up: bool, bench: &mut Workbench, overlay: &mut Overlay) {
    let (row, column) = bench.editor.cursor();
    match &mut overlay.dialog {
        Some(dialog) => drop(dialog.press(Key {
            code: if is_up { KeyCode::Up } else { KeyCode::Down },
            ctrl: false,
            shift: false,
        })),
        None => bench.editor.go_to(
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
