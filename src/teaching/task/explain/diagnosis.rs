//! Names a solution's mistake, and finds the smallest field on which it is plain.
//!
//! The smallest wrong field misleads: a row of one cell has no first and last cell, and a right
//! loop makes no pass there. So a mistake is named only if typical wrong fields show it too.

use super::mistake::{Mistake, Route};
use crate::base::limits;
use crate::language::eval::Executable;
use crate::teaching::task::judge::walk::Walk;
use crate::teaching::task::{Family, Sample, Trial};

/// Fields from the family's random end that are tried, and how many wrong ones are enough.
const TYPICAL_TRIES: usize = 40;
const WRONG_FIELDS: usize = 10;
/// Fields from the family's small end among which the one to show is sought.
const SMALL_TRIES: usize = 300;
/// The cost of each of those two searches.
const SEARCH_COST: u64 = limits::SHRINKING_COST / 10;

pub struct Diagnosis<'a> {
    program: &'a Executable,
    family: &'a Family<'a>,
    /// What all the typical fields show.
    mistake: Option<Mistake>,
    /// On all of them a part of the work is done.
    is_begun: bool,
}

impl<'a> Diagnosis<'a> {
    /// Of the fault that this trial has.
    pub fn of(program: &'a Executable, family: &'a Family, smallest: &Trial) -> Self {
        let mut diagnosis = Self {
            program,
            family,
            mistake: None,
            is_begun: false,
        };
        if smallest.wrong_walk().is_none() {
            return diagnosis;
        }
        let typical = diagnosis.typical(smallest);
        let mut common = diagnosis.mistakes(&typical[0]);
        for trial in &typical[1..] {
            let own = diagnosis.mistakes(trial);
            common.retain(|mistake| own.contains(mistake));
        }
        diagnosis.mistake = common.first().copied();
        diagnosis.is_begun = typical.iter().all(is_begun);
        diagnosis
    }

    /// The trial to show in place of the smallest one.
    pub fn plainest(&self, smallest: &Trial) -> Trial {
        let sought = self.mistake.filter(|mistake| !mistake.is_vague());
        let is_plain = |trial: &Trial| {
            let has_mistake = |mistake| self.mistakes(trial).contains(&mistake);
            (is_begun(trial) || !self.is_begun) && sought.is_none_or(has_mistake)
        };
        let mut plain = None;
        if !is_plain(smallest) {
            let small = self.samples().take(SMALL_TRIES);
            plain = self.wrong_like(smallest, small).find(is_plain);
        }
        self.named(plain.unwrap_or_else(|| smallest.clone()))
    }

    /// The trial with the mistake, if its field shows that, and with the command that paints amiss.
    pub fn named(&self, mut trial: Trial) -> Trial {
        let Some(walk) = trial.wrong_walk() else {
            return trial;
        };
        let route = self.route(walk, &trial.sample);
        let mistake = self.mistake.filter(|own| route.mistakes().contains(own));
        let culprit = route.painter;
        if let Some(walk) = &mut trial.walk {
            walk.mistake = mistake;
            walk.culprit = culprit;
        }
        trial
    }

    /// The larger half of a few wrong fields; never none.
    fn typical(&self, smallest: &Trial) -> Vec<Trial> {
        let random = self.samples().rev().take(TYPICAL_TRIES);
        let mut wrong = vec![smallest.clone()];
        wrong.extend(self.wrong_like(smallest, random).take(WRONG_FIELDS));
        wrong.sort_by_key(|trial| (trial.sample.cells(), trial.sample.case().size()));
        wrong.split_off(wrong.len() / 2)
    }

    fn samples(&self) -> impl DoubleEndedIterator<Item = &'a Sample> + use<'a> {
        self.family.samples.iter().map(|(_, sample)| sample)
    }

    /// The trials that end on a wrong field, with the Robot misplaced only if it is so in this one.
    fn wrong_like(
        &self,
        smallest: &Trial,
        samples: impl Iterator<Item = &'a Sample>,
    ) -> impl Iterator<Item = Trial> {
        let mut spent = 0;
        let trials = samples.map_while(move |sample| {
            let trial = (spent < SEARCH_COST)
                .then(|| Trial::run(self.program, sample, self.family.options, None))?;
            spent += trial.cost;
            Some(trial)
        });
        trials.filter(|trial| {
            trial.wrong_walk().is_some() && trial.is_misplaced() == smallest.is_misplaced()
        })
    }

    fn mistakes(&self, trial: &Trial) -> Vec<Mistake> {
        let mistakes = |walk| self.route(walk, &trial.sample).mistakes();
        trial.wrong_walk().map(mistakes).unwrap_or_default()
    }

    fn route<'t>(&self, walk: &'t Walk, sample: &Sample) -> Route<'t> {
        let mut route = Route::new(walk);
        Trial::run(self.program, sample, self.family.options, Some(&mut route));
        route
    }
}

fn is_begun(trial: &Trial) -> bool {
    trial.walk.as_ref().is_some_and(|walk| walk.done() > 0)
}

impl Trial {
    /// Its walk, where the run came to its end and left the field wrong.
    fn wrong_walk(&self) -> Option<&Walk> {
        let walk = self.walk.as_ref().filter(|_| self.failure.is_none())?;
        (walk.error() > 0 || walk.is_misplaced()).then_some(walk)
    }
}
