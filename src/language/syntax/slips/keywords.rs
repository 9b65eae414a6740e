//! Words that were meant as keywords. Each guess is tried by reading the program again with it,
//! so the slip causes no other errors.

use super::foreign;
use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::{Source, Span};
use crate::base::spelling;
use crate::language::syntax::respell::{Names, is_assigned};
use crate::language::syntax::token::{KEYWORDS, Keyword, Token, TokenKind};
use crate::language::syntax::{ParseAttempt, Text};

/// Each try of a typo reads the whole program again, so their total size is capped, in tokens.
const TYPO_BUDGET: usize = 100_000;

pub fn misspelt_keyword(span: Span, keyword: &str, source: &Source) -> Diagnostic {
    let written = source.slice(span);
    let noun = if written.contains(' ') {
        "слов"
    } else {
        "слова"
    };
    let slip = Diagnostic::new(Code::E18, format!("{noun} {} в языке нет", quote(written)));
    match foreign::lay_word(span, source) {
        Some(term) => slip.at(span).suggest([term]),
        None => slip
            .here("похоже на опечатку")
            .at(span)
            .suggest([Candidate::maybe(span, keyword)]),
    }
}

/// English keywords are one slip, however many there are.
fn english_keywords(words: &[(Span, Keyword)], source: &Source) -> Option<Diagnostic> {
    let (&(first, keyword), rest) = words.split_first()?;
    let mut slip = foreign::foreign_syntax(first, source)?;
    if rest.is_empty() {
        return Some(slip);
    }
    let mut translation = Candidate::new(first, keyword.spelling());
    for &(span, keyword) in rest {
        translation = translation.and(span, keyword.spelling());
    }
    let mut pairs = Vec::new();
    for &(span, keyword) in words {
        let written = source.slice(span).to_lowercase();
        let pair = format!("«{written}» — «{}»", keyword.spelling());
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let hint = format!("служебные слова пишут по-русски: {}", pairs.join(", "));
    slip.candidates.clear();
    Some(slip.suggest([translation.hint(hint)]))
}

/// The keywords that a word may be a typo of.
fn near_keywords(word: &str) -> Option<Vec<Keyword>> {
    if word.len() > 32 {
        return None;
    }
    let other = spelling::other_layout(word);
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = if length > 8 { 2 } else { 1 };
    let is_near = |spelling: &str| {
        let close = || {
            spelling.len().abs_diff(word.len()) <= 4
                && strsim::osa_distance(&word, spelling) <= allowed
        };
        length > 1 && (other == spelling || close())
    };
    let near = KEYWORDS.iter().filter(|(spelling, _)| is_near(spelling));
    let near: Vec<_> = near.map(|&(_, keyword)| keyword).collect();
    (!near.is_empty()).then_some(near)
}

/// A keyword in the other keyboard layout, or a lay word for one that starts a clause.
fn disguised_keyword(word: &str) -> Option<Keyword> {
    if word.len() > 32 {
        return None;
    }
    let word = word.to_lowercase();
    match foreign::term_for(&word) {
        Some(term) => Keyword::of(term).filter(|keyword| keyword.starts_clause()),
        None => Keyword::of(&spelling::other_layout(&word))
            .filter(|keyword| keyword.starts_clause() || word.len() > 2),
    }
}

/// Whether the first word of a line may be a keyword with a slip. `Цикл` may as well start a title.
pub fn may_be_misspelt(word: &str) -> bool {
    let is_lay = foreign::term_for(&word.to_lowercase()).is_some();
    let is_meant = |keyword| !is_lay || !matches!(keyword, Keyword::Loop | Keyword::Then);
    near_keywords(word).is_some() || disguised_keyword(word).is_some_and(is_meant)
}

/// Where misspelt keywords explain the errors, reports those slips in their place.
pub(in crate::language::syntax) fn reread(
    text: Text,
    reading: ParseAttempt,
    names: &Names,
) -> ParseAttempt {
    let mut reader = Rereader {
        text,
        tokens: text.tokens.to_vec(),
        names,
        reading,
        slips: Vec::new(),
    };
    reader.translate();
    reader.unmask();
    reader.mend_typos();
    reader.reading.errors.append(&mut reader.slips);
    reader.reading
}

struct Rereader<'a> {
    text: Text<'a>,
    /// With the guesses that were kept.
    tokens: Vec<Token>,
    names: &'a Names,
    reading: ParseAttempt,
    slips: Vec<Diagnostic>,
}

