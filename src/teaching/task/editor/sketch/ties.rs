//! Makes lengths equal in one order of the rails, where each is some fixed cells and some bands.

use std::ops::Range;

use super::frame::Frame;
use super::length::{self, Obstacle};
use super::orders::Order;
use crate::teaching::task::pattern::Axis;

/// A free cell of an order: a column or a row that stands any number of times.
#[derive(Clone, Copy)]
pub struct Band {
    pub axis: Axis,
    pub cell: i32,
    pub least: i32,
    /// It stands exactly `least` times.
    pub is_frozen: bool,
    /// Bands with one number grow together.
    pub group: Option<usize>,
    /// It shares the cell of another band, which a tie has cut into several.
    is_added: bool,
}

impl Band {
    /// Whether no tie has touched it.
    pub fn is_plain(&self) -> bool {
        self.group.is_none()
    }

    pub fn is_tied_to(&self, other: &Self) -> bool {
        self.group.is_some() && self.group == other.group
    }
}

/// The least size of these cells, and the group of each band among them that can grow.
pub fn measure(bands: &[Band], axis: Axis, cells: Range<i32>) -> (i32, Vec<usize>) {
    let mut size = cells.end - cells.start;
    let mut groups = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        if band.axis == axis && cells.contains(&band.cell) {
            size += band.least - i32::from(!band.is_added);
            groups.extend((!band.is_frozen).then(|| band.group.unwrap_or(index)));
        }
    }
    (size, groups)
}

/// Absent where the tied lengths cannot be equal in these orders.
pub fn bands(frame: &Frame, orders: [&Order; 2]) -> Result<Option<Vec<Band>>, Obstacle> {
    let mut bands = Vec::new();
    for (axis, order) in Axis::ALL.into_iter().zip(orders) {
        bands.extend(order.free.iter().map(|&cell| Band {
            axis,
            cell,
            least: 1,
            is_frozen: false,
            group: None,
            is_added: false,
        }));
    }
    for index in 0..frame.lengths.len() {
        let Some(leader) = length::leader(&frame.lengths, index) else {
            continue;
        };
        let mut sides = [leader, index].map(|index| {
            let axis = frame.lengths[index].place().axis;
            let cells = frame.spans[index].cells(&orders[axis as usize].rails);
            measure(&bands, axis, cells)
        });
        sides.sort();
        let [(short, mut of_short), (long, mut of_long)] = sides;
        // What both have in common bears on neither.
        of_short.retain(|group| {
            let common = of_long.iter().position(|own| own == group);
            common.map(|at| of_long.remove(at)).is_none()
        });
        match (&of_short[..], &of_long[..]) {
            ([], _) if short < long => return Ok(None),
            ([], groups) => groups.iter().for_each(|&own| tie(&mut bands, own, 0, None)),
            (&[own], []) => tie(&mut bands, own, long - short, None),
            (&[own], &[other]) => {
                tie(&mut bands, other, 0, Some(other));
                tie(&mut bands, own, long - short, Some(other));
            }
            (&[own], several) => cut(&mut bands, own, long - short, several)?,
            (several, &[own]) if short == long => cut(&mut bands, own, 0, several)?,
            _ => return Err(Obstacle::CannotTie),
        }
    }
    Ok(Some(bands))
}

/// Lengthens a group's bands, and has them grow with another group or else not at all.
fn tie(bands: &mut [Band], group: usize, cells: i32, other: Option<usize>) {
    for (index, band) in bands.iter_mut().enumerate() {
        if band.group.unwrap_or(index) == group {
            band.least += cells;
            band.is_frozen = other.is_none();
            band.group = other.or(Some(group));
        }
    }
}

/// Lengthens a band, and makes it the sum of several: one for each of these groups.
fn cut(bands: &mut Vec<Band>, index: usize, cells: i32, groups: &[usize]) -> Result<(), Obstacle> {
    let band = bands[index];
    let (&first, others) = groups.split_first().ok_or(Obstacle::CannotTie)?;
    if !band.is_plain() {
        return Err(Obstacle::CannotTie);
    }
    for &group in groups {
        tie(bands, group, 0, Some(group));
    }
    tie(bands, index, cells, Some(first));
    bands.extend(others.iter().map(|&group| Band {
        least: 0,
        group: Some(group),
        is_added: true,
        ..band
    }));
    Ok(())
}

/// Draws so many more lines after a band's cell.
fn widen(bands: &mut [Band], rails: &mut [Vec<i32>; 2], band: Band, lines: i32) {
    let cells = bands.iter_mut().filter(|own| own.axis == band.axis);
    let places = cells.map(|own| &mut own.cell);
    for place in places.chain(&mut rails[band.axis as usize]) {
        *place += if *place > band.cell { lines } else { 0 };
    }
}

/// Gives each band a line of its own. Tied stretches have equal counts, so what one has above the
/// others is drawn beside it.
pub fn even_out(bands: &mut [Band], rails: &mut [Vec<i32>; 2]) {
    for index in 0..bands.len() {
        let band = bands[index];
        if band.is_added {
            widen(bands, rails, band, 1);
            bands[index].cell += 1;
        }
    }
    for index in 0..bands.len() {
        let band = bands[index];
        let tied = bands.iter().filter(|own| own.is_tied_to(&band));
        let spare = band.least - tied.map(|own| own.least).min().unwrap_or(band.least);
        bands[index].least -= spare;
        widen(bands, rails, band, spare);
    }
}
