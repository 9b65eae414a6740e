//! Running, stepping and rewinding the program.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::speed::commands_an_actor;
use super::{Classroom, Reaction, Recipe, Speed};
use crate::actors::field::{Direction, Point};
use crate::language::eval::Executable;
use crate::teaching::debug::{Board, Goal, RunState, Script, Session, UserInput};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RunCommand {
    Play,
    /// While the program plays, the app sends this as often as the speed says.
    Advance,
    Pause,
    Stop,
    Restart,
    StepBack,
    StepInto,
    StepOver,
    StepOut,
    JumpTo(u64),
    /// Goes to the command that painted the cell.
    FindPainter(Point),
    Faster,
    Slower,
    SetSpeed(Speed),
    /// One line or several, which may come before the program asks.
    Input(String),
    /// The person's move as the prey; `None` stays.
    Flee(Option<Direction>),
}

impl Classroom {
    pub(super) fn drive(&mut self, command: RunCommand) {
        match command {
            RunCommand::Play => self.play(),
            RunCommand::Advance => self.advance(),
            RunCommand::Pause => {
                self.is_playing = false;
                if let Some(session) = &mut self.session {
                    session.pause();
                }
            }
            RunCommand::Stop => self.stop(),
            RunCommand::Restart => self.start(),
            RunCommand::StepBack if self.session.is_none() => {
                self.notify("Программа ещё не запущена: F9 или F8")
            }
            RunCommand::StepBack
            | RunCommand::StepInto
            | RunCommand::StepOver
            | RunCommand::StepOut => self.step(&command),
            RunCommand::JumpTo(step) => self.jump(step),
            RunCommand::FindPainter(cell) => self.find_painter(cell),
            RunCommand::Faster => self.set_speed(self.speed().faster()),
            RunCommand::Slower => self.set_speed(self.speed().slower()),
            RunCommand::SetSpeed(speed) => self.set_speed(speed),
            RunCommand::Input(lines) => self.answer(UserInput::Lines(lines)),
            RunCommand::Flee(way) => self.flee(way),
        }
    }

    /// For an app that shows the trace table.
    pub fn update_table(&mut self) {
        if let Some(session) = &mut self.session {
            session.update_table();
        }
    }

    /// Absent while there is no run, or it is on its way to a step.
    pub fn trace_sheet(&mut self) -> Option<String> {
        self.session.as_mut()?.trace_sheet()
    }

    pub(super) fn set_breakpoints(&mut self, lines: BTreeSet<usize>) {
        if let Some(session) = &mut self.session {
            session.set_breakpoints(&lines);
        }
        self.breakpoints = lines;
    }

    pub(super) fn stop(&mut self) {
        self.session = None;
        self.trial = None;
        self.take_control();
    }

    /// The person has chosen where to go, so the program no longer plays by itself.
    fn take_control(&mut self) {
        self.is_playing = false;
        self.put_tool_away();
    }

    /// Shows the first error instead, if there is one.
    pub(super) fn program(&mut self) -> Option<Arc<Executable>> {
        let analysis = &self.checked().analysis;
        let Some(error) = analysis.errors.first() else {
            return analysis.program.clone();
        };
        let place = analysis.source.in_main_file(error.span.unwrap_or_default());
        let cursor = Reaction::MoveCursor {
            line: analysis.source.line(place),
            column: analysis.source.column(place),
        };
        let error = Reaction::Error(Box::new(error.clone()));
        self.reactions.extend([error, cursor]);
        None
    }

    fn start(&mut self) {
        self.start_with(self.document.seed);
    }

