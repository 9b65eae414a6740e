//! The register as CSV for Russian Excel. Names stay text in it.

use crate::base::russian::clip;
use crate::teaching::marking::register::Register;

/// How the words begin with which a spreadsheet reads digits as a date, a time or a sum.
const UNITS: &str = "янв фев мар апр май мая июн июл авг сен окт ноя дек руб jan feb mar apr may jun jul aug sep oct nov dec";

/// An apostrophe keeps a spreadsheet from reading a formula, a date, or a number that it would
/// rewrite.
pub fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let is_plain_number = cell
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == cell);
    let lower = cell.to_lowercase();
    let is_unit = |word: &str| {
        ["", "e", "е", "г", "р", "am", "pm"].contains(&word)
            || (word.chars().count() < 10 && UNITS.split(' ').any(|unit| word.starts_with(unit)))
    };
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && lower.split(|c: char| !c.is_alphabetic()).all(is_unit);
    let is_truth = ["истина", "ложь", "true", "false"].contains(&lower.trim());
    format!(
        "{}{}",
        if is_formula || is_truth || (is_numeric && !is_plain_number) {
            "'"
        } else {
            ""
        },
        clip(cell, 1000)
    )
}

/// Russian Excel wants semicolons and a byte order mark. Numbers, such as 1,5, stand without
/// quotes, or they would be text.
pub fn csv_of(rows: &[Vec<String>]) -> Vec<u8> {
    let field = |cell: &String| {
        let is_number = !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || c == ',');
        if is_number {
            cell.clone()
        } else {
            format!("\"{}\"", cell.replace('"', "\"\""))
        }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().map(field)).join(";") + "\r\n";
    format!("\u{feff}{}", rows.iter().map(line).collect::<String>()).into_bytes()
}

impl Register<'_> {
    pub fn csv(&self) -> Vec<u8> {
        let mut grid = self.grid();
        for row in &mut grid {
            row[0] = as_text(&row[0]);
            if let Some(reason) = row.last_mut().filter(|_| self.has_reasons()) {
                *reason = as_text(reason);
            }
        }
        csv_of(&grid)
    }
}
