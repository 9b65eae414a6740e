//! The numbers that pick one field of a family.
//!
//! A family asks for lengths and choices one by one. Each answer is kept as its offset from the
//! least lawful value, so a list of offsets names a field, and smaller offsets name a smaller one.

use crate::base::{limits, random};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub offset: u32,
    /// The greatest offset of a choice; a length has none.
    pub most: Option<u32>,
    /// The value at offset 0.
    pub least: i32,
    /// The greatest offset of a length, where the task states one.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Strategy {
    /// These offsets, and then zeros.
    Given(Vec<u32>),
    /// One length, or all of them, gets this offset.
    Long {
        which: Option<usize>,
        offset: u32,
        others: Choices,
    },
    /// Each length is long, and at least this offset, and they differ.
    Unequal {
        least: u32,
    },
    /// Each choice takes one of these values, where its range has any. All lengths get one offset.
    Aimed {
        values: Vec<i32>,
        length: u32,
        others: Others,
    },
    Random,
    /// A field that shows the task well.
    Typical,
    /// At random, with lengths that a pupil can walk by hand.
    Short,
}

/// How the choices are made beside a long length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choices {
    /// Each choice takes its landmark of this number, or else its last one.
    Alike(u32),
    /// One combination of landmarks: the first choice takes the number's lowest digit, and so on.
    Combination(u32),
    Random,
}

/// What a choice takes where it cannot take a value that is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Others {
    Least,
    Most,
    Random,
}

/// How far unequal lengths may be apart.
const SPREAD: u32 = 24;

/// The most values of one choice that are tried beside each long length.
pub const LANDMARKS: u32 = 4;

impl Draw {
    /// How many landmarks it has: none for a length.
    pub fn landmarks(self) -> Option<u32> {
        self.most.map(|most| landmarks(most).len() as u32)
    }
}

/// Every value of a small choice, such as a turn; the ends and the middle of a wide one.
fn landmarks(most: u32) -> Vec<u32> {
    if most < LANDMARKS {
        (0..=most).collect()
    } else {
        vec![0, most / 2, most]
    }
}

#[derive(Clone, Debug)]
pub struct Dice {
    strategy: Strategy,
    random: fastrand::Rng,
    lengths: usize,
    /// Which of a task's drawings to take, whatever the strategy.
    drawing: Option<u32>,
    pub draws: Vec<Draw>,
}

impl Dice {
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            random: fastrand::Rng::with_seed(seed),
            lengths: 0,
            drawing: None,
            draws: Vec::new(),
        }
    }

    pub fn on_drawing(self, drawing: u32) -> Self {
        Self {
            drawing: Some(drawing),
            ..self
        }
    }

    /// The index of one of several drawings, which have so many lengths each. A long or a typical
    /// field comes from one with the most: the others are special cases, such as a lone cell.
    pub fn choose_drawing(&mut self, lengths: &[usize]) -> u32 {
        let needed = match self.strategy {
            Strategy::Long { .. } | Strategy::Unequal { .. } | Strategy::Typical => {
                lengths.iter().max()
            }
            _ => None,
        };
        let suits = |&index: &u32| Some(&lengths[index as usize]) >= needed;
        let suitable: Vec<_> = (0..lengths.len() as u32).filter(suits).collect();
        let last = suitable.len() as u32 - 1;
        let chosen = suitable[self.choice(0, last).min(last) as usize];
        let offset = self.drawing.unwrap_or(chosen);
        self.draws.push(Draw {
            offset,
            most: Some(lengths.len() as u32 - 1),
            least: 0,
            limit: None,
        });
        offset
    }

    /// The offset of a choice among `least` and the `most` numbers after it.
    pub fn choose(&mut self, least: i32, most: u32) -> u32 {
        let offset = self.choice(least, most).min(most);
        self.draws.push(Draw {
            offset,
            most: Some(most),
            least,
            limit: None,
        });
        offset
    }

    /// The offset of a length, up to the stated limit if there is one.
    pub fn measure(&mut self, least: i32, limit: Option<u32>) -> u32 {
        let limit = limit.map(|limit| limit.min(limits::STATED_LENGTH));
        let offset = self
            .length()
            .min(limit.unwrap_or(limits::FIELD_SIDE as u32));
        self.draws.push(Draw {
            offset,
            most: None,
            least,
            limit,
        });
        offset
    }

    /// A choice that is 0 unless it is given, and that no enumeration raises.
    pub fn draw_given(&mut self, most: u32) -> u32 {
        let offset = match self.strategy {
            Strategy::Given(_) => self.choice(0, most).min(most),
            _ => 0,
        };
        self.draws.push(Draw {
            offset,
            most: Some(offset),
            least: 0,
            limit: None,
        });
        offset
    }

    fn choice(&mut self, least: i32, most: u32) -> u32 {
        match &mut self.strategy {
            Strategy::Given(offsets) => offsets.get(self.draws.len()).copied().unwrap_or(0),
            Strategy::Long {
                others: Choices::Alike(number),
                ..
            } => landmarks(most)
                .get(*number as usize)
                .copied()
                .unwrap_or(most),
            Strategy::Long {
                others: Choices::Combination(number),
                ..
            } => {
                let values = landmarks(most);
                let digit = *number % values.len() as u32;
                *number /= values.len() as u32;
                values[digit as usize]
            }
            Strategy::Aimed { values, others, .. } => {
                let offset = |&value: &i32| (value >= least).then(|| value.abs_diff(least));
                let offsets = values.iter().filter_map(offset);
                let offsets: Vec<_> = offsets.filter(|&offset| offset <= most).collect();
                match others {
                    _ if !offsets.is_empty() => {
                        offsets[random::index(&mut self.random, offsets.len())]
                    }
                    Others::Least => 0,
                    Others::Most => most,
                    Others::Random => self.random.u32(..=most),
                }
            }
            _ => self.random.u32(..=most),
        }
    }

    fn length(&mut self) -> u32 {
        let number = self.lengths;
        self.lengths += 1;
        match self.strategy {
            Strategy::Given(ref offsets) => offsets.get(self.draws.len()).copied().unwrap_or(0),
            Strategy::Long { which, offset, .. } if which.is_none_or(|long| long == number) => {
                offset
            }
            Strategy::Long {
                others: Choices::Random,
                ..
            } => self.random.u32(1..4),
            Strategy::Long { .. } => 0,
            Strategy::Unequal { least } => least + self.random.u32(..SPREAD),
            Strategy::Aimed { length, .. } => length,
            Strategy::Random => {
                let scale = [2, 5, 12, 25][random::index(&mut self.random, 4)];
                self.random.u32(..scale)
            }
            Strategy::Typical => [4, 2, 1][number.min(2)],
            Strategy::Short => self.random.u32(..4),
        }
    }
}
