//! The keys of the field editor, the remote and the pointer.

use crossterm::event::KeyCode;

use super::keys::Key;
use crate::actors::RemoteKey;
use crate::apps::tui::app::App;
use crate::apps::tui::dialog::{Choice, Dialog, Question};
use crate::teaching::classroom::{Command, FieldChange, RunCommand, Tool, ToolCommand};
use crate::teaching::debug::Opponent;
use crate::teaching::hunt::Flight;

const OPPONENTS: [(&str, Opponent); 4] = [
    ("Я сам", Opponent::Person),
    ("Судья, наилучшим образом", Opponent::Judge(Flight::Best)),
    ("Судья, наугад", Opponent::Judge(Flight::Random)),
    (
        "Никто: беглец стоит на месте",
        Opponent::Judge(Flight::Still),
    ),
];

fn field_change(key: Key) -> Option<FieldChange> {
    if let Some(side) = key.side() {
        return Some(FieldChange::Wall(side));
    }
    match key.letter().filter(|_| !key.ctrl)? {
        ' ' => Some(FieldChange::Paint),
        'm' | '*' => Some(FieldChange::Mark),
        'f' => Some(FieldChange::Finish),
        'r' | '@' => Some(FieldChange::Robot),
        'b' => Some(FieldChange::Border),
        _ => None,
    }
}

fn remote_key(key: Key) -> Option<RemoteKey> {
    match (key.side(), key.arrow(), key.letter()) {
        (Some(side), ..) => Some(RemoteKey::Side(side)),
        (_, Some(way), _) => Some(RemoteKey::Arrow(way)),
        (.., Some('c')) => Some(RemoteKey::Here),
        (.., Some(' ')) => Some(RemoteKey::Space),
        _ => None,
    }
}

impl App {
    pub fn switch_to_field(&mut self) {
        let lesson = self.view().lesson();
        match (&lesson.task, &lesson.goal) {
            (Some(task), None) => return self.command(Command::ChooseSample(task.example().ok())),
            (_, Some(goal)) if goal.field().is_none() && !goal.input().is_empty() => {
                return self.command(Command::ChooseSample(None));
            }
            _ => {}
        }
        let lacks_field = self
            .view()
            .scene()
            .is_some_and(|scene| scene.grid().is_none());
        match (self.view().tool(), &self.view().lesson().hunt) {
            (Tool::FieldEditor(_) | Tool::Remote(_), _) => self.use_tool(ToolCommand::EditCode),
            _ if lacks_field => self.use_tool(ToolCommand::UseRemote),
            (_, None) => self.use_tool(ToolCommand::EditField),
            (_, Some(_)) => {
                let choices =
                    OPPONENTS.map(|(label, opponent)| (label, Choice::Opponent(opponent)));
                self.dialog = Some(Dialog::menu("Кто убегает?", choices));
            }
        }
    }

    /// False where no tool is in use.
    pub fn press_in_tool(&mut self, key: Key) -> bool {
        match (self.view().tool(), key.code) {
            (Tool::Code, _) => return false,
            (_, KeyCode::Esc) => self.use_tool(ToolCommand::EditCode),
            (Tool::FieldEditor(_), KeyCode::Tab) => self.use_tool(ToolCommand::UseRemote),
            (Tool::FieldEditor(_), _) => self.press_in_field_editor(key),
            (Tool::Remote(remote), KeyCode::Tab) if remote.is_all_keys() => {
                self.use_tool(ToolCommand::EditField)
            }
            (Tool::Remote(_), KeyCode::Backspace) => self.use_tool(ToolCommand::Undo),
            (Tool::Remote(_), KeyCode::Delete) => self.use_tool(ToolCommand::ClearCommands),
            (Tool::Remote(_), KeyCode::Enter) => self.use_tool(ToolCommand::WriteCommands),
            (Tool::Remote(remote), _) => match remote_key(key) {
                Some(RemoteKey::Space) if !remote.is_all_keys() => {
                    let buttons = remote.buttons().into_iter();
                    let lines = buttons
                        .filter(|button| button.key.is_none())
                        .map(|button| button.line);
                    let choices = lines.map(|line| (line.clone(), Choice::Command(line)));
                    self.dialog = Some(Dialog::menu("Команда", choices));
                }
                Some(RemoteKey::Here) if !remote.is_all_keys() => {
                    self.dialog = Some(Dialog::prompt(Question::Command, ""));
                }
                Some(key) => self.use_tool(ToolCommand::Press(key)),
                None => {}
            },
            (&Tool::Pointer(cell), KeyCode::Enter) => self.drive(RunCommand::FindPainter(cell)),
            (Tool::Pointer(_), _) => self.move_cell_cursor(key),
        }
        true
    }

    fn press_in_field_editor(&mut self, key: Key) {
        let Some(field) = self.view().lesson().field() else {
            return;
        };
        let area = field.area();
        match (field_change(key), key.letter()) {
            (Some(change), _) => self.use_tool(ToolCommand::Change(change)),
            (_, Some('z')) => self.use_tool(ToolCommand::Undo),
            (_, Some('y')) => self.use_tool(ToolCommand::Redo),
            (_, Some('n')) => {
                let size = format!("{} {}", area.width(), area.height());
                self.dialog = Some(Dialog::prompt(Question::FieldSize, size));
            }
            (_, Some('x')) => self.dialog = Some(Dialog::prompt(Question::Radiation, "")),
            _ => self.move_cell_cursor(key),
        }
    }

    fn move_cell_cursor(&mut self, key: Key) {
        if let (Some(cell), Some(way)) = (self.view().tool().cursor(), key.arrow()) {
            self.use_tool(ToolCommand::MoveCursor(cell.step(way)));
        }
    }
}
