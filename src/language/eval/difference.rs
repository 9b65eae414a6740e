//! A false comparison in words, with the difference that the eye would miss.

use crate::base::spelling::is_russian;
use crate::language::library::Value;
use crate::language::sema::ir::Comparison;
use crate::language::types::Type;

/// `None` where words would add nothing to the answer.
pub fn describe(comparison: Comparison, left: &Value, right: &Value, kind: Type) -> Option<String> {
    let relation = match comparison {
        Comparison::Equal => "не равно",
        Comparison::NotEqual => "равно",
        Comparison::Less => "не меньше, чем",
        Comparison::Greater => "не больше, чем",
        Comparison::AtMost => "больше, чем",
        Comparison::AtLeast => "меньше, чем",
    };
    let shown = [left.shown(kind), right.shown(kind)];
    let words = format!("{} {relation} {}", shown[0], shown[1]);
    match kind {
        Type::Bool | Type::File => None,
        Type::Real if shown[0] == shown[1] && left.real() != right.real() => Some(format!(
            "{:?} {relation} {:?}: вещественные числа считаются приближённо",
            left.real(),
            right.real()
        )),
        Type::Text if comparison == Comparison::Equal => Some(format!(
            "{words}: {}",
            first_difference(left.chars(), right.chars())
        )),
        Type::Char if comparison == Comparison::Equal => {
            let [left, right] = [left.word().char(), right.word().char()];
            Some(format!(
                "символы разные: {} и {}",
                letter(left, right),
                letter(right, left)
            ))
        }
        _ => Some(words),
    }
}

fn first_difference(left: &[char], right: &[char]) -> String {
    match left.iter().zip(right).position(|(a, b)| a != b) {
        Some(index) => {
            let [a, b] = [left[index], right[index]];
            format!(
                "различаются {}-е символы, {} и {}",
                index + 1,
                letter(a, b),
                letter(b, a)
            )
        }
        None => format!("длины разные, {} и {}", left.len(), right.len()),
    }
}

/// Names the alphabet where the other letter is of the other one.
fn letter(own: char, other: char) -> String {
    let shown = Value::Word(own.into()).shown(Type::Char);
    if own.is_ascii_alphabetic() && is_russian(other) {
        format!("латинская {shown}")
    } else if is_russian(own) && other.is_ascii_alphabetic() {
        format!("русская {shown}")
    } else {
        shown
    }
}
