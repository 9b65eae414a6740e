//! One run of the debugger: from the program's start to a goal, and a little beyond.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::journal::Journal;
use super::seeker::{Phase, Seeker, Shared};
use super::{Board, Course, Hunt, Moment, Outside, Script};
use crate::actors::ActorSet;
use crate::actors::field::Point;
use crate::base::limits;
use crate::language::checker::Checker;
use crate::language::eval::{Cause, RunFailure, Settings};
use crate::teaching::hunt::Match;
use crate::teaching::{cause, hunt};

pub struct Request {
    pub(super) script: Arc<Script>,
    pub(super) journal: Journal,
    pub(super) plan: Plan,
}

pub(super) struct Plan {
    /// The first step at which the run may stop. For `Goal::Step`, all from here on are kept.
    pub from: u64,
    pub course: Arc<Mutex<Course>>,
    /// How many moments to gather past the stop.
    pub ahead: usize,
    /// The latest step that the person has seen.
    pub furthest: u64,
}

#[derive(Default)]
pub struct Batch {
    pub(super) journal: Journal,
    /// The steps just before the stop.
    pub(super) before: Vec<Moment>,
    /// Absent where the run was interrupted on its way to the first step that it could stop at.
    pub(super) stop: Option<Moment>,
    /// The next stops after `Goal::Action`, and the next steps after any other goal.
    pub(super) after: Vec<Moment>,
    /// The course, where it made `after` a list of actions.
    pub(super) actions_of: Option<Course>,
    /// The cells that were newly painted, each with its step.
    pub(super) painted: HashMap<Point, u64>,
}

impl Request {
    pub fn run(self, outside: &mut dyn Outside) -> Batch {
        let Self {
            script,
            mut journal,
            plan,
        } = self;
        journal.rewind();
        let seeker = RefCell::new(Seeker::new(&script, plan, journal, outside));
        let arranged = Match {
            settings: script.settings(),
            prey: &mut Shared(&seeker),
            world: &mut Shared(&seeker),
            observer: Some(&mut Shared(&seeker)),
        };
        let (actors, mut failure) = script.run(arranged);

        let mut seeker = seeker.into_inner();
        if let Some(actors) = actors {
            seeker.recorder.now.board = Board::Actors(actors);
        }
        if let Some(failure) = failure.as_mut().filter(|_| seeker.phase != Phase::Over) {
            failure.cause = script.cause_of(failure, &mut seeker.journal);
        }
        seeker.finish(failure)
    }
}

impl Script {
    pub(super) fn settings(&self) -> Settings {
        // Hidden lines make no steps, so nobody could stop an endless loop in them.
        if self.program.source.has_hidden() {
            return Settings::judged(self.seed, limits::CHECKER_STEPS);
        }
        Settings {
            seed: self.seed,
            ..Settings::default()
        }
    }

    /// Gives the actors as the run has left them, unless it was a hunt.
    pub(super) fn run(&self, arranged: Match) -> (Option<ActorSet>, Option<Box<RunFailure>>) {
        match &self.hunt {
            None => {
                let mut actors = self.setup.start(&self.program.tree.actors);
                let config = actors
                    .run_config(arranged.settings, arranged.world)
                    .observed_by(arranged.observer);
                let report = match self.check.is_on.then(|| Checker::find(&self.program)) {
                    Some(Ok(checker)) => checker.run(config),
                    _ => self.program.run(config),
                };
                (Some(actors), report.ending.failure())
            }
            Some(Hunt { game, .. }) => {
                // The session has already seen that the program is a player.
                let played = hunt::play(&self.program, game, arranged).ok();
                (None, played.and_then(|played| played.failure))
            }
        }
    }

    fn cause_of(&self, failure: &RunFailure, journal: &mut Journal) -> Cause {
        if let Some(known) = &journal.cause {
            return known.clone();
        }
        journal.rewind();
        let found = cause::find(
            &self.program,
            failure,
            self.settings(),
            |settings, observer| {
                let arranged = Match {
                    settings,
                    prey: &mut journal.moves,
                    world: &mut journal.log,
                    observer: Some(observer),
                };
                self.run(arranged).1
            },
        );
        journal.cause.insert(found).clone()
    }
}
