//! What keeps a proof small: a bound on its work, and a store that has each value once.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Index;
use std::rc::Rc;

use super::Obstacle;

/// The work that is left. A unit is a byte that is kept, or a few nanoseconds, so one number
/// bounds both the memory and the time. It is no clock, and a verdict is repeatable.
pub struct Work(pub u64);

impl Work {
    pub fn spend(&mut self, units: usize) -> Result<(), Obstacle> {
        self.0 = self.0.saturating_sub(units as u64);
        match self.0 {
            0 => Err(Obstacle::TooMuchWork),
            _ => Ok(()),
        }
    }
}

/// Numbers the values that it is given, from 0. Equal values get one number.
pub struct Store<T> {
    values: Vec<Rc<T>>,
    numbers: HashMap<Rc<T>, usize>,
}

impl<T: Eq + Hash> Store<T> {
    pub fn new() -> Self {
        Self {
            values: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    pub fn number(&mut self, value: T) -> usize {
        *self
            .numbers
            .entry(Rc::new(value))
            .or_insert_with_key(|value| {
                self.values.push(value.clone());
                self.values.len() - 1
            })
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|value| &**value)
    }
}

impl<T> Index<usize> for Store<T> {
    type Output = T;

    fn index(&self, number: usize) -> &T {
        &self.values[number]
    }
}
