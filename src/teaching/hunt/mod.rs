//! The two maze games. A program plays the hunter; the judge and the prey are here.

mod bonus;
mod detective;
mod error;
mod maps;
mod prey;
mod round;
mod series;
mod solution;
pub mod tournament;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bonus::{NO_HERO, has_hero_move};
pub use error::{IllegalMove, MapError};
pub use prey::{Flight, Prey, Runner};
pub use round::{Bout, Round};
pub use series::{Contest, Series};
pub use solution::Solution;

use crate::actors::field::{Maze, Point};
use crate::actors::maze;
use crate::actors::maze::LABYRINTH;
use crate::actors::scene::grid::{GridScene, Sign, text};
use crate::base::diagnostic::{Diagnostic, SourceResult};
use crate::base::russian::count;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::eval::{Executable, Observer, RunFailure, Settings};
use crate::language::library::world::World;
use crate::language::library::{RunResult, RuntimeError};

/// A hunter who has stayed for so many moves in a row is said not to move.
const STANDSTILL: u32 = 3;
const MOVES: [&str; 3] = ["ход", "хода", "ходов"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Rules {
    /// The hunter wins on a clear line of sight.
    Detective,
    /// The hunter moves twice to the prey's once, and wins on the same cell.
    Bonus,
}

impl Rules {
    pub fn dialect(self, base: Dialect) -> Dialect {
        let implicit = if self == Self::Bonus {
            &LABYRINTH
        } else {
            base.implicit
        };
        Dialect {
            implicit,
            ..base.untrusted()
        }
    }

    fn hunter_moves(self) -> u32 {
        if self == Self::Bonus { 2 } else { 1 }
    }

    /// The hunter's and the prey's.
    fn signs(self) -> [Sign; 2] {
        match self {
            Self::Detective => [maze::DETECTIVE, maze::BANDIT],
            Self::Bonus => [maze::HERO, maze::BONUS],
        }
    }
}

/// A game at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub rules: Rules,
    pub maze: Arc<Maze>,
    pub hunter: Point,
    pub prey: Point,
    /// The hunter's moves so far, and the most that it may make.
    pub moves: u32,
    pub most_moves: u32,
    /// How many of the last moves have left the hunter in its cell.
    idle_moves: u32,
}

impl Game {
    fn catches(&self, hunter: Point, prey: Point) -> bool {
        hunter == prey || (self.rules == Rules::Detective && self.maze.in_sight(hunter, prey))
    }

    pub fn is_caught(&self) -> bool {
        self.catches(self.hunter, self.prey)
    }

    fn is_over(&self) -> bool {
        self.is_caught() || self.moves >= self.most_moves
    }

    /// Whether it has just become plain that the hunter is not leaving its first cell.
    pub fn is_stuck_at_start(&self) -> bool {
        self.moves == STANDSTILL && self.idle_moves == STANDSTILL
    }

    /// Says that the hunter does not move, if so.
    pub fn standstill(&self) -> Option<String> {
        let (hunter, cause) = match self.rules {
            Rules::Detective => ("Детектив", "программа печатает ход S"),
            Rules::Bonus => ("Герой", "xnew и ynew равны x и y"),
        };
        let moves = count(self.idle_moves as usize, MOVES);
        (self.idle_moves >= STANDSTILL).then(|| format!("{hunter} стоит на месте {moves}: {cause}"))
    }

    /// Of a game that is over.
    pub fn outcome(&self) -> String {
        let prey = self.rules.signs()[1].meaning;
        let moves = count(self.moves as usize, MOVES);
        if self.is_caught() {
            format!("Погоня окончена: {prey} пойман за {moves}")
        } else {
            format!("Погоня окончена: за {moves} {prey} не пойман")
        }
    }

    /// Of a game whose prey is still free.
    pub fn escape(&self) -> String {
        let prey = self.rules.signs()[1].meaning;
        format!("{prey} не пойман за {}", count(self.moves as usize, MOVES))
    }

    pub fn scene(&self) -> GridScene<'_> {
        maze::scene(&self.maze, [self.hunter, self.prey], self.rules.signs())
    }

    pub fn picture(&self) -> String {
        let scene = self.scene();
        text::picture(&scene, scene.extent().window(self.hunter, 19, 16))
    }

    /// A failure's message, with the move and the position.
    pub fn explain(&self, failure: &RunFailure, source: &Source) -> Diagnostic {
        let mut diagnostic = failure.explain(source);
        let [hunter, prey] = self.rules.signs().map(|sign| sign.meaning);
        diagnostic.add_fact(format!(
            "ход {}: {hunter} в клетке {}, {prey} в клетке {}",
            self.moves + 1,
            cell_name(self.hunter),
            cell_name(self.prey)
        ));
        Diagnostic {
            picture: Some(self.picture()),
            ..diagnostic
        }
    }
}

/// Column and row, from 1.
fn cell_name(cell: Point) -> String {
    format!("({}, {})", i64::from(cell.x) + 1, i64::from(cell.y) + 1)
}

/// Keeps the rules while a program plays.
struct Referee<'p> {
    game: Game,
    prey: &'p mut dyn Prey,
}

impl Referee<'_> {
    /// Makes the hunter's move, written as `step`, and then the prey's if that is due.
    fn advance(&mut self, to: Point, step: String) -> RunResult<()> {
        let game = &mut self.game;
        if to
            .x
            .abs_diff(game.hunter.x)
            .saturating_add(to.y.abs_diff(game.hunter.y))
            > 1
        {
            return Err(RuntimeError::custom(IllegalMove::Jump { step }).into());
        }
        if !game.maze.is_free(to) {
            return Err(RuntimeError::custom(IllegalMove::IntoWall { step }).into());
        }
        game.idle_moves = if to == game.hunter {
            game.idle_moves + 1
        } else {
            0
        };
        game.hunter = to;
        game.moves += 1;
        self.prey.see(game)?;
        if !game.is_over() && game.moves.is_multiple_of(game.rules.hunter_moves()) {
            game.prey = self.prey.flee(game)?;
            self.prey.see(game)?;
        }
        Ok(())
    }
}

/// What a game is played with. The world gets the player's output and serves its files and clock.
pub struct Match<'a> {
    pub settings: Settings,
    pub prey: &'a mut dyn Prey,
    pub world: &'a mut dyn World,
    pub observer: Option<&'a mut dyn Observer>,
}

pub struct Played {
    pub end: Game,
    pub failure: Option<Box<RunFailure>>,
    /// The detective went on after the game was over.
    pub overran: bool,
    pub cost: u64,
}

/// Fails where the program is no player of this game.
pub fn admit(program: &Executable, rules: Rules) -> SourceResult<()> {
    if rules == Rules::Bonus {
        bonus::hero_move(program).map(drop)
    } else {
        Ok(())
    }
}

/// Fails as [`admit`] does.
pub fn play(program: &Executable, start: &Game, arranged: Match) -> SourceResult<Played> {
    match start.rules {
        Rules::Detective => Ok(detective::play(program, start, arranged)),
        Rules::Bonus => bonus::play(program, start, arranged),
    }
}
