//! What the person works with beside the text: the field editor, the remote and the pointer.

use serde::Deserialize;

use super::field_editor::{FieldChange, FieldEditor};
use super::remote::{Remote, RemoteAction};
use super::{Classroom, Reaction};
use crate::actors::field::{Field, Point};
use crate::teaching::debug::Environment;

pub enum Tool {
    Code,
    FieldEditor(FieldEditor),
    Remote(Box<Remote>),
    /// Choosing a cell, to go back to where it was painted.
    Pointer(Point),
}

impl Tool {
    /// The cell that the keys move.
    pub fn cursor(&self) -> Option<Point> {
        match self {
            Self::FieldEditor(editor) => Some(editor.cursor),
            Self::Pointer(cell) => Some(*cell),
            Self::Code | Self::Remote(_) => None,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToolCommand {
    EditCode,
    EditField,
    UseRemote,
    Point,
    MoveCursor(Point),
    /// At the field editor's cursor.
    Change(FieldChange),
    /// Puts another field in place of the lesson's, as unsaved work.
    #[serde(skip)]
    ReplaceField(Field),
    Remote(RemoteAction),
    Undo,
    /// Writes the remote's commands into the program.
    WriteCommands,
}

impl Classroom {
    pub(super) fn use_tool(&mut self, command: ToolCommand) {
        match (command, &mut self.tool, &mut self.lesson.environment) {
            (ToolCommand::EditCode, ..) => self.tool = Tool::Code,
            (ToolCommand::EditField, _, Environment::Field(field)) => {
                let editor = FieldEditor::new(field);
                self.stop();
                self.tool = Tool::FieldEditor(editor);
            }
            (ToolCommand::UseRemote, _, Environment::Field(field)) => {
                self.tool = Tool::Remote(Box::new(Remote::new(field)))
            }
            (ToolCommand::Point, ..) => {
                let focus = self.scene().map(|scene| scene.focus()).unwrap_or_default();
                self.is_playing = false;
                self.tool = Tool::Pointer(focus);
            }
            (ToolCommand::MoveCursor(cell), Tool::Pointer(cursor), _) => *cursor = cell,
            (
                ToolCommand::MoveCursor(cell),
                Tool::FieldEditor(editor),
                Environment::Field(field),
            ) => {
                editor.cursor = field.area().clamp(cell);
            }
            (ToolCommand::Change(change), Tool::FieldEditor(editor), Environment::Field(field)) => {
                editor.apply(change, field)
            }
            (ToolCommand::ReplaceField(new), _, Environment::Field(field)) => *field = new,
            (ToolCommand::Undo, Tool::FieldEditor(editor), Environment::Field(field)) => {
                editor.undo(field)
            }
            (ToolCommand::Undo, Tool::Remote(remote), _) => remote.undo(),
            (ToolCommand::Remote(action), Tool::Remote(remote), _) => remote.act(action),
            (ToolCommand::WriteCommands, Tool::Remote(remote), _) => {
                self.reactions.push(Reaction::InsertLines(remote.program()));
                self.tool = Tool::Code;
            }
            _ => {}
        }
    }
}
