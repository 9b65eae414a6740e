//! One run of a solution on one field. It is judged by its result, never by its route.

use super::Sample;
use super::mistake::{Mistake, Route};
use crate::actors::ActorSet;
use crate::actors::field::{Area, Point};
use crate::actors::robot::Robot;
use crate::actors::scene::grid::{GridScene, Ink, Sign, text};
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::{Executable, Observer, RunConfig, RunFailure, Settings};
use crate::language::library::world::Sandbox;
use crate::teaching::cause;

/// Extra cells, and missed ones, that still earn a mark of 1.
pub const TOLERANCE: usize = 10;

const MISSED: Sign = Sign {
    glyph: '?',
    ink: Ink::Asked,
    meaning: "надо было закрасить",
};
const EXTRA: Sign = Sign {
    glyph: '×',
    ink: Ink::Alert,
    meaning: "закрашено зря",
};

/// What is the same for every run of a solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct JudgeOptions {
    pub seed: u64,
    /// Without it, the bound grows with the field.
    pub max_steps: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub sample: Sample,
    pub robot: Robot,
    pub failure: Option<Box<RunFailure>>,
    pub missed: Vec<Point>,
    pub extra: Vec<Point>,
    /// The command that painted the first extra cell.
    pub culprit: Option<Span>,
    pub mistake: Option<Mistake>,
    pub cost: u64,
}

impl Trial {
    pub fn run(
        program: &Executable,
        sample: &Sample,
        options: JudgeOptions,
        observer: Option<&mut dyn Observer>,
    ) -> Self {
        let (mut robot, settings) = Self::start(sample, options);
        let mut world = Sandbox::default();
        let run = RunConfig::new(settings, &mut world)
            .with_actor(&mut robot)
            .observed_by(observer);
        let report = program.run(run);
        Self {
            cost: report.cost,
            ..Self::judge(sample, robot, report.ending.failure())
        }
    }

    fn start(sample: &Sample, options: JudgeOptions) -> (Robot, Settings) {
        let robot = Robot::within(sample.field.clone(), limits::TRIAL_RANGE);
        let usual =
            limits::TRIAL_STEPS + limits::TRIAL_STEPS_PER_CELL * sample.field.area().size() as u64;
        (
            robot,
            Settings::judged(options.seed, options.max_steps.unwrap_or(usual)),
        )
    }

    pub fn judge(sample: &Sample, robot: Robot, failure: Option<Box<RunFailure>>) -> Self {
        let before = &sample.field;
        let after = &robot.field;
        let missed = before
            .marked()
            .filter(|&cell| !after.is_painted(cell))
            .collect();
        let mut extra: Vec<_> = after
            .painted()
            .filter(|&cell| !before.is_marked(cell) && !before.is_painted(cell))
            .collect();
        extra.sort_unstable();
        Self {
            sample: sample.clone(),
            robot,
            failure,
            missed,
            extra,
            culprit: None,
            mistake: None,
            cost: 0,
        }
    }

    pub fn is_misplaced(&self) -> bool {
        !self.sample.may_end_at(self.robot.field.robot)
    }

    /// How many cells had to be painted, and were not at the start.
    pub fn required(&self) -> usize {
        let field = &self.sample.field;
        field
            .marked()
            .filter(|&cell| !field.is_painted(cell))
            .count()
    }

    /// The greater of the missed and the extra cells.
    pub fn error(&self) -> usize {
        self.missed.len().max(self.extra.len())
    }

    pub fn is_wrong(&self) -> bool {
        self.is_fatal() || self.error() > 0
    }

    /// Whether this alone earns a mark of 0.
    pub fn is_fatal(&self) -> bool {
        self.failure.is_some() || self.is_misplaced() || self.error() > TOLERANCE
    }

    /// Runs again to find the failure's cause, or else the kind of mistake in the picture.
    pub(super) fn explained(mut self, program: &Executable, options: JudgeOptions) -> Self {
        if let Some(failure) = &mut self.failure {
            let (robot, settings) = Self::start(&self.sample, options);
            let world = &mut Sandbox::default();
            failure.cause = cause::of_run(program, failure, ActorSet::of(robot), settings, world);
            return self;
        }
        let mut route = Route::new(&self);
        Self::run(program, &self.sample, options, Some(&mut route));
        Self {
            culprit: route.painter,
            mistake: route.mistake(),
            ..self
        }
    }

    pub fn scene(&self) -> GridScene<'_> {
        let trail = if self.is_misplaced() {
            self.robot.trail()
        } else {
            Vec::new()
        };
        let mut scene = self.robot.grid().with_trail(trail);
        // After a failure, the cells still to paint are no fault of their own.
        let missed = self
            .missed
            .iter()
            .filter(|_| self.failure.is_none())
            .map(|&cell| (cell, MISSED));
        scene.flaws = missed
            .chain(self.extra.iter().map(|&cell| (cell, EXTRA)))
            .collect();
        if let Some((x, y)) = self.failure.as_ref().and_then(|failure| failure.cause.cell) {
            scene.flaws.insert(Point::new(x, y), Sign::DECIDED);
        }
        let far_away = !self.sample.field.area().grown(3).contains(scene.focus);
        scene.focus = match scene.flaws.keys().next() {
            _ if far_away => self.robot.start,
            Some(&first) if self.failure.is_none() => first,
            _ => scene.focus,
        };
        scene
    }

    /// The part of the field to show: all of a small one, whether or not the Robot has left it.
    pub fn view(&self, columns: i32, rows: i32) -> Area {
        let scene = self.scene();
        let near = self.sample.field.area().grown(3);
        let whole = scene.extent();
        Area {
            first: near.clamp(whole.first),
            last: near.clamp(whole.last),
        }
        .window(scene.focus, columns, rows)
    }

    pub fn picture(&self) -> String {
        let picture = text::picture(&self.scene(), self.view(19, 16));
        if self.is_misplaced() {
            picture + &self.robot.last_commands_in_words() + "\n"
        } else {
            picture
        }
    }
}
