//! `цвет` is a type only in a program that draws. In any other it stays a name.

use super::token::{Keyword, Token, TokenKind};
use crate::base::source::Source;
use crate::base::spelling;
use crate::language::types::Type;

/// Whether the tokens use one of these actors.
pub(super) fn is_brought_in(tokens: &[Token], actors: &[&str], source: &Source) -> bool {
    let is_use = |token: &Token| {
        token.kind == TokenKind::Keyword(Keyword::Use) || source.slice(token.span) == "Использовать"
    };
    let is_actor = |token: &Token| {
        let name = spelling::folded(source.slice(token.span));
        actors.iter().any(|actor| spelling::folded(actor) == name)
    };
    tokens
        .windows(2)
        .any(|pair| is_use(&pair[0]) && is_actor(&pair[1]))
}

/// Makes the word a keyword wherever it starts a declaration.
pub fn mark(tokens: &mut [Token], source: &Source) {
    for index in 0..tokens.len() {
        let is_in_name = index > 0 && {
            let before = tokens[index - 1].kind;
            before.continues_name() || before.is_type()
        };
        let next = tokens.get(index + 1).map(|token| token.kind);
        let is_before_name = matches!(
            next,
            Some(TokenKind::Word | TokenKind::Keyword(Keyword::Table))
        );
        if is_before_name && !is_in_name && source.slice(tokens[index].span) == "цвет" {
            tokens[index].kind = TokenKind::Keyword(Keyword::Type(Type::Colour));
        }
    }
}
