//! The call whose arguments are being typed.

use super::{declaration, names};
use crate::base::source::Span;
use crate::language::Symbol;
use crate::language::analyze::Analysis;
use crate::language::sema::ir::Home;
use crate::language::symbols::Meaning;
use crate::language::syntax::token::TokenKind;

pub struct Signature<'a> {
    pub callee: &'a Symbol,
    pub parameters: Vec<String>,
    /// The index of the argument at the place.
    pub active: usize,
}

/// That of the innermost call around the place. Its bracket need not be closed yet.
pub fn signature_at(analysis: &Analysis, place: Span) -> Option<Signature<'_>> {
    let tokens = super::tokens(analysis, &analysis.source);
    let before = &tokens[..tokens.partition_point(|token| token.span.end() <= place.start())];
    let clause = before
        .rsplit(|token| token.kind == TokenKind::Break)
        .next()?;

    // Each bracket that is still open: the token before it, and the commas inside it.
    let mut open: Vec<(Option<Span>, usize)> = Vec::new();
    for (index, token) in clause.iter().enumerate() {
        if token.kind.closer().is_some() {
            let name = clause[..index].last();
            let name = name.filter(|_| token.kind == TokenKind::LeftParen);
            open.push((name.map(|name| name.span), 0));
        } else if token.kind.closes_bracket() {
            open.pop();
        } else if let (TokenKind::Comma, Some((_, commas))) = (token.kind, open.last_mut()) {
            *commas += 1;
        }
    }

    let mentions = names::mentions(analysis);
    open.into_iter().rev().find_map(|(name, active)| {
        let name = name?;
        let after = mentions.partition_point(|mention| mention.span.end() < name.end());
        let callee = mentions
            .get(after)
            .filter(|one| one.span.contains(name))?
            .symbol;
        let parameters = parameters(analysis, callee);
        let is_header = callee.declared.is_some_and(|header| header.contains(name));
        (!parameters.is_empty() && !is_header).then_some(Signature {
            callee,
            parameters,
            active,
        })
    })
}

fn parameters(analysis: &Analysis, callee: &Symbol) -> Vec<String> {
    match (callee.meaning, callee.declared) {
        (Meaning::Builtin(_, builtin), _) => {
            Vec::from_iter(builtin.parameter_names.iter().map(|&name| name.into()))
        }
        (Meaning::Algorithm, Some(header)) => {
            let is_own = |symbol: &&Symbol| {
                let Meaning::Variable { home, .. } = symbol.meaning else {
                    return false;
                };
                matches!(home, Home::Parameter(_))
                    && symbol.declared.is_some_and(|span| header.contains(span))
            };
            let own = analysis.symbols.iter().filter(is_own);
            own.map(|symbol| declaration(analysis, symbol)).collect()
        }
        _ => Vec::new(),
    }
}
