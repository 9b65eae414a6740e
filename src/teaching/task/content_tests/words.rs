//! The words of the language that a program uses, as a lesson's `teaches` names them.

use std::collections::BTreeSet;

use crate::base::source::Source;
use crate::language::analyze::{Analysis, analyze};
use crate::language::eval::Executable;
use crate::language::library::Builtin;
use crate::language::sema::ir::{Statement, StatementKind};
use crate::language::sema::uses::{self, CallGraph, Usage};
use crate::language::syntax::token::{Keyword, Token, TokenKind};
use crate::language::syntax::{NoFiles, tokens};
use crate::teaching::classroom::Document;
use crate::teaching::task::judge::rules::{Construct, constructs_in};

/// What has no word of its own, each with the stem by which a text names it.
const HELPER: (&str, &str) = ("вспомогательный алгоритм", "спомогательн");
const NESTED: (&str, &str) = ("цикл в цикле", "внутри цикла");
const ARGUMENT: (&str, &str) = ("аргумент", "ргумент");
const FUNCTION: (&str, &str) = ("функция", "ункци");
const RECURSION: (&str, &str) = ("рекурсия", "екурси");

/// Absent for one that only ever stands beside another, or in every starter.
fn keyword(keyword: Keyword) -> Option<&'static str> {
    use Keyword::*;
    match keyword {
        Algorithm | Begin | End | Use | Then | EndBranch | Case | Loop | EndLoop | From | To => {
            None
        }
        // With no condition, they are only comments. Those with one are found as constructs.
        Given | Goal => None,
        _ => Some(keyword.spelling()),
    }
}

fn of_token(token: Token, source: &Source) -> Option<&str> {
    match token.kind {
        TokenKind::Keyword(own) => keyword(own),
        TokenKind::Assign => Some(":="),
        // A sign is also part of a number, and of a starting value. Both are known from school.
        TokenKind::Plus | TokenKind::Minus | TokenKind::Equal => None,
        kind => kind.is_operator().then(|| source.slice(token.span)),
    }
}

/// A command is learnt for all the Robot's sides, or all the jugs, at once.
fn of_builtin(builtin: &Builtin) -> &'static str {
    let mut families = [
        "свободно",
        "стена",
        "наполни",
        "вылей",
        "перелей",
        "в сосуде",
        "размер",
    ]
    .into_iter();
    let family = families.find(|family| builtin.name.contains(family));
    family.unwrap_or(builtin.name).trim_end_matches(" N")
}

fn is_loop(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Loop(_))
}

fn of_program(program: &Executable) -> Vec<&'static str> {
    let tree = &program.tree;
    let mut words = Vec::from_iter(constructs_in(program).filter_map(
        |construct| match construct {
            Construct::Given => Some("дано"),
            Construct::Goal => Some("надо"),
            Construct::Helper => Some(HELPER.0),
            Construct::Function => Some(FUNCTION.0),
            Construct::Recursion => Some(RECURSION.0),
            _ => None,
        },
    ));
    let in_algorithms = CallGraph::new(tree).uses.into_iter().flatten();
    for used in in_algorithms.chain(uses::of_block(&tree.introduction)) {
        if let Usage::Builtin(builtin) = used {
            words.push(of_builtin(builtin));
        }
    }
    if tree.algorithms.iter().any(|own| !own.parameters.is_empty()) {
        words.push(ARGUMENT.0);
    }
    for block in tree.blocks() {
        uses::walk(block, &mut |outer| {
            for body in outer.blocks().into_iter().filter(|_| is_loop(outer)) {
                uses::walk(body, &mut |inner| {
                    words.extend(is_loop(inner).then_some(NESTED.0))
                });
            }
        });
    }
    words
}

/// Of a text with errors, only its keywords and signs.
pub fn of(analysis: &Analysis) -> BTreeSet<String> {
    let source = &analysis.source;
    let written = tokens(source)
        .into_iter()
        .filter_map(|token| of_token(token, source));
    let mut words = BTreeSet::from_iter(written.map(str::to_owned));
    let meant = analysis
        .program
        .iter()
        .flat_map(|program| of_program(program));
    words.extend(meant.map(str::to_owned));
    words
}

pub fn of_document(document: Document) -> BTreeSet<String> {
    of(&analyze(
        document.source.clone(),
        document.dialect(),
        &NoFiles,
    ))
}

/// Whether a lesson's text or a statement has the word, by itself and not inside another.
pub fn names(text: &str, word: &str) -> bool {
    let notions = [HELPER, NESTED, ARGUMENT, FUNCTION, RECURSION];
    if let Some((_, stem)) = notions.iter().find(|(name, _)| *name == word) {
        return text.contains(stem);
    }
    let is_sign = !word.starts_with(char::is_alphabetic);
    let continues = |next: char| {
        if is_sign {
            "<>=*".contains(next)
        } else {
            next.is_alphabetic()
        }
    };
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(continues) && !text[start + word.len()..].starts_with(continues)
    })
}

#[test]
fn a_program_gives_its_keywords_signs_commands_and_notions() {
    let program = "использовать Робот\nалг\nдано | что угодно\nнач\nнц 2 раза\nнц пока не слева стена\n\
        влево\nкц\nкц\nвывод ф(2)\nкон\nалг цел ф(цел n)\nнач\nзнач := n * iabs(1) - 1\nкон";
    let expected = "* := iabs аргумент влево вспомогательный алгоритм вывод знач не пока раз стена функция цел цикл в цикле";
    assert_eq!(
        Vec::from_iter(of_document(Document::new(Source::new("", program)))).join(" "),
        expected
    );
    assert!(
        names("знак «<=» или «не»", "не") && !names("знак «<=», нет", "<") && !names("нет", "не")
    );
}
