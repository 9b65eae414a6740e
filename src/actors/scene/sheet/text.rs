//! A sheet in characters. Each has the colour of its part of the sheet, and Braille dots where
//! colours meet. So a terminal without colours still shows the outlines.

use std::ops::Range;

use super::SheetScene;
use crate::actors::painter::Bitmap;
use crate::actors::scene::canvas::text::{BRAILLE, DOTS};
use crate::actors::scene::grid::text::plain;
use crate::actors::scene::grid::{Ink, Sign};
use crate::language::library::Colour;

/// Closer colours are shades of one area, with no outline between them.
const CONTRAST: u8 = 32;

/// A sheet under a lattice of dots.
struct Dots {
    bitmap: Bitmap,
    /// Pixels along the side of a dot.
    side: f64,
}

impl Dots {
    /// The pixels under these dots. There is always one.
    fn pixels(&self, columns: Range<usize>, rows: Range<usize>) -> impl Iterator<Item = Colour> {
        let covered = |dots: Range<usize>, length: i32| {
            let start = ((dots.start as f64 * self.side) as i32).min(length - 1);
            start..((dots.end as f64 * self.side) as i32).clamp(start + 1, length)
        };
        let xs = covered(columns, self.bitmap.width);
        let ys = covered(rows, self.bitmap.height);
        ys.flat_map(move |y| xs.clone().map(move |x| self.bitmap.at(x, y)))
    }

    /// Whether colours meet within the dot, or between it and the next ones.
    fn is_edge(&self, x: usize, y: usize) -> bool {
        let corner = |x, y| self.pixels(x..x + 1, y..y + 1).take(1);
        let own = self.pixels(x..x + 1, y..y + 1);
        let mut pixels = own.chain(corner(x + 1, y)).chain(corner(x, y + 1));
        let first = pixels.next().unwrap_or_default();
        pixels.any(|pixel| pixel.distance(first) > CONTRAST)
    }

    fn sign(&self, column: usize, row: usize) -> Sign {
        let (x, y) = (2 * column, 4 * row);
        let mut pattern = 0;
        for (down, bits) in DOTS.iter().enumerate() {
            for (across, bit) in bits.iter().enumerate() {
                pattern |= bit * u32::from(self.is_edge(x + across, y + down));
            }
        }
        let back = prevailing(self.pixels(x..x + 2, y..y + 4));
        let near = self.pixels(x..x + 3, y..y + 5);
        let fore = near.max_by_key(|pixel| pixel.distance(back));
        let glyph = char::from_u32(BRAILLE | pattern).filter(|_| pattern != 0);
        let ink = Ink::Own(in_palette(fore.unwrap_or(back)), in_palette(back));
        plain(glyph.unwrap_or(' '), ink)
    }
}

/// The colour of more than half of them, if there is such (Boyer and Moore's vote).
fn prevailing(pixels: impl Iterator<Item = Colour>) -> Colour {
    let vote = |(leader, lead), pixel| match lead {
        0 => (pixel, 1),
        _ if pixel == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    pixels.fold((Colour::WHITE, 0), vote).0
}

/// The nearest in the cube of 216 colours that terminals share.
fn in_palette(colour: Colour) -> u8 {
    const FIRST: u8 = 16;
    const MIDPOINTS: [u8; 5] = [48, 115, 155, 195, 235];
    let level = |part| MIDPOINTS.partition_point(|&middle| middle <= part) as u8;
    let [red, green, blue] = colour.rgb().map(level);
    FIRST + 36 * red + 6 * green + blue
}

/// In a frame.
pub fn signs(scene: &SheetScene, columns: usize, rows: usize) -> Vec<Vec<Sign>> {
    let [width, height] = scene.raster.size().map(f64::from);
    let [columns, rows] = [columns, rows].map(|room| room.saturating_sub(2).max(1));
    let side = (width / (2 * columns) as f64).max(height / (4 * rows) as f64);
    let columns = ((width / side / 2.0).ceil() as usize).min(columns);
    let rows = ((height / side / 4.0).ceil() as usize).min(rows);
    let dots = Dots {
        bitmap: scene.raster.bitmap(),
        side,
    };
    let faint = |glyph| plain(glyph, Ink::Faint);
    let framed = |left, inside, right| [vec![faint(left)], inside, vec![faint(right)]].concat();
    let mut lines = vec![framed('┌', vec![faint('─'); columns], '┐')];
    for row in 0..rows {
        let inside = (0..columns).map(|column| dots.sign(column, row));
        lines.push(framed('│', inside.collect(), '│'));
    }
    lines.push(framed('└', vec![faint('─'); columns], '┘'));
    lines
}
