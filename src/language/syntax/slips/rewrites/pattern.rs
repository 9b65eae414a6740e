//! Patterns over the tokens of a line, such as `^ inc ( {a} )`.
//!
//! | Part | Matches |
//! |---|---|
//! | `^`, `$` | The start and the end of a command |
//! | `{a}`, `{b}` | A formula, without comparisons |
//! | `{l}` | Formulas between commas |
//! | `{r}` | Anything |
//! | `{n}`, `{m}` | One word |
//! | `{v}` | One word or number |
//! | `{k}`, `{s}`, `{t}` | A whole number, a text in quotes, a type |
//! | `{o}`, `{p}`, `{j}` | A sign of comparison; `и` or `или` |
//! | `ввести\|введи` | One of these tokens, in any case |

use crate::base::source::{Source, Span};
use crate::language::syntax::token::{Keyword, Token, TokenKind};

/// What stands for each hole.
type Holes<'p> = Vec<(&'p str, Span)>;

pub struct Match<'p> {
    pub span: Span,
    holes: Holes<'p>,
}

impl Match<'_> {
    /// The form with its holes filled. `{s без кавычек}` is the inside of `{s}`.
    pub fn fill(&self, form: &str, source: &Source) -> String {
        let mut pieces = form.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            let hole = self.holes.iter().find(|(own, _)| name.starts_with(own));
            let written = hole.map_or("", |&(_, span)| source.slice(span));
            let is_bare = name.len() > 1;
            text += if is_bare {
                written.trim_matches(['"', '\''])
            } else {
                written
            };
            text += after;
        }
        text
    }
}

pub struct Line<'a> {
    pub tokens: &'a [Token],
    pub source: &'a Source,
}

fn is_comparison(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, Equal | NotEqual | Less | Greater | AtMost | AtLeast)
}

fn is_formula(tokens: &[Token], may_be_list: bool) -> bool {
    use TokenKind::*;
    let mut depth = 0;
    let fits = |token: &Token| {
        let kind = token.kind;
        depth += kind.nesting();
        let is_sign = matches!(kind, Plus | Minus | Star | Slash | Power);
        let is_comma = kind == Comma && (may_be_list || depth > 0);
        let is_round_or_square = matches!(kind, LeftBracket | LeftParen);
        depth >= 0 && (is_sign || is_comma || is_round_or_square || kind.ends_value())
    };
    let is_finished = tokens.last().is_some_and(|last| last.kind.ends_value());
    is_finished && tokens.iter().all(fits) && depth == 0
}

fn fills(hole: &str, tokens: &[Token]) -> bool {
    match (hole, tokens) {
        ("a" | "b", _) => is_formula(tokens, false),
        ("l", _) => is_formula(tokens, true),
        ("r", _) => true,
        ("n" | "m", [one]) => one.kind == TokenKind::Word,
        ("v", [one]) => one.kind == TokenKind::Word || one.kind.is_literal(),
        ("k", [one]) => one.kind == TokenKind::Integer,
        ("s", [one]) => one.kind == TokenKind::Text,
        ("t", [one]) => one.kind.is_type(),
        ("o" | "p", [one]) => is_comparison(one.kind),
        ("j", [one]) => matches!(one.kind, TokenKind::Keyword(Keyword::And | Keyword::Or)),
        _ => false,
    }
}

impl Line<'_> {
    /// Its matches, which do not overlap.
    pub fn find<'p>(&self, pattern: &'p str) -> Vec<Match<'p>> {
        let parts: Vec<_> = pattern.split(' ').collect();
        let mut found = Vec::new();
        let mut start = 0;
        while start < self.tokens.len() {
            let mut holes = Vec::new();
            let Some(end) = self.end_of(&parts, start, &mut holes) else {
                start += 1;
                continue;
            };
            let span = self.tokens[start].span.to(self.tokens[end - 1].span);
            found.push(Match { span, holes });
            start = end;
        }
        found
    }

    fn parts_commands(&self, index: Option<usize>) -> bool {
        use Keyword::*;
        let kind = index
            .and_then(|index| self.tokens.get(index))
            .map(|token| token.kind);
        matches!(
            kind,
            None | Some(TokenKind::Break)
                | Some(TokenKind::Keyword(
                    Then | Else | Begin | End | EndBranch | EndLoop
                ))
        )
    }

    /// Where the parts end if they match from `at`. A hole takes as much as it can.
    fn end_of<'p>(&self, parts: &[&'p str], at: usize, holes: &mut Holes<'p>) -> Option<usize> {
        let Some((&part, rest)) = parts.split_first() else {
            return Some(at);
        };
        if let Some(hole) = part.strip_prefix('{').and_then(|own| own.strip_suffix('}')) {
            let mut ends = (at + 1..=self.tokens.len()).rev();
            return ends.find_map(|end| {
                let tokens = &self.tokens[at..end];
                let last = fills(hole, tokens).then(|| self.end_of(rest, end, holes))??;
                holes.push((hole, tokens[0].span.to(tokens[tokens.len() - 1].span)));
                Some(last)
            });
        }
        let next = match part {
            "^" => self.parts_commands(at.checked_sub(1)).then_some(at)?,
            "$" => self.parts_commands(Some(at)).then_some(at)?,
            _ => {
                let written = self.source.slice(self.tokens.get(at)?.span).to_lowercase();
                part.split('|')
                    .any(|own| own == written)
                    .then_some(at + 1)?
            }
        };
        self.end_of(rest, next, holes)
    }
}
