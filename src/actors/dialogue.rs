//! The textbook's dialogue between the computer and an actor.

use crate::base::russian::count;
use crate::language::library::{Builtin, Value, Word};

/// So many lines must repeat before the rest is folded. No exercise's dialogue is that long.
const SHOWN_REPEATS: usize = 200;
const LONGEST_PERIOD: usize = 50;

/// Folds a long run of repeats in a dialogue into one line.
#[derive(Default)]
pub struct RepeatFolding {
    /// The lines since the last look for a period.
    recent: Vec<String>,
    /// The lines that repeat; empty while nothing is folded.
    period: Vec<String>,
    folded: usize,
}

impl RepeatFolding {
    /// The lines to show now.
    pub fn add(&mut self, line: String) -> Vec<String> {
        if !self.period.is_empty() && self.period[self.folded % self.period.len()] == line {
            self.folded += 1;
            return Vec::new();
        }
        let mut shown = self.finish();
        shown.push(line.clone());
        self.recent.push(line);
        if self.recent.len() == SHOWN_REPEATS {
            let recent = std::mem::take(&mut self.recent);
            let repeats = |&length: &usize| recent[length..] == recent[..SHOWN_REPEATS - length];
            if let Some(length) = (1..=LONGEST_PERIOD).find(repeats) {
                self.period = recent[SHOWN_REPEATS - length..].to_vec();
            }
        }
        shown
    }

    /// What stands for the folded lines.
    pub fn finish(&mut self) -> Vec<String> {
        let period = std::mem::take(&mut self.period);
        let folded = std::mem::take(&mut self.folded);
        let mut shown = Vec::new();
        if folded == 0 {
            return shown;
        }
        if folded >= period.len() {
            let what = match period.len() {
                1 => "последняя строка повторяется".to_owned(),
                length => format!("последние строки (их {length}) повторяются"),
            };
            let times = count(folded / period.len(), ["раз", "раза", "раз"]);
            shown.push(format!("… {what} ещё {times} …"));
        }
        shown.extend_from_slice(&period[..folded % period.len()]);
        shown
    }
}

/// The arguments as they stand in the dialogue, with their brackets.
pub fn arguments(builtin: &Builtin, values: &[Value]) -> String {
    if values.is_empty() {
        return String::new();
    }
    if builtin.is_numbered {
        return format!(" {}", values[0].int());
    }
    let shown = values
        .iter()
        .zip(builtin.parameters)
        .map(|(value, &(_, kind))| value.shown(kind));
    format!("({})", shown.collect::<Vec<_>>().join(", "))
}

/// No answer means a refusal. A checker's questions are no part of the dialogue.
pub fn line(builtin: &Builtin, arguments: &str, answer: Option<Word>) -> Option<String> {
    if builtin.is_for_checkers() {
        return None;
    }
    let said = format!("{}{arguments}", builtin.stem());
    Some(match (builtin.result, answer) {
        (_, None) => format!("{said} — отказ"),
        (Some(kind), Some(answer)) => format!("{said}? {}", Value::Word(answer).printed(kind)),
        (None, Some(_)) => said,
    })
}
