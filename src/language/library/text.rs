//! Strings: indexed in constant time, sliced without copying, and changed in place when unshared.

use std::cell::Cell;
use std::ops::{Deref, Range};
use std::rc::Rc;

thread_local! {
    /// Bytes of all strings alive on this thread. A run never leaves its thread.
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
}

#[derive(Debug)]
struct Buffer(Vec<char>);

impl Buffer {
    const OVERHEAD: usize = 64;

    fn new(chars: Vec<char>) -> Rc<Self> {
        let buffer = Self(chars);
        LIVE_BYTES.set(LIVE_BYTES.get() + buffer.bytes());
        Rc::new(buffer)
    }

    fn bytes(&self) -> usize {
        Self::OVERHEAD + self.0.capacity() * size_of::<char>()
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get().saturating_sub(self.bytes()));
    }
}

#[derive(Clone, Debug)]
pub struct Text {
    buffer: Rc<Buffer>,
    start: u32,
    end: u32,
}

impl Text {
    pub fn live_bytes() -> usize {
        LIVE_BYTES.get()
    }

    /// `range` lies within the text.
    #[inline]
    pub fn into_slice(self, range: Range<usize>) -> Self {
        Self {
            buffer: self.buffer,
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
        }
    }

    /// Changes the text without copying it, if nothing shares it and it has room.
    #[inline]
    pub fn try_splice(&mut self, range: Range<usize>, new: &[char]) -> bool {
        let start = self.start as usize;
        let end = self.end as usize;
        let Some(Buffer(chars)) = Rc::get_mut(&mut self.buffer) else {
            return false;
        };
        if range.len() == new.len() {
            chars[start + range.start..start + range.end].copy_from_slice(new);
        } else if start + range.end == end && start + range.start + new.len() <= chars.capacity() {
            chars.truncate(start + range.start);
            chars.extend_from_slice(new);
            self.end = chars.len() as u32;
        } else {
            return false;
        }
        true
    }

    /// Becomes `line` and a line end, in its old buffer if nothing shares that and it has room.
    pub fn set_line(&mut self, line: &str) {
        let letters = line.chars().chain(['\n']);
        match Rc::get_mut(&mut self.buffer) {
            Some(Buffer(chars)) if line.len() < chars.capacity() => {
                chars.clear();
                chars.extend(letters);
                self.start = 0;
                self.end = chars.len() as u32;
            }
            _ => {
                let mut chars = Vec::with_capacity(line.len() + 1);
                chars.extend(letters);
                *self = chars.into();
            }
        }
    }

    /// A new text of the parts, with room for `capacity` characters.
    pub fn joined(parts: &[&[char]], capacity: usize) -> Self {
        let mut chars = Vec::with_capacity(capacity);
        for part in parts {
            chars.extend_from_slice(part);
        }
        chars.into()
    }
}

impl Deref for Text {
    type Target = [char];

    #[inline(always)]
    fn deref(&self) -> &[char] {
        &self.buffer.0[self.start as usize..self.end as usize]
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl From<Vec<char>> for Text {
    fn from(chars: Vec<char>) -> Self {
        Self {
            start: 0,
            end: chars.len() as u32,
            buffer: Buffer::new(chars),
        }
    }
}

impl FromIterator<char> for Text {
    fn from_iter<I: IntoIterator<Item = char>>(chars: I) -> Self {
        Vec::from_iter(chars).into()
    }
}

impl Default for Text {
    fn default() -> Self {
        Vec::new().into()
    }
}
