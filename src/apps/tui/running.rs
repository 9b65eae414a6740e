//! Running, stepping and rewinding the program, and verifying it against its task.

use std::sync::Arc;
use std::sync::mpsc::{
    Receiver, {self},
};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::app::{App, Mode, NO_TASK};
use super::dialog::Dialog;
use super::keys::{Key, Shortcut};
use crate::actors::field::{Direction, Point};
use crate::base::diagnostic::Accepted;
use crate::base::source::Span;
use crate::language::eval::Executable;
use crate::teaching::debug::{Board, Goal, Reply, RunState, Script, Session};
use crate::teaching::task::{Family, Judge, JudgeOptions, Trial, Verdict};

/// Commands of the Robot in a second.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
/// A step that takes no longer is shown as the key's own result, with no busy screen between.
const PATIENCE: Duration = Duration::from_millis(5);
/// Leaps from one end of the timeline to the other.
const LEAPS: u64 = 20;

/// An index into `SPEEDS`; past them is instant.
#[derive(Clone, Copy)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(3)
    }
}

impl Speed {
    pub fn per_second(self) -> Option<u32> {
        SPEEDS.get(self.0).copied()
    }
}

/// A check on a thread of its own. Dropping this ends it.
pub struct Verification {
    verdict: Receiver<Accepted<Verdict>>,
    _interest: Arc<()>,
}

impl App {
    pub fn state(&self) -> Option<&RunState> {
        self.session
            .as_ref()
            .filter(|session| !session.is_busy())
            .map(|session| &session.moment().state)
    }

    pub fn stop(&mut self) {
        (self.session, self.next_action, self.mode) = (None, None, Mode::Code);
        self.input.clear();
    }

    fn point_at(&mut self, span: Span) {
        let source = &self.editor.analysis().source;
        let span = source.in_main_file(span);
        self.editor.go_to((source.line(span) - 1, source.column(span) - 1), false);
    }

    /// Shows the first error instead, if there is one.
    fn program(&mut self) -> Option<Arc<Executable>> {
        let analysis = self.editor.analysis();
        let program = analysis.program.clone();
        if let Some(error) = analysis.messages.first().filter(|_| program.is_none()) {
            self.dialog =
                Some(Dialog::page("Сначала исправьте ошибку", error.plain(&analysis.source)));
            self.point_at(error.span.unwrap_or_default());
        }
        program
    }

    fn start(&mut self) {
        self.stop();
        let Some(program) = self.program() else { return };
        let (seed, path) = (
            self.lesson.seed.unwrap_or_else(|| fastrand::u64(..)),
            self.lesson.path.clone().unwrap_or_else(|| ".".into()),
        );
        let script = Script { program, environment: self.lesson.environment.clone(), seed, path };
        match Session::start(script, &self.editor.breakpoints) {
            Ok(session) => self.session = Some(session),
            Err(rejection) => self.refuse(&rejection),
        }
    }

    pub fn drive(&mut self, shortcut: Shortcut) {
        (self.mode, self.next_action) = (Mode::Code, None);
        let is_over = self.state().is_some_and(RunState::is_final);
        match (&mut self.session, shortcut) {
            (None, Shortcut::StepBack) => {
                self.notice = Some("Программа ещё не запущена: F9 или F8".into())
            }
            (None, _) | (_, Shortcut::Restart) => self.start(),
            (_, Shortcut::Run) if is_over => self.start(),
            (Some(session), _) if session.is_rewinding() => {}
            (Some(session), _) if session.is_busy() && shortcut != Shortcut::Run => session.pause(),
            (Some(session), _) => {
                let (step, depth, breakpoints) =
                    (session.moment().step, session.moment().depth, &self.editor.breakpoints);
                match shortcut {
                    Shortcut::StepBack => session.jump(step.saturating_sub(1)),
                    Shortcut::StepInto if session.can_go() => session.jump(step + 1),
                    // The introduction runs outside any call, and goes on into the first algorithm.
                    Shortcut::StepOver => session.go(Goal::Depth(depth.max(1)), breakpoints),
                    Shortcut::StepOut => {
                        session.go(Goal::Depth(depth.saturating_sub(1)), breakpoints)
                    }
                    _ => {}
                }
            }
        }
        self.next_action = (shortcut == Shortcut::Run && self.session.is_some()).then(Instant::now);
        self.follow(true);
    }

    pub fn jump(&mut self, step: u64) {
        (self.mode, self.next_action) = (Mode::Code, None);
        self.session.iter_mut().for_each(|session| session.jump(step));
        self.follow(true);
    }

    pub fn find_painter(&mut self, cell: Point) {
        match self.session.as_ref().and_then(|session| session.painted_at(cell)) {
            Some(step) => {
                self.jump(step);
                self.notice = Some("Клетку закрасит эта команда".into());
            }
            None => self.notice = Some("Эту клетку программа не закрашивала".into()),
        }
    }

    /// Takes the run's news, and moves the cursor to its line. True if there was any.
    fn follow(&mut self, has_moved: bool) -> bool {
        let Some(session) = &mut self.session else { return false };
        let has_news = session.listen(PATIENCE);
        let (moment, is_busy) = (session.moment(), session.is_busy());
        if has_news && !is_busy && (moment.state == RunState::Held || moment.state.is_final()) {
            self.next_action = None;
        }
        if has_news || has_moved {
            self.panel_scroll = if moment.state.is_final() { 0 } else { self.panel_scroll };
            // At the line's start, or a long line would scroll the whole pane sideways.
            self.editor.go_to((session.program().source.main_line(moment.span) - 1, 0), false);
        }
        has_news
    }

