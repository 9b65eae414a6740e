//! Puts colour on a sheet: on a region, on one pixel, or by a flood.

use super::Raster;
use super::raster::FILLED_PER_WORK;
use super::region::{Region, Span};
use crate::language::library::Colour;

pub const SOLID: usize = 8;
/// How many pixels in sixteen each density paints.
const SHARES: [u8; SOLID + 1] = [0, 1, 2, 6, 8, 10, 14, 15, 16];
/// The order in which a denser brush takes the pixels of each square of four by four.
const STIPPLE: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

impl Raster {
    pub(super) fn paint(&mut self, mut region: Region, colour: Colour, density: usize) {
        let is_opaque = colour.alpha() == u8::MAX;
        if !is_opaque {
            // A pixel that was painted twice would be darker.
            region.merge();
        }
        self.work += region.work;
        for Span { y, xs } in region.spans {
            let pixels = &mut self.row_mut(y)[xs.start as usize..xs.end as usize];
            if is_opaque && density == SOLID {
                pixels.fill(colour);
                self.work += 1 + xs.len() / FILLED_PER_WORK;
                continue;
            }
            let order = STIPPLE[y as usize % 4];
            for (x, pixel) in xs.clone().zip(pixels) {
                if order[x as usize % 4] < SHARES[density] {
                    *pixel = colour.over(*pixel);
                }
            }
            self.work += 1 + xs.len() / 2;
        }
    }

    /// Does nothing off the sheet.
    pub(super) fn paint_pixel(&mut self, x: i32, y: i32, colour: Colour) {
        if self.has(x, y) {
            let pixel = &mut self.row_mut(y)[x as usize];
            *pixel = colour.over(*pixel);
        }
    }

    /// Paints all that has the point's colour and is joined to it by the sides of pixels.
    pub(super) fn flood(&mut self, x: i32, y: i32, colour: Colour) {
        if !self.has(x, y) || self.row(y)[x as usize] == colour {
            return;
        }
        let old = self.row(y)[x as usize];
        let is_other = |pixel: &Colour| *pixel != old;
        let mut seeds = vec![(x as usize, y)];
        while let Some((x, y)) = seeds.pop() {
            let row = self.row_mut(y);
            if row[x] != old {
                continue;
            }
            let start = row[..x].iter().rposition(is_other).map_or(0, |at| at + 1);
            let end = row[x..].iter().position(is_other);
            let end = end.map_or(row.len(), |length| x + length);
            row[start..end].fill(colour);
            self.work += 8 + (end - start) / 2;

            for y in [y - 1, y + 1] {
                if !self.has(0, y) {
                    continue;
                }
                let row = self.row(y);
                let begins_run = |&x: &usize| row[x] == old && (x == start || row[x - 1] != old);
                seeds.extend((start..end).filter(begins_run).map(|x| (x, y)));
            }
        }
    }
}
