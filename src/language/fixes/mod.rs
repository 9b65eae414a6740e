//! Chooses the fixes of errors. The rule that finds a slip gives its candidates; one becomes the
//! fix only if the edited text has lost that error and gained none.
//!
//! A message that names the right form always has it as its fix. So a named candidate is kept
//! also where it bares a second slip, and a guess that mends nothing is taken back.

#[cfg(test)]
pub mod tests;

use std::collections::HashSet;

use super::Dialect;
use super::analyze::{Analysis, analyze};
use super::syntax::{Files, Repair, slips};
use crate::base::diagnostic::{Candidate, Code, Diagnostic, Edit, apply_edits};
use crate::base::limits;
use crate::base::source::{Source, Span};

/// What an analysis costs beside its text, counted in bytes of text.
const TRIAL_BYTES: usize = 1000;

/// An analysis whose errors carry their fixes. An error that goes with another one's fix is of
/// the same slip, and is left out.
pub fn analyze_with_fixes(source: Source, dialect: Dialect, files: &dyn Files) -> Analysis {
    let analyze = |source| analyze(source, dialect, files);
    with_fixes(analyze(source), &analyze)
}

/// The same for an analysis that `analyze` has made, and will make of each edited text.
pub fn with_fixes(mut analysis: Analysis, analyze: &dyn Fn(Source) -> Analysis) -> Analysis {
    if analysis.source.text().len() > limits::FIX_TEXT_BYTES {
        return analysis;
    }
    let mut search = Search {
        analysis: &analysis,
        analyze,
        bytes_left: limits::FIX_SEARCH_BYTES,
    };
    let mut errors = analysis.errors.clone();
    let mut explained = HashSet::new();
    for (index, error) in errors.iter_mut().enumerate() {
        if explained.contains(&index) || !error.fix.is_empty() {
            continue;
        }
        match search.fix(index) {
            Some((candidate, removed)) => {
                error.choose(&candidate, &analysis.source);
                explained.extend(removed.into_iter().filter(|&other| other != index));
            }
            None if search.bytes_left > 0 => error.withdraw_guess(),
            None => {}
        }
    }
    let is_kept = |(index, _): &(usize, Diagnostic)| !explained.contains(index);
    let kept = errors.into_iter().enumerate().filter(is_kept);
    analysis.errors = kept.map(|(_, error)| error).collect();
    analysis
}

struct Search<'a> {
    analysis: &'a Analysis,
    analyze: &'a dyn Fn(Source) -> Analysis,
    bytes_left: usize,
}

impl Search<'_> {
    /// An error's fix, with the indices of the errors that it removes.
    fn fix(&mut self, index: usize) -> Option<(Candidate, Vec<usize>)> {
        let error = &self.analysis.errors[index];
        if self.bytes_left == 0 {
            return None;
        }
        let candidates = slips::candidates(error, &self.analysis.source);
        self.best(index, &candidates).or_else(|| {
            let told = error.told()?;
            self.uncovers(error, &told.edits)
                .then(|| (told.clone(), vec![index]))
        })
    }

    /// The first of the candidates that remove the most errors.
    fn best(&mut self, index: usize, candidates: &[Candidate]) -> Option<(Candidate, Vec<usize>)> {
        let mut best = None;
        let mut most = 0;
        for candidate in candidates {
            if most < self.analysis.errors.len()
                && let Some(removed) = self.errors_removed_by(&candidate.edits)
                && removed.contains(&index)
                && removed.len() > most
            {
                most = removed.len();
                best = Some((candidate.clone(), removed));
            }
        }
        best
    }

    /// `None` where the edits leave the main file, or the search has done all its work.
    fn edited(&mut self, edits: &[Edit]) -> Option<Analysis> {
        let source = &self.analysis.source;
        if self.bytes_left == 0 || !edits.iter().all(|edit| source.whole().contains(edit.span)) {
            return None;
        }
        let text = apply_edits(source.text(), edits);
        self.bytes_left = self.bytes_left.saturating_sub(text.len() + TRIAL_BYTES);
        Some((self.analyze)(source.rewritten(&text)))
    }

    /// Whether the edits remove the error, though they may bare another slip that it was hiding.
    fn uncovers(&mut self, error: &Diagnostic, edits: &[Edit]) -> bool {
        let start = error.span.map(Span::start);
        let is_back =
            |left: &Diagnostic| left.code == error.code && left.span.map(Span::start) == start;
        self.edited(edits).is_some_and(|edited| {
            edited.errors.len() <= self.analysis.errors.len() && !edited.errors.iter().any(is_back)
        })
    }

    /// `None` where the edits add an error.
    fn errors_removed_by(&mut self, edits: &[Edit]) -> Option<Vec<usize>> {
        let edited = self.edited(edits)?;
        let Analysis {
            source,
            errors,
            repairs,
            ..
        } = self.analysis;

        // A text that is read only by a new act of leniency is not yet right.
        let is_harmless = |repair: &Diagnostic| {
            repair.code == Repair::SILENT || repairs.iter().any(|old| old.code == repair.code)
        };
        if !edited.repairs.iter().all(is_harmless) {
            return None;
        }
        let mut removed: Vec<_> = (0..errors.len()).collect();
        for left in &edited.errors {
            let is_same = |&index: &usize| {
                let old = &errors[index];
                let start = old.span.map(|span| moved(span.start(), edits));
                old.code == left.code && start == left.span.map(Span::start)
            };
            let position = removed.iter().position(is_same)?;
            let kept = errors[removed.remove(position)].span.unwrap_or_default();
            // Broken syntax left on a mended line means that the edit only hid a part of the slip.
            let is_on_mended_line = edits
                .iter()
                .any(|edit| source.line(edit.span) == source.line(kept));
            let is_apart = matches!(left.code, Code::E18 | Code::E20) || !left.fix.is_empty();
            if is_on_mended_line && !is_apart {
                return None;
            }
        }
        Some(removed)
    }
}

/// Where a byte of the text stands after the edits.
fn moved(offset: usize, edits: &[Edit]) -> usize {
    let mut moved = offset;
    for edit in edits.iter().filter(|edit| edit.span.end() <= offset) {
        moved = moved + edit.text.len() - (edit.span.end() - edit.span.start());
    }
    moved
}
