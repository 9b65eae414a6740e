//! What the person works with beside the text: the field editor, the remote and the pointer.

use serde::Deserialize;

use super::commander::Commander;
use super::field_editor::{FieldChange, FieldEditor};
use super::remote::{Remote, RemoteAction};
use super::{Classroom, Reaction};
use crate::actors::field::{Field, Point};
use crate::actors::robot::ROBOT;
use crate::teaching::debug::Environment;

pub enum Tool {
    Code,
    FieldEditor(FieldEditor),
    Remote(Box<Remote>),
    /// The remote of a program with other actors than the Robot.
    Commander(Box<Commander>),
    /// Choosing a cell, to go back to where it was painted.
    Pointer(Point),
}

impl Tool {
    /// The cell that the keys move.
    pub fn cursor(&self) -> Option<Point> {
        match self {
            Self::FieldEditor(editor) => Some(editor.cursor),
            Self::Pointer(cell) => Some(*cell),
            Self::Code | Self::Remote(_) | Self::Commander(_) => None,
        }
    }
}

/// The tools that are not in use, with their history and their commands.
#[derive(Default)]
pub struct IdleTools {
    editor: Option<FieldEditor>,
    remote: Option<Box<Remote>>,
    commander: Option<Box<Commander>>,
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
    /// The same further along a drag.
    ContinueStroke(FieldChange),
    /// Puts another field in place of the lesson's, as unsaved work.
    #[serde(skip)]
    ReplaceField(Field),
    Remote(RemoteAction),
    /// A line for the commander.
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
        match (command, &mut self.tool, &mut self.lesson.environment) {
            (EditCode, ..) => self.put_tool_away(),
            (EditField, ..) => self.open_field_editor(),
            (UseRemote, ..) => self.open_remote(),
            (Point, ..) => {
                let focus = self.view().scene().map(|scene| scene.focus());
                self.is_playing = false;
                self.put_tool_away();
                self.tool = Tool::Pointer(focus.unwrap_or_default());
            }
            (MoveCursor(cell), Tool::Pointer(cursor), _) => *cursor = cell,
            (ReplaceField(new), tool, Environment::Field(field)) => {
                *field = new;
                if let Tool::FieldEditor(editor) = tool {
                    editor.resume(field);
                }
            }
            (command, Tool::FieldEditor(editor), Environment::Field(field)) => match command {
                MoveCursor(cell) => editor.cursor = field.area().clamp(cell),
                Change(change) => editor.begin_stroke(change, field),
                ContinueStroke(change) => editor.continue_stroke(change, field),
                Undo => editor.undo(field),
                Redo => editor.redo(field),
                _ => {}
            },
            (command @ (Undo | Redo), Tool::Code, Environment::Field(_))
                if self.idle_tools.editor.is_some() =>
            {
                self.open_field_editor();
                self.use_tool(command);
            }
            (Remote(action), Tool::Remote(remote), _) => remote.act(action),
            (Say(line), Tool::Commander(commander), _) => {
                if let Err(reason) = commander.obey(&line) {
                    self.notify(&format!("Не выполнено: {reason}"));
                }
            }
            (Undo, Tool::Remote(remote), _) => remote.undo(),
            (Undo, Tool::Commander(commander), _) => commander.undo(),
            (ClearCommands, Tool::Remote(_) | Tool::Commander(_), _) => {
                self.tool = Tool::Code;
                self.open_remote();
            }
            (WriteCommands, Tool::Remote(remote), _) => {
                let commands = remote.program();
                self.write_commands(commands);
            }
            (WriteCommands, Tool::Commander(commander), _) => {
                let commands = commander.lines.join("\n");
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
            Tool::Commander(commander) => self.idle_tools.commander = Some(commander),
            Tool::Code | Tool::Pointer(_) => {}
        }
    }

    /// Ends the run and puts the tool away, unless there is no field for another tool.
    fn stop_on_field(&mut self) -> Option<Field> {
        let Environment::Field(field) = &self.lesson.environment else {
            return None;
        };
        let field = field.clone();
        self.stop();
        Some(field)
    }

    fn open_field_editor(&mut self) {
        let Some(field) = self.stop_on_field() else {
            return;
        };
        let idle = self.idle_tools.editor.take();
        let mut editor = idle.unwrap_or_else(|| FieldEditor::new(&field));
        editor.resume(&field);
        self.tool = Tool::FieldEditor(editor);
    }

    fn open_remote(&mut self) {
        let shown = self.shown_actors();
        let Some(field) = self.stop_on_field() else {
            return;
        };
        let has_moved;
        if shown.iter().any(|actor| actor.name != ROBOT.name) {
            let start = self.lesson.setups.with_robot(field).completed(&shown);
            let fresh = || Commander::new(shown.clone(), start.clone());
            let idle = self.idle_tools.commander.take();
            let mut commander = idle.unwrap_or_else(|| fresh().into());
            has_moved = commander.move_to(fresh());
            self.tool = Tool::Commander(commander);
        } else {
            let idle = self.idle_tools.remote.take();
            let mut remote = idle.unwrap_or_else(|| Remote::new(&field).into());
            has_moved = remote.move_to(&field);
            self.tool = Tool::Remote(remote);
        }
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
