//! In a course, an answer gets the lowest points of all its runs.

use super::{CheckerKey, protected};
use crate::base::diagnostic::Code;
use crate::language::analyze::Analysis;
use crate::language::checker::FULL_MARK;
use crate::teaching::task::judge::Finding;
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::judge::verdict::Ruling;
use crate::teaching::task::{Doubt, Judge, Sample, Trial, Verdict};

fn points(trial: &Trial) -> u8 {
    match trial.flaws.first() {
        _ if trial.failure.is_some() => 0,
        Some(Flaw::Checker { points, .. }) => *points,
        _ => FULL_MARK,
    }
}

impl Judge<'_> {
    fn lowest_points(&self) -> u8 {
        let lowest = self.first_wrong.as_ref();
        lowest.map_or(FULL_MARK, |finding| points(&finding.trial))
    }

    pub fn ask_checker(&mut self, key: &CheckerKey, sample: &Sample) {
        let trial = match key.trial(self.program, sample, self.family.options) {
            Ok(trial) => trial,
            Err(doubt) => {
                self.first_doubt = Some(doubt);
                self.long_runs += 1;
                return self.pending.clear();
            }
        };
        self.tried += 1;
        // An answer that runs into a limit would do so on every field, and hold up the class.
        let failure = trial.diagnostic(&self.program.source);
        if failure.is_some_and(|failure| failure.code.is_limit()) {
            self.pending.clear();
        }
        if points(&trial) < self.lowest_points() {
            self.first_wrong = Some(Finding {
                trial,
                is_least: true,
            });
        }
    }

    pub fn checkers_verdict(self, key: &CheckerKey) -> Verdict {
        let source = &self.program.source;
        let points = self.lowest_points();
        let lowest = self.first_wrong.map(|finding| finding.trial);
        let mut reason = match &lowest {
            Some(trial) => format!("{}{}", trial.sample.label, trial.summary(source)),
            None => "проверка курса пройдена".into(),
        };
        if !protected::are_kept(source.text(), key.template.text()) {
            reason += "; защищённые строки заготовки изменены";
        }
        let keeps_commands = protected::commands_are_kept(source.text(), key.template.text());
        let changed = (!keeps_commands).then_some(Doubt::ChangedCommands);
        Verdict {
            has_fields: self.family.has_fields(),
            fields_tried: self.tried,
            least_wrong: lowest.as_ref().map(|trial| trial.sample.clone()),
            smallest: lowest,
            // No answer to a doubt could raise a 0.
            doubt: self.first_doubt.or(changed).filter(|_| points > 0),
            ruling: Some(Ruling { points, reason }),
            ..Verdict::default()
        }
    }
}

impl Verdict {
    /// An answer that changes a protected header does not compile, and earns 0 with no run.
    pub fn forfeited(analysis: &Analysis) -> Option<Self> {
        let changed = analysis
            .errors
            .iter()
            .find(|error| error.code == Code::E40)?;
        Some(Self {
            ruling: Some(Ruling {
                points: 0,
                reason: changed.message.clone(),
            }),
            ..Self::default()
        })
    }
}
