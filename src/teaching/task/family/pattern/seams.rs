//! The walls between two drawn lines that have become neighbours.
//!
//! A wall at a piece's side either goes with each copy, or stays at the end of the stretch:
//! - a lone column or row takes none along, so a room stretches into a room;
//! - a step takes those before it, or if there are none, those after it;
//! - any other piece takes those that stand on both its sides;
//! - a wall between two pieces that the earlier one leaves goes with the later one.

use std::ops::Range;

use super::{Axis, Pattern, Piece, Stretch};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seam {
    /// Added to the drawn line of the other axis, by a step across the seam.
    pub shift: i32,
    /// The drawn lines of the other axis that have a wall here, as the earlier side sees them.
    pub walls: Vec<i32>,
}

/// Lines of the other axis, less the level of their edge. So the risers of a staircase are equal.
type Walls = Vec<i32>;

fn without(walls: &[i32], others: &[i32]) -> Walls {
    let is_kept = |wall: &i32| others.binary_search(wall).is_err();
    walls.iter().copied().filter(is_kept).collect()
}

/// What stands before a drawn line, or after the last one.
#[derive(Clone, Default)]
struct Edge {
    /// The shifts of all pieces before it.
    level: i32,
    /// Those that stand once, however the stretches beside them are copied.
    staying: Walls,
    /// Those that go with each copy of the line before it, and of the line after it.
    with_previous: Walls,
    with_next: Walls,
}

/// All the seams of one axis.
pub(super) struct Seams<'p> {
    pattern: &'p Pattern,
    axis: Axis,
    edges: Vec<Edge>,
}

impl<'p> Seams<'p> {
    pub fn new(pattern: &'p Pattern, axis: Axis) -> Self {
        let size = pattern.size(axis);
        let mut seams = Self {
            pattern,
            axis,
            edges: vec![Edge::default(); size as usize + 1],
        };
        let own = pattern.stretches.iter().filter(|own| own.axis == axis);
        let mut stretches: Vec<_> = own.filter(|own| !own.is_one_line()).collect();
        stretches.sort_by_key(|stretch| stretch.lines().start);
        for piece in stretches.iter().flat_map(|stretch| &stretch.pieces) {
            for edge in &mut seams.edges[piece.lines.end as usize..] {
                edge.level += piece.shift;
            }
        }
        for line in 0..=size {
            seams.edges[line as usize].staying = seams.drawn(line);
        }
        for stretch in stretches {
            for piece in &stretch.pieces {
                seams.take_walls(stretch, piece);
            }
        }
        seams
    }

    /// The walls before this line. The border is no wall of a line.
    fn drawn(&self, line: i32) -> Walls {
        let Self { pattern, axis, .. } = *self;
        if pattern.field.has_border() && (line == 0 || line == pattern.size(axis)) {
            return Walls::new();
        }
        let has_wall = |&across: &i32| pattern.field.wall(axis.cell(line, across), axis.front());
        let level = self.edges[line as usize].level;
        let walls = (0..pattern.size(axis.other())).filter(has_wall);
        walls.map(|across| across - level).collect()
    }

    fn take_walls(&mut self, stretch: &Stretch, piece: &Piece) {
        let (start, end) = (piece.lines.start as usize, piece.lines.end as usize);
        let before = self.drawn(piece.lines.start);
        let after = self.drawn(piece.lines.end);
        let left_over = without(&before, &self.edges[start].with_previous);
        let (front, back) = match piece.shift {
            0 => {
                let both = without(&before, &without(&before, &after));
                let mut front = both.clone();
                if piece.lines.start > stretch.lines().start {
                    front.extend(left_over);
                    front.sort_unstable();
                }
                (front, both)
            }
            _ if left_over.is_empty() => (Walls::new(), after),
            _ => (left_over, Walls::new()),
        };

        // The outer teeth of a comb stay, also where its group has no copy.
        if piece.shift != 0 || stretch.pieces.len() > 1 {
            self.edges[start].staying = without(&self.edges[start].staying, &front);
            self.edges[end].staying = without(&self.edges[end].staying, &back);
        }
        self.edges[start].with_next = front;
        self.edges[end].with_previous = back;
        for inner in &mut self.edges[start + 1..end] {
            inner.with_next = std::mem::take(&mut inner.staying);
        }
    }

    /// The lines of this one's stretch, or else itself.
    fn span(&self, line: i32) -> Range<i32> {
        match self.pattern.stretch_at(self.axis, line) {
            Some(index) => self.pattern.stretches[index].lines(),
            None => line..line + 1,
        }
    }

    pub fn between(&self, before: i32, after: i32) -> Seam {
        let Self { pattern, axis, .. } = *self;
        let size = pattern.size(axis);
        let left = &self.edges[(before + 1) as usize];
        let entered = &self.edges[after as usize];
        let mut walls = [&left.with_previous[..], &entered.with_next[..]].concat();
        if pattern.field.has_border() && (before < 0 || after == size) {
            walls.extend(0..pattern.size(axis.other()));
        }
        // Absent stretches bring several edges together. Inside one stretch there are none.
        let (first, last) = (self.span(before).end, self.span(after).start);
        for edge in first..=last {
            let is_beside_line = (edge == first && before >= 0) || (edge == last && after < size);
            if is_beside_line || !pattern.walls_vanish {
                walls.extend(&self.edges[edge as usize].staying);
            }
        }
        walls.sort_unstable();
        walls.dedup();
        Seam {
            shift: entered.level - left.level,
            walls: walls.into_iter().map(|wall| wall + left.level).collect(),
        }
    }
}

impl Pattern {
    /// Between copies of these drawn lines. Line -1 and the line after the last are the outside.
    pub fn seam(&self, axis: Axis, before: i32, after: i32) -> Seam {
        Seams::new(self, axis).between(before, after)
    }

    /// Whether a wall is drawn with nothing on its sides but lines that may be absent.
    pub(super) fn has_unsupported_wall(&self) -> bool {
        Axis::ALL.into_iter().any(|axis| {
            let may_be_absent = |line| match self.stretch_at(axis, line) {
                Some(index) => self.bounds(&self.stretches[index]).0 == 0,
                None => !(0..self.size(axis)).contains(&line),
            };
            let mut edges = (0..).zip(Seams::new(self, axis).edges);
            edges.any(|(line, edge)| {
                !edge.staying.is_empty() && may_be_absent(line - 1) && may_be_absent(line)
            })
        })
    }
}
