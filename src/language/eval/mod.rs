//! The one evaluator: it walks the typed tree for `run`, `verify`, `grade`, `hunt` and the
//! debugger.
//!
//! Each node becomes a closure that calls its children. The same builders make a tree for each
//! [`Mode`] that is needed. A failure travels as an empty [`Halt`](machine::Halt); its facts gather
//! in the machine on the way out.

mod arguments;
mod arithmetic;
mod assertions;
mod blocks;
mod bodies;
mod builtins;
mod calls;
mod conditions;
mod cost;
mod counting;
mod difference;
mod elements;
mod endless;
mod entry;
mod failure;
mod flat;
mod formulas;
mod frozen;
mod increments;
mod layout;
mod loops;
mod machine;
mod observer;
mod scalars;
mod slots;
pub mod stack;
mod statements;
mod streams;
mod tables;
mod texts;
mod view;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use failure::{AssertionKind, CallTrace, Cause, FalseAssertion, LoopTrace, RunFailure};
use flat::FlatBody;
use machine::Flow;
pub use machine::{Eval, Machine};
pub use observer::{Event, Observer};
use slots::Window;
pub use view::{FrameView, TableView, ValueView, View};

use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::language::library::world::World;
use crate::language::library::{Actor, Host, RuntimeError, Word};
use crate::language::sema::effects::Effects;
use crate::language::sema::ir::{AlgorithmId, Tree, VariableId};
use crate::language::sema::origins::Origins;
use crate::language::sema::uses::CallGraph;

type ExprFn<T> = Box<dyn Fn(&mut Machine) -> Eval<T> + Send + Sync>;
type StatementFn = Box<dyn Fn(&mut Machine) -> Flow + Send + Sync>;

/// A node whose own type is still known, so that its parent can take it in without a call.
trait Scalar: Fn(&mut Machine) -> Eval<Word> + Send + Sync + 'static {}
impl<F: Fn(&mut Machine) -> Eval<Word> + Send + Sync + 'static> Scalar for F {}

/// A node under construction that still lacks one child.
///
/// The builder of a child does not return it, since each shape of child is a closure of a type of
/// its own, and returning would mean boxing it and a call at run time. It hands the child to the
/// parent instead, and `adopt` is compiled once for each shape.
///
/// Take `х := а + 1`. `assign` makes the parent `Assignment(х)` and passes it to `number`, which
/// sees a variable plus a constant and calls `adopt` with that very closure. The result is one
/// boxed closure that reads `а`, adds, checks and stores.
trait Parent: Sized {
    type Built;
    fn adopt(self, child: impl Scalar) -> Self::Built;

    /// For a child that is behind a call already, and so need not be put behind a second one.
    fn adopt_boxed(self, child: ExprFn<Word>) -> Self::Built {
        self.adopt(child)
    }
}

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
    /// Nodes are also wrapped to tell an observer.
    Watched,
}

struct Code {
    introduction: StatementFn,
    bodies: Vec<StatementFn>,
    flat_bodies: Vec<Option<Arc<FlatBody>>>,
    /// Creates the tables that the first algorithm takes as parameters.
    main_tables: StatementFn,
    /// By algorithm.
    windows: Vec<Window>,
    widest_window: usize,
    mode: Mode,
}

struct Builder<'t> {
    tree: &'t Tree,
    mode: Mode,
    /// Inside the careful twin of a formula, no part gets a quick one.
    is_careful: bool,
    /// Inside an assertion, every node keeps its value for the explanation.
    keeping: bool,
    /// Inside a flat body, a block is a list.
    is_flat: bool,
    flat_algorithms: Vec<bool>,
    text_constants: usize,
    graph: CallGraph,
    effects: Effects<'t>,
    /// For a global table, which algorithms may change it.
    writers: HashMap<VariableId, Vec<bool>>,
}

impl Builder<'_> {
    fn is_watched(&self) -> bool {
        self.mode == Mode::Watched
    }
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
        let build = || {
            let tree = &self.tree;
            let graph = CallGraph::new(tree);
            let mut builder = Builder {
                tree,
                mode,
                is_careful: false,
                keeping: false,
                is_flat: false,
                flat_algorithms: flat::flat_algorithms(&graph, mode),
                text_constants: 0,
                effects: Effects::new(tree, &graph),
                graph,
                writers: HashMap::new(),
            };
            let frames = tree.algorithms.iter().map(|algorithm| &algorithm.frame);
            let windows: Vec<_> = frames.map(|frame| builder.window(frame)).collect();
            let flat_body = |id: AlgorithmId| {
                builder.flat_algorithms[id.0].then(|| Arc::new(builder.flat_body(id)))
            };
            let ids = (0..tree.algorithms.len()).map(AlgorithmId);
            let flat_bodies: Vec<_> = ids.map(flat_body).collect();
            Code {
                widest_window: windows.iter().map(|window| window.size).max().unwrap_or(0),
                windows,
                mode,
                introduction: builder.block(&tree.introduction),
                bodies: tree
                    .algorithms
                    .iter()
                    .zip(flat_bodies.clone())
                    .map(|(algorithm, flat)| {
                        flat.map_or_else(|| builder.body(algorithm), FlatBody::node)
                    })
                    .collect(),
                flat_bodies,
                main_tables: builder.main_tables(),
            }
        };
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
