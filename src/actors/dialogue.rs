//! The textbook's dialogue between the computer and an actor.

use crate::language::library::{Builtin, Value, Word};

/// The arguments as they stand in the dialogue, with their brackets.
pub fn arguments(builtin: &Builtin, values: &[Value]) -> String {
    if values.is_empty() {
        return String::new();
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
    let said = format!("{}{arguments}", builtin.name);
    Some(match (builtin.result, answer) {
        (_, None) => format!("{said} — отказ"),
        (Some(kind), Some(answer)) => format!("{said}? {}", Value::Word(answer).printed(kind)),
        (None, Some(_)) => said,
    })
}
