//! A sheet of pixels with its rulers.

pub mod patches;
pub mod text;

use serde_json::{Value, json};

use super::path;
use super::picture::{Picture, Place, Rectangle, Role, Shape, Width};
use crate::actors::painter::{KIND, Raster};

/// Along the longer side on paper: the most pixels, and the most to which a small sheet is enlarged.
const SIDE: f64 = 640.0;
const ENLARGED_SIDE: f64 = 400.0;
/// The radius of a ring, against the longer side.
const RING: f64 = 0.04;

#[derive(Clone)]
pub struct SheetScene<'a> {
    pub raster: &'a Raster,
    /// Absent where no actor is drawing on it.
    pub pen: Option<[i32; 2]>,
    /// A pixel that must not be overlooked, however small the picture is.
    pub ringed: Option<[i32; 2]>,
}

/// The pixels of a raster, from this corner on.
pub fn pixels(at: Place, raster: &Raster) -> Shape {
    let [width, height] = raster.size();
    Shape::Raster {
        at,
        width,
        height,
        bands: raster.bands(),
    }
}

impl<'a> SheetScene<'a> {
    pub fn of(raster: &'a Raster) -> Self {
        Self {
            raster,
            pen: None,
            ringed: None,
        }
    }

    pub fn caption(&self) -> String {
        let [width, height] = self.raster.size();
        let size = format!("лист {width} × {height}");
        match self.pen {
            Some([x, y]) => format!("{}: {size}, перо в точке ({x}, {y})", KIND.module.name),
            None => size,
        }
    }

    /// Its shapes start with the pixels and the border, and end with the rulers.
    pub fn picture(&self) -> Picture {
        let [width, height] = self.raster.size().map(f64::from);
        let side = width.max(height);
        let border = format!("M0 0h{width}v{height}H0z");
        let mut shapes = vec![
            pixels([0.0, 0.0], self.raster),
            Shape::line(Role::Grid, Width::pixels(1), border),
        ];
        if let Some(point) = self.ringed {
            let ring = path::circle(point.map(|at| f64::from(at) + 0.5), RING * side);
            shapes.push(Shape::line(Role::Accent, Width::pixels(2), ring));
        }
        shapes.push(Shape::Rulers);
        // At a whole scale, all pixels are alike.
        let scale = (ENLARGED_SIDE / side).floor().max(1.0).min(SIDE / side);
        Picture {
            title: KIND.module.name,
            caption: self.caption(),
            words: self.caption(),
            frame: Rectangle {
                width,
                height,
                ..Rectangle::default()
            },
            scale,
            shapes,
            is_heavy: true,
            ..Picture::default()
        }
    }

    pub fn saved_state(&self) -> Value {
        let [width, height] = self.raster.size();
        let checksum = self.raster.bitmap().checksum();
        json!({
            "position": self.pen,
            "sheet": { "width": width, "height": height, "checksum": checksum },
        })
    }
}
