//! Names and types: lowers the written tree to the typed one.
//!
//! A lowering function that returns `None` has reported why, or knows that the cause was reported.
//! The typed tree is whole only where there are no errors.

mod algorithms;
mod calls;
mod comparisons;
mod declarations;
mod expressions;
mod guesses;
pub mod ir;
pub mod lints;
mod places;
mod scope;
mod statements;
pub mod uses;

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Problem};
use crate::library::Table;
use crate::source::{Source, Span};
use crate::syntax::Parsed;
use ir::{Callee, Tree, VariableId};

/// What a program may call.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// Actors that `использовать` can name.
    pub actors: &'static [&'static Table],
    /// Names of actors that exist elsewhere.
    pub unsupported: &'static [&'static str],
    /// The actor that needs no `использовать`.
    pub implicit: &'static Table,
    /// The text before this offset is a pupil's, and may not call the checker's algorithms.
    pub trusted_from: usize,
}

pub struct Lowered {
    pub tree: Tree,
    pub errors: Vec<Diagnostic>,
    pub repairs: Vec<Diagnostic>,
}

struct Lowerer<'a> {
    source: &'a Source,
    comments: &'a [Span],
    surroundings: Surroundings,
    tree: Tree,
    callees: HashMap<String, Callee>,
    /// The variables of the current module's introduction.
    globals: HashMap<String, VariableId>,
    /// Absent in an introduction.
    algorithm: Option<scope::AlgorithmScope>,
    /// The loops and branches around the current statement, outermost first.
    blocks: Vec<scope::Enclosing>,
    /// Variables declared inside a loop or a branch, with the body that last declared each.
    nested: HashMap<VariableId, Span>,
    /// The strings whose square brackets are open, outermost first.
    indexed_strings: Vec<ir::Place>,
    /// Names whose error has been reported.
    excused: HashSet<String>,
    /// An actor is missing, so any unknown name may be one of its commands.
    lacks_actor: bool,
    errors: Vec<Diagnostic>,
    repairs: Vec<Diagnostic>,
}

pub fn lower(parsed: &Parsed, source: &Source, surroundings: Surroundings) -> Lowered {
    let mut lowerer = Lowerer {
        source,
        comments: &parsed.comments,
        surroundings,
        tree: Tree::default(),
        callees: HashMap::new(),
        globals: HashMap::new(),
        algorithm: None,
        blocks: Vec::new(),
        nested: HashMap::new(),
        indexed_strings: Vec::new(),
        excused: parsed.excused.clone(),
        lacks_actor: false,
        errors: Vec::new(),
        repairs: Vec::new(),
    };
    lowerer.program(&parsed.items);
    Lowered { tree: lowerer.tree, errors: lowerer.errors, repairs: lowerer.repairs }
}

impl Lowerer<'_> {
    fn report(&mut self, problem: impl Problem, span: Span) {
        self.errors.push(problem.at(span));
    }

    fn refuse<T>(&mut self, problem: impl Problem, span: Span) -> Option<T> {
        self.report(problem, span);
        None
    }

    fn text(&self, span: Span) -> String {
        self.source.slice(span).to_owned()
    }

    /// Lowers every item, so that each reports its own errors.
    fn each<A, B>(
        &mut self,
        items: impl IntoIterator<Item = A>,
        mut lower: impl FnMut(&mut Self, A) -> Option<B>,
    ) -> Option<Vec<B>> {
        let lowered: Vec<_> = items.into_iter().map(|item| lower(self, item)).collect();
        lowered.into_iter().collect()
    }

    /// `Some(None)` where there is nothing to lower.
    fn optional<A, B>(
        &mut self,
        item: Option<A>,
        lower: impl FnOnce(&mut Self, A) -> Option<B>,
    ) -> Option<Option<B>> {
        item.map_or(Some(None), |item| lower(self, item).map(Some))
    }
}
