//! The text of a typed answer: a line `label: value` for each blank. A value may go on in further
//! lines, and a text with no label at all is read as a whole.

use super::blanks::ANSWER;
use super::{Blank, Problem};
use crate::base::limits;
use crate::base::spelling::folded;

const SET: &str = "Набор чисел";

/// One form for the ways in which a label may be typed again.
pub fn plain(label: &str) -> String {
    folded(label).replace(|c: char| c.is_whitespace() || c == ',', "")
}

fn set_on(line: &str) -> Option<u32> {
    let (label, number) = line.split_once(':')?;
    let set = number.trim().parse().ok()?;
    (plain(label) == plain(SET) && set <= limits::NUMBER_SETS).then_some(set)
}

/// The set of numbers that an answer says it is for.
pub fn set_in(answer: &str) -> Option<u32> {
    answer.lines().find_map(set_on)
}

/// An answer, cut at its labels.
pub struct Filled {
    /// One for each blank.
    pub values: Vec<String>,
    /// What stands under no blank's label.
    pub loose: String,
    /// Some blank has two different values.
    pub has_clash: bool,
}

impl Problem {
    pub(super) fn read(&self, answer: &str) -> Filled {
        let labels: Vec<_> = self.blanks.iter().map(|own| plain(&own.label)).collect();
        // Each with the index of its blank.
        let mut entries = vec![(None, String::new())];
        // A starting file opens with its heading and its statement as comments.
        let is_comment = |line: &&str| line.trim().is_empty() || line.starts_with('|');
        for line in answer.lines().skip_while(is_comment) {
            let (label, value) = line.split_once(':').unwrap_or_default();
            let label = plain(label);
            let blank = labels.iter().position(|own| *own == label);
            if blank.is_some() || label == plain(ANSWER) {
                entries.push((blank, value.to_owned()));
            } else if let (None, Some((_, text))) = (set_on(line), entries.last_mut()) {
                // `write` indents further lines, and marks one that would read as a label.
                *text += "\n";
                *text += line
                    .strip_prefix("  > ")
                    .or(line.strip_prefix("  "))
                    .unwrap_or(line);
            }
        }

        let mut filled = Filled {
            values: vec![String::new(); labels.len()],
            loose: String::new(),
            has_clash: false,
        };
        for (blank, text) in entries {
            let text = text.trim();
            match blank.map(|index| &mut filled.values[index]) {
                _ if text.is_empty() => {}
                None => filled.loose += &format!("{text}\n"),
                Some(value) => {
                    filled.has_clash |= !value.is_empty() && value != text;
                    *value = text.into();
                }
            }
        }
        filled
    }

    /// What a form shows in its blanks.
    pub fn values(&self, answer: &str) -> Vec<String> {
        let mut filled = self.read(answer);
        if let Some(last) = filled.values.last_mut().filter(|own| own.is_empty()) {
            *last = filled.loose.trim().into();
        }
        filled.values
    }

    /// The answer that has these values, as far as there are any.
    pub fn write(&self, values: &[String]) -> String {
        let mut text = match self.set {
            0 => String::new(),
            set => format!("{SET}: {set}\n"),
        };
        for (index, blank) in self.blanks.iter().enumerate() {
            let mut lines = values.get(index).map_or("", |own| own.trim()).lines();
            text += &format!("{}: {}\n", blank.label, lines.next().unwrap_or_default());
            for line in lines {
                let is_marked = line.contains(':') || line.starts_with("> ");
                text += &format!("  {}{line}\n", if is_marked { "> " } else { "" });
            }
        }
        text
    }

    /// A right answer.
    pub fn key(&self) -> String {
        self.write(&Vec::from_iter(self.blanks.iter().map(Blank::key_text)))
    }
}
