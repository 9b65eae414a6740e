//! Places in a text.

/// A range of bytes in a source, on character boundaries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end.max(start) as u32,
        }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self::new(self.start(), last.end())
    }

    /// What lies between this span and a later one.
    pub fn until(self, next: Self) -> Self {
        Self::new(self.end(), next.start())
    }

    pub fn before(self) -> Self {
        Self {
            start: self.start,
            end: self.start,
        }
    }

    pub fn after(self) -> Self {
        Self {
            start: self.end,
            end: self.end,
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}
