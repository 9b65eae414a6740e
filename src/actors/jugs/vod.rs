//! KuMir's `.vod` file: three lines of three numbers, for the sizes, the contents and the goals.

use std::num::IntErrorKind;

use super::Jugs;
use crate::base::diagnostic::{Code, Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::grouped;
use crate::base::source::{Source, Span};

/// What the line should have held.
struct BadLine(&'static str);

impl ToDiagnostic for BadLine {
    fn describe(&self) -> Diagnostic {
        let message = format!("обстановка Водолея не прочитана: нужны {}", self.0);
        Diagnostic::new(Code::F10, message).hint(format!(
            "в файле три строки: размеры сосудов, вода в них и цель; в каждой три целых числа от 0 \
             до {}",
            grouped(limits::JUG_SIZE)
        ))
    }
}

struct TooMuchWater;

impl ToDiagnostic for TooMuchWater {
    fn describe(&self) -> Diagnostic {
        let most = grouped(limits::JUG_SIZE);
        Diagnostic::new(Code::L07, format!("достигнут предел сосуда: {most} литров"))
    }
}

fn numbers(line: &str, span: Span, expected: &'static str) -> Result<[i32; 3], Box<Diagnostic>> {
    let too_much = || Box::new(TooMuchWater.at(span));
    let bad = || Box::new(BadLine(expected).at(span));
    let before_comment = line.split(';').next().unwrap_or_default();
    let words = before_comment
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty());
    let mut numbers = Vec::new();
    for word in words {
        match word.parse::<i32>().map_err(|error| *error.kind()) {
            Ok(number) if number > limits::JUG_SIZE as i32 => return Err(too_much()),
            Err(IntErrorKind::PosOverflow) => return Err(too_much()),
            Ok(number @ 0..) => numbers.push(number),
            _ => return Err(bad()),
        }
    }
    numbers.try_into().map_err(|_| bad())
}

pub fn read(source: &Source) -> Result<Jugs, Box<Diagnostic>> {
    let lines = source.text().lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(';'));
    let mut next = |expected| match lines.next() {
        Some(line) => numbers(line, source.span_of(line), expected),
        None => Err(Box::new(BadLine(expected).describe())),
    };
    let sizes = next("размеры трёх сосудов")?;
    let levels = next("три числа: сколько воды в сосудах")?;
    // KuMir takes the first goal for all the jugs.
    let [goal, ..] = next("три числа с целью")?;
    Ok(Jugs {
        sizes,
        levels,
        goal,
    })
}

pub fn write(jugs: &Jugs) -> String {
    let line = |numbers: [i32; 3]| numbers.map(|number| number.to_string()).join(" ") + "\n";
    [jugs.sizes, jugs.levels, [jugs.goal; 3]].map(line).concat()
}
