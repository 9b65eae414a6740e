//! Random choices that are the same on every platform.
//!
//! fastrand's own draw a `usize`, which gives other numbers where that has 32 bits.

use fastrand::Rng;

pub fn index(random: &mut Rng, length: usize) -> usize {
    random.u64(..length as u64) as usize
}

pub fn choice<T>(random: &mut Rng, mut items: Vec<T>) -> Option<T> {
    if items.is_empty() {
        return None;
    }
    Some(items.swap_remove(index(random, items.len())))
}

pub fn shuffle<T>(random: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, index(random, last + 1));
    }
}
