//! Rewrites a program in the standard spelling and layout.

use super::analyze::analyze;
use crate::base::diagnostic::{SourceResult, apply_edits};
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::syntax::{Files, layout};

/// More than there are kinds of repair.
const ROUNDS: usize = 60;

fn accept(source: Source, dialect: Dialect, files: &dyn Files) -> SourceResult<Analysis> {
    let dialect = Dialect {
        strict: false,
        ..dialect
    };
    let analysis = analyze(source, dialect, files);
    analysis.executable().map(|_| analysis)
}

/// The analysis of the program in KuMir's spelling. Its remaining repairs have no safe fix.
pub fn mend(source: &Source, dialect: Dialect, files: &dyn Files) -> SourceResult<Analysis> {
    mend_by(source.text(), |text| {
        accept(source.rewritten(text), dialect, files)
    })
}

/// The same where `accept` analyses each text, and refuses a wrong one.
pub fn mend_by(
    text: &str,
    accept: impl Fn(&str) -> SourceResult<Analysis>,
) -> SourceResult<Analysis> {
    let mut analysis = accept(text)?;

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
    Ok(analysis)
}

/// The same, and laid out anew.
pub fn format(source: &Source, dialect: Dialect, files: &dyn Files) -> SourceResult<Analysis> {
    let mended = mend(source, dialect, files)?;
    let text = layout::lay_out(&mended.source, &mended.outline);
    accept(source.rewritten(&text), dialect, files)
}
