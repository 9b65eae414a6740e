//! A program as a flat list of clauses, with the spots where a command may be added.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::actors;
use crate::base::diagnostic::Edit;
use crate::base::russian::{clip, quote};
use crate::base::source::{Source, Span};
use crate::language::analyze::analyze;
use crate::language::syntax::token::{Token, TokenKind};
use crate::language::syntax::{self, ClauseRole, NoFiles};

pub const INDENT: &str = "  ";
/// Of a piece of the program, in a sentence.
const QUOTED_LETTERS: usize = 120;

/// A sign, a keyword, a constant or a whole name, such as `справа стена`.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub span: Span,
    pub kind: TokenKind,
    /// The program declares it.
    pub is_name: bool,
}

pub struct Clause {
    pub role: ClauseRole,
    pub span: Span,
    pub words: Vec<Word>,
}

pub struct Listing {
    pub source: Source,
    pub clauses: Vec<Clause>,
}

/// A place between two clauses.
pub struct Spot {
    /// How many clauses stand before it.
    pub index: usize,
    /// The clause by which a person finds it.
    pub anchor: Span,
    is_before: bool,
    at: Span,
    /// Absent in the middle of a line.
    indent: Option<String>,
}

pub fn quoted(code: &str) -> String {
    quote(clip(code, QUOTED_LETTERS))
}

/// With a space wherever their source had any.
pub fn spelt(words: &[Word]) -> String {
    let mut text = String::new();
    let mut end = None;
    for word in words {
        if end.is_some_and(|end| end < word.span.start()) {
            text.push(' ');
        }
        text += &word.text;
        end = Some(word.span.end());
    }
    text
}

fn words_of(tokens: &[Token], source: &Source, names: &HashSet<&str>) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for token in tokens {
        let text = source.slice(token.span);
        match words.last_mut() {
            _ if matches!(token.kind, TokenKind::Break | TokenKind::Comment) => {}
            Some(last) if last.kind == TokenKind::Word && token.kind.continues_name() => {
                last.text = format!("{} {text}", last.text);
                last.span = last.span.to(token.span);
            }
            _ => words.push(Word {
                text: text.into(),
                span: token.span,
                kind: token.kind,
                is_name: false,
            }),
        }
    }
    for word in &mut words {
        word.is_name = word.kind == TokenKind::Word && names.contains(word.text.as_str());
    }
    words
}

impl Clause {
    pub fn text(&self) -> String {
        spelt(&self.words)
    }

    pub fn reads_as(&self, other: &Self) -> bool {
        let others = other.words.iter().map(|word| &word.text);
        self.words.iter().map(|word| &word.text).eq(others)
    }

    pub fn is_declaration(&self) -> bool {
        let is_typed = self.words.first().is_some_and(|word| word.kind.is_type());
        self.role == ClauseRole::Simple && is_typed
    }

    pub fn is_command(&self) -> bool {
        self.role == ClauseRole::Simple && !self.is_declaration()
    }

    /// It starts a loop or a branch.
    pub fn opens(&self) -> bool {
        use ClauseRole::*;
        matches!(self.role, If | Choice | Loop)
    }

    pub fn closes(&self) -> bool {
        matches!(self.role, ClauseRole::EndBranch | ClauseRole::EndLoop)
    }

    pub fn starts_statement(&self) -> bool {
        self.role == ClauseRole::Simple || self.opens()
    }

    fn starts_block(&self) -> bool {
        use ClauseRole::*;
        matches!(self.role, Begin | Then | Case | Else | Loop)
    }
}

impl Listing {
    /// Of the main file alone. The text may have errors.
    pub fn of(source: &Source) -> Self {
        let alone = source.rewritten(source.text());
        let analysis = analyze(alone, actors::dialect().untrusted(), &NoFiles);
        let declared = analysis.symbols.iter().filter(|own| own.declared.is_some());
        let names = declared.map(|symbol| symbol.name.as_str()).collect();
        let tokens = syntax::tokens(&analysis.source);
        let clause = |&(role, span): &(ClauseRole, Span)| {
            let first = tokens.partition_point(|token| token.span.start() < span.start());
            let count = tokens[first..].partition_point(|token| token.span.end() <= span.end());
            let words = words_of(&tokens[first..][..count], &analysis.source, &names);
            Clause { role, span, words }
        };
        Self {
            clauses: analysis.outline.iter().map(clause).collect(),
            source: analysis.source.clone(),
        }
    }

