//! The Robot.

mod commands;
mod error;
mod scene;

pub use commands::ROBOT;
pub use error::RobotError;

use crate::actors::field::Direction::*;
use crate::actors::field::{Area, Direction, Field, Point};
use crate::actors::{ActorFile, ActorKind, ActorSet, ActorState, Setup};
use crate::base::limits;
use crate::language::library::{Actor, RunResult, RuntimeError, Word};

pub const KIND: ActorKind = ActorKind {
    module: &ROBOT,
    start: Some(|| Box::new(Robot::new(Field::default()))),
    file: Some(ActorFile {
        extensions: &["field", "fil"],
        title: "поле Робота",
        read: |source| Ok(Box::new(Robot::new(Field::read(source)?))),
    }),
    // A task's fields stretch and turn, so its format reads them itself.
    section: None,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RobotCommand {
    Go(Direction),
    Paint,
}

impl RobotCommand {
    /// In the order of the Robot's table.
    pub const ALL: [Self; 5] = [
        Self::Go(Left),
        Self::Go(Right),
        Self::Go(Down),
        Self::Go(Up),
        Self::Paint,
    ];

    fn index(self) -> usize {
        match self {
            Self::Go(direction) => direction as usize,
            Self::Paint => 4,
        }
    }

    pub fn name(self) -> &'static str {
        ROBOT.builtins[self.index()].name
    }
}

/// The word that the sensors use for a side.
pub fn side_name(side: Direction) -> &'static str {
    ["слева", "справа", "снизу", "сверху"][side as usize]
}

/// The side that a sensor of this name asks about.
pub fn side_asked(sensor: &str) -> Option<Direction> {
    Direction::ALL
        .into_iter()
        .find(|&side| sensor.starts_with(side_name(side)))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Robot {
    pub field: Field,
    pub start: Point,
    /// The side of the wall that it ran into.
    pub crash: Option<Direction>,
    /// The side that the remote has just asked about.
    asked: Option<Direction>,
    range: Area,
    newly_painted: u64,
    /// The last commands, four bits each and counted from 1, with the newest lowest.
    history: u64,
}

impl ActorSet {
    pub fn field(&self) -> Option<&Field> {
        self.get::<Robot>().map(|robot| &robot.field)
    }
}

/// For those who make, edit or judge fields.
impl Setup {
    pub fn on(field: Field) -> Self {
        let mut setup = Self::default();
        setup.set_field(field);
        setup
    }

    pub fn set_field(&mut self, field: Field) {
        self.put(Box::new(Robot::new(field)));
    }

    pub fn field(&self) -> Option<&Field> {
        self.actors().field()
    }

    /// Its actors but for the Robot, whose field is shown and stored apart.
    pub fn beside_field(&self) -> impl Iterator<Item = &dyn ActorState> {
        self.actors()
            .iter()
            .filter(|actor| !actor.kind().is(&ROBOT))
    }
}

impl Actor for Robot {
    /// Paint is never removed, so its amount tells whether any was added.
    fn snapshot(&self) -> Vec<u64> {
        let Point { x, y } = self.field.robot;
        vec![
            x.cast_unsigned().into(),
            y.cast_unsigned().into(),
            self.newly_painted,
        ]
    }

    fn would_answer(&self, question: &str) -> Option<Word> {
        let wall = side_asked(question).map(|side| self.wall(side));
        let answer = match question.rsplit_once(' ')?.1 {
            "стена" => wall?,
            "свободно" => !wall?,
            "закрашена" => self.is_on_paint(),
            "чистая" => !self.is_on_paint(),
            _ => return None,
        };
        Some(answer.into())
    }
}

impl Robot {
    pub fn new(field: Field) -> Self {
        Self::within(field, limits::ROBOT_RANGE)
    }

    /// A Robot that is stopped `range` cells away from the drawn part of its field.
    pub fn within(field: Field, range: i32) -> Self {
        Self {
            start: field.robot,
            crash: None,
            asked: None,
            range: field.area().grown(range),
            newly_painted: 0,
            history: 0,
            field,
        }
    }

    #[inline(always)]
    fn wall(&self, side: Direction) -> bool {
        self.field.wall(self.field.robot, side)
    }

    #[inline(always)]
    fn is_on_paint(&self) -> bool {
        self.field.is_painted(self.field.robot)
    }

    #[inline(always)]
    fn remember(&mut self, command: RobotCommand) -> RunResult<Word> {
        self.history = self.history << 4 | (command.index() as u64 + 1);
        Ok(Word::default())
    }

    #[inline(always)]
    pub fn go(&mut self, direction: Direction) -> RunResult<Word> {
        let next = self.field.robot.step(direction);
        if self.wall(direction) || !self.range.contains(next) {
            return Err(self.refuse(direction));
        }
        self.field.robot = next;
        self.remember(RobotCommand::Go(direction))
    }

    #[cold]
    fn refuse(&mut self, side: Direction) -> Box<RuntimeError> {
        if !self.wall(side) {
            return RuntimeError::custom(RobotError::WalkedAway(-self.range.first.x)).into();
        }
        self.crash = Some(side);
        let is_outside = !self.field.area().contains(self.field.robot.step(side));
        let is_border = self.field.has_border() && is_outside;
        RuntimeError::custom(RobotError::Wall { side, is_border }).into()
    }

    pub fn paint(&mut self) -> RunResult<Word> {
        if !self.is_on_paint() {
            if self.field.painted_afar() >= limits::PAINTED_OUTSIDE {
                return Err(RuntimeError::custom(RobotError::TooMuchPaint).into());
            }
            self.field.set_painted(self.field.robot, true);
            self.newly_painted += 1;
        }
        self.remember(RobotCommand::Paint)
    }

    /// Up to sixteen commands that were carried out, the newest first.
    pub fn last_commands(&self) -> impl Iterator<Item = RobotCommand> + use<> {
        let history = self.history;
        (0..16).map_while(move |age| {
            RobotCommand::ALL
                .get(((history >> (4 * age) & 15) as usize).checked_sub(1)?)
                .copied()
        })
    }

    /// The cells that those commands left and the way out of each, the newest first.
    pub fn trail(&self) -> Vec<(Point, Direction)> {
        let mut cell = self.field.robot;
        let moves = self.last_commands().filter_map(|command| {
            let RobotCommand::Go(direction) = command else {
                return None;
            };
            cell = cell.step(direction.opposite());
            Some((cell, direction))
        });
        moves.collect()
    }
}
