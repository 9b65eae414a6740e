//! The pixels of a sheet. A copy shares nearly all of them, since the debugger keeps many.
//!
//! The sheet is cut into bands of rows. A band is drawn on as plain pixels, and copied as packed
//! runs of one colour. It is packed again only after it has changed.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};

use super::Bitmap;
use crate::language::library::Colour;

const BAND_ROWS: usize = 16;
const LONGEST_RUN: usize = 256;
/// So many pixels of one colour are a unit of [`Raster::work`].
pub(super) const FILLED_PER_WORK: usize = 16;

/// Some rows of a sheet, packed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Band {
    /// Its first row.
    top: usize,
    /// Each is 256 times its red, green and blue bytes, and its length less one.
    #[serde(serialize_with = "numbers")]
    #[cfg_attr(test, ts(type = "Array<number>"))]
    runs: Arc<[u32]>,
}

fn numbers<S: Serializer>(runs: &Arc<[u32]>, serializer: S) -> Result<S::Ok, S::Error> {
    runs[..].serialize(serializer)
}

fn pack(pixels: &[Colour]) -> Arc<[u32]> {
    let alike = pixels.chunk_by(|a, b| a == b);
    let runs = alike.flat_map(|run| run.chunks(LONGEST_RUN));
    runs.map(|run| packed_run(run[0], run.len())).collect()
}

fn packed_run(colour: Colour, length: usize) -> u32 {
    colour.bits() << 8 | (length - 1) as u32
}

fn unpack(runs: &[u32], pixels: &mut Vec<Colour>) {
    for run in runs {
        let [red, green, blue, more] = run.to_be_bytes();
        let colour = Colour::new([red, green, blue], u8::MAX);
        pixels.resize(pixels.len() + usize::from(more) + 1, colour);
    }
}

impl Bitmap {
    /// The bands follow one another, and there is at least one.
    pub fn of_bands(width: i32, bands: &[Band]) -> Self {
        let mut pixels = Vec::new();
        for band in bands {
            unpack(&band.runs, &mut pixels);
        }
        Self {
            width,
            height: pixels.len() as i32 / width,
            pixels,
        }
    }
}

/// A band in either form, or in both.
struct Rows {
    /// Empty until a command needs them.
    pixels: Vec<Colour>,
    runs: OnceLock<Arc<[u32]>>,
}

impl Rows {
    fn packed(runs: Arc<[u32]>) -> Self {
        Self {
            pixels: Vec::new(),
            runs: runs.into(),
        }
    }

    fn runs(&self) -> &Arc<[u32]> {
        self.runs.get_or_init(|| pack(&self.pixels))
    }

    /// Gives the work that it took.
    #[cold]
    fn unpack(&mut self) -> usize {
        let runs = self.runs().clone();
        unpack(&runs, &mut self.pixels);
        runs.len() + self.pixels.len() / FILLED_PER_WORK
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        Self::packed(self.runs().clone())
    }
}

#[derive(Clone)]
pub struct Raster {
    width: i32,
    height: i32,
    /// What a new sheet was filled with.
    pub paper: Colour,
    bands: Vec<Rows>,
    /// Done since the run was last charged for it, in the units of `Host::work`.
    pub(super) work: usize,
}

impl Raster {
    /// The size has been checked, and the colour is opaque.
    pub fn new(width: i32, height: i32, paper: Colour) -> Self {
        let blank = |rows: usize| -> Arc<[u32]> {
            let length = rows * width as usize;
            let run = |start| packed_run(paper, LONGEST_RUN.min(length - start));
            (0..length).step_by(LONGEST_RUN).map(run).collect()
        };
        let (whole, rest) = (height as usize / BAND_ROWS, height as usize % BAND_ROWS);
        let mut bands = vec![Rows::packed(blank(BAND_ROWS)); whole];
        if rest > 0 {
            bands.push(Rows::packed(blank(rest)));
        }
        Self {
            width,
            height,
            paper,
            bands,
            work: (width + height) as usize / 4,
        }
    }

    pub fn of(bitmap: &Bitmap) -> Self {
        let bands = bitmap.pixels.chunks(BAND_ROWS * bitmap.width as usize);
        Self {
            width: bitmap.width,
            height: bitmap.height,
            paper: Colour::WHITE,
            bands: bands.map(|pixels| Rows::packed(pack(pixels))).collect(),
            work: bitmap.pixels.len(),
        }
    }

    pub fn size(&self) -> [i32; 2] {
        [self.width, self.height]
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn bands(&self) -> Vec<Band> {
        let band = |(index, rows): (usize, &Rows)| Band {
            top: index * BAND_ROWS,
            runs: rows.runs().clone(),
        };
        self.bands.iter().enumerate().map(band).collect()
    }

    pub fn bitmap(&self) -> Bitmap {
        Bitmap::of_bands(self.width, &self.bands())
    }

    /// The rectangle in which it differs from an earlier one, with its first corner.
    pub fn change_since(&self, earlier: Option<&Self>) -> Option<([i32; 2], Bitmap)> {
        let Some(earlier) = earlier.filter(|earlier| earlier.size() == self.size()) else {
            return Some(([0, 0], self.bitmap()));
        };
        let (new, old) = (self.bands(), earlier.bands());
        let mut changed = (0..new.len()).filter(|&index| new[index] != old[index]);
        let first = changed.next()?;
        let last = changed.next_back().unwrap_or(first);
        let [new, old] = [new, old].map(|all| Bitmap::of_bands(self.width, &all[first..=last]));
        let bounds = new.bounds(|index| new.pixels[index] != old.pixels[index])?;
        let [[left, top], _] = bounds;
        Some(([left, top + (first * BAND_ROWS) as i32], new.part(bounds)))
    }

    fn runs(&self) -> impl Iterator<Item = &u32> {
        self.bands.iter().flat_map(|rows| rows.runs().iter())
    }

    /// Whether all of it has one colour.
    pub fn is_blank(&self) -> bool {
        let mut colours = self.runs().map(|run| run >> 8);
        let first = colours.next();
        colours.all(|colour| Some(colour) == first)
    }

    /// Of a copy that shares nothing.
    pub fn bytes(&self) -> usize {
        let bytes = |rows: &Rows| size_of::<Rows>() + size_of_val(&rows.runs()[..]);
        self.bands.iter().map(bytes).sum()
    }

    /// The row lies on the sheet.
    #[inline]
    pub(super) fn row(&mut self, y: i32) -> &[Colour] {
        self.unpacked_row(y)
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: i32) -> &mut [Colour] {
        self.unpacked_row(y);
        self.bands[y as usize / BAND_ROWS].runs.take();
        self.unpacked_row(y)
    }

    #[inline]
    fn unpacked_row(&mut self, y: i32) -> &mut [Colour] {
        let width = self.width as usize;
        let rows = &mut self.bands[y as usize / BAND_ROWS];
        if rows.pixels.is_empty() {
            self.work += rows.unpack();
        }
        &mut rows.pixels[y as usize % BAND_ROWS * width..][..width]
    }
}

impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.bands() == other.bands()
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Raster({} × {})", self.width, self.height)
    }
}
