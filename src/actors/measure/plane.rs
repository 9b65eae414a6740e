//! Distances, crossings and insides.

use geo_types::{Coord, Line};

pub fn dot(a: Coord, b: Coord) -> f64 {
    a.x * b.x + a.y * b.y
}

pub fn distance(a: Coord, b: Coord) -> f64 {
    libm::hypot(a.x - b.x, a.y - b.y)
}

pub fn length(edges: &[Line]) -> f64 {
    edges
        .iter()
        .map(|edge| distance(edge.start, edge.end))
        .sum()
}

/// To the edge's nearest point.
pub fn distance_to(edge: Line, point: Coord) -> f64 {
    let along = edge.delta();
    let offset = point - edge.start;
    let square = dot(along, along);
    let progress = dot(offset, along) / square;
    if progress <= 0.0 || !square.is_normal() {
        return distance(point, edge.start);
    }
    if progress >= 1.0 {
        return distance(point, edge.end);
    }
    let height = Line::new(along, offset).determinant() / square;
    height.abs() * distance(edge.start, edge.end)
}

/// Positive to the left of the edge, and in proportion to the distance. Its sign is exact.
fn side(edge: Line, point: Coord) -> f64 {
    let [start, end, point] =
        [edge.start, edge.end, point].map(|Coord { x, y }| robust::Coord { x, y });
    robust::orient2d(start, end, point)
}

/// How far along `edge`, from 0 to 1, it meets the straight line through `other`.
fn meeting(edge: Line, other: Line) -> Option<f64> {
    let from = side(other, edge.start);
    let to = side(other, edge.end);
    (from.partial_cmp(&0.0) != to.partial_cmp(&0.0)).then(|| from / (from - to))
}

/// Edges that lie along one line have none.
pub fn crossing(first: Line, second: Line) -> Option<Coord> {
    meeting(second, first)?;
    Some(first.start + first.delta() * meeting(first, second)?)
}

/// Whether a ray to the right of the point crosses the outline an odd number of times.
pub fn is_inside(outline: &[Line], point: Coord) -> bool {
    let is_crossed = |edge: &&Line| {
        let rises = edge.end.y > point.y;
        (edge.start.y > point.y) != rises && (side(**edge, point) > 0.0) == rises
    };
    outline.iter().filter(is_crossed).count() % 2 == 1
}

/// The ring ends with its first corner.
pub fn is_clockwise(ring: &[Coord]) -> bool {
    let twice_area = |pair: &[Coord]| side(Line::new(pair[0], pair[1]), ring[0]);
    ring.windows(2).map(twice_area).sum::<f64>() < 0.0
}
