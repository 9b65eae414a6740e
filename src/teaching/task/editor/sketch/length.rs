//! Something on a sketch that may vary, and what the teacher has decided about it.

use serde::Serialize;

use crate::teaching::task::pattern::{Axis, Pattern};

/// Where a length lies on the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub axis: Axis,
    pub start: i32,
    pub end: i32,
    /// The line of the grid that it runs along. Absent for whole columns or rows.
    pub line: Option<i32>,
}

impl Place {
    pub fn has(self, coordinate: i32) -> bool {
        (self.start..self.end).contains(&coordinate)
    }

    /// How many cells they share.
    fn overlap(self, other: Self) -> i32 {
        let is_in_line = (self.axis, self.line) == (other.axis, other.line);
        let shared = self.end.min(other.end) - self.start.max(other.start);
        if is_in_line { shared } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    From(u16),
    AsDrawn,
    /// Equal to the others with this number.
    Tied(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LengthSubject"))]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Wall,
    Gap,
    Distance,
    /// Equal columns or rows.
    Run,
    /// A group of them that repeats.
    Group,
    Steps,
    /// Two kinds of them in any order.
    Mixture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub place: Place,
    pub rule: Rule,
    /// The Robot starts anywhere along it.
    pub holds_robot: bool,
}

#[derive(Clone, Debug)]
pub struct Length {
    /// As it is proposed, until the teacher decides otherwise.
    pub decision: Decision,
    pub subject: Subject,
    /// Its cells on the sketch, or its copies.
    pub drawn: i32,
    /// The least that it may be asked to be.
    pub floor: u16,
    pub may_hold_robot: bool,
    /// The least that it really is, which other lengths may raise.
    pub shortest: i32,
    /// False where the other decisions leave it one value.
    pub varies: bool,
}

impl Length {
    pub fn new(place: Place, subject: Subject) -> Self {
        Self {
            decision: Decision {
                place,
                rule: Rule::From(1),
                holds_robot: false,
            },
            subject,
            drawn: place.end - place.start,
            floor: 1,
            may_hold_robot: false,
            shortest: 1,
            varies: true,
        }
    }

    pub fn place(&self) -> Place {
        self.decision.place
    }

    /// What its rule asks for.
    pub fn least(&self) -> i32 {
        match self.decision.rule {
            Rule::From(least) => least.max(self.floor).into(),
            Rule::AsDrawn => self.drawn,
            Rule::Tied(_) => self.floor.into(),
        }
    }
}

/// The length that a decision is about. After a redrawing, that is the one most like its own.
pub fn find(lengths: &[Length], place: Place) -> Option<usize> {
    let overlap = |&index: &usize| lengths[index].place().overlap(place);
    let best = (0..lengths.len()).max_by_key(overlap);
    best.filter(|index| overlap(index) > 0)
}

pub fn decide(lengths: &mut [Length], decisions: &[Decision]) {
    for decision in decisions {
        if let Some(index) = find(lengths, decision.place) {
            let length = &mut lengths[index];
            length.decision.rule = decision.rule;
            length.decision.holds_robot = decision.holds_robot && length.may_hold_robot;
        }
    }
}

/// The first length that this one is tied to, unless it is the first itself.
pub fn leader(lengths: &[Length], index: usize) -> Option<usize> {
    let rule = lengths[index].decision.rule;
    let mut earlier = lengths[..index].iter();
    let first = earlier.position(|own| own.decision.rule == rule);
    first.filter(|_| matches!(rule, Rule::Tied(_)))
}

/// What is made of a sketch.
pub struct Proposal {
    pub lengths: Vec<Length>,
    pub patterns: Vec<Pattern>,
}

/// Why there is no proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    TooManyOrders,
    /// The format cannot say that these lengths are equal, or they never are.
    CannotTie,
}
