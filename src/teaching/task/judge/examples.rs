//! A check that is limited to a statement's examples.

use crate::base::diagnostic::SourceResult;
use crate::teaching::task::{Judge, Verdict};

impl Judge<'_> {
    /// Tells of the first wrong sample as it is, where the usual verdict looks at further ones.
    pub fn plain_verdict(self) -> SourceResult<Verdict> {
        if self.family.task.checker().is_some() {
            return self.verdict();
        }
        Ok(Verdict {
            has_fields: self.family.has_fields(),
            fields_tried: self.tried,
            doubt: self.first_doubt.filter(|_| self.first_wrong.is_none()),
            smallest: self.first_wrong.map(|finding| finding.trial),
            ..Verdict::default()
        })
    }
}
