//! The Robot.

use crate::actors::field::Direction::*;
use crate::actors::field::{Area, Direction, Field, Point};
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::language::library::{
    Actor, Aspect, Builtin, BuiltinModule, BuiltinParameter, Effect, General, Host, INT, RunResult,
    RuntimeError, Value, Word,
};
use crate::language::types::{Mode, Type};

pub static ROBOT: BuiltinModule = BuiltinModule {
    name: "Робот",
    entry_points: &[],
    builtins: &[
        step("влево", |host| robot(host)?.go(Left)),
        step("вправо", |host| robot(host)?.go(Right)),
        step("вниз", |host| robot(host)?.go(Down)),
        step("вверх", |host| robot(host)?.go(Up)),
        Builtin::action("закрасить", None, Effect::Changes(Aspect::Paint), |host| {
            robot(host)?.paint()
        }),
        sensor("слева стена", Type::Bool, |host| Ok(robot(host)?.wall(Left).into())),
        sensor("справа стена", Type::Bool, |host| Ok(robot(host)?.wall(Right).into())),
        sensor("снизу стена", Type::Bool, |host| Ok(robot(host)?.wall(Down).into())),
        sensor("сверху стена", Type::Bool, |host| Ok(robot(host)?.wall(Up).into())),
        sensor("слева свободно", Type::Bool, |host| {
            Ok((!robot(host)?.wall(Left)).into())
        }),
        sensor("справа свободно", Type::Bool, |host| {
            Ok((!robot(host)?.wall(Right)).into())
        }),
        sensor("снизу свободно", Type::Bool, |host| {
            Ok((!robot(host)?.wall(Down)).into())
        }),
        sensor("сверху свободно", Type::Bool, |host| {
            Ok((!robot(host)?.wall(Up)).into())
        }),
        sensor("клетка закрашена", Type::Bool, |host| {
            Ok(robot(host)?.is_on_paint().into())
        })
        .with(READS_PAINT),
        sensor("клетка чистая", Type::Bool, |host| {
            Ok((!robot(host)?.is_on_paint()).into())
        })
        .with(READS_PAINT),
        sensor("радиация", Type::Real, |host| Ok(here(host)?.radiation.into())),
        sensor("температура", Type::Int, |host| {
            Ok((here(host)?.temperature as i32).into())
        }),
        Builtin::command("@@робот", &[OUT, OUT], |host, a| {
            row_and_column(robot(host)?.field.robot, a)
        })
        .with(READS_PAINT),
        Builtin::command("@@размер поля", &[OUT, OUT], |host, a| {
            row_and_column(robot(host)?.field.area().last, a)
        }),
        probe("@@метка", Type::Bool, |host, a| {
            cell(host, a, |field, cell| field.is_marked(cell).into())
        }),
        probe("@@закрашена", Type::Bool, |host, a| {
            cell(host, a, |field, cell| field.is_painted(cell).into())
        }),
        probe("@@верхняя буква", Type::Char, |host, a| {
            cell(host, a, |field, cell| field.details(cell).upper.unwrap_or(' ').into())
        }),
        probe("@@нижняя буква", Type::Char, |host, a| {
            cell(host, a, |field, cell| field.details(cell).lower.unwrap_or(' ').into())
        }),
        probe("@@температура", Type::Int, |host, a| {
            cell(host, a, |field, cell| (field.details(cell).temperature as i32).into())
        }),
        probe("@@радиация", Type::Real, |host, a| {
            cell(host, a, |field, cell| field.details(cell).radiation.into())
        }),
    ],
};

const OUT: BuiltinParameter = (Mode::Out, Type::Int);
const READS_PAINT: Effect = Effect::Reads(&[Aspect::Position, Aspect::Paint]);

const fn step(name: &'static str, body: fn(&mut Host) -> RunResult<Word>) -> Builtin {
    Builtin::action(name, None, Effect::Changes(Aspect::Position), body)
}

const fn sensor(
    name: &'static str,
    result: Type,
    body: fn(&mut Host) -> RunResult<Word>,
) -> Builtin {
    Builtin::action(name, Some(result), Effect::Reads(&[Aspect::Position]), body)
}

