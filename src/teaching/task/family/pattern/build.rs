//! Makes the field that was chosen. The work goes by what is drawn, so empty cells cost nothing.

use std::collections::BTreeSet;

use super::choice::{Choice, Layout};
use super::seams::Seams;
use super::{Axis, Pattern};
use crate::actors::field::{Area, Field, Point};
use crate::teaching::task::FieldGoal;

/// Where the drawn lines of one axis have gone.
struct Spread {
    /// For each drawn line, the indices of its copies.
    copies: Vec<Vec<i32>>,
    /// For each placed line, and the outside after the last: how far the steps have moved it along
    /// the other axis.
    moves: Vec<i32>,
    /// The placed line that each stands before, and its drawn line of the other axis.
    walls: Vec<(i32, i32)>,
}

impl Spread {
    fn new(pattern: &Pattern, layout: &Layout, axis: Axis) -> Self {
        let size = pattern.size(axis);
        let mut spread = Self {
            copies: vec![Vec::new(); size as usize],
            moves: Vec::new(),
            walls: Vec::new(),
        };
        let seams = Seams::new(pattern, axis);
        let lines = layout.lines(axis).iter().map(|placed| placed.line);
        let (mut before, mut moved) = (-1, 0);
        for (index, line) in (0..).zip(lines.chain([size])) {
            let seam = seams.between(before, line);
            moved -= seam.shift;
            spread.moves.push(moved);
            spread
                .walls
                .extend(seam.walls.iter().map(|wall| (index, wall + seam.shift)));
            if let Some(copies) = spread.copies.get_mut(line as usize) {
                copies.push(index);
            }
            before = line;
        }
        spread
    }
}

/// Where the drawn cells have gone.
struct Plan([Spread; 2]);

impl Plan {
    /// The cell of this placed column and row. Only one of them can have been moved.
    fn cell(&self, placed: Point) -> Point {
        let [columns, rows] = &self.0;
        let moved =
            |spread: &Spread, line: i32| spread.moves.get(line as usize).map_or(0, |&by| by);
        placed + Point::new(moved(rows, placed.y), moved(columns, placed.x))
    }

    fn copies(&self, drawn: Point) -> impl Iterator<Item = Point> {
        let [columns, rows] = &self.0;
        rows.copies[drawn.y as usize].iter().flat_map(move |&y| {
            let columns = columns.copies[drawn.x as usize].iter();
            columns.map(move |&x| self.cell(Point::new(x, y)))
        })
    }

    /// The cells that have a wall before them on this axis.
    fn walled(&self, axis: Axis) -> Vec<Point> {
        let crossing = &self.0[axis.other() as usize].copies;
        let mut cells = Vec::new();
        for &(index, across) in &self.0[axis as usize].walls {
            let cell = |&copy: &i32| self.cell(axis.cell(index, copy));
            match crossing.get(across as usize) {
                Some(copies) => cells.extend(copies.iter().map(cell)),
                // A step has carried it off the drawing.
                None => cells.push(cell(&across)),
            }
        }
        cells
    }

    /// The least that has all placed lines, and touches all walls.
    fn area(&self, layout: &Layout, walled: &[Vec<Point>; 2]) -> Area {
        let last = |axis| layout.lines(axis).len() as i32 - 1;
        let mut area = Area::of(self.cell(Point::default()));
        for axis in Axis::ALL {
            for index in 0..=last(axis) {
                area = area.including(self.cell(axis.cell(index, 0)));
                area = area.including(self.cell(axis.cell(index, last(axis.other()))));
            }
        }
        for (axis, cells) in Axis::ALL.into_iter().zip(walled) {
            for &cell in cells {
                area = area.including(axis.cell(axis.of(area.first), axis.other().of(cell)));
            }
        }
        area
    }
}

impl Pattern {
    /// Absent where the Robot cannot start there, or the field is too big.
    pub fn build(&self, choice: &Choice) -> Option<FieldGoal> {
        let Choice {
            copies,
            start,
            turn,
        } = choice;
        let layout = self.layout(copies)?;
        if !self.start_rows(&layout, start.x).contains(&start.y) {
            return None;
        }
        let plan = Plan(Axis::ALL.map(|axis| Spread::new(self, &layout, axis)));
        let walled = Axis::ALL.map(|axis| plan.walled(axis));
        let area = plan.area(&layout, &walled);
        let mut field = Field::new(area.width(), area.height()).ok()?;
        for (axis, cells) in Axis::ALL.into_iter().zip(walled) {
            for cell in cells {
                field.set_wall(cell - area.first, axis.front(), true);
            }
        }
        if self.field.has_border() {
            field = field.with_border();
        }

        let copies = |drawn| plan.copies(drawn).map(move |cell| cell - area.first);
        for cell in self.field.painted().flat_map(copies) {
            field.set_painted(cell, true);
        }
        for cell in self.field.marked().flat_map(copies) {
            field.set_marked(cell, true);
        }
        let starts: BTreeSet<_> = self.starts.iter().collect();
        for (drawn, details) in self
            .field
            .detailed()
            .filter(|(cell, _)| !starts.contains(cell))
        {
            copies(drawn).for_each(|cell| field.set_details(cell, details));
        }
        let [x, y] = Axis::ALL.map(|axis| layout.lines(axis)[axis.of(*start) as usize].line);
        field.robot = plan.cell(*start) - area.first;
        field.set_details(field.robot, self.field.details(Point::new(x, y)));

        let goal = FieldGoal {
            forbidden: self.forbidden.iter().copied().flat_map(copies).collect(),
            ..FieldGoal::new(field)
        };
        Some(goal.turned(*self.turns.get(*turn)?))
    }
}
