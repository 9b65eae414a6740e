//! What a run has printed.
//!
//! Every run of a session prints the same, so the text is kept once, and a moment knows only how
//! much of it there was.

use std::sync::{Arc, Mutex};

use super::locked;
use crate::base::limits::{FILE_BYTES, MEGABYTE};

/// Of an output longer than a file may be, so much of the end is kept too.
const END_BYTES: usize = MEGABYTE / 16;
const GAP: &str = "\n… здесь пропущена часть вывода: он слишком длинный …\n";

#[derive(Clone, Debug, Default)]
pub struct Output {
    shared: Arc<Mutex<String>>,
    /// The part of the shared text that has been printed by now.
    bytes: usize,
    /// What came once that was full.
    overflow: String,
    has_gap: bool,
}

/// At most so many last bytes. They start with a whole line, or else with a whole word.
fn end_of(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let end = &text[text.ceil_char_boundary(text.len() - bytes)..];
    let first_half = &end[..end.floor_char_boundary(bytes / 2)];
    let separator = first_half.find('\n').or(first_half.find(' '));
    &end[separator.map_or(0, |at| at + 1)..]
}

impl Output {
    pub(super) fn write(&mut self, text: &str) {
        if self.overflow.is_empty() && self.bytes + text.len() <= FILE_BYTES {
            let mut shared = locked(&self.shared);
            if shared.len() == self.bytes {
                shared.push_str(text);
            }
            self.bytes += text.len();
            return;
        }
        self.overflow += text;
        if self.overflow.len() > 2 * END_BYTES {
            self.overflow = end_of(&self.overflow, END_BYTES).to_owned();
            self.has_gap = true;
        }
    }

    fn start<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        read(locked(&self.shared).get(..self.bytes).unwrap_or_default())
    }

    pub fn whole(&self) -> String {
        let gap = if self.has_gap { GAP } else { "" };
        self.start(|start| [start, gap, &self.overflow].concat())
    }

    /// At most so many last bytes, and whether anything came before them.
    pub fn end(&self, bytes: usize) -> (String, bool) {
        let start = if self.has_gap {
            String::new()
        } else {
            self.start(|start| end_of(start, bytes).to_owned())
        };
        let end = end_of(&(start + &self.overflow), bytes).to_owned();
        let is_cut = end.len() < self.bytes + self.overflow.len();
        (end, is_cut)
    }

    /// What a copy takes.
    pub(super) fn own_bytes(&self) -> usize {
        self.overflow.len()
    }
}

impl PartialEq for Output {
    fn eq(&self, other: &Self) -> bool {
        self.whole() == other.whole()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_starts_with_a_whole_line_or_word() {
        let mut output = Output::default();
        output.write("раз\n10 200 3000 40000");
        assert_eq!(output.end(100), (output.whole(), false));
        assert_eq!(output.end(19), ("10 200 3000 40000".into(), true));
        assert_eq!(output.end(13), ("3000 40000".into(), true));
    }

    #[test]
    fn a_flood_keeps_its_start_and_its_end_and_says_so() {
        let mut output = Output::default();
        output.write("начало\n");
        let line = "я".repeat(5000) + "\n";
        for _ in 0..2000 {
            output.write(&line);
        }
        output.write("конец");
        let whole = output.whole();
        assert!(
            whole.starts_with("начало\n") && whole.contains(GAP) && whole.ends_with("я\nконец")
        );
        assert!(whole.len() < FILE_BYTES + MEGABYTE);
        assert_eq!(output.end(12), ("конец".into(), true));
    }
}
