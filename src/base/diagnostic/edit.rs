//! Changes to a text that a message proposes.

use crate::base::source::Span;

/// A replacement in the source that mends a message's cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// In the order of the text. An edit that overlaps an earlier one is left out.
pub fn disjoint(edits: &[Edit]) -> Vec<&Edit> {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| later.span.start() < earlier.span.end());
    edits
}

pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::new();
    let mut copied = 0;
    for edit in disjoint(edits) {
        edited += &text[copied..edit.span.start()];
        edited += &edit.text;
        copied = edit.span.end();
    }
    edited + &text[copied..]
}
