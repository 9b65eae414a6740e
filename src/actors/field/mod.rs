//! The Robot's field: cells, walls and paint, and its two file formats.
//!
//! A field is a drawn rectangle. Without a border, an endless empty plane lies around it.

mod drawing;
mod error;
mod fil;
mod geometry;
mod maze;
mod symmetry;

#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, HashSet};

pub use drawing::Places;
pub use error::{FieldError, FieldLimit, NoSuchCell};
pub use geometry::{Area, Direction, Point};
pub use maze::Maze;
pub use symmetry::Symmetry;

use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::limits;
use crate::base::source::Source;

/// The four lowest bits of a cell are its walls, by [`Direction::bit`].
const PAINTED: u8 = 16;
const MARKED: u8 = 32;

/// What few cells have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Details {
    pub upper: Option<char>,
    pub lower: Option<char>,
    pub radiation: f64,
    pub temperature: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    width: i32,
    height: i32,
    bordered: bool,
    /// The rectangle and a ring around it, which sees the outer walls from outside.
    cells: Vec<u8>,
    painted_afar: HashSet<Point>,
    details: BTreeMap<Point, Details>,
    pub robot: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldFormat {
    Fil,
    Drawing,
}

impl FieldFormat {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "fil" => Some(Self::Fil),
            "field" => Some(Self::Drawing),
            _ => None,
        }
    }
}

impl Default for Field {
    /// The field that KuMir starts with.
    fn default() -> Self {
        Self::blank(7, 7).with_border()
    }
}

impl Field {
    fn blank(width: i32, height: i32) -> Self {
        let cells = vec![0; (width as usize + 2) * (height as usize + 2)];
        Self {
            width,
            height,
            bordered: false,
            cells,
            painted_afar: Default::default(),
            details: Default::default(),
            robot: Point::default(),
        }
    }

    /// An empty field without a border.
    pub fn new(width: i32, height: i32) -> Result<Self, FieldLimit> {
        let fits = |side| (1..=limits::FIELD_SIDE as i32).contains(&side);
        if fits(width) && fits(height) {
            Ok(Self::blank(width, height))
        } else {
            Err(FieldLimit::Size)
        }
    }

    pub fn with_border(mut self) -> Self {
        for (cell, side) in self.area().outline() {
            self.set_wall(cell, side, true);
        }
        Self {
            bordered: true,
            ..self
        }
    }

    pub fn without_border(mut self) -> Self {
        if std::mem::take(&mut self.bordered) {
            for (cell, side) in self.area().outline() {
                self.set_wall(cell, side, false);
            }
        }
        self
    }

    /// Reads either format, whatever the file is called.
    pub fn read(source: &Source) -> Result<Self, Box<Diagnostic>> {
        Self::read_any(source, false).map(|(field, _)| field)
    }

    /// Reads a task's drawing.
    pub fn read_with_places(source: &Source) -> Result<(Self, Places), Box<Diagnostic>> {
        Self::read_any(source, true)
    }

    /// A task's drawing, without its stretches.
    pub fn draw_with_places(&self, places: &Places) -> String {
        drawing::draw(self, places)
    }

    fn read_any(source: &Source, is_in_task: bool) -> Result<(Self, Places), Box<Diagnostic>> {
        if let Some(line) = content_lines(source).find(|line| is_from_picture(line)) {
            return Err(FieldError::Picture.at(source.span_of(line)).into());
        }
        match content_lines(source).next().map(str::trim_start) {
            Some(line) if !line.starts_with(|c: char| c.is_ascii_digit()) => {
                drawing::read(source, is_in_task)
            }
            _ => {
                let field = fil::read(source)?;
                let places = Places::of(&field);
                Ok((field, places))
            }
        }
    }

    /// Fails where the Robot or its paint has gone further than a file can hold.
    pub fn write(&self, format: FieldFormat) -> Result<String, FieldLimit> {
        let mut area = self.extent();
        // KuMir's field always has a border, which must not swallow a wall that stands on the edge.
        if format == FieldFormat::Fil
            && !self.bordered
            && area.outline().any(|(cell, side)| self.wall(cell, side))
        {
            area = area.grown(1);
        }
        let whole = self.cut(area)?;
        Ok(match format {
            FieldFormat::Fil => fil::write(&whole),
            FieldFormat::Drawing => drawing::write(&whole),
        })
    }

