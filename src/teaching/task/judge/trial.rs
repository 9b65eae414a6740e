//! One run of a solution on one sample. It is judged by its result, never by its route.

use super::output::{Placement, Reading, Unclear};
use super::walk::Walk;
use super::{drawing, output, sheet};
use crate::actors::painter::{Painter, Raster};
use crate::actors::pen::Drawing;
use crate::actors::robot::Robot;
use crate::actors::scene::Scene;
use crate::actors::scene::grid::GridScene;
use crate::actors::{ActorGoal, ActorSet, ActorState};
use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::language::eval::{Executable, Observer, RunFailure, Settings};
use crate::language::library::RuntimeError;
use crate::language::library::world::{Sandbox, Transcript};
use crate::teaching::cause;
use crate::teaching::hunt::Game;
use crate::teaching::task::{Expected, Sample, game};

/// Extra cells, and missed ones, that still earn a mark of 1.
pub const TOLERANCE: usize = 10;

/// Of looking for the answer, for each byte of the output.
const READING_COST: u64 = 20;

/// What is the same for every run of a solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    pub seed: u64,
    /// Without it, the bound grows with the sample.
    pub max_steps: Option<u64>,
}

/// How a result differs from the expected one, the field aside.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    Output(output::Difference),
    Drawing(drawing::Difference),
    Sheet(sheet::Difference),
    /// A course's checker has given less than the full mark.
    Checker {
        points: u8,
        words: String,
    },
    /// A maze game has ended so, and not in a win.
    Lost {
        end: Game,
        words: String,
    },
    /// With the words for how it was missed.
    Goal(&'static ActorGoal, String),
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub sample: Sample,
    pub failure: Option<Box<RunFailure>>,
    /// Present where the sample has a field.
    pub walk: Option<Walk>,
    /// The other actors, as the run has left them.
    pub actors: ActorSet,
    pub printed: String,
    pub flaws: Vec<Flaw>,
    /// Why the output is neither right nor wrong.
    pub unclear: Option<Unclear>,
    /// Where a right output has its answer.
    pub placement: Placement,
    pub cost: u64,
}

/// What a run on a sample starts from.
fn start(
    program: &Executable,
    sample: &Sample,
    options: JudgeOptions,
) -> (ActorSet, Settings, Sandbox) {
    let usual = limits::TRIAL_STEPS
        + limits::TRIAL_STEPS_PER_CELL * sample.cells() as u64
        + sample.expected.cost;
    let settings = Settings::judged(options.seed, options.max_steps.unwrap_or(usual));
    let mut world = Sandbox::default();
    world.give_input(sample.input());
    (sample.setup.start(&program.tree.actors), settings, world)
}

impl Trial {
    pub fn run(
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
        observer: Option<&mut dyn Observer>,
    ) -> Self {
        if let Some(bout) = &sample.bout {
            return Self::of_game(program, sample, bout, options, observer);
        }
        let (mut trial, transcript) = Self::unjudged(program, sample, options, observer);
        if trial.failure.is_none() {
            trial.read_output(program, &transcript);
            trial.find_flaws(&sample.expected);
        }
        trial.printed = transcript.text;
        trial
    }

    /// A run of which only the field has been judged, and what it has printed.
    pub fn unjudged(
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
        observer: Option<&mut dyn Observer>,
    ) -> (Self, Transcript) {
        let (mut actors, settings, mut world) = start(program, sample, options);
        let config = actors.run_config(settings, &mut world);
        let report = program.run(config.observed_by(observer));
        let mut trial = Self::ended(sample, actors, report.ending.failure());
        trial.cost = report.cost;
        (trial, world.into_transcript())
    }

    /// Judges the field alone.
    pub fn ended(sample: &Sample, mut actors: ActorSet, failure: Option<Box<RunFailure>>) -> Self {
        let robot = actors.take::<Robot>();
        let walk = sample.field_goal.as_ref().zip(robot);
        Self {
            sample: sample.clone(),
            failure,
            walk: walk.map(|(goal, robot)| Walk::judge(goal, robot)),
            actors,
            printed: String::new(),
            unclear: None,
            placement: Placement::default(),
            flaws: Vec::new(),
            cost: 0,
        }
    }

