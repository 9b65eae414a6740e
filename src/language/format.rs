//! Rewrites a program in the standard spelling and layout.

use super::analyze::analyze;
use crate::base::diagnostic::{Accepted, apply_edits};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::syntax::{Files, layout};

/// More than there are kinds of repair.
const ROUNDS: usize = 60;

/// The analysis of the formatted program. Its remaining repairs are those that have no safe fix.
pub fn format(source: &Source, dialect: Dialect, files: &dyn Files) -> Accepted<Analysis> {
    let dialect = Dialect {
        strict: false,
        ..dialect
    };
    let accept = |text: &str| {
        let analysis = analyze(source.rewritten(text), dialect, files);
        analysis.executable().map(|_| analysis)
    };
    let mut analysis = accept(source.text())?;

    // One kind a round, since fixes of different kinds may overlap.
    // A fix that would break the program is passed over.
    for _ in 0..ROUNDS {
        let mut fixable = analysis
            .repairs
            .iter()
            .filter(|repair| !repair.fix.is_empty());
        let text = analysis.source.text();
        match fixable.find_map(|repair| accept(&apply_edits(text, &repair.fix)).ok()) {
            Some(better) => analysis = better,
            None => break,
        }
    }
    accept(&layout::lay_out(&analysis.source, &analysis.outline))
}
