//! The best play of both sides, by backward analysis over all pairs of positions.

use std::collections::{HashMap, VecDeque};

use super::Game;
use crate::actors::field::Point;
use crate::base::limits;

const NEVER: u16 = u16::MAX;

pub struct Solution {
    numbers: HashMap<Point, usize>,
    /// For each turn of a round (the hunter's, then the prey's last) and each pair of cells:
    /// the hunter's moves to a capture.
    moves_left: Vec<Vec<u16>>,
}

impl Solution {
    /// Absent where the maze is too big.
    pub fn of(game: &Game) -> Option<Self> {
        let cells =
            Some(game.maze.free_cells()).filter(|cells| cells.len() <= limits::SOLVED_CELLS)?;
        let numbers: HashMap<_, _> = cells.iter().copied().zip(0..).collect();
        let moves: Vec<Vec<usize>> = cells
            .iter()
            .map(|&cell| game.maze.moves(cell).map(|next| numbers[&next]).collect())
            .collect();
        let count = cells.len();
        let prey_turn = game.rules.hunter_moves() as usize;
        let mut moves_left = vec![vec![NEVER; count * count]; prey_turn + 1];
        // The prey's moves that are not yet known to lose.
        let mut escapes: Vec<u8> = (0..count * count)
            .map(|pair| moves[pair % count].len() as u8)
            .collect();
        let mut known = VecDeque::new();
        for pair in
            (0..count * count).filter(|pair| game.catches(cells[pair / count], cells[pair % count]))
        {
            for turn in &mut moves_left {
                turn[pair] = 0;
            }
            known.extend((0..=prey_turn).map(|turn| (turn, pair)));
        }
        // Positions come out in the order of their values, so a prey's last escape is its longest.
        while let Some((turn, pair)) = known.pop_front() {
            let value = moves_left[turn][pair];
            let hunter = pair / count;
            let prey = pair % count;
            if let Some(before) = turn.checked_sub(1) {
                for earlier in moves[hunter].iter().map(|from| from * count + prey) {
                    if moves_left[before][earlier] == NEVER {
                        moves_left[before][earlier] = value.saturating_add(1).min(NEVER - 1);
                        known.push_back((before, earlier));
                    }
                }
            } else {
                for earlier in moves[prey].iter().map(|from| hunter * count + from) {
                    escapes[earlier] -= 1;
                    if escapes[earlier] == 0 && moves_left[prey_turn][earlier] == NEVER {
                        moves_left[prey_turn][earlier] = value;
                        known.push_front((prey_turn, earlier));
                    }
                }
            }
        }
        Some(Self {
            numbers,
            moves_left,
        })
    }

    /// The hunter's moves from the start of a round, if a capture can be forced.
    pub fn moves_needed(&self, hunter: Point, prey: Point) -> Option<u32> {
        let pair = self.numbers.get(&hunter)? * self.numbers.len() + self.numbers.get(&prey)?;
        Some(self.moves_left[0][pair])
            .filter(|&moves| moves != NEVER)
            .map(u32::from)
    }
}
