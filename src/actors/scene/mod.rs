//! What actors look like. Scenes go by medium, so an actor needs no renderer of its own.

pub mod grid;

use grid::GridScene;

use crate::actors::field::Point;

#[derive(Clone)]
pub enum Scene<'a> {
    Grid(GridScene<'a>),
}

/// How much room a picture in text may take.
#[derive(Clone, Copy)]
pub enum Size {
    /// Inside a message.
    Small,
    /// On its own, within 80 columns.
    Large,
}

impl Scene<'_> {
    /// The cell to keep in view.
    pub fn focus(&self) -> Point {
        let Self::Grid(scene) = self;
        scene.focus
    }
    /// With colour codes and a legend.
    pub fn text(&self, size: Size) -> String {
        let Self::Grid(scene) = self;
        let area = match size {
            Size::Small => scene.crop(15, 9),
            Size::Large => scene.crop(19, 16),
        };
        grid::text::picture(scene, area)
    }
}
