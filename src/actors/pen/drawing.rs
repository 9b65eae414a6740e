//! What has been drawn. A copy shares nearly all of it, since the debugger keeps many.

use std::sync::Arc;

use geo_types::Coord;

use crate::language::library::Colour;

const CHUNK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub from: Coord,
    pub to: Coord,
    pub colour: Colour,
    /// The pen was lowered just before it.
    pub starts_run: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Its lower left corner.
    pub at: Coord,
    pub width: f64,
    pub text: Arc<str>,
    pub colour: Colour,
}

impl Caption {
    /// Letters are a little taller than wide.
    pub fn height(&self) -> f64 {
        self.width / self.text.chars().count().max(1) as f64 / 0.6
    }
}

/// A list that only grows.
#[derive(Clone, Debug)]
pub struct SharedList<T> {
    full: Vec<Arc<[T]>>,
    last: Vec<T>,
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self {
            full: Vec::new(),
            last: Vec::new(),
        }
    }
}

impl<T> SharedList<T> {
    fn push(&mut self, item: T) {
        if self.last.len() == CHUNK {
            self.full.push(std::mem::take(&mut self.last).into());
        }
        self.last.push(item);
    }

    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.last.len()
    }

    pub fn is_empty(&self) -> bool {
        self.last.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.since(0)
    }

    /// All but so many first items.
    pub fn since(&self, count: usize) -> impl Iterator<Item = &T> {
        let chunks = (count / CHUNK).min(self.full.len());
        let full = self.full[chunks..].iter().flat_map(|chunk| chunk.iter());
        full.chain(&self.last).skip(count - chunks * CHUNK)
    }

    /// Of a copy.
    fn bytes(&self) -> usize {
        size_of_val(&self.full[..]) + size_of_val(&self.last[..])
    }
}

/// A rectangle of the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Coord,
    pub max: Coord,
}

impl Bounds {
    pub fn including(self, point: Coord) -> Self {
        Self {
            min: Coord {
                x: self.min.x.min(point.x),
                y: self.min.y.min(point.y),
            },
            max: Coord {
                x: self.max.x.max(point.x),
                y: self.max.y.max(point.y),
            },
        }
    }

    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    pub fn longer_side(self) -> f64 {
        self.width().max(self.height())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub segments: SharedList<Segment>,
    pub captions: SharedList<Caption>,
    /// With the origin.
    pub bounds: Bounds,
}

impl Drawing {
    pub fn add_segment(&mut self, segment: Segment) {
        self.bounds = self.bounds.including(segment.from).including(segment.to);
        self.segments.push(segment);
    }

    pub fn add_caption(&mut self, caption: Caption) {
        let corner = caption.at
            + Coord {
                x: caption.width,
                y: caption.height(),
            };
        self.bounds = self.bounds.including(caption.at).including(corner);
        self.captions.push(caption);
    }

    pub fn is_empty(&self) -> bool {
        self.segments.is_empty() && self.captions.is_empty()
    }

    /// Of a copy.
    pub fn bytes(&self) -> usize {
        self.segments.bytes() + self.captions.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_from_any_item_on() {
        let mut list = SharedList::default();
        for length in 0..=2 * CHUNK + 1 {
            for count in [0, length / 2, length.saturating_sub(1), length] {
                assert!(list.since(count).copied().eq(count..length));
            }
            list.push(length);
        }
    }
}
