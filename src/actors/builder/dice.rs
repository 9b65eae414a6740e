//! The numbers that pick one field of a family.
//!
//! A family asks for lengths and choices one by one. Each answer is kept as its offset from the
//! least lawful value, so a list of offsets names a field, and smaller offsets name a smaller one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub offset: u32,
    /// The greatest offset of a choice; a length has none.
    pub most: Option<u32>,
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
    Random,
    /// A field that shows the task well.
    Typical,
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
    pub draws: Vec<Draw>,
}

impl Dice {
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            random: fastrand::Rng::with_seed(seed),
            lengths: 0,
            draws: Vec::new(),
        }
    }

    /// The offset of a choice up to `most`, or without that of a length.
    pub fn draw(&mut self, most: Option<u32>) -> u32 {
        let offset = match most {
            Some(most) => self.choice(most).min(most),
            None => self.length().min(crate::base::limits::FIELD_SIDE as u32),
        };
        self.draws.push(Draw { offset, most });
        offset
    }

    /// A choice that is 0 unless it is given, and that no enumeration raises.
    pub fn draw_given(&mut self, most: u32) -> u32 {
        let offset = match self.strategy {
            Strategy::Given(_) => self.choice(most).min(most),
            _ => 0,
        };
        self.draws.push(Draw {
            offset,
            most: Some(offset),
        });
        offset
    }

    fn choice(&mut self, most: u32) -> u32 {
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
            Strategy::Random => {
                let scale = [2, 5, 12, 25][crate::base::random::index(&mut self.random, 4)];
                self.random.u32(..scale)
            }
            Strategy::Typical => [4, 2, 1][number.min(2)],
        }
    }
}
