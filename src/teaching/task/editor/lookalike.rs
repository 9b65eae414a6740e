//! Two fields that no program can both solve, since the Robot cannot tell them apart.
//!
//! Only what is certain is told. The Robot sees walls, paint, radiation and temperature. It sees
//! neither marks nor letters, and does not know where it has started.

use std::collections::{BTreeSet, HashMap};

use super::sketch::{Figure, Thing};
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::{Field, Point};
use crate::teaching::task::pattern::{Count, Pattern};
use crate::teaching::task::{Family, Sample};

/// The fields that are compared: so many of the first, with no more cells than this.
const FIELDS: usize = 500;
const CELLS: usize = 600;
/// A small field lies within so many cells of the Robot, and a gap is made three times as long.
const NEAR: i32 = 20;
const SHOWN_GAP: i32 = 5;
/// Beside a gap, each of a field's first choices takes both its least values.
const VARIED_CHOICES: u32 = 4;

pub struct Lookalike {
    pub fields: [Field; 2],
    /// They differ, but only beyond a gap that may be of any width.
    pub differs_afar: bool,
}

/// A field as it lies around the Robot.
struct Surroundings {
    seen: BTreeSet<(Thing, Point)>,
    to_paint: BTreeSet<Point>,
    finishes: BTreeSet<Point>,
}

impl Surroundings {
    /// Absent where the Robot has more to go by than walls and paint.
    fn of(field: &Field) -> Option<Self> {
        if (field.detailed()).any(|(_, own)| own.radiation != 0.0 || own.temperature != 0.0) {
            return None;
        }
        let figure = Figure::of(field).moved(Point::default() - field.robot);
        let is_clean = |&cell: &Point| !figure.has(Thing::Paint, cell);
        let seen = figure.0.iter().filter(|(thing, _)| !thing.is_goal());
        Some(Self {
            seen: seen.copied().collect(),
            to_paint: figure.cells(Thing::Mark).filter(is_clean).collect(),
            finishes: figure.cells(Thing::Finish).collect(),
        })
    }

    fn asks_otherwise(&self, other: &Self) -> bool {
        let have_finishes = !self.finishes.is_empty() && !other.finishes.is_empty();
        self.to_paint != other.to_paint
            || (have_finishes && self.finishes.is_disjoint(&other.finishes))
    }
}

fn distance(cell: Point) -> i32 {
    cell.x.abs().max(cell.y.abs())
}

/// Fields with one input, by all that is seen on them.
type Known<'a> = HashMap<(Vec<(Thing, Point)>, &'a str), (&'a Field, Surroundings)>;

impl Lookalike {
    pub(super) fn find(family: &Family) -> Option<Self> {
        let is_small = |sample: &&Sample| sample.cells() <= CELLS;
        let samples = family.samples.iter().map(|(_, sample)| sample);
        let mut known = Known::new();
        for sample in samples.take(FIELDS).filter(is_small) {
            let field = &sample
                .field_goal
                .as_ref()
                .filter(|own| own.is_judged)?
                .field;
            let around = Surroundings::of(field)?;
            let key = (Vec::from_iter(around.seen.iter().copied()), sample.input());
            match known.get(&key) {
                Some((other, there)) if around.asks_otherwise(there) => {
                    return Some(Self {
                        fields: [(*other).clone(), field.clone()],
                        differs_afar: false,
                    });
                }
                Some(_) => {}
                None => drop(known.insert(key, (field, around))),
            }
        }
        let patterns = family.task.patterns()?;
        patterns.iter().find_map(|own| past_a_gap(own, &known))
    }
}

/// The pieces that the Robot cannot see and that may stand any number of times, each after its stretch.
fn gaps(pattern: &Pattern) -> Vec<(usize, usize)> {
    let figure = Figure::of(&pattern.field);
    let mut gaps = Vec::new();
    for (index, stretch) in pattern.stretches.iter().enumerate() {
        let is_tied = (pattern.stretches.iter()).any(|own| own.count == Count::SameAs(index));
        let is_endless = matches!(stretch.count, Count::Between { most: None, .. });
        let seen = [Thing::Wall(stretch.axis.other()), Thing::Paint];
        for (number, piece) in stretch.pieces.iter().enumerate() {
            let lines = piece.lines.clone();
            let mut things = lines.flat_map(|line| figure.line(stretch.axis, line));
            if is_endless && !is_tied && !things.any(|(thing, _)| seen.contains(&thing)) {
                gaps.push((index, number));
            }
        }
    }
    gaps
}

/// A field that is a known one, then nothing for as far as one likes, and then a cell to paint.
/// On the known one a program must stop, and so it stops on this one if the gap is wide enough.
fn past_a_gap(pattern: &Pattern, known: &Known) -> Option<Lookalike> {
    let with_gap = |(stretch, piece): (usize, usize), bits: u32, width: i32| {
        let offsets = (0..VARIED_CHOICES).map(|bit| (bits >> bit) & 1).collect();
        let mut choice = pattern.choose(&mut Dice::new(Strategy::Given(offsets), 0))?;
        choice.copies[stretch].extend((0..width).map(|_| piece));
        Some(pattern.build(&choice)?.field)
    };
    let attempt = |gap, bits| {
        let far = Surroundings::of(&with_gap(gap, bits, 3 * NEAR)?)?;
        let is_near = |cell: Point| distance(cell) <= 2 * NEAR;
        let near = Vec::from_iter(far.seen.into_iter().filter(|own| is_near(own.1)));
        let is_small = near.iter().all(|&(_, cell)| distance(cell) < NEAR);
        let has_work_afar = !far.to_paint.into_iter().all(is_near);
        let (other, _) = known
            .get(&(near, ""))
            .filter(|_| is_small && has_work_afar)?;
        Some(Lookalike {
            fields: [(*other).clone(), with_gap(gap, bits, SHOWN_GAP)?],
            differs_afar: true,
        })
    };
    let mut gaps = gaps(pattern).into_iter();
    gaps.find_map(|gap| (0..1 << VARIED_CHOICES).find_map(|bits| attempt(gap, bits)))
}
