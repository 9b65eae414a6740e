//! A picture as plain rows of opaque pixels, and as a PNG file.

use std::hash::Hasher;
use std::io::Cursor;

use siphasher::sip::SipHasher;

use super::error::PainterError;
use crate::base::limits;
use crate::language::library::Colour;

#[derive(Clone, PartialEq)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    /// Row by row, from the top.
    pub pixels: Vec<Colour>,
}

/// Refuses a sheet that is empty or past the limit.
pub fn check_size(width: i64, height: i64) -> Result<(), PainterError> {
    if width.min(height) < 1 {
        return Err(PainterError::NoSize);
    }
    if width.max(height) > limits::SHEET_SIDE as i64 {
        return Err(PainterError::SheetTooLarge(width, height));
    }
    Ok(())
}

impl Bitmap {
    /// The point lies on it.
    pub fn at(&self, x: i32, y: i32) -> Colour {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The first and the last corner of the rectangle around the pixels that pass the test, which
    /// gets a pixel's number.
    pub fn bounds(&self, test: impl Fn(usize) -> bool) -> Option<[[i32; 2]; 2]> {
        let points = (0..self.pixels.len()).filter(|&index| test(index));
        let alone = |index| [self.point_of(index); 2];
        points
            .map(alone)
            .reduce(|[first, last], [[x, y], _]| [[first[0].min(x), first[1]], [last[0].max(x), y]])
    }

    pub fn point_of(&self, index: usize) -> [i32; 2] {
        [index as i32 % self.width, index as i32 / self.width]
    }

    /// The rectangle with these corners.
    pub fn part(&self, [[left, top], [right, bottom]]: [[i32; 2]; 2]) -> Self {
        let row = |y| (left..=right).map(move |x| self.at(x, y));
        Self {
            width: right - left + 1,
            height: bottom - top + 1,
            pixels: (top..=bottom).flat_map(row).collect(),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.rgb()).collect()
    }

    /// The same for the same pixels, on every platform.
    pub fn checksum(&self) -> String {
        let mut hasher = SipHasher::new();
        hasher.write(&self.bytes());
        format!("{:016x}", hasher.finish())
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        // In a drawing, most rows are much like the one above.
        encoder.set_filter(png::Filter::Up);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.bytes()))
            .expect("a bitmap is never empty, and memory takes any bytes");
        file
    }

    /// What is transparent in the file lies on white. `name` is for the message.
    pub fn read_png(name: &str, file: &[u8]) -> Result<Self, PainterError> {
        let unreadable = || PainterError::NotPng(name.to_owned());
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(|_| unreadable())?.size();
        check_size(width.into(), height.into())?;

        let mut reader = decoder.read_info().map_err(|_| unreadable())?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or_else(unreadable)?];
        let frame = reader.next_frame(&mut bytes).map_err(|_| unreadable())?;
        // The first frame of an animation may be smaller than its header says.
        if (frame.width, frame.height) != (width, height) {
            return Err(unreadable());
        }
        let colour = |samples: &[u8]| match *samples {
            [grey] => Colour::new([grey; 3], u8::MAX),
            [grey, alpha] => Colour::new([grey; 3], alpha),
            [red, green, blue] => Colour::new([red, green, blue], u8::MAX),
            [red, green, blue, alpha] => Colour::new([red, green, blue], alpha),
            _ => Colour::TRANSPARENT,
        };
        let colours = bytes.chunks_exact(frame.color_type.samples()).map(colour);
        Ok(Self {
            width: width as i32,
            height: height as i32,
            pixels: colours.map(|colour| colour.over(Colour::WHITE)).collect(),
        })
    }
}
