//! The result of one game and of a series, in words and as JSON.

use serde::Serialize;

use crate::teaching::hunt::Round;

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
