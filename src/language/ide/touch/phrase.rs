//! The spots of one clause: where it has, or lacks, a condition, a value or a name.

use std::ops::{Range, RangeInclusive};

use super::rows::Row;
use crate::base::source::Source;
use crate::language::ide::CARET;
use crate::language::syntax;
use crate::language::syntax::ClauseRole;
use crate::language::syntax::token::Keyword::*;
use crate::language::syntax::token::Token;
use crate::language::syntax::token::TokenKind::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Wanted {
    Condition,
    Value,
    Variable,
    /// In a declaration.
    NewName,
}

#[derive(Clone)]
pub struct Spot {
    /// One operand with its brackets; none for a blank.
    pub tokens: Range<usize>,
    pub wanted: Wanted,
    /// `не` may stand before it, as before the first side of a comparison.
    pub starts_condition: bool,
}

impl Spot {
    pub fn is_blank(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn is_name(&self) -> bool {
        matches!(self.wanted, Wanted::Variable | Wanted::NewName)
    }
}

pub struct Phrase {
    source: Source,
    tokens: Vec<Token>,
    /// In the order of their starts, so an inner one comes after the one around it.
    pub spots: Vec<Spot>,
}

impl Phrase {
    pub fn of(row: &Row) -> Self {
        use ClauseRole::*;
        let source = Source::new("", &row.text);
        let mut phrase = Self {
            tokens: syntax::tokens(&source),
            source,
            spots: Vec::new(),
        };
        if matches!(row.role, Some(Simple | If | Case | Loop | EndLoop)) {
            phrase.find_spots();
        }
        phrase
    }

    /// Outside the tokens it is a break.
    pub fn kind(&self, index: usize) -> TokenKind {
        self.tokens.get(index).map_or(Break, |token| token.kind)
    }

    pub fn kind_before(&self, index: usize) -> TokenKind {
        index.checked_sub(1).map_or(Break, |index| self.kind(index))
    }

