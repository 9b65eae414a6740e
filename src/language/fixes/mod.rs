//! Fixes for errors in the text. A candidate is only a guess until the edited text is analysed: it
//! is offered if that removes the error and adds none.

mod blocks;
mod clauses;
mod lines;
mod names;
#[cfg(test)]
mod tests;
mod words;

use lines::Lines;

use super::Dialect;
use super::analyze::{Analysis, analyze};
use super::syntax::{Files, Repair};
use crate::base::diagnostic::{Code, Diagnostic, Edit, Tone, apply_edits};
use crate::base::limits;
use crate::base::russian::{clip, quote};
use crate::base::source::{Source, Span};

/// What an analysis costs beside its text, counted in bytes of text.
const TRIAL_BYTES: usize = 1000;

struct Candidate {
    edits: Vec<Edit>,
    /// Takes the place of the message's hint, which may point elsewhere.
    hint: Option<String>,
    /// The hint ends with the mended line.
    shows_line: bool,
    /// The true message and its place, where the error that was found is only a result of the slip.
    message: Option<(Span, String)>,
    /// The true message's code, where it is of another kind.
    code: Option<Code>,
    /// For a respelt name: the new name, and how far it is from the written one.
    name: Option<(String, usize)>,
}

impl Candidate {
    fn new(span: Span, text: impl Into<String>) -> Self {
        Self {
            edits: Vec::new(),
            hint: None,
            shows_line: true,
            message: None,
            code: None,
            name: None,
        }
        .and(span, text)
    }

    /// The same text at each of the places, if there are any.
    fn at_each(spans: &[Span], text: &str) -> Option<Self> {
        let (&first, rest) = spans.split_first()?;
        Some(
            rest.iter()
                .fold(Self::new(first, text), |candidate, &span| {
                    candidate.and(span, text)
                }),
        )
    }

    fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push(Edit {
            span,
            text: text.into(),
        });
        self
    }

    /// A hint that says it all.
    fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            shows_line: false,
            ..self.because(hint)
        }
    }

    /// A hint that the mended line follows.
    fn because(self, reason: impl Into<String>) -> Self {
        Self {
            hint: Some(reason.into()),
            ..self
        }
    }

    fn message(self, span: Span, message: impl Into<String>) -> Self {
        Self {
            message: Some((span, message.into())),
            ..self
        }
    }
}

/// A candidate that works.
struct Proven {
    candidate: Candidate,
    /// The indices of the errors that it removes.
    removed: Vec<usize>,
    /// Another name that works as well and is as near.
    rival: Option<String>,
}

struct Search<'a> {
    analysis: &'a Analysis,
    dialect: Dialect,
    analyze: &'a dyn Fn(Source) -> Analysis,
    bytes_left: usize,
}

/// An analysis whose errors carry their fixes. An error that goes with an earlier one's fix is of
/// the same slip, and is left out.
pub fn analyze_with_fixes(source: Source, dialect: Dialect, files: &dyn Files) -> Analysis {
    let analyze = |source| analyze(source, dialect, files);
    with_fixes(analyze(source), dialect, &analyze)
}

/// The same for an analysis that `analyze` has made, and will make of each edited text.
pub fn with_fixes(
    mut analysis: Analysis,
    dialect: Dialect,
    analyze: &dyn Fn(Source) -> Analysis,
) -> Analysis {
    if analysis.errors.is_empty() || analysis.source.text().len() > limits::FIX_TEXT_BYTES {
        return analysis;
    }

    let lines = Lines::new(&analysis.source);
    let mut search = Search {
        analysis: &analysis,
        dialect,
        analyze,
        bytes_left: limits::FIX_SEARCH_BYTES,
    };
    let mut errors = Vec::new();
    let mut explained = Vec::new();
    for (index, error) in analysis.errors.iter().enumerate() {
        if explained.contains(&index) {
            continue;
        }
        let mut error = error.clone();
        if let Some(proven) = search.best(index, &lines) {
            explained.extend(&proven.removed);
            offer(&mut error, proven, &analysis.source);
        }
        errors.push(error);
    }
    analysis.errors = errors;
    analysis
}

