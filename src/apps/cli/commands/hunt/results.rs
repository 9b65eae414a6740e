//! The result of one game and of a series, in words and as JSON.

use serde::Serialize;

use crate::base::limits;
use crate::base::russian::count;
use crate::teaching::hunt::{Game, Played, Rules, Runner};

const MOVES: [&str; 3] = ["ход", "хода", "ходов"];

#[derive(Serialize)]
pub struct JsonGame {
    pub best_possible: Option<u32>,
    pub caught: bool,
    pub moves: u32,
    pub seed: u64,
    pub solved: bool,
    pub version: u32,
}

#[derive(Default, Serialize)]
pub struct Series {
    /// The moves that were enough, in the won games where a capture could be forced.
    pub best_possible: Option<u64>,
    pub caught: bool,
    pub games: u32,
    pub lost: u32,
    pub lost_map: Option<String>,
    /// The moves that were made in those games.
    pub moves: u64,
    pub seed: u64,
    pub version: u32,
    pub won: u32,
}

impl Series {
    pub fn add(&mut self, round: &Round) {
        self.games += 1;
        self.won += u32::from(round.is_won());
        self.lost += u32::from(round.is_lost());
        self.caught = self.lost == 0;
        if round.is_won()
            && let Some(needed) = round.best_possible()
        {
            self.moves += u64::from(round.played.end.moves);
            *self.best_possible.get_or_insert(0) += u64::from(needed);
        }
    }

    pub fn summary(&self) -> String {
        let Self {
            games,
            won,
            lost,
            moves,
            ..
        } = self;
        let hopeless = games - won - lost;
        let mut text = format!(
            "Партий: {games}. Выиграно: {won}. Проиграно: {lost}. Поймать наверняка было нельзя: \
             {hopeless}."
        );
        if let Some(best) = self.best_possible {
            text += &format!(
                "\nГде можно было поймать наверняка, ходов сделано {moves}, а хватало {best}."
            );
        }
        text
    }
}

/// One game, played.
pub struct Round {
    pub start: Game,
    pub seed: u64,
    pub played: Played,
    pub runner: Runner,
    pub output: String,
}

impl Round {
    pub fn is_won(&self) -> bool {
        self.played.end.is_caught() && self.played.failure.is_none()
    }

    pub fn best_possible(&self) -> Option<u32> {
        self.runner
            .needed
            .filter(|&needed| needed <= self.start.most_moves)
    }

    pub fn is_lost(&self) -> bool {
        self.played.failure.is_some() || (!self.is_won() && self.best_possible().is_some())
    }

    pub fn summary(&self) -> String {
        let moves = |moves: u32| count(moves as usize, MOVES);
        let prey = if self.start.rules == Rules::Detective {
            "Бандит"
        } else {
            "Бонус"
        };
        let made = moves(self.played.end.moves);
        let result = if self.is_won() {
            format!("{prey} пойман за {made}.")
        } else if self.played.end.moves == 0 {
            format!("{prey} не пойман: игрок не сделал ни одного хода.")
        } else {
            format!("{prey} не пойман за {made}.")
        };
        let best = match (self.best_possible(), self.runner.needed) {
            _ if !self.runner.solved => format!(
                "Лучший результат неизвестен: свободных клеток больше {}.",
                limits::SOLVED_CELLS
            ),
            (Some(best), _) => format!("Наверняка поймать можно за {}.", moves(best)),
            (None, Some(needed)) => format!(
                "Наверняка поймать нельзя: нужно {}, а разрешено {}.",
                moves(needed),
                self.start.most_moves
            ),
            (None, None) => "Наверняка поймать в этом лабиринте нельзя.".into(),
        };
        format!("{result} {best}")
    }
}
