//! A sketch as walls of unknown lengths, with its cells fastened to them.
//!
//! Each end or corner of a wall lies on two *rails*, one for each axis. Corners that a wall joins
//! share a rail, and the others move apart freely. All else is placed by *marks*: a rail and an offset.

use std::collections::BTreeMap;

use super::figure::{Figure, Thing};
use super::length::{Length, Place, Rule, Subject};
use crate::actors::field::Point;
use crate::teaching::task::pattern::Axis;

#[derive(Clone, Copy)]
pub struct Rail {
    /// On the sketch.
    pub at: i32,
    /// 1 for the rail of a cell that stands by itself.
    pub width: i32,
    /// Some place of it on the other axis.
    pub across: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub rail: usize,
    pub offset: i32,
}

impl Mark {
    pub fn on(rail: usize) -> Self {
        Self { rail, offset: 0 }
    }

    pub fn plus(self, cells: i32) -> Self {
        let offset = self.offset + cells;
        Self { offset, ..self }
    }

    /// `rails` are the places of all rails of its axis.
    pub fn at(self, rails: &[i32]) -> i32 {
        rails[self.rail] + self.offset
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub from: Mark,
    pub to: Mark,
}

impl Span {
    pub fn new(from: Mark, to: Mark) -> Self {
        Self { from, to }
    }

    pub fn cells(self, rails: &[i32]) -> std::ops::Range<i32> {
        self.from.at(rails)..self.to.at(rails)
    }
}

/// A wall or a gap, from one corner to the next.
#[derive(Clone, Copy)]
pub struct Side {
    pub axis: Axis,
    /// For each axis. The one across it is empty.
    pub spans: [Span; 2],
    pub is_gap: bool,
}

/// A rectangle of cells that have one thing.
#[derive(Clone, Copy)]
pub struct Patch {
    pub thing: Thing,
    pub spans: [Span; 2],
    /// The side whose ends it must not pass.
    pub beside: Option<Side>,
}

#[derive(Default)]
pub struct Frame {
    pub rails: [Vec<Rail>; 2],
    /// The points of the sketch that have rails, with those.
    pub corners: Vec<(Point, [usize; 2])>,
    pub sides: Vec<Side>,
    pub patches: Vec<Patch>,
    pub lengths: Vec<Length>,
    /// That of each length.
    pub spans: Vec<Span>,
    /// Rails that stay as far apart as they are drawn, and have no length to show for it.
    pub welds: Vec<(Axis, Span)>,
}

/// How many walls leave this corner along the axis.
fn arms(figure: &Figure, axis: Axis, corner: Point) -> usize {
    let ends = [corner, corner - axis.cell(1, 0)].into_iter();
    ends.filter(|&end| figure.has_wall_along(axis, end)).count()
}

fn degree(figure: &Figure, corner: Point) -> usize {
    arms(figure, Axis::Columns, corner) + arms(figure, Axis::Rows, corner)
}

/// Whether a wall ends, turns or meets another here.
fn is_corner(figure: &Figure, point: Point) -> bool {
    let arms = Axis::ALL.map(|axis| arms(figure, axis, point));
    !matches!(arms, [0, 0] | [2, 0] | [0, 2])
}

/// The far end of the wall or the gap that starts at this corner.
fn next_corner(figure: &Figure, axis: Axis, corner: Point, last: i32) -> Option<Point> {
    let mut onwards = (1..=last - axis.of(corner)).map(|cells| corner + axis.cell(cells, 0));
    if figure.has_wall_along(axis, corner) {
        return onwards.find(|&point| is_corner(figure, point));
    }
    let next = onwards.find(|&point| degree(figure, point) > 0)?;
    let is_in_line = arms(figure, axis, corner) > 0 && arms(figure, axis, next) > 0;
    let has_free_end = degree(figure, corner) == 1 || degree(figure, next) == 1;
    (is_in_line && has_free_end).then_some(next)
}

impl Frame {
    pub fn of(figure: &Figure) -> Self {
        let mut frame = Self::default();
        frame.add_walls(figure);
        for thing in Thing::IN_CELLS {
            frame.fasten(figure, thing);
        }
        for axis in Axis::ALL {
            frame.join_parts(axis);
        }
        frame.offer_starts(figure.robot());
        frame
    }

    /// Where the rails are on the sketch.
    pub fn drawn(&self, axis: Axis) -> Vec<i32> {
        Vec::from_iter(self.rails[axis as usize].iter().map(|rail| rail.at))
    }

    pub fn add_rail(&mut self, axis: Axis, point: Point, width: i32) -> usize {
        let rails = &mut self.rails[axis as usize];
        rails.push(Rail {
            at: axis.of(point),
            width,
            across: axis.other().of(point),
        });
        rails.len() - 1
    }

    /// Opposite walls of a room have one length.
    fn add_length(&mut self, span: Span, length: Length) {
        let mut known = self.lengths.iter().zip(&self.spans);
        if !known.any(|(own, &other)| own.place().axis == length.place().axis && other == span) {
            self.lengths.push(length);
            self.spans.push(span);
        }
    }

    pub fn add_distance(&mut self, axis: Axis, span: Span, line: i32) {
        let cells = span.cells(&self.drawn(axis));
        let place = Place {
            axis,
            start: cells.start,
            end: cells.end,
            line: Some(line),
        };
        let rails = &self.rails[axis as usize];
        let is_from_cell = rails[span.from.rail].width + rails[span.to.rail].width > 0;
        let mut length = Length::new(place, Subject::Distance);
        length.floor = u16::from(!is_from_cell);
        length.decision.rule = match length.drawn {
            ..=0 => return self.welds.push((axis, span)),
            // A corridor stays a corridor.
            1 if !is_from_cell => Rule::AsDrawn,
            _ => Rule::From(length.floor),
        };
        self.add_length(span, length);
    }

