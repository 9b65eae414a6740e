//! Steps that take a few words, a command or a short block from the model, in the pupil's names.

use std::ops::Range;

use super::{ALTERNATIVES, Change, Collector, Origin, edit, likeness};
use crate::language::syntax::ClauseRole;
use crate::language::syntax::token::{Keyword, TokenKind};
use crate::teaching::task::explain::correction::alignment::{Alignment, align, same_word};
use crate::teaching::task::explain::correction::listing::{
    Clause, INDENT, Spot, Word, quoted, spelt,
};

/// An alignment may be out by so many clauses.
const SLACK: usize = 2;
/// Of the model's clauses that the pupil lacks, so many are tried.
const MOST_LACKING: usize = 12;
/// A loop or a branch is put round so many statements at most.
const MOST_WRAPPED: usize = 3;

/// The words of the pupil's clause, and those that the model has in their place.
type Hunk = [Range<usize>; 2];

/// Where two clauses differ. Words that are only added or dropped come with one beside them.
fn hunks(own: &[Word], model: &[Word]) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    let (mut i, mut j) = (0, 0);
    let common = align(own, model, same_word).into_iter();
    for (next_i, next_j) in common.chain([(own.len(), model.len())]) {
        match (i < next_i, j < next_j) {
            (false, false) => {}
            (true, true) => hunks.push([i..next_i, j..next_j]),
            _ if i > 0 => hunks.push([i - 1..next_i, j - 1..next_j]),
            _ if next_i < own.len() => hunks.push([i..next_i + 1, j..next_j + 1]),
            _ => {}
        }
        (i, j) = (next_i + 1, next_j + 1);
    }
    // Brackets, for one, make sense only together.
    if let [first, .., last] = &hunks[..] {
        hunks.push([0, 1].map(|side| first[side].start..last[side].end));
    }
    hunks
}

fn has_label(words: &[Word]) -> bool {
    words.iter().any(|word| word.kind == TokenKind::Text)
}

fn prints(clause: &Clause) -> bool {
    let first = clause.words.first();
    first.is_some_and(|word| word.kind == TokenKind::Keyword(Keyword::Output))
}

/// The values of a `вывод`, without its labels and line ends.
fn first_few_printed(clause: &Clause) -> Vec<&[Word]> {
    if !prints(clause) {
        return Vec::new();
    }
    let mut depth = 0;
    let items = clause.words[1..].split(|word| {
        depth += word.kind.nesting();
        depth == 0 && word.kind == TokenKind::Comma
    });
    let is_line_end = |word: &Word| word.kind == TokenKind::Keyword(Keyword::NewLine);
    let values = items.filter(|item| !has_label(item) && !item.iter().all(is_line_end));
    values.take(ALTERNATIVES).collect()
}

impl Collector<'_> {
    pub(super) fn borrow_from(&mut self, alignment: &Alignment) {
        let first = self.found.len();
        let (listing, model) = (self.listing, &alignment.model);
        for &(own, other) in &alignment.pairs {
            self.borrow_words(&listing.clauses[own], &model.clauses[other], alignment);
        }

        let is_lacking = |&index: &usize| {
            let clause = &model.clauses[index];
            let partner = alignment.partner(index).map(|own| &listing.clauses[own]);
            (clause.is_command() || clause.opens())
                && !partner
                    .is_some_and(|own| own.reads_as(clause) || (prints(own) && prints(clause)))
                && alignment.knows(&clause.words)
        };
        let spots = listing.spots();
        for index in (0..model.clauses.len())
            .filter(is_lacking)
            .take(MOST_LACKING)
        {
            let place = alignment.place_of(index);
            for spot in spots
                .iter()
                .filter(|own| own.index.abs_diff(place) <= SLACK)
            {
                if model.clauses[index].is_command() {
                    let command = &model.clauses[index];
                    let step = self.insert(spot, &command.text());
                    step.size = step.size.max(command.words.len() / 2);
                } else {
                    self.borrow_block(spot, index, alignment);
                    self.wrap(spot, index, alignment);
                }
            }
        }
        for step in &mut self.found[first..] {
            step.origin = Origin::Model;
        }
    }

    fn borrow_words(&mut self, own: &Clause, model: &Clause, alignment: &Alignment) {
        if matches!(own.role, ClauseRole::Header | ClauseRole::Description) {
            return;
        }
        let hunks = hunks(&own.words, &model.words).into_iter();
        let mut pairs =
            Vec::from_iter(hunks.map(|[old, new]| (&own.words[old], &model.words[new])));
        // Two programs print one value among different labels.
        for old in first_few_printed(own) {
            pairs.extend(first_few_printed(model).into_iter().map(|new| (old, new)));
        }
        for (old, new) in pairs {
            let (Some(first), Some(last)) = (old.first(), old.last()) else {
                continue;
            };
            let size = old.len().max(new.len());
            // The pupil's own prompts and labels stay as they are.
            if !alignment.knows(new) || (size > 1 && (has_label(old) || has_label(new))) {
                continue;
            }
            let step = self.replace(first.span.to(last.span), &spelt(new));
            if size > 1 {
                let kept = align(old, new, same_word).len();
                step.sized(size - kept).change = Change::Phrase;
            }
        }
    }

    /// The whole loop or branch that starts at this clause of the model.
    fn borrow_block(&mut self, spot: &Spot, first: usize, alignment: &Alignment) {
        let model = &alignment.model;
        let clauses = model.statement(first);
        let is_known = |clause: &Clause| alignment.knows(&clause.words);
        if model.clauses[clauses.clone()].iter().all(is_known) {
            let lines = model.lines(clauses);
            let advice = spot.advice(&lines, self.source);
            let step = self.add(Change::Block, spot.anchor, advice, [spot.insertion(&lines)]);
            step.sized(likeness::words(&lines.join(" ")).count());
        }
    }

    /// Its heading and its end alone, round the pupil's own statements from this spot on.
    fn wrap(&mut self, spot: &Spot, first: usize, alignment: &Alignment) {
        let (listing, model) = (self.listing, &alignment.model);
        let heading = match model.clauses[first].role {
            ClauseRole::If => model.clauses[first].text() + " то",
            ClauseRole::Loop => model.clauses[first].text(),
            _ => return,
        };
        let ending = model.clauses[*model.statement(first).end()].text();
        let starts = |index| {
            listing
                .clauses
                .get(index)
                .is_some_and(Clause::starts_statement)
        };
        let mut next = spot.index;
        for _ in 0..MOST_WRAPPED {
            if !starts(next) {
                break;
            }
            next = listing.statement(next).end() + 1;
            let inner = &listing.clauses[spot.index..next];
            let (start, end) = (inner[0].span, inner[inner.len() - 1].span);
            let mut edits = vec![self.before(start, &heading)];
            let indented = inner
                .iter()
                .filter(|own| listing.indent_of(own.span).is_some());
            edits.extend(indented.map(|own| edit(own.span.before(), INDENT)));
            edits.push(self.after(end, &ending));
            let advice = format!(
                "перед {} допишите {}, а после {} — {}",
                self.quoted(start),
                quoted(&heading),
                self.quoted(end),
                quoted(&ending)
            );
            let step = self.add(Change::Block, start, advice, edits);
            step.sized(likeness::words(&heading).count() + 1);
        }
    }
}
