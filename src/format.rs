//! Rewrites a program in the standard spelling and layout.

use crate::compile::{Compiled, Dialect, compile};
use crate::diagnostic::{Accepted, Edit};
use crate::source::Source;
use crate::syntax::layout;

/// More than there are kinds of repair.
const ROUNDS: usize = 40;

/// The formatted program. Its remaining repairs are those that have no safe fix.
pub fn format(source: Source) -> Accepted<Compiled> {
    let mut compiled = compile(source, Dialect::default())?;
    // One kind a round, since fixes of different kinds may overlap. A fix that would break the program is passed over.
    for _ in 0..ROUNDS {
        let fixes = compiled.repairs.iter().filter(|repair| !repair.fix.is_empty());
        let mut mended = fixes.filter_map(|repair| {
            compile(apply(compiled.source(), &repair.fix), Dialect::default()).ok()
        });
        match mended.next() {
            Some(better) => compiled = better,
            None => break,
        }
    }
    let text = layout::lay_out(compiled.source(), &compiled.outline);
    compile(compiled.source().rewritten(&text), Dialect::default())
}

fn apply(source: &Source, edits: &[Edit]) -> Source {
    let mut edits: Vec<_> = edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let (mut text, mut copied) = (String::new(), 0);
    for edit in edits {
        if let Some(kept) = source.text().get(copied..edit.span.start()) {
            text.extend([kept, &edit.text]);
            copied = edit.span.end();
        }
    }
    source.rewritten(&(text + &source.text()[copied..]))
}
