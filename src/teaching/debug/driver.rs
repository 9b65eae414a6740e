//! The run's side of a session: the observer, the world and the prey that the evaluator talks to.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{
    ErrorKind, {self},
};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::journal::{Cursors, SharedJournal};
use super::trace::Trace;
use super::worker::{Link, News, Order};
use super::{Board, Environment, Goal, Moment, Opponent, Reply, RunState, Script};
use crate::actors::field::Point;
use crate::actors::robot::{
    Robot, RobotCommand, {self},
};
use crate::apps::os::system;
use crate::base::source::Span;
use crate::language::eval::{Event, Observer, RunConfig, Settings, View};
use crate::language::library::world::{
    FileRequest, World, {self},
};
use crate::language::library::{RunResult, RuntimeError};
use crate::language::sema::ir::StatementKind;
use crate::language::sema::uses;
use crate::teaching::hunt::{
    Game, Match, Prey, Runner, {self},
};

/// Calls whose variables a moment holds.
const SHOWN_CALLS: usize = 20;
/// A long run shows itself this often, and looks at the clock once in so many steps.
const GLANCE: Duration = Duration::from_millis(50);
const STEPS_PER_LOOK: u64 = 4096;

struct Driver<'s> {
    script: &'s Script,
    link: Link,
    journal: SharedJournal,
    cursors: Cursors,
    lived: u64,
    trace: Trace<'s>,
    /// Its board and frames are those of the last look at the machine.
    now: Moment,
    /// Steps at which to look unasked, since the run may stop there out of the observer's sight.
    lookouts: Vec<Span>,
    from: u64,
    goal: Goal,
    breakpoints: BTreeSet<usize>,
    has_acted: bool,
    shown: Instant,
    runner: Option<Runner>,
}

pub fn run(script: &Script, journal: SharedJournal, link: Link, lived: u64) {
    let program = &*script.program;
    let mut lookouts = vec![program.last_line()];
    for block in program.tree.blocks() {
        uses::walk(block, &mut |statement| {
            lookouts.extend(
                matches!(statement.kind, StatementKind::Input { file: None, .. })
                    .then_some(statement.span),
            );
        });
    }
    lookouts.sort_unstable();
    let mut driver = Driver {
        script,
        link,
        journal,
        cursors: Cursors::default(),
        lived,
        trace: Trace::new(&program.source),
        now: Moment::before(&script.environment),
        lookouts,
        from: 0,
        goal: Goal::End,
        breakpoints: BTreeSet::new(),
        has_acted: false,
        shown: Instant::now(),
        runner: None,
    };
    if driver.await_order().is_err() {
        return;
    }
    let (driver, settings) =
        (RefCell::new(driver), Settings { seed: script.seed, ..Settings::default() });
    let (world, observer) = (&mut Hand(&driver), &mut Hand(&driver));
    let failure = match &script.environment {
        Environment::Field(field) => {
            let mut robot = Robot::new(field.clone());
            let run =
                RunConfig { settings, world, actor: Some(&mut robot), observer: Some(observer) };
            let ending = program.execute(run, |machine| machine.run_main()).ending;
            driver.borrow_mut().now.board = Board::Robot(robot);
            ending.failure()
        }
        Environment::Hunt(game, _) => {
            let arranged =
                Match { settings, prey: &mut Hand(&driver), world, observer: Some(observer) };
            hunt::play(program, game, arranged).ok().and_then(|played| played.failure)
        }
    };
    let mut driver = driver.borrow_mut();
    driver.now.step += 1;
    driver.now.span = failure.as_ref().map_or(driver.now.span, |failure| failure.span);
    let _ = driver.tell(failure.map_or(RunState::Done, RunState::Failed), News::Stopped);
}

impl Driver<'_> {
    fn tell(&mut self, state: RunState, news: News) -> RunResult<()> {
        let (notes, output, dialogue) =
            (self.trace.notes(self.now.step), self.trace.output(), self.trace.dialogue());
        self.shown = Instant::now();
        let moment = Moment { state, notes, output, dialogue, ..self.now.clone() };
        self.link.news.send((moment, news)).map_err(|_| RuntimeError::Interrupted.into())
    }

    fn await_order(&mut self) -> RunResult<()> {
        let Ok(Order::Go { from, goal, breakpoints }) = self.link.orders.recv() else {
            return Err(RuntimeError::Interrupted.into());
        };
        (self.from, self.goal, self.breakpoints) = (from, goal, breakpoints);
        Ok(())
    }

    fn ask(&mut self, question: RunState) -> Option<Reply> {
        self.tell(question, News::Stopped).ok()?;
        if let Ok(Order::Reply(reply)) = self.link.orders.recv() { Some(reply) } else { None }
    }

    fn look(&mut self, view: View) {
        self.now.frames = view.frames(SHOWN_CALLS);
        if let Some(robot) = view.actor::<Robot>() {
            self.now.board = Board::Robot(robot.clone());
        }
    }

    /// How the run stands, if it must stop before this step.
    fn stop(&self, has_acted: bool) -> Option<RunState> {
        let Moment { step, span, depth, .. } = self.now;
        if self.link.signals.pause.load(Relaxed) {
            return Some(RunState::Held);
        }
        let is_reached = match self.goal {
            _ if step < self.from => return None,
            Goal::Step(wanted) => return (step >= wanted).then_some(RunState::Between),
            Goal::Depth(most) => depth <= most,
            Goal::Action => has_acted,
            Goal::End => false,
        };
        let is_held = !self.breakpoints.is_empty()
            && self.breakpoints.contains(&self.script.program.source.main_line(span));
        if is_held { Some(RunState::Held) } else { is_reached.then_some(RunState::Between) }
    }

    fn before_step(&mut self, span: Span, view: View) -> RunResult<()> {
        (self.now.step, self.now.span, self.now.depth) = (self.now.step + 1, span, view.depth());
        let (step, has_acted) = (self.now.step, std::mem::take(&mut self.has_acted));
        if let Some(state) = self.stop(has_acted) {
            self.look(view);
            self.tell(state, News::Stopped)?;
            self.await_order()?;
        } else if step >= self.from && matches!(self.goal, Goal::Step(_)) {
            self.look(view);
            self.tell(RunState::Between, News::Passed)?;
        } else if step >= self.from.min(self.lived)
            && step.is_multiple_of(STEPS_PER_LOOK)
            && self.shown.elapsed() >= GLANCE
        {
            self.look(view);
            self.tell(RunState::Between, News::Progress)?;
        } else if self.lookouts.binary_search(&span).is_ok() {
            self.look(view);
        }
        self.now.asked.clear();
        Ok(())
    }

    fn after_action(&mut self, name: &str, robot: &Robot) {
        let cell = robot.field.robot;
        self.now.asked.extend(robot::side_asked(name).map(|side| (cell, side)));
        self.has_acted |= RobotCommand::ALL.iter().any(|command| command.name() == name);
        let was_clean = matches!(&self.script.environment, Environment::Field(field) if !field.is_painted(cell));
        if was_clean && self.now.step >= self.lived && name == RobotCommand::Paint.name() {
            self.journal.open().painted.entry(cell).or_insert(self.now.step);
        }
    }
}

