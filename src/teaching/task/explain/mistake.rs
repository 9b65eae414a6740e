//! What kinds of mistake a wrong picture shows, found by watching the run once more.

use std::collections::BTreeMap;

use crate::actors::field::{Direction, Point};
use crate::actors::robot::{Robot, RobotCommand};
use crate::base::source::{Source, Span};
use crate::language::eval::{Event, Observer, View};
use crate::language::library::{Aspect, Effect, RunResult};
use crate::teaching::task::judge::walk::Walk;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The Robot had further to go, and this loop made no pass.
    SkippedLoop(Span),
    Idle,
    OnlyWalks,
    Shifted(Direction),
    /// The only missed cell is this one.
    Missed(End),
    /// The only wrong cell is this one, which is extra.
    Extra(End),
    /// The Robot has stood on every missed cell.
    PassedOver,
    NotReached,
}

/// An end of the Robot's route. A Robot that has not moved has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    First,
    Last,
    Both,
}

impl End {
    fn describe(self) -> &'static str {
        match self {
            Self::First => "клетка, с которой Робот начал",
            Self::Last => "клетка, в которой Робот остановился",
            Self::Both => "клетка, из которой Робот вышел и в которую вернулся",
        }
    }
}

impl Mistake {
    /// It says no more than a look at any wrong field does.
    pub fn is_vague(self) -> bool {
        matches!(self, Self::PassedOver | Self::NotReached)
    }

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
            Self::Missed(end) => format!("пропущена {}", end.describe()),
            Self::Extra(end) => format!("лишней оказалась {}", end.describe()),
            Self::PassedOver => "Робот прошёл по нужным клеткам, но закрасил не все".into(),
            Self::NotReached => "Робот побывал не во всех нужных клетках".into(),
        }
    }
}

/// Follows the Robot over a field whose wrong cells are known.
pub struct Route<'t> {
    walk: &'t Walk,
    step: Span,
    /// The first command that painted an extra cell.
    pub painter: Option<Span>,
    has_moved: bool,
    has_painted: bool,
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
            has_moved: false,
            has_painted: false,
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
        self.has_moved |= cell != robot.start;
        if let Some(visited) = self.visited.get_mut(&cell) {
            *visited = true;
        }
        if robot.field.is_painted(cell) && self.walk.extra.binary_search(&cell).is_ok() {
            self.painter.get_or_insert(self.step);
        }
    }

    /// The way in which all the paint lies one cell off.
    fn shift(&self) -> Option<Direction> {
        let before = &self.walk.goal.field;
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

    /// The end of the route that is the only one of these cells.
    fn end_among(&self, cells: &[Point]) -> Option<End> {
        let robot = &self.walk.robot;
        match (cells == [robot.start], cells == [robot.field.robot]) {
            (true, true) => self.has_moved.then_some(End::Both),
            (true, false) => Some(End::First),
            (false, true) => Some(End::Last),
            (false, false) => None,
        }
    }

    /// All that are plain on this field, the most telling first.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let Walk { missed, extra, .. } = self.walk;
        let is_all_reached = self.visited.values().all(|&visited| visited);
        let is_idle = !self.has_moved && !self.has_painted;
        let mut mistakes = Vec::new();

        // Where the Robot had nowhere to go, a loop was right to make no pass.
        if !is_all_reached || (is_idle && self.walk.is_misplaced()) {
            let skipped = self.loops.iter().filter(|(_, has_passed)| !**has_passed);
            mistakes.extend(skipped.map(|(&span, _)| Mistake::SkippedLoop(span)));
        }
        if is_idle {
            mistakes.push(Mistake::Idle);
        } else if !self.has_painted && !missed.is_empty() {
            mistakes.push(Mistake::OnlyWalks);
        }
        mistakes.extend(self.shift().map(Mistake::Shifted));
        mistakes.extend(self.end_among(missed).map(Mistake::Missed));
        if missed.is_empty() {
            mistakes.extend(self.end_among(extra).map(Mistake::Extra));
        } else if !is_all_reached {
            mistakes.push(Mistake::NotReached);
        } else if self.has_moved && self.walk.done() > 0 {
            mistakes.push(Mistake::PassedOver);
        }
        mistakes
    }
}

impl Observer for Route<'_> {
    fn see(&mut self, event: Event, view: View) -> RunResult<()> {
        match event {
            Event::Step(span) => self.step = span,
            Event::LoopEntered(span) => {
                self.loops.entry(span).or_default();
            }
            Event::Pass(span, _) => {
                self.loops.insert(span, true);
            }
            Event::Acted { builtin, .. } if let Some(robot) = view.actor::<Robot>() => {
                self.has_painted |= builtin.effect == Effect::Changes(Aspect::Paint);
                self.visit(robot);
            }
            _ => {}
        }
        Ok(())
    }
}
