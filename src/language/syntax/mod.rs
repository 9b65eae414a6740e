//! Text to a tree: tokens, clauses, blocks.
//!
//! A *clause* is one command or one part of a compound command, such as `если …`, `то` or `кц`.
//! Clauses are parsed one by one, so a slip spoils only its own. Parsing always gives a tree.
//! The text is read strictly first, and only words that mean nothing in that reading are respelt.

pub mod ast;
mod blocks;
pub mod colour_type;
mod grammar;
mod heading;
mod import_error;
mod imports;
pub mod layout;
mod lexer;
pub mod markers;
mod repair;
mod respell;
pub(super) mod slips;
pub mod token;

use std::collections::HashSet;

use grammar::clause::Clause;
pub use grammar::clause::ClauseRole;
use grammar::{breaks, clause, tree};
pub use import_error::ImportError;
pub use imports::{Files, NoFiles};
pub use lexer::{fraction, tokens};
pub use repair::Repair;
use token::Token;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::language::{Dialect, library};

#[derive(Default)]
pub struct Parsed {
    pub items: Vec<ast::Item>,
    /// The parts of the program in order, well nested.
    pub outline: Vec<(ClauseRole, Span)>,
    pub comments: Vec<Span>,
    /// Names from declarations that did not parse, which must cause no further errors.
    pub reported: HashSet<String>,
    /// A file could not be brought in, so any unknown name may be one of its own.
    pub lacks_file: bool,
    pub errors: Vec<Diagnostic>,
    pub repairs: Vec<Diagnostic>,
}

impl Parsed {
    /// For a text that will call these algorithms.
    pub fn algorithm_names(&self) -> Vec<Reserved> {
        let names = ast::all_algorithms(&self.items)
            .into_iter()
            .filter_map(ast::Algorithm::name);
        names
            .map(|name| Reserved {
                name: name.to_owned(),
                takes_arguments: false,
            })
            .collect()
    }
}

/// What the parser must know of the words that the text does not declare.
pub struct Vocabulary {
    pub reserved: Vec<Reserved>,
    dialect: Dialect,
}

impl Vocabulary {
    pub fn of(dialect: Dialect) -> Self {
        let modules = library::STANDARD.into_iter().chain(dialect.all_actors());
        let reserved = modules
            .flat_map(|module| module.builtins)
            .map(|builtin| Reserved {
                name: builtin.name.to_owned(),
                takes_arguments: !builtin.bracketed().is_empty(),
            });
        Self {
            reserved: reserved.collect(),
            dialect,
        }
    }
}

/// A name from outside the text, which is never respelt into keywords.
#[derive(Clone)]
pub struct Reserved {
    pub name: String,
    pub takes_arguments: bool,
}

/// A file's tokens, with all that the rules for slips may look at.
#[derive(Clone, Copy)]
struct Text<'a> {
    source: &'a Source,
    tokens: &'a [Token],
    comments: &'a [Span],
    dialect: Dialect,
}

impl<'a> Text<'a> {
    fn with(self, tokens: &'a [Token]) -> Self {
        Self { tokens, ..self }
    }
}

/// One way of reading the tokens.
#[derive(Default)]
struct ParseAttempt {
    clauses: Vec<Clause>,
    reported: HashSet<String>,
    errors: Vec<Diagnostic>,
    repairs: Vec<Diagnostic>,
}

impl ParseAttempt {
    fn new(text: Text) -> Self {
        let mut reading = Self::default();
        match breaks::split(text.tokens, text.source, &mut reading.repairs) {
            Ok(tokens) => {
                let clauses = clause::parse(&tokens, text, &mut reading);
                reading.clauses = blocks::balance(clauses, text, &mut reading.errors);
            }
            Err(limit) => reading.errors.push(*limit),
        }
        reading
    }
}

/// Parses one of the source's files. The files that it names are attached to the source.
pub fn parse(source: &mut Source, file: Span, files: &dyn Files, vocabulary: Vocabulary) -> Parsed {
    imports::Loader::new(source, files, vocabulary).load(file)
}

fn parse_tokens(
    mut tokens: Vec<Token>,
    mut repairs: Vec<Diagnostic>,
    source: &Source,
    vocabulary: &Vocabulary,
) -> Parsed {
    let comments = tokens.extract_if(.., |token| token.kind == token::TokenKind::Comment);
    let mut comments: Vec<_> = comments.map(|token| token.span).collect();
    comments.sort_unstable();
    let text = Text {
        source,
        tokens: &[],
        comments: &comments,
        dialect: vocabulary.dialect,
    };
    let reserved = &vocabulary.reserved;

    let mut reading = ParseAttempt::new(text.with(&tokens));
    let mut names = respell::Names::new(&reading.clauses, reserved);
    let had_heading = heading::strip(&mut tokens, &names, source, &mut repairs);
    let respelt = respell::keywords(&tokens, &names, source, &mut repairs);
    if had_heading || respelt.is_some() {
        tokens = respelt.unwrap_or(tokens);
        reading = ParseAttempt::new(text.with(&tokens));
        names = respell::Names::new(&reading.clauses, reserved);
    }

    let mut reading = slips::keywords::reread(text.with(&tokens), reading, &names);
    repairs.append(&mut reading.repairs);
    let items = tree::build(&reading.clauses).unwrap_or_else(|error| {
        reading.errors.push(*error);
        Vec::new()
    });
    Parsed {
        items,
        outline: reading
            .clauses
            .iter()
            .map(|clause| (clause.part(), clause.span))
            .collect(),
        comments,
        reported: reading.reported,
        lacks_file: false,
        errors: reading.errors,
        repairs,
    }
}
