//! Cuts a drawing into strokes, and a stroke into the figures that close in it.

use std::collections::{BTreeSet, HashMap};

use geo_types::{Coord, Line};

use super::outline::{self, undirected};
use super::plane::distance;
use super::vertices::Vertices;
use crate::actors::pen::{Drawing, Segment};
use crate::base::limits;

/// Splits where the pen was lifted, unless an unfinished line goes on from the same point. It
/// stops at one stroke more than can be measured.
pub fn of(drawing: &Drawing, tolerance: f64) -> Vec<Vec<Segment>> {
    let is_near = |a: Coord, b: Coord| distance(a, b) <= tolerance;
    let mut strokes: Vec<Vec<Segment>> = Vec::new();
    let mut has_closed = false;
    for &segment in drawing.segments.iter() {
        let last = strokes.last().and_then(|stroke| stroke.last());
        let goes_on = last.is_some_and(|last| {
            !segment.starts_run || (!has_closed && is_near(last.to, segment.from))
        });
        if !goes_on {
            if strokes.len() > limits::MEASURED_FIGURES {
                break;
            }
            strokes.push(Vec::new());
            has_closed = false;
        }
        if let Some(stroke) = strokes.last_mut() {
            stroke.push(segment);
            has_closed |= is_near(stroke[0].from, segment.to);
        }
    }
    strokes
}

pub struct Loops {
    pub outlines: Vec<Vec<Line>>,
    /// The stroke has nothing beside them.
    pub are_all: bool,
}

/// A figure ends where the line comes back to a corner that it has passed since the last figure.
pub fn loops(stroke: &[Segment], tolerance: f64) -> Loops {
    let mut vertices = Vertices::new(tolerance);
    let edge = |segment: &Segment| (vertices.add(segment.from), vertices.add(segment.to));
    let edges: Vec<_> = stroke.iter().map(edge).collect();

    let mut outlines = Vec::new();
    let mut known = Vec::new();
    let mut departures = HashMap::new();
    // A tangle comes back to its corners all the time, and each return costs an outline.
    let mut segments_left = limits::MEASURED_SEGMENTS;
    for (last, &(from, to)) in edges.iter().enumerate() {
        departures.insert(from, last);
        let Some(&first) = departures.get(&to) else {
            continue;
        };
        let sides: BTreeSet<_> = edges[first..=last]
            .iter()
            .copied()
            .map(undirected)
            .collect();
        if known.contains(&sides) {
            departures.clear();
            continue;
        }
        match segments_left.checked_sub(last + 1 - first) {
            Some(left) if outlines.len() <= limits::MEASURED_FIGURES => segments_left = left,
            _ => break,
        }
        if let Ok(outline) = outline::of(&stroke[first..=last], tolerance) {
            outlines.push(outline);
            known.push(sides);
            departures.clear();
        }
    }
    let sides: BTreeSet<_> = known.into_iter().flatten().collect();
    let are_all = edges.iter().all(|&edge| sides.contains(&undirected(edge)));
    Loops { outlines, are_all }
}
