//! Ranks a class's players on one series. Each is as untrusted as an answer.

mod entries;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use entries::{Entries, Entry};
use serde::Serialize;
pub use table::Table;

use super::{Bout, NO_HERO, Round, Rules, Series, admit, has_hero_move};
use crate::base::diagnostic::{Limit, Rejection, SourceResult};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::compile;
use crate::language::eval::{Executable, Settings};
use crate::language::library::RuntimeError;

/// A player who has been stopped in so many games would hold up the others, and loses the rest.
const MOST_STOPS: usize = 3;

pub struct Tournament {
    series: Series,
    dialect: Dialect,
    max_steps: u64,
    bouts: Vec<Bout>,
}

/// One player's row of the table.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    /// From 1, and shared by equals. Absent for one who could not play.
    pub place: Option<usize>,
    pub name: String,
    pub won: u32,
    /// In the games that were won.
    pub moves: u32,
    /// The moves of each game that was played, and nothing for a lost one.
    pub games: Vec<Option<u32>>,
    /// Why it could not play, or else its first failure.
    pub remark: Option<String>,
}

impl Tournament {
    /// It has no mazes yet. `max_steps` replaces the usual bound on one game.
    pub fn new(series: Series, dialect: Dialect, max_steps: Option<u64>) -> Self {
        Self {
            series,
            dialect: series.rules.dialect(dialect),
            max_steps: max_steps.unwrap_or(limits::SERIES_STEPS),
            bouts: Vec::new(),
        }
    }

    /// Makes the next maze of the series.
    pub fn add_maze(&mut self) {
        let number = self.bouts.len() as u32 + 1;
        self.bouts.push(self.series.bout(number));
    }

    /// Fails where the text has errors, or is no player of this game.
    pub fn admit(&self, source: &Source) -> SourceResult<Arc<Executable>> {
        if self.series.rules == Rules::Detective && has_hero_move(source.text()) {
            return Err(Rejection::wrong_call(
                "это игрок другой игры: в нём есть «ход героя»",
                "он играет в «Героя и бонус»",
            ));
        }
        let program = compile(source.clone(), self.dialect)?;
        admit(&program, self.series.rules).map_err(|mut refusal| {
            refusal.diagnostics[0].message = NO_HERO.into();
            refusal
        })?;
        Ok(program)
    }

    /// A player's random numbers are those that it gets in a task.
    fn play(&self, program: &Executable, bout: &Bout) -> SourceResult<Round> {
        bout.play(program, Settings::judged(0, self.max_steps), None)
    }

    /// The game of this number once more, to be watched.
    pub fn replay(&self, program: &Executable, number: u32) -> SourceResult<Round> {
        self.play(program, &self.series.bout(number))
    }

    pub fn enter(&self, entry: &Entry) -> Player<'_> {
        let admitted = |source| self.admit(source).map_err(|refusal| refusal.in_brief());
        let source = entry.source.as_ref().map_err(String::clone);
        let program = source.and_then(admitted);
        Player {
            tournament: self,
            standing: Standing {
                name: entry.name.clone(),
                remark: program.as_ref().err().cloned(),
                ..Standing::default()
            },
            program: program.ok(),
            stops: 0,
        }
    }
}

/// Plays one game after another, so that whoever waits for the table can stop.
pub struct Player<'t> {
    tournament: &'t Tournament,
    /// Absent for one who cannot play.
    program: Option<Arc<Executable>>,
    stops: usize,
    pub standing: Standing,
}

impl Player<'_> {
    /// False once there is nothing more to play.
    pub fn play_next(&mut self) -> SourceResult<bool> {
        let standing = &mut self.standing;
        let played = standing.games.len();
        let (Some(program), Some(bout)) = (&self.program, self.tournament.bouts.get(played)) else {
            return Ok(false);
        };
        if self.stops == MOST_STOPS {
            standing.remark = Some(format!(
                "программа зависает или думает слишком долго; после партии {played} она снята с турнира"
            ));
            return Ok(false);
        }

        let round = self.tournament.play(program, bout)?;
        let moves = round.is_won().then_some(round.played.end.moves);
        standing.games.push(moves);
        standing.won += u32::from(moves.is_some());
        standing.moves += moves.unwrap_or(0);
        if let Some(failure) = &round.played.failure {
            let is_stopped = matches!(
                failure.error,
                RuntimeError::Limit(Limit::Steps(_) | Limit::Cost)
            );
            self.stops += usize::from(is_stopped);
            let source = &program.source;
            let message = failure.explain(source).message;
            let line = source.line_name(failure.span);
            let remark = format!("партия {}: {message} (строка {line})", played + 1);
            standing.remark.get_or_insert(remark);
        }
        Ok(true)
    }
}
