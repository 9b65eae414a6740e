//! All that can be seen of a run between two steps.

use std::collections::BTreeMap;

use super::Output;
use crate::actors::ActorSet;
use crate::actors::field::{Direction, Point};
use crate::actors::scene::Scene;
use crate::actors::scene::grid::{GridScene, Sign};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::language::eval::{Executable, FrameView, RunFailure, ValueView};
use crate::language::library::BuiltinModule;
use crate::teaching::hunt::Game;

#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Actors(ActorSet),
    Hunt(Game),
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
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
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
    /// The step before it in the same call, or the header where the call has just begun.
    pub came_from: Span,
    /// In the main file.
    pub line: usize,
    pub depth: usize,
    pub state: RunState,
    pub board: Board,
    pub frames: Vec<FrameView>,
    /// The outer calls, which have no frame here.
    pub hidden_calls: usize,
    /// By line.
    pub notes: BTreeMap<usize, Note>,
    pub output: Output,
    /// Its last lines.
    pub dialogue: Vec<String>,
    /// The sides that the last step asked about.
    pub asked: Vec<(Point, Direction)>,
    /// The last step commanded an actor or made a move.
    pub follows_action: bool,
    /// The last step was a `пауза`, or showed that a player does not move.
    pub(super) follows_pause: bool,
    /// The lines of the loops entered since the last step. One of no passes makes no step.
    pub(super) entered_loops: Vec<usize>,
}

impl Moment {
    pub(super) fn before(board: Board) -> Self {
        Self {
            step: 0,
            span: Span::default(),
            came_from: Span::default(),
            line: 1,
            depth: 0,
            state: RunState::Between,
            board,
            frames: Vec::new(),
            hidden_calls: 0,
            notes: BTreeMap::new(),
            output: Output::default(),
            dialogue: Vec::new(),
            asked: Vec::new(),
            follows_action: false,
            follows_pause: false,
            entered_loops: Vec::new(),
        }
    }

    /// Roughly what a copy takes.
    pub(super) fn bytes(&self) -> usize {
        const PER_TEXT: usize = 64;
        let mut texts = 1 + self.notes.len() + self.dialogue.len();
        for (_, value) in self.frames.iter().flat_map(|frame| &frame.variables) {
            texts += match value {
                ValueView::Simple(_) => 1,
                ValueView::Table(table) => table.elements.len(),
            };
        }
        let board = match &self.board {
            Board::Actors(actors) => actors.bytes(),
            Board::Hunt(_) => 0,
        };
        texts * PER_TEXT + board + self.output.own_bytes()
    }

    pub fn failure(&self) -> Option<&RunFailure> {
        match &self.state {
            RunState::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// Those of these actors, or that of the hunt.
    pub fn scenes(&self, shown: &[&BuiltinModule], source: &Source) -> Vec<Scene<'_>> {
        let actors = match &self.board {
            Board::Actors(actors) => actors.among(shown),
            Board::Hunt(game) => {
                let focus = if self.state == RunState::AsksMove {
                    game.prey
                } else {
                    game.hunter
                };
                return vec![Scene::Grid(GridScene {
                    focus,
                    ..game.scene()
                })];
            }
        };
        let mut scenes = Vec::new();
        for mut scene in actors
            .into_iter()
            .filter_map(|actor| actor.detailed_scene(self.failure(), source))
        {
            if let (Scene::Grid(grid), None) = (&mut scene, self.failure()) {
                grid.sides.extend(
                    self.asked
                        .iter()
                        .map(|&(cell, side)| (cell, side, Sign::ASKED)),
                );
            }
            scenes.push(scene);
        }
        scenes
    }

    /// The failure's message, without a picture.
    pub fn explanation(&self, program: &Executable) -> Option<Diagnostic> {
        let failure = self.failure()?;
        Some(match &self.board {
            Board::Hunt(game) => Diagnostic {
                picture: None,
                ..game.explain(failure, &program.source)
            },
            Board::Actors(actors) => actors.explain_in_words(failure, program),
        })
    }
}
