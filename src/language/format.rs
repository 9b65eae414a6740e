//! Rewrites a program in the standard spelling and layout.

use crate::base::diagnostic::{Accepted, Edit};
use crate::base::source::Source;
use crate::language::compile::{Compiled, Dialect, compile_with_files};
use crate::language::syntax::{Files, layout};

/// More than there are kinds of repair.
const ROUNDS: usize = 60;

/// The formatted program. Its remaining repairs are those that have no safe fix.
pub fn format(source: &Source, files: &dyn Files) -> Accepted<Compiled> {
    let compile =
        |text: &str| compile_with_files(source.rewritten(text), Dialect::default(), files);
    let mut compiled = compile(source.text())?;

    // One kind a round, since fixes of different kinds may overlap.
    // A fix that would break the program is passed over.
    for _ in 0..ROUNDS {
        let mut fixable = compiled.repairs.iter().filter(|repair| !repair.fix.is_empty());
        let text = compiled.source().text();
        match fixable.find_map(|repair| compile(&apply(text, &repair.fix)).ok()) {
            Some(better) => compiled = better,
            None => break,
        }
    }
    compile(&layout::lay_out(compiled.source(), &compiled.outline))
}

/// An edit that overlaps an earlier one is left out.
fn apply(text: &str, edits: &[Edit]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let mut edited = String::new();
    let mut copied = 0;
    for edit in edits {
        if let Some(kept) = text.get(copied..edit.span.start()) {
            edited += kept;
            edited += &edit.text;
            copied = edit.span.end();
        }
    }
    edited + &text[copied..]
}