const fn probe(name: &'static str, result: Type, body: General) -> Builtin {
    Builtin::function(name, &[INT, INT], result, body).with(READS_PAINT)
}

#[inline(always)]
fn robot<'h>(host: &'h mut Host) -> RunResult<&'h mut Robot> {
    host.actor()
        .ok_or_else(|| RuntimeError::ActorAbsent { actor: ROBOT.name, command: "alg run" }.into())
}

fn here(host: &mut Host) -> RunResult<crate::actors::field::Details> {
    robot(host).map(|robot| robot.field.details(robot.field.robot))
}

fn row_and_column(cell: Point, results: &mut [Value]) -> RunResult<Value> {
    (results[0], results[1]) = ((cell.y + 1).into(), (cell.x + 1).into());
    Ok(().into())
}

fn cell(
    host: &mut Host,
    arguments: &[Value],
    read: fn(&Field, Point) -> Value,
) -> RunResult<Value> {
    let (robot, row, column) = (robot(host)?, arguments[0].int(), arguments[1].int());
    let cell = Point::new(column.saturating_sub(1), row.saturating_sub(1));
    let reachable = if robot.field.has_border() { robot.field.area() } else { robot.range };
    if reachable.contains(cell) {
        Ok(read(&robot.field, cell))
    } else {
        Err(RuntimeError::NoSuchCell(row, column).into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RobotCommand {
    Go(Direction),
    Paint,
}

impl RobotCommand {
    /// In the order of the Robot's table.
    pub const ALL: [Self; 5] =
        [Self::Go(Left), Self::Go(Right), Self::Go(Down), Self::Go(Up), Self::Paint];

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
    Direction::ALL.into_iter().find(|&side| sensor.starts_with(side_name(side)))
}

pub fn owns(builtin: &Builtin) -> bool {
    ROBOT.builtins.as_ptr_range().contains(&std::ptr::from_ref(builtin))
}

/// A line of the textbook's dialogue, if the built-in is the Robot's. No answer means a refusal.
pub fn dialogue(builtin: &Builtin, answer: Option<Word>) -> Option<String> {
    let name = owns(builtin).then_some(builtin.name)?;
    Some(match (builtin.result, answer) {
        (_, None) => format!("{name} — отказ"),
        (Some(kind), Some(answer)) => format!("{name}? {}", Value::Word(answer).printed(kind)),
        (None, _) => name.to_owned(),
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Robot {
    pub field: Field,
    pub start: Point,
    /// The side of the wall that it ran into.
    pub crash: Option<Direction>,
    range: Area,
    newly_painted: u64,
    /// The last commands, four bits each and counted from 1, with the newest lowest.
    history: u64,
}

impl Actor for Robot {
    /// Paint is never removed, so its amount tells whether any was added.
    fn state(&self) -> [u64; 2] {
        let Point { x, y } = self.field.robot;
        [u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned()), self.newly_painted]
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
    fn refuse(&mut self, direction: Direction) -> Box<RuntimeError> {
        if !self.wall(direction) {
            return Limit::WalkedAway(-self.range.first.x).into();
        }
        self.crash = Some(direction);
        let border = self.field.has_border()
            && !self.field.area().contains(self.field.robot.step(direction));
        RuntimeError::Wall { side: side_name(direction), border }.into()
    }

    pub fn paint(&mut self) -> RunResult<Word> {
        if !self.is_on_paint() {
            if self.field.painted_afar() >= limits::PAINTED_OUTSIDE {
                return Err(Limit::PaintedCells.into());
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
            RobotCommand::ALL.get(((history >> (4 * age) & 15) as usize).checked_sub(1)?).copied()
        })
    }

    /// The cells that those commands left and the way out of each, the newest first.
    pub fn trail(&self) -> Vec<(Point, Direction)> {
        let mut cell = self.field.robot;
        let moves = self.last_commands().filter_map(|command| {
            let RobotCommand::Go(direction) = command else { return None };
            cell = cell.step(direction.opposite());
            Some((cell, direction))
        });
        moves.collect()
    }
}
