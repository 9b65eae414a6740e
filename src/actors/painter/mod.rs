//! Рисователь: it paints figures and letters on a sheet of pixels, with y growing downwards.

mod bitmap;
mod commands;
mod error;
mod letters;
mod models;
mod paint;
mod raster;
mod region;
#[cfg(test)]
mod tests;

pub use bitmap::Bitmap;
pub use raster::{Band, Raster};

use self::letters::Font;
use self::paint::SOLID;
use self::region::{Ellipse, Point, Region};
use super::scene::Scene;
use super::scene::sheet::SheetScene;
use super::{ActorKind, ActorState, Button};
use crate::language::library::{Actor, Colour, Word};

pub const KIND: ActorKind = ActorKind {
    module: &commands::PAINTER,
    start: Some(|| Box::new(Painter::default())),
    file: None,
    section: None,
};

#[derive(Clone, Debug)]
pub struct Painter {
    pub sheet: Raster,
    position: [i32; 2],
    pen: Colour,
    /// Under 1, the pen leaves no line.
    thickness: i32,
    /// Until a program chooses, figures are hollow and a flood is black.
    brush: Option<Colour>,
    density: usize,
    font: Font,
    /// The sheet may have changed since the program last read a pixel.
    has_news: bool,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            sheet: Raster::new(640, 480, Colour::WHITE),
            position: [0, 0],
            pen: Colour::BLACK,
            thickness: 1,
            brush: None,
            density: SOLID,
            font: Font {
                size: 14,
                is_bold: false,
                is_italic: false,
            },
            has_news: false,
        }
    }
}

impl Painter {
    fn with_brush(&mut self, cover: impl FnOnce(&mut Region)) {
        if let Some(colour) = self.brush.filter(|colour| colour.alpha() > 0) {
            let mut region = Region::new(self.sheet.size());
            cover(&mut region);
            self.sheet.paint(region, colour, self.density);
        }
    }

    /// `cover` gets the pen's thickness.
    fn with_pen(&mut self, cover: impl FnOnce(&mut Region, i32)) {
        if self.thickness > 0 && self.pen.alpha() > 0 {
            let mut region = Region::new(self.sheet.size());
            cover(&mut region, self.thickness);
            self.sheet.paint(region, self.pen, SOLID);
        }
    }

    fn line(&mut self, from: Point, to: Point) {
        self.with_pen(|region, thickness| region.line(from, to, thickness));
    }

    fn rectangle(&mut self, a: Point, b: Point) {
        let corners = [a, [b[0], a[1]], b, [a[0], b[1]]];
        self.with_brush(|region| region.rectangle(a, b));
        self.with_pen(|region, thickness| region.outline(&corners, thickness));
    }

    fn polygon(&mut self, corners: &[Point]) {
        self.with_brush(|region| region.polygon(corners));
        self.with_pen(|region, thickness| region.outline(corners, thickness));
    }

    fn ellipse(&mut self, a: Point, b: Point) {
        let ellipse = Ellipse::within(a, b);
        self.with_brush(|region| region.disc(ellipse));
        self.with_pen(|region, thickness| region.ring(ellipse, thickness));
    }

    /// It is solid and opaque whatever the brush is, as in KuMir.
    fn flood(&mut self, [x, y]: [i32; 2]) {
        let colour = self.brush.unwrap_or(Colour::BLACK);
        if colour.alpha() > 0 {
            self.sheet.flood(x, y, Colour::new(colour.rgb(), u8::MAX));
        }
    }
}

impl Actor for Painter {
    /// Without the pixels: a loop that draws the same for ever is endless. A program sees them only
    /// by reading one, and to read a changed sheet counts as news from outside.
    fn snapshot(&self) -> Vec<u64> {
        let [x, y] = self.position;
        let [width, height] = self.sheet.size();
        let numbers = [x, y, width, height, self.thickness, self.font.size];
        let mut words = Vec::from(numbers.map(|number| u64::from(number.cast_unsigned())));
        words.extend([self.font.is_bold, self.font.is_italic, self.has_news].map(u64::from));
        words.push(self.density as u64);
        let colours = [self.pen].into_iter().chain(self.brush);
        words.extend(colours.map(|colour| u64::from(colour.bits())));
        words
    }

    fn would_answer(&self, question: &str) -> Option<Word> {
        let [width, height] = self.sheet.size();
        let answer = match question {
            commands::WIDTH => width,
            commands::HEIGHT => height,
            commands::CENTRE_X => width / 2,
            commands::CENTRE_Y => height / 2,
            _ => return None,
        };
        Some(answer.into())
    }
}

impl ActorState for Painter {
    fn kind(&self) -> &'static ActorKind {
        &KIND
    }

    fn buttons(&self) -> Vec<Button> {
        let lines = [
            "перо(3, синий)",
            "кисть(жёлтый)",
            "линия(0, 0, 320, 240)",
            "прямоугольник(40, 300, 200, 400)",
            "окружность(320, 240, 100)",
            "залить(320, 260)",
        ];
        lines.map(Button::new).into()
    }

    fn scene(&self) -> Option<Scene<'_>> {
        Some(Scene::Sheet(SheetScene {
            pen: Some(self.position),
            ..SheetScene::of(&self.sheet)
        }))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.sheet.bytes()
    }
}
