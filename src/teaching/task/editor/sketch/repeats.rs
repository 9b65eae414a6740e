//! Finds the columns or rows of a sketch that repeat: in a group, as steps, or in any order.

use std::cmp::Reverse;
use std::ops::Range;

use super::figure::{Figure, Thing};
use crate::teaching::task::pattern::Axis;

/// A column or a row, without the Robot. Its places are counted from its level.
#[derive(Clone, Default, PartialEq)]
pub struct Line {
    /// The walls before it.
    front: Vec<i32>,
    body: Vec<(Thing, i32)>,
    /// How far its level is below that of the line before it.
    pub drop: i32,
}

impl Line {
    /// Whether it only makes that line longer.
    pub fn continues(&self, previous: &Self) -> bool {
        self.front.is_empty() && self.drop == 0 && self.body == previous.body
    }
}

/// The figure must lie in the corner. With `follows_walls`, a line's level is that of its first wall,
/// so the steps of a staircase look alike.
pub fn lines(figure: &Figure, axis: Axis, follows_walls: bool) -> Vec<Line> {
    let things = (0..=axis.of(figure.area().last)).map(|line| figure.line(axis, line));
    let things = Vec::from_iter(things);
    let level_of = |things: &Vec<(Thing, i32)>| {
        let wall = things.iter().find(|own| own.0 == Thing::Wall(axis.other()));
        wall.map(|own| own.1).filter(|_| follows_walls)
    };
    let mut level = things.iter().find_map(level_of).unwrap_or(0);
    let mut lines = Vec::new();
    for things in &things {
        let mut line = Line {
            drop: level_of(things).map_or(0, |own| own - level),
            ..Line::default()
        };
        level += line.drop;
        for &(thing, place) in things {
            match thing {
                Thing::Start => {}
                Thing::Wall(own) if own == axis => line.front.push(place - level),
                _ => line.body.push((thing, place - level)),
            }
        }
        lines.push(line);
    }
    lines
}

/// Lines that a stretch can stand for.
#[derive(Clone)]
pub struct Repeat {
    pub lines: Range<usize>,
    /// Where each of its pieces can be seen.
    pub pieces: Vec<Range<usize>>,
    /// The piece in each of its copies.
    pub copies: Vec<usize>,
}

impl Repeat {
    pub fn run(lines: Range<usize>) -> Self {
        Self::of_period(lines, 1)
    }

    fn of_period(lines: Range<usize>, period: usize) -> Self {
        Self {
            pieces: Vec::from([lines.start..lines.start + period; 1]),
            copies: vec![0; lines.len() / period],
            lines,
        }
    }

    /// How many steps, gaps or groups it shows.
    pub fn events(&self, lines: &[Line]) -> usize {
        let last = self.pieces.len() - 1;
        let kind = &lines[self.pieces[last].start];
        let runs = self.copies.chunk_by(|a, b| a == b);
        let runs = runs.filter(|run| run[0] == last);
        let is_counted_singly = last == 0 || !kind.continues(kind);
        runs.map(|run| if is_counted_singly { run.len() } else { 1 })
            .sum()
    }

    /// Whether its pieces always come in the same numbers, its two ends aside.
    pub fn is_even(&self) -> bool {
        let runs = Vec::from_iter(self.copies.chunk_by(|a, b| a == b));
        let inner = runs.get(1..runs.len() - 1).unwrap_or_default();
        inner.windows(3).all(|three| three[0] == three[2])
    }
}

/// The groups that repeat within these lines. A group can be cut in several places: `is_late` takes the last.
pub fn groups(lines: &[Line], within: Range<usize>, is_late: bool) -> Vec<Repeat> {
    let mut found = Vec::new();
    for start in within.clone() {
        let rest = &lines[start..within.end];
        for period in 1..=rest.len() / 2 {
            let group = &rest[..period];
            let copies = rest.chunks(period).take_while(|own| *own == group).count();
            if copies > 1 && !group.iter().all(|line| line.continues(&group[0])) {
                found.push(Repeat::of_period(start..start + copies * period, period));
            }
        }
    }
    let merit = |own: &Repeat| {
        let start = own.lines.start as i32;
        let place = if is_late { start } else { -start };
        (own.lines.len(), Reverse(own.pieces[0].len()), place)
    };
    let Some(best) = found.into_iter().max_by_key(merit) else {
        return Vec::new();
    };
    let before = groups(lines, within.start..best.lines.start, is_late);
    let after = groups(lines, best.lines.end..within.end, is_late);
    [before, vec![best], after].concat()
}

/// The rows of two kinds of lines, such as walls and gaps, within these.
pub fn mixtures(lines: &[Line], within: Range<usize>) -> Vec<Repeat> {
    let mut found = Vec::new();
    let mut start = within.start;
    while start < within.end {
        let mixture = mixture(lines, start..within.end);
        start = mixture.as_ref().map_or(start + 1, |own| own.lines.end);
        found.extend(mixture);
    }
    found
}

fn mixture(lines: &[Line], within: Range<usize>) -> Option<Repeat> {
    let first = within.start;
    let second = within.clone().find(|&at| lines[at] != lines[first])?;
    let mut kinds = [first, second];
    // The step, the tooth or the gap comes second: a wall between two kinds goes with the later one.
    kinds.sort_by_key(|&at| {
        let line = &lines[at];
        let is_gap = !line.body.iter().any(|own| matches!(own.0, Thing::Wall(_)));
        (line.drop != 0, line.front.len(), is_gap)
    });
    let kind_of = |at: usize| kinds.iter().position(|&own| lines[own] == lines[at]);
    let mut copies = Vec::from_iter(within.map_while(kind_of));
    // A wall with gaps ends as it is drawn, and never in a gap.
    if lines[kinds[1]].drop == 0 {
        copies.pop();
    }
    let mixture = Repeat {
        lines: first..first + copies.len(),
        pieces: kinds.iter().map(|&at| at..at + 1).collect(),
        copies,
    };
    (lines[kinds[0]].drop == 0 && mixture.events(lines) > 1).then_some(mixture)
}
