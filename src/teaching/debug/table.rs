//! A debugged run's trace table, made by running the program again from the journal.

use super::Script;
use super::journal::Journal;
use crate::base::limits;
use crate::language::eval::Settings;
use crate::teaching::hunt::Match;
use crate::teaching::trace::Table;

impl Script {
    /// It ends sooner where the program asks for what the journal lacks.
    pub(super) fn table(&self, journal: &mut Journal, steps: u64) -> Table {
        journal.rewind();
        let Journal { log, moves, .. } = journal;
        Table::record(&self.program, log, steps, |world, observer| {
            let arranged = Match {
                // Nobody can interrupt this run.
                settings: Settings {
                    max_steps: Some(limits::CHECKER_STEPS),
                    max_cost: limits::RUN_COST,
                    ..self.settings()
                },
                prey: moves,
                world,
                observer: Some(observer),
            };
            self.run(arranged).1
        })
    }
}
