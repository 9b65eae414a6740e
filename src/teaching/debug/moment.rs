//! All that can be seen of a run between two steps.

use std::collections::BTreeMap;

use super::Environment;
use crate::actors::field::{Direction, Point};
use crate::actors::robot::Robot;
use crate::actors::scene::grid;
use crate::actors::scene::grid::{Scene, Sign};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::language::eval::{FrameView, RunFailure};
use crate::teaching::hunt::Game;

#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Robot(Robot),
    Hunt(Game),
}

impl Board {
    /// Roughly what a copy takes.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Robot(Robot { field, .. }) => {
                field.area().size() + 32 * field.painted_afar() + 64 * field.detailed().count()
            }
            Self::Hunt(_) => 1,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum RunState {
    #[default]
    Between,
    /// By a breakpoint, by `пауза` or by the person.
    Held,
    AsksLine,
    AsksMove,
    Done,
    Failed(Box<RunFailure>),
}

impl RunState {
    pub fn asks(&self) -> bool {
        matches!(self, Self::AsksLine | Self::AsksMove)
    }

    pub fn is_final(&self) -> bool {
        matches!(self, Self::Done | Self::Failed(_))
    }
}

/// What last happened on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub pass: Option<u64>,
    pub answer: Option<bool>,
    pub value: Option<String>,
    /// It happened in the last step.
    pub is_fresh: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The step that comes next, from 1. The end of a run has a number too.
    pub step: u64,
    pub span: Span,
    pub depth: usize,
    pub state: RunState,
    pub board: Board,
    pub frames: Vec<FrameView>,
    /// By line.
    pub notes: BTreeMap<usize, Note>,
    /// The last lines of each.
    pub output: Vec<String>,
    pub dialogue: Vec<String>,
    /// The sides that the last step asked about.
    pub asked: Vec<(Point, Direction)>,
}

impl Moment {
    pub(super) fn before(environment: &Environment) -> Self {
        let board = match environment {
            Environment::Field(field) => Board::Robot(Robot::new(field.clone())),
            Environment::Hunt(game, _) => Board::Hunt(game.clone()),
        };
        let (span, state, frames, notes, output, dialogue, asked) = Default::default();
        Self { step: 0, span, depth: 0, state, board, frames, notes, output, dialogue, asked }
    }

    pub fn scene(&self, source: &Source) -> Scene<'_> {
        match (&self.board, &self.state) {
            (Board::Hunt(game), RunState::AsksMove) => Scene { focus: game.prey, ..game.scene() },
            (Board::Hunt(game), _) => game.scene(),
            (Board::Robot(robot), RunState::Failed(failure)) => {
                Scene::after_failure(robot, failure, source)
            }
            (Board::Robot(robot), _) => {
                let mut scene = Scene::after_run(robot).with_trail(robot.trail());
                scene
                    .sides
                    .extend(self.asked.iter().map(|&(cell, side)| (cell, side, Sign::ASKED)));
                scene
            }
        }
    }

    /// As `run` and `hunt` give it, but for the picture.
    pub fn explanation(&self, source: &Source, uses_robot: bool) -> Option<Diagnostic> {
        let RunState::Failed(failure) = &self.state else { return None };
        Some(match &self.board {
            Board::Hunt(game) => Diagnostic { picture: None, ..game.explain(failure, source) },
            Board::Robot(robot) => {
                grid::explain_in_words(failure, source, uses_robot.then_some(robot))
            }
        })
    }
}
