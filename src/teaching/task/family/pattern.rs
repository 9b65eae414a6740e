//! A family made of drawn fields whose columns and rows stretch.

use std::collections::BTreeMap;

use crate::actors::builder::Dice;
use crate::actors::field::{Direction, Field, Point};
use crate::base::diagnostic::{Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::teaching::task::{FieldGoal, TaskError};

/// How many times a column or a row may stand.
#[derive(Clone, Copy)]
struct Stretch {
    least: u32,
    most: Option<u32>,
}

pub struct Pattern {
    field: Field,
    /// For columns, then for rows, by their number from 0.
    stretches: [BTreeMap<i32, Stretch>; 2],
}

/// 0 for a line about a column, and 1 for one about a row.
fn axis(line: &str) -> Option<usize> {
    ["столбец", "строка"]
        .iter()
        .position(|word| line.trim_start().to_lowercase().starts_with(word))
}

fn read_stretch(line: &str) -> Option<(i32, Stretch)> {
    let words: Vec<_> = line
        .split(|c: char| c.is_whitespace() || c == ':')
        .filter(|word| !word.is_empty())
        .collect();
    let (number, least, most) = match words.get(1..)? {
        [number] => (number, "1", None),
        [number, "от", least] => (number, *least, None),
        [number, "от", least, "до", most] => {
            (number, *least, Some(most.parse::<u16>().ok()?.into()))
        }
        _ => return None,
    };
    let least = least.parse::<u16>().ok()?.into();
    Some((
        i32::from(number.parse::<u16>().ok()?) - 1,
        Stretch { least, most },
    ))
    .filter(|_| most.is_none_or(|most| most >= least))
}

impl Pattern {
    pub fn read(source: &Source, needs_goal: bool) -> SourceResult<Self> {
        let drawing: Vec<_> = source
            .text()
            .lines()
            .map(|line| if axis(line).is_some() { "" } else { line })
            .collect();
        let drawing = source.rewritten(&drawing.join("\n"));
        let field = Field::read(&drawing).map_err(|error| Rejection::new(&drawing, *error))?;
        let mut stretches = [BTreeMap::new(), BTreeMap::new()];
        for (line, axis) in source
            .text()
            .lines()
            .filter_map(|line| Some((line, axis(line)?)))
        {
            let refuse = |error: TaskError| Rejection::new(source, error.at(source.span_of(line)));
            let (number, stretch) =
                read_stretch(line).ok_or_else(|| refuse(TaskError::BadStretch))?;
            if !(0..[field.area().width(), field.area().height()][axis]).contains(&number) {
                return Err(refuse(TaskError::StretchOutside));
            }
            if stretch.least == 0 && number == [field.robot.x, field.robot.y][axis] {
                return Err(refuse(TaskError::RobotMayVanish));
            }
            stretches[axis].insert(number, stretch);
        }
        let goal = FieldGoal::new(field);
        let has_goal = goal.field.marked().chain(goal.finishes()).next().is_some();
        if needs_goal && !has_goal {
            let first_line = source
                .text()
                .trim_start()
                .lines()
                .next()
                .unwrap_or_default();
            return Err(Rejection::new(
                source,
                TaskError::NoGoal.at(source.span_of(first_line)),
            ));
        }
        Ok(Self {
            field: goal.field,
            stretches,
        })
    }

    /// The drawn column or row behind each stretched one.
    fn origins(&self, axis: usize, count: i32, dice: &mut Dice) -> Vec<i32> {
        let mut copies = |number| {
            self.stretches[axis].get(&number).map_or(1, |stretch| {
                let least = stretch.least;
                least
                    + match stretch.most {
                        Some(most) => dice.choose(least as i32, most - least),
                        None => dice.measure(least as i32, None),
                    }
            })
        };
        (0..count)
            .flat_map(|number| std::iter::repeat_n(number, copies(number) as usize))
            .collect()
    }

    pub fn stretched(&self, dice: &mut Dice) -> Option<Field> {
        let drawn = &self.field;
        let columns = self.origins(0, drawn.area().width(), dice);
        let rows = self.origins(1, drawn.area().height(), dice);
        let mut field = Field::new(columns.len() as i32, rows.len() as i32).ok()?;
        let origin = |cell: Point| {
            Some(Point::new(
                *columns.get(cell.x as usize)?,
                *rows.get(cell.y as usize)?,
            ))
        };
        for cell in field.area().cells() {
            let from = origin(cell)?;
            // No wall stands between two copies of one cell.
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| drawn.wall(from, side) && origin(cell.step(side)) != Some(from))
            {
                field.set_wall(cell, side, true);
            }
            field.set_painted(cell, drawn.is_painted(from));
            field.set_marked(cell, drawn.is_marked(from));
            let is_first_copy = [Direction::Left, Direction::Up]
                .iter()
                .all(|&side| origin(cell.step(side)) != Some(from));
            // The Robot stays in the first copy of its cell, and so does a letter beside it.
            if from != drawn.robot || is_first_copy {
                field.set_details(cell, drawn.details(from));
            }
            if from == drawn.robot && is_first_copy {
                field.robot = cell;
            }
        }
        Some(if drawn.has_border() {
            field.with_border()
        } else {
            field
        })
    }
}
