//! Writes in the line ends that the language implies, so that every clause ends in one break.

use crate::base::diagnostic::{Diagnostic, Limit, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Source;
use crate::language::syntax::Repair;
use crate::language::syntax::markers::{HIDDEN_LINE, PROTECTED_LINE};
use crate::language::syntax::token::Keyword::*;
use crate::language::syntax::token::TokenKind::Keyword;
use crate::language::syntax::token::{Token, TokenKind};

/// Fails where an expression is too deep for the later, recursive stages.
pub fn split(
    tokens: &[Token],
    source: &Source,
    repairs: &mut Vec<Diagnostic>,
) -> std::result::Result<Vec<Token>, Box<Diagnostic>> {
    let mut clauses = Vec::with_capacity(tokens.len() * 5 / 4);
    for line in tokens.split(|token| token.kind == TokenKind::Break) {
        let line = join_two_word_keywords(line);
        let mut rest = line.as_slice();
        while !rest.is_empty() {
            let (clause, after) = rest.split_at(clause_length(rest));
            let end = clause[clause.len() - 1].span;
            if depth(clause) > limits::EXPRESSION_DEPTH {
                return Err(Limit::ExpressionDepth.at(clause[0].span).into());
            }
            if let Some(next) = after.first() {
                repairs.extend(missing_break(clause, *next, source));
            }
            if clause[0].kind == Keyword(Case) {
                let condition = &clause[..clause.len() - 1];
                let colon = condition
                    .iter()
                    .find(|token| token.kind == TokenKind::Colon);
                if let Some(colon) = colon {
                    repairs.push(Repair::SliceInCase.at(colon.span));
                }
            }
            clauses.extend(clause);
            clauses.push(Token {
                kind: TokenKind::Break,
                span: end.after(),
            });
            rest = after;
        }
    }
    Ok(clauses)
}

/// The repair for a line end that we imply between a clause and the next token, and KuMir does not.
fn missing_break(clause: &[Token], next: Token, source: &Source) -> Option<Diagnostic> {
    let head = clause[0].kind;
    let is_simple = head.is_type()
        || matches!(
            head,
            TokenKind::Word | Keyword(Result | Input | Output | Assert | Exit | Pause | Stop)
        );
    let ends_block = matches!(
        next.kind,
        Keyword(Then | Else | Case | EndBranch | EndLoop | EndLoopIf)
    ) || (next.kind == Keyword(End) && head != Keyword(Output));
    let repair = match (head, next.kind) {
        (Keyword(Algorithm), Keyword(Begin)) => return None,
        (Keyword(Algorithm), _) => Repair::HeaderOnOneLine,
        (Keyword(EndBranch | EndLoop), TokenKind::Word | Keyword(Result)) => {
            Repair::CommandAfterEnd
        }
        _ if is_simple && !ends_block => Repair::CommandsOnOneLine,
        _ => return None,
    };

    // A course's marker at the end of the line must go on marking both halves.
    let line = source.slice(source.line_around(next.span));
    let is_marked = line.ends_with(HIDDEN_LINE) || line.ends_with(PROTECTED_LINE);
    let stays_on_line = is_marked || repair == Repair::CommandsOnOneLine;
    let gap = clause[clause.len() - 1].span.until(next.span);
    Some(
        repair
            .at(next.span)
            .fixed_by(gap, if stays_on_line { "; " } else { "\n" }),
    )
}

fn join_two_word_keywords(line: &[Token]) -> Vec<Token> {
    let mut joined: Vec<Token> = Vec::with_capacity(line.len());
    for &token in line {
        let whole = match (joined.last().map(|last| last.kind), token.kind) {
            (Some(Keyword(EndLoop)), Keyword(Case)) => Some(EndLoopIf),
            (Some(Keyword(End)), Keyword(Module)) => Some(EndModule),
            _ => None,
        };
        match (whole, joined.last_mut()) {
            (Some(whole), Some(last)) => {
                *last = Token {
                    kind: Keyword(whole),
                    span: last.span.to(token.span),
                }
            }
            _ => joined.push(token),
        }
    }
    joined
}

fn clause_length(line: &[Token]) -> usize {
    let head = line[0].kind;
    let next = line.get(1).map(|token| token.kind);
    match (head, next) {
        (Keyword(Begin | Choice | Then | Else) | TokenKind::Description, _) => return 1,
        (Keyword(EndBranch | EndLoop), Some(TokenKind::Word | Keyword(Result))) => return 1,
        _ => {}
    }
    let declares = head.is_type() || head == Keyword(Algorithm);
    let counted = head != Keyword(Loop) || !matches!(next, Some(Keyword(While | For)));
    let mut brackets = 0;
    let mut length = line.len();
    for (index, token) in line.iter().enumerate().skip(1) {
        let before = line[index - 1].kind;
        let name_follows = line
            .get(index + 1)
            .is_some_and(|next| matches!(next.kind, TokenKind::Word | Keyword(Table)));
        let ends_here = match token.kind {
            // Right after a type, a keyword is a wrong name rather than the next command.
            Keyword(keyword) if keyword.starts_clause() => {
                let in_header =
                    head == Keyword(Algorithm) && !matches!(keyword, Begin | Given | Goal);
                let as_name =
                    in_header || before.is_type() || before == TokenKind::Comma || brackets > 0;
                !(declares && as_name)
            }
            kind if kind.is_type() => {
                !declares && name_follows && (before.ends_value() || index == 1)
            }
            TokenKind::Description => true,
            Keyword(Times) if head == Keyword(Loop) && counted => return index + 1,
            TokenKind::Colon if head == Keyword(Case) && brackets == 0 => return index + 1,
            _ => false,
        };
        if ends_here {
            length = index;
            break;
        }
        brackets += token.kind.nesting();
    }
    // What follows a bare `нц` is its first command; a lone number or condition is a broken
    // heading.
    let is_command = matches!(next, Some(TokenKind::Word | Keyword(Result)));
    if head == Keyword(Loop) && is_command {
        1
    } else {
        length
    }
}

/// An upper bound on the depth of the clause's deepest expression.
fn depth(clause: &[Token]) -> usize {
    #[derive(Default)]
    struct Level {
        operators: usize,
        deepest_inner: usize,
        deepest_item: usize,
    }
    let total = |level: &Level| {
        level
            .deepest_item
            .max(level.operators + level.deepest_inner)
    };
    let mut outer = Vec::new();
    let mut level = Level::default();
    for token in clause {
        if token.kind.closer().is_some() {
            level.operators += usize::from(token.kind == TokenKind::LeftBracket);
            outer.push(std::mem::take(&mut level));
        } else if token.kind == TokenKind::Comma {
            level = Level {
                deepest_item: total(&level),
                ..Level::default()
            };
        } else if token.kind.is_operator() {
            level.operators += 1;
        } else if let Some(around) = outer.pop_if(|_| token.kind.closes_bracket()) {
            level = Level {
                deepest_inner: around.deepest_inner.max(total(&level) + 1),
                ..around
            };
        }
    }
    total(&level) + outer.iter().map(|level| total(level) + 1).sum::<usize>()
}
