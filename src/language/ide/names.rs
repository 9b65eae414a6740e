//! Which symbol each name in a text means. It goes by words and scopes, so errors do not stop it.

use std::collections::HashMap;

use crate::base::diagnostic::{Edit, apply_edits};
use crate::base::source::{Source, Span};
use crate::base::spelling;
use crate::language::analyze::{Analysis, analyze};
use crate::language::syntax::Files;
use crate::language::syntax::token::{Keyword, Token, TokenKind, join};
use crate::language::{Dialect, Symbol, syntax};

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub span: Span,
    pub symbol: &'a Symbol,
    /// It has a `не` among its words, as in `клетка не закрашена`.
    pub is_negated: bool,
}

const NOT: TokenKind = TokenKind::Keyword(Keyword::Not);

fn continues_name(token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Word | TokenKind::DigitWord | TokenKind::Integer | NOT
    )
}

/// The tokens of each name, with any `не` inside it.
pub(super) fn runs(tokens: &[Token]) -> Vec<&[Token]> {
    let mut runs = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        if tokens[start].kind != TokenKind::Word {
            start += 1;
            continue;
        }
        let mut length = tokens[start..]
            .iter()
            .take_while(|token| continues_name(token))
            .count();
        while tokens[start + length - 1].kind == NOT {
            length -= 1;
        }
        let names_actor = start > 0
            && matches!(
                tokens[start - 1].kind,
                TokenKind::Keyword(Keyword::Use | Keyword::Module)
            );
        if !names_actor {
            runs.push(&tokens[start..start + length]);
        }
        start += length;
    }
    runs
}

/// Symbols by a name that case and look-alike letters do not change, as repairs would have it.
struct Index<'a> {
    globals: HashMap<String, Vec<&'a Symbol>>,
    /// Each list is in the order of the scopes.
    locals: HashMap<String, Vec<(Span, &'a Symbol)>>,
}

impl<'a> Index<'a> {
    fn new(symbols: &'a [Symbol]) -> Self {
        let mut index = Self {
            globals: HashMap::new(),
            locals: HashMap::new(),
        };
        for symbol in symbols {
            let name = spelling::folded(&symbol.name);
            match symbol.scope {
                Some(scope) => index.locals.entry(name).or_default().push((scope, symbol)),
                None => index.globals.entry(name).or_default().push(symbol),
            }
        }
        for list in index.locals.values_mut() {
            list.sort_by_key(|(scope, _)| *scope);
        }
        index
    }

    fn resolve(&self, name: &str, place: Span) -> Option<&'a Symbol> {
        let key = spelling::folded(name);
        let locals = self.locals.get(&key).map_or(&[][..], Vec::as_slice);
        let begun = &locals[..locals.partition_point(|(scope, _)| scope.start() <= place.start())];
        let locals = begun
            .iter()
            .rev()
            .take_while(|(scope, _)| scope.contains(place))
            .map(|&(_, symbol)| symbol);
        let visible = locals.chain(self.globals.get(&key).into_iter().flatten().copied());
        // Of two modules' namesakes, the one that was declared last before the place is meant.
        visible.max_by_key(|symbol| {
            let before = symbol.declared.filter(|span| span.start() <= place.start());
            let is_own = symbol.declared.is_some();
            (symbol.name == name, before, is_own)
        })
    }
}

/// In the main file, in order.
pub fn mentions(analysis: &Analysis) -> Vec<Mention<'_>> {
    let index = Index::new(&analysis.symbols);
    let tokens = super::tokens(analysis, &analysis.source);
    let mention = |run: &[Token]| {
        let words: Vec<_> = run
            .iter()
            .copied()
            .filter(|token| token.kind != NOT)
            .collect();
        let span = run[0].span.to(run[run.len() - 1].span);
        let symbol = index.resolve(&join(&words, &analysis.source), span)?;
        Some(Mention {
            span,
            symbol,
            is_negated: words.len() < run.len(),
        })
    };
    runs(&tokens).into_iter().filter_map(mention).collect()
}

pub fn mention_at(analysis: &Analysis, place: Span) -> Option<Mention<'_>> {
    mentions(analysis)
        .into_iter()
        .find(|mention| mention.span.contains(place))
}

/// All the mentions of the same symbol.
pub fn references<'a>(analysis: &'a Analysis, symbol: &Symbol) -> Vec<Mention<'a>> {
    let mut all = mentions(analysis);
    all.retain(|mention| std::ptr::eq(mention.symbol, symbol));
    all
}

/// The name in its declaration, which may be in a file that the text brings in.
pub fn definition(analysis: &Analysis, symbol: &Symbol) -> Option<Span> {
    let declared = symbol.declared?;
    let mut spans = references(analysis, symbol)
        .into_iter()
        .map(|mention| mention.span);
    Some(
        spans
            .find(|&span| declared.contains(span))
            .unwrap_or(declared),
    )
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RenameError {
    NoName,
    NotOwn,
    BadName,
    Taken,
}

impl RenameError {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoName => "здесь нет имени, которое можно поменять",
            Self::NotOwn => "это имя задано не в этом файле",
            Self::BadName => {
                "имя должно начинаться с буквы, и в нём не должно быть служебных слов и знаков"
            }
            Self::Taken => "это имя уже занято",
        }
    }
}

/// The mention that a rename would start from.
pub fn renamable(analysis: &Analysis, place: Span) -> Result<Mention<'_>, RenameError> {
    let mention = mention_at(analysis, place).ok_or(RenameError::NoName)?;
    match mention.symbol.declared {
        Some(span) if analysis.source.is_in_main_file(span) => Ok(mention),
        _ => Err(RenameError::NotOwn),
    }
}

fn plain_name(written: &str) -> Option<String> {
    let source = Source::new("", written.trim());
    let mut tokens = syntax::tokens(&source);
    tokens.pop_if(|token| token.span.start() == token.span.end());
    let is_one_name = runs(&tokens)
        .first()
        .is_some_and(|run| run.len() == tokens.len());
    (is_one_name && tokens.iter().all(|token| token.kind != NOT)).then(|| join(&tokens, &source))
}

pub fn rename(
    analysis: &Analysis,
    place: Span,
    new: &str,
    dialect: Dialect,
    files: &dyn Files,
) -> Result<Vec<Edit>, RenameError> {
    let symbol = renamable(analysis, place)?.symbol;
    let name = plain_name(new).ok_or(RenameError::BadName)?;
    let shares_scope = |other: &Symbol| {
        symbol.scope.is_none() || other.scope.is_none() || other.scope == symbol.scope
    };
    if name != symbol.name
        && analysis
            .symbols
            .iter()
            .any(|other| other.name == name && shares_scope(other))
    {
        return Err(RenameError::Taken);
    }

    let edit = |mention: Mention| Edit {
        span: mention.span,
        text: if mention.is_negated {
            format!("не {name}")
        } else {
            name.clone()
        },
    };
    let edits: Vec<_> = references(analysis, symbol).into_iter().map(edit).collect();
    let renamed = analysis
        .source
        .rewritten(&apply_edits(analysis.source.text(), &edits));
    if analyze(renamed, dialect, files).errors.len() > analysis.errors.len() {
        return Err(RenameError::BadName);
    }
    Ok(edits)
}
