//! What kind of mistake a wrong picture shows, found by watching the run once more.

use std::collections::BTreeMap;

use super::walk::Walk;
use crate::actors::field::{Direction, Point};
use crate::actors::robot::{Robot, RobotCommand};
use crate::base::source::{Source, Span};
use crate::language::eval::{Event, Observer, View};
use crate::language::library::RunResult;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// Cells were not reached, and this loop made no pass.
    SkippedLoop(Span),
    Idle,
    OnlyWalks,
    Shifted(Direction),
    MissedFirst,
    MissedLast,
    PassedOver,
    NotReached {
        painted: usize,
        required: usize,
    },
    ExtraFirst,
    ExtraLast,
}

impl Mistake {
    pub fn describe(self, source: &Source) -> String {
        match self {
            Self::SkippedLoop(span) => {
                format!(
                    "цикл из строки {} не выполнился ни разу",
                    source.line_name(span)
                )
            }
            Self::Idle => "Робот не выполнил ни одной команды".into(),
            Self::OnlyWalks => "Робот ходит, но ничего не закрашивает".into(),
            Self::Shifted(way) => {
                format!(
                    "закраска сдвинута на клетку {}",
                    RobotCommand::Go(way).name()
                )
            }
            Self::MissedFirst => "пропущена клетка, с которой Робот начал".into(),
            Self::MissedLast => "пропущена клетка, в которой Робот остановился".into(),
            Self::PassedOver => "Робот прошёл по нужным клеткам, но закрасил не все".into(),
            Self::NotReached { painted, required } => {
                format!("Робот побывал не везде и закрасил {painted} из {required}")
            }
            Self::ExtraFirst => "лишней оказалась клетка, с которой Робот начал".into(),
            Self::ExtraLast => "лишней оказалась клетка, в которой Робот остановился".into(),
        }
    }
}

/// Follows the Robot over a field whose wrong cells are known.
pub struct Route<'t> {
    walk: &'t Walk,
    step: Span,
    /// The first command that painted an extra cell.
    pub painter: Option<Span>,
    /// For each missed cell, whether the Robot has stood on it.
    visited: BTreeMap<Point, bool>,
    /// For each loop that was entered, whether it has made a pass.
    loops: BTreeMap<Span, bool>,
}

impl<'t> Route<'t> {
    pub fn new(walk: &'t Walk) -> Self {
        let start = walk.robot.start;
        Self {
            walk,
            step: Span::default(),
            painter: None,
            visited: walk
                .missed
                .iter()
                .map(|&cell| (cell, cell == start))
                .collect(),
            loops: BTreeMap::new(),
        }
    }

    fn visit(&mut self, robot: &Robot) {
        let cell = robot.field.robot;
        if let Some(visited) = self.visited.get_mut(&cell) {
            *visited = true;
        }
        if robot.field.is_painted(cell) && self.walk.extra.binary_search(&cell).is_ok() {
            self.painter.get_or_insert(self.step);
        }
    }

    /// The way in which all the paint lies one cell off.
    fn shift(&self) -> Option<Direction> {
        let before = &self.walk.ground.field;
        let after = &self.walk.robot.field;
        let painted = after
            .painted()
            .filter(|&cell| !before.is_painted(cell))
            .count();
        if self.walk.missed.is_empty()
            || self.walk.extra.is_empty()
            || painted != self.walk.required()
        {
            return None;
        }
        let is_shift =
            |&way: &Direction| before.marked().all(|cell| after.is_painted(cell.step(way)));
        Direction::ALL.into_iter().find(is_shift)
    }

    pub fn mistake(&self) -> Option<Mistake> {
        let Walk {
            robot,
            missed,
            extra,
            ..
        } = self.walk;
        let required = self.walk.required();
        let is_all_reached = self.visited.values().all(|&visited| visited);
        let is_idle = robot.last_commands().next().is_none();
        let skipped = self.loops.iter().find(|(_, has_passed)| !**has_passed);
        // Where the Robot had nowhere to go, a loop was right to make no pass.
        let had_to_go = !is_all_reached || self.walk.is_misplaced();
        if let Some((&span, _)) = skipped.filter(|_| !is_all_reached || (is_idle && had_to_go)) {
            return Some(Mistake::SkippedLoop(span));
        }
        if let Some(way) = self.shift() {
            return Some(Mistake::Shifted(way));
        }

        let first = [robot.start];
        let last = [robot.field.robot];
        match (&missed[..], &extra[..]) {
            _ if is_idle && (had_to_go || self.loops.is_empty()) => Some(Mistake::Idle),
            ([], extra) if extra == first => Some(Mistake::ExtraFirst),
            ([], extra) if extra == last => Some(Mistake::ExtraLast),
            ([], _) => None,
            (missed, _) if missed == first => Some(Mistake::MissedFirst),
            (missed, _) if missed == last => Some(Mistake::MissedLast),
            (missed, []) if missed.len() == required && is_all_reached => Some(Mistake::OnlyWalks),
            _ if is_all_reached => Some(Mistake::PassedOver),
            (missed, _) => Some(Mistake::NotReached {
                painted: required - missed.len(),
                required,
            }),
        }
    }
}

impl Observer for Route<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::Step(span) => self.step = span,
            Event::LoopEntered(span) => {
                self.loops.entry(span).or_default();
            }
            Event::Pass(span) => {
                self.loops.insert(span, true);
            }
            Event::Acted { .. } if let Some(robot) = view.actor::<Robot>() => self.visit(robot),
            _ => {}
        }
        Ok(())
    }
}
