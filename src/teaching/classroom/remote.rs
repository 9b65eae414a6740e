//! The textbook's direct control: a person commands the Robot and asks its sensors.

use crate::actors::dialogue;
use crate::actors::field::{Direction, Field};
use crate::actors::robot::{ROBOT, Robot, RobotCommand, side_name};
use crate::actors::scene::grid::{GridScene, Sign};
use crate::language::library::Word;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RemoteAction {
    Command(RobotCommand),
    AskIsFree(Direction),
    AskIsPainted,
}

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

    /// Gives the same commands from the start of another field. False, and no change, if one fails.
    pub fn move_to(&mut self, field: &Field) -> bool {
        if *field == self.start {
            return true;
        }
        let mut moved = Self::new(field);
        for &command in &self.commands {
            moved.command(command);
        }
        let is_whole = moved.commands.len() == self.commands.len();
        if is_whole {
            *self = moved;
        }
        is_whole
    }

    /// Absent for a refusal.
    fn obey(&mut self, command: RobotCommand) -> Option<Word> {
        match command {
            RobotCommand::Go(direction) => self.robot.go(direction).ok(),
            RobotCommand::Paint => self.robot.paint().ok(),
        }
    }

    pub fn act(&mut self, action: RemoteAction) {
        self.asked = None;
        self.robot.crash = None;
        let field = &self.robot.field;
        match action {
            RemoteAction::Command(command) => self.command(command),
            RemoteAction::AskIsFree(side) => {
                let is_free = !field.wall(field.robot, side);
                self.asked = Some(side);
                self.say(
                    &format!("{} свободно", side_name(side)),
                    Some(is_free.into()),
                );
            }
            RemoteAction::AskIsPainted => {
                let is_painted = field.is_painted(field.robot);
                self.say("клетка закрашена", Some(is_painted.into()));
            }
        }
    }

    fn command(&mut self, command: RobotCommand) {
        let answer = self.obey(command);
        if answer.is_some() {
            self.commands.push(command);
        }
        self.say(command.name(), answer);
    }

    fn say(&mut self, name: &str, answer: Option<Word>) {
        if let Some(builtin) = ROBOT.find(name) {
            self.dialogue.extend(dialogue::line(builtin, "", answer));
        }
    }

    pub fn undo(&mut self) {
        let Some(last) = self.commands.pop() else {
            return;
        };
        self.robot = Robot::new(self.start.clone());
        self.asked = None;
        for command in self.commands.clone() {
            self.obey(command);
        }
        self.dialogue.truncate(
            self.dialogue
                .iter()
                .rposition(|line| line == last.name())
                .unwrap_or(0),
        );
    }

    /// The commands that were carried out, a line each.
    pub fn program(&self) -> String {
        self.commands
            .iter()
            .map(|command| command.name())
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn scene(&self) -> GridScene<'_> {
        let mut scene = self.robot.grid().with_trail(self.robot.trail());
        scene.sides.extend(
            self.asked
                .map(|side| (self.robot.field.robot, side, Sign::ASKED)),
        );
        scene
    }
}
