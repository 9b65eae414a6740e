//! Standard indentation and spacing. Lines stay as the author broke them.

use super::token::{Keyword, Token, TokenKind};
use super::{ClauseRole, lexer};
use crate::base::source::{Source, Span};

pub const INDENT: usize = 2;
/// A comment that goes on from `дано |` stands under its bar.
const CONTRACT_WIDTH: usize = 5;

/// The level of the next command, and the blocks around it.
#[derive(Default)]
struct Levels {
    command: usize,
    open: Vec<IndentedBlock>,
}

struct IndentedBlock {
    level: usize,
    /// The level of its `то`, `иначе` and `при`.
    arms: usize,
}

impl Levels {
    /// The level of a clause. `hanging` marks a `то` that ends the line of its `если`.
    fn advance(&mut self, part: ClauseRole, hanging: bool) -> usize {
        let level = self.command;
        match (part, self.open.last_mut()) {
            (
                ClauseRole::Module
                | ClauseRole::Header
                | ClauseRole::If
                | ClauseRole::Choice
                | ClauseRole::Loop,
                _,
            ) => {
                self.open.push(IndentedBlock {
                    level,
                    arms: level + 1,
                });
                self.command += 1;
                level
            }
            (ClauseRole::Begin, Some(open)) => open.level,
            (ClauseRole::Then | ClauseRole::Else | ClauseRole::Case, Some(open)) => {
                open.arms = if hanging { open.level } else { open.arms };
                self.command = open.arms + 1;
                open.arms
            }
            (
                ClauseRole::EndModule
                | ClauseRole::End
                | ClauseRole::EndBranch
                | ClauseRole::EndLoop,
                Some(open),
            ) => {
                self.command = open.level;
                self.open.pop();
                self.command
            }
            _ => level,
        }
    }
}

/// The indentation of each line, in spaces, and of one more line after the last.
pub fn indents(source: &Source, outline: &[(ClauseRole, Span)]) -> Vec<usize> {
    let mut levels = Levels::default();
    let mut indents = Vec::new();
    let written = outline.iter().filter(|(_, span)| *span != span.after());
    let mut clauses = written
        .map(|&(part, span)| (part, source.line(span)))
        .peekable();
    let mut in_contract = false;
    for line in 1..=source.text().lines().count() + 1 {
        let mut first = None;
        while let Some((part, _)) = clauses.next_if(|&(_, at)| at == line) {
            let ends_line = clauses.peek().is_none_or(|&(_, at)| at != line);
            let level = levels.advance(
                part,
                part == ClauseRole::Then && first.is_some() && ends_line,
            );
            first = first.or(Some(level * INDENT));
            in_contract = matches!(part, ClauseRole::Given | ClauseRole::Goal);
        }
        indents.push(
            first.unwrap_or(levels.command * INDENT + if in_contract { CONTRACT_WIDTH } else { 0 }),
        );
    }
    indents
}

/// The program, which has no errors, laid out anew.
pub fn lay_out(source: &Source, outline: &[(ClauseRole, Span)]) -> String {
    let tokens = lexer::tokens(source);
    let mut text = String::new();
    let mut blank_before = false;
    for (line, indent) in tokens
        .split(|token| token.is_line_end(source))
        .zip(indents(source, outline))
    {
        let Some(first) = line.first() else {
            blank_before = !text.is_empty();
            continue;
        };
        if std::mem::take(&mut blank_before) {
            text.push('\n');
        }
        // KuMir finds a course's markers only at the start of an otherwise empty line.
        let is_marker = ["|@", "|#%%"]
            .iter()
            .any(|marker| source.slice(first.span).starts_with(marker));
        text += &" ".repeat(if is_marker { 0 } else { indent });
        text += spaced(line, source).trim_end();
        text.push('\n');
    }
    text
}

fn spaced(line: &[Token], source: &Source) -> String {
    use TokenKind::*;
    let mut text = String::new();
    let mut brackets = 0;
    let mut in_case = false;
    let mut tight_after = true;
    for (index, token) in line.iter().enumerate() {
        let before = line[index.saturating_sub(1)];
        let after_value = index > 0 && before.kind.ends_value();
        let ends_case = token.kind == Colon && in_case && brackets == 0;
        match token.kind {
            Comment if index > 0 && before.span.end() == token.span.start() => {
                if !source.slice(token.span).starts_with("|@") {
                    text.push(' ');
                }
            }
            Comment if index > 0 => {
                text += &source
                    .slice(before.span.until(token.span))
                    .replace('\t', " ")
            }
            Comma | Colon | Break | RightParen | RightBracket | RightBrace | LeftBracket => {}
            LeftParen if after_value => {}
            _ if tight_after => {}
            _ => text.push(' '),
        }
        text += source.slice(token.span);
        tight_after = match token.kind {
            LeftParen | LeftBracket | LeftBrace => true,
            Plus | Minus => !after_value,
            Colon => !ends_case,
            _ => false,
        };
        in_case = (in_case && !ends_case)
            || (token.kind == Keyword(self::Keyword::Case)
                && before.kind != Keyword(self::Keyword::EndLoop));
        brackets +=
            i32::from(token.kind.closer().is_some()) - i32::from(token.kind.closes_bracket());
    }
    text
}
