//! The opponents, and the best that a hunter can do against them.

use super::{Game, MapError, Rules, Solution};
use crate::actors::field::Point;
use crate::language::library::RunResult;

pub trait Prey {
    /// A lawful move.
    fn flee(&mut self, game: &Game) -> RunResult<Point>;
    /// Told after every move of either side.
    fn see(&mut self, game: &Game) -> RunResult<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Flight {
    Best,
    Random,
    Still,
}

/// The judge's own prey.
pub struct Runner {
    flight: Flight,
    solution: Option<Solution>,
    random: fastrand::Rng,
    /// The fewest moves that force a capture, however many the game allows.
    pub needed: Option<u32>,
    /// False where the maze is too big for `needed` to be known.
    pub solved: bool,
    pub history: Vec<Game>,
}

impl Runner {
    pub fn new(start: &Game, flight: Flight, seed: u64) -> Result<Self, MapError> {
        // A bonus that lies still is another game; a bandit who stands still is only a poor player.
        let is_walk = (start.rules, flight) == (Rules::Bonus, Flight::Still);
        let solution = if is_walk { None } else { Solution::of(start) };
        let needed = match &solution {
            Some(solution) => solution.moves_needed(start.hunter, start.prey),
            None if is_walk => start
                .maze
                .wave(start.hunter)
                .into_iter()
                .find(|&(cell, _)| cell == start.prey)
                .map(|(_, distance)| distance),
            None if flight == Flight::Best => return Err(MapError::TooBigToSolve),
            None => None,
        };
        let solved = is_walk || solution.is_some();
        Ok(Self {
            flight,
            solution,
            random: fastrand::Rng::with_seed(seed),
            needed,
            solved,
            history: vec![start.clone()],
        })
    }
}

impl Prey for Runner {
    fn flee(&mut self, game: &Game) -> RunResult<Point> {
        let moves = game.maze.moves(game.prey);
        let chosen = match (self.flight, &self.solution) {
            (Flight::Best, Some(solution)) => {
                let apart =
                    |cell: Point| cell.x.abs_diff(game.hunter.x) + cell.y.abs_diff(game.hunter.y);
                moves.max_by_key(|&cell| {
                    (
                        solution.moves_needed(game.hunter, cell).unwrap_or(u32::MAX),
                        apart(cell),
                    )
                })
            }
            (Flight::Random, _) => crate::base::random::choice(&mut self.random, moves.collect()),
            _ => None,
        };
        Ok(chosen.unwrap_or(game.prey))
    }

    fn see(&mut self, game: &Game) -> RunResult<()> {
        const REMEMBERED: usize = 100_000;
        if self.history.len() < REMEMBERED {
            self.history.push(game.clone());
        }
        Ok(())
    }
}
