//! What makes a variant of a task: its fields are turned, or it has other numbers.

use std::fmt;
use std::str::FromStr;

use super::Task;
use crate::actors::field::Symmetry;
use crate::base::diagnostic::SourceResult;
use crate::base::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Turn(Symmetry),
    /// Of a task with a typed answer.
    Numbers(u32),
}

impl FromStr for Variant {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.parse() {
            Ok(set @ 0..=limits::NUMBER_SETS) => Ok(Self::Numbers(set)),
            Ok(_) => Err(format!("наборы чисел — от 0 до {}", limits::NUMBER_SETS)),
            Err(_) => name.parse().map(Self::Turn),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Turn(symmetry) => f.write_str(symmetry.name()),
            Self::Numbers(set) => write!(f, "{set}"),
        }
    }
}

impl Task {
    pub fn in_variant(&self, variant: Variant) -> SourceResult<Self> {
        match variant {
            Variant::Turn(symmetry) => self.turned(symmetry),
            Variant::Numbers(set) => self.numbered(set),
        }
    }
}
