//! A drawing in characters. Each Braille pattern is two dots wide and four tall.

use geo_types::Coord;
use unicode_width::UnicodeWidthChar;

use super::{CanvasScene, multiples, round_step};
use crate::actors::measure::DotKind;
use crate::actors::pen::Bounds;
use crate::actors::scene::grid::text::{BLANK, plain};
use crate::actors::scene::grid::{Ink, Sign};
use crate::actors::scene::number;
use crate::language::library::Colour;

pub const BRAILLE: u32 = 0x2800;
/// The bit of each dot, by its row and its column.
pub const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// In dots: the least gap between two nodes of the grid, and the most that a unit takes.
const GRID_GAP: f64 = 4.0;
const LARGEST_UNIT: f64 = 12.0;

struct Sheet {
    frame: Bounds,
    /// Dots in one unit.
    scale: f64,
    lines: Vec<Vec<Sign>>,
}

impl Sheet {
    fn new(frame: Bounds, columns: usize, rows: usize) -> Self {
        let across = (2 * columns - 1) as f64 / frame.width();
        let down = (4 * rows - 1) as f64 / frame.height();
        let mut scale = across.min(down);
        // With whole characters to a unit, integer points stand evenly.
        if scale >= GRID_GAP && frame.longer_side() > 2.0 {
            scale = (scale.min(LARGEST_UNIT) / GRID_GAP).floor() * GRID_GAP;
        }
        let width = (frame.width() * scale / 2.0) as usize + 1;
        let height = (frame.height() * scale / 4.0) as usize + 1;
        Self {
            frame,
            scale,
            lines: vec![vec![BLANK; width]; height],
        }
    }

    /// The origin is in the middle of a character.
    fn dot_of(&self, point: Coord) -> (i64, i64) {
        let origin_x = (-self.frame.min.x * self.scale / 2.0) as i64 * 2;
        let origin_y = (self.frame.max.y * self.scale / 4.0) as i64 * 4 + 1;
        (
            origin_x + (point.x * self.scale).round() as i64,
            origin_y - (point.y * self.scale).round() as i64,
        )
    }

    fn cell(&mut self, (x, y): (i64, i64)) -> Option<&mut Sign> {
        let line = self.lines.get_mut(usize::try_from(y).ok()? / 4)?;
        line.get_mut(usize::try_from(x).ok()? / 2)
    }

    fn put(&mut self, dot: (i64, i64), glyph: char, ink: Ink) {
        if let Some(cell) = self.cell(dot) {
            *cell = plain(glyph, ink);
        }
    }

    fn write(&mut self, (x, y): (i64, i64), text: &str, ink: Ink) {
        for (index, c) in (0..).zip(text.chars()) {
            let glyph = if c.width() == Some(1) { c } else { '?' };
            self.put((x + 2 * index, y), glyph, ink);
        }
    }

    fn plot(&mut self, (x, y): (i64, i64)) {
        let Some(cell) = self.cell((x, y)) else {
            return;
        };
        let pattern = if cell.ink == Ink::Wall {
            cell.glyph.into()
        } else {
            BRAILLE
        };
        let glyph = char::from_u32(pattern | DOTS[y as usize % 4][x as usize % 2]);
        *cell = plain(glyph.unwrap_or(' '), Ink::Wall);
    }

    fn line(&mut self, from: Coord, to: Coord) {
        let (x, y) = self.dot_of(from);
        let (end_x, end_y) = self.dot_of(to);
        let steps = (end_x - x).abs().max((end_y - y).abs()).max(1);
        let part = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        for step in 0..=steps {
            self.plot((x + part(end_x - x, step), y + part(end_y - y, step)));
        }
    }

    fn grid(&mut self, step: f64) {
        let Bounds { min, max } = self.frame;
        for x in multiples(step, min.x, max.x) {
            for y in multiples(step, min.y, max.y) {
                self.put(self.dot_of(Coord { x, y }), '·', Ink::Faint);
            }
        }
        let (origin_x, origin_y) = self.dot_of(Coord::zero());
        for x in 0..2 * self.lines[0].len() as i64 {
            self.put((x, origin_y), '─', Ink::Faint);
        }
        for y in 0..4 * self.lines.len() as i64 {
            self.put((origin_x, y), '│', Ink::Faint);
        }
        self.put((origin_x, origin_y), '┼', Ink::Faint);
    }

    /// The numbers stand outside the picture: to its left, and under it.
    fn with_scale(self, step: f64) -> Vec<Vec<Sign>> {
        let Bounds { min, max } = self.frame;
        let faint = |text: &str| {
            text.chars()
                .map(|c| plain(c, Ink::Faint))
                .collect::<Vec<_>>()
        };
        let mut left = vec![String::new(); self.lines.len()];
        for y in multiples(round_step(step.max(8.0 / self.scale)), min.y, max.y) {
            if let Some(label) = left.get_mut(self.dot_of(Coord { x: 0.0, y }).1 as usize / 4) {
                *label = number(y);
            }
        }
        let margin = left.iter().map(String::len).max().unwrap_or(0);

        let widest = number(min.x.round())
            .len()
            .max(number(max.x.round()).len())
            .max(number(step).len() + 1);
        let mut under = String::new();
        for x in multiples(
            round_step(step.max(2.0 * (widest + 1) as f64 / self.scale)),
            min.x,
            max.x,
        ) {
            let column = margin + 1 + self.dot_of(Coord { x, y: 0.0 }).0.max(0) as usize / 2;
            under = format!("{under:column$}{}", number(x));
        }
        let labelled = |(label, line): (String, Vec<Sign>)| {
            [faint(&format!("{label:>margin$} ")), line].concat()
        };
        left.into_iter()
            .zip(self.lines)
            .map(labelled)
            .chain([faint(&under)])
            .collect()
    }
}

pub fn signs(scene: &CanvasScene, columns: usize, rows: usize) -> Vec<Vec<Sign>> {
    let frame = scene.frame();
    let margin = number(frame.min.y.round())
        .len()
        .max(number(frame.max.y.round()).len())
        + 2;
    let mut sheet = Sheet::new(
        frame,
        columns.saturating_sub(margin).max(4),
        rows.saturating_sub(1).max(2),
    );
    let step = round_step(scene.grid_step().max(GRID_GAP / sheet.scale));
    sheet.grid(step);
    for segment in scene.simplified(1.0 / sheet.scale) {
        // A dot has no colour, so white ink would look like any other.
        if segment.colour != Colour::WHITE {
            sheet.line(segment.from, segment.to);
        }
    }
    for caption in scene.drawing.captions.iter() {
        let (x, y) = sheet.dot_of(caption.at);
        sheet.write((x, y - 2), &caption.text, Ink::Plain);
    }
    // Closer points would hide the figure.
    if sheet.scale >= GRID_GAP {
        for dot in &scene.dots {
            let (glyph, ink) = match dot.kind {
                DotKind::Inside => ('•', Ink::Paint),
                DotKind::Border => ('o', Ink::Asked),
                DotKind::Shared => ('*', Ink::Alert),
            };
            sheet.put(sheet.dot_of(dot.at()), glyph, ink);
        }
    }
    let arrow = |heading: f64| ARROWS[(heading / 45.0).round() as usize % ARROWS.len()];
    sheet.put(
        sheet.dot_of(scene.mark.at),
        scene.mark.heading.map_or('@', arrow),
        Ink::Robot,
    );
    sheet.with_scale(step)
}
