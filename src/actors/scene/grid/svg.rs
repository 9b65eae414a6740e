//! A field as SVG in the style of the exam paper: a thin grid, thick walls and grey paint.

use super::{Ink, Scene, Sign};
use crate::actors::field::{Area, Direction, Point};
use crate::base::html::escape;

pub const CELL: i32 = 32;
const MARGIN: i32 = 6;
const PAINT: &str = "#b8b8b8";

/// A whole picture around `content`, which draws in `view`: x, y, width and height.
pub fn document([x, y, width, height]: [i32; 4], content: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{content}</svg>\n"
    )
}

fn side_path(cell: Point, side: Direction) -> String {
    let (x, y) = (cell.x * CELL, cell.y * CELL);
    match side {
        Direction::Up => format!("M{x} {y}h{CELL}"),
        Direction::Down => format!("M{x} {}h{CELL}", y + CELL),
        Direction::Left => format!("M{x} {y}v{CELL}"),
        Direction::Right => format!("M{} {y}v{CELL}", x + CELL),
    }
}

fn text(cell: Point, (dx, dy): (i32, i32), size: i32, colour: &str, text: &str) -> String {
    let (x, y) = (cell.x * CELL + dx, cell.y * CELL + dy);
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\">{}</text>\n",
        escape(text)
    )
}

fn sign(cell: Point, sign: Sign) -> String {
    let (x, y, middle) = (cell.x * CELL, cell.y * CELL, CELL / 2);
    match sign {
        Sign::ROBOT => format!(
            "<path class=\"robot\" transform=\"translate({x} {y})\" d=\"M16 6l10 10-10 10-10-10z\" fill=\"#fff\" stroke=\"#000\" stroke-width=\"2\"/>\n"
        ),
        Sign::START => format!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"5\" fill=\"none\" stroke=\"#000\"/>\n",
            x + middle,
            y + middle
        ),
        _ => text(
            cell,
            (middle, middle + 7),
            21,
            if sign.ink == Ink::Trail { "#555" } else { "#b00020" },
            &sign.glyph.to_string(),
        ),
    }
}

/// Paint lies in the group of class `paint`, under all else. The Robot has the class `robot`, and the scene's sides `noted`.
pub fn field(scene: &Scene, area: Area) -> String {
    let field = scene.field;
    let (left, top, width, height) =
        (area.first.x * CELL, area.first.y * CELL, area.width() * CELL, area.height() * CELL);
    let painted: String = area
        .cells()
        .filter(|&cell| field.is_painted(cell))
        .map(|cell| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", cell.x * CELL, cell.y * CELL))
        .collect();
    let columns = (0..=area.width()).map(|x| format!("M{} {top}v{height}", left + x * CELL));
    let grid: String = columns
        .chain((0..=area.height()).map(|y| format!("M{left} {}h{width}", top + y * CELL)))
        .collect();
    let far_sides =
        area.outline().filter(|(_, side)| matches!(side, Direction::Right | Direction::Down));
    let sides = area
        .cells()
        .flat_map(|cell| [(cell, Direction::Up), (cell, Direction::Left)])
        .chain(far_sides);
    let walls: String = sides
        .filter(|&(cell, side)| field.wall(cell, side))
        .map(|(cell, side)| side_path(cell, side))
        .collect();
    let noted: String = scene.sides.iter().map(|&(cell, side, _)| side_path(cell, side)).collect();
    let mut content = format!(
        "<g class=\"paint\" fill=\"{PAINT}\"><path d=\"{painted}\"/></g>\n<path d=\"{grid}\" stroke=\"#999\" fill=\"none\"/>\n\
         <path d=\"{walls}\" stroke=\"#000\" stroke-width=\"4\" stroke-linecap=\"square\" fill=\"none\"/>\n\
         <path class=\"noted\" d=\"{noted}\" stroke=\"#b00020\" stroke-width=\"9\" stroke-dasharray=\"4 3\" fill=\"none\"/>\n\
         <g font-family=\"sans-serif\" text-anchor=\"middle\">\n"
    );
    for cell in field.marked().filter(|&cell| area.contains(cell)) {
        content += &format!(
            "<circle cx=\"{}\" cy=\"{}\" r=\"2.5\"/>\n",
            cell.x * CELL + 25,
            cell.y * CELL + 25
        );
    }
    for (cell, details) in field.detailed().filter(|&(cell, _)| area.contains(cell)) {
        let radiation = (details.radiation != 0.0).then(|| format!("{:.0}", details.radiation));
        let labels = [
            (details.upper.map(String::from), (8, 13)),
            (details.lower.map(String::from), (8, 29)),
            (radiation, (24, 13)),
        ];
        content.extend(
            labels
                .into_iter()
                .filter_map(|(label, place)| Some(text(cell, place, 11, "#000", &label?))),
        );
    }
    let signs = scene
        .signs
        .iter()
        .chain(&scene.flaws)
        .filter(|&(&cell, &sign)| area.contains(cell) || sign == Sign::ROBOT);
    content.extend(signs.map(|(&cell, &own)| sign(cell, own)));
    document(
        [left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN],
        &(content + "</g>\n"),
    )
}