    /// The words of its commands, loops and branches.
    pub fn size(&self) -> usize {
        let counts = |clause: &&Clause| {
            clause.is_command() || clause.opens() || clause.role == ClauseRole::Case
        };
        let clauses = self.clauses.iter().filter(counts);
        clauses.map(|clause| clause.words.len()).sum()
    }

    /// The clauses of the statement that starts at this one.
    pub fn statement(&self, first: usize) -> RangeInclusive<usize> {
        let mut depth = 0;
        let is_last = |clause: &Clause| {
            depth += i32::from(clause.opens()) - i32::from(clause.closes());
            depth <= 0
        };
        first..=first + self.clauses[first..].iter().position(is_last).unwrap_or(0)
    }

    /// These clauses, laid out as usual.
    pub fn lines(&self, indices: impl IntoIterator<Item = usize>) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut depth: usize = 0;
        for clause in indices.into_iter().map(|index| &self.clauses[index]) {
            depth = depth.saturating_sub(clause.closes().into());
            let is_arm = matches!(clause.role, ClauseRole::Else | ClauseRole::Case);
            match lines.last_mut() {
                Some(last) if clause.role == ClauseRole::Then => *last += " то",
                _ => {
                    let indent = INDENT.repeat(depth.saturating_sub(is_arm.into()));
                    lines.push(indent + &clause.text());
                }
            }
            depth += usize::from(clause.opens());
        }
        lines
    }

    /// The blanks before a clause that is the first in its line.
    pub fn indent_of(&self, clause: Span) -> Option<&str> {
        let line = self.source.line_around(clause);
        let before = self.source.slice(line.before().until(clause));
        before.trim().is_empty().then_some(before)
    }

    pub fn spot_before(&self, clause: Span) -> Spot {
        Spot {
            index: self
                .clauses
                .partition_point(|own| own.span.start() < clause.start()),
            anchor: clause,
            is_before: true,
            at: clause.before(),
            indent: self.indent_of(clause).map(str::to_owned),
        }
    }

    pub fn spot_after(&self, clause: Span) -> Spot {
        let line = self.source.line_around(clause);
        let rest = self.source.slice(clause.until(line.after())).trim();
        // A comment stays with its own command.
        let is_last = rest.is_empty() || rest.starts_with('|');
        Spot {
            index: self
                .clauses
                .partition_point(|own| own.span.start() <= clause.start()),
            anchor: clause,
            is_before: false,
            at: if is_last { line } else { clause }.after(),
            indent: is_last.then(|| {
                let text = self.source.slice(line);
                text[..text.len() - text.trim_start().len()].to_owned()
            }),
        }
    }

    /// In the order of the text.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        let mut follows_statement = false;
        for (index, clause) in self.clauses.iter().enumerate() {
            if clause.starts_statement() && !follows_statement {
                spots.push(self.spot_before(clause.span));
            }
            follows_statement = clause.role == ClauseRole::Simple || clause.closes();
            let next = self.clauses.get(index + 1);
            if follows_statement {
                spots.push(self.spot_after(clause.span));
            } else if clause.starts_block() && !next.is_some_and(Clause::starts_statement) {
                let mut inside = self.spot_after(clause.span);
                inside.indent = inside.indent.map(|outer| outer + INDENT);
                spots.push(inside);
            }
        }
        spots
    }
}

impl Spot {
    pub fn insertion(&self, lines: &[impl AsRef<str>]) -> Edit {
        let separator = match &self.indent {
            Some(indent) => format!("\n{indent}"),
            None => "; ".into(),
        };
        let mut text = String::new();
        for line in lines.iter().map(AsRef::as_ref) {
            let parts = if self.is_before {
                [line, &separator]
            } else {
                [&separator, line]
            };
            text += &parts.concat();
        }
        Edit {
            span: self.at,
            text,
        }
    }

    /// As in «после «кц» допишите «закрасить»».
    pub fn advice(&self, lines: &[impl AsRef<str>], source: &Source) -> String {
        let side = if self.is_before {
            "перед"
        } else {
            "после"
        };
        let code: Vec<_> = lines.iter().map(|line| line.as_ref().trim()).collect();
        let anchor = quoted(source.slice(self.anchor));
        format!("{side} {anchor} допишите {}", quoted(&code.join("; ")))
    }
}
