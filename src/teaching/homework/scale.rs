//! Turns points into a five-point mark.

use serde::{Deserialize, Serialize};

/// The least percentages of the points for a 5, a 4 and a 3.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scale([u32; 3]);

impl Default for Scale {
    fn default() -> Self {
        Self([85, 65, 40])
    }
}

impl Scale {
    pub fn new(percents @ [five, four, three]: [u32; 3]) -> Option<Self> {
        (five <= 100 && five > four && four > three).then_some(Self(percents))
    }

    pub fn percents(self) -> [u32; 3] {
        self.0
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let numbers = text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty());
        let numbers: Vec<u32> = numbers.map(str::parse).collect::<Result<_, _>>().ok()?;
        match numbers[..] {
            [5, five, 4, four, 3, three] => Self::new([five, four, three]),
            _ => None,
        }
    }

    pub fn describe(self) -> String {
        let [five, four, three] = self.0;
        format!("5 от {five}%, 4 от {four}%, 3 от {three}%")
    }

    /// The five-point mark.
    pub fn grade(self, points: f64, most: u32) -> u8 {
        let reached = self
            .0
            .iter()
            .filter(|&&least| points * 100.0 >= f64::from(least * most));
        2 + reached.count() as u8
    }
}
