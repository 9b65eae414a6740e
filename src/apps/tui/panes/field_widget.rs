//! A field as a widget for a full-screen terminal.

use ratatui::prelude::*;

use crate::actors::field::{Area, Direction, Point};
use crate::actors::scene::grid::text::{CELL_HEIGHT, CELL_WIDTH};
use crate::actors::scene::grid::{GridScene, Ink, Sign, text};

/// Named colours but for a program's own, so that the terminal's own theme keeps them legible.
fn style(ink: Ink) -> Style {
    match ink {
        Ink::Plain => Style::new(),
        Ink::Faint => Style::new().dim(),
        Ink::Wall => Style::new().bold(),
        Ink::Paint => Style::new().green(),
        Ink::Robot => Style::new().blue().bold(),
        Ink::Trail => Style::new().cyan(),
        Ink::Alert => Style::new().red().bold(),
        Ink::Asked => Style::new().magenta().bold(),
        Ink::Own(fore, back) => Style::new()
            .fg(Color::Indexed(fore))
            .bg(Color::Indexed(back)),
    }
}

/// The cells that fit a place on the screen, with the focus among them.
fn camera(scene: &GridScene, place: Rect) -> Area {
    let columns = (i32::from(place.width) - 1) / CELL_WIDTH;
    let rows = (i32::from(place.height) - 1) / CELL_HEIGHT;
    let whole = scene
        .signs
        .keys()
        .copied()
        .fold(scene.field.area(), Area::including);
    let whole = if scene.field.has_border() {
        whole
    } else {
        whole.including(scene.focus)
    };
    let wanted = scene.field.occupied().including(scene.focus);
    if wanted.width() > columns || wanted.height() > rows {
        return whole.window(scene.focus, columns, rows);
    }
    let middle = wanted.first + Point::new((wanted.width() - 1) / 2, (wanted.height() - 1) / 2);
    whole.window(middle, columns, rows)
}

pub fn fits(scene: &GridScene, place: Rect) -> bool {
    let camera = camera(scene, place);
    let drawn = scene.field.occupied();
    camera.contains(drawn.first) && camera.contains(drawn.last)
}

/// The inside of a cell on the screen, if it is in view.
pub fn inside(scene: &GridScene, place: Rect, cell: Point) -> Option<Rect> {
    let camera = camera(scene, place);
    let offset = camera.contains(cell).then(|| cell - camera.first)?;
    let x = (offset.x * CELL_WIDTH) as u16;
    let y = (offset.y * CELL_HEIGHT) as u16;
    Some(Rect::new(place.x + x + 1, place.y + y + 1, CELL_WIDTH as u16 - 1, 1).intersection(place))
}

/// The cell at a point of the screen, with its left or upper side if the point is on that.
pub fn hit(scene: &GridScene, place: Rect, at: Position) -> Option<(Point, Option<Direction>)> {
    let (x, y) = place
        .contains(at)
        .then(|| (i32::from(at.x - place.x), i32::from(at.y - place.y)))?;
    let cell = camera(scene, place).first + Point::new(x / CELL_WIDTH, y / CELL_HEIGHT);
    match (x % CELL_WIDTH, y % CELL_HEIGHT) {
        (0, 0) => None,
        (0, _) => Some((cell, Some(Direction::Left))),
        (_, 0) => Some((cell, Some(Direction::Up))),
        _ => Some((cell, None)),
    }
}

pub fn styled(lines: &[Vec<Sign>]) -> Text<'static> {
    let span = |sign: &Sign| Span::styled(sign.glyph.to_string(), style(sign.ink));
    lines
        .iter()
        .map(|signs| signs.iter().map(span).collect::<Line>())
        .collect()
}

impl Widget for &GridScene<'_> {
    fn render(self, place: Rect, buffer: &mut Buffer) {
        styled(&text::signs(self, camera(self, place))).render(place, buffer);
    }
}
