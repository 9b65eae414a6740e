//! Candidates that mend one word wherever it stands in the text.

use super::Candidate;
use super::clauses::respelling;
use super::lines::{Line, Lines};
use crate::base::diagnostic::Code;
use crate::base::source::Span;
use crate::language::syntax::token::{Token, TokenKind};

pub fn candidates(code: Code, span: Span, lines: &Lines) -> Vec<Candidate> {
    let mut found = Vec::new();
    found.extend(translation(span, lines));
    if matches!(code, Code::E12 | Code::E13)
        && let Some(index) = lines.index_of(span)
    {
        found.extend(keyword_in_name(span, &lines.all[index], lines));
    }
    found
}

/// English keywords are one slip, however many there are.
fn translation(span: Span, lines: &Lines) -> Option<Candidate> {
    let mut words = Vec::new();
    for token in lines.all.iter().flat_map(|line| &line.tokens) {
        let written = lines.source.slice(token.span).to_lowercase();
        if written.chars().all(|c| c.is_ascii_alphabetic())
            && let Some(right) = respelling(&written)
        {
            words.push((token.span, written, right));
        }
    }
    let (&(first, ref written, right), rest) = words.split_first()?;
    if rest.is_empty() || !span.contains(first) {
        return None;
    }

    let mut candidate = Candidate::new(first, right);
    let mut pairs = vec![format!("«{written}» — «{right}»")];
    for (span, written, right) in rest {
        candidate = candidate.and(*span, *right);
        let pair = format!("«{written}» — «{right}»");
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    let told = candidate
        .message(first, format!("«{written}» — запись из другого языка"))
        .hint(format!(
            "служебные слова пишут по-русски: {}",
            pairs.join(", ")
        ));
    Some(Candidate {
        code: Some(Code::E14),
        ..told
    })
}

/// `до стены` becomes `до_стены`, in its declaration and in each use.
fn keyword_in_name(span: Span, line: &Line, lines: &Lines) -> Option<Candidate> {
    let at = line.tokens.iter().position(|token| token.span == span)?;
    let TokenKind::Keyword(_) = line.tokens[at].kind else {
        return None;
    };
    let in_name = |token: &&Token| token.kind.continues_name();
    let first = at - line.tokens[..at].iter().rev().take_while(in_name).count();
    let last = at + line.tokens[at + 1..].iter().take_while(in_name).count();
    if first == last {
        return None;
    }
    let words: Vec<_> = (first..=last).map(|index| line.word(index)).collect();

    let mut places = Vec::new();
    for line in &lines.all {
        for (start, tokens) in line.tokens.windows(words.len()).enumerate() {
            if (start..)
                .zip(&words)
                .all(|(index, word)| line.word(index) == *word)
            {
                places.push(tokens[0].span.to(tokens[words.len() - 1].span));
            }
        }
    }
    // A type between two names that are not used together is a missing comma.
    if line.tokens[at].kind.is_type() && places.len() == 1 && first < at {
        return Some(Candidate::new(line.tokens[at - 1].span.after(), ","));
    }
    let written = lines
        .source
        .slice(line.tokens[first].span.to(line.tokens[last].span));
    let joined = written.split_whitespace().collect::<Vec<_>>().join("_");
    let told = Candidate::at_each(&places, &joined)?
        .message(
            span,
            format!("слово «{}» нельзя использовать в имени", line.word(at)),
        )
        .hint(format!(
            "выберите другое имя или соедините слова знаком «_»: {joined}"
        ));
    Some(Candidate {
        code: Some(Code::E13),
        ..told
    })
}
