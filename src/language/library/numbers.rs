//! Numbers and logical values to text and back, as KuMir 2 does it.

use super::{COLOURS, Word};
use crate::language::types::Type;

/// Fourteen significant digits; an exponent from a million up and below 0.0001.
pub fn real(value: f64) -> String {
    let scientific = format!("{:.13e}", value + 0.0);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    if (-4..6).contains(&exponent) {
        let fixed = format!("{:.*}", (13 - exponent) as usize, value + 0.0);
        let fixed = fixed.trim_end_matches('0');
        format!("{fixed}{}", if fixed.ends_with('.') { "0" } else { "" })
    } else {
        format!(
            "{}e{exponent:+03}",
            mantissa.trim_end_matches('0').trim_end_matches('.')
        )
    }
}

pub fn parse_int(text: &str) -> Option<i32> {
    if let Ok(decimal) = text.parse() {
        return Some(decimal);
    }
    match text.split_once('$') {
        Some((sign @ ("" | "+" | "-"), digits)) if !digits.starts_with(['+', '-']) => {
            i32::from_str_radix(&format!("{sign}{digits}"), 16).ok()
        }
        _ => None,
    }
}

pub fn parse_real(text: &str) -> Option<f64> {
    text.replace(['е', 'Е'], "e")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

pub fn parse_bool(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "да" | "истина" | "true" | "yes" | "1" => Some(true),
        "нет" | "ложь" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub fn parse(text: &str, kind: Type) -> Option<Word> {
    match kind {
        Type::Int => parse_int(text).map(Word::from),
        Type::Real => parse_real(text).map(Word::from),
        Type::Bool => parse_bool(text).map(Word::from),
        Type::Colour => COLOURS.find_meant(text)?.value(),
        Type::Char | Type::Text | Type::File => None,
    }
}
