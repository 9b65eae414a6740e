//! One run of a course's checker, which calls the answer, on one sample.

use super::{CheckerKey, DataFiles, doubt, reads_files};
use crate::actors::ActorSet;
use crate::base::limits;
use crate::base::russian::clip;
use crate::language::checker::{Checker, FULL_MARK};
use crate::language::eval::{Ending, Executable, Report, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::cause;
use crate::teaching::task::judge::trial::Flaw;
use crate::teaching::task::{Doubt, JudgeOptions, Sample, Trial};

fn last_words(output: &str) -> String {
    match output.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        Some(line) => clip(line, 200),
        None => "проверка ничего не сообщила".into(),
    }
}

/// What keeps a run that has not failed from the full mark.
fn flaw(mark: Option<i32>, is_stopped: bool, output: &str) -> Option<Flaw> {
    // A checker may give 10 first and take it back later, so it must get to its end.
    if is_stopped {
        let words = "команда «стоп» не дала проверке закончиться".into();
        return Some(Flaw::Checker { points: 0, words });
    }
    let points = mark.unwrap_or(0).clamp(0, FULL_MARK.into()) as u8;
    let words = last_words(output);
    (points < FULL_MARK).then_some(Flaw::Checker { points, words })
}

struct Run {
    data: DataFiles,
    actors: ActorSet,
    world: Sandbox,
    report: Report<()>,
}

impl CheckerKey {
    /// Each data file that the run misses is added, and the run starts again.
    fn run(&self, checker: Checker, sample: &Sample, settings: Settings) -> Run {
        let Executable { tree, source, .. } = checker.program;
        let mut data = self.data.clone();
        loop {
            let mut actors = sample.setup.start(&tree.actors);
            let mut world = data.world(sample.input(), limits::MEGABYTE);
            let report = checker.run(actors.run_config(settings, &mut world));
            if !matches!(&report.ending, Ending::Failed(failure) if data.supply(failure, source)) {
                return Run {
                    data,
                    actors,
                    world,
                    report,
                };
            }
        }
    }

    /// Those that a check on this sample gets. Only a run tells which ones it asks for.
    pub fn data_files(&self, program: &Executable, sample: &Sample) -> Vec<(String, Vec<u8>)> {
        let reads_files = reads_files(&self.template) || reads_files(&program.source);
        let settings = Settings::judged(0, limits::CHECKER_STEPS);
        match self.checker(program) {
            Ok(checker) if reads_files => self.run(checker, sample, settings).data.given,
            _ => self.data.given.clone(),
        }
    }

    /// Whether a short run earns the full mark, and its cost. It explains nothing.
    pub fn glance(
        &self,
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
    ) -> (bool, u64) {
        let Ok(checker) = self.checker(program) else {
            return (false, 0);
        };
        let settings = Settings::judged(options.seed, limits::TRIAL_STEPS);
        let Run { report, .. } = self.run(checker, sample, settings);
        let is_over = match report.ending {
            Ending::Done(()) => true,
            Ending::Stopped(stop) => !program.source.is_in_main_file(stop),
            Ending::Failed(_) => false,
        };
        (
            is_over && report.mark >= Some(FULL_MARK.into()),
            report.cost,
        )
    }

    /// Fails where the run says nothing sure about the answer.
    pub fn trial(
        &self,
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
    ) -> Result<Trial, Doubt> {
        let checker = self
            .checker(program)
            .map_err(|missing| Doubt::Unchecked(missing.diagnostics[0].message.clone()))?;
        let source = &program.source;
        let max_steps = options.max_steps.unwrap_or(limits::CHECKER_STEPS);
        let settings = Settings::judged(options.seed, max_steps);
        let start = || sample.setup.start(&program.tree.actors);

        let Run {
            data,
            actors,
            world,
            report,
        } = self.run(checker, sample, settings);
        let is_stopped =
            matches!(report.ending, Ending::Stopped(stop) if source.is_in_main_file(stop));
        let mut trial = Trial::ended(sample, actors, report.ending.failure());
        trial.cost = report.cost;
        let Some(failure) = &mut trial.failure else {
            let flaw = flaw(report.mark, is_stopped, world.output());
            trial.flaws.extend(flaw);
            return Ok(trial);
        };

        let at_half = || {
            let half = Settings {
                max_steps: Some(max_steps / 2),
                max_cost: settings.max_cost / 2,
                ..settings
            };
            let mut world = data.world(sample.input(), limits::MEGABYTE / 2);
            let mut actors = start();
            let run = actors.run_config(half, &mut world);
            checker.run(run).ending.failure()
        };
        if let Some(reason) = doubt::of(failure, source, at_half) {
            return Err(Doubt::Unchecked(reason));
        }
        // The story of a failure in the checker would give its hidden text away.
        if source.is_in_main_file(failure.span) {
            failure.cause = cause::find(program, failure, settings, |settings, observer| {
                let mut world = data.world(sample.input(), limits::MEGABYTE);
                let mut actors = start();
                let run = actors.run_config(settings, &mut world);
                checker
                    .run(run.observed_by(Some(observer)))
                    .ending
                    .failure()
            });
        }
        Ok(trial)
    }
}
