//! What can be seen of a drawing on white paper. Transparent ink leaves nothing, and white ink
//! rubs out the earlier lines that it runs along.

use std::collections::HashMap;

use geo_types::Coord;

use super::{Drawing, Segment};
use crate::language::library::Colour;

/// How far from a line white ink may run and still cover it.
const REACH: f64 = 0.02;

/// Measures the plane from a segment's start.
pub struct Ruler {
    start: Coord,
    unit: Coord,
    pub length: f64,
}

impl Ruler {
    pub fn along(segment: &Segment) -> Self {
        let vector = segment.to - segment.from;
        let length = libm::hypot(vector.x, vector.y);
        Self {
            start: segment.from,
            unit: vector / length,
            length,
        }
    }

    /// A point's distance along the segment, and aside from its line.
    pub fn place(&self, point: Coord) -> (f64, f64) {
        let own = point - self.start;
        let Coord { x, y } = self.unit;
        (own.x * x + own.y * y, own.x * y - own.y * x)
    }

    pub fn point(&self, distance: f64) -> Coord {
        self.start + self.unit * distance
    }

    /// A stretch this short is only a rounding error, or the width of a line that crosses.
    fn speck(&self) -> f64 {
        REACH.min(self.length / 2.0)
    }

    /// The stretch of the segment that another one runs along.
    fn overlap(&self, other: &Segment) -> Option<(f64, f64)> {
        let [from, to] = [self.place(other.from), self.place(other.to)];
        let start = from.0.min(to.0).max(0.0);
        let end = from.0.max(to.0).min(self.length);
        let aside = |along: f64| from.1 + (to.1 - from.1) * (along - from.0) / (to.0 - from.0);
        let is_near = |along| aside(along).abs() <= REACH;
        (end - start > self.speck() && is_near(start) && is_near(end)).then_some((start, end))
    }
}

struct Stroke {
    segment: Segment,
    /// Its number in the drawing when it was last drawn.
    time: usize,
}

/// The segments of a drawing, each once however often and whichever way it was drawn.
pub struct Ink {
    lines: Vec<Stroke>,
    white: Vec<Stroke>,
}

impl Ink {
    /// Past `most` different segments it stops, and takes them all for visible.
    pub fn of(drawing: &Drawing, most: usize) -> Self {
        let key = |point: Coord| [point.x, point.y].map(|value| (value * 1e6).round() as i64);
        let mut places = HashMap::new();
        let mut strokes = Vec::new();
        for (time, &segment) in drawing.segments.iter().enumerate() {
            if segment.colour.alpha() == 0 {
                continue;
            }
            let ends = [key(segment.from), key(segment.to)];
            let ends = [ends[0].min(ends[1]), ends[0].max(ends[1])];
            let place = *places
                .entry((ends, segment.colour))
                .or_insert(strokes.len());
            if place == strokes.len() {
                strokes.push(Stroke { segment, time });
            }
            strokes[place].time = time;
            if strokes.len() > most {
                return Self {
                    lines: strokes,
                    white: Vec::new(),
                };
            }
        }
        let is_white = |stroke: &Stroke| stroke.segment.colour == Colour::WHITE;
        let (white, lines) = strokes.into_iter().partition(is_white);
        Self { lines, white }
    }

    /// Of finding what is visible.
    pub fn cost(&self) -> u64 {
        self.lines.len() as u64 * self.white.len() as u64
    }

    pub fn visible(self) -> impl Iterator<Item = Segment> {
        let Self { lines, white } = self;
        lines
            .into_iter()
            .flat_map(move |line| remains(&line, &white))
    }
}

/// The pieces of a line that no later white stroke covers.
fn remains(line: &Stroke, white: &[Stroke]) -> Vec<Segment> {
    let ruler = Ruler::along(&line.segment);
    let later = white.iter().filter(|stroke| stroke.time > line.time);
    let mut gaps: Vec<_> = later
        .filter_map(|stroke| ruler.overlap(&stroke.segment))
        .collect();
    if gaps.is_empty() {
        return vec![line.segment];
    }
    gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
    gaps.push((ruler.length, ruler.length));

    let mut pieces = Vec::new();
    let mut reached = 0.0;
    for (start, end) in gaps {
        if start - reached > ruler.speck() {
            pieces.push(Segment {
                from: ruler.point(reached),
                to: ruler.point(start),
                ..line.segment
            });
        }
        reached = end.max(reached);
    }
    pieces
}
