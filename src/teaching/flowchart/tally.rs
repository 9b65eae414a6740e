//! How often a run went each way.

use std::collections::HashMap;

use crate::base::source::Span;
use crate::language::eval::{Event, Observer, View};
use crate::language::library::RunResult;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub begun: u64,
    /// Begun and never finished, since the run ended inside.
    pub broken: u64,
    pub yes: u64,
    pub no: u64,
    pub passes: u64,
    /// Calls of the algorithm that has this header.
    pub calls: u64,
}

#[derive(Default)]
pub struct Tally {
    counts: HashMap<Span, Counts>,
    /// The step in progress at each depth of calls.
    open: Vec<Span>,
}

impl Tally {
    pub fn at(&self, span: Span) -> Counts {
        self.counts.get(&span).copied().unwrap_or_default()
    }

    /// For a run that ended before its time, at `place`.
    pub fn break_off(&mut self, place: Span) {
        // A limit of steps is met between two of them.
        self.open.pop_if(|innermost| !innermost.contains(place));
        for span in self.open.drain(..) {
            self.counts.entry(span).or_default().broken += 1;
        }
    }
}

impl Observer for Tally {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::Step(span) => {
                self.counts.entry(span).or_default().begun += 1;
                self.open.resize(view.depth(), Span::default());
                self.open.push(span);
            }
            Event::Answer(span, true) => self.counts.entry(span).or_default().yes += 1,
            Event::Answer(span, false) => self.counts.entry(span).or_default().no += 1,
            Event::Pass(span, _) => self.counts.entry(span).or_default().passes += 1,
            Event::Called(header) => self.counts.entry(header).or_default().calls += 1,
            Event::Failing(_) => self.open.truncate(view.depth() + 1),
            _ => {}
        }
        Ok(())
    }
}
