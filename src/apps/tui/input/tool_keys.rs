//! The keys of the field editor, the remote and the pointer.

use crossterm::event::KeyCode;

use super::keys::Key;
use crate::actors::robot::RobotCommand;
use crate::apps::tui::app::App;
use crate::apps::tui::dialog::{Choice, Dialog, Question};
use crate::teaching::classroom::{
    Command, FieldChange, RemoteAction, RunCommand, Tool, ToolCommand,
};
use crate::teaching::debug::{Environment, Opponent};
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

fn remote_action(key: Key) -> Option<RemoteAction> {
    match (key.side(), key.arrow(), key.letter()) {
        (Some(side), ..) => Some(RemoteAction::AskIsFree(side)),
        (_, Some(direction), _) => Some(RemoteAction::Command(RobotCommand::Go(direction))),
        (.., Some('c')) => Some(RemoteAction::AskIsPainted),
        (.., Some(' ')) => Some(RemoteAction::Command(RobotCommand::Paint)),
        _ => None,
    }
}

impl App {
    pub fn switch_to_field(&mut self) {
        let lesson = self.view().lesson();
        match (&lesson.task, &lesson.goal) {
            (Some(task), None) => return self.command(Command::ChooseSample(task.example().ok())),
            (_, Some(goal)) if goal.ground.is_none() && !goal.input.is_empty() => {
                return self.command(Command::ChooseSample(None));
            }
            _ => {}
        }
        let lacks_field = self
            .view()
            .scene()
            .is_some_and(|scene| scene.grid().is_none());
        match (self.view().tool(), &self.view().lesson().environment) {
            (Tool::FieldEditor(_) | Tool::Remote(_) | Tool::Commander(_), _) => {
                self.use_tool(ToolCommand::EditCode)
            }
            _ if lacks_field => self.use_tool(ToolCommand::UseRemote),
            (_, Environment::Field(_)) => self.use_tool(ToolCommand::EditField),
            (_, Environment::Hunt(..)) => {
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
            (Tool::Remote(_), KeyCode::Tab) => self.use_tool(ToolCommand::EditField),
            (Tool::Remote(_) | Tool::Commander(_), KeyCode::Backspace) => {
                self.use_tool(ToolCommand::Undo)
            }
            (Tool::Remote(_) | Tool::Commander(_), KeyCode::Delete) => {
                self.use_tool(ToolCommand::ClearCommands)
            }
            (Tool::Remote(_) | Tool::Commander(_), KeyCode::Enter) => {
                self.use_tool(ToolCommand::WriteCommands)
            }
            (Tool::Commander(commander), KeyCode::Char(' ')) => {
                let choices = commander
                    .buttons()
                    .into_iter()
                    .map(|line| (line, Choice::Command(line)));
                self.dialog = Some(Dialog::menu("Команда", choices));
            }
            (Tool::Commander(_), _) if key.letter() == Some('c') => {
                self.dialog = Some(Dialog::prompt(Question::Command, ""));
            }
            (Tool::Commander(commander), _) => {
                if let Some(line) = key.arrow().and_then(|way| commander.arrow(way)) {
                    self.use_tool(ToolCommand::Say(line.into()));
                }
            }
            (Tool::Remote(_), _) => {
                if let Some(action) = remote_action(key) {
                    self.use_tool(ToolCommand::Remote(action));
                }
            }
            (&Tool::Pointer(cell), KeyCode::Enter) => self.drive(RunCommand::FindPainter(cell)),
            (Tool::Pointer(_), _) => self.move_cell_cursor(key),
        }
        true
    }

    fn press_in_field_editor(&mut self, key: Key) {
        let Environment::Field(field) = &self.view().lesson().environment else {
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
