//! A drawing as two rows of bands: one of columns, and one of rows.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use super::Obstacle;
use super::work::Work;
use crate::actors::field::Point;
use crate::teaching::task::FINISH;
use crate::teaching::task::family::pattern::{Axis, Pattern, Seam};

/// How far from the drawing a proof follows the Robot. So all its fields are finite.
const MARGIN: i32 = 100;
/// The kinds of a band are the bits of a number.
const MOST_KINDS: usize = u64::BITS as usize;

/// Lines that stand some number of times. Each copy is one of the band's kinds.
pub struct Band {
    /// The drawn lines of each kind.
    pub kinds: Vec<Range<i32>>,
    pub least: u32,
    pub most: Option<u32>,
    /// Which of the drawing's stretches it is.
    pub stretch: Option<usize>,
    /// It is the empty plane around the drawing, whose lines are numbered on from the drawn ones.
    pub is_margin: bool,
}

pub struct Board<'t> {
    pub pattern: &'t Pattern,
    bands: [Vec<Band>; 2],
    seams: [HashMap<(i32, i32), Seam>; 2],
}

impl Band {
    fn once(lines: Range<i32>, is_margin: bool) -> Self {
        Self {
            kinds: Vec::from([lines]),
            least: 1,
            most: Some(1),
            stretch: None,
            is_margin,
        }
    }

    pub fn kind_with(&self, line: i32) -> Option<usize> {
        self.kinds.iter().position(|lines| lines.contains(&line))
    }
}

fn bands_of(pattern: &Pattern, axis: Axis) -> Vec<Band> {
    let mut stretches = Vec::new();
    for (number, stretch) in pattern.stretches.iter().enumerate() {
        if stretch.axis == axis {
            // Ties are left out, which only adds fields.
            let (least, most) = pattern.bounds(stretch);
            let kinds = stretch.pieces.iter().map(|piece| piece.lines.clone());
            stretches.push(Band {
                kinds: kinds.collect(),
                least,
                most,
                stretch: Some(number),
                is_margin: false,
            });
        }
    }
    stretches.sort_by_key(|band| band.kinds[0].start);

    let size = pattern.size(axis);
    let mut bands = vec![Band::once(-MARGIN..0, true)];
    let mut next = 0;
    for band in stretches {
        let fixed = next..band.kinds[0].start;
        next = band.kinds[band.kinds.len() - 1].end;
        bands.extend((!fixed.is_empty()).then(|| Band::once(fixed, false)));
        bands.push(band);
    }
    bands.extend((next < size).then(|| Band::once(next..size, false)));
    bands.push(Band::once(size..size + MARGIN, true));
    bands
}

impl<'t> Board<'t> {
    pub fn new(pattern: &'t Pattern) -> Result<Self, Obstacle> {
        let bands = Axis::ALL.map(|axis| bands_of(pattern, axis));
        let is_too_varied = |band: &Band| band.kinds.len() > MOST_KINDS;
        if bands.iter().flatten().any(is_too_varied) {
            return Err(Obstacle::TooMuchWork);
        }
        Ok(Self {
            pattern,
            bands,
            seams: Default::default(),
        })
    }

    pub fn bands(&self, axis: Axis) -> &[Band] {
        &self.bands[axis as usize]
    }

    /// Between two neighbouring lines, the left or upper one first. Inside a margin there is none.
    pub fn seam(
        &mut self,
        axis: Axis,
        (before, after): (i32, i32),
        work: &mut Work,
    ) -> Result<Option<&Seam>, Obstacle> {
        let pattern = self.pattern;
        if after < 0 || before >= pattern.size(axis) {
            return Ok(None);
        }
        Ok(Some(
            match self.seams[axis as usize].entry((before, after)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    work.spend(pattern.field.area().size())?;
                    place.insert(pattern.seam(axis, before, after))
                }
            },
        ))
    }

    pub fn has_finish(&self, cell: Point) -> bool {
        let details = self.pattern.field.details(cell);
        [details.upper, details.lower].contains(&Some(FINISH))
    }
}
