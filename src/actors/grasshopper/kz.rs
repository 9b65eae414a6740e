//! KuMir's `.kz` file: a line each for the two jumps, the start, the two borders and the flags.

use std::ops::RangeInclusive;

use super::{Grasshopper, LINE_END, LONGEST_JUMP};
use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::source::Source;

/// A border beyond this switches both off.
pub const LAST_BORDER: i32 = 1000;

const CELLS: RangeInclusive<i32> = -LINE_END..=LINE_END;

#[derive(Clone, Copy)]
enum Line {
    Jumps,
    Start,
    Borders,
    Flags,
}

impl ToDiagnostic for Line {
    fn describe(&self) -> Diagnostic {
        let cells = format!("от -{LINE_END} до {LINE_END}");
        let expected = match self {
            Self::Jumps => format!("нужны длины двух прыжков, от 0 до {LONGEST_JUMP}"),
            Self::Start => format!("нужна начальная клетка, {cells}"),
            Self::Borders => "нужны левая и правая границы".into(),
            Self::Flags => format!("нужны клетки с флажками, {cells}"),
        };
        let message = format!("обстановка Кузнечика не прочитана: {expected}");
        Diagnostic::new(Code::F10, message).hint(
            "в файле четыре строки целых чисел: прыжки вперёд и назад, начало, две границы и флажки",
        )
    }
}

/// Absent unless all are in the range.
fn numbers(line: &str, range: RangeInclusive<i32>) -> Option<Vec<i32>> {
    // A word processor turns a minus into a dash.
    let line = line.replace(['−', '–'], "-");
    let before_comment = line.split(';').next()?;
    let words = before_comment.split(|c: char| c.is_whitespace() || c == ',');
    let number = |word: &str| word.parse().ok().filter(|number| range.contains(number));
    words.filter(|word| !word.is_empty()).map(number).collect()
}

pub fn read(source: &Source) -> Result<Grasshopper, Box<Diagnostic>> {
    let lines = source.text().lines().map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with(';')));
    let numbers_of = |line: Line, range| numbers(lines.get(line as usize)?, range);
    let refuse = |line: Line| match lines.get(line as usize) {
        Some(text) => Box::new(line.at(source.span_of(text))),
        None => Box::new(line.describe()),
    };

    let Some(&[forward, back]) = numbers_of(Line::Jumps, 0..=LONGEST_JUMP).as_deref() else {
        return Err(refuse(Line::Jumps));
    };
    let Some(&[start]) = numbers_of(Line::Start, CELLS).as_deref() else {
        return Err(refuse(Line::Start));
    };
    let borders = match numbers_of(Line::Borders, i32::MIN..=i32::MAX).as_deref() {
        Some(&[left, right]) if left < -LAST_BORDER || right > LAST_BORDER => None,
        Some(&[left, right]) if left <= right => Some([left, right]),
        _ => return Err(refuse(Line::Borders)),
    };
    let mut flags = Vec::new();
    // A long list may have been broken over lines.
    for text in &lines[Line::Flags as usize..] {
        flags.extend(numbers(text, CELLS).ok_or_else(|| Line::Flags.at(source.span_of(text)))?);
    }
    Ok(Grasshopper {
        forward,
        back,
        start,
        position: start,
        borders,
        flags: flags.into_iter().collect(),
        ..Grasshopper::default()
    })
}

pub fn write(grasshopper: &Grasshopper) -> String {
    let Grasshopper {
        forward,
        back,
        position,
        flags,
        ..
    } = grasshopper;
    let [left, right] = grasshopper.borders.unwrap_or([-LINE_END, LINE_END]);
    // KuMir loses the last flag of a file, so that one stands twice.
    let flags = Vec::from_iter(flags.iter().chain(flags.last()).map(i32::to_string));
    format!(
        "{forward} {back}\n{position}\n{left} {right}\n{}\n",
        flags.join(" ")
    )
}