    /// The field whose drawn rectangle is `area` of this one.
    pub fn cut(&self, area: Area) -> Result<Self, FieldLimit> {
        let mut field = Self::new(area.width(), area.height())?;
        let old_border = |cell: Point, side| {
            self.bordered && self.area().contains(cell) != self.area().contains(cell.step(side))
        };
        for cell in area.cells() {
            let moved = cell - area.first;
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| self.wall(cell, side) && !old_border(cell, side))
            {
                field.set_wall(moved, side, true);
            }
            field.set_painted(moved, self.is_painted(cell));
            field.set_marked(moved, self.is_marked(cell));
            field.set_details(moved, self.details(cell));
        }
        field.robot = area.clamp(self.robot) - area.first;
        Ok(if self.bordered {
            field.with_border()
        } else {
            field
        })
    }

    /// The drawn rectangle.
    pub fn area(&self) -> Area {
        Area {
            first: Point::default(),
            last: Point::new(self.width - 1, self.height - 1),
        }
    }

    /// The drawn rectangle, the Robot and all paint.
    pub fn extent(&self) -> Area {
        self.painted()
            .fold(self.area().including(self.robot), Area::including)
    }

    /// The drawn rectangle without the empty row or column that it may have on each side.
    pub fn occupied(&self) -> Area {
        let mut area = self.area();
        for outward in Direction::ALL {
            let inward = outward.opposite();
            let is_empty = |cell: Point| {
                // A wall on the inner side is seen from the next cell too.
                let mut sides = Direction::ALL.into_iter().filter(|&side| side != inward);
                !sides.any(|side| self.wall(cell, side))
                    && !self.is_marked(cell)
                    && !self.is_painted(cell)
                    && self.details(cell) == Details::default()
                    && cell != self.robot
            };
            let mut edge = area.outline().filter(|&(_, side)| side == outward);
            if !edge.all(|(cell, _)| is_empty(cell)) {
                continue;
            }
            let mut smaller = area;
            match outward {
                Direction::Left | Direction::Up => smaller.first = area.first.step(inward),
                Direction::Right | Direction::Down => smaller.last = area.last.step(inward),
            }
            if smaller.width() > 0 && smaller.height() > 0 {
                area = smaller;
            }
        }
        area
    }

    pub fn has_border(&self) -> bool {
        self.bordered
    }

    #[inline(always)]
    fn index(&self, cell: Point) -> Option<usize> {
        let x = (cell.x + 1).cast_unsigned();
        let y = (cell.y + 1).cast_unsigned();
        let columns = self.width as u32 + 2;
        let rows = self.height as u32 + 2;
        (x < columns && y < rows).then(|| (y * columns + x) as usize)
    }

    #[inline(always)]
    fn has(&self, cell: Point, bit: u8) -> Option<bool> {
        Some(self.cells.get(self.index(cell)?)? & bit != 0)
    }

    fn set(&mut self, cell: Point, bit: u8, on: bool) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = self.cells[index] & !bit | if on { bit } else { 0 };
        }
    }

    #[inline(always)]
    pub fn wall(&self, cell: Point, side: Direction) -> bool {
        self.has(cell, side.bit()).unwrap_or(false)
    }

    /// The border cannot be opened, and no wall stands away from the drawn rectangle.
    pub fn set_wall(&mut self, cell: Point, side: Direction, on: bool) {
        let inside = [cell, cell.step(side)].map(|cell| self.area().contains(cell));
        if inside == [true, true] || (inside != [false, false] && !self.bordered) {
            self.set(cell, side.bit(), on);
            self.set(cell.step(side), side.opposite().bit(), on);
        }
    }

    #[inline(always)]
    pub fn is_painted(&self, cell: Point) -> bool {
        self.has(cell, PAINTED)
            .unwrap_or_else(|| self.painted_afar.contains(&cell))
    }

    pub fn set_painted(&mut self, cell: Point, on: bool) {
        match self.index(cell) {
            Some(_) => self.set(cell, PAINTED, on),
            None if on => drop(self.painted_afar.insert(cell)),
            None => drop(self.painted_afar.remove(&cell)),
        }
    }

    fn cells_with(&self, bit: u8) -> impl Iterator<Item = Point> {
        let columns = self.width + 2;
        let found = self
            .cells
            .iter()
            .enumerate()
            .filter(move |(_, cell)| *cell & bit != 0);
        found.map(move |(index, _)| {
            Point::new(index as i32 % columns - 1, index as i32 / columns - 1)
        })
    }

    /// In no particular order.
    pub fn painted(&self) -> impl Iterator<Item = Point> {
        self.cells_with(PAINTED)
            .chain(self.painted_afar.iter().copied())
    }

    pub fn painted_afar(&self) -> usize {
        self.painted_afar.len()
    }

    pub fn is_marked(&self, cell: Point) -> bool {
        self.has(cell, MARKED).unwrap_or(false)
    }

    pub fn marked(&self) -> impl Iterator<Item = Point> {
        self.cells_with(MARKED)
    }

    pub fn set_marked(&mut self, cell: Point, on: bool) {
        self.set(cell, MARKED, on && self.area().contains(cell));
    }

    pub fn details(&self, cell: Point) -> Details {
        self.details.get(&cell).copied().unwrap_or_default()
    }

    pub fn detailed(&self) -> impl Iterator<Item = (Point, Details)> {
        self.details.iter().map(|(&cell, &details)| (cell, details))
    }

    /// A cell with a radiation or a temperature that KuMir does not load.
    pub fn cell_that_kumir_refuses(&self) -> Option<Point> {
        let is_refused =
            |details: &Details| details.radiation < 0.0 || details.temperature < -273.0;
        self.detailed()
            .find(|(_, details)| is_refused(details))
            .map(|(cell, _)| cell)
    }

    pub fn set_details(&mut self, cell: Point, details: Details) {
        if details == Details::default() {
            self.details.remove(&cell);
        } else if self.area().contains(cell) {
            self.details.insert(cell, details);
        }
    }
}

/// The lines that are neither blank nor comments, in both formats.
fn content_lines(source: &Source) -> impl Iterator<Item = &str> {
    source
        .text()
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() && !line.trim_start().starts_with(';'))
}

/// Whether the line is from the picture that we draw on a screen.
fn is_from_picture(line: &str) -> bool {
    let is_caption = line.starts_with("поле ") && line.contains('×');
    is_caption || line.trim_start().starts_with(['┌', '│', '─', '·'])
}

/// A number with a decimal point or comma.
pub fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".")
        .replace(['−', '–'], "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}
