//! A run written down as on paper: its trace table, and its dialogue with the actors.

mod dialogue;
mod sheet;
mod tracer;

#[cfg(test)]
mod tests;

use std::cell::RefCell;

pub use dialogue::Dialogue;
pub use sheet::{Fill, setting};
use tracer::{Shared, Tapped, Tracer};

use crate::actors::field::Point;
use crate::base::diagnostic::ToDiagnostic;
use crate::base::limits;
use crate::base::russian::{clip, count};
use crate::language::eval::{Executable, Observer, RunFailure};
use crate::language::library::RuntimeError;
use crate::language::library::world::World;

/// Of a cell, as it is shown.
const CELL_WIDTH: usize = 44;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Condition,
    Variable {
        /// Absent for a global.
        algorithm: Option<String>,
        name: String,
    },
    Robot,
    Output,
}

impl Column {
    fn rank(&self) -> usize {
        match self {
            Self::Condition => 0,
            Self::Variable { .. } => 1,
            Self::Robot => 2,
            Self::Output => 3,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Value(String),
    /// One element of a table, such as `[2]`, and its value.
    Element(String, String),
    /// Several elements, or a value that is cut short. Nobody is asked to write these.
    Summary(String),
}

impl Cell {
    pub fn shown(&self) -> String {
        let text = match self {
            Self::Value(text) | Self::Summary(text) => text.clone(),
            Self::Element(index, value) => format!("{index} = {value}"),
        };
        clip(&text, CELL_WIDTH)
    }
}

/// What one step did. A step that calls an algorithm goes on in a further row after the call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// As the debugger counts them.
    pub step: u64,
    /// In the main file.
    pub line: usize,
    pub command: String,
    /// Calls in progress, beside the main algorithm.
    pub depth: usize,
    pub cells: Vec<(Column, Cell)>,
}

impl Row {
    pub fn cell(&self, column: &Column) -> Option<&Cell> {
        let own = self.cells.iter().find(|(own, _)| own == column);
        own.map(|(_, cell)| cell)
    }

    /// Its command, with a dot for each call in progress.
    pub fn indented(&self) -> String {
        const MOST_DOTS: usize = 6;
        match self.depth {
            depth if depth > MOST_DOTS => format!("·×{depth} {}", self.command),
            depth => "· ".repeat(depth) + &self.command,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Done,
    Failed(Box<RunFailure>),
    /// The run goes on, past the steps that were asked for or the input that is known.
    Unfinished,
    /// The run goes on, and no table can hold more of it.
    Full,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub ending: Ending,
    /// The lines that the run has read.
    pub input: Vec<String>,
    /// Where the Robot starts and ends.
    pub route: Option<(Point, Point)>,
    /// More variables have changed than it has columns for.
    lacks_columns: bool,
}

/// A cell of the field as a table names it: its column and its row, from 1.
pub fn place(cell: Point) -> String {
    format!("({}; {})", cell.x + 1, cell.y + 1)
}

impl Table {
    /// Has at most so many first steps. `run` runs the program with the world and the observer that
    /// it is given. What the program prints goes into the table, and not to `world`.
    pub fn record(
        program: &Executable,
        world: &mut dyn World,
        steps: u64,
        run: impl FnOnce(&mut dyn World, &mut dyn Observer) -> Option<Box<RunFailure>>,
    ) -> Self {
        let tracer = RefCell::new(Tracer::new(program, steps.min(limits::TRACE_STEPS)));
        let mut tapped = Tapped {
            world,
            tracer: &tracer,
        };
        let failure = run(&mut tapped, &mut Shared(&tracer));
        let mut table = tracer.into_inner().finish();
        table.ending = match failure {
            _ if table.ending != Ending::Done => table.ending,
            Some(failure) if failure.error == RuntimeError::Interrupted => Ending::Unfinished,
            Some(failure) => Ending::Failed(failure),
            None => Ending::Done,
        };
        table
    }

    pub fn last_step(&self) -> u64 {
        self.rows.last().map_or(0, |row| row.step)
    }

    pub fn heading(&self, column: &Column) -> String {
        let (algorithm, name) = match column {
            Column::Condition => return "Условие".into(),
            Column::Robot => return "Робот".into(),
            Column::Output => return "Вывод".into(),
            Column::Variable { algorithm, name } => (algorithm, name),
        };
        let is_namesake = |other: &Column| {
            other != column && matches!(other, Column::Variable { name: own, .. } if own == name)
        };
        match algorithm.as_deref() {
            Some(algorithm) if !algorithm.is_empty() && self.columns.iter().any(is_namesake) => {
                format!("{name} ({algorithm})")
            }
            _ => name.clone(),
        }
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|own| self.heading(own)).collect()
    }

    /// One for each column.
    pub fn texts(&self, row: &Row) -> Vec<String> {
        let text = |column| row.cell(column).map(Cell::shown).unwrap_or_default();
        self.columns.iter().map(text).collect()
    }

    /// How to read it.
    pub fn legend(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some((start, _)) = self.route.filter(|_| self.columns.contains(&Column::Robot)) {
            notes.push(format!(
                "Место Робота — это его столбец и строка, считая от левого верхнего угла. В начале это {}.",
                place(start)
            ));
        }
        if self.rows.iter().any(|row| row.depth > 0) {
            notes.push("Точка — ещё один вызов алгоритма, ← — возвращение из него.".into());
        }
        if self.lacks_columns {
            let most = limits::TRACE_VARIABLES;
            notes.push(format!("Показаны только первые {most} величин."));
        }
        notes
    }

    /// Why it ends, unless the program has simply ended.
    pub fn ending_in_words(&self) -> Option<String> {
        let steps = count(self.last_step() as usize, ["шаг", "шага", "шагов"]);
        match &self.ending {
            Ending::Done => None,
            Ending::Failed(failure) => {
                Some(format!("Отказ: {}.", failure.error.describe().message))
            }
            Ending::Unfinished => Some(format!("Здесь {steps}. Программа ещё не закончилась.")),
            Ending::Full => Some(format!(
                "Здесь {steps}: больше в таблицу не помещается. Программа ещё не закончилась."
            )),
        }
    }
}
