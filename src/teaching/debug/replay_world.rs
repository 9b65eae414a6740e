//! The world and the prey of a debugged run: the journal's answers first, and then the real ones.

use std::io;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::seeker::{Phase, Seeker, Shared};
use super::{Board, Hunt, Opponent, RunState};
use crate::actors::field::Point;
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError, input_advice};
use crate::language::types::Type;
use crate::teaching::hunt::{Game, Prey, Runner};

impl Seeker<'_> {
    /// Whether something that the journal lacks may be done now. If not, the run is over.
    fn may_go_outside(&mut self) -> bool {
        if self.phase != Phase::Seeking {
            self.phase = Phase::Over;
        }
        self.phase == Phase::Seeking
    }

    fn print(&mut self, text: &str) {
        // A run that is cut short goes on to the end of its command, with made-up answers.
        if self.phase != Phase::Over {
            self.recorder.now.output.write(text);
        }
    }

    /// Ends the run. The person's answer goes into the journal, for the next run to find.
    fn ask<T>(&mut self, question: RunState) -> RunResult<T> {
        if self.may_go_outside() {
            self.question = Some(question);
            self.phase = Phase::Over;
        }
        Err(RuntimeError::Interrupted.into())
    }
}

impl World for Shared<'_, '_> {
    fn write(&mut self, text: &str) -> RunResult<()> {
        self.0.borrow_mut().print(text);
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        let seeker = &mut *self.0.borrow_mut();
        let line = match seeker.journal.log.lines.replay() {
            Some(line) => line,
            None if seeker.script.setup.input.is_some() => seeker.journal.log.lines.record(None),
            None => return seeker.ask(RunState::AsksLine),
        };
        if let Some(line) = &line {
            seeker.print(&format!("{line}\n"));
        }
        Ok(line)
    }

    fn asks_again(&mut self, expected: Type, found: &str) -> bool {
        let seeker = &mut *self.0.borrow_mut();
        if seeker.script.setup.input.is_some() {
            return false;
        }
        seeker.journal.log.asks_again = true;
        let advice = input_advice(expected, found);
        seeker.print(&format!("{advice}. Введите ещё раз: "));
        true
    }

    fn clock(&mut self) -> i32 {
        let seeker = &mut *self.0.borrow_mut();
        match seeker.journal.log.clock.replay() {
            Some(time) => time,
            None if seeker.may_go_outside() => {
                seeker.journal.log.clock.record(seeker.outside.clock())
            }
            None => 0,
        }
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        let seeker = &mut *self.0.borrow_mut();
        if seeker.journal.waits.replay().is_none() && seeker.may_go_outside() {
            seeker.journal.waits.record(());
            seeker.pending_wait = Some(time);
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        let seeker = &mut *self.0.borrow_mut();
        // A run that is cut short closes its files too, which must leave no trace.
        if seeker.phase == Phase::Over {
            return Err(ErrorKind::Interrupted.into());
        }
        let reply = match seeker.journal.log.files.replay() {
            Some(reply) => reply,
            None if seeker.may_go_outside() => {
                let reply = match &seeker.script.path {
                    Some(program) => seeker.outside.file(program, path, request),
                    None => seeker.journal.sandbox.file(path, request),
                };
                seeker
                    .journal
                    .log
                    .files
                    .record(reply.map_err(|error| error.kind()))
            }
            None => Err(ErrorKind::Interrupted),
        };
        Ok(reply?)
    }

    fn poll(&mut self) -> RunResult<()> {
        self.0.borrow_mut().is_poll_due = true;
        Ok(())
    }
}

impl Prey for Shared<'_, '_> {
    fn flee(&mut self, game: &Game) -> RunResult<Point> {
        let seeker = &mut *self.0.borrow_mut();
        if let Some(cell) = seeker.journal.moves.replay() {
            return Ok(cell);
        }
        let Some(Hunt {
            game: start,
            opponent: Opponent::Judge(flight),
        }) = &seeker.script.hunt
        else {
            return seeker.ask(RunState::AsksMove);
        };
        let runner = match seeker.journal.runner.take() {
            Some(runner) => runner,
            None => {
                Runner::new(start, *flight, seeker.script.seed).map_err(RuntimeError::custom)?
            }
        };
        let cell = seeker.journal.runner.insert(runner).flee(game)?;
        Ok(seeker.journal.moves.record(cell))
    }

    fn see(&mut self, game: &Game) -> RunResult<()> {
        let now = &mut self.0.borrow_mut().recorder.now;
        now.board = Board::Hunt(game.clone());
        now.follows_action = true;
        now.follows_pause |= game.is_stuck_at_start();
        Ok(())
    }
}
