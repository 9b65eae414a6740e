//! Makes a frame's drawings: one for each order of its rails, but where `от 0` lets one stand for several.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::figure::{Figure, Thing};
use super::frame::{Frame, Patch, Side, Span};
use super::length::{self, Decision, Obstacle, Proposal};
use super::orders::Order;
use super::ties::{self, Band};
use crate::actors::field::Point;
use crate::base::limits;
use crate::teaching::task::pattern::{Axis, Count, Pattern, Piece, Stretch};

/// Of an order of the columns with one of the rows.
const MOST_PAIRS: usize = 10_000;

/// The index of an order for each axis.
type Case = [usize; 2];
/// The places of the rails of each axis.
type Rails<'a> = [&'a [i32]; 2];

fn touch(first: &Side, second: &Side, rails: Rails) -> bool {
    (0..2).all(|axis| {
        let [a, b] = [first, second].map(|side| side.spans[axis].cells(rails[axis]));
        a.start <= b.end && b.start <= a.end
    })
}

fn cells(spans: [Span; 2], rails: Rails) -> impl Iterator<Item = Point> + use<> {
    let [columns, rows] = [0, 1].map(|axis| spans[axis].cells(rails[axis]));
    rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
}

pub fn propose(figure: &Figure, decisions: &[Decision]) -> Result<Proposal, Obstacle> {
    let mut frame = Frame::of(figure);
    if frame.sides.len() > limits::SKETCH_WALLS {
        return Err(Obstacle::TooManyOrders);
    }
    length::decide(&mut frame.lengths, decisions);
    frame.spread_start();
    let cases = Cases::of(&frame)?;
    let patterns = cases.patterns()?;
    let ranges = Vec::from_iter((0..frame.lengths.len()).map(|index| cases.range(index)));
    for (length, (shortest, varies)) in frame.lengths.iter_mut().zip(ranges) {
        length.shortest = shortest;
        length.varies = varies;
    }
    let lengths = frame.lengths;
    Ok(Proposal { lengths, patterns })
}

impl Frame {
    /// Lays the Robot's patch along the lengths that hold it.
    fn spread_start(&mut self) {
        for axis in Axis::ALL {
            let holding = self.lengths.iter().zip(&self.spans);
            let holding =
                holding.filter(|(own, _)| own.decision.holds_robot && own.place().axis == axis);
            let holding = Vec::from_iter(holding.map(|(_, &span)| span));
            let spread = |patch: &Patch| {
                if patch.thing != Thing::Start || holding.is_empty() {
                    return vec![*patch];
                }
                let along = |&span: &Span| {
                    let mut patch = *patch;
                    patch.spans[axis as usize] = span;
                    patch.beside = patch.beside.filter(|side| side.axis != axis);
                    patch
                };
                holding.iter().map(along).collect()
            };
            self.patches = self.patches.iter().flat_map(spread).collect();
        }
    }

    fn figure(&self, rails: Rails) -> Figure {
        let mut figure = Figure::default();
        for side in self.sides.iter().filter(|side| !side.is_gap) {
            let (mut spans, across) = (side.spans, side.axis.other());
            spans[across as usize].to.offset += 1;
            let walls = cells(spans, rails).map(|cell| (Thing::Wall(across), cell));
            figure.0.extend(walls);
        }
        for patch in &self.patches {
            let things = cells(patch.spans, rails).map(|cell| (patch.thing, cell));
            figure.0.extend(things);
        }
        figure
    }

    fn has_goal(&self, rails: Rails) -> bool {
        let mut goals = self.patches.iter().filter(|patch| patch.thing.is_goal());
        goals.any(|patch| cells(patch.spans, rails).next().is_some())
    }
}

struct Cases<'f> {
    frame: &'f Frame,
    orders: [Vec<Order>; 2],
    /// Those in which no walls meet that are drawn apart, and the ties can hold.
    lawful: BTreeMap<Case, Vec<Band>>,
}

impl<'f> Cases<'f> {
    fn of(frame: &'f Frame) -> Result<Self, Obstacle> {
        let orders = [frame.orders(Axis::Columns)?, frame.orders(Axis::Rows)?];
        if orders[0].len() * orders[1].len() > MOST_PAIRS {
            return Err(Obstacle::TooManyOrders);
        }
        let drawn = Axis::ALL.map(|axis| frame.drawn(axis));
        let drawn: Rails = [&drawn[0], &drawn[1]];
        let mut apart = Vec::new();
        for (index, side) in frame.sides.iter().enumerate() {
            let earlier = frame.sides[..index].iter();
            let earlier = earlier.filter(|other| !touch(side, other, drawn));
            apart.extend(earlier.map(|other| (side, other)));
        }

        let mut lawful = BTreeMap::new();
        for (x, columns) in orders[0].iter().enumerate() {
            for (y, rows) in orders[1].iter().enumerate() {
                let rails: Rails = [&columns.rails, &rows.rails];
                if !apart.iter().any(|(side, other)| touch(side, other, rails))
                    && (frame.has_goal(rails) || !frame.has_goal(drawn))
                    && let Some(bands) = ties::bands(frame, [columns, rows])?
                {
                    lawful.insert([x, y], bands);
                }
            }
        }
        if lawful.is_empty() {
            return Err(Obstacle::CannotTie);
        }
        Ok(Self {
            frame,
            orders,
            lawful,
        })
    }