impl Search<'_> {
    /// The first of the candidates that remove the most errors.
    fn best(&mut self, index: usize, lines: &Lines) -> Option<Proven> {
        let error = &self.analysis.errors[index];
        let span = error
            .span
            .filter(|&span| self.analysis.source.is_in_main_file(span))?;
        if !error.fix.is_empty() || self.bytes_left == 0 {
            return None;
        }
        let mut candidates = clauses::candidates(error.code, span, lines);
        candidates.extend(words::candidates(error.code, span, lines));
        candidates.extend(names::candidates(
            error.code,
            span,
            lines,
            &self.analysis.symbols,
            self.dialect,
        ));
        candidates.extend(blocks::candidates(error.code, span, lines));

        let mut best: Option<Proven> = None;
        for candidate in candidates {
            let is_rival = best
                .as_ref()
                .is_some_and(|best| best.is_as_near_as(&candidate));
            let most = best.as_ref().map_or(0, |best| best.removed.len());
            if most == self.analysis.errors.len() && !is_rival {
                break;
            }
            let Some(removed) = self
                .errors_removed_by(&candidate.edits)
                .filter(|removed| removed.contains(&index))
            else {
                continue;
            };
            match &mut best {
                Some(best) if is_rival && removed.len() == most => {
                    best.rival = candidate.name.map(|(name, _)| name);
                }
                _ if removed.len() > most => {
                    best = Some(Proven {
                        candidate,
                        removed,
                        rival: None,
                    })
                }
                _ => {}
            }
        }
        best
    }

    /// `None` where the edits add an error, or the search has done all its work.
    fn errors_removed_by(&mut self, edits: &[Edit]) -> Option<Vec<usize>> {
        let Analysis {
            source,
            errors,
            repairs,
            ..
        } = self.analysis;
        let text = apply_edits(source.text(), edits);
        self.bytes_left = self.bytes_left.saturating_sub(text.len() + TRIAL_BYTES);
        if self.bytes_left == 0 {
            return None;
        }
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
            if is_on_mended_line && left.code != Code::E20 && left.fix.is_empty() {
                return None;
            }
        }
        Some(removed)
    }
}

impl Proven {
    fn is_as_near_as(&self, other: &Candidate) -> bool {
        match (&self.candidate.name, &other.name) {
            (Some((own, own_distance)), Some((name, distance))) => {
                self.rival.is_none() && own != name && own_distance == distance
            }
            _ => false,
        }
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

fn offer(error: &mut Diagnostic, proven: Proven, source: &Source) {
    let Candidate {
        edits,
        hint,
        shows_line,
        message,
        code,
        name,
    } = proven.candidate;
    if let Some((span, message)) = message {
        let found = Diagnostic::new(code.unwrap_or(error.code), message).label(
            span,
            "здесь",
            Tone::Culprit,
        );
        *error = Diagnostic {
            span: Some(span),
            ..found
        };
    }
    match (name, proven.rival) {
        (Some((name, _)), Some(rival)) => {
            error.hint = Some(format!("может быть, {} или {}?", quote(name), quote(rival)));
        }
        // The message's own hint may say more, such as that a letter is Latin.
        (Some((name, _)), None)
            if error
                .hint
                .as_ref()
                .is_some_and(|hint| hint.contains(&quote(&name))) => {}
        (Some((name, _)), None) => error.hint = Some(format!("может быть, {}?", quote(name))),
        (None, _) if !shows_line => error.hint = hint,
        (None, _) => {
            let line = mended_line(&edits, source);
            error.hint = Some(match hint.or(error.hint.take()) {
                Some(reason) => format!(
                    "{}. Должно быть: {line}",
                    reason.trim_end_matches(['.', '?'])
                ),
                None => format!("должно быть: {line}"),
            });
        }
    }
    error.fix = edits;
}

/// The line of the first edit as it will be.
fn mended_line(edits: &[Edit], source: &Source) -> String {
    let line = source.line(edits[0].span);
    let edited = apply_edits(source.text(), edits);
    let text = edited.lines().nth(line - 1).unwrap_or_default();
    clip(text.trim(), 100)
}