    fn add_walls(&mut self, figure: &Figure) {
        let area = figure.area();
        let corners = area.cells().filter(|&point| is_corner(figure, point));
        let mut links = Vec::new();
        // Corners come row by row, so each gets its rails from an earlier one or has new ones.
        let mut rails: BTreeMap<Point, [Option<usize>; 2]> = BTreeMap::new();
        for corner in corners {
            let given = rails.get(&corner).copied().unwrap_or_default();
            let own = Axis::ALL
                .map(|axis| given[axis as usize].unwrap_or_else(|| self.add_rail(axis, corner, 0)));
            self.corners.push((corner, own));
            for axis in Axis::ALL {
                if let Some(next) = next_corner(figure, axis, corner, axis.of(area.last)) {
                    let across = axis.other() as usize;
                    rails.entry(next).or_default()[across] = Some(own[across]);
                    links.push((axis, corner, next));
                }
            }
        }

        let rails: BTreeMap<_, _> = self.corners.iter().copied().collect();
        for (axis, start, end) in links {
            let span = |index: usize| {
                Span::new(Mark::on(rails[&start][index]), Mark::on(rails[&end][index]))
            };
            let is_gap = !figure.has_wall_along(axis, start);
            let place = Place {
                axis,
                start: axis.of(start),
                end: axis.of(end),
                line: Some(axis.other().of(start)),
            };
            let subject = if is_gap { Subject::Gap } else { Subject::Wall };
            let mut length = Length::new(place, subject);
            // Such as the end of a corridor.
            if length.drawn == 1 && degree(figure, start) > 1 && degree(figure, end) > 1 {
                length.decision.rule = Rule::AsDrawn;
            }
            self.add_length(span(axis as usize), length);
            self.sides.push(Side {
                axis,
                spans: [span(0), span(1)],
                is_gap,
            });
        }
    }

    /// For each rail, the least one that these spans join it to.
    pub fn groups(&self, axis: Axis, spans: impl Iterator<Item = Span>) -> Vec<usize> {
        let mut groups = Vec::from_iter(0..self.rails[axis as usize].len());
        for span in spans {
            let pair = [groups[span.from.rail], groups[span.to.rail]];
            for group in groups.iter_mut().filter(|group| pair.contains(group)) {
                *group = pair[0].min(pair[1]);
            }
        }
        groups
    }

    /// The welds of an axis, and those of its lengths that are wanted.
    pub fn joints(&self, axis: Axis, is_wanted: fn(&Length) -> bool) -> impl Iterator<Item = Span> {
        let lengths = self.lengths.iter().zip(&self.spans);
        let lengths = lengths.filter(move |(own, _)| own.place().axis == axis && is_wanted(own));
        let welds = self.welds.iter().filter(move |(own, _)| *own == axis);
        (lengths.map(|(_, &span)| span)).chain(welds.map(|&(_, span)| span))
    }

    /// Gives the parts that nothing joins a distance from the widest one, or one to each side inside it.
    fn join_parts(&mut self, axis: Axis) {
        let rails = self.rails[axis as usize].clone();
        let span = |a: usize, b: usize| Span::new(Mark::on(a).plus(rails[a].width), Mark::on(b));
        loop {
            let groups = self.groups(axis, self.joints(axis, |_| true));
            let members = |group: usize| {
                let mut own = Vec::from_iter((0..rails.len()).filter(|&i| groups[i] == group));
                own.sort_by_key(|&rail| rails[rail].at);
                own
            };
            let width = |own: &Vec<usize>| rails[own[own.len() - 1]].at - rails[own[0]].at;
            let Some(base) = groups.iter().map(|&group| members(group)).max_by_key(width) else {
                return;
            };
            let others = (0..rails.len()).filter(|rail| !base.contains(rail));
            let pairs = others.flat_map(|other| base.iter().map(move |&own| (own, other)));
            let Some((own, other)) = pairs.min_by_key(|&(a, b)| (rails[a].at - rails[b].at).abs())
            else {
                return;
            };

            let part = members(groups[other]);
            let (first, last) = (part[0], part[part.len() - 1]);
            let before = base.iter().rfind(|&&own| rails[own].at < rails[first].at);
            let after = base.iter().find(|&&own| rails[own].at > rails[last].at);
            let spans = match (before, after) {
                _ if rails[own].at == rails[other].at => vec![span(own, other)],
                (Some(&before), Some(&after)) => vec![span(before, first), span(last, after)],
                _ if rails[own].at < rails[other].at => vec![span(own, other)],
                _ => vec![span(other, own)],
            };
            for span in spans {
                self.add_distance(axis, span, rails[other].across);
            }
        }
    }

    /// A Robot that is drawn away from both ends of its wall is taken to start anywhere along it.
    fn offer_starts(&mut self, robot: Point) {
        let mut starts = self.patches.iter().filter(|own| own.thing == Thing::Start);
        let is_in_the_open = starts.all(|own| own.beside.is_none());
        for length in &mut self.lengths {
            let place = length.place();
            let (along, across) = (place.axis.of(robot), place.axis.other().of(robot));
            let is_beside = place.line == Some(across) || place.line == Some(across + 1);
            length.may_hold_robot =
                length.subject != Subject::Distance && (is_beside || place.has(along));
            let is_inside = place.start < along && along < place.end - 1;
            let is_its_wall = is_beside || (is_in_the_open && length.subject == Subject::Wall);
            length.decision.holds_robot = length.may_hold_robot && is_its_wall && is_inside;
        }
    }
}
