//! Compares two sheets of Рисователь. The tolerance is how far an edge may be from its place, and
//! never a share of the pixels. So no figure is too small to be missed.

#[cfg(test)]
mod tests;

use crate::actors::painter::{Bitmap, Raster};
use crate::actors::scene::sheet::SheetScene;
use crate::base::russian::{count, grouped};
use crate::language::library::Colour;

/// In pixels.
const USUAL_TOLERANCE: i32 = 1;
const GREATEST_TOLERANCE: i32 = 5;
/// How far each part of a colour may be off, as another rounding would leave it.
const SHADE: u8 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Nothing,
    Size { wanted: [i32; 2], drawn: [i32; 2] },
    Shifted([i32; 2]),
    Pixels(Box<WrongPixels>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct WrongPixels {
    kind: &'static str,
    count: usize,
    /// One of them, with its colours.
    point: [i32; 2],
    wanted: Colour,
    drawn: Colour,
    /// They are red on a pale copy of the wanted sheet.
    map: Raster,
}

impl Difference {
    /// In words that fit any program that has it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "на листе ничего не нарисовано",
            Self::Size { .. } => "лист не того размера",
            Self::Shifted(_) => "рисунок верный, но стоит не на месте",
            Self::Pixels(wrong) => wrong.kind,
        }
    }

    pub fn describe(&self) -> String {
        let kind = self.kind();
        match self {
            Self::Nothing => kind.into(),
            Self::Size {
                wanted: [width, height],
                drawn: [own_width, own_height],
            } => format!("{kind}: нужен {width} × {height}, а он {own_width} × {own_height}"),
            Self::Shifted(by) => format!("{kind}: он сдвинут {}", shift_in_words(*by)),
            Self::Pixels(wrong) => {
                let [x, y] = wrong.point;
                let [wanted, drawn] = [wrong.wanted, wrong.drawn].map(as_in_program);
                let all = grouped(wrong.count);
                format!(
                    "{kind}: в точке ({x}, {y}) нужен цвет {wanted}, а там {drawn}; неверных точек: {all}"
                )
            }
        }
    }

    /// Where the sheets differ.
    pub fn scene(&self) -> Option<SheetScene<'_>> {
        let Self::Pixels(wrong) = self else {
            return None;
        };
        Some(SheetScene {
            ringed: Some(wrong.point),
            ..SheetScene::of(&wrong.map)
        })
    }
}

fn as_in_program(colour: Colour) -> String {
    let [red, green, blue] = colour.rgb();
    let mixed = || format!("RGB({red}, {green}, {blue})");
    colour.name().map_or_else(mixed, str::to_owned)
}

fn shift_in_words([x, y]: [i32; 2]) -> String {
    let along = |shift: i32, [back, forth]: [&str; 2]| {
        let forms = ["пиксель", "пикселя", "пикселей"];
        let length = count(shift.unsigned_abs() as usize, forms);
        (shift != 0).then(|| format!("на {length} {}", if shift < 0 { back } else { forth }))
    };
    let ways = [along(x, ["влево", "вправо"]), along(y, ["вверх", "вниз"])];
    Vec::from_iter(ways.into_iter().flatten()).join(" и ")
}

fn is_alike(a: Colour, b: Colour) -> bool {
    a.distance(b) <= SHADE
}

/// The numbers of the pixels within this many of one.
fn around(sheet: &Bitmap, index: usize, reach: i32) -> impl Iterator<Item = usize> {
    let [x, y] = sheet.point_of(index);
    let near = move |at: i32, length: i32| (at - reach).max(0)..(at + reach + 1).min(length);
    let row = move |y| near(x, sheet.width).map(move |x| (y * sheet.width + x) as usize);
    near(y, sheet.height).flat_map(row)
}

