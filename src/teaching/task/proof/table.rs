//! A field of any size, as a small table: runs of alike columns by runs of alike rows.

use std::ops::Range;

use super::Obstacle;
use super::board::{Band, Board};
use super::work::Work;
use crate::actors::field::Point;
use crate::teaching::task::family::pattern::Axis;

/// As a run's greatest count: there is none.
pub const MANY: u8 = u8::MAX;
/// Among copies of several kinds, the most that are told apart on each side of the Robot.
const MOST_NEIGHBOURS: usize = 3;
/// Of making and keeping a table, and each run in it.
const TABLE_WORK: usize = 300;
const RUN_WORK: usize = 24;

/// Some neighbouring copies of one band. Copies of one kind are painted alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub band: u16,
    /// A bit for each kind that a copy may be.
    pub kinds: u64,
    pub least: u8,
    pub most: u8,
    /// The Robot has started here, and may have to come back.
    pub is_home: bool,
}

/// The Robot's place on one axis. Its run is always a single copy of a known kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub run: usize,
    /// As the drawing numbers it.
    pub line: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    runs: [Vec<Run>; 2],
    robot: [Spot; 2],
    /// Row by row, 1 for paint. It has a line for each line of each kind of each run.
    paint: Vec<u8>,
    size: [usize; 2],
}

impl Run {
    pub fn is_single(self) -> bool {
        (self.least, self.most) == (1, 1) && self.kinds.is_power_of_two()
    }

    pub fn kinds(self) -> impl Iterator<Item = usize> {
        let end = u64::BITS - self.kinds.leading_zeros();
        (0..end as usize).filter(move |kind| self.kinds >> kind & 1 == 1)
    }

    /// The lines of its first kind.
    pub fn lines(self, bands: &[Band]) -> Range<i32> {
        bands[usize::from(self.band)].kinds[self.kinds.trailing_zeros() as usize].clone()
    }

    /// Those that have a place in the table's paint.
    fn painted_lines(self, bands: &[Band]) -> impl Iterator<Item = i32> {
        let band = &bands[usize::from(self.band)];
        let kinds = self.kinds().filter(|_| !band.is_margin);
        kinds.flat_map(|kind| band.kinds[kind].clone())
    }

    pub fn counted(self, least: u8, most: u8) -> Self {
        Self {
            least,
            most,
            ..self
        }
    }

    /// With so many copies fewer, or absent if it can have no more.
    pub fn less(self, copies: u8) -> Option<Self> {
        let most = match self.most {
            MANY => MANY,
            most => most.saturating_sub(copies),
        };
        (most > 0).then(|| self.counted(self.least.saturating_sub(copies), most))
    }

    /// Counts beyond `precision` become "or more".
    pub fn blurred(self, precision: u8) -> Self {
        let most = if self.most > precision {
            MANY
        } else {
            self.most
        };
        self.counted(self.least.min(precision), most)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            least: self.least + other.least,
            most: self.most.saturating_add(other.most),
            ..self
        }
    }
}

impl Table {
    /// With the drawing's own paint.
    pub fn new(board: &Board, runs: [Vec<Run>; 2], robot: [Spot; 2]) -> Self {
        let mut table = Self {
            runs,
            robot,
            paint: Vec::new(),
            size: [0; 2],
        };
        table.size = Axis::ALL.map(|axis| table.lines(board, axis).len());
        let is_painted = |cell| u8::from(board.pattern.field.is_painted(cell));
        table.paint = table.cells(board).map(is_painted).collect();
        table
    }

    pub fn weight(&self) -> usize {
        TABLE_WORK + RUN_WORK * (self.runs[0].len() + self.runs[1].len()) + 2 * self.paint.len()
    }

    pub fn runs(&self, axis: Axis) -> &[Run] {
        &self.runs[axis as usize]
    }

    pub fn robot(&self, axis: Axis) -> Spot {
        self.robot[axis as usize]
    }

    pub fn robots_run(&self, axis: Axis) -> Run {
        self.runs(axis)[self.robot(axis).run]
    }

    pub fn move_robot(&mut self, axis: Axis, spot: Spot) {
        self.robot[axis as usize] = spot;
    }

