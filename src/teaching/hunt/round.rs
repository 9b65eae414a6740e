//! One game against the judge's own prey, played by an untrusted program.

use std::path::Path;

use super::{Flight, Game, MOVES, Match, Played, Rules, Runner, play};
use crate::base::diagnostic::{Diagnostic, Rejection, SourceResult};
use crate::base::limits;
use crate::base::russian::count;
use crate::language::eval::{Cause, Executable, Observer, RunFailure, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::cause;

/// A game that is yet to be played.
#[derive(Clone, Debug)]
pub struct Bout {
    pub start: Game,
    pub flight: Flight,
}

/// A game that has been played.
pub struct Round {
    pub bout: Bout,
    pub settings: Settings,
    pub played: Played,
    pub runner: Runner,
    pub output: String,
}

impl Bout {
    /// Fails where the program is no player of this game, or the maze is too big for the prey.
    pub fn play(
        &self,
        program: &Executable,
        settings: Settings,
        observer: Option<&mut (dyn Observer + '_)>,
    ) -> SourceResult<Round> {
        let mut runner = Runner::new(&self.start, self.flight, settings.seed)
            .map_err(|limit| Rejection::of_file(Path::new(""), limit))?;
        let mut world = Sandbox::default();
        let arranged = Match {
            settings,
            prey: &mut runner,
            world: &mut world,
            observer: observer.map(|observer| observer as _),
        };
        let played = play(program, &self.start, arranged)?;
        Ok(Round {
            bout: self.clone(),
            settings,
            played,
            runner,
            output: world.output().to_owned(),
        })
    }

    /// Plays again to see what led to the failure.
    pub fn cause_of(
        &self,
        failure: &RunFailure,
        program: &Executable,
        settings: Settings,
    ) -> Cause {
        cause::find(program, failure, settings, |settings, observer| {
            let round = self.play(program, settings, Some(observer)).ok()?;
            round.played.failure
        })
    }
}

impl Round {
    pub fn is_won(&self) -> bool {
        self.played.end.is_caught() && self.played.failure.is_none()
    }

    pub fn best_possible(&self) -> Option<u32> {
        self.runner
            .needed
            .filter(|&needed| needed <= self.bout.start.most_moves)
    }

    pub fn is_lost(&self) -> bool {
        self.played.failure.is_some() || (!self.is_won() && self.best_possible().is_some())
    }

    /// The player's failure, with its cause, the move and the position.
    pub fn failure(&self, program: &Executable) -> Option<Diagnostic> {
        let mut failure = self.played.failure.clone()?;
        failure.cause = self.bout.cause_of(&failure, program, self.settings);
        Some(self.played.end.explain(&failure, &program.source))
    }

    pub fn summary(&self) -> String {
        let moves = |moves: u32| count(moves as usize, MOVES);
        let start = &self.bout.start;
        let prey = if start.rules == Rules::Detective {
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
                start.most_moves
            ),
            (None, None) => "Наверняка поймать в этом лабиринте нельзя.".into(),
        };
        format!("{result} {best}")
    }
}
