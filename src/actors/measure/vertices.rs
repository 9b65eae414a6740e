//! Points that are the same within a tolerance, and edges between them.

use std::collections::HashMap;

use geo_types::{Coord, Line};

use super::plane::{crossing, distance, distance_to};

/// The numbers of its two vertices.
pub type Edge = (usize, usize);

pub struct Vertices {
    pub points: Vec<Coord>,
    tolerance: f64,
    /// By squares of the tolerance's size.
    squares: HashMap<(i64, i64), usize>,
}

impl Vertices {
    pub fn new(tolerance: f64) -> Self {
        Self {
            points: Vec::new(),
            tolerance,
            squares: HashMap::new(),
        }
    }

    /// The number of this point, or of one that is as good as the same.
    pub fn add(&mut self, point: Coord) -> usize {
        let x = (point.x / self.tolerance).round() as i64;
        let y = (point.y / self.tolerance).round() as i64;
        let shifts = [0, -1, 1];
        let mut near = shifts
            .into_iter()
            .flat_map(|dx| shifts.map(|dy| (x + dx, y + dy)));
        if let Some(&known) = near.find_map(|square| self.squares.get(&square)) {
            return known;
        }
        self.squares.insert((x, y), self.points.len());
        self.points.push(point);
        self.points.len() - 1
    }

    pub fn line(&self, (from, to): Edge) -> Line {
        Line::new(self.points[from], self.points[to])
    }

    /// The edge cut at every vertex that lies on it, in its own direction.
    pub fn split(&self, edge: Edge) -> Vec<Edge> {
        let line = self.line(edge);
        let is_between = |value: f64, a: f64, b: f64| {
            (a.min(b) - self.tolerance..=a.max(b) + self.tolerance).contains(&value)
        };
        let is_on_line = |&vertex: &usize| {
            let point = self.points[vertex];
            is_between(point.x, line.start.x, line.end.x)
                && is_between(point.y, line.start.y, line.end.y)
                && distance_to(line, point) <= self.tolerance
        };
        let mut stops: Vec<_> = (0..self.points.len()).filter(is_on_line).collect();
        let progress = |vertex: usize| distance(line.start, self.points[vertex]);
        stops.sort_by(|&a, &b| progress(a).total_cmp(&progress(b)));
        stops.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// Where two edges that are already split cross in their middles.
    pub fn crossing(&self, first: Edge, second: Edge) -> Option<Coord> {
        let shares_vertex = [first.0, first.1]
            .iter()
            .any(|&end| end == second.0 || end == second.1);
        if shares_vertex {
            return None;
        }
        crossing(self.line(first), self.line(second))
    }
}
