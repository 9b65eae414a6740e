//! A drawing as shapes. Its y grows upwards and a picture's downwards, so each y is negated.

use geo_types::Coord;

use super::CanvasScene;
use crate::actors::measure::{Dot, DotKind};
use crate::actors::pen::{Bounds, Caption, Segment};
use crate::actors::scene::picture::{Figure, Picture, Place, Rectangle, Role, Shape, Style, Width};
use crate::actors::scene::{Medium, path};

/// The pixels along the longer side on paper.
const SIDE: f64 = 600.0;
/// On a screen, a drawing of more segments is simplified to so many pixels across.
const EXACT_SEGMENTS: usize = 20_000;
const PIXELS: f64 = 1500.0;
/// Past this, even the simplified drawing is thinned, or the page would take too long to paint it.
const MOST_SEGMENTS: usize = 30_000;
/// A drawing with so many different segments is a blur, and is thinned without being simplified.
const MOST_DISTINCT: usize = 100_000;
/// A screen paints a path in one go, and a tangled one takes time that grows faster than its length.
const SEGMENTS_IN_PATH: usize = 250;
/// A drawing of more is too slow to paint in one frame.
const LIGHT_SEGMENTS: usize = 1000;

pub const LINE: Width = Width::pixels(2);
const PENCIL: &str = "M0 0L3 -10L15 -22L22 -15L10 -3z";
const SHELL: &str = "M-8 0a8 10 0 0 0 16 0a8 10 0 0 0 -16 0";
const HOLLOW: &str = "M-5 0a5 7 0 0 0 10 0a5 7 0 0 0 -10 0";

pub fn place(point: Coord) -> Place {
    [point.x, 0.0 - point.y]
}

/// The axes alone.
pub fn sheet(bounds: Bounds) -> Picture {
    let side = bounds.longer_side();
    // Whole units, unless the drawing is smaller than two of them.
    let least_step = if side > 2.0 { 1.0 } else { 0.0 };
    Picture {
        frame: Rectangle {
            left: bounds.min.x,
            top: -bounds.max.y,
            width: bounds.width(),
            height: bounds.height(),
        },
        scale: SIDE / side,
        shapes: vec![Shape::Axes { least_step }],
        ..Picture::default()
    }
}

/// A path for each run of one colour.
pub fn strokes(segments: &[Segment], width: Width) -> impl Iterator<Item = Shape> {
    let runs = segments.chunk_by(|a, b| a.colour == b.colour);
    runs.flat_map(|run| run.chunks(SEGMENTS_IN_PATH))
        .map(move |run| {
            let unbroken = |lines: &[Segment]| {
                let mut places = vec![place(lines[0].from)];
                places.extend(lines.iter().map(|line| place(line.to)));
                path::line(&places)
            };
            let path: String = run.chunk_by(|a, b| a.to == b.from).map(unbroken).collect();
            Shape::line(Role::Ink(run[0].colour), width, path)
        })
}

pub fn writing(caption: &Caption) -> Shape {
    let [x, y] = place(caption.at);
    let height = caption.height();
    let middle = [x + caption.width / 2.0, y - 0.35 * height];
    let text = caption.text.to_string();
    Shape::squeezed(
        Role::Ink(caption.colour),
        middle,
        height,
        Some(caption.width),
        text,
    )
}

impl CanvasScene<'_> {
    pub fn picture(&self, medium: Medium) -> Picture {
        let mut picture = Picture {
            title: self.actor,
            caption: self.caption(),
            words: self.caption(),
            is_heavy: self.drawing.segments.len() > LIGHT_SEGMENTS,
            ..sheet(self.frame())
        };
        let shapes = &mut picture.shapes;
        if self.drawing.segments.len() > EXACT_SEGMENTS && medium == Medium::Screen {
            shapes.extend(strokes(&self.thinned(), Width::pixels(1)));
            picture.caption += ". Отрезков очень много, и рисунок упрощён";
        } else {
            let mut segments: Vec<_> = self.drawing.segments.iter().copied().collect();
            let fresh = segments.pop_if(|last| last.to == self.mark.at);
            shapes.extend(strokes(&segments, LINE));
            shapes.extend(fresh.map(|last| Shape::Trace {
                ends: [last.from, last.to].map(place),
                style: Style::line(Role::Ink(last.colour), LINE),
            }));
        }
        shapes.extend(self.drawing.captions.iter().map(writing));
        shapes.push(Shape::Figure(self.pen()));
        // A dot is a line with round ends. Not every browser draws one of no length.
        let length = (self.frame().longer_side() * 1e-6) as f32;
        let dot = |dot: &Dot| format!("M{}h{length}", path::place(place(dot.at())));
        for (kind, role) in [
            (DotKind::Inside, Role::Good),
            (DotKind::Border, Role::Asked),
            (DotKind::Shared, Role::Bad),
        ] {
            let dots = self.dots.iter().filter(|dot| dot.kind == kind);
            let path: String = dots.map(dot).collect();
            shapes.push(Shape::line(role, Width(0.5, 1, 8), path));
        }
        picture
    }

    fn thinned(&self) -> Vec<Segment> {
        // An odd stride keeps some of every side of a square or a hexagon.
        let stride = |segments: usize| segments.div_ceil(MOST_SEGMENTS) | 1;
        let simplified = self.simplified(self.frame().longer_side() / PIXELS);
        let distinct: Vec<_> = simplified.take(MOST_DISTINCT).collect();
        if distinct.len() < MOST_DISTINCT {
            let stride = stride(distinct.len());
            return distinct.into_iter().step_by(stride).collect();
        }
        let all = &self.drawing.segments;
        all.iter().step_by(stride(all.len())).copied().collect()
    }

    /// A turtle if it has a heading, and else a pencil. It is hollow while it is up.
    pub fn pen(&self) -> Figure {
        let inside = if self.mark.is_down {
            Role::Accent
        } else {
            Role::OnAccent
        };
        let shapes = match self.mark.heading {
            Some(_) => {
                let legs = [[-8.0, -6.0], [8.0, -6.0], [-8.0, 7.0], [8.0, 7.0]];
                let legs = legs.map(|leg| path::circle(leg, 3.0)).concat();
                vec![
                    Shape::fill(Role::Trail, path::circle([0.0, -13.0], 4.0) + &legs),
                    Shape::fill(Role::Accent, SHELL),
                    Shape::fill(inside, HOLLOW),
                ]
            }
            None => vec![
                Shape::fill(inside, PENCIL),
                Shape::line(Role::Accent, Width::pixels(1), PENCIL),
            ],
        };
        let mut figure = Figure::new(self.actor, place(self.mark.at), shapes);
        figure.pose.turn = self.mark.heading.unwrap_or(0.0);
        figure.is_in_pixels = true;
        figure
    }
}
