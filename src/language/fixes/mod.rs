//! Chooses the fixes of errors. The rule that finds a slip gives its candidates; one becomes the
//! fix only if the edited text has lost that error and gained none.

#[cfg(test)]
pub mod tests;

use std::collections::HashSet;

use super::Dialect;
use super::analyze::{Analysis, analyze};
use super::syntax::{Files, Repair};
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
        if !explained.contains(&index)
            && let Some((candidate, removed)) = search.best(index)
        {
            error.choose(candidate, &analysis.source);
            explained.extend(removed.into_iter().filter(|&other| other != index));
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

impl<'a> Search<'a> {
    /// The first of an error's candidates that remove the most errors, with their indices.
    fn best(&mut self, index: usize) -> Option<(&'a Candidate, Vec<usize>)> {
        let errors = &self.analysis.errors;
        let mut best = None;
        let mut most = 0;
        for candidate in &errors[index].candidates {
            if most < errors.len()
                && let Some(removed) = self.errors_removed_by(&candidate.edits)
                && removed.contains(&index)
                && removed.len() > most
            {
                most = removed.len();
                best = Some((candidate, removed));
            }
        }
        best
    }

    /// `None` where the edits leave the main file or add an error, or the search has done all its
    /// work.
    fn errors_removed_by(&mut self, edits: &[Edit]) -> Option<Vec<usize>> {
        let Analysis {
            source,
            errors,
            repairs,
            ..
        } = self.analysis;
        if self.bytes_left == 0 || !edits.iter().all(|edit| source.whole().contains(edit.span)) {
            return None;
        }
        let text = apply_edits(source.text(), edits);
        self.bytes_left = self.bytes_left.saturating_sub(text.len() + TRIAL_BYTES);
        let edited = (self.analyze)(source.rewritten(&text));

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
