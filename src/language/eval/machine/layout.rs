//! A table's elements lie on a stack; the table's slots say where, and within which bounds.

use super::Machine;
use crate::language::library::Word;
use crate::language::sema::ir::TABLE_SLOTS;

#[derive(Clone, Copy, Default)]
pub struct Dimension {
    pub low: i32,
    pub length: u32,
    pub stride: u32,
}

impl Dimension {
    pub fn high(self) -> i64 {
        i64::from(self.low) + i64::from(self.length) - 1
    }
}

/// A table's slots, unpacked. A parameter may see only a part of its storage.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub dimensions: [Dimension; 3],
    /// The address of the element with the lowest indices.
    pub first: u32,
    /// The whole storage; empty until the table is created.
    pub start: usize,
    pub size: usize,
}

impl Layout {
    pub fn read(machine: &Machine, slot: usize) -> Self {
        Self::unpack(machine.words_at(slot))
    }

    /// The slots of a call that has only just begun have no value yet, and give an empty table.
    pub fn unpack(slots: &[Word]) -> Self {
        let is_set = |words: &&[Word; TABLE_SLOTS]| words[5] != Word::UNSET;
        let Some(words) = slots.first_chunk().filter(is_set) else {
            return Self::default();
        };
        let dimension = |bounds: Word, stride| Dimension {
            low: bounds.int(),
            length: bounds.high(),
            stride,
        };
        let dimensions = [
            dimension(words[0], words[1].high()),
            dimension(words[2], words[3].low()),
            dimension(words[4], 1),
        ];
        Self {
            dimensions,
            first: words[1].low(),
            start: words[5].low() as usize,
            size: words[5].high() as usize,
        }
    }

    /// What one dimension needs comes first, so that its element is found in two words.
    pub fn write(&self, machine: &mut Machine, slot: usize) {
        let [a, b, c] = self.dimensions;
        let bounds =
            |dimension: Dimension| Word::pair(dimension.low.cast_unsigned(), dimension.length);
        let storage = Word::pair(self.start as u32, self.size as u32);
        let words = [
            bounds(a),
            Word::pair(self.first, a.stride),
            bounds(b),
            Word::pair(b.stride, 0),
            bounds(c),
            storage,
        ];
        machine.words_at_mut(slot)[..TABLE_SLOTS].copy_from_slice(&words);
    }

    /// The same view of a copy of the storage.
    pub fn moved_to(self, start: usize) -> Self {
        Self {
            first: (self.first as usize - self.start + start) as u32,
            start,
            ..self
        }
    }

    /// The lowest and the highest index of each dimension.
    pub fn bounds(self, dimensions: usize) -> Vec<(i64, i64)> {
        let used = self.dimensions[..dimensions].iter();
        used.map(|dimension| (dimension.low.into(), dimension.high()))
            .collect()
    }

    /// The visible elements, row by row.
    pub fn addresses(self, dimensions: usize) -> impl Iterator<Item = usize> {
        let count = self.dimensions[..dimensions]
            .iter()
            .map(|dimension| dimension.length as usize)
            .product();
        (0..count).map(move |mut number| {
            let mut address = self.first as usize;
            for dimension in self.dimensions[..dimensions].iter().rev() {
                address += number % dimension.length as usize * dimension.stride as usize;
                number /= dimension.length as usize;
            }
            address
        })
    }
}