    fn order(&self, case: Case, axis: Axis) -> &Order {
        &self.orders[axis as usize][case[axis as usize]]
    }

    /// The least value of a length, and whether it has others.
    fn range(&self, index: usize) -> (i32, bool) {
        let axis = self.frame.lengths[index].place().axis;
        let mut values = BTreeSet::new();
        for (&case, bands) in &self.lawful {
            let cells = self.frame.spans[index].cells(&self.order(case, axis).rails);
            let (least, growing) = ties::measure(bands, axis, cells);
            values.extend([least, least + growing.len() as i32]);
        }
        (values.first().copied().unwrap_or(0), values.len() > 1)
    }

    /// The simplest comes first.
    fn patterns(&self) -> Result<Vec<Pattern>, Obstacle> {
        let by_rails = self.orders.each_ref().map(|orders| {
            let rails = orders.iter().map(|order| &order.rails[..]);
            BTreeMap::from_iter(rails.zip(0usize..))
        });
        // The case that is left where this band is absent too.
        let without = |case: Case, absent: &[Band]| {
            let [x, y] = Axis::ALL.map(|axis| {
                let own = absent.iter().filter(|band| band.axis == axis);
                let cells = Vec::from_iter(own.map(|band| band.cell));
                let rails = self.order(case, axis).closed(&cells);
                by_rails[axis as usize].get(&rails[..]).copied()
            });
            Some([x?, y?]).filter(|case| self.lawful.contains_key(case))
        };

        let mut richest = Vec::from_iter(&self.lawful);
        richest.sort_by_key(|(_, bands)| Reverse(bands.len()));
        let mut covered = BTreeSet::new();
        let mut patterns = Vec::new();
        for (&case, bands) in richest {
            if !covered.insert(case) {
                continue;
            }
            let mut bands = bands.clone();
            let mut absences = vec![Vec::new()];
            for band in bands.iter_mut().filter(|band| band.is_plain()) {
                let with_band = |absent: &Vec<Band>| [&absent[..], &[*band][..]].concat();
                let more = Vec::from_iter(absences.iter().map(with_band));
                let left: Option<Vec<_>> = more.iter().map(|own| without(case, own)).collect();
                if let Some(left) = left.filter(|left| !covered.contains(&left[0])) {
                    covered.extend(left);
                    absences.extend(more);
                    band.least = 0;
                }
            }
            patterns.push(self.pattern(case, bands).ok_or(Obstacle::TooManyOrders)?);
            if patterns.len() > limits::SKETCH_DRAWINGS {
                return Err(Obstacle::TooManyOrders);
            }
        }
        patterns.reverse();
        patterns.sort_by_key(Pattern::lengths);
        Ok(patterns)
    }

    fn pattern(&self, case: Case, mut bands: Vec<Band>) -> Option<Pattern> {
        let mut rails = Axis::ALL.map(|axis| self.order(case, axis).rails.clone());
        ties::even_out(&mut bands, &mut rails);
        let figure = self.frame.figure([&rails[0], &rails[1]]);
        for band in &mut bands {
            band.cell -= band.axis.of(figure.area().first);
        }
        let mut figure = figure.in_corner();
        let is_roaming = self
            .frame
            .lengths
            .iter()
            .any(|own| own.decision.holds_robot);
        for index in 0..bands.len() {
            while let Some(line) = twin(&figure, &bands, index, is_roaming) {
                let axis = bands[index].axis;
                figure = figure.without_line(axis, line);
                bands[index].least += 1;
                let later = bands.iter_mut().filter(|own| own.axis == axis);
                later.for_each(|own| own.cell -= i32::from(own.cell >= line));
            }
        }

        let stretch = |(index, band): (usize, &Band)| {
            let least = band.least as u32;
            let most = band.is_frozen.then_some(least);
            let first = bands[..index].iter().position(|own| band.is_tied_to(own));
            Stretch {
                axis: band.axis,
                pieces: vec![Piece {
                    lines: band.cell..band.cell + 1,
                    shift: 0,
                }],
                count: first.map_or(Count::Between { least, most }, Count::SameAs),
            }
        };
        Some(Pattern {
            stretches: bands.iter().enumerate().map(stretch).collect(),
            starts_in_any_copy: is_roaming,
            ..figure.pattern()?
        })
    }
}

/// Where a band has a neighbour just like it, the later of the two. `столбец 2: от 1` reads better
/// than a column and its copy `от 0`.
fn twin(figure: &Figure, bands: &[Band], index: usize, is_roaming: bool) -> Option<i32> {
    let Band { axis, cell, .. } = bands[index];
    let is_band = |line: i32| bands.iter().any(|own| (own.axis, own.cell) == (axis, line));
    let is_like_previous = |&line: &i32| {
        let mut previous = figure.line(axis, line - 1);
        // These stay with the first copy.
        previous.retain(|&(thing, _)| {
            thing != Thing::Wall(axis) && (is_roaming || thing != Thing::Start)
        });
        let is_inside = line > 1 && line < axis.of(figure.area().last);
        is_inside && is_band(line - 1) != is_band(line) && previous == figure.line(axis, line)
    };
    let found = [cell, cell + 1].into_iter().find(is_like_previous);
    found.filter(|_| bands[index].group.is_none())
}