    /// True if the screen must be drawn again.
    pub fn tick(&mut self, now: Instant) -> bool {
        if let Some(session) = self.session.as_mut().filter(|session| session.can_go())
            && self.next_action.is_some_and(|due| due <= now)
        {
            let speed = self.speed.per_second();
            session.go(
                if speed.is_some() { Goal::Action } else { Goal::End },
                &self.editor.breakpoints,
            );
            self.next_action =
                Some(now + speed.map_or(Duration::ZERO, |speed| Duration::from_secs(1) / speed));
        }
        let has_changed = self.follow(false) | self.hear_verdict();
        self.keep_in_view();
        has_changed
    }

    pub fn is_active(&self) -> bool {
        self.verification.is_some()
            || self.session.as_ref().is_some_and(|session| {
                session.is_busy() || (session.can_go() && self.next_action.is_some())
            })
    }

    /// False where the key is not the run's, and so is the editor's.
    pub fn press_in_run(&mut self, key: Key) -> bool {
        let state = self.state().cloned();
        let Some(session) = &mut self.session else { return false };
        let (step, furthest) = (session.moment().step, session.furthest());
        let leap = if key.shift || key.ctrl { (furthest / LEAPS).max(1) } else { 1 };
        match (state, key.code) {
            (state, KeyCode::Esc)
                if state.is_none() || (session.can_go() && self.next_action.is_some()) =>
            {
                session.pause();
                self.next_action = None;
            }
            (_, KeyCode::Esc) => self.stop(),
            (Some(RunState::AsksLine), KeyCode::Enter) => {
                session.reply(Reply::Line(std::mem::take(&mut self.input)))
            }
            (Some(RunState::AsksLine), _) => key.edit(&mut self.input),
            (Some(RunState::AsksMove), code)
                if key.arrow().is_some() || code == KeyCode::Char(' ') =>
            {
                self.flee(key.arrow())
            }
            (_, KeyCode::Char('+' | '=')) => self.speed.0 = (self.speed.0 + 1).min(SPEEDS.len()),
            (_, KeyCode::Char('-' | '_')) => self.speed.0 = self.speed.0.saturating_sub(1),
            (_, KeyCode::Left) => self.jump(step.saturating_sub(leap)),
            (Some(RunState::Between | RunState::Held), KeyCode::Right) => {
                self.jump((step + leap).min(furthest.max(step + 1)))
            }
            (_, KeyCode::Right) => {}
            (_, KeyCode::Home) => self.jump(1),
            (_, KeyCode::End) => self.jump(furthest),
            (_, KeyCode::PageUp) => self.panel_scroll = self.panel_scroll.saturating_sub(3),
            (_, KeyCode::PageDown) => self.panel_scroll = self.panel_scroll.saturating_add(3),
            _ => return false,
        }
        true
    }

    fn flee(&mut self, way: Option<Direction>) {
        let Some(session) = &mut self.session else { return };
        let Board::Hunt(game) = &session.moment().board else { return };
        let cell = way.map_or(game.prey, |way| game.prey.step(way));
        if game.maze.is_free(cell) {
            session.reply(Reply::Move(cell));
        } else {
            self.notice = Some("Там стена".into());
        }
    }

    /// How the finished run did on the task's present field.
    pub fn trial(&self) -> Option<Trial> {
        let Board::Robot(robot) = &self.session.as_ref()?.moment().board else { return None };
        let goal = self.lesson.goal.as_ref().filter(|_| !self.is_field_changed())?;
        (self.state() == Some(&RunState::Done)).then(|| Trial::judge(goal, robot.clone(), None))
    }

    pub fn verify(&mut self) {
        let Some(task) = self.lesson.task.clone() else {
            return self.notice = Some(NO_TASK.into());
        };
        let Some(program) = self.program() else { return };
        let ((sender, receiver), options) = (
            mpsc::channel(),
            JudgeOptions { seed: self.lesson.seed.unwrap_or(0), max_steps: None },
        );
        let interest = Arc::new(());
        let waiting = Arc::downgrade(&interest);
        std::thread::spawn(move || {
            let family = match Family::of(&task, options) {
                Ok(family) => family,
                Err(rejection) => return drop(sender.send(Err(rejection))),
            };
            let mut judge = Judge::new(&program, &family);
            while judge.try_next_field() {
                if waiting.strong_count() == 0 {
                    return;
                }
            }
            drop(sender.send(judge.verdict()));
        });
        self.stop();
        self.verification = Some(Verification { verdict: receiver, _interest: interest });
    }

    fn hear_verdict(&mut self) -> bool {
        let Some(result) = self
            .verification
            .as_ref()
            .and_then(|running| running.verdict.recv_timeout(PATIENCE).ok())
        else {
            return false;
        };
        self.verification = None;
        let verdict = match result {
            Ok(verdict) => verdict,
            Err(rejection) => {
                self.refuse(&rejection);
                return true;
            }
        };
        let source = &self.editor.analysis().source;
        let mut text = format!(
            "Решение: {}.\n{}",
            verdict.reason(source),
            verdict.remark(source).unwrap_or_default()
        );
        if let Some(trial) = &verdict.smallest {
            text += "\nЗагружено самое маленькое поле, на котором решение неверно. F9 — посмотреть, F8 — пройти по шагам.";
            self.stop();
            self.lesson.set_goal(trial.sample.clone());
            self.saved_environment = self.lesson.environment.clone();
        }
        self.dialog = Some(Dialog::page(format!("Оценка {} из 2", verdict.mark()), text));
        true
    }
}
