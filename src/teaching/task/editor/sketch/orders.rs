//! Every order in which the rails of one axis can stand.
//!
//! Rails at fixed distances, with the cells that are fastened to them, make a rigid *bar*. An order
//! puts the bars on a line, with at most one free cell between two of them. That cell stands for
//! any number of cells.

use std::ops::Range;

use super::figure::Thing;
use super::frame::{Frame, Mark, Span};
use super::length::{Obstacle, Rule};
use crate::teaching::task::pattern::Axis;

const MOST_ORDERS: usize = 600;
/// Of placing a bar.
const MOST_TRIES: usize = 100_000;

#[derive(Clone)]
pub struct Order {
    /// The place of each rail.
    pub rails: Vec<i32>,
    /// The free cells.
    pub free: Vec<i32>,
}

impl Order {
    /// The places of the rails where these free cells are absent.
    pub fn closed(&self, absent: &[i32]) -> Vec<i32> {
        let before = |at: i32| absent.iter().filter(|&&cell| cell < at).count() as i32;
        self.rails.iter().map(|&at| at - before(at)).collect()
    }
}

/// One bar must start at least so far after another.
struct Gap {
    earlier: usize,
    later: usize,
    least: i32,
}

struct Search {
    /// As they are drawn.
    bars: Vec<Range<i32>>,
    gaps: Vec<Gap>,
    /// Each rail's bar, and its distance from the start of that.
    rails: Vec<(usize, i32)>,
    starts: Vec<Option<i32>>,
    free: Vec<i32>,
    tries: usize,
    found: Vec<Order>,
}

impl Frame {
    /// The spans of an axis, each with the fewest cells that it may have.
    fn demands(&self, axis: Axis) -> Vec<(Span, i32)> {
        let lengths = self.lengths.iter().zip(&self.spans);
        let lengths = lengths.filter(|(length, _)| length.place().axis == axis);
        let mut demands = Vec::from_iter(lengths.map(|(length, &span)| (span, length.least())));
        for patch in &self.patches {
            let span = patch.spans[axis as usize];
            // A Robot that may start anywhere along a wall has a patch as long as that is.
            let is_needed = matches!(patch.thing, Thing::Start | Thing::Finish);
            demands.push((span, is_needed.into()));
            if let Some(side) = patch.beside.filter(|side| side.axis == axis) {
                let side = side.spans[axis as usize];
                demands.push((Span::new(side.from, span.from), 0));
                demands.push((Span::new(span.to, side.to), 0));
            }
        }
        demands
    }

    pub(super) fn orders(&self, axis: Axis) -> Result<Vec<Order>, Obstacle> {
        let drawn = self.drawn(axis);
        let rigid = self.joints(axis, |length| length.decision.rule == Rule::AsDrawn);
        let groups = self.groups(axis, rigid);
        let firsts = Vec::from_iter((0..groups.len()).filter(|&rail| groups[rail] == rail));
        let bar_of = |rail: usize| firsts.partition_point(|&first| first < groups[rail]);

        let demands = self.demands(axis);
        let mut bars = Vec::from_iter(firsts.iter().map(|&rail| drawn[rail]..drawn[rail]));
        // Cells that a demand counts on are a part of the bar, so it holds however the rest stretches.
        let ends =
            |&(span, least): &(Span, i32)| [span.from, span.from.plus((least - 1).max(0)), span.to];
        let on_rails = (0..drawn.len()).map(Mark::on);
        for mark in on_rails.chain(demands.iter().flat_map(ends)) {
            let (bar, at) = (&mut bars[bar_of(mark.rail)], mark.at(&drawn));
            *bar = bar.start.min(at)..bar.end.max(at);
        }

        let inside = |mark: Mark| mark.at(&drawn) - bars[bar_of(mark.rail)].start;
        let gap = |&(span, least): &(Span, i32)| Gap {
            earlier: bar_of(span.from.rail),
            later: bar_of(span.to.rail),
            least: least + inside(span.from) - inside(span.to),
        };
        let rails = (0..drawn.len()).map(|rail| (bar_of(rail), inside(Mark::on(rail))));
        let mut search = Search {
            gaps: demands.iter().map(gap).collect(),
            rails: rails.collect(),
            starts: vec![None; bars.len()],
            bars,
            free: Vec::new(),
            tries: 0,
            found: Vec::new(),
        };
        search.place_next(None, 0)?;
        Ok(search.found)
    }
}

impl Search {
    /// Bars are placed from left to right. `last` has the start and the index of the latest one, and
    /// `reach` is the furthest end of any.
    fn place_next(&mut self, last: Option<(i32, usize)>, reach: i32) -> Result<(), Obstacle> {
        if self.starts.iter().all(Option::is_some) {
            let place = |&(bar, inside): &(usize, i32)| self.starts[bar].unwrap_or(0) + inside;
            self.found.push(Order {
                rails: self.rails.iter().map(place).collect(),
                free: self.free.clone(),
            });
        }
        for bar in 0..self.bars.len() {
            let starts = match last {
                _ if self.starts[bar].is_some() => continue,
                None => 0..=0,
                // Bars that start together are placed by their indices, so no order comes twice.
                Some((start, index)) => start + i32::from(bar < index)..=reach + 1,
            };
            for start in starts {
                self.tries += 1;
                if self.tries > MOST_TRIES || self.found.len() > MOST_ORDERS {
                    return Err(Obstacle::TooManyOrders);
                }
                self.starts[bar] = Some(start);
                if self.is_possible(start) {
                    let known = self.free.len();
                    self.free.extend(reach..start);
                    let end = start + self.bars[bar].len() as i32;
                    self.place_next(Some((start, bar)), reach.max(end))?;
                    self.free.truncate(known);
                }
                self.starts[bar] = None;
            }
        }
        Ok(())
    }

    /// The bars that are left will start at `next` or later.
    fn is_possible(&self, next: i32) -> bool {
        self.gaps.iter().all(|gap| {
            let earlier = self.starts[gap.earlier].unwrap_or(next);
            self.starts[gap.later].is_none_or(|later| later - earlier >= gap.least)
        })
    }
}
