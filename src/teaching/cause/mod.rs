//! Why a run failed. The run is made again from a log of its input, with an observer that notes
//! what bears on the failed command. Only what was observed is told.

mod assertion;
mod passes;
mod site;
mod slips;
mod story;

use passes::Passes;
use site::Site;
use story::Story;

use crate::actors::ActorSet;
use crate::actors::robot::RobotError;
use crate::base::diagnostic::{Fact, Limit};
use crate::base::limits;
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::eval::{Cause, Executable, Observer, RunFailure, Settings};
use crate::language::library::RuntimeError;
use crate::language::library::world::World;

const MOST_FACTS: usize = 4;

/// `rerun` makes the failed run again, with a world that answers as the first did and does nothing
/// real. A run that is too long for that has no cause.
pub fn find(
    program: &Executable,
    failure: &RunFailure,
    settings: Settings,
    rerun: impl FnOnce(Settings, &mut dyn Observer) -> Option<Box<RunFailure>>,
) -> Cause {
    let Some(explain) = explainer(&failure.error) else {
        return Cause::default();
    };
    let Some(site) = limits::with_deep_stack(|| Site::find(&program.tree, failure.span)) else {
        return Cause::default();
    };

    let bounded = Settings {
        max_steps: Some(
            settings
                .max_steps
                .unwrap_or(u64::MAX)
                .min(limits::CAUSE_STEPS),
        ),
        max_cost: settings.max_cost.min(limits::RUN_COST),
        ..settings
    };
    let mut story = Story::new(&site);
    let mut passes = limits::with_deep_stack(|| Passes::new(program, failure, &site));
    let mut observers: Vec<&mut dyn Observer> = vec![&mut story];
    if let Some(passes) = &mut passes {
        observers.push(passes);
    }
    let again = rerun(bounded, &mut observers);
    if again.is_none_or(|again| again.error != failure.error || again.span != failure.span) {
        return Cause::default();
    }

    let case = Case {
        program,
        failure,
        site: &site,
        story: &story,
    };
    let mut facts = limits::with_deep_stack(|| explain(&case));
    facts.truncate(MOST_FACTS);
    Cause {
        facts,
        passes: passes.and_then(Passes::table),
        cell: assertion::deciding_cell(&case).map(|cell| (cell.x, cell.y)),
    }
}

/// For a run of the first algorithm, with the actors as they were at its start.
pub fn of_run(
    program: &Executable,
    failure: &RunFailure,
    mut actors: ActorSet,
    settings: Settings,
    world: &mut dyn World,
) -> Cause {
    find(program, failure, settings, |settings, observer| {
        let run = actors
            .run_config(settings, world)
            .observed_by(Some(observer));
        program.run(run).ending.failure()
    })
}

/// A failure with all that is known of it.
struct Case<'a> {
    program: &'a Executable,
    failure: &'a RunFailure,
    site: &'a Site<'a>,
    story: &'a Story<'a>,
}

impl Case<'_> {
    fn line(&self, span: Span) -> String {
        self.program.source.line_name(span)
    }

    /// The first line of a command or a condition, in quotes.
    fn quoted(&self, span: Span) -> String {
        quote(
            self.program
                .source
                .slice(span)
                .lines()
                .next()
                .unwrap_or_default()
                .trim(),
        )
    }
}

fn explainer(error: &RuntimeError) -> Option<fn(&Case) -> Vec<Fact>> {
    Some(match error {
        RuntimeError::FalseAssertion => assertion::explain,
        RuntimeError::Unset(_) => slips::unset,
        RuntimeError::OutOfBounds { .. } => slips::overrun,
        RuntimeError::NoResult(_) => slips::no_result,
        RuntimeError::Limit(Limit::EndlessLoop | Limit::FrozenLoop) => slips::endless,
        RuntimeError::DivisionByZero
        | RuntimeError::BadDivisor(_)
        | RuntimeError::Domain(..)
        | RuntimeError::Overflow(_)
        | RuntimeError::OutsideText { .. }
        | RuntimeError::UnsetElement(_) => assertion::bad_value,
        _ if matches!(error.downcast(), Some(RobotError::Wall { .. })) => slips::crash,
        _ => return None,
    })
}

fn answer_word(answer: bool) -> &'static str {
    if answer { "«да»" } else { "«нет»" }
}
