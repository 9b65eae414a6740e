//! The pixels that a figure covers, row by row. Only the sheet's rows are looked at, so a huge
//! figure is as quick as one that just fills the sheet.
//!
//! A whole coordinate is the middle of a pixel. Only arithmetic and square roots are used, which
//! give the same bits on every platform.

use std::ops::Range;

use crate::base::limits;

pub type Point = [f64; 2];

pub struct Span {
    pub y: i32,
    pub xs: Range<i32>,
}

/// Its spans lie on the sheet, and may overlap.
pub struct Region {
    width: i32,
    height: i32,
    pub spans: Vec<Span>,
    /// Of finding them.
    pub work: usize,
}

/// The least whole number that is no less. Far off any sheet, it is just some number off the sheet.
#[inline]
fn ceiling(value: f64) -> i32 {
    let near = value.clamp(-4.0, limits::SHEET_SIDE as f64 + 4.0);
    let whole = near as i32;
    whole + i32::from(f64::from(whole) < near)
}

/// The whole numbers from the first on, and short of the second.
#[inline]
fn between(low: f64, high: f64) -> Range<i32> {
    ceiling(low)..ceiling(high)
}

#[inline]
fn common(a: Range<i32>, b: Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

fn moved([x, y]: Point, [dx, dy]: Point, times: f64) -> Point {
    [x + dx * times, y + dy * times]
}

/// Half of a pen's thickness along a line, and across it. A dot counts as a level line.
fn half_steps(from: Point, to: Point, thickness: i32) -> [Point; 2] {
    let [dx, dy] = if from == to {
        [1.0, 0.0]
    } else {
        moved(to, from, -1.0)
    };
    let length = (dx * dx + dy * dy).sqrt();
    let [x, y] = [dx, dy].map(|part| part / length * f64::from(thickness) / 2.0);
    [[x, y], [-y, x]]
}

/// Each corner with the next, and the last with the first.
fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let next = corners.iter().skip(1).chain(corners.first());
    corners.iter().copied().zip(next.copied())
}

#[derive(Clone, Copy)]
pub struct Ellipse {
    centre: Point,
    /// To the outer edges of its last pixels.
    radii: Point,
}

impl Ellipse {
    /// These pixels are opposite corners of its box.
    pub fn within(a: Point, b: Point) -> Self {
        Self {
            centre: [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0),
            radii: [0, 1].map(|axis| (a[axis] - b[axis]).abs() / 2.0 + 0.5),
        }
    }

    fn grown(self, by: i32) -> Self {
        let radii = self.radii.map(|radius| radius + f64::from(by));
        Self { radii, ..self }
    }

    fn rows(self) -> Range<i32> {
        between(
            self.centre[1] - self.radii[1],
            self.centre[1] + self.radii[1],
        )
    }

    #[inline]
    fn row(self, y: i32) -> Range<i32> {
        let [across, down] = self.radii;
        let aside = (f64::from(y) - self.centre[1]).abs();
        if aside >= down || across <= 0.0 {
            return 0..0;
        }
        // Even the narrowest row has its middle pixel, or two.
        let half = (across * ((down - aside) * (down + aside)).sqrt() / down).max(0.75);
        let middle = self.centre[0];
        // Both ends are rounded inwards, so that the halves are mirror images.
        let last = limits::SHEET_SIDE as i32 - ceiling(limits::SHEET_SIDE as f64 - (middle + half));
        ceiling(middle - half)..last + 1
    }
}

impl Region {
    pub fn new([width, height]: [i32; 2]) -> Self {
        Self {
            width,
            height,
            spans: Vec::new(),
            work: 0,
        }
    }

    fn on_sheet(&mut self, rows: Range<i32>) -> Range<i32> {
        let rows = common(rows, 0..self.height);
        self.work += 2 + rows.len();
        self.spans.reserve(rows.len());
        rows
    }

    #[inline]
    fn add(&mut self, y: i32, xs: Range<i32>) {
        let xs = common(xs, 0..self.width);
        if !xs.is_empty() {
            self.spans.push(Span { y, xs });
        }
    }

    /// Leaves each pixel in one span.
    pub fn merge(&mut self) {
        self.work += 4 * self.spans.len();
        self.spans
            .sort_unstable_by_key(|span| (span.y, span.xs.start));
        self.spans.dedup_by(|next, kept| {
            let overlaps = next.y == kept.y && next.xs.start <= kept.xs.end;
            if overlaps {
                kept.xs.end = kept.xs.end.max(next.xs.end);
            }
            overlaps
        });
    }

