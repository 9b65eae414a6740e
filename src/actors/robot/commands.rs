//! The Robot's commands and questions, as a program calls them.

use super::Robot;
use crate::actors::field::Direction::*;
use crate::actors::field::{Field, NoSuchCell, Point};
use crate::language::library::{
    Aspect, Builtin, BuiltinModule, BuiltinParameter, Effect, General, Host, INT, RunResult,
    RuntimeError, Value, Word,
};
use crate::language::types::{Mode, Type};

pub static ROBOT: BuiltinModule = BuiltinModule {
    name: "Робот",
    builtins: &[
        step("влево", |host| robot(host)?.go(Left)),
        step("вправо", |host| robot(host)?.go(Right)),
        step("вниз", |host| robot(host)?.go(Down)),
        step("вверх", |host| robot(host)?.go(Up)),
        Builtin::action(
            "закрасить",
            None,
            Effect::Changes(Aspect::Paint),
            |host| robot(host)?.paint(),
        ),
        sensor("слева стена", Type::Bool, |host| {
            Ok(robot(host)?.wall(Left).into())
        }),
        sensor("справа стена", Type::Bool, |host| {
            Ok(robot(host)?.wall(Right).into())
        }),
        sensor("снизу стена", Type::Bool, |host| {
            Ok(robot(host)?.wall(Down).into())
        }),
        sensor("сверху стена", Type::Bool, |host| {
            Ok(robot(host)?.wall(Up).into())
        }),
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
        sensor("радиация", Type::Real, |host| {
            Ok(here(host)?.radiation.into())
        }),
        sensor("температура", Type::Int, |host| {
            Ok((here(host)?.temperature as i32).into())
        }),
        Builtin::command("@@робот", &[OUT, OUT], |host, a| {
            row_and_column(robot(host)?.field.robot, a)
        })
        .naming(&["строка", "столбец"])
        .with(READS_PAINT),
        Builtin::command("@@размер поля", &[OUT, OUT], |host, a| {
            row_and_column(robot(host)?.field.area().last, a)
        })
        .naming(&["строк", "столбцов"]),
        probe("@@метка", Type::Bool, |host, a| {
            cell(host, a, |field, cell| field.is_marked(cell).into())
        }),
        probe("@@закрашена", Type::Bool, |host, a| {
            cell(host, a, |field, cell| field.is_painted(cell).into())
        }),
        probe("@@верхняя буква", Type::Char, |host, a| {
            cell(host, a, |field, cell| {
                field.details(cell).upper.unwrap_or(' ').into()
            })
        }),
        probe("@@нижняя буква", Type::Char, |host, a| {
            cell(host, a, |field, cell| {
                field.details(cell).lower.unwrap_or(' ').into()
            })
        }),
        probe("@@температура", Type::Int, |host, a| {
            cell(host, a, |field, cell| {
                (field.details(cell).temperature as i32).into()
            })
        }),
        probe("@@радиация", Type::Real, |host, a| {
            cell(host, a, |field, cell| field.details(cell).radiation.into())
        }),
    ],
    ..BuiltinModule::EMPTY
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
    Builtin::function(name, &[INT, INT], result, body)
        .naming(&["строка", "столбец"])
        .with(READS_PAINT)
}

#[inline(always)]
fn robot<'h>(host: &'h mut Host) -> RunResult<&'h mut Robot> {
    host.actor(&ROBOT)
}

fn here(host: &mut Host) -> RunResult<crate::actors::field::Details> {
    robot(host).map(|robot| robot.field.details(robot.field.robot))
}

fn row_and_column(cell: Point, results: &mut [Value]) -> RunResult<Value> {
    results[0] = (cell.y + 1).into();
    results[1] = (cell.x + 1).into();
    Ok(().into())
}

fn cell(
    host: &mut Host,
    arguments: &[Value],
    read: fn(&Field, Point) -> Value,
) -> RunResult<Value> {
    let robot = robot(host)?;
    let row = arguments[0].int();
    let column = arguments[1].int();
    let cell = Point::new(column.saturating_sub(1), row.saturating_sub(1));
    let reachable = if robot.field.has_border() {
        robot.field.area()
    } else {
        robot.range
    };
    if reachable.contains(cell) {
        Ok(read(&robot.field, cell))
    } else {
        Err(RuntimeError::custom(NoSuchCell(row, column)).into())
    }
}
