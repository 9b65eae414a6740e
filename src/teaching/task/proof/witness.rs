//! Real fields that may show what a path through the tables has met.
//!
//! Tables forget how lengths compare, so the path may be unreal. These are guesses, and only a run
//! on one of them tells.

use std::collections::{BTreeMap, HashSet};

use super::board::Board;
use super::code::Action;
use super::fields::{Fields, Opening};
use super::table::{Run, Table};
use crate::teaching::task::family::pattern::{Axis, Choice, Count};
use crate::teaching::task::judge::trial::TOLERANCE;
use crate::teaching::task::{Case, Task};

/// Copies of each kind to add to a stretch. One shows a fault in the part that the Robot has not
/// seen, and more show whether the fault grows.
const EXTRA_COPIES: [usize; 2] = [1, 2 * TOLERANCE];
/// The stretches that get those, the longest first.
const MOST_LENGTHENED: usize = 8;

/// The copies of a stretch.
#[derive(Clone, Default)]
struct Copies {
    kinds: Vec<usize>,
    /// How many stand before the Robot's, if it starts in this stretch.
    before_start: usize,
}

fn first_kind(run: Run) -> usize {
    run.kinds().next().unwrap_or_default()
}

/// A table's band on this axis, and the kinds that were seen in it during one stay there, by their
/// distance from the Robot's first copy.
type Stay = (u16, BTreeMap<i32, usize>);

fn stays(fields: &Fields, path: &[(usize, Action)], axis: Axis) -> Vec<Stay> {
    let mut stays: Vec<Stay> = Vec::new();
    let mut position = 0;
    for &(table, action) in path {
        let (opening, table) = &fields.tables[table];
        let own = table.robots_run(axis);
        if stays.last().is_none_or(|(band, _)| *band != own.band) {
            stays.push((own.band, BTreeMap::new()));
        }
        let last = stays.len() - 1;
        let seen = &mut stays[last].1;
        let robot = table.robot(axis);
        for offset in -1..=1 {
            let index = robot.run.wrapping_add_signed(offset as isize);
            if let Some(&run) = table.runs(axis).get(index)
                && run.band == own.band
                && run.least > 0
                && (run.is_single() || !seen.contains_key(&(position + offset)))
            {
                seen.insert(position + offset, first_kind(run));
            }
        }
        if let Action::Go(direction) = action
            && let (along, sign) = fields.as_drawn(*opening, direction)
            && along == axis
        {
            let lines = own.lines(fields.boards[opening.pattern].bands(axis));
            position += sign * i32::from(!lines.contains(&(robot.line + sign)));
        }
    }
    stays
}

/// For each stretch, its longest stay, or what the last table has if that is more.
fn measure(fields: &Fields, path: &[(usize, Action)], board: &Board, last: &Table) -> Vec<Copies> {
    let mut all = vec![Copies::default(); board.pattern.stretches.len()];
    for axis in Axis::ALL {
        let stretch = |band: u16| board.bands(axis)[usize::from(band)].stretch;
        for &run in last.runs(axis) {
            if let Some(stretch) = stretch(run.band) {
                let copies = std::iter::repeat_n(first_kind(run), run.least.into());
                all[stretch].kinds.extend(copies);
            }
        }
        for (number, (band, seen)) in stays(fields, path, axis).into_iter().enumerate() {
            let Some(copies) = stretch(band).map(|stretch| &mut all[stretch]) else {
                continue;
            };
            if number == 0 {
                copies.before_start = seen.range(..0).count();
            }
            if seen.len() >= copies.kinds.len() {
                copies.kinds = seen.into_values().collect();
            }
        }
    }
    all
}

/// The nearest field that keeps the drawing's bounds and ties.
fn lawful(board: &Board, opening: Opening, mut all: Vec<Copies>) -> Choice {
    let pattern = board.pattern;
    let leader = |number: usize| match pattern.stretches[number].count {
        Count::SameAs(other) => other,
        Count::Between { .. } => number,
    };
    let mut lengths = vec![0; all.len()];
    for (number, copies) in all.iter().enumerate() {
        lengths[leader(number)] = copies.kinds.len().max(lengths[leader(number)]);
    }
    for (number, copies) in all.iter_mut().enumerate() {
        let (least, most) = pattern.bounds(&pattern.stretches[number]);
        let length = lengths[leader(number)].max(least as usize);
        let most = most.map_or(length, |most| most as usize);
        copies.kinds.resize(length.min(most), 0);
    }

    let [x, y] = Axis::ALL.map(|axis| place_start(board, axis, axis.of(opening.start), &mut all));
    Choice {
        copies: all.into_iter().map(|copies| copies.kinds).collect(),
        start: Axis::Columns.cell(x, y),
        turn: opening.turn,
    }
}

/// Gives the Robot's copy the kind that has its line, and counts the real lines before that.
fn place_start(board: &Board, axis: Axis, line: i32, all: &mut [Copies]) -> i32 {
    let mut before = 0;
    for band in board.bands(axis).iter().filter(|band| !band.is_margin) {
        let mut once = Copies {
            kinds: vec![0],
            before_start: 0,
        };
        let copies = band.stretch.map_or(&mut once, |stretch| &mut all[stretch]);
        let width = |kinds: &[usize]| -> i32 {
            let widths = kinds.iter().map(|&kind| band.kinds[kind].len() as i32);
            widths.sum()
        };
        let Some(kind) = band.kind_with(line) else {
            before += width(&copies.kinds);
            continue;
        };
        let own = match copies.kinds.len() {
            0 => break,
            count if board.pattern.starts_in_any_copy => copies.before_start.min(count - 1),
            _ => 0,
        };
        copies.kinds[own] = kind;
        return before + width(&copies.kinds[..own]) + line - band.kinds[kind].start;
    }
    before
}

/// The likeliest comes first.
pub fn cases(task: &Task, fields: &Fields, path: &[(usize, Action)]) -> Vec<Case> {
    let Some(&(last, _)) = path.last() else {
        return Vec::new();
    };
    let &(opening, ref last) = &fields.tables[last];
    let board = &fields.boards[opening.pattern];
    let measured = measure(fields, path, board, last);

    let mut longest: Vec<_> = (0..measured.len()).collect();
    longest.sort_by_key(|&stretch| std::cmp::Reverse(measured[stretch].kinds.len()));
    longest.truncate(MOST_LENGTHENED);
    let mut guesses = vec![measured.clone()];
    for count in EXTRA_COPIES {
        for &stretch in &longest {
            let kinds = board.pattern.stretches[stretch].pieces.len();
            let extra = || (0..kinds).cycle().take(count * kinds);
            let [mut after, mut before] = [measured.clone(), measured.clone()];
            after[stretch].kinds.extend(extra());
            before[stretch].kinds.splice(..0, extra());
            before[stretch].before_start += count * kinds;
            guesses.extend([after, before]);
        }
    }
    let mut seen = HashSet::new();
    let choices = guesses.into_iter().map(|all| lawful(board, opening, all));
    choices
        .filter_map(|choice| task.case_of(opening.pattern, &choice))
        .filter(|case| seen.insert(case.clone()))
        .collect()
}
