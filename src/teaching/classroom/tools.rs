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
    /// A line for the commander.
    Say(String),
    Undo,
    /// Writes the remote's commands into the program.
    WriteCommands,
}

impl Classroom {
    pub(super) fn use_tool(&mut self, command: ToolCommand) {
        let shown = self.shown_actors();
        let has_others = shown.iter().any(|actor| actor.name != ROBOT.name);
        match (command, &mut self.tool, &mut self.lesson.environment) {
            (ToolCommand::EditCode, ..) => self.tool = Tool::Code,
            (ToolCommand::UseRemote, _, Environment::Field(field)) if has_others => {
                let start = self
                    .lesson
                    .setups
                    .with_robot(field.clone())
                    .completed(&shown);
                self.stop();
                self.tool = Tool::Commander(Box::new(Commander::new(shown, start)));
            }
            (ToolCommand::Say(line), Tool::Commander(commander), _) => {
                if let Err(reason) = commander.obey(&line) {
                    self.notify(&format!("Не выполнено: {reason}"));
                }
            }
            (ToolCommand::Undo, Tool::Commander(commander), _) => commander.undo(),
            (ToolCommand::WriteCommands, Tool::Commander(commander), _) => {
                self.reactions
                    .push(Reaction::InsertLines(commander.lines.join("\n")));
                self.tool = Tool::Code;
            }
            (ToolCommand::EditField, _, Environment::Field(field)) => {
                let editor = FieldEditor::new(field);
                self.stop();
                self.tool = Tool::FieldEditor(editor);
            }
            (ToolCommand::UseRemote, _, Environment::Field(field)) => {
                self.tool = Tool::Remote(Box::new(Remote::new(field)))
            }
            (ToolCommand::Point, ..) => {
                let focus = self
                    .view()
                    .scene()
                    .map(|scene| scene.focus())
                    .unwrap_or_default();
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