/// The pixels of a sheet for which the other has nothing within the tolerance.
fn unmatched(own: &Bitmap, other: &Bitmap, differs: &[bool], tolerance: i32) -> Vec<usize> {
    let has_moved = |index: usize| {
        let is_it = |near: usize| differs[near] && is_alike(own.pixels[index], other.pixels[near]);
        around(own, index, tolerance).any(is_it)
    };
    let all = 0..differs.len();
    let mut left = Vec::from_iter(all.filter(|&index| differs[index] && !has_moved(index)));

    // An area may also be wider than its twin. Only pixels that are joined to it are its edge, so a
    // neighbour of the same colour never stands in for a figure.
    let mut is_settled = Vec::from_iter(differs.iter().map(|differs| !differs));
    for _ in 0..tolerance {
        let is_edge = |index: &mut usize| {
            let colour = own.pixels[*index];
            let is_its_area = |near: usize| is_settled[near] && is_alike(colour, own.pixels[near]);
            around(own, *index, 1).any(is_its_area)
        };
        let edge = Vec::from_iter(left.extract_if(.., is_edge));
        for index in edge {
            is_settled[index] = true;
        }
    }
    left
}

/// How far the wanted picture has been moved, if that is the whole difference.
fn shift(wanted: &Bitmap, drawn: &Bitmap, paper: Colour) -> Option<[i32; 2]> {
    let bounds = |sheet: &Bitmap| sheet.bounds(|index| sheet.pixels[index] != paper);
    let (there, here) = (bounds(wanted)?, bounds(drawn)?);
    let shift = [0, 1].map(|axis| here[0][axis] - there[0][axis]);
    (wanted.part(there) == drawn.part(here)).then_some(shift)
}

/// `wrong` is not empty.
fn wrong_pixels(wanted: &Bitmap, drawn: &Bitmap, wrong: &[usize], paper: Colour) -> WrongPixels {
    let is_bare = |sheet: &Bitmap| wrong.iter().all(|&index| sheet.pixels[index] == paper);
    let kind = if is_bare(drawn) {
        "нарисовано не всё"
    } else if is_bare(wanted) {
        "нарисовано лишнее"
    } else {
        "рисунок не такой, как нужно"
    };
    let mut map = wanted.clone();
    let veil = Colour::new(Colour::WHITE.rgb(), 205);
    for pixel in &mut map.pixels {
        *pixel = veil.over(*pixel);
    }
    for &index in wrong {
        map.pixels[index] = Colour::RED;
    }
    let middle = wrong[wrong.len() / 2];
    WrongPixels {
        kind,
        count: wrong.len(),
        point: wanted.point_of(middle),
        wanted: wanted.pixels[middle],
        drawn: drawn.pixels[middle],
        map: Raster::of(&map),
    }
}

/// Of packing a sheet and keeping it.
pub fn cost(sheet: &Raster) -> u64 {
    let [width, height] = sheet.size();
    (width * height) as u64 / 2 + sheet.bytes() as u64
}

/// Also gives what the comparison has cost.
pub fn compare(
    wanted: &Raster,
    drawn: Option<&Raster>,
    tolerance: Option<f64>,
) -> (Option<Difference>, u64) {
    let Some(drawn) = drawn else {
        return (Some(Difference::Nothing), 0);
    };
    let mut cost = cost(drawn);
    if drawn.is_blank() && !wanted.is_blank() {
        return (Some(Difference::Nothing), cost);
    }
    if drawn.size() != wanted.size() {
        let (wanted, drawn) = (wanted.size(), drawn.size());
        return (Some(Difference::Size { wanted, drawn }), cost);
    }
    if drawn == wanted {
        return (None, cost);
    }

    let tolerance = tolerance.map_or(USUAL_TOLERANCE, |pixels| pixels as i32);
    let tolerance = tolerance.min(GREATEST_TOLERANCE);
    let paper = drawn.paper;
    let (wanted, drawn) = (wanted.bitmap(), drawn.bitmap());
    let pairs = wanted.pixels.iter().zip(&drawn.pixels);
    let differs = Vec::from_iter(pairs.map(|(&a, &b)| !is_alike(a, b)));
    let differing = differs.iter().filter(|&&differs| differs).count() as u64;
    cost += 8 * differs.len() as u64 + 4 * differing * (2 * tolerance as u64 + 2).pow(2);

    let mut wrong = unmatched(&wanted, &drawn, &differs, tolerance);
    wrong.extend(unmatched(&drawn, &wanted, &differs, tolerance));
    if wrong.is_empty() {
        return (None, cost);
    }
    wrong.sort();
    wrong.dedup();
    let difference = match shift(&wanted, &drawn, paper) {
        Some(by) => Difference::Shifted(by),
        None => Difference::Pixels(wrong_pixels(&wanted, &drawn, &wrong, paper).into()),
    };
    (Some(difference), cost)
}
