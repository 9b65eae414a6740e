//! A drawing with its axes, and the pen over it.

pub mod picture;
pub mod text;

use std::collections::HashSet;

use geo_types::Coord;

use super::number;
use crate::actors::measure::Dot;
use crate::actors::pen::{Bounds, Drawing, Pen, Segment};

/// Around the origin, while nothing is drawn.
const EMPTY_REACH: f64 = 5.0;
/// The most lines of the grid along the longer side.
const GRID_LINES: f64 = 30.0;

/// Where the pen is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PenMark {
    pub at: Coord,
    /// Degrees clockwise from +y, for a pen that has a direction.
    pub heading: Option<f64>,
    pub is_down: bool,
}

#[derive(Clone)]
pub struct CanvasScene<'a> {
    pub actor: &'static str,
    pub drawing: &'a Drawing,
    pub mark: PenMark,
    /// Whether the pen is down, in its actor's words.
    state: &'static str,
    /// The integer points of measured figures.
    pub dots: Vec<Dot>,
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less than this.
pub fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// The multiples of a step between two numbers.
pub fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let range = (low / step).ceil() as i64..=(high / step).floor() as i64;
    range.map(move |index| index as f64 * step)
}

impl<'a> CanvasScene<'a> {
    pub fn new(
        actor: &'static str,
        pen: &'a Pen,
        heading: Option<f64>,
        state: &'static str,
    ) -> Self {
        Self {
            actor,
            drawing: &pen.drawing,
            mark: PenMark {
                at: pen.position,
                heading,
                is_down: pen.is_down,
            },
            state,
            dots: Vec::new(),
        }
    }

    /// A drawing that no actor is making. Its mark stands at the origin.
    pub fn of_drawing(drawing: &'a Drawing) -> Self {
        Self {
            actor: "Рисунок",
            drawing,
            mark: PenMark {
                at: Coord::zero(),
                heading: None,
                is_down: false,
            },
            state: "",
            dots: Vec::new(),
        }
    }

    /// All that is drawn, the origin and the pen, with a margin.
    pub fn frame(&self) -> Bounds {
        let mut bounds = self.drawing.bounds.including(self.mark.at);
        if self.drawing.is_empty() || bounds.longer_side() < 1e-4 {
            let corner = Coord {
                x: EMPTY_REACH,
                y: EMPTY_REACH,
            };
            bounds = bounds.including(corner).including(-corner);
        }
        let side = bounds.longer_side();
        // A thin drawing gets room for its axes.
        let margin = |own: f64| (side * 0.08).max((side * 0.3 - own) / 2.0);
        let margins = Coord {
            x: margin(bounds.width()),
            y: margin(bounds.height()),
        };
        Bounds {
            min: bounds.min - margins,
            max: bounds.max + margins,
        }
    }

    /// Whole units, unless the drawing is smaller than two of them.
    pub fn grid_step(&self) -> f64 {
        let side = self.frame().longer_side();
        let step = round_step(side / GRID_LINES);
        if side > 2.0 { step.max(1.0) } else { step }
    }

    pub fn caption(&self) -> String {
        if self.state.is_empty() {
            return "начало — в точке (0, 0)".into();
        }
        let rounded = |value: f64| number((value * 1000.0).round() / 1000.0);
        let Coord { x, y } = self.mark.at;
        let mut text = format!("{} в точке ({}, {})", self.actor, rounded(x), rounded(y));
        if let Some(heading) = self.mark.heading {
            text += &format!(", курс {}°", rounded(heading));
        }
        format!("{text}, {}", self.state)
    }

    /// The visible segments for a picture whose pixel is this large: the small ones are joined, and
    /// those that would look the same come once.
    pub fn simplified(&self, pixel: f64) -> impl Iterator<Item = Segment> {
        let nearest = move |place: f64| (place / pixel + 0.5).floor() as i32;
        let pixel_of = move |point: Coord| (nearest(point.x), nearest(point.y));
        let all = self.drawing.segments.iter().copied();
        let mut visible = all.filter(|segment| segment.colour.alpha() > 0).peekable();
        let joined = std::iter::from_fn(move || {
            let mut open = visible.next()?;
            while pixel_of(open.from) == pixel_of(open.to)
                && let Some(next) =
                    visible.next_if(|next| (next.from, next.colour) == (open.to, open.colour))
            {
                open.to = next.to;
            }
            Some(open)
        });
        let mut seen = HashSet::with_hasher(foldhash::fast::FixedState::default());
        joined.filter(move |own| seen.insert((pixel_of(own.from), pixel_of(own.to), own.colour)))
    }
}
