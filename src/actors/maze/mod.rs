//! What the hero of the bonus game may read. Cells count from 1.

use std::sync::Arc;

use crate::actors::field::{Maze, NoSuchCell, Point};
use crate::actors::scene::Scene;
use crate::actors::scene::grid::{GridScene, Ink, Sign};
use crate::actors::{ActorKind, ActorState};
use crate::language::library::{
    Actor, Builtin, BuiltinModule, Effect, Host, INT, RunResult, RuntimeError, Value, Word,
};
use crate::language::types::Type;

pub const HERO_MOVE: &str = "ход героя";

pub static LABYRINTH: BuiltinModule = BuiltinModule {
    name: "Лабиринт",
    entry_points: &[HERO_MOVE],
    builtins: &[
        value("xsize", |host| {
            Ok(labyrinth(host)?.maze.field().area().width().into())
        }),
        value("ysize", |host| {
            Ok(labyrinth(host)?.maze.field().area().height().into())
        }),
        value("xhero", |host| Ok((labyrinth(host)?.hero.x + 1).into())),
        value("yhero", |host| Ok((labyrinth(host)?.hero.y + 1).into())),
        value("xbonus", |host| Ok((labyrinth(host)?.bonus.x + 1).into())),
        value("ybonus", |host| Ok((labyrinth(host)?.bonus.y + 1).into())),
        Builtin::function("map", &[INT, INT], Type::Int, map).naming(&["x", "y"]),
    ],
    ..BuiltinModule::EMPTY
};

pub const HERO: Sign = hunter('Г', "герой");
pub const BONUS: Sign = prey("бонус");
pub const KIND: ActorKind = ActorKind {
    module: &LABYRINTH,
    start: None,
    file: None,
    section: None,
};

pub const DETECTIVE: Sign = hunter('Д', "детектив");
pub const BANDIT: Sign = prey("бандит");
const WALL: Sign = Sign {
    glyph: '▒',
    ink: Ink::Faint,
    meaning: "стена",
};

const fn hunter(glyph: char, meaning: &'static str) -> Sign {
    Sign {
        glyph,
        ink: Ink::Robot,
        meaning,
    }
}

const fn prey(meaning: &'static str) -> Sign {
    Sign {
        glyph: 'Б',
        ink: Ink::Alert,
        meaning,
    }
}

/// The cells and the signs are the hunter's, and then the prey's.
pub fn scene(maze: &Maze, cells: [Point; 2], signs: [Sign; 2]) -> GridScene<'_> {
    // On one cell, the hunter is the one that is seen.
    let signs = cells.into_iter().zip(signs).rev().collect();
    GridScene {
        signs,
        paint: WALL,
        focus: cells[0],
        ..GridScene::new(maze.field())
    }
}

#[derive(Clone, Debug)]
pub struct Labyrinth {
    pub maze: Arc<Maze>,
    pub hero: Point,
    pub bonus: Point,
}

impl Actor for Labyrinth {
    fn snapshot(&self) -> Vec<u64> {
        let numbers = [self.hero.x, self.hero.y, self.bonus.x, self.bonus.y];
        numbers.map(|number| number.cast_unsigned().into()).to_vec()
    }
}

impl ActorState for Labyrinth {
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene::Grid(scene(
            &self.maze,
            [self.hero, self.bonus],
            [HERO, BONUS],
        )))
    }

    /// The maze is shared between copies.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

const fn value(name: &'static str, body: fn(&mut Host) -> RunResult<Word>) -> Builtin {
    Builtin::action(name, Some(Type::Int), Effect::None, body)
}

fn labyrinth<'h>(host: &'h mut Host) -> RunResult<&'h mut Labyrinth> {
    host.actor(&LABYRINTH)
}

fn map(host: &mut Host, arguments: &mut [Value]) -> RunResult<Value> {
    let maze = &labyrinth(host)?.maze;
    let x = arguments[0].int();
    let y = arguments[1].int();
    let cell = Point::new(x.saturating_sub(1), y.saturating_sub(1));
    if maze.field().area().grown(1).contains(cell) {
        Ok(i32::from(!maze.is_free(cell)).into())
    } else {
        Err(RuntimeError::custom(NoSuchCell(x, y)).into())
    }
}
