//! A drawing as data, for the page to draw. Here y grows upwards.

use serde::Serialize;

use crate::actors::measure::Dot;
use crate::actors::pen::{Caption, Segment};
use crate::actors::scene::canvas::CanvasScene;

/// A drawing of more segments is simplified to so many pixels across.
const EXACT_SEGMENTS: usize = 20_000;
const PIXELS: f64 = 1500.0;
/// Past this, even the simplified drawing is thinned, or the page would freeze on it.
const MOST_SEGMENTS: usize = 30_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    actor: &'static str,
    caption: String,
    /// Left, bottom, right and top.
    frame: [f64; 4],
    strokes: Vec<Stroke>,
    texts: Vec<Text>,
    pen: PenMark,
    dots: Vec<Dot>,
    is_simplified: bool,
}

/// Segments of one colour, four numbers to each.
#[derive(Serialize)]
struct Stroke {
    colour: String,
    ends: Vec<f32>,
}

#[derive(Serialize)]
struct Text {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    text: String,
    colour: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PenMark {
    x: f64,
    y: f64,
    heading: Option<f64>,
    is_down: bool,
}

fn segments(scene: &CanvasScene) -> Vec<Segment> {
    if scene.drawing.segments.len() <= EXACT_SEGMENTS {
        return scene.drawing.segments.iter().copied().collect();
    }
    let simplified = scene.simplified(scene.frame().longer_side() / PIXELS);
    // An odd stride keeps some of every side of a square or a hexagon.
    let stride = simplified.len().div_ceil(MOST_SEGMENTS) | 1;
    simplified.into_iter().step_by(stride).collect()
}

impl Canvas {
    pub fn of(scene: &CanvasScene) -> Self {
        let stroke = |run: &[Segment]| {
            let ends = run
                .iter()
                .flat_map(|line| [line.from.x, line.from.y, line.to.x, line.to.y]);
            Stroke {
                colour: run[0].colour.code(),
                ends: ends.map(|value| value as f32).collect(),
            }
        };
        let text = |caption: &Caption| Text {
            x: caption.at.x,
            y: caption.at.y,
            width: caption.width,
            height: caption.height(),
            text: caption.text.to_string(),
            colour: caption.colour.code(),
        };
        let frame = scene.frame();
        let mark = scene.mark;
        Self {
            actor: scene.actor,
            caption: scene.caption(),
            frame: [frame.min.x, frame.min.y, frame.max.x, frame.max.y],
            strokes: segments(scene)
                .chunk_by(|a, b| a.colour == b.colour)
                .map(stroke)
                .collect(),
            texts: scene.drawing.captions.iter().map(text).collect(),
            pen: PenMark {
                x: mark.at.x,
                y: mark.at.y,
                heading: mark.heading,
                is_down: mark.is_down,
            },
            dots: scene.dots.clone(),
            is_simplified: scene.drawing.segments.len() > EXACT_SEGMENTS,
        }
    }
}
