//! The detective's protocol: the judge is the program's input and output.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::{Game, IllegalMove, Match, Played, Referee};
use crate::actors::field::{Direction, Point};
use crate::language::eval::{Ending, Executable, RunConfig, RunFailure};
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError};

const LETTERS: [(&str, Option<Direction>); 5] = [
    ("L", Some(Direction::Left)),
    ("R", Some(Direction::Right)),
    ("U", Some(Direction::Up)),
    ("D", Some(Direction::Down)),
    ("S", None),
];

fn moved(from: Point, direction: Option<Direction>) -> Point {
    direction.map_or(from, |direction| from.step(direction))
}

struct Protocol<'a> {
    referee: Referee<'a>,
    world: &'a mut dyn World,
    unread: VecDeque<String>,
    line: String,
    overran: bool,
}

impl Protocol<'_> {
    /// Ends the run of a program that has missed the end of its game.
    fn unless_over(&mut self) -> RunResult<()> {
        self.overran = self.referee.game.is_over();
        if self.overran {
            Err(RuntimeError::Stop.into())
        } else {
            Ok(())
        }
    }

    fn take_line(&mut self) -> RunResult<()> {
        let line = std::mem::take(&mut self.line);
        if line.trim().is_empty() {
            return Ok(());
        }
        self.unless_over()?;
        let &(letter, direction) = LETTERS
            .iter()
            .find(|(letter, _)| *letter == line.trim())
            .ok_or(RuntimeError::custom(IllegalMove::Garbage(
                line.trim().into(),
            )))?;
        let Game { hunter, prey, .. } = self.referee.game;
        self.referee
            .advance(moved(hunter, direction), letter.into())?;
        let game = &self.referee.game;
        if !game.catches(game.hunter, prey) && game.moves < game.most_moves {
            self.unread.extend(
                LETTERS
                    .iter()
                    .find(|&&(_, direction)| moved(prey, direction) == game.prey)
                    .map(|(letter, _)| (*letter).to_owned()),
            );
        }
        Ok(())
    }
}

impl World for Protocol<'_> {
    fn write(&mut self, text: &str) -> RunResult<()> {
        self.world.write(text)?;
        for piece in text.split_inclusive('\n') {
            self.line += piece;
            if piece.ends_with('\n') {
                self.take_line()?;
            }
        }
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        if self.unread.is_empty() {
            self.unless_over()?;
            return Err(RuntimeError::custom(IllegalMove::ReadsOutOfTurn).into());
        }
        Ok(self.unread.pop_front())
    }

    fn clock(&mut self) -> i32 {
        self.world.clock()
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        self.world.wait(time)
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        self.world.file(path, request)
    }

    fn poll(&mut self) -> RunResult<()> {
        self.world.poll()
    }
}

pub fn play(
    program: &Executable,
    start: &Game,
    Match {
        settings,
        prey,
        world,
        observer,
    }: Match,
) -> Played {
    let unread = start.write().lines().map(str::to_owned).collect();
    let mut protocol = Protocol {
        referee: Referee {
            game: start.clone(),
            prey,
        },
        world,
        unread,
        line: String::new(),
        overran: false,
    };
    let run = RunConfig::new(settings, &mut protocol).observed_by(observer);
    let report = program.run(run);
    let ended_at = match report.ending {
        Ending::Failed(failure) => Err(failure),
        Ending::Stopped(span) => Ok(span),
        Ending::Done(()) => Ok(program.last_line()),
    };
    let failure = ended_at.and_then(|span| match protocol.take_line() {
        Err(error) if *error != RuntimeError::Stop => Err(Box::new(RunFailure::new(*error, span))),
        _ if !protocol.referee.game.is_over() => Err(Box::new(RunFailure::new(
            RuntimeError::custom(IllegalMove::LeftEarly),
            span,
        ))),
        _ => Ok(()),
    });
    Played {
        end: protocol.referee.game,
        failure: failure.err(),
        overran: protocol.overran,
        cost: report.cost,
    }
}
