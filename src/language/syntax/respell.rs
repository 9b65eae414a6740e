//! Reads words as keywords where strict reading gives them no meaning: `Нач`, `нцпока`, `eсли`.

use super::grammar::clause::Clause;
use super::slips::keywords::may_be_misspelt;
use super::token::{Keyword, Token, TokenKind};
use super::{Repair, Reserved};
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::source::{Source, Span};
use crate::base::spelling;

/// Words to look back for the start of a name.
const LONGEST_NAME: usize = 64;

/// The names that mean something, in order.
pub struct Names(Vec<Known>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    name: String,
    only_before_bracket: bool,
}

impl Names {
    pub fn new(clauses: &[Clause], reserved: &[Reserved]) -> Self {
        let declared = clauses.iter().flat_map(Clause::declared);
        let declared = declared.map(|name| (&name.text, false));
        let reserved = reserved.iter().map(|own| (&own.name, own.takes_arguments));
        let known = |(name, only_before_bracket): (&String, bool)| Known {
            name: name.clone(),
            only_before_bracket,
        };
        let mut all: Vec<_> = declared.chain(reserved).map(known).collect();
        all.sort_unstable();
        all.dedup();
        Self(all)
    }

    /// Those that start with these letters.
    fn starting_with(&self, start: &str) -> impl Iterator<Item = &Known> {
        let first = self.0.partition_point(|known| known.name.as_str() < start);
        let rest = self.0[first..].iter();
        rest.take_while(move |known| known.name.starts_with(start))
    }

    /// How many of the first tokens spell a known name. `не` may stand inside it.
    fn length_at(&self, tokens: &[Token], source: &Source) -> usize {
        let is_not = |token: &Token| token.kind == TokenKind::Keyword(Keyword::Not);
        let length = |known: &Known| {
            let mut rest = tokens
                .iter()
                .enumerate()
                .filter(|(_, token)| !is_not(token));
            let mut end = 0;
            for word in known.name.split(' ') {
                end = rest
                    .next()
                    .filter(|(_, token)| source.slice(token.span) == word)?
                    .0
                    + 1;
            }
            let bracket = tokens
                .get(end)
                .is_some_and(|token| token.kind == TokenKind::LeftParen);
            (bracket || !known.only_before_bracket).then_some(end)
        };
        let first_word = source.slice(tokens[0].span);
        self.starting_with(first_word)
            .filter(|known| known.name.split(' ').next() == Some(first_word))
            .filter_map(length)
            .max()
            .unwrap_or(0)
    }

    /// Whether the line starts with a whole known name.
    pub fn is_call(&self, line: &[Token], source: &Source) -> bool {
        let length = self.length_at(line, source);
        length > 0
            && line
                .get(length)
                .is_none_or(|next| !next.kind.continues_name())
    }

    /// Whether the words together, or any one of them, may be a known name misspelt.
    pub fn is_near(&self, words: &[String]) -> bool {
        let mut written = vec![words.join(" ")];
        written.extend(
            words
                .iter()
                .filter(|word| word.chars().count() > 2)
                .cloned(),
        );
        let mut for_pupils = self.0.iter().filter(|known| !known.name.starts_with('@'));
        for_pupils.any(|Known { name, .. }| {
            written.iter().any(|text| {
                spelling::distance(text, name).is_some() || spelling::other_layout(text) == *name
            })
        })
    }

    /// The suspects among the words: those that `read` can read and no known name accounts for.
    pub fn suspects<T>(
        &self,
        tokens: &[Token],
        source: &Source,
        read: impl Fn(&str) -> Option<T>,
    ) -> Vec<(usize, T)> {
        let words = tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| token.kind == TokenKind::Word);
        let readings = words.filter_map(|(index, token)| Some((index, read(&token.word(source))?)));
        readings
            .filter(|&(index, _)| !self.covers(tokens, index, source))
            .collect()
    }

    /// Whether a word is a part of a known name.
    pub fn covers(&self, tokens: &[Token], index: usize, source: &Source) -> bool {
        let in_name = |at: &usize| {
            tokens[*at].kind.continues_name()
                || tokens[*at].kind == TokenKind::Keyword(Keyword::Not)
        };
        let mut starts = (0..=index).rev().take_while(in_name).take(LONGEST_NAME);
        starts.any(|start| start + self.length_at(&tokens[start..], source) > index)
    }
}

pub fn is_assigned(tokens: &[Token], index: usize) -> bool {
    tokens
        .get(index + 1)
        .is_some_and(|next| next.kind == TokenKind::Assign)
}

/// The keyword, or the two glued ones, that a word is in any case and alphabet.
fn as_keywords(word: &str) -> Option<(Keyword, Option<Keyword>)> {
    use Keyword::*;
    if word.len() > 32 {
        return None;
    }
    let word = spelling::russified(word).to_lowercase();
    let glued = |first: Keyword| {
        let second = Keyword::of(word.strip_prefix(first.spelling())?)?;
        (second.starts_clause() || matches!(second, While | For)).then_some((first, Some(second)))
    };
    let single = Keyword::of(&word).map(|keyword| (keyword, None));
    single.or_else(|| {
        [Loop, EndLoop, Then, Else, EndBranch]
            .into_iter()
            .find_map(glued)
    })
}

/// The tokens with keywords respelt, or `None` where none needs it.
pub fn keywords(
    tokens: &[Token],
    names: &Names,
    source: &Source,
    repairs: &mut Vec<Diagnostic>,
) -> Option<Vec<Token>> {
    let mut suspects = names.suspects(tokens, source, as_keywords);
    suspects.retain(|&(index, (first, _))| first == Keyword::Result || !is_assigned(tokens, index));
    if suspects.is_empty() {
        return None;
    }
    let mut respelt = Vec::with_capacity(tokens.len());
    let mut copied = 0;
    for (index, (first, second)) in suspects {
        respelt.extend(&tokens[copied..index]);
        copied = index + 1;
        let span = tokens[index].span;
        let word = tokens[index].word(source);
        let letters = source
            .slice(span)
            .char_indices()
            .nth(first.spelling().chars().count());
        let cut = letters
            .filter(|_| second.is_some())
            .map_or(span.end(), |(at, _)| span.start() + at);
        respelt.push(Token {
            kind: TokenKind::Keyword(first),
            span: Span::new(span.start(), cut),
        });
        respelt.extend(second.map(|second| Token {
            kind: TokenKind::Keyword(second),
            span: Span::new(cut, span.end()),
        }));
        let russian = spelling::russified(&word);
        let right = match second {
            Some(second) => format!("{} {}", first.spelling(), second.spelling()),
            None => russian.to_lowercase(),
        };
        let repair = match second {
            Some(_) => Repair::Glued {
                right: right.clone(),
            },
            None if russian != word => Repair::LookAlike {
                right: right.clone(),
            },
            None => Repair::Case {
                right: right.clone(),
            },
        };
        repairs.push(repair.at(span).fixed_by(span, right));
    }
    respelt.extend(&tokens[copied..]);
    Some(respelt)
}

/// Whether a word may be a keyword in another spelling, or with a typo.
pub fn could_be_keyword(word: &str) -> bool {
    as_keywords(word).is_some() || may_be_misspelt(word)
}