/// The driver, in each of the parts that it plays for the evaluator.
struct Hand<'h, 's>(&'h RefCell<Driver<'s>>);

impl Observer for Hand<'_, '_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        let driver = &mut *self.0.borrow_mut();
        driver.trace.see(event, driver.now.step, view.depth());
        match event {
            Event::Step(span) => return driver.before_step(span, view),
            Event::Acted(builtin, Some(_)) => {
                view.actor().into_iter().for_each(|robot| driver.after_action(builtin.name, robot))
            }
            Event::Exchange if matches!(driver.script.environment, Environment::Hunt(..)) => {
                driver.look(view)
            }
            Event::Failing => driver.look(view),
            Event::Pause
                if driver.now.step + 1 >= driver.from && !matches!(driver.goal, Goal::Step(_)) =>
            {
                driver.link.signals.pause.store(true, Relaxed)
            }
            _ => {}
        }
        Ok(())
    }
}

impl World for Hand<'_, '_> {
    fn write(&mut self, text: &str) -> RunResult<()> {
        self.0.borrow_mut().trace.write(text);
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        let driver = &mut *self.0.borrow_mut();
        let known = driver.journal.open().lines.get(driver.cursors.lines);
        let line = match known.map(Reply::Line).or_else(|| driver.ask(RunState::AsksLine)) {
            Some(Reply::Line(line)) => {
                driver.journal.open().lines.next(&mut driver.cursors.lines, || line)
            }
            _ => return Err(RuntimeError::Interrupted.into()),
        };
        driver.trace.write(&format!("{line}\n"));
        Ok(Some(line))
    }

    fn asks_again(&mut self, expected: crate::language::types::Type) -> bool {
        let wanted = expected.as_input();
        self.0.borrow_mut().trace.write(&format!("Нужно {wanted}. Введите ещё раз: "));
        true
    }

    fn clock(&mut self) -> i32 {
        let driver = &mut *self.0.borrow_mut();
        driver.journal.open().clock.next(&mut driver.cursors.clock, system::time_of_day)
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        let (driver, start) = (&mut *self.0.borrow_mut(), Instant::now());
        if driver.now.step >= driver.lived {
            driver.tell(RunState::Between, News::Progress)?;
            while let Some(left) = time
                .checked_sub(start.elapsed())
                .filter(|_| !driver.link.signals.pause.load(Relaxed))
            {
                std::thread::sleep(left.min(GLANCE));
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<world::FileReply> {
        let driver = &mut *self.0.borrow_mut();
        // A run that is given up closes its files too, which must leave no trace.
        if driver.link.signals.abandon.load(Relaxed) {
            return Err(ErrorKind::Interrupted.into());
        }
        let on_disk =
            || system::on_disk(&driver.script.path, path, request).map_err(|error| error.kind());
        Ok(driver.journal.open().files.next(&mut driver.cursors.files, on_disk)?)
    }
}

impl Prey for Hand<'_, '_> {
    fn flee(&mut self, game: &Game) -> RunResult<Point> {
        let driver = &mut *self.0.borrow_mut();
        let known = driver.journal.open().moves.get(driver.cursors.moves);
        let cell = match (known, &driver.script.environment) {
            (Some(cell), _) => cell,
            (None, Environment::Hunt(start, Opponent::Judge(flight))) => {
                let runner = driver
                    .runner
                    .take()
                    .map_or_else(|| Runner::new(start, *flight, driver.script.seed), Ok)?;
                driver.runner.insert(runner).flee(game)?
            }
            (None, _) => match driver.ask(RunState::AsksMove) {
                Some(Reply::Move(cell)) => cell,
                _ => return Err(RuntimeError::Interrupted.into()),
            },
        };
        Ok(driver.journal.open().moves.next(&mut driver.cursors.moves, || cell))
    }

    fn see(&mut self, game: &Game) -> RunResult<()> {
        let mut driver = self.0.borrow_mut();
        (driver.now.board, driver.has_acted) = (Board::Hunt(game.clone()), true);
        Ok(())
    }
}
