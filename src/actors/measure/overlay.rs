//! The borders of the union and the intersection of two figures.
//!
//! geo's own boolean operations round to a grid, which turns a shared slanted edge into a sliver.
//! Here both borders are cut where they meet, and each piece is kept or dropped whole.

use std::collections::HashSet;

use geo::{Contains, Line, LineString, Polygon};

use super::vertices::{Edge, Vertices};

/// Each border goes anticlockwise around its region.
#[derive(Default)]
pub struct Overlay {
    pub union: Vec<Line>,
    pub intersection: Vec<Line>,
    pub borders_meet: bool,
}

fn polygon(outline: &[Line]) -> Polygon {
    let corners: LineString = outline.iter().map(|edge| edge.start).collect();
    Polygon::new(corners, Vec::new())
}

fn split_all(edges: &[Edge], vertices: &Vertices) -> Vec<Edge> {
    edges
        .iter()
        .flat_map(|&edge| vertices.split(edge))
        .collect()
}

pub fn of(first: &[Line], second: &[Line], tolerance: f64) -> Overlay {
    let mut vertices = Vertices::new(tolerance);
    let borders = [first, second].map(|outline| {
        let edge = |line: &Line| (vertices.add(line.start), vertices.add(line.end));
        outline.iter().map(edge).collect::<Vec<_>>()
    });
    // Shared stretches are cut first, so that they are not taken for crossings.
    let borders = borders.map(|edges| split_all(&edges, &vertices));
    for &own in &borders[0] {
        for &other in &borders[1] {
            if let Some(point) = vertices.crossing(own, other) {
                vertices.add(point);
            }
        }
    }
    let borders = borders.map(|edges| split_all(&edges, &vertices));

    let mut overlay = Overlay::default();
    let corners: HashSet<_> = borders[0].iter().map(|edge| edge.0).collect();
    overlay.borders_meet = borders[1].iter().any(|edge| corners.contains(&edge.0));
    for (own, other, region) in [(0, 1, polygon(second)), (1, 0, polygon(first))] {
        let others: HashSet<_> = borders[other].iter().copied().collect();
        for &(from, to) in &borders[own] {
            let line = vertices.line((from, to));
            if others.contains(&(to, from)) {
                // The figures lie on its two sides, so it is inside the union.
            } else if others.contains(&(from, to)) {
                overlay.union.extend((own == 0).then_some(line));
                overlay.intersection.extend((own == 0).then_some(line));
            } else if region.contains(&((line.start + line.end) / 2.0)) {
                overlay.intersection.push(line);
            } else {
                overlay.union.push(line);
            }
        }
    }
    overlay
}
