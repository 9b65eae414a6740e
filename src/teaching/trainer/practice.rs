//! Chooses a pupil's next task: a new one, and more often of a shape that has gone badly.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{ExamTask, Id, LEVELS, robot, sequence};
use crate::base::random;

/// A task that took so many checks has gone badly, even if it was solved.
const MANY_CHECKS: u32 = 4;
/// A shape is mastered again after so many tasks in a row that went well.
const RECENT: usize = 2;

/// A task that a pupil has been given. A history lists them from the earliest.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    pub id: String,
    pub checks: u32,
    pub is_solved: bool,
}

impl Attempt {
    fn went_badly(&self) -> bool {
        !self.is_solved || self.checks >= MANY_CHECKS
    }
}

/// What a pupil asks for.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wish {
    pub task: ExamTask,
    pub level: Option<u8>,
    /// From 0.
    pub shape: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ShapeCard {
    pub title: &'static str,
    /// The id of a task that shows it.
    pub sample: String,
    pub levels: Vec<u8>,
    pub solved: usize,
    pub goes_badly: bool,
}

impl ExamTask {
    /// The numbers that cover a shape's tasks. Later ones repeat them.
    pub(super) fn first_ids(self, shape: usize) -> impl Iterator<Item = Id> {
        let rounds = match self {
            Self::Robot => robot::Shape::at(shape).rounds(),
            Self::Sequence => sequence::ROUNDS,
        };
        (0..rounds).map(move |round| Id::in_round(self, shape, round))
    }

    pub(super) fn has_level(self, shape: usize, level: u8) -> bool {
        self.first_ids(shape).any(|id| id.level() == level)
    }

    fn attempts(self, shape: usize, history: &[Attempt]) -> Vec<&Attempt> {
        let is_own = |id: Id| id.task == self && id.shape() == shape;
        let own = |attempt: &&Attempt| Id::read(&attempt.id).is_some_and(is_own);
        history.iter().filter(own).collect()
    }

    pub fn shape_cards(self, history: &[Attempt]) -> Vec<ShapeCard> {
        let card = |shape| {
            let attempts = self.attempts(shape, history);
            let checked = attempts.iter().rev().filter(|attempt| attempt.checks > 0);
            let levels = LEVELS.into_iter();
            ShapeCard {
                title: self.shape_title(shape),
                sample: Id::in_round(self, shape, 0).to_string(),
                levels: Vec::from_iter(levels.filter(|&level| self.has_level(shape, level))),
                solved: attempts.iter().filter(|attempt| attempt.is_solved).count(),
                goes_badly: checked.take(RECENT).any(|attempt| attempt.went_badly()),
            }
        };
        (0..self.shapes()).map(card).collect()
    }
}

impl Wish {
    /// Each level and each shape, in words.
    pub fn menu() -> Vec<(String, Self)> {
        let mut menu = Vec::new();
        for task in ExamTask::ALL {
            let mut add = |words: String, level, shape| {
                let label = format!("задание {}, {words}", task.number());
                menu.push((label, Self { task, level, shape }));
            };
            for level in LEVELS {
                add(format!("уровень {level}"), Some(level), None);
            }
            for shape in 0..task.shapes() {
                add(task.shape_title(shape).to_lowercase(), None, Some(shape));
            }
        }
        menu
    }

    /// A task that is not in the history. Absent only where no shape has such a level.
    pub fn next(self, history: &[Attempt], random: &mut fastrand::Rng) -> Option<Id> {
        let shape = self.choose_shape(history, random)?;
        let seen = HashSet::<_>::from_iter(history.iter().filter_map(|own| Id::read(&own.id)));
        let is_fresh =
            |id: &Id| self.level.is_none_or(|level| id.level() == level) && !seen.contains(id);
        let fresh = self.task.first_ids(shape).filter(is_fresh).collect();
        let mut endless = (0..).map(|round| Id::in_round(self.task, shape, round));
        random::choice(random, fresh).or_else(|| endless.find(is_fresh))
    }

    fn choose_shape(self, history: &[Attempt], random: &mut fastrand::Rng) -> Option<usize> {
        let cards = self.task.shape_cards(history);
        let suits = |&shape: &usize| {
            let levels = &cards[shape].levels;
            self.shape.is_none_or(|wanted| wanted == shape)
                && self.level.is_none_or(|level| levels.contains(&level))
        };
        let mut shapes = Vec::from_iter((0..cards.len()).filter(suits));
        let hard = Vec::from_iter(shapes.iter().copied().filter(|&own| cards[own].goes_badly));
        if !hard.is_empty() && random.bool() {
            return random::choice(random, hard);
        }
        // Otherwise it is not the same as the last time, where there is a choice.
        let last = history.last().and_then(|attempt| Id::read(&attempt.id));
        if let Some(last) = last.filter(|id| id.task == self.task && shapes.len() > 1) {
            shapes.retain(|&shape| shape != last.shape());
        }
        random::choice(random, shapes)
    }
}
