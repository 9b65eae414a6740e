//! What the rule that finds a slip proposes for it.

use super::{Diagnostic, Edit, Tone, apply_edits};
use crate::base::russian::{clip, quote};
use crate::base::source::{Source, Span};

/// For one message. Each may cost an analysis of the whole text.
const MOST_CANDIDATES: usize = 24;

/// Edits that may mend a slip. They are a guess until the edited text has been analysed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Never empty.
    pub edits: Vec<Edit>,
    /// Takes the place of the message's own hint.
    hint: Option<String>,
    /// The hint ends with the mended line.
    shows_line: bool,
    /// The message names it before it has been checked.
    is_told: bool,
}

impl Candidate {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            edits: vec![Edit { span, text }],
            hint: None,
            shows_line: true,
            is_told: false,
        }
    }

    /// Other words, which the hint names as a guess.
    pub fn maybe(span: Span, text: &str) -> Self {
        Self::new(span, text).hint(format!("может быть, {}?", quote(text)))
    }

    /// The same text at each of the places, if there are any.
    pub fn at_each(spans: impl IntoIterator<Item = Span>, text: &str) -> Option<Self> {
        Self::of(spans.into_iter().map(|span| (span, text.to_owned())))
    }

    /// Absent where there are no edits.
    pub fn of(mut edits: impl Iterator<Item = (Span, String)>) -> Option<Self> {
        let (span, text) = edits.next()?;
        let first = Self::new(span, text);
        Some(edits.fold(first, |candidate, (span, text)| candidate.and(span, text)))
    }

    pub fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        self.edits.push(Edit { span, text });
        self
    }

    /// A hint that says it all.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.shows_line = false;
        self.because(hint)
    }

    /// A hint that the mended line follows.
    pub fn because(mut self, reason: impl Into<String>) -> Self {
        self.hint = Some(reason.into());
        self
    }

    /// The line of the first edit as it will be.
    fn mended_line(&self, source: &Source) -> String {
        let number = source.line(self.edits[0].span);
        let edited = apply_edits(source.text(), &self.edits);
        let line = edited.lines().nth(number - 1).unwrap_or_default();
        clip(line.trim(), 100)
    }
}

impl Diagnostic {
    /// Adds candidates, the likeliest first.
    pub fn offer(mut self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let room = MOST_CANDIDATES - self.candidates.len();
        self.candidates.extend(candidates.into_iter().take(room));
        self
    }

    /// Offers candidates, and takes the hint from the first. So a hint that names the right form
    /// always has its edits.
    pub fn suggest(self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let mut slip = self.offer(candidates);
        if let Some(first) = slip.candidates.first_mut() {
            first.is_told = first.hint.is_some();
            slip.hint = first.hint.clone().or(slip.hint);
        }
        slip
    }

    /// Puts the message at a word or a sign in whose place another is needed.
    pub fn instead(self, span: Span, right: &str) -> Self {
        self.needs(
            span,
            format!("здесь нужно «{right}»"),
            [Candidate::new(span, right)],
        )
    }

    /// Puts the message at a place, with words that name what the first candidate writes there.
    pub fn needs(
        self,
        span: Span,
        words: impl Into<String>,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Self {
        let mut candidates = candidates.into_iter();
        let told = candidates.next().map(|first| Candidate {
            is_told: true,
            ..first
        });
        self.here(words).at(span).offer(told).offer(candidates)
    }

    /// The candidate whose form the message names.
    pub fn told(&self) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.is_told)
    }

    /// Takes back a guess that has proved wrong.
    pub fn withdraw_guess(&mut self) {
        match (self.told(), self.span) {
            (Some(told), _) if told.hint.is_some() && told.hint == self.hint => self.hint = None,
            (Some(_), Some(span)) => {
                self.labels.retain(|label| label.tone != Tone::Culprit);
                *self = self.clone().at(span);
            }
            _ => {}
        }
    }

    /// Makes a candidate the fix, and tells it in the hint.
    pub fn choose(&mut self, candidate: &Candidate, source: &Source) {
        self.fix.clone_from(&candidate.edits);
        self.hint = candidate.hint.clone().or(self.hint.take());
        if candidate.shows_line {
            let line = candidate.mended_line(source);
            self.hint = Some(match &self.hint {
                Some(reason) => format!("{reason}. Должно быть: {line}"),
                None => format!("должно быть: {line}"),
            });
        }
    }
}
