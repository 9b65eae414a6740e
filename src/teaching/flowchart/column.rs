//! A part of a flowchart that grows downwards along x = 0, and knows how wide it is.

use super::figure::{Bounds, Figure, Shape, Wire};
use crate::base::source::Span;

/// The length of an arrow between two figures.
pub const STEP: i32 = 30;
/// Between a line and what it passes.
pub const CLEARANCE: i32 = 16;

#[derive(Default)]
pub struct Column {
    pub figures: Vec<Figure>,
    pub wires: Vec<Wire>,
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    /// How often the run got to the bottom. Absent where nothing leads there.
    pub flow: Option<u64>,
    /// For the next line down.
    pub label: String,
}

impl Column {
    pub fn entered(times: u64) -> Self {
        Self {
            flow: Some(times),
            ..Self::default()
        }
    }

    fn widen(&mut self, left: i32, right: i32) {
        self.left = self.left.min(left);
        self.right = self.right.max(right);
    }

    pub fn wire(&mut self, points: &[(i32, i32)], label: String, has_head: bool) {
        let wire = Wire {
            points: points.to_vec(),
            label,
            has_head,
        };
        for &(x, _) in points {
            self.widen(x, x);
        }
        if let Some(label) = wire.label_bounds() {
            self.widen(label.left, label.right);
        }
        self.wires.push(wire);
    }

    pub fn descend(&mut self, length: i32, has_head: bool) {
        let label = std::mem::take(&mut self.label);
        if self.flow.is_some() {
            self.wire(
                &[(0, self.bottom), (0, self.bottom + length)],
                label,
                has_head,
            );
        }
        self.bottom += length;
    }

    /// Ends a body with a line that is long enough for its label.
    pub fn closed(mut self) -> Self {
        self.descend(STEP * 3 / 4, false);
        self
    }

    pub fn place(&mut self, mut figure: Figure, dx: i32, dy: i32) -> Bounds {
        figure.bounds = figure.bounds.moved(dx, dy);
        let bounds = figure.bounds;
        self.widen(bounds.left, bounds.right);
        self.figures.push(figure);
        bounds
    }

    /// Leads an arrow to a new figure.
    pub fn put(&mut self, shape: Shape, text: &str) -> Bounds {
        self.descend(STEP, true);
        let bounds = self.place(Figure::new(shape, text), 0, self.bottom);
        self.bottom = bounds.bottom;
        bounds
    }

    /// The same for a figure that stands for a step of a run.
    pub fn put_step(&mut self, shape: Shape, text: &str, step: Span) -> Bounds {
        let bounds = self.put(shape, text);
        if let Some(figure) = self.figures.last_mut() {
            figure.step = Some(step);
        }
        bounds
    }

    /// Puts a figure to the right of a point, joined to it by a level line of this length.
    pub fn put_beside(&mut self, (x, y): (i32, i32), length: i32, figure: Figure) -> (i32, i32) {
        let dx = x + length - figure.bounds.left;
        let dy = y - figure.bounds.middle();
        (self.place(figure, dx, dy).left, y)
    }

    /// Takes in another column with its top at a point, and gives where its flow ends.
    pub fn absorb(&mut self, mut other: Self, dx: i32, dy: i32) -> Option<End> {
        self.widen(other.left + dx, other.right + dx);
        for figure in &mut other.figures {
            figure.bounds = figure.bounds.moved(dx, dy);
        }
        for (x, y) in other.wires.iter_mut().flat_map(|wire| &mut wire.points) {
            (*x, *y) = (*x + dx, *y + dy);
        }
        self.figures.append(&mut other.figures);
        self.wires.append(&mut other.wires);
        self.bottom = self.bottom.max(other.bottom + dy);
        Some(End {
            x: dx,
            y: other.bottom + dy,
            times: other.flow?,
        })
    }

    /// Brings lines down to the bottom and together, and gives their total.
    pub fn join(&mut self, ends: impl IntoIterator<Item = End>) -> Option<u64> {
        let mut total = None;
        for End { x, y, times } in ends {
            self.wire(
                &[(x, y), (x, self.bottom), (0, self.bottom)],
                String::new(),
                false,
            );
            total = Some(total.unwrap_or(0) + times);
        }
        total
    }
}

/// A line that waits to be joined.
#[derive(Clone, Copy)]
pub struct End {
    pub x: i32,
    pub y: i32,
    pub times: u64,
}
