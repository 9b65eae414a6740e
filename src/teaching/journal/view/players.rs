//! The answers to a homework's maze game, for a tournament among them.

use crate::base::diagnostic::{Rejection, SourceResult};
use crate::teaching::hunt::Series;
use crate::teaching::journal::Journal;
use crate::teaching::marking::Row;

pub struct Players {
    pub series: Series,
    /// Each pupil's name, with the program that counts in the register.
    pub programs: Vec<(String, String)>,
}

impl Journal {
    pub fn players(&self, homework: &str, task: usize) -> SourceResult<Players> {
        let collected = self.collect(homework)?;
        let item = collected.homework.items.get(task);
        let Some(contest) = item.and_then(|item| item.versions[0].contest()) else {
            return Err(Rejection::wrong_call(
                "эта задача — не игра в лабиринте",
                "откройте домашнюю работу ещё раз",
            ));
        };
        let program = |row: &Row| {
            let versions = &row.cells[task].as_ref()?.versions;
            let source = versions.iter().find(|own| own.counts)?.source.as_ref()?;
            Some((row.pupil.name.clone(), source.text().to_owned()))
        };
        let register = self.register(&collected);
        Ok(Players {
            series: contest.series,
            programs: register.rows.iter().filter_map(program).collect(),
        })
    }
}
