//! The one evaluator: it walks the typed tree for `run`, `verify`, `grade`, `hunt` and the
//! debugger.
//!
//! [`build`] turns each node into a closure that calls its children, once for each [`Mode`] that is
//! needed. The closures work on the state in [`machine`], and [`watch`] tells an observer about it.
//! A failure travels as an empty [`Halt`](machine::Halt); its facts gather in the machine on the
//! way out.

mod build;
mod cost;
mod difference;
mod entry;
mod failure;
mod machine;
mod watch;

use std::sync::OnceLock;

use build::Code;
pub use failure::{AssertionKind, CallTrace, Cause, FalseAssertion, LoopTrace, RunFailure};
pub use machine::{Eval, Machine, stack};
pub use watch::{Event, FrameView, Observer, TableView, ValueView, View};

use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::language::library::world::World;
use crate::language::library::{Actor, Host, RuntimeError};
use crate::language::sema::ir::Tree;
use crate::language::sema::origins::Origins;

/// A program that is ready to run, any number of times and from any thread.
pub struct Executable {
    pub tree: Tree,
    pub source: Source,
    /// By mode.
    trees: [OnceLock<Code>; 3],
    origins: OnceLock<Origins>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Plain,
    /// Blocks count their steps and their cost, for a run with a bound.
    Counted,
    /// The same, and an observer is told of the steps that it asks for.
    Watched,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub seed: u64,
    pub max_steps: Option<u64>,
    /// Checked only beside a limit of steps.
    pub max_cost: u64,
    pub memory: usize,
    pub call_depth: usize,
}

impl Settings {
    /// For an untrusted program: bounded in all that does not depend on how busy the machine is.
    pub fn judged(seed: u64, max_steps: u64) -> Self {
        Self {
            seed,
            max_steps: Some(max_steps),
            max_cost: limits::RUN_COST.max(max_steps.saturating_mul(limits::COST_PER_STEP)),
            memory: limits::JUDGED_MEMORY_BYTES,
            ..Self::default()
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            max_steps: None,
            max_cost: u64::MAX,
            memory: limits::MEMORY_BYTES,
            call_depth: limits::CALL_DEPTH,
        }
    }
}

/// What one run works with. Every run in the product is put together through this.
pub struct RunConfig<'a> {
    settings: Settings,
    world: &'a mut dyn World,
    actors: Vec<&'a mut dyn Actor>,
    observer: Option<&'a mut dyn Observer>,
}

impl<'a> RunConfig<'a> {
    pub fn new(settings: Settings, world: &'a mut dyn World) -> Self {
        Self {
            settings,
            world,
            actors: Vec::new(),
            observer: None,
        }
    }

    pub fn with_actor(mut self, actor: &'a mut dyn Actor) -> Self {
        self.actors.push(actor);
        self
    }

    pub fn observed_by(mut self, observer: Option<&'a mut (dyn Observer + '_)>) -> Self {
        self.observer = observer.map(|observer| observer as _);
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending<T> {
    Done(T),
    Stopped(Span),
    Failed(Box<RunFailure>),
}

impl<T> Ending<T> {
    pub fn failure(self) -> Option<Box<RunFailure>> {
        if let Self::Failed(failure) = self {
            Some(failure)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report<T> {
    pub ending: Ending<T>,
    /// What `@поставить оценку` gave.
    pub mark: Option<i32>,
    pub drew_random: bool,
    /// Counted only under a limit of steps or an observer.
    pub cost: u64,
}

impl Executable {
    /// The tree has no errors.
    pub fn new(tree: Tree, source: Source) -> Self {
        Self {
            tree,
            source,
            trees: Default::default(),
            origins: OnceLock::new(),
        }
    }

    pub fn origins(&self) -> &Origins {
        self.origins
            .get_or_init(|| limits::with_deep_stack(|| Origins::of(&self.tree)))
    }

    fn code(&self, mode: Mode) -> &Code {
        let build = || Code::new(&self.tree, mode);
        self.trees[mode as usize].get_or_init(|| limits::with_deep_stack(build))
    }

    /// Runs the introductions, and then `script`, which calls the algorithms that it wants.
    pub fn execute<T>(
        &self,
        run: RunConfig,
        script: impl FnOnce(&mut Machine) -> Eval<T>,
    ) -> Report<T> {
        let RunConfig {
            settings,
            world,
            actors,
            observer,
        } = run;
        let code = self.code(match (&observer, settings.max_steps) {
            (Some(_), _) => Mode::Watched,
            (None, Some(_)) => Mode::Counted,
            (None, None) => Mode::Plain,
        });
        // The casts shorten the borrows to this call.
        let actors = actors.into_iter().map(|actor| actor as _).collect();
        let host = Host::new(world, actors, settings.seed, settings.memory);
        let mut machine = Machine::new(
            self,
            code,
            host,
            settings,
            observer.map(|observer| observer as _),
        );
        let result = machine.on_stack(|machine| machine.start().and_then(|()| script(machine)));
        machine.end();
        let saved = machine.host.close_all();
        let ending = match (result, machine.take_failure(), saved) {
            (Err(_), failure, _) if failure.error != RuntimeError::Stop => {
                Ending::Failed(Box::new(failure))
            }
            (_, _, Err(error)) => {
                Ending::Failed(Box::new(RunFailure::new(*error, self.last_line())))
            }
            (Err(_), stop, _) => Ending::Stopped(stop.span),
            (Ok(value), ..) => Ending::Done(value),
        };
        Report {
            ending,
            mark: machine.host.mark,
            drew_random: machine.host.drew_random,
            cost: machine.cost(),
        }
    }

    /// Runs the introductions and the first algorithm.
    pub fn run(&self, run: RunConfig) -> Report<()> {
        self.execute(run, |machine| machine.run_main())
    }

    /// Where a run that was not stopped ends.
    pub fn last_line(&self) -> Span {
        let main = self.tree.main.map(|main| self.tree.algorithm(main).end);
        main.or(self.tree.introduction.last().map(|last| last.span))
            .unwrap_or_default()
    }
}
