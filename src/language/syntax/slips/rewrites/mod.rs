//! Wrong forms that break a line in many ways, so that no one rule of the grammar sees them.
//! They are tried for any error, beside its own rule's candidates.

mod moves;
mod pattern;
mod table;

use pattern::{Line, Match};
use table::TABLE;

use super::line;
use crate::base::diagnostic::{Candidate, Code, Diagnostic};
use crate::base::source::{Source, Span};

/// A pattern's holes are filled in every way, which a long line would make slow.
const MOST_TOKENS: usize = 40;

/// All that may mend an error, the likeliest first.
pub fn candidates(error: &Diagnostic, source: &Source) -> Vec<Candidate> {
    let own = error.candidates.clone();
    let Some(span) = error.span.filter(|&span| source.is_in_main_file(span)) else {
        return own;
    };
    let forms = rewrites(error.code, span, source);
    let moves = moves::candidates(error.code, span, source);
    // These rules guess from one word or sign, and a whole form is surer.
    match error.code {
        Code::E06 | Code::E12 | Code::E20 => [forms, own, moves].concat(),
        _ => [own, forms, moves].concat(),
    }
}

fn rewrites(code: Code, span: Span, source: &Source) -> Vec<Candidate> {
    let mut tokens = line::tokens_before(span.before(), source);
    tokens.extend(line::tokens_after(span.before(), source));
    if tokens.len() > MOST_TOKENS {
        tokens.clear();
    }
    let line = Line {
        tokens: &tokens,
        source,
    };

    let mut candidates = Vec::new();
    let fits = |(codes, ..): &&table::Rewrites| codes.is_empty() || codes.contains(&code);
    for &(_, rule, forms) in TABLE.iter().filter(fits) {
        for &(wrong, right) in forms {
            let found = line.find(wrong);
            let edits = groups(&found, source).into_iter();
            let rewrite = |group: Vec<&Match>| {
                Candidate::of(group.iter().map(|own| (own.span, own.fill(right, source))))
            };
            candidates.extend(edits.filter_map(rewrite).map(|own| own.because(rule)));
        }
    }
    candidates
}

/// All of them, and then those that start alike: in `т(1) := mod(т(2), 3)` only `т` is a table.
fn groups<'a, 'p>(found: &'a [Match<'p>], source: &Source) -> Vec<Vec<&'a Match<'p>>> {
    let start = |own: &Match| {
        let words = source
            .slice(own.span)
            .split(|sign: char| !sign.is_alphanumeric());
        words.take(1).collect::<String>()
    };
    let mut groups = vec![Vec::from_iter(found)];
    for one in found {
        let alike: Vec<_> = found
            .iter()
            .filter(|own| start(own) == start(one))
            .collect();
        let is_same = |group: &Vec<&Match>| {
            group
                .iter()
                .map(|own| own.span)
                .eq(alike.iter().map(|own| own.span))
        };
        if !groups.iter().any(is_same) {
            groups.push(alike);
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_whole_form_is_rewritten() {
        crate::language::fixes::tests::assert_mended(include_str!("slips.txt"));
    }
}
