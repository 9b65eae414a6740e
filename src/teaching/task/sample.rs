//! One field of a family, with its goal.

use std::fmt;
use std::str::FromStr;

use crate::actors::builder::Draw;
use crate::actors::field::{Field, Point};

/// The letter of a cell where the Robot may end.
pub const FINISH: char = 'Б';

/// The name of a field within its family: the offsets that made it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case(pub Vec<u32>);

impl Case {
    pub fn of(draws: &[Draw]) -> Self {
        let length = draws
            .iter()
            .rposition(|draw| draw.offset > 0)
            .map_or(0, |last| last + 1);
        Self(draws[..length].iter().map(|draw| draw.offset).collect())
    }

    /// Of two fields, the one with the lower size is the simpler.
    pub fn size(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offsets: Vec<_> = self.0.iter().map(u32::to_string).collect();
        if offsets.is_empty() {
            f.write_str("0")
        } else {
            f.write_str(&offsets.join("-"))
        }
    }
}

impl FromStr for Case {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split('-')
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Self)
            .map_err(|_| "номер поля — это числа через дефис, например 2-0-1")
    }
}

/// The marked cells must be painted, and no others. If any cells have the letter `Б`, the Robot
/// must end in one.
#[derive(Clone, Debug)]
pub struct Sample {
    pub field: Field,
    /// Cells where the Robot must not end.
    pub forbidden: Vec<Point>,
    pub draws: Vec<Draw>,
}

impl Sample {
    pub fn case(&self) -> Case {
        Case::of(&self.draws)
    }

    pub fn finishes(&self) -> impl Iterator<Item = Point> {
        self.field
            .detailed()
            .filter(|(_, details)| [details.upper, details.lower].contains(&Some(FINISH)))
            .map(|(cell, _)| cell)
    }

    pub fn may_end_at(&self, cell: Point) -> bool {
        !self.forbidden.contains(&cell)
            && (self.finishes().next().is_none() || self.finishes().any(|finish| finish == cell))
    }
}
