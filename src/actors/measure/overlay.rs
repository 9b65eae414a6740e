//! The borders of the union and the intersection of two figures.
//!
//! Libraries of boolean operations round to a grid, which makes a shared slanted edge a sliver.
//! Here both borders are cut where they meet, and each piece is kept or dropped whole. Two combs
//! cross at millions of points, so the pieces are measured as they come and never stored.

use std::collections::HashSet;

use geo_types::{Coord, Line};

use super::plane::{self, dot};
use super::region::Region;
use super::vertices::{Edge, Vertices};

pub struct Overlay {
    pub union: Region,
    pub intersection: Region,
    pub borders_meet: bool,
}

fn split_all(edges: &[Edge], vertices: &Vertices) -> Vec<Edge> {
    edges
        .iter()
        .flat_map(|&edge| vertices.split(edge))
        .collect()
}

impl Overlay {
    /// Adds an edge of one figure, given the points where it crosses the border of the other.
    fn add_cut(&mut self, edge: Line, mut stops: Vec<Coord>, other: &[Line]) {
        self.borders_meet |= !stops.is_empty();
        let progress = |point: Coord| dot(point - edge.start, edge.delta());
        stops.sort_by(|&a, &b| progress(a).total_cmp(&progress(b)));
        stops.insert(0, edge.start);
        stops.push(edge.end);
        let piece = |index: usize| Line::new(stops[index], stops[index + 1]);
        let indices = 0..stops.len() - 1;

        // Pieces lie inside and outside by turns. The longest is the safest one to test.
        let size = |index| dot(piece(index).delta(), piece(index).delta());
        let longest = indices.clone().max_by(|&a, &b| size(a).total_cmp(&size(b)));
        let longest = longest.unwrap_or_default();
        let is_inside = plane::is_inside(other, (stops[longest] + stops[longest + 1]) / 2.0);
        for index in indices {
            if (index % 2 == longest % 2) == is_inside {
                self.intersection.add(piece(index));
            } else {
                self.union.add(piece(index));
            }
        }
    }
}

/// Each outline goes anticlockwise around its figure.
pub fn of(first: &[Line], second: &[Line], tolerance: f64) -> Overlay {
    let mut vertices = Vertices::new(tolerance);
    let borders = [first, second].map(|outline| {
        let edge = |line: &Line| (vertices.add(line.start), vertices.add(line.end));
        outline.iter().map(edge).collect::<Vec<_>>()
    });
    // Shared stretches are cut first, so that they are not taken for crossings.
    let borders = borders.map(|edges| split_all(&edges, &vertices));

    let corners: HashSet<_> = borders[0].iter().map(|edge| edge.0).collect();
    let mut overlay = Overlay {
        union: Region::new(tolerance),
        intersection: Region::new(tolerance),
        borders_meet: borders[1].iter().any(|edge| corners.contains(&edge.0)),
    };
    for (own, other, figure) in [(0, 1, second), (1, 0, first)] {
        let others: HashSet<_> = borders[other].iter().copied().collect();
        for &edge @ (from, to) in &borders[own] {
            let line = vertices.line(edge);
            if others.contains(&(to, from)) {
                // The figures lie on its two sides, so it is inside the union.
            } else if !others.contains(&edge) {
                // In one order for both borders, so that they get the very same point.
                let crossing = |&next: &Edge| vertices.crossing(edge.min(next), edge.max(next));
                let stops = borders[other].iter().filter_map(crossing).collect();
                overlay.add_cut(line, stops, figure);
            } else if own == 0 {
                overlay.union.add(line);
                overlay.intersection.add(line);
            }
        }
    }
    overlay
}
