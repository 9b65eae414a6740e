//! The textbook's direct control: a person commands the Robot and asks its sensors.

use super::keys::Key;
use crate::actors::field::{Direction, Field};
use crate::actors::robot::{ROBOT, Robot, RobotCommand, dialogue, side_name};
use crate::actors::scene::grid::{Scene, Sign};
use crate::language::library::Word;

pub struct Remote {
    start: Field,
    robot: Robot,
    commands: Vec<RobotCommand>,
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

    /// Absent for a refusal.
    fn obey(&mut self, command: RobotCommand) -> Option<Word> {
        match command {
            RobotCommand::Go(direction) => self.robot.go(direction).ok(),
            RobotCommand::Paint => self.robot.paint().ok(),
        }
    }

    pub fn press(&mut self, key: Key) {
        (self.asked, self.robot.crash) = (key.side(), None);
        let field = &self.robot.field;
        match (self.asked, key.arrow(), key.letter()) {
            (Some(side), ..) => {
                let is_free = !field.wall(field.robot, side);
                self.say(&format!("{} свободно", side_name(side)), Some(is_free.into()));
            }
            (_, _, Some('c')) => {
                self.say("клетка закрашена", Some(field.is_painted(field.robot).into()))
            }
            (_, Some(direction), _) => self.command(RobotCommand::Go(direction)),
            (_, _, Some(' ')) => self.command(RobotCommand::Paint),
            _ => {}
        }
    }

    fn command(&mut self, command: RobotCommand) {
        let answer = self.obey(command);
        self.commands.extend(answer.map(|_| command));
        self.say(command.name(), answer);
    }

    fn say(&mut self, name: &str, answer: Option<Word>) {
        let builtin = ROBOT.builtins.iter().find(|builtin| builtin.name == name);
        self.dialogue.extend(builtin.and_then(|builtin| dialogue(builtin, answer)));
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
