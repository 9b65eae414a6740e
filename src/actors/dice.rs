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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choices {
    First,
    Last,
    Random,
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
        Self { strategy, random: fastrand::Rng::with_seed(seed), lengths: 0, draws: Vec::new() }
    }

    pub fn draw(&mut self, most: Option<u32>) -> u32 {
        let random = &mut self.random;
        let offset = match (&self.strategy, most) {
            (Strategy::Given(offsets), _) => offsets.get(self.draws.len()).copied().unwrap_or(0),
            (Strategy::Long { others: Choices::First, .. }, Some(_)) => 0,
            (Strategy::Long { others: Choices::Last, .. }, Some(most)) => most,
            (_, Some(most)) => random.u32(..=most),
            (&Strategy::Long { which, offset, .. }, None)
                if which.is_none_or(|which| which == self.lengths) =>
            {
                offset
            }
            (Strategy::Long { others: Choices::Random, .. }, None) => random.u32(1..4),
            (Strategy::Long { .. }, None) => 0,
            (Strategy::Random, None) => {
                let scale = [2, 5, 12, 25][random.usize(..4)];
                random.u32(..scale)
            }
            (Strategy::Typical, None) => [4, 2, 1][self.lengths.min(2)],
        };
        let offset = offset.min(most.unwrap_or(crate::limits::FIELD_SIDE as u32));
        self.lengths += usize::from(most.is_none());
        self.draws.push(Draw { offset, most });
        offset
    }
}
