//! The actor with which a task's generator builds a field. Cells have any coordinates; `y` grows
//! downwards.

mod dice;

pub use dice::{Choices, Dice, Draw, LANDMARKS, Others, Strategy};

use crate::actors::field::{Area, Direction, FieldLimit, Point};
use crate::base::limits;
use crate::language::library::{
    Actor, Builtin, BuiltinModule, BuiltinParameter, Domain, Effect, Host, INT, REAL, RunResult,
    RuntimeError, Value,
};
use crate::language::types::Type;

const LINE: &[BuiltinParameter] = &[INT; 3];
const RECTANGLE: &[BuiltinParameter] = &[INT; 4];

pub static BUILDER: BuiltinModule = BuiltinModule {
    name: "Поле",
    builtins: &[
        Builtin::function("длина", &[INT, INT], Type::Int, measure)
            .naming(&["наименьшая", "наибольшая"])
            .with(Effect::Outside)
            .with_optional_last(),
        Builtin::function("выбрать", &[INT, INT], Type::Int, choose)
            .naming(&["наименьшее", "наибольшее"])
            .with(Effect::Outside),
        Builtin::outside_command("стена сверху", LINE, |host, a| {
            add(host, Stroke::Wall(Direction::Up), a, a[2].int(), 1)
        })
        .naming(&["x", "y", "длина"]),
        Builtin::outside_command("стена слева", LINE, |host, a| {
            add(host, Stroke::Wall(Direction::Left), a, 1, a[2].int())
        })
        .naming(&["x", "y", "длина"]),
        Builtin::outside_command("комната", RECTANGLE, |host, a| {
            fill(host, Stroke::Room, a)
        })
        .naming(&["x", "y", "ширина", "высота"]),
        Builtin::outside_command("покрасить", RECTANGLE, |host, a| {
            fill(host, Stroke::Paint, a)
        })
        .naming(&["x", "y", "ширина", "высота"]),
        Builtin::outside_command("отметить", RECTANGLE, |host, a| {
            fill(host, Stroke::Mark, a)
        })
        .naming(&["x", "y", "ширина", "высота"]),
        Builtin::outside_command("финиш", RECTANGLE, |host, a| {
            fill(host, Stroke::Finish, a)
        })
        .naming(&["x", "y", "ширина", "высота"]),
        Builtin::outside_command("запрет", RECTANGLE, |host, a| {
            fill(host, Stroke::Forbidden, a)
        })
        .naming(&["x", "y", "ширина", "высота"]),
        Builtin::outside_command("старт", &[INT, INT], |host, a| {
            add(host, Stroke::Start, a, 1, 1)
        })
        .naming(&["x", "y"]),
        Builtin::outside_command("облучить", &[INT, INT, REAL], |host, a| {
            add(host, Stroke::Radiation(a[2].real()), a, 1, 1)
        })
        .naming(&["x", "y", "доза"]),
        Builtin::outside_command("повернуть", &[INT], |host, a| {
            let canvas = canvas(host)?;
            canvas.turns = (canvas.turns + a[0].int().rem_euclid(4)) % 4;
            Ok(().into())
        })
        .naming(&["четверти"]),
    ],
    ..BuiltinModule::EMPTY
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Wall(Direction),
    Room,
    Paint,
    Mark,
    Finish,
    Forbidden,
    Start,
    Radiation(f64),
}

#[derive(Clone, Debug)]
pub struct Canvas {
    pub dice: Dice,
    strokes: Vec<(Stroke, Area)>,
    /// Quarter turns clockwise of the whole picture.
    turns: i32,
}

impl Actor for Canvas {
    /// Strokes and draws are only ever added.
    fn snapshot(&self) -> Vec<u64> {
        vec![
            self.strokes.len() as u64,
            self.dice.draws.len() as u64,
            self.turns as u64,
        ]
    }
}

impl Canvas {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            strokes: Vec::new(),
            turns: 0,
        }
    }

    /// All that was drawn, turned.
    pub fn strokes(&self) -> Vec<(Stroke, Area)> {
        let turn = |(stroke, area): (Stroke, Area)| {
            let point = |cell: Point| Point::new(-cell.y, cell.x);
            let stroke = match stroke {
                Stroke::Wall(side) => Stroke::Wall(
                    [
                        Direction::Up,
                        Direction::Down,
                        Direction::Left,
                        Direction::Right,
                    ][side as usize],
                ),
                other => other,
            };
            (
                stroke,
                Area::of(point(area.first)).including(point(area.last)),
            )
        };
        self.strokes
            .iter()
            .map(|&stroke| (0..self.turns).fold(stroke, |stroke, _| turn(stroke)))
            .collect()
    }
}

fn canvas<'h>(host: &'h mut Host) -> RunResult<&'h mut Canvas> {
    host.actor(&BUILDER)
}

/// The greatest offset in a range.
fn width(low: i32, high: &Value) -> RunResult<u32> {
    let high = high.int();
    if high < low {
        let range = format!("от {low} до {high}");
        return Err(RuntimeError::Domain(Domain::RandomRange, range).into());
    }
    Ok(high.abs_diff(low))
}

fn choose(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let low = arguments[0].int();
    let offset = canvas(host)?.dice.choose(low, width(low, &arguments[1])?);
    Ok(low.saturating_add_unsigned(offset).into())
}

fn measure(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let low = arguments[0].int();
    let limit = arguments.get(1).map(|high| width(low, high)).transpose()?;
    let offset = canvas(host)?.dice.measure(low, limit);
    Ok(low.saturating_add_unsigned(offset).into())
}

fn fill(host: &mut Host, stroke: Stroke, arguments: &[Value]) -> RunResult<Value> {
    add(
        host,
        stroke,
        arguments,
        arguments[2].int(),
        arguments[3].int(),
    )
}

/// A stroke of no length draws nothing.
fn add(
    host: &mut Host,
    stroke: Stroke,
    corner: &[Value],
    width: i32,
    height: i32,
) -> RunResult<Value> {
    let first = Point::new(corner[0].int(), corner[1].int());
    if [first.x, first.y, width, height]
        .iter()
        .any(|number| number.unsigned_abs() > limits::ROBOT_RANGE as u32)
    {
        return Err(RuntimeError::custom(FieldLimit::Size).into());
    }
    if width > 0 && height > 0 {
        host.work = host
            .work
            .saturating_add((width as usize).saturating_mul(height as usize));
        canvas(host)?.strokes.push((
            stroke,
            Area {
                first,
                last: first + Point::new(width - 1, height - 1),
            },
        ));
    }
    Ok(().into())
}
