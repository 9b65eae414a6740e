//! The integer points of a region, found row by row from its border.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use geo_types::{Coord, Line};

use super::plane::distance_to;
use super::{Dot, DotKind};

/// Where a border meets the rows of integer points.
pub struct Rows {
    tolerance: f64,
    border: BTreeSet<(i64, i64)>,
    crossings: BTreeMap<i64, Vec<f64>>,
}

pub struct Lattice {
    /// The row, and then the column.
    border: BTreeSet<(i64, i64)>,
    /// Stretches of rows within the region. They may take in points of the border.
    spans: Vec<(i64, RangeInclusive<i64>)>,
}

/// The integer points that lie on an edge.
fn points_on(edge: Line, tolerance: f64) -> impl Iterator<Item = (i64, i64)> {
    // Each whole value of the coordinate that changes faster gives at most one.
    let is_level = edge.dx().abs() >= edge.dy().abs();
    let (from, to) = if is_level {
        (edge.start.x, edge.end.x)
    } else {
        (edge.start.y, edge.end.y)
    };
    let values = from.min(to).round() as i64..=from.max(to).round() as i64;
    values.filter_map(move |value| {
        let Coord { x, y } = edge.start + edge.delta() * ((value as f64 - from) / (to - from));
        let nearest = Coord {
            x: x.round(),
            y: y.round(),
        };
        (distance_to(edge, nearest) <= tolerance).then_some((nearest.y as i64, nearest.x as i64))
    })
}

impl Rows {
    pub fn new(tolerance: f64) -> Self {
        Self {
            tolerance,
            border: BTreeSet::new(),
            crossings: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, edge: Line) {
        self.border.extend(points_on(edge, self.tolerance));
        // An edge has its lower end and not its upper one, so a corner counts once or twice.
        let low = edge.start.y.min(edge.end.y).ceil() as i64;
        let high = edge.start.y.max(edge.end.y).ceil() as i64;
        for row in low..high {
            let x = edge.start.x + edge.dx() * ((row as f64 - edge.start.y) / edge.dy());
            self.crossings.entry(row).or_default().push(x);
        }
    }

    pub fn into_lattice(self) -> Lattice {
        let mut spans = Vec::new();
        for (row, mut xs) in self.crossings {
            xs.sort_by(f64::total_cmp);
            for pair in xs.chunks_exact(2) {
                let columns = pair[0].ceil() as i64..=pair[1].floor() as i64;
                if !columns.is_empty() {
                    spans.push((row, columns));
                }
            }
        }
        Lattice {
            border: self.border,
            spans,
        }
    }
}

impl Lattice {
    /// The points on a line, which has no inside.
    pub fn of_line(pieces: &[Line], tolerance: f64) -> Self {
        let points = pieces.iter().flat_map(|&piece| points_on(piece, tolerance));
        Self {
            border: points.collect(),
            spans: Vec::new(),
        }
    }

    pub fn count_on_border(&self) -> u64 {
        self.border.len() as u64
    }

    pub fn count_inside(&self) -> u64 {
        let inside = |(row, columns): &(i64, RangeInclusive<i64>)| {
            let on_border = self
                .border
                .range((*row, *columns.start())..=(*row, *columns.end()));
            (columns.end() - columns.start() + 1) as u64 - on_border.count() as u64
        };
        self.spans.iter().map(inside).sum()
    }

    pub fn dots(&self) -> impl Iterator<Item = Dot> {
        let spanned = self
            .spans
            .iter()
            .flat_map(|(row, columns)| columns.clone().map(|column| (*row, column)));
        let inside = spanned.filter(|point| !self.border.contains(point));
        let inside = inside.map(|(y, x)| Dot {
            x,
            y,
            kind: DotKind::Inside,
        });
        inside.chain(self.border.iter().map(|&(y, x)| Dot {
            x,
            y,
            kind: DotKind::Border,
        }))
    }
}