    /// The drawn cell that the Robot's is a copy of.
    pub fn robots_cell(&self) -> Point {
        Point::new(self.robot[0].line, self.robot[1].line)
    }

    /// The lines of the paint, in order.
    fn lines(&self, board: &Board, axis: Axis) -> Vec<Spot> {
        let mut lines = Vec::with_capacity(self.size[axis as usize]);
        for (index, run) in self.runs(axis).iter().enumerate() {
            let own = run.painted_lines(board.bands(axis));
            lines.extend(own.map(|line| Spot { run: index, line }));
        }
        lines
    }

    /// The drawn cell behind each cell of the paint.
    pub fn cells(&self, board: &Board) -> impl Iterator<Item = Point> + use<> {
        let [columns, rows] = Axis::ALL.map(|axis| self.lines(board, axis));
        (0..columns.len() * rows.len()).map(move |index| {
            let (row, column) = (index / columns.len(), index % columns.len());
            Point::new(columns[column].line, rows[row].line)
        })
    }

    /// Absent in a margin.
    fn robots_index(&self, board: &Board) -> Option<usize> {
        let [column, row] = Axis::ALL.map(|axis| {
            let lines = self.lines(board, axis);
            lines.iter().position(|&line| line == self.robot(axis))
        });
        Some(row? * self.size[0] + column?)
    }

    pub fn is_on_paint(&self, board: &Board) -> bool {
        let index = self.robots_index(board);
        index.is_some_and(|index| self.paint[index] == 1)
    }

    pub fn paint(&mut self, board: &Board) {
        if let Some(index) = self.robots_index(board) {
            self.paint[index] = 1;
        }
    }

    pub fn may_miss_a_mark(&self, board: &Board) -> bool {
        let mut cells = self.cells(board).zip(&self.paint);
        cells.any(|(cell, &paint)| paint == 0 && board.pattern.field.is_marked(cell))
    }

    fn paint_at(&self, axis: Axis, along: usize, across: usize) -> u8 {
        match axis {
            Axis::Columns => self.paint[across * self.size[0] + along],
            Axis::Rows => self.paint[along * self.size[0] + across],
        }
    }

    /// Puts runs in place of others, none of which is the Robot's. Each new line takes the paint of
    /// an old copy of its drawn line.
    fn replaced(&self, board: &Board, axis: Axis, old: Range<usize>, new: &[Run]) -> Self {
        let lines = self.lines(board, axis);
        let first = lines.partition_point(|line| line.run < old.start);
        let end = lines.partition_point(|line| line.run < old.end);
        let mut sources: Vec<_> = (0..first).collect();
        for run in new {
            let source = |drawn| (first..end).find(|&index| lines[index].line == drawn);
            sources.extend(run.painted_lines(board.bands(axis)).filter_map(source));
        }
        sources.extend(end..lines.len());

        let mut table = Self {
            runs: self.runs.clone(),
            robot: self.robot,
            paint: Vec::new(),
            size: self.size,
        };
        table.size[axis as usize] = sources.len();
        let [width, height] = table.size;
        table.paint.reserve_exact(width * height);
        for row in 0..height {
            table.paint.extend((0..width).map(|column| match axis {
                Axis::Columns => self.paint_at(axis, sources[column], row),
                Axis::Rows => self.paint_at(axis, sources[row], column),
            }));
        }
        let robot = &mut table.robot[axis as usize];
        if robot.run >= old.end {
            robot.run = robot.run + new.len() - old.len();
        }
        let runs = self.runs(axis);
        table.runs[axis as usize] = [&runs[..old.start], new, &runs[old.end..]].concat();
        table
    }

    /// The run beside the Robot's, if the next line that way is not in its own.
    fn next_run(&self, board: &Board, axis: Axis, sign: i32) -> Option<usize> {
        let Spot { run, line } = self.robot(axis);
        let own = self.robots_run(axis).lines(board.bands(axis));
        let next = run.checked_add_signed(sign as isize)?;
        (!own.contains(&(line + sign)) && next < self.runs(axis).len()).then_some(next)
    }

