//! One field of a drawing, and the numbers that pick it: the length and the kinds of each stretch,
//! then the start, then the turn.

use std::collections::BTreeSet;

use super::{Axis, Count, Pattern, Stretch};
use crate::actors::builder::{Dice, Strategy};
use crate::actors::field::Point;
use crate::base::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// For each stretch, the index of the piece in each of its copies.
    pub copies: Vec<Vec<usize>>,
    /// The indices of its placed column and row, before any turn or shift.
    pub start: Point,
    pub turn: usize,
}

/// A column or a row of a real field.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// The drawn line that it copies.
    pub line: i32,
    pub may_hold_robot: bool,
}

/// The columns and the rows of a real field.
pub(super) struct Layout([Vec<Placed>; 2]);

impl Layout {
    pub fn lines(&self, axis: Axis) -> &[Placed] {
        &self.0[axis as usize]
    }
}

/// Whether a case has a number for its length. One always had for a lone line.
fn is_counted(stretch: &Stretch, least: u32, most: Option<u32>) -> bool {
    most != Some(least) || stretch.is_one_line()
}

impl Pattern {
    /// Absent where the field would have no start, or be too big.
    pub fn choose(&self, dice: &mut Dice) -> Option<Choice> {
        let copies = self.choose_copies(dice);
        let layout = self.layout(&copies)?;
        let mut pick = |axis, lines: Vec<i32>| {
            let last = lines.len().checked_sub(1)? as u32;
            let index = if self.start_varies(axis) {
                dice.choose(0, last)
            } else {
                0
            };
            Some(lines[index as usize])
        };
        let x = pick(Axis::Columns, self.start_columns(&layout))?;
        let y = pick(Axis::Rows, self.start_rows(&layout, x))?;
        let turn = match self.turns.len() {
            1 => 0,
            count => dice.choose(0, count as u32 - 1) as usize,
        };
        Some(Choice {
            copies,
            start: Point::new(x, y),
            turn,
        })
    }

    fn choose_copies(&self, dice: &mut Dice) -> Vec<Vec<usize>> {
        let mut copies: Vec<Vec<usize>> = Vec::new();
        // One copy past the limit is enough to know that a field is too big.
        let mut room = [limits::FIELD_SIDE + 1; 2];
        for stretch in &self.stretches {
            let count = match stretch.count {
                Count::SameAs(other) => copies[other].len(),
                Count::Between { least, most } => {
                    let offset = match most {
                        _ if !is_counted(stretch, least, most) => 0,
                        Some(most) => dice.choose(least as i32, most - least),
                        None => dice.measure(least as i32, None),
                    };
                    least.saturating_add(offset) as usize
                }
            };
            let count = count.min(room[stretch.axis as usize]);
            room[stretch.axis as usize] -= count;
            copies.push(match stretch.pieces.len() as u32 {
                1 => vec![0; count],
                kinds => (0..count)
                    .map(|_| dice.choose(0, kinds - 1) as usize)
                    .collect(),
            });
        }
        copies
    }

    /// The numbers with which [`Self::choose`] gives this choice, if any do.
    pub fn offsets(&self, choice: &Choice) -> Option<Vec<u32>> {
        let layout = self.layout(&choice.copies)?;
        let mut offsets = Vec::new();
        for (stretch, copies) in self.stretches.iter().zip(&choice.copies) {
            if let Count::Between { least, most } = stretch.count
                && is_counted(stretch, least, most)
            {
                offsets.push((copies.len() as u32).checked_sub(least)?);
            }
            if stretch.pieces.len() > 1 {
                offsets.extend(copies.iter().map(|&piece| piece as u32));
            }
        }
        let starts = [
            self.start_columns(&layout),
            self.start_rows(&layout, choice.start.x),
        ];
        for (axis, lines) in Axis::ALL.into_iter().zip(starts) {
            let index = lines.binary_search(&axis.of(choice.start)).ok()?;
            offsets.extend(self.start_varies(axis).then_some(index as u32));
        }
        offsets.extend((self.turns.len() > 1).then_some(choice.turn as u32));

        let chosen = self.choose(&mut Dice::new(Strategy::Given(offsets.clone()), 0))?;
        (chosen == *choice && self.build(choice).is_some()).then_some(offsets)
    }

    /// Absent where the copies do not suit the stretches, or are too many for a field.
    pub(super) fn layout(&self, copies: &[Vec<usize>]) -> Option<Layout> {
        if copies.len() != self.stretches.len() {
            return None;
        }
        let [columns, rows] = Axis::ALL.map(|axis| self.place(axis, copies));
        Some(Layout([columns?, rows?]))
    }

    fn place(&self, axis: Axis, copies: &[Vec<usize>]) -> Option<Vec<Placed>> {
        let mut placed = Vec::new();
        let mut line = 0;
        while line < self.size(axis) {
            let Some(index) = self.stretch_at(axis, line) else {
                placed.push(Placed {
                    line,
                    may_hold_robot: true,
                });
                line += 1;
                continue;
            };
            let stretch = &self.stretches[index];
            for (number, &piece) in copies[index].iter().enumerate() {
                let may_hold_robot = number == 0 || self.starts_in_any_copy;
                let lines = stretch.pieces.get(piece)?.lines.clone();
                placed.extend(lines.map(|line| Placed {
                    line,
                    may_hold_robot,
                }));
                if placed.len() > limits::FIELD_SIDE {
                    return None;
                }
            }
            line = stretch.lines().end;
        }
        Some(placed)
    }

    /// Whether a case has a number for the Robot's column or row.
    fn start_varies(&self, axis: Axis) -> bool {
        let first = axis.of(self.starts[0]);
        let is_copied = self.starts_in_any_copy && self.stretch_at(axis, first).is_some();
        is_copied || self.starts.iter().any(|&start| axis.of(start) != first)
    }

    /// The placed columns that have a start.
    fn start_columns(&self, layout: &Layout) -> Vec<i32> {
        let rows = layout
            .lines(Axis::Rows)
            .iter()
            .filter(|row| row.may_hold_robot);
        let rows: BTreeSet<_> = rows.map(|row| row.line).collect();
        let present = self.starts.iter().filter(|start| rows.contains(&start.y));
        copies_for_robot(
            layout.lines(Axis::Columns),
            present.map(|start| start.x).collect(),
        )
    }

    /// The placed rows that have a start in this placed column.
    pub(super) fn start_rows(&self, layout: &Layout, x: i32) -> Vec<i32> {
        let column = layout.lines(Axis::Columns).get(x as usize);
        let column = column
            .filter(|column| column.may_hold_robot)
            .map(|column| column.line);
        let own = self.starts.iter().filter(|start| Some(start.x) == column);
        copies_for_robot(layout.lines(Axis::Rows), own.map(|start| start.y).collect())
    }
}

/// The indices of the copies of these drawn lines in which the Robot may stand.
fn copies_for_robot(placed: &[Placed], lines: BTreeSet<i32>) -> Vec<i32> {
    let suits = |(_, own): &(i32, &Placed)| own.may_hold_robot && lines.contains(&own.line);
    (0..)
        .zip(placed)
        .filter(suits)
        .map(|(index, _)| index)
        .collect()
}