    pub(super) fn start_with(&mut self, seed: Option<u64>) {
        self.stop();
        self.verification = None;
        let Some(program) = self.program() else {
            return;
        };
        self.run_commands_an_actor = commands_an_actor(&program);
        let seed = seed.unwrap_or_else(|| self.random.u64(..));
        self.recipe = Some(Recipe::new(seed));
        let (setup, check) = self.document.start_of_run(&program);
        let script = Script {
            program,
            setup,
            check,
            hunt: self.document.hunt.clone(),
            seed,
            path: (self.document.dialect().is_trusted).then(|| self.document.source.name().into()),
        };
        match Session::start(script, &self.breakpoints) {
            Ok(session) => self.session = Some(session),
            Err(rejection) => self.reactions.push(Reaction::Refusal(rejection)),
        }
    }

    fn play(&mut self) {
        let is_over = |session: &Session| !session.is_busy() && session.moment().state.is_final();
        if self.session.as_ref().is_none_or(is_over) {
            self.start();
        }
        self.put_tool_away();
        self.is_playing = self.session.is_some();
    }

    fn advance(&mut self) {
        let pace = self.pace();
        if let Some(session) = &mut self.session
            && self.is_playing
        {
            session.go(pace);
            self.arrive();
        }
    }

    fn step(&mut self, command: &RunCommand) {
        self.take_control();
        let Some(session) = &mut self.session else {
            return self.start();
        };
        if session.is_busy() {
            if !session.is_rewinding() {
                session.pause();
            }
            return;
        }
        let step = session.moment().step;
        let depth = session.moment().depth;
        match command {
            RunCommand::StepBack => session.jump(step.saturating_sub(1)),
            RunCommand::StepInto if session.can_go() => session.jump(step + 1),
            // The introduction runs outside any call, and goes on into the first algorithm.
            RunCommand::StepOver => session.go(Goal::Depth(depth.max(1))),
            RunCommand::StepOut => session.go(Goal::Depth(depth.saturating_sub(1))),
            _ => {}
        }
        self.arrive();
    }

    fn jump(&mut self, step: u64) {
        self.take_control();
        if let Some(session) = &mut self.session {
            session.jump(step);
        }
        self.arrive();
    }

    fn find_painter(&mut self, cell: Point) {
        let Some(step) = self
            .session
            .as_ref()
            .and_then(|session| session.painted_at(cell))
        else {
            return self.notify("Эту клетку программа не закрашивала");
        };
        self.jump(step);
        self.notify("Клетку закрасит эта команда");
    }

    fn answer(&mut self, answer: UserInput) {
        match (&answer, &mut self.recipe) {
            (UserInput::Lines(lines), Some(recipe)) => recipe.typed.push(lines.clone()),
            _ => self.forget_recipe(),
        }
        if let Some(session) = &mut self.session {
            session.answer(answer);
        }
    }

    fn flee(&mut self, way: Option<Direction>) {
        let Some(session) = &self.session else { return };
        let Board::Hunt(game) = &session.moment().board else {
            return;
        };
        let cell = way.map_or(game.prey, |way| game.prey.step(way));
        if game.maze.is_free(cell) {
            self.answer(UserInput::Move(cell));
        } else {
            self.notify("Там стена");
        }
    }

    /// Takes in the moment at which the session has stopped, if it has.
    pub(super) fn arrive(&mut self) {
        self.trial = None;
        let Some(session) = self.session.as_ref().filter(|session| !session.is_busy()) else {
            return;
        };
        let moment = session.moment();
        if moment.state == RunState::Held || moment.state.is_final() {
            self.is_playing = false;
        }
        if let (RunState::Done, Some(task)) = (&moment.state, &self.document.task)
            && !task.is_game()
            && let Some(sample) = self.judged_sample()
        {
            let trial = task.trial(session.program(), &sample, self.document.judge_options());
            // A limit of the browser says nothing about the program.
            self.trial = trial.filter(|trial| !trial.is_cut_short());
        }
        self.follow();
    }

    /// At the line's start, or a long line would scroll the whole pane sideways.
    pub(super) fn follow(&mut self) {
        if let Some(session) = &self.session {
            self.reactions.push(Reaction::MoveCursor {
                line: session.moment().line,
                column: 1,
            });
        }
    }
}
