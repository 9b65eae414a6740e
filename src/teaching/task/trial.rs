//! One run of a solution on one field. It is judged by its result, never by its route.

use super::Sample;
use crate::actors::ActorSet;
use crate::actors::field::{Area, Point};
use crate::actors::robot::Robot;
use crate::actors::scene::grid::{GridScene, Ink, Sign, text};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::eval::{Event, Executable, Observer, RunConfig, RunFailure, Settings, View};
use crate::language::library::RunResult;
use crate::language::library::world::Sandbox;
use crate::teaching::cause;
use crate::teaching::cause::Rerun;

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

    /// Its message, with the cause of its failure.
    pub fn explanation(&self, program: &Executable, options: JudgeOptions) -> Option<Diagnostic> {
        let mut diagnostic = self.diagnostic(&program.source)?;
        if let Some(failure) = &self.failure {
            let (robot, settings) = Self::start(&self.sample, options);
            let rerun = Rerun {
                actors: ActorSet::of(robot),
                settings,
                world: &mut Sandbox::default(),
            };
            cause::tell(&mut diagnostic, &cause::find(program, failure, rerun));
        }
        Some(diagnostic)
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

    /// Runs again to find the command behind the extra paint.
    pub(super) fn with_culprit(self, program: &Executable, options: JudgeOptions) -> Self {
        if self.extra.is_empty() {
            return self;
        }
        let mut search = PainterSearch {
            cells: &self.extra,
            step: Span::default(),
            painter: None,
        };
        Self::run(program, &self.sample, options, Some(&mut search));
        Self {
            culprit: search.painter,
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

/// Finds the first command that paints one of the cells.
struct PainterSearch<'t> {
    /// Sorted.
    cells: &'t [Point],
    step: Span,
    painter: Option<Span>,
}

impl Observer for PainterSearch<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match (event, view.actor::<Robot>()) {
            (Event::Step(span), _) => self.step = span,
            (Event::Acted { .. }, Some(Robot { field, .. }))
                if field.is_painted(field.robot)
                    && self.cells.binary_search(&field.robot).is_ok() =>
            {
                self.painter.get_or_insert(self.step);
            }
            _ => {}
        }
        Ok(())
    }
}
