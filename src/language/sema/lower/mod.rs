//! Lowers the written tree to the typed one.
//!
//! A lowering function that returns `None` has reported why, or knows that the cause was reported.
//! The typed tree is whole only where there are no errors.

mod actors;
mod algorithms;
mod calls;
mod commands;
mod comparisons;
mod declarations;
mod expressions;
mod guesses;
mod hoisting;
mod mismatches;
mod numbered;
mod places;
mod program;
mod scope;
mod statements;

use std::collections::{HashMap, HashSet};

use scope::{Author, Namespace};

use super::Template;
use super::ir::{Place, Tree, VariableId};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::language::Dialect;
use crate::language::library::BuiltinModule;
use crate::language::syntax::{ClauseRole, Parsed};

pub struct Lowered {
    pub tree: Tree,
    /// An actor is missing or cannot be used. Every other error may be a result of that.
    pub sole_error: Option<Diagnostic>,
    pub errors: Vec<Diagnostic>,
    pub repairs: Vec<Diagnostic>,
}

struct Lowerer<'a> {
    source: &'a Source,
    comments: &'a [Span],
    outline: &'a [(ClauseRole, Span)],
    dialect: Dialect,
    /// The dialect's implicit actor, unless one that is used clashes with it.
    implicit: Option<&'static BuiltinModule>,
    tree: Tree,
    /// The course's template, where the program is an answer to it.
    template: Option<&'a Template>,
    /// By author.
    namespaces: [Namespace; 2],
    author: Author,
    /// Modules and main parts are numbered: the current one, the last one, and each algorithm's.
    unit: usize,
    unit_count: usize,
    unit_of_algorithm: Vec<usize>,
    /// Keywords have capital letters, so a word processor may have given them to names too.
    has_capital_keywords: bool,
    /// The variables of the current module's introduction.
    globals: HashMap<String, VariableId>,
    /// Absent in an introduction.
    algorithm: Option<scope::AlgorithmScope>,
    /// The loops and branches around the current statement, outermost first.
    blocks: Vec<scope::Enclosing>,
    /// Variables declared inside a loop or a branch, with the body that last declared each.
    nested: HashMap<VariableId, Span>,
    /// The strings whose square brackets are open, outermost first.
    indexed_strings: Vec<Place>,
    /// Names whose error has been reported.
    reported: HashSet<String>,
    /// The unknown ones among them, with their places in `errors`.
    unknown_names: HashMap<String, usize>,
    /// An actor is missing, so any unknown name may be one of its commands.
    lacks_actor: bool,
    sole_error: Option<Diagnostic>,
    errors: Vec<Diagnostic>,
    repairs: Vec<Diagnostic>,
}

pub fn lower(
    parsed: &Parsed,
    template: Option<&Template>,
    source: &Source,
    dialect: Dialect,
) -> Lowered {
    let texts = || {
        [parsed]
            .into_iter()
            .chain(template.map(|template| &template.parsed))
    };
    let mut comments: Vec<_> = texts().flat_map(|text| text.comments.clone()).collect();
    comments.sort_unstable();
    let mut lowerer = Lowerer {
        source,
        comments: &comments,
        outline: &parsed.outline,
        dialect,
        implicit: Some(dialect.implicit),
        tree: Tree::default(),
        template,
        namespaces: Default::default(),
        author: Author::Pupil,
        unit: 0,
        unit_count: 0,
        unit_of_algorithm: Vec::new(),
        has_capital_keywords: parsed.repairs.iter().any(|repair| repair.code == Code::W01),
        globals: HashMap::new(),
        algorithm: None,
        blocks: Vec::new(),
        nested: HashMap::new(),
        indexed_strings: Vec::new(),
        reported: texts().flat_map(|text| text.reported.clone()).collect(),
        unknown_names: HashMap::new(),
        lacks_actor: texts().any(|text| text.lacks_file),
        sole_error: None,
        errors: Vec::new(),
        repairs: Vec::new(),
    };
    lowerer.program(&parsed.items);

    let Lowerer {
        tree,
        sole_error,
        mut errors,
        mut repairs,
        ..
    } = lowerer;
    hoisting::withdraw_unsafe_fixes(&tree, &mut repairs);
    // A header that did not parse would be taken for a lost one.
    if let Some(template) = template
        && parsed.errors.is_empty()
    {
        errors.extend(template.changed_headers(&parsed.items));
    }
    Lowered {
        tree,
        sole_error,
        errors,
        repairs,
    }
}

impl Lowerer<'_> {
    fn report_alone(&mut self, slip: Diagnostic) {
        self.sole_error.get_or_insert(slip);
        self.lacks_actor = true;
    }

    fn refuse<T>(&mut self, slip: Diagnostic) -> Option<T> {
        self.errors.push(slip);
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
