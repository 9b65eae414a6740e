//! Text to a tree: tokens, clauses, blocks.
//!
//! A *clause* is one command or one part of a compound command, such as `если …`, `то` or `кц`.
//! Clauses are parsed one by one, so a slip spoils only its own. Parsing always gives a tree.
//! The text is read strictly first, and only words that mean nothing in that reading are respelt.

pub mod ast;
mod blocks;
mod breaks;
mod clause;
mod expression;
pub mod layout;
mod lexer;
mod respell;
mod slips;
pub mod token;
mod tree;

#[cfg(test)]
mod grammar_test;

use std::collections::HashSet;

pub use clause::Part;
pub use lexer::tokens;

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use clause::Clause;
use token::Token;

#[derive(Default)]
pub struct Parsed {
    pub items: Vec<ast::Item>,
    /// The parts of the program in order, well nested.
    pub outline: Vec<(Part, Span)>,
    pub comments: Vec<Span>,
    /// Names from declarations that did not parse, which must cause no further errors.
    pub excused: HashSet<String>,
    pub errors: Vec<Diagnostic>,
    pub repairs: Vec<Diagnostic>,
}

/// A built-in name, which is never respelt into keywords.
#[derive(Clone, Copy)]
pub struct Reserved {
    pub name: &'static str,
    pub takes_arguments: bool,
}

/// One way of reading the tokens.
#[derive(Default)]
struct Reading {
    clauses: Vec<Clause>,
    excused: HashSet<String>,
    errors: Vec<Diagnostic>,
    repairs: Vec<Diagnostic>,
}

impl Reading {
    fn new(tokens: &[Token], comments: &[Span], source: &Source) -> Self {
        let mut reading = Self::default();
        match breaks::split(tokens, source, &mut reading.repairs) {
            Ok(tokens) => {
                let clauses = clause::parse(&tokens, source, &mut reading);
                reading.clauses = blocks::balance(clauses, comments, source, &mut reading.errors);
            }
            Err(limit) => reading.errors.push(*limit),
        }
        reading
    }
}

pub fn parse(source: &Source, reserved: &[Reserved]) -> Parsed {
    let (mut tokens, mut repairs) = lexer::lex(source, source.whole());
    let comments: Vec<_> =
        tokens.extract_if(.., |token| token.kind == token::Kind::Comment).map(|t| t.span).collect();
    let read = |tokens: &[Token]| Reading::new(tokens, &comments, source);
    let mut reading = read(&tokens);
    let names = respell::Names::new(&reading.clauses, reserved);
    if let Some(respelt) = respell::keywords(&tokens, &names, source, &mut repairs) {
        reading = read(&respelt);
        tokens = respelt;
    }
    let names = respell::Names::new(&reading.clauses, reserved);
    let mut reading = respell::typos(tokens, reading, &names, source, read);
    repairs.append(&mut reading.repairs);
    Parsed {
        items: tree::build(&reading.clauses),
        outline: reading.clauses.iter().map(|clause| (clause.part(), clause.span)).collect(),
        comments,
        excused: reading.excused,
        errors: reading.errors,
        repairs,
    }
}