impl Rereader<'_> {
    /// The words that mean nothing to the program, and what `read` makes of them.
    fn suspects<T>(&self, read: impl Fn(&str) -> Option<T>) -> Vec<(usize, T)> {
        let read = |word: &str| read(word).filter(|_| !self.reading.reported.contains(word));
        self.names.suspects(&self.tokens, self.text.source, read)
    }

    /// Keeps the guesses, if the program has no more than so many errors with them.
    fn try_with(&mut self, guesses: &[(usize, TokenKind)], most_errors: usize) -> bool {
        let mut tokens = self.tokens.clone();
        for &(index, kind) in guesses {
            tokens[index].kind = kind;
        }
        let reading = ParseAttempt::new(self.text.with(&tokens));
        let is_kept = reading.errors.len() <= most_errors;
        if is_kept {
            self.tokens = tokens;
            self.reading = reading;
        }
        is_kept
    }

    /// Only where that mends everything: else the text follows another language's grammar too.
    fn translate(&mut self) {
        let source = self.text.source;
        let words = self
            .names
            .suspects(&self.tokens, source, foreign::translation);
        let guess = |&(index, keyword): &(usize, Keyword)| (index, TokenKind::Keyword(keyword));
        let guesses: Vec<_> = words.iter().map(guess).collect();
        if words.iter().any(|(_, keyword)| keyword.starts_clause()) && self.try_with(&guesses, 0) {
            let place = |&(index, keyword): &(usize, Keyword)| (self.tokens[index].span, keyword);
            let words: Vec<_> = words.iter().map(place).collect();
            self.slips.extend(english_keywords(&words, source));
        }
    }

    /// Disguised keywords come in pairs, such as `начало` and `конец`, so they are tried together.
    fn unmask(&mut self) {
        let source = self.text.source;
        let mut words = self.suspects(disguised_keyword);
        // `нц пака …` parses, as a plain loop around a command with a long name.
        let heads = (1..self.tokens.len()).filter(|&index| {
            let [start, word] = [self.tokens[index - 1], self.tokens[index]];
            (start.kind, word.kind) == (TokenKind::Keyword(Keyword::Loop), TokenKind::Word)
                && !self.names.covers(&self.tokens, index, source)
                && spelling::distance(&word.word(source), "пока").is_some()
        });
        words.extend(heads.map(|index| (index, Keyword::While)));

        let mut guesses = Vec::new();
        let mut slips = Vec::new();
        for (index, mut keyword) in words {
            let mut span = self.tokens[index].span;
            // `конец цикла` is one keyword, and the end of its clause.
            if let Some(next) = self.tokens.get(index + 1)
                && let Some(whole) = disguised_keyword(source.slice(span.to(next.span)))
            {
                keyword = whole;
                span = span.to(next.span);
                guesses.push((index + 1, TokenKind::Break));
            }
            guesses.push((index, TokenKind::Keyword(keyword)));
            slips.push((span, keyword));
        }
        if !guesses.is_empty() && self.try_with(&guesses, self.reading.errors.len()) {
            let slip =
                |(span, keyword): (_, Keyword)| misspelt_keyword(span, keyword.spelling(), source);
            self.slips.extend(slips.into_iter().map(slip));
        }
    }

    fn mend_typos(&mut self) {
        if self.reading.errors.is_empty() {
            return;
        }
        let mut tries = TYPO_BUDGET / self.tokens.len().max(100);
        for (index, keywords) in self.suspects(near_keywords) {
            let token = self.tokens[index];
            let word = token.word(self.text.source);
            if is_assigned(&self.tokens, index) || self.reading.reported.contains(&word) {
                continue;
            }
            let mut best = None;
            for keyword in keywords.into_iter().take(tries) {
                let Some(fewer) = self.reading.errors.len().checked_sub(1) else {
                    break;
                };
                tries -= 1;
                if self.try_with(&[(index, TokenKind::Keyword(keyword))], fewer) {
                    best = Some(keyword.spelling());
                }
            }
            let slip = |keyword| misspelt_keyword(token.span, keyword, self.text.source);
            self.slips.extend(best.map(slip));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_keyword_is_restored() {
        crate::language::fixes::tests::assert_mended(
            "есл снизу стена то вверх все → если снизу стена то вверх все
            нц пака снизу стена¶кц → нц пока снизу стена¶кц
            !алг¶начало¶вниз¶кон → !алг¶нач¶вниз¶кон
            !алг¶yfx¶вниз¶кон → !алг¶нач¶вниз¶кон
            повтори 2 раз¶вниз¶кц → нц 2 раз¶вниз¶кц
            нц 2 раз¶вниз¶конец цикла → нц 2 раз¶вниз¶кц
            если снизу стена тогда вверх все → если снизу стена то вверх все
            если снизу стена то¶вверх¶конец если → если снизу стена то¶вверх¶все
            output 1 → вывод 1
            if да then вправо else вниз все → если да то вправо иначе вниз все",
        );
    }
}
