//! The keys of the field editor, the remote and the pointer.

use crossterm::event::KeyCode;

use super::keys::Key;
use crate::actors::RemoteKey;
use crate::apps::tui::dialog::{Choice, Dialog, Question};
use crate::apps::tui::overlay::Overlay;
use crate::apps::tui::workbench::Workbench;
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

pub fn switch_to_field(bench: &mut Workbench, overlay: &mut Overlay) {
    let document = bench.view().document();
    match (&document.task, &document.goal) {
        (Some(task), None) if !task.is_lone() => {
            return bench.command(Command::ChooseSample(task.example().ok()));
        }
        (_, Some(goal)) if goal.field().is_none() && !goal.input().is_empty() => {
            return bench.command(Command::ChooseSample(None));
        }
        _ => {}
    }
    let lacks_field = bench
        .view()
        .scene()
        .is_some_and(|scene| scene.grid().is_none());
    match (bench.view().tool(), &bench.view().document().hunt) {
        (Tool::FieldEditor(_) | Tool::Remote(_), _) => bench.use_tool(ToolCommand::EditCode),
        _ if lacks_field => bench.use_tool(ToolCommand::UseRemote),
        (_, None) => bench.use_tool(ToolCommand::EditField),
        (_, Some(_)) => {
            let choices = OPPONENTS.map(|(label, opponent)| (label, Choice::Opponent(opponent)));
            overlay.dialog = Some(Dialog::menu("Кто убегает?", choices));
        }
    }
}

/// False where no tool is in use.
pub fn press(key: Key, bench: &mut Workbench, overlay: &mut Overlay) -> bool {
    match (bench.view().tool(), key.code) {
        (Tool::Code, _) => return false,
        (_, KeyCode::Esc) => bench.use_tool(ToolCommand::EditCode),
        (Tool::FieldEditor(_), KeyCode::Tab) => bench.use_tool(ToolCommand::UseRemote),
        (Tool::FieldEditor(_), _) => press_in_field_editor(key, bench, overlay),
        (Tool::Remote(remote), KeyCode::Tab) if remote.is_all_keys() => {
            bench.use_tool(ToolCommand::EditField)
        }
        (Tool::Remote(_), KeyCode::Backspace) => bench.use_tool(ToolCommand::Undo),
        (Tool::Remote(_), KeyCode::Delete) => bench.use_tool(ToolCommand::ClearCommands),
        (Tool::Remote(_), KeyCode::Enter) => bench.use_tool(ToolCommand::WriteCommands),
        (Tool::Remote(remote), _) => match remote_key(key) {
            Some(RemoteKey::Space) if !remote.is_all_keys() => {
                let buttons = remote.buttons().into_iter();
                let lines = buttons
                    .filter(|button| button.key.is_none())
                    .map(|button| button.line);
                let choices = lines.map(|line| (line.clone(), Choice::Command(line)));
                overlay.dialog = Some(Dialog::menu("Команда", choices));
            }
            Some(RemoteKey::Here) if !remote.is_all_keys() => {
                overlay.dialog = Some(Dialog::prompt(Question::Command, ""));
            }
            Some(key) => bench.use_tool(ToolCommand::Press(key)),
            None => {}
        },
        (&Tool::Pointer(cell), KeyCode::Enter) => bench.drive(RunCommand::FindPainter(cell)),
        (Tool::Pointer(_), _) => move_cell_cursor(key, bench),
    }
    true
}

fn press_in_field_editor(key: Key, bench: &mut Workbench, overlay: &mut Overlay) {
    let Some(field) = bench.view().document().field() else {
        return;
    };
    let area = field.area();
    match (field_change(key), key.letter()) {
        (Some(change), _) => bench.use_tool(ToolCommand::Change(change)),
        (_, Some('z')) => bench.use_tool(ToolCommand::Undo),
        (_, Some('y')) => bench.use_tool(ToolCommand::Redo),
        (_, Some('n')) => {
            let size = format!("{} {}", area.width(), area.height());
            overlay.dialog = Some(Dialog::prompt(Question::FieldSize, size));
        }
        (_, Some('x')) => overlay.dialog = Some(Dialog::prompt(Question::Radiation, "")),
        _ => move_cell_cursor(key, bench),
    }
}

fn move_cell_cursor(key: Key, bench: &mut Workbench) {
    if let (Some(cell), Some(way)) = (bench.view().tool().cursor(), key.arrow()) {
        bench.use_tool(ToolCommand::MoveCursor(cell.step(way)));
    }
}
