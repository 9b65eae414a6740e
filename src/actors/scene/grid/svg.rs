//! A field as SVG in the style of the exam paper: a thin grid, thick walls and grey paint.

use maud::{Markup, html};

use super::{GridScene, Ink, Sign};
use crate::actors::field::{Area, Details, Direction, Field, Point};
use crate::actors::scene::Svg;
use crate::base::html;

pub const CELL: i32 = 32;
const MARGIN: i32 = 6;
const PAINT: &str = "#b8b8b8";
const ALERT: &str = "#b00020";

/// A replay's player finds the paint, the Robot and the scene's sides by their classes.
pub fn field(scene: &GridScene, area: Area) -> Markup {
    let field = scene.field;
    let noted: String = scene
        .sides
        .iter()
        .map(|&(cell, side, _)| side_path(cell, side))
        .collect();
    let signs = scene.signs.iter().chain(&scene.flaws);
    let signs = signs.filter(|&(&cell, &sign)| area.contains(cell) || sign == Sign::ROBOT);
    let content = html! {
        g.paint fill=(PAINT) { path d=(paint_path(field, area)) {} }
        path d=(grid_path(area)) stroke="#999" fill="none" {}
        path d=(walls_path(field, area)) stroke="#000" stroke-width="4" stroke-linecap="square" fill="none" {}
        path.noted d=(noted) stroke=(ALERT) stroke-width="9" stroke-dasharray="4 3" fill="none" {}
        g font-family="sans-serif" text-anchor="middle" {
            @for cell in field.marked().filter(|&cell| area.contains(cell)) {
                circle cx=(cell.x * CELL + 25) cy=(cell.y * CELL + 25) r="2.5" {}
            }
            @for (cell, details) in field.detailed().filter(|&(cell, _)| area.contains(cell)) {
                (labels(cell, details))
            }
            @for (&cell, &own) in signs { (sign(cell, own)) }
        }
    };
    let view = [
        area.first.x * CELL - MARGIN,
        area.first.y * CELL - MARGIN,
        area.width() * CELL + 2 * MARGIN,
        area.height() * CELL + 2 * MARGIN,
    ];
    html::svg(view, content)
}

pub fn sized(scene: &GridScene, area: Area) -> Svg {
    Svg {
        markup: field(scene, area),
        width: area.width() * CELL + 2 * MARGIN,
        height: area.height() * CELL + 2 * MARGIN,
    }
}

fn paint_path(field: &Field, area: Area) -> String {
    let square = |cell: Point| {
        format!(
            "M{} {}h{CELL}v{CELL}h-{CELL}z",
            cell.x * CELL,
            cell.y * CELL
        )
    };
    area.cells()
        .filter(|&cell| field.is_painted(cell))
        .map(square)
        .collect()
}

fn grid_path(area: Area) -> String {
    let left = area.first.x * CELL;
    let top = area.first.y * CELL;
    let column = |x| format!("M{} {top}v{}", left + x * CELL, area.height() * CELL);
    let row = |y| format!("M{left} {}h{}", top + y * CELL, area.width() * CELL);
    (0..=area.width())
        .map(column)
        .chain((0..=area.height()).map(row))
        .collect()
}

fn walls_path(field: &Field, area: Area) -> String {
    let near_sides = area
        .cells()
        .flat_map(|cell| [(cell, Direction::Up), (cell, Direction::Left)]);
    let far_sides = area
        .outline()
        .filter(|(_, side)| matches!(side, Direction::Right | Direction::Down));
    let walls = near_sides
        .chain(far_sides)
        .filter(|&(cell, side)| field.wall(cell, side));
    walls.map(|(cell, side)| side_path(cell, side)).collect()
}

fn side_path(cell: Point, side: Direction) -> String {
    let x = cell.x * CELL;
    let y = cell.y * CELL;
    match side {
        Direction::Up => format!("M{x} {y}h{CELL}"),
        Direction::Down => format!("M{x} {}h{CELL}", y + CELL),
        Direction::Left => format!("M{x} {y}v{CELL}"),
        Direction::Right => format!("M{} {y}v{CELL}", x + CELL),
    }
}

fn text(cell: Point, [dx, dy]: [i32; 2], size: i32, colour: &str, text: &str) -> Markup {
    html! {
        text x=(cell.x * CELL + dx) y=(cell.y * CELL + dy) font-size=(size) fill=(colour) {
            (html::text(text))
        }
    }
}

fn labels(cell: Point, details: Details) -> Markup {
    let label = |place, label: String| text(cell, place, 11, "#000", &label);
    html! {
        @if let Some(letter) = details.upper { (label([8, 13], letter.into())) }
        @if let Some(letter) = details.lower { (label([8, 29], letter.into())) }
        @if details.radiation != 0.0 { (label([24, 13], format!("{:.0}", details.radiation))) }
    }
}

fn sign(cell: Point, sign: Sign) -> Markup {
    let x = cell.x * CELL;
    let y = cell.y * CELL;
    let middle = CELL / 2;
    match sign {
        Sign::ROBOT => html! {
            path.robot transform=(format!("translate({x} {y})")) d="M16 6l10 10-10 10-10-10z"
                fill="#fff" stroke="#000" stroke-width="2" {}
        },
        Sign::START => {
            html! { circle cx=(x + middle) cy=(y + middle) r="5" fill="none" stroke="#000" {} }
        }
        _ => {
            let colour = if sign.ink == Ink::Trail {
                "#555"
            } else {
                ALERT
            };
            text(
                cell,
                [middle, middle + 7],
                21,
                colour,
                &sign.glyph.to_string(),
            )
        }
    }
}
