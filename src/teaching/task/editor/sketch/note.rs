//! A sketch as the lines of a comment in its task's file. `docs/task-editor.md` describes them.

use std::fmt;

use super::length::{Decision, Place, Rule};
use super::{Figure, Reading, Sketch, sheet};
use crate::actors::field::{Area, Field, Point};
use crate::base::limits;
use crate::base::source::Source;
use crate::teaching::task::editor::numbers;
use crate::teaching::task::pattern::Axis;

const FIRST_LINE: &str = "По этому рисунку редактор задач построил разделы [поле].";
const READINGS: [(Reading, &str); 5] = [
    (Reading::Walls, "длины стен"),
    (Reading::Lines, "столбцы и строки"),
    (Reading::Repeats, "число повторов"),
    (Reading::Mixed, "число и порядок"),
    (Reading::Nothing, "ничего"),
];
const WAYS: [&str; 2] = ["вправо", "вниз"];
const WITH_ROBOT: &str = ", Робот в любом месте";

fn read_decision(axis: Axis, line: &str) -> Option<Decision> {
    let (place, rule) = line.split_once(": ")?;
    let is_small = |own: &Vec<i32>| own.iter().all(|at| (0..=limits::SKETCH_SIDE).contains(at));
    let (start, end, line) = match Some(numbers(place)).filter(is_small)?[..] {
        [start, end] => (start, end, None),
        [start, end, line] => (start, end, Some(line)),
        _ => return None,
    };
    let number = numbers(rule).first().and_then(|&own| own.try_into().ok());
    Some(Decision {
        place: Place {
            axis,
            start,
            end,
            line,
        },
        rule: match number {
            None => Rule::AsDrawn,
            Some(least) if rule.starts_with("от") => {
                Rule::From(u16::min(least, limits::SKETCH_SIDE as u16))
            }
            Some(group) => Rule::Tied(group),
        },
        holds_robot: rule.ends_with(WITH_ROBOT),
    })
}

impl Sketch {
    /// Absent where the text is no sketch.
    pub fn read(text: &str) -> Option<Self> {
        let mut lines = text.strip_prefix(FIRST_LINE)?.trim_start().lines();
        let [width, height, x, y] = numbers(lines.next()?)[..] else {
            return None;
        };
        let is_small = |number: &i32| (-1..=limits::SKETCH_SIDE).contains(number);
        if ![width, height, x, y].iter().all(is_small) {
            return None;
        }
        let (mut reading, mut decisions, mut drawing) = (None, Vec::new(), String::new());
        for line in lines {
            let way = WAYS.iter().position(|way| line.starts_with(way));
            if let Some(name) = line.strip_prefix("меняется: ") {
                reading = Some(READINGS.iter().find(|own| own.1 == name)?.0);
            } else if let Some(way) = way {
                decisions.push(read_decision(Axis::ALL[way], line)?);
            } else {
                drawing += &format!("{line}\n");
            }
        }
        decisions.truncate(limits::SKETCH_DECISIONS);
        let field = Field::read(&Source::new("", &drawing)).ok()?;
        let figure = Figure::of(&field).moved(Point::new(x, y));
        let last = Point::new(width - 1, height - 1);
        let room = Area::of(Point::default()).including(last).grown(1);
        let fits = room.contains(figure.area().first) && room.contains(figure.area().last);
        Some(Self {
            sheet: sheet(&figure, last).ok().filter(|_| fits)?,
            reading,
            decisions,
        })
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (figure, sheet) = (self.figure(), self.sheet.area());
        let (width, height, Point { x, y }) = (sheet.width(), sheet.height(), figure.area().first);
        writeln!(f, "{FIRST_LINE}\nлист {width} на {height}, угол {x} {y}")?;
        if let Some(pattern) = figure.in_corner().pattern() {
            write!(f, "{pattern}")?;
        }
        if let Some((_, name)) = READINGS.iter().find(|own| Some(own.0) == self.reading) {
            writeln!(f, "меняется: {name}")?;
        }
        for decision in &self.decisions {
            let Place { start, end, .. } = decision.place;
            write!(
                f,
                "{} с {start} до {end}",
                WAYS[decision.place.axis as usize]
            )?;
            if let Some(line) = decision.place.line {
                write!(f, " по линии {line}")?;
            }
            match decision.rule {
                Rule::From(least) => write!(f, ": от {least}")?,
                Rule::AsDrawn => write!(f, ": как на рисунке")?,
                Rule::Tied(group) => write!(f, ": общая длина {group}")?,
            }
            writeln!(f, "{}", if decision.holds_robot { WITH_ROBOT } else { "" })?;
        }
        Ok(())
    }
}