    fn read_output(&mut self, program: &Executable, transcript: &Transcript) {
        let Some(answer) = &self.sample.expected.output else {
            return;
        };
        self.cost += READING_COST * transcript.text.len() as u64;
        match output::read(answer, &self.sample, program, transcript) {
            Reading::Right(placement) => self.placement = placement,
            Reading::Unclear(unclear) => self.unclear = Some(unclear),
            Reading::Wrong(difference) => self.flaws.push(Flaw::Output(difference)),
        }
    }

    fn find_flaws(&mut self, expected: &Expected) {
        if let Some(wanted) = &expected.drawing {
            let blank = Drawing::default();
            let drawn = self.drawing().unwrap_or(&blank);
            let (difference, cost) = drawing::compare(wanted, drawn, expected.tolerance);
            self.cost += cost;
            self.flaws.extend(difference.map(Flaw::Drawing));
        }
        if let Some(wanted) = &expected.sheet {
            let (difference, cost) = sheet::compare(wanted, self.sheet(), expected.tolerance);
            self.cost += cost;
            self.flaws.extend(difference.map(Flaw::Sheet));
        }
        for &goal in &expected.goals {
            let miss = (goal.miss)(&self.actors);
            self.flaws.extend(miss.map(|how| Flaw::Goal(goal, how)));
        }
    }

    pub fn drawing(&self) -> Option<&Drawing> {
        let mut scenes = self.actors.iter().filter_map(ActorState::scene);
        scenes.find_map(|scene| match scene {
            Scene::Canvas(canvas) => Some(canvas.drawing),
            _ => None,
        })
    }

    pub fn sheet(&self) -> Option<&Raster> {
        Some(&self.actors.get::<Painter>()?.sheet)
    }

    pub fn is_misplaced(&self) -> bool {
        self.walk.as_ref().is_some_and(Walk::is_misplaced)
    }

    /// The greater of the missed and the extra cells.
    pub fn error(&self) -> usize {
        self.walk.as_ref().map_or(0, Walk::error)
    }

    pub fn is_right(&self) -> bool {
        !self.is_wrong() && self.unclear.is_none()
    }

    pub fn is_wrong(&self) -> bool {
        self.is_fatal() || self.error() > 0 || !self.flaws.is_empty()
    }

    /// Whether this alone earns a mark of 0.
    pub fn is_fatal(&self) -> bool {
        // A player's failure loses only its game.
        let has_failed = self.failure.is_some() && self.sample.bout.is_none();
        has_failed || self.is_misplaced() || self.error() > TOLERANCE
    }

    /// Whether the run met a limit on calls that only some browsers have.
    pub fn is_cut_short(&self) -> bool {
        let error = self.failure.as_ref().map(|failure| &failure.error);
        matches!(error, Some(RuntimeError::Limit(Limit::BrowserDepth(_))))
    }

    /// Whether the run met its bound on steps or cost, and so might have ended later.
    pub fn was_stopped(&self) -> bool {
        let error = self.failure.as_ref().map(|failure| &failure.error);
        matches!(
            error,
            Some(RuntimeError::Limit(Limit::Steps(_) | Limit::Cost))
        )
    }

    /// Runs again to find the failure's cause.
    pub fn explained(mut self, program: &Executable, options: JudgeOptions) -> Self {
        if let Some(failure) = &mut self.failure {
            let (actors, settings, mut world) = start(program, &self.sample, options);
            failure.cause = match &self.sample.bout {
                Some(bout) => bout.cause_of(failure, program, game::settings(options)),
                None => cause::of_run(program, failure, actors, settings, &mut world),
            };
        }
        self
    }

    /// The field as the run has left it, with its wrong cells.
    pub fn grid(&self) -> Option<GridScene<'_>> {
        Some(self.walk.as_ref()?.scene(self.failure.as_deref()))
    }
}
