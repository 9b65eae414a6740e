//! The outline of a line that may have been drawn over and over, if it bounds one plain figure.

use std::collections::BTreeSet;

use geo_types::{Coord, Line};

use super::plane::{is_clockwise, length};
use super::vertices::{Edge, Vertices};
use crate::actors::pen::Segment;
use crate::actors::scene::number;
use crate::base::limits;
use crate::base::russian::grouped;

/// Why a line is not the border of one figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// It has a loose end here.
    Open(Coord),
    Crossed(Coord),
    TooLarge,
}

impl Flaw {
    pub fn describe(self) -> String {
        let place = |point: Coord| format!("({}, {})", number(point.x), number(point.y));
        match self {
            Self::Open(end) => format!(
                "линия не замкнута: у неё свободный конец в точке {}",
                place(end)
            ),
            Self::Crossed(point) => format!(
                "линия пересекает или задевает саму себя в точке {}",
                place(point)
            ),
            Self::TooLarge => format!(
                "слишком велика: измеряется до {} разных отрезков с периметром до {}",
                grouped(limits::MEASURED_SEGMENTS),
                grouped(limits::MEASURED_PERIMETER)
            ),
        }
    }
}

pub fn undirected((a, b): Edge) -> Edge {
    (a.min(b), a.max(b))
}

/// What is drawn, each part once, cut at every corner.
fn graph(stroke: &[Segment], tolerance: f64) -> Result<(Vertices, Vec<Edge>), Flaw> {
    let mut vertices = Vertices::new(tolerance);
    let mut drawn = BTreeSet::new();
    for segment in stroke {
        drawn.insert(undirected((
            vertices.add(segment.from),
            vertices.add(segment.to),
        )));
        if drawn.len() > limits::MEASURED_SEGMENTS {
            return Err(Flaw::TooLarge);
        }
    }
    let pieces: BTreeSet<_> = drawn
        .into_iter()
        .flat_map(|edge| vertices.split(edge))
        .map(undirected)
        .collect();
    Ok((vertices, Vec::from_iter(pieces)))
}

fn within_limit(edges: Vec<Line>) -> Result<Vec<Line>, Flaw> {
    if length(&edges) > limits::MEASURED_PERIMETER as f64 {
        return Err(Flaw::TooLarge);
    }
    Ok(edges)
}

/// The parts of any line, in no order.
pub fn pieces(stroke: &[Segment], tolerance: f64) -> Result<Vec<Line>, Flaw> {
    let (vertices, edges) = graph(stroke, tolerance)?;
    within_limit(edges.into_iter().map(|edge| vertices.line(edge)).collect())
}

/// Its edges in order, anticlockwise.
pub fn of(stroke: &[Segment], tolerance: f64) -> Result<Vec<Line>, Flaw> {
    let (vertices, edges) = graph(stroke, tolerance)?;

    let mut neighbours = vec![Vec::new(); vertices.points.len()];
    for &(a, b) in &edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    if let Some(end) = neighbours.iter().rposition(|next| next.len() < 2) {
        return Err(Flaw::Open(vertices.points[end]));
    }
    if let Some(fork) = neighbours.iter().position(|next| next.len() > 2) {
        return Err(Flaw::Crossed(vertices.points[fork]));
    }
    for (index, &edge) in edges.iter().enumerate() {
        if let Some(point) = edges[..index]
            .iter()
            .find_map(|&other| vertices.crossing(edge, other))
        {
            return Err(Flaw::Crossed(point));
        }
    }

    // The line is in one piece, and each vertex has two neighbours, so it is one ring.
    let mut order = vec![0, neighbours[0][0]];
    while let [.., before, last] = order[..]
        && last != 0
    {
        order.push(neighbours[last][usize::from(neighbours[last][0] == before)]);
    }
    let mut ring: Vec<_> = order
        .into_iter()
        .map(|vertex| vertices.points[vertex])
        .collect();
    if is_clockwise(&ring) {
        ring.reverse();
    }
    let outline: Vec<_> = ring
        .windows(2)
        .map(|pair| Line::new(pair[0], pair[1]))
        .collect();
    within_limit(outline)
}
