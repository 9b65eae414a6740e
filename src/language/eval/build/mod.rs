//! Turns the typed tree into closures. Each file builds one family of nodes.

mod arguments;
mod arithmetic;
mod assertions;
mod blocks;
mod bodies;
mod builtins;
mod call_site;
mod calls;
mod conditions;
mod division;
mod elements;
mod flat;
mod formulas;
mod frozen;
mod increments;
mod indices;
mod loop_body;
mod loops;
mod nodes;
mod reports;
mod scalars;
mod shifts;
mod statements;
mod streams;
mod tables;
mod texts;

use std::collections::HashMap;

pub use blocks::Block;
pub use call_site::CallSite;
use flat::{FlatBody, TREE_DEPTH};
use nodes::{ExprFn, Outcome};
pub use nodes::{ScalarFn, StatementFn};
pub use streams::Evaluated;

use super::machine::slots::{Slot, Window, register_of};
use super::machine::stack::Stack;
use super::machine::{Eval, Machine};
use super::{Mode, cost};
use crate::base::source::Span;
use crate::language::library::Word;
use crate::language::sema::effects::Effects;
use crate::language::sema::ir::{AlgorithmId, FrameLayout, Home, Place, Tree, VariableId};
use crate::language::sema::uses::CallGraph;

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
    fn adopt_boxed(self, child: ScalarFn) -> Self::Built {
        self.adopt(child.into_closure())
    }
}

pub struct Code {
    pub introduction: StatementFn,
    bodies: Vec<Block>,
    flat_bodies: Vec<Option<FlatBody>>,
    /// Creates the tables that the first algorithm takes as parameters.
    pub main_tables: StatementFn,
    /// By algorithm.
    pub windows: Vec<Window>,
    pub widest_window: usize,
    /// As a run starts with it.
    pub stack: Stack,
    pub(super) mode: Mode,
}

impl Code {
    pub(super) fn new(tree: &Tree, mode: Mode) -> Self {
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
        let flat_body =
            |id: AlgorithmId| builder.flat_algorithms[id.0].then(|| builder.flat_body(id));
        let ids = (0..tree.algorithms.len()).map(AlgorithmId);
        let flat_bodies: Vec<_> = ids.map(flat_body).collect();
        let introduction = builder.commands(&tree.introduction);
        Self {
            widest_window: windows.iter().map(|window| window.size).max().unwrap_or(0),
            windows,
            stack: Stack::new(tree),
            mode,
            introduction: builder.join(introduction, cost::of_block(&tree.introduction)),
            bodies: tree
                .algorithms
                .iter()
                .map(|algorithm| builder.body(algorithm))
                .collect(),
            flat_bodies,
            main_tables: builder.main_tables(),
        }
    }

    /// The form of an algorithm's body for a call at this depth.
    #[inline(always)]
    fn body(&self, id: AlgorithmId, depth: usize) -> &Block {
        if TREE_DEPTH.is_some_and(|most| depth > most)
            && let Some(flat) = &self.flat_bodies[id.0]
        {
            return &flat.node;
        }
        &self.bodies[id.0]
    }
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

    fn register(&self, variable: VariableId) -> Option<u8> {
        register_of(self.tree.variable(variable))
    }

    fn slot(&self, variable: VariableId, span: Span) -> Slot {
        let declared = self.tree.variable(variable);
        Slot {
            register: self.register(variable),
            is_global: declared.home == Home::Global,
            offset: declared.slot,
            variable,
            span,
        }
    }

    fn slot_of(&self, place: &Place) -> Slot {
        self.slot(place.variable, place.span)
    }

    fn window(&self, frame: &FrameLayout) -> Window {
        let slots = |&id: &VariableId| self.tree.variable(id).slots();
        let (inside, outside): (Vec<_>, Vec<_>) = frame
            .variables
            .iter()
            .partition(|&&id| self.register(id).is_some());
        let size = inside.iter().map(|id| slots(id).end).max().unwrap_or(0);
        let gaps = outside.iter().flat_map(slots).filter(|&slot| slot < size);
        Window {
            size,
            gaps: gaps.collect(),
        }
    }
}
