//! What actors look like. Scenes go by medium, so an actor needs no renderer of its own.

pub mod canvas;
pub mod grid;
pub mod state;
pub mod vessels;

use canvas::CanvasScene;
use grid::{GridScene, Sign};
use maud::{Markup, html};
use vessels::VesselsScene;

use crate::actors::field::Point;
use crate::base::{html, limits};

#[derive(Clone)]
pub enum Scene<'a> {
    Grid(GridScene<'a>),
    Canvas(CanvasScene<'a>),
    Vessels(VesselsScene),
}

/// How much room a picture in text may take.
#[derive(Clone, Copy)]
pub enum Size {
    /// Inside a message.
    Small,
    /// On its own, within 80 columns.
    Large,
}

/// A whole SVG picture, with its size in pixels.
pub struct Svg {
    pub markup: Markup,
    pub width: i32,
    pub height: i32,
}

impl Svg {
    pub fn new(width: i32, height: i32, content: Markup) -> Self {
        Self {
            markup: html::svg([0, 0, width, height], content),
            width,
            height,
        }
    }
}

impl<'a> Scene<'a> {
    pub fn grid(&self) -> Option<&GridScene<'a>> {
        match self {
            Self::Grid(scene) => Some(scene),
            _ => None,
        }
    }

    /// The cell to keep in view.
    pub fn focus(&self) -> Point {
        self.grid().map(|scene| scene.focus).unwrap_or_default()
    }

    /// The characters of a scene that fits any room. A grid is cut to its room instead.
    pub fn fitted(&self, columns: usize, rows: usize) -> Vec<Vec<Sign>> {
        match self {
            Self::Grid(scene) => {
                let across = (columns as i32 - 1) / grid::text::CELL_WIDTH;
                let down = (rows as i32 - 1) / grid::text::CELL_HEIGHT;
                grid::text::signs(scene, scene.crop(across, down))
            }
            Self::Canvas(scene) => canvas::text::signs(scene, columns, rows),
            Self::Vessels(scene) => vessels::text::signs(scene, rows),
        }
    }

    /// One line about the actor, where the picture has no legend.
    pub fn caption(&self) -> Option<String> {
        match self {
            Self::Grid(_) => None,
            Self::Canvas(scene) => Some(scene.caption()),
            Self::Vessels(scene) => Some(scene.caption()),
        }
    }

    /// With colour codes and a legend.
    pub fn text(&self, size: Size) -> String {
        match (self, size) {
            (Self::Grid(scene), Size::Small) => grid::text::picture(scene, scene.crop(15, 9)),
            (Self::Grid(scene), Size::Large) => grid::text::picture(scene, scene.crop(19, 16)),
            (_, Size::Small) => self.captioned(60, 16),
            (_, Size::Large) => self.captioned(78, 28),
        }
    }

    fn captioned(&self, columns: usize, rows: usize) -> String {
        let picture = grid::text::coloured(&self.fitted(columns, rows));
        format!("{picture}{}\n", self.caption().unwrap_or_default())
    }

    pub fn svg(&self) -> Svg {
        match self {
            Self::Grid(scene) => {
                let side = limits::FIELD_SIDE as i32;
                grid::svg::sized(scene, scene.extent().window(scene.focus, side, side))
            }
            Self::Canvas(scene) => canvas::svg::picture(scene),
            Self::Vessels(scene) => vessels::svg::picture(scene),
        }
    }
}

/// One picture of all the scenes, from left to right.
pub fn side_by_side(scenes: &[Scene]) -> Markup {
    if let [only] = scenes {
        return only.svg().markup;
    }
    let mut width = 0;
    let mut height = 0;
    let mut parts = Vec::new();
    for svg in scenes.iter().map(Scene::svg) {
        parts.push(html! { g transform={ "translate(" (width) " 0)" } { (svg.markup) } });
        width += svg.width;
        height = height.max(svg.height);
    }
    html::svg(
        [0, 0, width, height],
        html! { @for part in parts { (part) } },
    )
}

/// A number as a picture or a measure shows it.
pub fn number(value: f64) -> String {
    let text = format!("{value:.6}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
