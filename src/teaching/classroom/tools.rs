//! What the person works with beside the text: the field editor, the remote and the pointer.

use serde::Deserialize;

use super::field_editor::{FieldChange, FieldEditor};
use super::remote::Remote;
use super::{Classroom, Reaction};
use crate::actors::RemoteKey;
use crate::actors::field::{Field, Point};
use crate::actors::robot::ROBOT;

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

/// The tools that are not in use, with their history and their commands.
#[derive(Default)]
pub struct IdleTools {
    editor: Option<FieldEditor>,
    remote: Option<Box<Remote>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ToolCommand {
    EditCode,
    EditField,
    UseRemote,
    Point,
    MoveCursor(Point),
    /// At the field editor's cursor.
    Change(FieldChange),
    /// The same further along a drag.
    ContinueStroke(FieldChange),
    /// Puts another field in place of the document's, as unsaved work.
    #[serde(skip)]
    ReplaceField(Field),
    Press(RemoteKey),
    /// A line for the remote.
    Say(String),
    /// With no tool in use, it is the field editor's.
    Undo,
    Redo,
    /// Forgets the remote's commands.
    ClearCommands,
    /// Writes the remote's commands into the program.
    WriteCommands,
}

impl Classroom {
    pub(super) fn use_tool(&mut self, command: ToolCommand) {
        use ToolCommand::*;
        match (command, &mut self.tool) {
            (EditCode, _) => self.put_tool_away(),
            (EditField, _) => self.open_field_editor(),
            (UseRemote, _) => self.open_remote(),
            (Point, _) => {
                let focus = self.view().scene().map(|scene| scene.focus());
                self.is_playing = false;
                self.put_tool_away();
                self.tool = Tool::Pointer(focus.unwrap_or_default());
            }
            (MoveCursor(cell), Tool::Pointer(cursor)) => *cursor = cell,
            (ReplaceField(field), tool) => {
                if let Tool::FieldEditor(editor) = tool {
                    editor.resume(&field);
                }
                self.document.setup.set_field(field);
            }
            (command, Tool::FieldEditor(editor)) => {
                match command {
                    MoveCursor(cell) => editor.cursor = editor.field().area().clamp(cell),
                    Change(change) => editor.begin_stroke(change),
                    ContinueStroke(change) => editor.continue_stroke(change),
                    Undo => editor.undo(),
                    Redo => editor.redo(),
                    _ => {}
                }
                self.document.setup.set_field(editor.field().clone());
            }
            (command @ (Undo | Redo), Tool::Code) if self.idle_tools.editor.is_some() => {
                self.open_field_editor();
                self.use_tool(command);
            }
            (Press(key), Tool::Remote(remote)) => {
                if let Some(line) = remote.line_on(key) {
                    self.use_tool(Say(line));
                }
            }
            (Say(line), Tool::Remote(remote)) => {
                if let Err(reason) = remote.say(&line) {
                    self.notify(&format!("Не выполнено: {reason}"));
                }
            }
            (Undo, Tool::Remote(remote)) => remote.undo(),
            (ClearCommands, Tool::Remote(_)) => {
                self.tool = Tool::Code;
                self.open_remote();
            }
            (WriteCommands, Tool::Remote(remote)) => {
                let commands = remote.program();
                self.write_commands(commands);
            }
            _ => {}
        }
    }

    /// Goes back to the text. The tool keeps what was made with it.
    pub(super) fn put_tool_away(&mut self) {
        match std::mem::replace(&mut self.tool, Tool::Code) {
            Tool::FieldEditor(editor) => self.idle_tools.editor = Some(editor),
            Tool::Remote(remote) => self.idle_tools.remote = Some(remote),

            Tool::Code | Tool::Pointer(_) => {}
        }
    }

    fn open_field_editor(&mut self) {
        let Some(field) = self.document.field().cloned() else {
            return;
        };
        self.stop();
        let idle = self.idle_tools.editor.take();
        let mut editor = idle.unwrap_or_else(|| FieldEditor::new(&field));
        editor.resume(&field);
        self.tool = Tool::FieldEditor(editor);
    }

    fn open_remote(&mut self) {
        if self.document.hunt.is_some() || matches!(self.tool, Tool::Remote(_)) {
            return;
        }
        let mut shown = self.shown_actors();
        if shown.is_empty() {
            shown.push(&ROBOT);
        }
        self.stop();
        let setup = &self.document.setup;
        let fresh = || Remote::new(shown.clone(), setup.clone());
        let idle = self.idle_tools.remote.take();
        let mut remote = idle.unwrap_or_else(|| fresh().into());
        let has_moved = remote.move_to(fresh());
        self.tool = Tool::Remote(remote);
        if !has_moved {
            self.notify("На пульте прежняя обстановка: в новой его команды не выполнить");
        }
    }

    fn write_commands(&mut self, commands: String) {
        if commands.is_empty() {
            return self.notify("Сначала дайте хотя бы одну команду");
        }
        self.reactions.push(Reaction::InsertLines(commands));
        self.tool = Tool::Code;
    }
}
