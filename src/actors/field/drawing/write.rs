//! Writes a field as a drawing.

use super::{FORBIDDEN, MARK, PAINT, Places, ROBOT, VERSION};
use crate::actors::field::{Direction, Field, Point};

const CELL_WIDTH: usize = 3;

pub fn write(field: &Field) -> String {
    format!("поле {VERSION}\n{}", draw(field, &Places::of(field)))
}

/// All but the version's line.
pub fn draw(field: &Field, places: &Places) -> String {
    let mut text = String::new();
    if !field.bordered {
        text += "граница: нет\n";
    }
    // Only a forbidden cell can have four signs.
    let crowded = places
        .forbidden
        .iter()
        .map(|&cell| signs(field, places, cell).len());
    let width = crowded.fold(CELL_WIDTH, usize::max);
    for y in 0..=field.height {
        let mut rule = String::new();
        let mut row = String::new();
        for cell in (0..field.width).map(|x| Point::new(x, y)) {
            let dash = if field.wall(cell, Direction::Up) {
                "-"
            } else {
                " "
            };
            rule += &format!("+{}", dash.repeat(width));
            row.push(if field.wall(cell, Direction::Left) {
                '|'
            } else {
                ' '
            });
            row += &format!("{:^width$}", String::from_iter(signs(field, places, cell)));
        }
        if field.wall(Point::new(field.width, y), Direction::Left) {
            row.push('|');
        }
        text += &format!("{rule}+\n");
        if y < field.height {
            text += &format!("{}\n", row.trim_end());
        }
    }
    for (cell, details) in field.detailed() {
        let drawn =
            |letter: &char| letter.is_alphanumeric() && signs(field, places, cell).contains(letter);
        let number = |name, value: f64| (value != 0.0).then(|| format!("{name} {value}"));
        let properties = [
            details
                .upper
                .filter(|letter| !drawn(letter))
                .map(|letter| format!("верхняя буква {letter}")),
            details.lower.map(|letter| format!("нижняя буква {letter}")),
            number("радиация", details.radiation),
            number("температура", details.temperature),
        ];
        let properties: Vec<_> = properties.into_iter().flatten().collect();
        if !properties.is_empty() {
            text += &format!(
                "клетка {} {}: {}\n",
                cell.x + 1,
                cell.y + 1,
                properties.join(", ")
            );
        }
    }
    text
}

/// A letter is among them only where there is room for it.
fn signs(field: &Field, places: &Places, cell: Point) -> Vec<char> {
    let letter = field
        .details(cell)
        .upper
        .filter(|letter| letter.is_alphanumeric());
    let signs = [
        (places.starts.contains(&cell), ROBOT),
        (field.is_painted(cell), PAINT),
        (field.is_marked(cell), MARK),
        (places.forbidden.contains(&cell), FORBIDDEN),
    ];
    let mut signs: Vec<_> = signs
        .into_iter()
        .filter_map(|(present, sign)| present.then_some(sign))
        .collect();
    if signs.len() < CELL_WIDTH {
        signs.extend(letter);
    }
    signs
}
