//! One run of the debugger: from the program's start to a goal, and a little beyond.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::journal::Journal;
use super::recorder::{Recorder, Shared};
use super::{Board, Environment, Goal, Moment, Outside, Script};
use crate::actors::ActorSet;
use crate::actors::field::Point;
use crate::actors::robot::Robot;
use crate::language::eval::Settings;
use crate::teaching::hunt;
use crate::teaching::hunt::Match;

pub struct Request {
    pub(super) script: Arc<Script>,
    pub(super) journal: Journal,
    pub(super) plan: Plan,
}

pub(super) struct Plan {
    /// The first step at which the run may stop. For [`Goal::Step`], all from here on are kept.
    pub from: u64,
    pub goal: Goal,
    pub breakpoints: BTreeSet<usize>,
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
    /// The next stops after [`Goal::Action`], and the next steps after any other goal.
    pub(super) after: Vec<Moment>,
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
        let recorder = RefCell::new(Recorder::new(&script, plan, journal, outside));
        let settings = Settings {
            seed: script.seed,
            ..Settings::default()
        };
        let mut world = Shared(&recorder);
        let mut observer = Shared(&recorder);

        let failure = match &script.environment {
            Environment::Field(field) => {
                let mut actors = ActorSet::of(Robot::new(field.clone()));
                let config = actors
                    .run_config(settings, &mut world)
                    .observed_by(Some(&mut observer));
                let ending = script.program.run(config).ending;
                recorder.borrow_mut().now.board = Board::Actors(actors);
                ending.failure()
            }
            Environment::Hunt(game, _) => {
                let mut prey = Shared(&recorder);
                let arranged = Match {
                    settings,
                    prey: &mut prey,
                    world: &mut world,
                    observer: Some(&mut observer),
                };
                // The session has already seen that the program is a player.
                hunt::play(&script.program, game, arranged)
                    .ok()
                    .and_then(|played| played.failure)
            }
        };
        recorder.into_inner().finish(failure)
    }
}
