//! Text on a sheet. The font is our own, so that every machine gives the same pixels.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, OutlinedGlyph, PxScaleFactor, point};

use super::Raster;
use crate::language::library::Colour;

static FACES: LazyLock<[FontRef; 4]> = LazyLock::new(|| {
    let files: [&[u8]; 4] = [
        include_bytes!("font/DejaVuSans.ttf"),
        include_bytes!("font/DejaVuSans-Bold.ttf"),
        include_bytes!("font/DejaVuSans-Oblique.ttf"),
        include_bytes!("font/DejaVuSans-BoldOblique.ttf"),
    ];
    files.map(|file| FontRef::try_from_slice(file).expect("a test writes in every face"))
});

/// A font's size in the units of its outlines.
const UNITS: f64 = 2048.0;
/// Of finding a letter's width, and of reading its outline.
pub const WIDTH_WORK: usize = 8;
const OUTLINE_WORK: usize = 300;

#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// In pixels.
    pub size: i32,
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Font {
    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.is_bold) + 2 * usize::from(self.is_italic)]
    }

    fn scale(self) -> f64 {
        f64::from(self.size) / UNITS
    }

    fn advance(self, letter: char) -> f64 {
        let face = self.face();
        f64::from(face.h_advance_unscaled(face.glyph_id(letter))) * self.scale()
    }

    pub fn width(self, text: &[char]) -> i32 {
        let advances = text.iter().map(|&letter| self.advance(letter));
        advances.sum::<f64>().round() as i32
    }

    /// `shift` is how far into a pixel it starts. A space has no outline.
    fn outlined(self, letter: char, shift: f64) -> Option<OutlinedGlyph> {
        let id = self.face().glyph_id(letter);
        let glyph = id.with_scale_and_position(self.size as f32, point(shift as f32, 0.0));
        let scale = PxScaleFactor {
            horizontal: self.scale() as f32,
            vertical: self.scale() as f32,
        };
        Some(OutlinedGlyph::new(glyph, self.face().outline(id)?, scale))
    }
}

impl Raster {
    /// The letters stand on the line `y`.
    pub(super) fn write(&mut self, x: i32, y: i32, text: &[char], font: Font, colour: Colour) {
        self.work += WIDTH_WORK * text.len();
        // No letter reaches further from where it starts.
        let reach = 2 * font.size;
        let [width, height] = self.size();
        if !(-reach..height + reach).contains(&y) {
            return;
        }
        let mut start = f64::from(x);
        for &letter in text {
            if (f64::from(-reach)..f64::from(width + reach)).contains(&start)
                && let Some(glyph) = font.outlined(letter, start - start.floor())
            {
                self.paint_letter(start.floor() as i32, y, &glyph, colour);
            }
            start += font.advance(letter);
        }
    }

    fn paint_letter(&mut self, x: i32, y: i32, glyph: &OutlinedGlyph, colour: Colour) {
        let bounds = glyph.px_bounds();
        let (left, top) = (x + bounds.min.x as i32, y + bounds.min.y as i32);
        self.work += OUTLINE_WORK + (bounds.width() * bounds.height()) as usize;
        glyph.draw(|column, row, share| {
            let alpha = (share.min(1.0) * f32::from(colour.alpha()) + 0.5) as u8;
            if alpha > 0 {
                let shade = Colour::new(colour.rgb(), alpha);
                self.paint_pixel(left + column as i32, top + row as i32, shade);
            }
        });
    }
}
