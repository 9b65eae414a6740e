//! Numbers that look random, and are the same in every release. A library's generator may change.

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn of_text(text: &str) -> Self {
        let mut dice = Self(0);
        for byte in text.bytes() {
            dice.0 = dice.roll() ^ u64::from(byte);
        }
        dice
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.roll() % count as u64) as usize
    }

    /// The list must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Removes one from a list that is not empty.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.remove(self.below(items.len()))
    }
}
