//! Finds what each drawn cell belongs to: a whole wall, one of its ends, or a room.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::figure::{Figure, Thing};
use super::frame::{Frame, Mark, Patch, Side, Span};
use super::length::{Length, Subject};
use crate::actors::field::{Area, Point};
use crate::teaching::task::pattern::Axis;

/// An edge that is no further from a rail goes with it.
const NEAR: i32 = 1;

/// Cells in a row along a side.
struct Run {
    side: Side,
    /// -1 before the side's line, and 0 after it.
    offset: i32,
    area: Area,
    side_length: usize,
}

impl Run {
    fn is_whole(&self) -> bool {
        self.area.size() == self.side_length
    }
}

fn extent(area: Area, axis: Axis) -> Range<i32> {
    axis.of(area.first)..axis.of(area.last) + 1
}

/// The rectangle that grows from this cell to the right and then down, and has no wall inside.
fn rectangle(figure: &Figure, cells: &BTreeSet<Point>, first: Point) -> Area {
    let mut area = Area::of(first);
    for axis in Axis::ALL {
        loop {
            let last = area.last + axis.cell(1, 0);
            let larger = Area { first, last };
            let is_open = |cell: Point, axis: Axis| {
                axis.of(cell) == axis.of(first) || !figure.has(Thing::Wall(axis), cell)
            };
            let fits = |cell| cells.contains(&cell) && Axis::ALL.iter().all(|&a| is_open(cell, a));
            if !larger.cells().all(fits) {
                break;
            }
            area = larger;
        }
    }
    area
}

impl Frame {
    pub(super) fn fasten(&mut self, figure: &Figure, thing: Thing) {
        let mut loose: BTreeSet<_> = figure.cells(thing).collect();
        for cell in figure.cells(thing) {
            let area = rectangle(figure, &loose, cell);
            if loose.contains(&cell) && area.width() > 1 && area.height() > 1 {
                self.fasten_area(thing, area);
                loose.retain(|&cell| !area.contains(cell));
            }
        }
        for run in self.runs(figure, thing) {
            // A cell in a corner belongs to both its walls.
            let is_plain = run.is_whole() && run.side_length > 1 && !run.side.is_gap;
            if is_plain || run.area.cells().any(|cell| loose.contains(&cell)) {
                self.fasten_run(thing, &run);
                loose.retain(|&cell| !run.area.contains(cell));
            }
        }
        while let Some(&first) = loose.first() {
            let area = rectangle(figure, &loose, first);
            self.fasten_area(thing, area);
            loose.retain(|&cell| !area.contains(cell));
        }
    }

    /// Those that explain their cells best come first.
    fn runs(&self, figure: &Figure, thing: Thing) -> Vec<Run> {
        let mut runs = Vec::new();
        for &side in &self.sides {
            let (axis, other) = (side.axis, side.axis.other());
            let along = side.spans[axis as usize].cells(&self.drawn(axis));
            let line = side.spans[other as usize].from.at(&self.drawn(other));
            for offset in [-1, 0] {
                let cells = along.clone().map(|at| axis.cell(at, line + offset));
                let cells = Vec::from_iter(cells.filter(|&cell| figure.has(thing, cell)));
                for row in cells.chunk_by(|&a, &b| axis.of(a) + 1 == axis.of(b)) {
                    runs.push(Run {
                        side,
                        offset,
                        area: Area::of(row[0]).including(row[row.len() - 1]),
                        side_length: along.len(),
                    });
                }
            }
        }
        runs.sort_by_key(|run| {
            let size = (run.area.size(), run.side_length);
            (!run.is_whole(), run.side.is_gap, Reverse(size))
        });
        runs
    }

