//! What the hero of the bonus game may read. Cells count from 1.

use std::sync::Arc;

use crate::actors::field::{Maze, Point};
use crate::language::library::{
    Actor, Builtin, BuiltinModule, Effect, Host, INT, RunResult, RuntimeError, Value, Word,
};
use crate::language::types::Type;

pub const HERO_MOVE: &str = "ход героя";

pub static LABYRINTH: BuiltinModule = BuiltinModule {
    name: "Лабиринт",
    entry_points: &[HERO_MOVE],
    builtins: &[
        value("xsize", |host| Ok(labyrinth(host)?.maze.field().area().width().into())),
        value("ysize", |host| Ok(labyrinth(host)?.maze.field().area().height().into())),
        value("xhero", |host| Ok((labyrinth(host)?.hero.x + 1).into())),
        value("yhero", |host| Ok((labyrinth(host)?.hero.y + 1).into())),
        value("xbonus", |host| Ok((labyrinth(host)?.bonus.x + 1).into())),
        value("ybonus", |host| Ok((labyrinth(host)?.bonus.y + 1).into())),
        Builtin::function("map", &[INT, INT], Type::Int, map),
    ],
};

pub struct Labyrinth {
    pub maze: Arc<Maze>,
    pub hero: Point,
    pub bonus: Point,
}

impl Actor for Labyrinth {
    /// Nothing changes while the program runs.
    fn state(&self) -> [u64; 2] {
        [0; 2]
    }
}

const fn value(name: &'static str, body: fn(&mut Host) -> RunResult<Word>) -> Builtin {
    Builtin::action(name, Some(Type::Int), Effect::None, body)
}

fn labyrinth<'h>(host: &'h mut Host) -> RunResult<&'h mut Labyrinth> {
    host.actor().ok_or_else(|| {
        RuntimeError::ActorAbsent { actor: LABYRINTH.name, command: "alg hunt bonus" }.into()
    })
}

fn map(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let (maze, x, y) = (&labyrinth(host)?.maze, arguments[0].int(), arguments[1].int());
    let cell = Point::new(x.saturating_sub(1), y.saturating_sub(1));
    if maze.field().area().grown(1).contains(cell) {
        Ok(i32::from(!maze.is_free(cell)).into())
    } else {
        Err(RuntimeError::NoSuchCell(x, y).into())
    }
}