    fn has(&self, kind: TokenKind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    /// Whether a token is a `-` or a `не` that applies to what follows it.
    pub fn is_prefix(&self, index: usize) -> bool {
        matches!(self.kind(index), Minus | Plus | Keyword(Not))
            && !self.kind_before(index).ends_value()
    }

    fn find_spots(&mut self) {
        let mut depth = 0;
        let mut previous = None;
        for index in 0..=self.tokens.len() {
            let before = self.kind_before(index);
            depth += i32::from(before.closer().is_some()) - i32::from(before.closes_bracket());
            previous = self.wanted_at(index, depth, previous);
            if let Some(wanted) = previous {
                self.spots.extend(self.spot_at(index, wanted));
            }
        }
    }

    /// `previous` is what was wanted at the token before.
    fn wanted_at(&self, index: usize, depth: i32, previous: Option<Wanted>) -> Option<Wanted> {
        let (head, next) = (self.kind(0), self.kind(index));
        Some(match self.kind_before(index) {
            _ if index == 0 => self.has(Assign).then_some(Wanted::Variable)?,
            // An assertion may be only a comment.
            Keyword(Assert) if next == Comment => return None,
            Keyword(If | While | Case | EndLoopIf | Assert | And | Or) => Wanted::Condition,
            // Not the one of `справа не свободно`.
            Keyword(Not) => self.is_prefix(index - 1).then_some(Wanted::Condition)?,
            Keyword(For | Input) => Wanted::Variable,
            Keyword(Type(_) | TableOf(_) | Table) => Wanted::NewName,
            Keyword(Loop) => self.has(Keyword(Times)).then_some(Wanted::Value)?,
            Comma if depth == 0 && head == Keyword(Input) => Wanted::Variable,
            Comma if depth == 0 && head.is_type() => Wanted::NewName,
            Colon if depth == 0 && head == Keyword(Case) => return None,
            LeftParen if previous == Some(Wanted::Condition) => Wanted::Condition,
            Keyword(From | To | Step | Output) => Wanted::Value,
            Assign | Comma | Colon | LeftParen | LeftBracket => Wanted::Value,
            sign if sign.is_operator() => Wanted::Value,
            _ => return None,
        })
    }

    fn spot_at(&self, start: usize, wanted: Wanted) -> Option<Spot> {
        let end = match self.kind(start) {
            _ if self.is_prefix(start) => return None,
            kind if kind.starts_value() => self.operand_end(start, wanted),
            Break | Comment | Comma | Colon | Assign | LeftBracket => start,
            Keyword(Times | From | To | Step) => start,
            kind if kind.is_operator() || kind.closes_bracket() => start,
            _ => return None,
        };
        let after = self.kind(end);
        let is_computed_with = after.is_operator() && !matches!(after, Keyword(And | Or));
        let starts_condition = wanted == Wanted::Condition;
        Some(Spot {
            tokens: start..end,
            wanted: if starts_condition && is_computed_with {
                Wanted::Value
            } else {
                wanted
            },
            starts_condition,
        })
    }

    fn operand_end(&self, start: usize, wanted: Wanted) -> usize {
        let mut end = start + usize::from(self.kind(start) != LeftParen);
        while self.kind(start) == Word
            && (self.kind(end).continues_name() || self.kind(end) == Keyword(Not))
        {
            end += 1;
        }
        // A table's bounds stay while its name is changed.
        if wanted == Wanted::NewName {
            return end;
        }
        let mut depth = 0;
        while !matches!(self.kind(end), Break | Comment)
            && (depth > 0 || self.kind(end).closer().is_some())
        {
            let kind = self.kind(end);
            depth += i32::from(kind.closer().is_some()) - i32::from(kind.closes_bracket());
            end += 1;
        }
        end
    }

    fn end_before(&self, index: usize) -> usize {
        let before = self.tokens[..index].last();
        before.map_or(0, |token| token.span.end())
    }

    fn start_of(&self, index: usize) -> usize {
        let token = self.tokens.get(index);
        token.map_or(self.source.text().len(), |token| token.span.start())
    }

    /// The bytes of a spot. A blank has all of its gap.
    pub fn bytes(&self, spot: &Spot) -> RangeInclusive<usize> {
        let Range { start, end } = spot.tokens;
        if spot.is_blank() {
            self.end_before(start)..=self.start_of(start)
        } else {
            self.start_of(start)..=self.end_before(end)
        }
    }

    /// Where the cursor stands to fill a blank, or to go on after an operand.
    pub fn stop(&self, spot: &Spot) -> usize {
        let (start, end) = self.bytes(spot).into_inner();
        if spot.is_blank() {
            end.min(start + 1)
        } else {
            end
        }
    }

    pub fn text(&self, spot: &Spot) -> &str {
        let (start, end) = self.bytes(spot).into_inner();
        &self.source.text()[start..end]
    }

    /// Among those that fit: the innermost at the offset, or the last before it, or the first.
    pub fn spot_near(&self, offset: usize, fits: impl Fn(&Spot) -> bool) -> Option<Spot> {
        let fitting = || self.spots.iter().filter(|spot| fits(spot));
        let touched = fitting().rfind(|spot| self.bytes(spot).contains(&offset));
        let passed = fitting().filter(|spot| self.stop(spot) < offset);
        touched
            .or(passed.max_by_key(|spot| self.stop(spot)))
            .or(fitting().next())
            .cloned()
    }

    /// The text with `new` in place of some tokens, and the byte of its [`CARET`] or of its end.
    /// `is_followed` tells that another clause shares the line.
    pub fn spliced(&self, tokens: Range<usize>, new: &str, is_followed: bool) -> (String, usize) {
        let text = self.source.text();
        let before = &text[..self.end_before(tokens.start)];
        let after = &text[self.start_of(tokens.end)..];
        let is_tight_before = match self.kind_before(tokens.start) {
            Break | LeftParen | LeftBracket | Colon => true,
            Minus | Plus => self.is_prefix(tokens.start - 1),
            _ => false,
        };
        let is_tight_after = match self.kind(tokens.end) {
            Break => !after.is_empty() || !is_followed,
            Comma | Colon | LeftBracket | RightParen | RightBracket => true,
            _ => false,
        };
        let space = |is_tight| if is_tight { "" } else { " " };
        let left = space(is_tight_before || new.is_empty() || new.starts_with(','));
        let right = space(is_tight_after || (is_tight_before && new.is_empty()));
        let (head, tail) = new.split_once(CARET).unwrap_or((new, ""));
        let start = format!("{before}{left}{head}");
        (format!("{start}{tail}{right}{after}"), start.len())
    }
}
