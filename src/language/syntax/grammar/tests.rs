//! Keeps `grammar/alg.ebnf` true: the parser reads all that it derives, and it derives real
//! programs.

use std::collections::{BTreeSet, HashMap};

use chumsky::prelude::*;

use super::breaks;
use crate::base::source::Source;
use crate::language::analyze::parse;
use crate::language::syntax::lexer;
use crate::language::syntax::token::{KEYWORDS, Token, TokenKind};
use crate::teaching::catalog::CATALOG;
use crate::teaching::shipped;

const EBNF: &str = include_str!("../../../../grammar/alg.ebnf");

#[derive(Clone)]
enum Rule {
    Literal(String),
    Name(String),
    Sequence(Vec<Rule>),
    Choice(Vec<Rule>),
    Optional(Box<Rule>),
    Repeated(Box<Rule>),
}

struct Grammar(HashMap<String, Rule>);

fn example(token: &str) -> Option<&'static str> {
    let examples = [
        ("WORD", "имя"),
        ("DIGIT_WORD", "7б"),
        ("INTEGER", "12"),
        ("HEXADECIMAL", "$FF"),
        ("REAL", "1.5е3"),
        ("TEXT", "'текст'"),
        ("DESCRIPTION", "# описание\n"),
        ("BREAK", "\n"),
    ];
    examples
        .into_iter()
        .find(|(name, _)| *name == token)
        .map(|(_, text)| text)
}

fn clause_tokens(text: &str) -> Vec<Token> {
    let source = Source::new("", text);
    let tokens: Vec<_> = lexer::tokens(&source)
        .into_iter()
        .filter(|token| token.kind != TokenKind::Comment)
        .collect();
    let mut tokens = breaks::split(&tokens, &source, &mut Vec::new()).unwrap();
    tokens.dedup_by(|next, previous| {
        previous.kind == TokenKind::Description && next.kind == TokenKind::Break
    });
    tokens
}

impl Grammar {
    fn read() -> Self {
        let sign = |sign| just::<_, _, extra::Default>(sign).padded();
        let name = text::ident().padded().map(str::to_owned);
        let rule = recursive(|rule| {
            let within = |open, close| rule.clone().delimited_by(sign(open), sign(close));
            let literal = none_of('"')
                .repeated()
                .collect()
                .delimited_by(just('"'), just('"'))
                .padded();
            let item = choice((
                literal.map(Rule::Literal),
                name.map(Rule::Name),
                within('(', ')'),
                within('[', ']').map(Box::new).map(Rule::Optional),
                within('{', '}').map(Box::new).map(Rule::Repeated),
            ));
            let sequence = item
                .separated_by(sign(','))
                .at_least(1)
                .collect()
                .map(Rule::Sequence);
            sequence
                .separated_by(sign('|'))
                .at_least(1)
                .collect()
                .map(Rule::Choice)
        });
        let rules = name
            .then_ignore(sign('='))
            .then(rule)
            .then_ignore(sign(';'))
            .repeated()
            .collect();
        Self(rules.parse(EBNF.split_once("*)").unwrap().1).unwrap())
    }

    /// Writes a random derivation, or gives up when it grows too long.
    fn derive(
        &self,
        rule: &Rule,
        random: &mut fastrand::Rng,
        depth: usize,
        text: &mut String,
    ) -> Option<()> {
        let more = |random: &mut fastrand::Rng| random.usize(..depth + 8) < 5;
        match rule {
            _ if depth > 200 || text.len() > 2000 => return None,
            Rule::Literal(literal) => *text += &format!("{literal} "),
            Rule::Name(name) => match example(name) {
                Some(example) => *text += &format!("{example} "),
                None => self.derive(&self.0[name], random, depth + 1, text)?,
            },
            Rule::Sequence(rules) => rules
                .iter()
                .try_for_each(|rule| self.derive(rule, random, depth, text))?,
            Rule::Choice(rules) => self.derive(random.choice(rules)?, random, depth, text)?,
            Rule::Optional(rule) if more(random) => self.derive(rule, random, depth, text)?,
            Rule::Optional(_) => {}
            Rule::Repeated(rule) => {
                while more(random) {
                    self.derive(rule, random, depth, text)?;
                }
            }
        }
        Some(())
    }

    /// Where the rule can end, if it starts at any of `starts`.
    fn ends(&self, rule: &Rule, tokens: &[Token], starts: &BTreeSet<usize>) -> BTreeSet<usize> {
        let after = |text: &str| {
            let kind = lexer::tokens(&Source::new("", text))[0].kind;
            starts
                .iter()
                .filter(|&&at| tokens.get(at).is_some_and(|token| token.kind == kind))
                .map(|at| at + 1)
                .collect()
        };
        match rule {
            _ if starts.is_empty() => BTreeSet::new(),
            Rule::Literal(literal) => after(literal),
            Rule::Name(name) => {
                example(name).map_or_else(|| self.ends(&self.0[name], tokens, starts), after)
            }
            Rule::Sequence(rules) => rules.iter().fold(starts.clone(), |starts, rule| {
                self.ends(rule, tokens, &starts)
            }),
            Rule::Choice(rules) => rules
                .iter()
                .flat_map(|rule| self.ends(rule, tokens, starts))
                .collect(),
            Rule::Optional(inner) => starts | &self.ends(inner, tokens, starts),
            Rule::Repeated(inner) => {
                starts | &self.ends(rule, tokens, &self.ends(inner, tokens, starts))
            }
        }
    }

    fn derives(&self, text: &str) -> bool {
        let tokens = clause_tokens(text);
        self.ends(&self.0["program"], &tokens, &BTreeSet::from([0]))
            .contains(&tokens.len())
    }
}

#[test]
fn the_parser_reads_what_the_grammar_derives() {
    let grammar = Grammar::read();
    let mut random = fastrand::Rng::with_seed(1);
    let mut derived = 0;
    while derived < 1000 {
        let mut text = String::new();
        if grammar
            .derive(&grammar.0["program"], &mut random, 0, &mut text)
            .is_some()
        {
            let source = Source::new("", &text);
            let mut errors = parse(&source, crate::actors::dialect()).errors;
            // A file that a program names is not there, which is no fault of its grammar.
            errors.retain(|error| error.code != crate::base::diagnostic::Code::E39);
            assert!(errors.is_empty(), "{text}\n{errors:?}");
            derived += 1;
        }
    }
}

#[test]
fn the_grammar_derives_the_shipped_programs_and_no_broken_one() {
    let grammar = Grammar::read();
    for (path, _) in CATALOG.example_titles() {
        assert!(grammar.derives(shipped::text(path).unwrap()), "{path}");
    }
    for broken in [
        "алг\nнач",
        "если да все",
        "нц\nвсе",
        "вывод 1 +",
        "цел т[1]",
    ] {
        assert!(!grammar.derives(broken), "{broken}");
    }
}

#[test]
fn the_grammar_names_every_keyword() {
    let rules = EBNF.split_once("*)").unwrap().1;
    let missing: Vec<_> = KEYWORDS
        .iter()
        .filter(|(spelling, _)| !rules.contains(&format!("\"{spelling}\"")))
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}
