//! A drawing as SVG.

use std::fmt::Write;

use geo::Coord;
use maud::{Markup, html};

use super::{CanvasScene, PenMark, multiples, round_step};
use crate::actors::measure::DotKind;
use crate::actors::pen::{Bounds, Caption, Segment};
use crate::actors::scene::{Svg, number};
use crate::base::html;

/// In pixels: the longer side of the plane, the room for the numbers, and that between two of them.
const SIDE: f64 = 600.0;
const MARGIN: f64 = 56.0;
const LABEL_GAP: f64 = 44.0;
/// Viewers refuse a much longer attribute.
const SEGMENTS_IN_PATH: usize = 10_000;
const PEN: &str = "#2459c4";

/// Puts a part of the plane on the picture.
pub struct Sheet {
    frame: Bounds,
    scale: f64,
}

impl Sheet {
    pub fn new(frame: Bounds) -> Self {
        Self {
            frame,
            scale: SIDE / frame.longer_side(),
        }
    }

    fn x(&self, x: f64) -> f64 {
        ((MARGIN + (x - self.frame.min.x) * self.scale) * 100.0).round() / 100.0
    }

    fn y(&self, y: f64) -> f64 {
        ((10.0 + (self.frame.max.y - y) * self.scale) * 100.0).round() / 100.0
    }

    /// The whole picture, with the grid and the axes under the content.
    pub fn around(&self, step: f64, content: Markup) -> Svg {
        let Bounds { min, max } = self.frame;
        let upright = |x: f64| format!("M{} {}V{}", self.x(x), self.y(max.y), self.y(min.y));
        let level = |y: f64| format!("M{} {}H{}", self.x(min.x), self.y(y), self.x(max.x));
        let columns = multiples(step, min.x, max.x).map(upright);
        let grid: String = columns
            .chain(multiples(step, min.y, max.y).map(level))
            .collect();
        let digits = number(self.frame.longer_side().round()).len() as f64;
        let label_step = round_step(step.max(LABEL_GAP.max(9.0 * digits) / self.scale));
        let picture = html! {
            path d=(grid) stroke="#ddd" fill="none" {}
            path d={ (upright(0.0)) (level(0.0)) } stroke="#888" fill="none" {}
            g font-family="sans-serif" font-size="11" fill="#555" {
                @for x in multiples(label_step, min.x, max.x) {
                    text x=(self.x(x)) y=(self.y(min.y) + 15.0) text-anchor="middle" { (number(x)) }
                }
                @for y in multiples(label_step, min.y, max.y) {
                    text x=(MARGIN - 4.0) y=(self.y(y) + 4.0) text-anchor="end" { (number(y)) }
                }
            }
            g fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round" { (content) }
        };
        Svg::new(
            self.x(max.x) as i32 + 20,
            self.y(min.y) as i32 + 24,
            picture,
        )
    }

    /// A path for each run of one colour.
    pub fn segments<'s>(&self, segments: impl Iterator<Item = &'s Segment>) -> Markup {
        let mut paths: Vec<(String, String)> = Vec::new();
        let mut last: Option<&Segment> = None;
        for (index, segment) in segments.enumerate() {
            if index % SEGMENTS_IN_PATH == 0
                || last.is_some_and(|last| last.colour != segment.colour)
            {
                paths.push((segment.colour.code(), String::new()));
                last = None;
            }
            let Some((_, path)) = paths.last_mut() else {
                continue;
            };
            // Writing to a string cannot fail.
            if last.is_none_or(|last| last.to != segment.from) {
                let _ = write!(
                    path,
                    "M{} {}",
                    self.x(segment.from.x),
                    self.y(segment.from.y)
                );
            }
            let _ = write!(path, "L{} {}", self.x(segment.to.x), self.y(segment.to.y));
            last = Some(segment);
        }
        html! { @for (colour, path) in paths { path d=(path) stroke=(colour) {} "\n" } }
    }

    pub fn caption(&self, caption: &Caption) -> Markup {
        html! {
            text x=(self.x(caption.at.x)) y=(self.y(caption.at.y)) fill=(caption.colour.code())
                font-family="monospace" font-size=(number(caption.height() * self.scale))
                textLength=(number(caption.width * self.scale)) { (html::text(&caption.text)) }
        }
    }

    pub fn mark(&self, mark: PenMark) -> Markup {
        let Coord { x, y } = mark.at;
        let turn = mark.heading.unwrap_or(0.0);
        let outline = if mark.heading.is_some() {
            "M0 -11L7 8L0 4L-7 8z"
        } else {
            "M0 0l3 -9l10 -10l6 6l-10 10z"
        };
        html! {
            path d=(outline) transform=(format!("translate({} {}) rotate({})", self.x(x), self.y(y), number(turn)))
                stroke=(PEN) stroke-width="1.5" fill=(if mark.is_down { PEN } else { "#fff" }) {}
        }
    }
}

pub fn picture(scene: &CanvasScene) -> Svg {
    let sheet = Sheet::new(scene.frame());
    let radius = number((sheet.scale / 4.0).min(4.0));
    let colour = |kind| match kind {
        DotKind::Inside => "#1a7040",
        DotKind::Border => "#c77700",
        DotKind::Shared => "#b92b27",
    };
    let content = html! {
        (sheet.segments(scene.drawing.segments.iter()))
        @for caption in scene.drawing.captions.iter() { (sheet.caption(caption)) }
        (sheet.mark(scene.mark))
        @for dot in &scene.dots {
            circle cx=(sheet.x(dot.at().x)) cy=(sheet.y(dot.at().y)) r=(radius) fill=(colour(dot.kind)) {}
        }
    };
    sheet.around(scene.grid_step(), content)
}
