//! Numbered series of games, on which players are marked and ranked.
//!
//! Marks and tables rest on these mazes, so a series is the same in every release.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::maps::WORTHY_MOVES;
use super::{Bout, Flight, Game, Rules, Runner};

/// The hunter's moves in each game: too few to come upon the prey by wandering.
const SERIES_MOVES: u32 = 100;
/// What the best hunter needs. A hero who only follows the shortest path needs twice that at most.
const NEEDED_MOVES: RangeInclusive<u32> = WORTHY_MOVES..=40;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Series {
    pub rules: Rules,
    pub flight: Flight,
    #[cfg_attr(test, ts(type = "number"))]
    pub seed: u64,
}

impl Series {
    /// That of the tasks, and of a tournament unless another is chosen.
    pub const USUAL_SEED: u64 = 1;

    /// A game of its kind in another maze.
    pub fn bout_on(self, mut start: Game) -> Bout {
        start.most_moves = SERIES_MOVES;
        let flight = self.flight;
        Bout { start, flight }
    }

    /// Games count from 1. None depends on those before it, so one can be made alone.
    pub fn bout(self, number: u32) -> Bout {
        let base = fastrand::Rng::with_seed(self.seed).u64(..);
        let mut random = fastrand::Rng::with_seed(base ^ u64::from(number));
        loop {
            let start = Game {
                most_moves: SERIES_MOVES,
                ..Game::worth_playing(self.rules, &mut random)
            };
            let runner = Runner::new(&start, self.flight, 0);
            let needed = runner.ok().and_then(|runner| runner.needed);
            if needed.is_some_and(|needed| NEEDED_MOVES.contains(&needed)) {
                let flight = self.flight;
                return Bout { start, flight };
            }
        }
    }
}

/// A game that can be set as a task.
#[derive(Debug)]
pub struct Contest {
    /// Its name after `игра:` in a task's file.
    pub word: &'static str,
    /// The id of its built-in task.
    pub task: &'static str,
    pub series: Series,
    /// The paths of shipped programs: one that wins every game, and one to start from.
    pub model: &'static str,
    pub template: &'static str,
}

const fn usual(rules: Rules, flight: Flight) -> Series {
    Series {
        rules,
        flight,
        seed: Series::USUAL_SEED,
    }
}

static BONUS: Contest = Contest {
    word: "бонус",
    task: "maze-01",
    series: usual(Rules::Bonus, Flight::Still),
    model: "hunt/bonus-wave.alg",
    template: "hunt/bonus-template.alg",
};

static CHASE: Contest = Contest {
    word: "убегающий бонус",
    task: "maze-02",
    series: usual(Rules::Bonus, Flight::Best),
    model: "hunt/bonus-chase.alg",
    template: "hunt/bonus-template.alg",
};

static DETECTIVE: Contest = Contest {
    word: "детектив",
    task: "maze-03",
    series: usual(Rules::Detective, Flight::Best),
    model: "hunt/detective.alg",
    template: "hunt/detective-template.alg",
};

impl Contest {
    /// The games of a task.
    pub const GAMES: u32 = 20;

    pub fn all() -> [&'static Self; 3] {
        [&BONUS, &CHASE, &DETECTIVE]
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        let is_named = |own: &&Self| own.word.split(' ').eq(name.split_whitespace());
        Self::all().into_iter().find(is_named)
    }

    /// The one for a player who is written against such a prey.
    pub fn nearest(rules: Rules, flight: Flight) -> &'static Self {
        match (rules, flight) {
            (Rules::Bonus, Flight::Still) => &BONUS,
            (Rules::Bonus, _) => &CHASE,
            (Rules::Detective, _) => &DETECTIVE,
        }
    }
}
