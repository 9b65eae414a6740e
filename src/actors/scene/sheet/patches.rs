//! The changes of a sheet in a replay, each as a patch over the ones before.

use super::pixels;
use crate::actors::painter::Raster;
use crate::actors::scene::picture::{Role, Shape};
use crate::base::limits;

/// A browser keeps all patches in memory. So each time that they have taken this many pixels more,
/// they come half as often.
const PIXELS_PER_HALVING: usize = 8_000_000;
/// What the smallest one counts as.
const LEAST_PIXELS: usize = 20_000;

#[derive(Default)]
pub struct Patches {
    shown: Option<Raster>,
    pixels: usize,
    next_frame: usize,
}

impl Patches {
    pub fn is_due(&self, frame: usize) -> bool {
        frame >= self.next_frame
    }

    /// What makes the sheet that was last shown into this one.
    pub fn next(&mut self, frame: usize, raster: &Raster) -> Vec<Shape> {
        let earlier = self.shown.replace(raster.clone());
        let mut shapes = Vec::new();
        if earlier
            .as_ref()
            .is_some_and(|old| old.size() != raster.size())
        {
            let all = format!("M0 0h{0}v{0}H0z", limits::SHEET_SIDE);
            shapes.push(Shape::fill(Role::Surface, all));
        }
        self.pixels += LEAST_PIXELS;
        if let Some((at, patch)) = raster.change_since(earlier.as_ref()) {
            self.pixels += patch.pixels.len();
            shapes.push(pixels(at.map(f64::from), &Raster::of(&patch)));
        }
        self.next_frame = frame + (1 << (self.pixels / PIXELS_PER_HALVING).min(30));
        shapes
    }
}