    /// With both corners.
    pub fn rectangle(&mut self, a: Point, b: Point) {
        let [xs, ys] = [0, 1].map(|axis| between(a[axis].min(b[axis]), a[axis].max(b[axis]) + 1.0));
        for y in self.on_sheet(ys) {
            self.add(y, xs.clone());
        }
    }

    /// The pixels from which a ray crosses an odd number of sides.
    pub fn polygon(&mut self, corners: &[Point]) {
        let ys = corners.iter().map(|[_, y]| *y);
        let top = ys.clone().fold(f64::MAX, f64::min);
        let bottom = ys.fold(f64::MIN, f64::max);
        let downwards = |(a, b): (Point, Point)| if a[1] < b[1] { (a, b) } else { (b, a) };
        let sides = Vec::from_iter(sides(corners).map(downwards));
        let mut crossings = Vec::new();
        for row in self.on_sheet(between(top, bottom)) {
            let y = f64::from(row);
            crossings.clear();
            for &([x1, y1], [x2, y2]) in &sides {
                if y1 <= y && y < y2 {
                    crossings.push(ceiling(x1 + (x2 - x1) * (y - y1) / (y2 - y1)));
                }
            }
            crossings.sort_unstable();
            for pair in crossings.chunks_exact(2) {
                self.add(row, pair[0]..pair[1]);
            }
            self.work += sides.len() / 4 + crossings.len();
        }
    }

    /// A thick one has square ends, which reach past its points by half of its thickness.
    pub fn line(&mut self, from: Point, to: Point, thickness: i32) {
        if thickness == 1 {
            return self.thin_line(from, to);
        }
        let [along, across] = half_steps(from, to, thickness);
        self.strip(moved(from, along, -1.0), moved(to, along, 1.0), across);
    }

    fn strip(&mut self, from: Point, to: Point, across: Point) {
        let corners = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)];
        self.polygon(&corners.map(|(end, side)| moved(end, across, side)));
    }

    /// One pixel in each row or in each column, and the same ones from either end.
    fn thin_line(&mut self, a: Point, b: Point) {
        let ([x1, y1], [x2, y2]) = if a[1] < b[1] { (a, b) } else { (b, a) };
        if x1 == x2 || y1 == y2 {
            return self.rectangle(a, b);
        }
        let x_at = |y: f64| x1 + (x2 - x1) * (y - y1) / (y2 - y1);
        let is_steep = (x2 - x1).abs() <= y2 - y1;
        let whole = between(x1.min(x2), x1.max(x2) + 1.0);
        for row in self.on_sheet(between(y1, y2 + 1.0)) {
            let y = f64::from(row);
            if is_steep {
                let x = ceiling(x_at(y) - 0.5);
                self.add(row, x..x + 1);
            } else {
                let (above, below) = (x_at(y - 0.5), x_at(y + 0.5));
                let xs = between(above.min(below), above.max(below));
                self.add(row, common(xs, whole.clone()));
            }
        }
    }

    /// A closed line. The corners of a thick one are bevelled.
    pub fn outline(&mut self, corners: &[Point], thickness: i32) {
        let sides = Vec::from_iter(sides(corners).filter(|(from, to)| from != to));
        let Some(&(from, to)) = sides.last() else {
            return corners
                .iter()
                .take(1)
                .for_each(|&dot| self.line(dot, dot, thickness));
        };
        let [_, mut before] = half_steps(from, to, thickness);
        for (from, to) in sides {
            if thickness == 1 {
                self.thin_line(from, to);
                continue;
            }
            let [_, across] = half_steps(from, to, thickness);
            let joint = [(before, 1.0), (across, 1.0), (before, -1.0), (across, -1.0)];
            self.polygon(&joint.map(|(step, side)| moved(from, step, side)));
            self.strip(from, to, across);
            before = across;
        }
    }

    pub fn disc(&mut self, ellipse: Ellipse) {
        for y in self.on_sheet(ellipse.rows()) {
            self.add(y, ellipse.row(y));
        }
    }

    /// It holds every pixel on the edge of its outer ellipse, so no flood gets through it.
    pub fn ring(&mut self, ellipse: Ellipse, thickness: i32) {
        let outer = ellipse.grown((thickness - 1) / 2);
        for y in self.on_sheet(outer.rows()) {
            let own = outer.row(y);
            let outwards = if f64::from(y) < outer.centre[1] {
                -1
            } else {
                1
            };
            let mut hole = common(own.start + 1..own.end - 1, outer.row(y + outwards));
            if thickness > 1 {
                hole = common(hole, outer.grown(-thickness).row(y));
            }
            if hole.is_empty() {
                self.add(y, own);
            } else {
                self.add(y, own.start..hole.start);
                self.add(y, hole.end..own.end);
            }
            self.work += 2;
        }
    }
}
