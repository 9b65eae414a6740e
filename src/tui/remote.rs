//! The textbook's direct control: a person commands the Robot and asks its sensors.

use super::keys::Key;
use crate::actors::robot::{Command, Robot, side_name};
use crate::field::{Direction, Field};
use crate::picture::{Scene, Sign};

pub struct Remote {
    start: Field,
    robot: Robot,
    commands: Vec<Command>,
    asked: Option<Direction>,
    pub dialogue: Vec<String>,
}

impl Remote {
    pub fn new(field: &Field) -> Self {
        Self {
            start: field.clone(),
            robot: Robot::new(field.clone()),
            commands: Vec::new(),
            asked: None,
            dialogue: Vec::new(),
        }
    }

    fn obey(&mut self, command: Command) -> bool {
        match command {
            Command::Go(direction) => self.robot.go(direction).is_ok(),
            Command::Paint => self.robot.paint().is_ok(),
        }
    }

    pub fn press(&mut self, key: Key) {
        (self.asked, self.robot.crash) = (key.side(), None);
        let (field, word) = (&self.robot.field, |yes| if yes { "да" } else { "нет" });
        let line = match (self.asked, key.arrow().map(Command::Go), key.letter()) {
            (Some(side), ..) => {
                format!("{} свободно? {}", side_name(side), word(!field.wall(field.robot, side)))
            }
            (_, _, Some('c')) => {
                format!("клетка закрашена? {}", word(field.is_painted(field.robot)))
            }
            (_, Some(command), _) => self.command(command),
            (_, _, Some(' ')) => self.command(Command::Paint),
            _ => return,
        };
        self.dialogue.push(line);
    }

    fn command(&mut self, command: Command) -> String {
        if !self.obey(command) {
            return format!("{} — отказ", command.name());
        }
        self.commands.push(command);
        command.name().into()
    }

    pub fn undo(&mut self) {
        let Some(last) = self.commands.pop() else { return };
        (self.robot, self.asked) = (Robot::new(self.start.clone()), None);
        for command in self.commands.clone() {
            self.obey(command);
        }
        self.dialogue
            .truncate(self.dialogue.iter().rposition(|line| line == last.name()).unwrap_or(0));
    }

    /// The commands that were carried out, a line each.
    pub fn program(&self) -> String {
        self.commands.iter().map(|command| command.name()).collect::<Vec<_>>().join("\n")
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::after_run(&self.robot).with_trail(self.robot.trail());
        scene.sides.extend(self.asked.map(|side| (self.robot.field.robot, side, Sign::ASKED)));
        scene
    }
}
