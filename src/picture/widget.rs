//! A field as a widget for a full-screen terminal.

use ratatui::prelude::*;

use super::text::{self, CELL_HEIGHT, CELL_WIDTH};
use super::{Ink, Scene};
use crate::field::{Area, Point};

/// Named colours only, so that the terminal's own theme keeps them legible.
pub fn style(ink: Ink) -> Style {
    match ink {
        Ink::Plain => Style::new(),
        Ink::Faint => Style::new().dim(),
        Ink::Wall => Style::new().bold(),
        Ink::Paint => Style::new().green(),
        Ink::Robot => Style::new().blue().bold(),
        Ink::Trail => Style::new().cyan(),
        Ink::Alert => Style::new().red().bold(),
        Ink::Asked => Style::new().magenta().bold(),
    }
}

/// The cells that fit a place on the screen, with the focus among them.
pub fn camera(scene: &Scene, place: Rect) -> Area {
    let (columns, rows) =
        ((i32::from(place.width) - 1) / CELL_WIDTH, (i32::from(place.height) - 1) / CELL_HEIGHT);
    let whole = scene.signs.keys().copied().fold(scene.field.area(), Area::including);
    if scene.field.has_border() { whole } else { whole.grown(1) }.window(scene.focus, columns, rows)
}

/// The top left corner of a cell on the screen.
pub fn corner(camera: Area, place: Rect, cell: Point) -> Position {
    let offset = cell - camera.first;
    Position::new(
        place.x + (offset.x * CELL_WIDTH) as u16,
        place.y + (offset.y * CELL_HEIGHT) as u16,
    )
}

impl Widget for &Scene<'_> {
    fn render(self, place: Rect, buffer: &mut Buffer) {
        let lines = text::signs(self, camera(self, place));
        let line = |signs: &Vec<super::Sign>| {
            signs
                .iter()
                .map(|sign| Span::styled(sign.glyph.to_string(), style(sign.ink)))
                .collect::<Line>()
        };
        lines.iter().map(line).collect::<Text>().render(place, buffer);
    }
}
