//! The table of a tournament: places, plain text and CSV.

use std::cmp::Reverse;

use serde::Serialize;

use super::Standing;
use crate::base::russian::alphabetical;
use crate::teaching::marking::Skipped;
use crate::teaching::marking::report::{aligned, as_text, csv_of};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Ranking"))]
pub struct Table {
    pub mazes: u32,
    /// The best first.
    pub players: Vec<Standing>,
    /// The files that are no players, each with the reason.
    pub skipped: Vec<String>,
}

impl Standing {
    /// The lower, the better: more wins, and then fewer moves.
    fn rank(&self) -> (bool, Reverse<u32>, u32) {
        (self.games.is_empty(), Reverse(self.won), self.moves)
    }

    fn cells(&self, name: String) -> Vec<String> {
        vec![
            self.place.map_or("—".into(), |place| place.to_string()),
            name,
            self.won.to_string(),
            self.moves.to_string(),
        ]
    }
}

impl Table {
    pub fn new(mazes: u32, mut players: Vec<Standing>, skipped: &[Skipped]) -> Self {
        players.sort_by_cached_key(|player| (player.rank(), alphabetical(&player.name)));
        let mut next_place = 1;
        for equals in players.chunk_by_mut(|a, b| a.rank() == b.rank()) {
            for player in equals.iter_mut().filter(|player| !player.games.is_empty()) {
                player.place = Some(next_place);
            }
            next_place += equals.len();
        }
        Self {
            mazes,
            players,
            skipped: skipped.iter().map(Skipped::to_string).collect(),
        }
    }

    fn heading(&self) -> Vec<String> {
        let won = format!("Побед из {}", self.mazes);
        ["Место", "Игрок", &won, "Ходов"].map(str::to_owned).into()
    }

    pub fn text(&self) -> String {
        let mut heading = self.heading();
        heading.push("Замечание".into());
        let mut rows = vec![heading];
        for player in &self.players {
            let mut row = player.cells(player.name.clone());
            row.push(player.remark.clone().unwrap_or_default());
            rows.push(row);
        }
        aligned(&rows)
    }

    /// It also has a column for each game, with the moves of a win.
    pub fn csv(&self) -> Vec<u8> {
        let mut heading = self.heading();
        heading.extend((1..=self.mazes).map(|number| format!("Партия {number}")));
        heading.push("Замечание".into());
        let mut rows = vec![heading];
        for player in &self.players {
            let game = |index: usize| match player.games.get(index) {
                Some(Some(moves)) => moves.to_string(),
                Some(None) => "—".into(),
                None => String::new(),
            };
            let mut row = player.cells(as_text(&player.name));
            row.extend((0..self.mazes as usize).map(game));
            row.push(as_text(player.remark.as_deref().unwrap_or_default()));
            rows.push(row);
        }
        csv_of(&rows)
    }
}
