//! A scene as data, for the page to draw.

use serde::Serialize;

use super::canvas::Canvas;
use crate::actors::field::{Area, Details, Direction, Field, Point};
use crate::actors::scene::Scene;
use crate::actors::scene::grid::{GridScene, Ink, Sign};
use crate::actors::scene::vessels::VesselsScene;

/// The page fits at most so many cells into its window.
const FITTED: (i32, i32) = (48, 36);
/// Paint outside the drawn part of a field is sent only this near to the Robot.
const NEAR: i32 = 60;

/// The bits of a cell beside its four walls, which are those of [`Direction::bit`].
const PAINTED: u8 = 16;
const MARKED: u8 = 32;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Picture {
    Grid(Grid),
    Canvas(Canvas),
    Vessels {
        #[serde(flatten)]
        scene: VesselsScene,
        caption: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    /// The drawn part, which starts at (0, 0).
    width: i32,
    height: i32,
    /// A character for each cell, row by row: its bits added to `0`.
    cells: String,
    painted_afar: Vec<Point>,
    has_border: bool,
    /// Painted cells are walls.
    is_maze: bool,
    /// What to fit into the window.
    frame: Area,
    focus: Point,
    labels: Vec<CellLabel>,
    signs: Vec<PlacedSign>,
}

#[derive(Serialize)]
struct CellLabel {
    cell: Point,
    upper: Option<char>,
    lower: Option<char>,
    radiation: f64,
}

#[derive(Serialize)]
struct PlacedSign {
    cell: Point,
    role: Role,
    /// For a trail, the way out of the cell.
    side: Option<Direction>,
    #[serde(flatten)]
    sign: Sign,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Role {
    /// It moves from cell to cell.
    Figure,
    Start,
    Trail,
    Flaw,
    Side,
}

fn cell_code(field: &Field, cell: Point) -> char {
    let walls = Direction::ALL
        .into_iter()
        .filter(|&side| field.wall(cell, side));
    let mut bits: u8 = walls.map(Direction::bit).sum();
    if field.is_painted(cell) {
        bits |= PAINTED;
    }
    if field.is_marked(cell) {
        bits |= MARKED;
    }
    char::from(b'0' + bits)
}

fn signs(scene: &GridScene) -> Vec<PlacedSign> {
    let mut placed = Vec::new();
    for (&cell, &sign) in &scene.flaws {
        placed.push(PlacedSign {
            cell,
            role: Role::Flaw,
            side: None,
            sign,
        });
    }
    for &(cell, way) in &scene.trail {
        placed.push(PlacedSign {
            cell,
            role: Role::Trail,
            side: Some(way),
            sign: Sign::trail(way),
        });
    }
    for (&cell, &sign) in &scene.signs {
        let role = match sign.ink {
            _ if sign == Sign::START => Role::Start,
            Ink::Trail => continue,
            _ => Role::Figure,
        };
        placed.push(PlacedSign {
            cell,
            role,
            side: None,
            sign,
        });
    }
    for &(cell, side, sign) in &scene.sides {
        placed.push(PlacedSign {
            cell,
            role: Role::Side,
            side: Some(side),
            sign,
        });
    }
    placed
}

impl Picture {
    pub fn of(scene: &Scene) -> Self {
        match scene {
            Scene::Grid(grid) => Self::of_grid(grid),
            Scene::Canvas(canvas) => Self::Canvas(Canvas::of(canvas)),
            Scene::Vessels(vessels) => Self::Vessels {
                scene: vessels.clone(),
                caption: vessels.caption(),
            },
        }
    }

    pub fn of_grid(scene: &GridScene) -> Self {
        let field = scene.field;
        let area = field.area();
        let mut painted_afar = Vec::new();
        if field.painted_afar() > 0 {
            let near = Area::of(scene.focus).grown(NEAR).cells();
            painted_afar
                .extend(near.filter(|&cell| !area.contains(cell) && field.is_painted(cell)));
        }
        let label = |(cell, details): (Point, Details)| CellLabel {
            cell,
            upper: details.upper,
            lower: details.lower,
            radiation: details.radiation,
        };
        Self::Grid(Grid {
            width: area.width(),
            height: area.height(),
            cells: area.cells().map(|cell| cell_code(field, cell)).collect(),
            painted_afar,
            has_border: field.has_border(),
            is_maze: scene.paint != Sign::PAINT,
            frame: scene.crop(FITTED.0, FITTED.1),
            focus: scene.focus,
            labels: field.detailed().map(label).collect(),
            signs: signs(scene),
        })
    }
}