    /// One step from the Robot. Absent beyond the margin, and where that is not known yet.
    pub fn next_spot(&self, board: &Board, axis: Axis, sign: i32) -> Option<Spot> {
        let bands = board.bands(axis);
        let Some(run) = self.next_run(board, axis, sign) else {
            let Spot { run, line } = self.robot(axis);
            let line = line + sign;
            let is_inside = self.robots_run(axis).lines(bands).contains(&line);
            return is_inside.then_some(Spot { run, line });
        };
        let next = self.runs(axis)[run];
        let lines = next.lines(bands);
        let line = if sign > 0 { lines.start } else { lines.end - 1 };
        next.is_single().then_some(Spot { run, line })
    }

    /// Tables that stand for the same fields together, in each of which the next spot is known.
    pub fn forks(
        mut self,
        board: &Board,
        axis: Axis,
        sign: i32,
        work: &mut Work,
    ) -> Result<Vec<Self>, Obstacle> {
        let mut forks = Vec::new();
        while let Some(index) = self.next_run(board, axis, sign)
            && let run = self.runs(axis)[index]
            && !run.is_single()
        {
            for kind in run.kinds() {
                work.spend(self.weight())?;
                let nearest = Run {
                    kinds: 1 << kind,
                    ..run.counted(1, 1)
                };
                let mut parts = vec![nearest];
                parts.extend(run.less(1));
                if sign < 0 {
                    parts.reverse();
                }
                forks.push(self.replaced(board, axis, index..index + 1, &parts));
            }
            if run.least > 0 {
                return Ok(forks);
            }
            self = self.replaced(board, axis, index..index + 1, &[]);
        }
        work.spend(self.weight())?;
        forks.push(self);
        Ok(forks)
    }

    /// Joins the neighbouring runs that are alike, which keeps the tables few.
    pub fn joined(mut self, board: &Board, precision: u8) -> Self {
        for axis in Axis::ALL {
            if precision == 1 {
                self.forget_far_counts(board, axis);
            }
            let mut second = 1;
            while second < self.runs(axis).len() {
                let pair = [second - 1, second];
                let [left, right] = pair.map(|index| self.runs(axis)[index]);
                let is_loose = |index| self.is_loose(board, axis, index, precision);
                if left.band == right.band
                    && pair.into_iter().all(is_loose)
                    && self.are_painted_alike(board, axis, pair)
                {
                    let both = left.joined(right).blurred(precision);
                    self = self.replaced(board, axis, second - 1..second + 1, &[both]);
                } else {
                    second += 1;
                }
            }
        }
        self
    }

    /// Away from the Robot, "one" becomes "one or more". Else each stretch would triple the tables.
    fn forget_far_counts(&mut self, board: &Board, axis: Axis) {
        let robot = self.robot(axis).run;
        for (index, run) in self.runs[axis as usize].iter_mut().enumerate() {
            let repeats = board.bands(axis)[usize::from(run.band)].most != Some(1);
            if repeats && !run.is_home && index.abs_diff(robot) > 1 {
                run.most = MANY;
            }
        }
    }

    fn is_loose(&self, board: &Board, axis: Axis, index: usize, precision: u8) -> bool {
        let run = self.runs(axis)[index];
        // Which kind stands next decides the wall between, so that must not be forgotten.
        let has_kinds = board.bands(axis)[usize::from(run.band)].kinds.len() > 1;
        let held = if has_kinds && run.is_single() {
            usize::from(precision).min(MOST_NEIGHBOURS)
        } else {
            0
        };
        !run.is_home && index.abs_diff(self.robot(axis).run) > held
    }

    /// Whether two runs agree on each drawn line that both have.
    fn are_painted_alike(&self, board: &Board, axis: Axis, [left, right]: [usize; 2]) -> bool {
        let lines = self.lines(board, axis);
        let of_run = |run| {
            lines.partition_point(|line| line.run < run)
                ..lines.partition_point(|line| line.run <= run)
        };
        let are_equal = |first, second| {
            (0..self.size[axis.other() as usize]).all(|across| {
                self.paint_at(axis, first, across) == self.paint_at(axis, second, across)
            })
        };
        of_run(left).all(|first| {
            let twin = of_run(right).find(|&second| lines[second].line == lines[first].line);
            twin.is_none_or(|second| are_equal(first, second))
        })
    }
}
