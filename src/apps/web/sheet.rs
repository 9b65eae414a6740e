//! Рисователь's sheet on its way to the page.

use std::cell::RefCell;

use super::App;
use super::protocol::Base64;
use crate::actors::painter::Band;
use crate::actors::scene::Scene;
use crate::actors::scene::picture::{Picture, Shape};

/// The bands of the sheet in the last view. `page/src/field/bands.ts` keeps them too.
#[derive(Default)]
pub struct SentSheet(RefCell<Vec<Band>>);

impl SentSheet {
    /// Leaves the sheet of a view only the bands that have changed since the last view.
    pub fn leave_out_known(&self, scenes: &mut [Picture]) {
        let known = self.0.take();
        for shape in scenes.iter_mut().flat_map(|scene| &mut scene.shapes) {
            if let Shape::Raster { bands, .. } = shape {
                self.0.replace(bands.clone());
                let mut known = known.iter();
                bands.retain(|band| known.next() != Some(band));
            }
        }
    }
}

/// The sheet that is in sight, as a PNG file.
pub fn png(app: &App) -> Option<Base64> {
    let scenes = app.classroom.view().scenes();
    let sheet = scenes.iter().find_map(Scene::sheet)?;
    Some(Base64::of(&sheet.bitmap().png()))
}
