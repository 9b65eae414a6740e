//! A scene as a list of shapes, which `svg.rs` writes for paper and the page paints on a screen.
//!
//! Lengths are in the scene's own units, and y grows downwards.

use serde::{Serialize, Serializer};

use super::grid::Sign;
use super::grid::picture::Grid;
use crate::actors::painter::Band;
use crate::language::library::Colour;

/// x and y.
pub type Place = [f64; 2];

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub title: &'static str,
    /// The line under it.
    pub caption: String,
    /// For a reader who does not see it.
    pub words: String,
    pub legend: Vec<Sign>,
    /// The part of the plane to show.
    pub frame: Rectangle,
    /// The pixels in a unit on paper. A screen may make them three times as many.
    pub scale: f64,
    /// What a screen shows close up, where the whole frame would be too small to read.
    pub close_up: Option<Place>,
    /// From the lowest to the highest.
    pub shapes: Vec<Shape>,
    pub grid: Option<Grid>,
    /// Too slow to paint in one frame, so a screen paints it in slices and does not glide.
    pub is_heavy: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rectangle {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[serde(rename_all_fields = "camelCase")]
pub enum Shape {
    /// In SVG's notation, which [`super::path`] helps to write.
    Path {
        path: String,
        style: Style,
    },
    /// A relative path, from the corner of each cell of the picture's grid that has this bit.
    Tiles {
        bit: u8,
        path: String,
        style: Style,
    },
    /// A line that ends at a figure for as long as the figure glides along it.
    Trace {
        ends: [Place; 2],
        style: Style,
    },
    /// With its middle at the place, and squeezed if it is wider than `widest`.
    Text {
        role: Role,
        at: Place,
        height: f64,
        widest: Option<f64>,
        text: String,
    },
    /// The lines between unit cells, everywhere unless they have a frame.
    Lattice {
        within: Option<Rectangle>,
    },
    /// Both axes, with a lattice and numbers that suit the scale. Their y grows upwards.
    Axes {
        least_step: f64,
    },
    /// Opaque pixels of one unit each, with their first corner at the place.
    Raster {
        at: Place,
        width: i32,
        height: i32,
        bands: Vec<Band>,
    },
    /// Scales along the top and the left of a raster. Their y grows downwards.
    Rulers,
    /// What is left out where a unit has fewer pixels.
    Detail {
        least_scale: f64,
        shapes: Vec<Shape>,
    },
    Figure(Figure),
}

/// Shapes that glide from the pose that the last picture had under the same name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Figure {
    pub name: String,
    pub pose: Pose,
    /// It keeps its size at any zoom, and is left out of a thumbnail.
    pub is_in_pixels: bool,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pose {
    pub at: Place,
    /// Degrees clockwise.
    pub turn: f64,
    /// What its height is multiplied by.
    pub stretch: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Style {
    pub role: Role,
    /// Absent for a fill.
    pub line: Option<Width>,
    pub opacity: f64,
}

/// A line's width in units, and the fewest and the most pixels that it may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Width(pub f64, pub u8, pub u8);

/// What a colour is for. Each is a variable of the page's themes, and has a shade for paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Surface,
    Grid,
    Wall,
    Paint,
    Water,
    Trail,
    Text,
    Muted,
    /// The actor itself.
    Accent,
    OnAccent,
    Good,
    Bad,
    Asked,
    /// A program's own ink.
    #[serde(untagged, serialize_with = "code")]
    Ink(#[cfg_attr(test, ts(type = "string"))] Colour),
}

fn code<S: Serializer>(colour: &Colour, serializer: S) -> Result<S::Ok, S::Error> {
    colour.code().serialize(serializer)
}

impl Shape {
    pub fn fill(role: Role, path: impl Into<String>) -> Self {
        Style::fill(role).on(path)
    }

    pub fn line(role: Role, width: Width, path: impl Into<String>) -> Self {
        Style::line(role, width).on(path)
    }

    pub fn text(role: Role, at: Place, height: f64, text: impl ToString) -> Self {
        Self::squeezed(role, at, height, None, text.to_string())
    }

    pub fn squeezed(role: Role, at: Place, height: f64, widest: Option<f64>, text: String) -> Self {
        Self::Text {
            role,
            at,
            height,
            widest,
            text,
        }
    }
}

impl Figure {
    pub fn new(name: impl ToString, at: Place, shapes: Vec<Shape>) -> Self {
        Self {
            name: name.to_string(),
            pose: Pose::at(at),
            is_in_pixels: false,
            shapes,
        }
    }
}

impl Pose {
    pub fn at(at: Place) -> Self {
        Self {
            at,
            turn: 0.0,
            stretch: 1.0,
        }
    }
}

impl Style {
    pub const fn fill(role: Role) -> Self {
        Self {
            role,
            line: None,
            opacity: 1.0,
        }
    }

    pub const fn line(role: Role, width: Width) -> Self {
        Self {
            line: Some(width),
            ..Self::fill(role)
        }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub fn on(self, path: impl Into<String>) -> Shape {
        let path = path.into();
        Shape::Path { path, style: self }
    }
}

impl Width {
    pub const fn units(units: f64) -> Self {
        Self(units, 1, u8::MAX)
    }

    pub const fn pixels(pixels: u8) -> Self {
        Self(0.0, pixels, pixels)
    }
}
