//! The names that a program can use, and where.

use super::library::{Builtin, BuiltinModule};
use super::sema::ir::{FrameLayout, Home, Tree};
use super::types::Type;
use super::{Dialect, library};
use crate::base::source::Span;

/// In the order in which a pupil is likely to want them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Variable,
    Actor,
    Algorithm,
    Library,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    /// Absent for a built-in.
    pub declared: Option<Span>,
    /// Absent for a name that all of the program sees.
    pub scope: Option<Span>,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Variable {
        kind: Type,
        is_table: bool,
        home: Home,
    },
    Algorithm,
    Builtin(&'static BuiltinModule, &'static Builtin),
}

/// The tree may be that of a text with errors.
pub(super) fn collect(tree: &Tree, dialect: Dialect) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    add_variables(&mut symbols, tree, &tree.globals, None);
    for algorithm in &tree.algorithms {
        add_variables(
            &mut symbols,
            tree,
            &algorithm.frame,
            Some(algorithm.span.to(algorithm.end)),
        );
        let name = algorithm.name.clone();
        symbols.push(Symbol {
            name,
            kind: SymbolKind::Algorithm,
            declared: Some(algorithm.span),
            meaning: Meaning::Algorithm,
            scope: None,
        });
    }

    if let Some(implicit) = dialect.implicit_beside(&tree.actors) {
        add_builtins(&mut symbols, dialect, implicit, SymbolKind::Actor);
    }
    if tree.actors.iter().any(|actor| actor.has_colours) {
        add_builtins(
            &mut symbols,
            dialect,
            &library::COLOURS,
            SymbolKind::Library,
        );
    }
    for actor in tree
        .actors
        .iter()
        .filter(|actor| actor.name != dialect.implicit.name)
    {
        add_builtins(&mut symbols, dialect, actor, SymbolKind::Actor);
    }
    for module in library::STANDARD {
        add_builtins(&mut symbols, dialect, module, SymbolKind::Library);
    }

    // Temporaries and a nameless main algorithm.
    symbols.retain(|symbol| !symbol.name.is_empty());
    symbols
}

fn add_variables(symbols: &mut Vec<Symbol>, tree: &Tree, frame: &FrameLayout, scope: Option<Span>) {
    for variable in frame.variables.iter().map(|&id| tree.variable(id)) {
        let name = variable.name.clone();
        symbols.push(Symbol {
            name,
            kind: SymbolKind::Variable,
            declared: Some(variable.span),
            meaning: Meaning::Variable {
                kind: variable.kind,
                is_table: variable.dimensions > 0,
                home: variable.home,
            },
            scope,
        });
    }
}

fn add_builtins(
    symbols: &mut Vec<Symbol>,
    dialect: Dialect,
    module: &'static BuiltinModule,
    kind: SymbolKind,
) {
    for builtin in module
        .builtins
        .iter()
        .filter(|builtin| !builtin.is_for_checkers())
    {
        symbols.push(Symbol {
            name: dialect.numbered_names.name_of(builtin),
            kind,
            declared: None,
            meaning: Meaning::Builtin(module, builtin),
            scope: None,
        });
    }
}
