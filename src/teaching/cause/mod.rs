//! Why a run failed. The run is made again from a log of its input, with an observer that notes
//! what bears on the failed command. Only what was observed is told.

mod assertion;
mod log;
mod site;
mod slips;
mod story;

pub use log::{Log, Logged};
use site::Site;
use story::Story;

use crate::actors::ActorSet;
use crate::actors::robot::{Robot, RobotError};
use crate::base::diagnostic::{Diagnostic, Limit};
use crate::base::limits;
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::eval::{Executable, RunFailure, Settings};
use crate::language::library::RuntimeError;
use crate::language::library::world::World;

const MOST_FACTS: usize = 4;

/// All that is needed to make a run again.
pub struct Rerun<'a> {
    /// As they were at the start.
    pub actors: ActorSet,
    pub settings: Settings,
    /// One that answers as the first did, and does nothing real.
    pub world: &'a mut dyn World,
}

/// The facts that explain a failure, the most useful first. A run that is too long to make again
/// has none.
pub fn find(program: &Executable, failure: &RunFailure, rerun: Rerun) -> Vec<String> {
    let Rerun {
        mut actors,
        mut settings,
        world,
    } = rerun;
    let Some(explain) = explainer(&failure.error) else {
        return Vec::new();
    };
    let Some(site) = limits::with_deep_stack(|| Site::find(&program.tree, failure.span)) else {
        return Vec::new();
    };

    settings.max_steps = Some(
        settings
            .max_steps
            .unwrap_or(u64::MAX)
            .min(limits::CAUSE_STEPS),
    );
    settings.max_cost = settings.max_cost.min(limits::RUN_COST);
    let mut story = Story::new(&site, actors.get::<Robot>());
    let run = actors
        .run_config(settings, world)
        .observed_by(Some(&mut story));
    let again = program.run(run).ending.failure();
    if again.is_none_or(|again| again.error != failure.error || again.span != failure.span) {
        return Vec::new();
    }

    let mut facts = limits::with_deep_stack(|| {
        explain(&Case {
            program,
            failure,
            site: &site,
            story: &story,
        })
    });
    facts.truncate(MOST_FACTS);
    facts
}

/// Puts the facts ahead of the message's other notes.
pub fn tell(diagnostic: &mut Diagnostic, facts: &[String]) {
    let others = std::mem::take(&mut diagnostic.notes);
    for fact in facts {
        diagnostic.add_fact(fact.clone());
    }
    diagnostic.notes.extend(others);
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

fn explainer(error: &RuntimeError) -> Option<fn(&Case) -> Vec<String>> {
    Some(match error {
        RuntimeError::FalseAssertion => assertion::explain,
        RuntimeError::Unset(_) => slips::unset,
        RuntimeError::OutOfBounds { .. } => slips::overrun,
        RuntimeError::NoResult(_) => slips::no_result,
        RuntimeError::Limit(Limit::EndlessLoop) => slips::endless,
        RuntimeError::DivisionByZero | RuntimeError::BadDivisor(_) => assertion::origins,
        _ if matches!(error.downcast(), Some(RobotError::Wall { .. })) => slips::crash,
        _ => return None,
    })
}

fn answer_word(answer: bool) -> &'static str {
    if answer { "«да»" } else { "«нет»" }
}
