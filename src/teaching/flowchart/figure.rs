//! The shapes and arrows of a flowchart, and their SVG. The font is monospaced, so a text's size is
//! known.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::base::html;
use crate::base::russian::wrap;
use crate::base::source::Span;

pub const FONT: &str = "DejaVu Sans Mono, Consolas, Menlo, monospace";
const LETTER: i32 = 8;
const LINE: i32 = 16;
const MOST_LINES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Oval,
    Box,
    Call,
    Parallelogram,
    Diamond,
    /// The head of a counted loop.
    Hexagon,
    /// An assertion that is only a comment.
    Remark,
    /// Both ends of a jump carry the same number.
    Connector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub fn middle(self) -> i32 {
        (self.top + self.bottom) / 2
    }

    pub fn touches(self, (x, y): (i32, i32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }
}

pub struct Figure {
    shape: Shape,
    lines: Vec<String>,
    pub bounds: Bounds,
    /// The step of a run that it stands for.
    pub step: Option<Span>,
}

pub fn text_width(text: &str) -> i32 {
    text.width() as i32 * LETTER
}

impl Figure {
    /// Centred on x = 0, with its top at y = 0.
    pub fn new(shape: Shape, text: &str) -> Self {
        let mut lines = wrap(text, if shape == Shape::Diamond { 20 } else { 30 });
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES - 1.., ["…".to_owned()]);
        }
        let width = lines.iter().map(|line| text_width(line)).max().unwrap_or(0);
        let height = lines.len() as i32 * LINE;
        let (width, height) = match shape {
            // The text's corners just reach the sides of a diamond of this size.
            Shape::Diamond => (width * 5 / 3 + 16, height * 5 / 2 + 8),
            Shape::Connector => (width + 20, 28),
            Shape::Box | Shape::Remark => (width.max(64) + 20, height + 16),
            Shape::Oval => (width.max(32) + 24 + height, height + 16),
            Shape::Call | Shape::Parallelogram | Shape::Hexagon => {
                (width.max(48) + 44, height + 16)
            }
        };
        Self {
            shape,
            lines,
            step: None,
            bounds: Bounds {
                left: -width / 2,
                top: 0,
                right: width / 2,
                bottom: height,
            },
        }
    }

    /// Whether a run can go through it without making a step there.
    pub fn is_passable(&self) -> bool {
        matches!(self.shape, Shape::Remark | Shape::Hexagon)
    }

    pub fn svg(&self) -> Markup {
        let x = (self.bounds.left + self.bounds.right) / 2;
        let first_line = self.bounds.middle() - self.lines.len() as i32 * LINE / 2 + 12;
        html! {
            g fill="#fff" stroke="#000" stroke-width="1.5" { (self.outline()) }
            @for (index, line) in (0..).zip(&self.lines) {
                text x=(x) y=(first_line + index * LINE) { (html::text(line)) }
            }
        }
    }

    fn outline(&self) -> Markup {
        let Bounds {
            left,
            top,
            right,
            bottom,
        } = self.bounds;
        let x = (left + right) / 2;
        let y = self.bounds.middle();
        let near = left + 12;
        let far = right - 12;
        let rect = |radius: Option<i32>, dashes: Option<&str>| {
            html! {
                rect x=(left) y=(top) width=(right - left) height=(bottom - top)
                    rx=[radius] stroke-dasharray=[dashes] {}
            }
        };
        let path = |outline: String| html! { path d=(outline) {} };
        match self.shape {
            Shape::Oval | Shape::Connector => rect(Some((y - top).min(32)), None),
            Shape::Box => rect(None, None),
            Shape::Remark => rect(None, Some("4 3")),
            Shape::Call => {
                let bars = path(format!("M{near} {top}V{bottom}M{far} {top}V{bottom}"));
                html! { (rect(None, None)) (bars) }
            }
            Shape::Parallelogram => path(format!("M{near} {top}H{right}L{far} {bottom}H{left}z")),
            Shape::Diamond => path(format!("M{x} {top}L{right} {y}L{x} {bottom}L{left} {y}z")),
            Shape::Hexagon => path(format!(
                "M{near} {top}H{far}L{right} {y}L{far} {bottom}H{near}L{left} {y}z"
            )),
        }
    }
}

/// A line of upright and level segments, labelled near its start.
pub struct Wire {
    pub points: Vec<(i32, i32)>,
    pub label: String,
    pub has_head: bool,
}

impl Wire {
    pub fn label_bounds(&self) -> Option<Bounds> {
        let [(x, y), (next, _), ..] = self.points[..] else {
            return None;
        };
        let width = text_width(&self.label);
        let (left, top) = match next.cmp(&x) {
            std::cmp::Ordering::Equal => (x + 6, y + 2),
            std::cmp::Ordering::Greater => (x + 4, y - LINE - 2),
            std::cmp::Ordering::Less => (x - 4 - width, y - LINE - 2),
        };
        (width > 0).then_some(Bounds {
            left,
            top,
            right: left + width,
            bottom: top + LINE,
        })
    }

    pub fn svg(&self) -> Markup {
        let points: Vec<_> = self
            .points
            .iter()
            .map(|(x, y)| format!("{x},{y}"))
            .collect();
        html! {
            polyline points=(points.join(" ")) fill="none" stroke="#000" shape-rendering="crispEdges" {}
            @if let Some(head) = self.head() { path d=(head) {} }
            @if let Some(at) = self.label_bounds() {
                text x=((at.left + at.right) / 2) y=(at.top + 12) { (html::text(&self.label)) }
            }
        }
    }

    /// The path of the arrow's head, if it has one.
    fn head(&self) -> Option<String> {
        let [.., (from_x, from_y), (x, y)] = self.points[..] else {
            return None;
        };
        let dx = (x - from_x).signum();
        let dy = (y - from_y).signum();
        let head = format!(
            "M{x} {y}l{} {}l{} {}z",
            -9 * dx + 4 * dy,
            -9 * dy + 4 * dx,
            -8 * dy,
            -8 * dx
        );
        self.has_head.then_some(head)
    }
}
