//! What actors look like: a list of shapes for paper and screens, and signs for a terminal.

pub mod canvas;
pub mod grid;
pub mod path;
pub mod picture;
pub mod reel;
pub mod sheet;
pub mod state;
pub mod svg;

use canvas::CanvasScene;
use grid::{GridScene, Sign};
use picture::{Picture, Role, Shape};
use sheet::SheetScene;

use crate::actors::field::Point;
use crate::actors::painter::Raster;
use crate::base::limits;

/// Tools and tasks look into fields, drawings and sheets.
#[derive(Clone)]
pub enum Scene<'a> {
    Grid(GridScene<'a>),
    Canvas(CanvasScene<'a>),
    Sheet(SheetScene<'a>),
    Own(&'a dyn OwnScene),
}

/// What an actor with a look of its own shows. `jugs/scene.rs` is an example.
pub trait OwnScene {
    /// One line about its state.
    fn caption(&self) -> String;

    /// Without the caption.
    fn picture(&self) -> Picture;

    /// Lines of characters that fit this room.
    fn signs(&self, columns: usize, rows: usize) -> Vec<Vec<Sign>>;

    /// An object with its keys of the saved state.
    fn saved_state(&self) -> serde_json::Value;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Paper,
    Screen,
}

/// How much room a picture in text may take.
#[derive(Clone, Copy)]
pub enum Size {
    /// Inside a message.
    Small,
    /// On its own, within 80 columns.
    Large,
}

impl<'a> Scene<'a> {
    pub fn grid(&self) -> Option<&GridScene<'a>> {
        match self {
            Self::Grid(scene) => Some(scene),
            _ => None,
        }
    }

    pub fn sheet(&self) -> Option<&'a Raster> {
        match self {
            Self::Sheet(scene) => Some(scene.raster),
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
            Self::Sheet(scene) => sheet::text::signs(scene, columns, rows),
            Self::Own(scene) => scene.signs(columns, rows),
        }
    }

    /// One line about the actor, where the picture has no legend.
    pub fn caption(&self) -> Option<String> {
        match self {
            Self::Grid(_) => None,
            Self::Canvas(scene) => Some(scene.caption()),
            Self::Sheet(scene) => Some(scene.caption()),
            Self::Own(scene) => Some(scene.caption()),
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

    pub fn on_screen(&self) -> Picture {
        match self {
            Self::Grid(scene) => scene.on_screen(),
            Self::Canvas(scene) => scene.picture(Medium::Screen),
            Self::Sheet(scene) => scene.picture(),
            Self::Own(scene) => Picture {
                caption: scene.caption(),
                ..scene.picture()
            },
        }
    }

    pub fn printed(&self) -> Picture {
        match self {
            Self::Grid(scene) => {
                let side = limits::FIELD_SIDE as i32;
                scene.printed(scene.extent().window(scene.focus, side, side))
            }
            Self::Canvas(scene) => scene.picture(Medium::Paper),
            Self::Sheet(scene) => scene.picture(),
            Self::Own(scene) => with_caption(scene.picture(), scene.caption()),
        }
    }
}

/// Paper has no place for a caption but the picture itself.
fn with_caption(mut picture: Picture, caption: String) -> Picture {
    let height = 15.0 / picture.scale;
    let frame = &mut picture.frame;
    let lack = (360.0 / picture.scale - frame.width).max(0.0);
    let at = [
        frame.left + frame.width / 2.0,
        frame.top + frame.height + height / 2.0,
    ];
    frame.left -= lack / 2.0;
    frame.width += lack;
    frame.height += 2.0 * height;
    picture
        .shapes
        .push(Shape::text(Role::Text, at, height, caption));
    picture
}

/// A number as a picture or a measure shows it.
pub fn number(value: f64) -> String {
    let text = format!("{value:.6}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
