//! What is drawn, as plain sets on an endless plane.

use std::collections::BTreeSet;

use crate::actors::field::{Area, Details, Field, Point};
use crate::teaching::task::FINISH;
use crate::teaching::task::pattern::{Axis, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    /// Before its cell on this axis: on the left for columns, and above for rows.
    Wall(Axis),
    Paint,
    Start,
    Mark,
    Finish,
}

impl Thing {
    /// Those that the Robot can find come before those that it cannot.
    pub const IN_CELLS: [Self; 4] = [Self::Paint, Self::Start, Self::Mark, Self::Finish];

    pub fn is_goal(self) -> bool {
        matches!(self, Self::Mark | Self::Finish)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure(pub BTreeSet<(Thing, Point)>);

impl Figure {
    /// A border becomes walls.
    pub fn of(field: &Field) -> Self {
        let mut things = BTreeSet::from([(Thing::Start, field.robot)]);
        for cell in field.area().grown(1).cells() {
            let walled = Axis::ALL.into_iter();
            let walled = walled.filter(|axis| field.wall(cell, axis.front()));
            things.extend(walled.map(|axis| (Thing::Wall(axis), cell)));
        }
        things.extend(field.painted().map(|cell| (Thing::Paint, cell)));
        things.extend(field.marked().map(|cell| (Thing::Mark, cell)));
        for (cell, details) in field.detailed() {
            if [details.upper, details.lower].contains(&Some(FINISH)) {
                things.insert((Thing::Finish, cell));
            }
        }
        Self(things)
    }

    pub fn has(&self, thing: Thing, cell: Point) -> bool {
        self.0.contains(&(thing, cell))
    }

    /// Whether a wall runs along the axis from this corner of cells.
    pub fn has_wall_along(&self, axis: Axis, corner: Point) -> bool {
        self.has(Thing::Wall(axis.other()), corner)
    }

    pub fn cells(&self, wanted: Thing) -> impl Iterator<Item = Point> + Clone {
        let own = self.0.iter().filter(move |(thing, _)| *thing == wanted);
        own.map(|&(_, cell)| cell)
    }

    pub fn robot(&self) -> Point {
        self.cells(Thing::Start).next().unwrap_or_default()
    }

    /// All that is drawn, with one empty cell on each side.
    pub fn area(&self) -> Area {
        let mut area = Area::of(self.robot());
        for &(thing, cell) in &self.0 {
            let far_corner = match thing {
                Thing::Wall(axis) => cell + axis.cell(0, 1),
                _ => cell + Point::new(1, 1),
            };
            area = area.including(cell - Point::new(1, 1));
            area = area.including(far_corner);
        }
        area
    }

    /// Whether walls keep the Robot from a cell to paint, or from every finish.
    pub fn has_goal_walled_off(&self) -> bool {
        let area = self.area();
        let mut reached = BTreeSet::from([self.robot()]);
        let mut front = vec![self.robot()];
        while let Some(cell) = front.pop() {
            for axis in Axis::ALL {
                let (before, after) = (cell - axis.cell(1, 0), cell + axis.cell(1, 0));
                for (next, past_wall) in [(before, cell), (after, after)] {
                    let is_open = area.contains(next) && !self.has(Thing::Wall(axis), past_wall);
                    if is_open && reached.insert(next) {
                        front.push(next);
                    }
                }
            }
        }
        let is_lost = |cell: Point| !reached.contains(&cell);
        let mut to_paint = (self.cells(Thing::Mark)).filter(|&own| !self.has(Thing::Paint, own));
        let mut finishes = self.cells(Thing::Finish).peekable();
        to_paint.any(is_lost) || (finishes.peek().is_some() && finishes.all(is_lost))
    }

    pub fn moved(&self, by: Point) -> Self {
        let things = self.0.iter();
        Self(things.map(|&(thing, cell)| (thing, cell + by)).collect())
    }

    /// Moved so that its area starts at the origin.
    pub fn in_corner(&self) -> Self {
        self.moved(Point::default() - self.area().first)
    }

    /// The things of one column or row, each with its place on the other axis.
    pub fn line(&self, axis: Axis, line: i32) -> Vec<(Thing, i32)> {
        let own = self.0.iter().filter(|(_, cell)| axis.of(*cell) == line);
        own.map(|&(thing, cell)| (thing, axis.other().of(cell)))
            .collect()
    }

    /// The lines after it close the gap.
    pub fn without_line(&self, axis: Axis, line: i32) -> Self {
        let kept = self.0.iter().filter(|(_, cell)| axis.of(*cell) != line);
        let closed = |&(thing, cell): &(Thing, Point)| {
            (thing, cell - axis.cell(i32::from(axis.of(cell) > line), 0))
        };
        Self(kept.map(closed).collect())
    }

    /// A field without a border, from the origin to this cell. Absent where that is too large.
    pub fn field(&self, last: Point) -> Option<Field> {
        let mut field = Field::new(last.x + 1, last.y + 1).ok()?;
        let finish = Details {
            upper: Some(FINISH),
            ..Details::default()
        };
        for &(thing, cell) in &self.0 {
            match thing {
                Thing::Wall(axis) => field.set_wall(cell, axis.front(), true),
                Thing::Paint => field.set_painted(cell, true),
                Thing::Mark => field.set_marked(cell, true),
                Thing::Finish => field.set_details(cell, finish),
                Thing::Start => {}
            }
        }
        field.robot = self.robot();
        Some(field)
    }

    /// With no stretches yet. It must lie in the corner.
    pub fn pattern(&self) -> Option<Pattern> {
        Some(Pattern {
            starts: self.cells(Thing::Start).collect(),
            ..Pattern::new(self.field(self.area().last)?)
        })
    }
}