    fn fasten_run(&mut self, thing: Thing, run: &Run) {
        let (axis, other) = (run.side.axis, run.side.axis.other());
        let mut spans = run.side.spans;
        let line = spans[other as usize].from.plus(run.offset);
        spans[other as usize] = Span::new(line, line.plus(1));

        let side = spans[axis as usize];
        let is_one_cell = run.area.size() == 1 && matches!(thing, Thing::Start | Thing::Finish);
        if !run.is_whole() || is_one_cell {
            let rails = self.rails[axis as usize].iter().enumerate();
            let of_cells = rails.filter(|(_, rail)| rail.width > 0).map(|(i, _)| i);
            let of_cells = of_cells.filter(|_| thing.is_goal());
            let rails = Vec::from_iter([side.from.rail, side.to.rail].into_iter().chain(of_cells));
            let may_be_far = thing != Thing::Paint;
            let found = self.nearest(axis, extent(run.area, axis), &rails, may_be_far);
            spans[axis as usize] = found.unwrap_or_else(|| {
                let own = self.own_span(axis, run.area);
                let line = other.of(run.area.first) - run.offset;
                self.add_distance(axis, Span::new(side.from, own.from), line);
                self.add_distance(axis, Span::new(own.to, side.to), line);
                own
            });
        }
        self.patches.push(Patch {
            thing,
            spans,
            beside: Some(run.side),
        });
    }

    /// A goal cannot be seen, so it is never given a place of its own to wander from.
    fn fasten_area(&mut self, thing: Thing, area: Area) {
        let mut corners = self.corners.clone();
        corners.sort_by_key(|&(corner, _)| {
            let away = corner - area.clamp(corner);
            away.x.abs() + away.y.abs()
        });
        let spans = Axis::ALL.map(|axis| {
            let rails = corners.iter().map(|(_, rails)| rails[axis as usize]);
            let rails = Vec::from_iter(rails);
            // A Robot that stands opposite a wall will be let start anywhere along that.
            let is_opposite = |own: &Length| {
                let place = own.place();
                own.subject == Subject::Wall && place.axis == axis && place.has(axis.of(area.first))
            };
            let may_be_far =
                thing.is_goal() || (thing == Thing::Start && self.lengths.iter().any(is_opposite));
            let found = self.nearest(axis, extent(area, axis), &rails, may_be_far);
            found.unwrap_or_else(|| self.own_span(axis, area))
        });
        if !thing.is_goal() {
            let rails = spans.map(|span| span.from.rail);
            self.corners.push((area.first, rails));
        }
        self.patches.push(Patch {
            thing,
            spans,
            beside: None,
        });
    }

    /// The cells stretch where both their edges are near these rails. Otherwise they go with the
    /// nearest rail, and of equally near ones with the first.
    fn nearest(
        &self,
        axis: Axis,
        cells: Range<i32>,
        rails: &[usize],
        may_be_far: bool,
    ) -> Option<Span> {
        let drawn = self.drawn(axis);
        let mark = |at: i32| {
            let marks = rails
                .iter()
                .map(|&rail| Mark::on(rail).plus(at - drawn[rail]));
            marks.min_by_key(|mark| mark.offset.abs())
        };
        let (from, to) = (mark(cells.start)?, mark(cells.end)?);
        let size = cells.end - cells.start;
        let [before, after] = [from, to].map(|mark| mark.offset.abs());
        if size > 1 && before.max(after) <= NEAR {
            Some(Span::new(from, to))
        } else if before.min(after) > NEAR && !may_be_far {
            None
        } else if before <= after {
            Some(Span::new(from, from.plus(size)))
        } else {
            Some(Span::new(to.plus(-size), to))
        }
    }

    fn own_span(&mut self, axis: Axis, area: Area) -> Span {
        let size = extent(area, axis).len() as i32;
        if size == 1 {
            let from = Mark::on(self.add_rail(axis, area.first, 1));
            return Span::new(from, from.plus(1));
        }
        let ends = [area.first, area.first + axis.cell(size, 0)];
        let [from, to] = ends.map(|end| Mark::on(self.add_rail(axis, end, 0)));
        self.add_distance(axis, Span::new(from, to), axis.other().of(area.first));
        Span::new(from, to)
    }
}
