//! Marks an answer to a course's task by running the course's own checker.

use super::data::DataFiles;
use super::{Course, CourseError, Exercise, doubt, protected};
use crate::actors;
use crate::actors::Setup;
use crate::base::diagnostic::{Accepted, Code, Diagnostic, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::clip;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::analyze::Analysis;
use crate::language::answer::analyze_answer;
use crate::language::checker::{Checker, FULL_MARK};
use crate::language::eval::{Ending, Settings};
use crate::language::fixes::with_fixes;
use crate::teaching::cause;
use crate::teaching::files::Imports;
use crate::teaching::grade::Marked;
use crate::teaching::task::{FieldGoal, Sample, Trial};

/// What one run of the checker starts with.
struct Scenario {
    /// Names its files, as the start of a reason.
    label: String,
    setup: Setup,
}

/// What one run of the checker gave.
struct Score {
    mark: i32,
    reason: String,
    trial: Trial,
    /// Why the mark cannot be trusted.
    doubt: Option<Diagnostic>,
}

impl Course {
    /// Fails where the teacher's part has errors even beside the template's own visible part.
    pub(super) fn check_checker(&self, exercise: &Exercise, template: &Source) -> Accepted<()> {
        let Analysis {
            source, mut errors, ..
        } = analyze_answer(template, template, actors::dialect(), &Imports(self.files));
        errors.retain(|error| !error.is_in_main_file(&source));
        if errors.is_empty() {
            return Ok(());
        }
        errors.insert(
            0,
            CourseError::BrokenChecker {
                task: exercise.id.clone(),
            }
            .describe(),
        );
        Err(Box::new(Rejection {
            source,
            diagnostics: errors,
        }))
    }

    /// Says whose fault it is that an answer and the checker do not compile together.
    fn blame(
        &self,
        exercise: &Exercise,
        template: &Source,
        analysis: Analysis,
    ) -> Accepted<Marked> {
        let Analysis {
            source, mut errors, ..
        } = analysis;
        let is_pupils = |error: &Diagnostic| error.is_in_main_file(&source);
        if !errors.iter().all(is_pupils) {
            self.check_checker(exercise, template)?;
        }
        // The pupil's own errors cause those in the checker.
        if errors.iter().any(is_pupils) {
            errors.retain(is_pupils);
        }
        let Some(changed) = errors.iter().find(|error| error.code == Code::E40) else {
            return Err(Box::new(Rejection {
                source,
                diagnostics: errors,
            }));
        };
        let reason = changed.message.clone();
        Ok(Marked {
            mark: Some(0),
            reason,
            messages: errors,
            source: Some(source),
            ..Marked::default()
        })
    }

    /// The lowest mark over the task's fields and inputs, and how many of them were tried.
    /// Fails where the teacher must look.
    pub fn mark(
        &self,
        exercise: &Exercise,
        answer: &Source,
        dialect: Dialect,
    ) -> Accepted<(Marked, usize)> {
        let template = self.template(exercise)?;
        let scenarios = self.scenarios(exercise)?;
        let analyze =
            |answer: Source| analyze_answer(&answer, &template, dialect, &Imports(self.files));
        let analysis = with_fixes(analyze(answer.clone()), &analyze);
        let Some(program) = &analysis.program else {
            return Ok((self.blame(exercise, &template, analysis)?, 0));
        };
        let source = &program.source;
        let checker = Checker::find(program).map_err(|_| self.lacks_checker(exercise))?;

        let mut files = DataFiles::of(self, exercise, &template);
        let mut scores: Vec<Score> = Vec::new();
        for scenario in &scenarios {
            let mut score = self.run(checker, source, scenario, &files);
            while let Some(failure) = &score.trial.failure
                && files.supply(failure, source)
            {
                score = self.run(checker, source, scenario, &files);
            }
            match score.doubt {
                // No other field could lower this mark.
                Some(_) if scores.iter().any(|score| score.mark == 0) => break,
                Some(doubt) => return Err(Rejection::new(source, doubt)),
                None => {}
            }
            // An answer that runs into a limit would do so on every field, and hold up the class.
            let met_limit = score
                .trial
                .diagnostic(source)
                .is_some_and(|failure| failure.code.is_limit());
            scores.push(score);
            if met_limit {
                break;
            }
        }

        let tried = scores.len();
        let mut marked = Marked {
            source: Some(source.clone()),
            ..Marked::default()
        };
        if let Some(lowest) = scores.into_iter().min_by_key(|score| score.mark) {
            marked.mark = Some(lowest.mark);
            marked.reason = lowest.reason;
            marked.messages.extend(lowest.trial.diagnostic(source));
            if lowest.mark < FULL_MARK {
                marked.counterexamples.push(lowest.trial);
            }
        }
        marked.messages.extend(analysis.warnings());
        if marked.mark > Some(0) && !protected::commands_are_kept(source.text(), template.text()) {
            return Err(Rejection::new(
                source,
                CourseError::ChangedCommands.describe(),
            ));
        }
        if !protected::are_kept(source.text(), template.text()) {
            marked.reason += "; защищённые строки заготовки изменены";
        }
        Ok((marked, tried))
    }

    /// Fields and inputs go together in the order of the course. The shorter list repeats its last.
    fn scenarios(&self, exercise: &Exercise) -> Accepted<Vec<Scenario>> {
        let fields = self
            .fields(exercise)
            .into_iter()
            .collect::<Accepted<Vec<_>>>()?;
        let inputs = self
            .inputs(exercise)
            .into_iter()
            .collect::<Accepted<Vec<_>>>()?;
        let setups = self
            .setups(exercise)
            .into_iter()
            .collect::<Accepted<Vec<_>>>()?;
        let mut scenarios = Vec::new();
        for index in 0..fields.len().max(inputs.len()).max(setups.len()).max(1) {
            let mut label = String::new();
            let mut setup = Setup::default();
            if let Some((name, field)) = fields.get(index).or(fields.last()) {
                label += &format!("поле {name}: ");
                setup.set_field(field.clone());
            }
            if let Some((name, other)) = setups.get(index).or(setups.last()) {
                label += &format!("обстановка {name}: ");
                setup.add(other);
            }
            if let Some((name, input)) = inputs.get(index).or(inputs.last()) {
                label += &format!("ввод {name}: ");
                setup.input = Some(input.clone());
            }
            scenarios.push(Scenario { label, setup });
        }
        Ok(scenarios)
    }

    fn run(
        &self,
        checker: Checker,
        source: &Source,
        scenario: &Scenario,
        files: &DataFiles,
    ) -> Score {
        let start = || scenario.setup.start(&checker.program.tree.actors);
        let input = scenario.setup.input.as_deref().unwrap_or_default();
        let mut actors = start();
        let mut world = files.world(input, limits::MEGABYTE);
        let max_steps = self.options.max_steps.unwrap_or(limits::CHECKER_STEPS);
        let settings = Settings::judged(self.options.seed, max_steps);
        let mut fresh_world = world.clone();
        let mut report = checker.run(actors.run_config(settings, &mut world));
        let at_half = || {
            let half = Settings {
                max_steps: Some(max_steps / 2),
                max_cost: settings.max_cost / 2,
                ..settings
            };
            let mut world = files.world(input, limits::MEGABYTE / 2);
            checker
                .run(start().run_config(half, &mut world))
                .ending
                .failure()
        };
        let doubt = match &report.ending {
            Ending::Failed(failure) => doubt::of(failure, source, at_half),
            _ => None,
        };
        // The story of a failure in the checker would give its hidden text away.
        if let Ending::Failed(failure) = &mut report.ending
            && source.is_in_main_file(failure.span)
        {
            failure.cause =
                cause::find(checker.program, failure, settings, |settings, observer| {
                    let mut actors = start();
                    let run = actors.run_config(settings, &mut fresh_world);
                    checker
                        .run(run.observed_by(Some(observer)))
                        .ending
                        .failure()
                });
        }

        // A checker may give 10 first and take it back later, so it must get to its end.
        let is_cut_short =
            matches!(report.ending, Ending::Stopped(stop) if source.is_in_main_file(stop));
        let mark = if is_cut_short {
            0
        } else {
            report.mark.unwrap_or(0).clamp(0, FULL_MARK)
        };

        // Only the checker knows the goal, so the picture blames no cell.
        let mut sample = Sample::default();
        if let Some(field) = scenario.setup.field() {
            sample.set_field(FieldGoal {
                is_judged: false,
                ..FieldGoal::new(field.clone())
            });
        }
        let trial = Trial::ended(&sample, actors, report.ending.failure());

        let label = &scenario.label;
        let reason = if mark == FULL_MARK {
            "проверка курса пройдена".to_owned()
        } else if is_cut_short {
            format!("{label}команда «стоп» не дала проверке закончиться")
        } else if trial.failure.is_some() {
            format!("{label}{}", trial.summary(source))
        } else {
            format!("{label}{}", last_words(world.output()))
        };
        Score {
            mark,
            reason,
            trial,
            doubt,
        }
    }
}

fn last_words(output: &str) -> String {
    match output.lines().map(str::trim).rfind(|line| !line.is_empty()) {
        Some(line) => clip(line, 200),
        None => "проверка ничего не сообщила".into(),
    }
}
