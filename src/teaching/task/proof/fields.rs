//! All fields of a task, as a machine that obeys the Robot's commands and answers its questions.

use std::collections::HashMap;
use std::rc::Rc;

use super::Obstacle;
use super::board::{Band, Board};
use super::code::{Action, Question};
use super::table::{MANY, Run, Spot, Table};
use super::work::{Store, Work};
use crate::actors::field::{Direction, Point, Symmetry};
use crate::teaching::task::family::pattern::{Axis, Pattern};

/// What is chosen before the Robot's first step, and stays.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Opening {
    pub pattern: usize,
    pub turn: usize,
    /// As it is drawn.
    pub start: Point,
}

/// One way in which an action may turn out.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub table: usize,
    pub answer: bool,
    /// A clean cell was painted.
    pub paints: bool,
    /// The action is a mistake on this table.
    pub fails: bool,
}

pub struct Fields<'t> {
    pub boards: Vec<Board<'t>>,
    pub tables: Store<(Opening, Table)>,
    symmetry: Symmetry,
    precision: u8,
    outcomes: HashMap<(usize, Action), Rc<[Outcome]>>,
}

/// What a step would meet.
enum Way {
    Wall,
    /// A staircase also shifts the Robot along the other axis.
    Free {
        to: Spot,
        shift: i32,
    },
}

impl Outcome {
    fn at(table: usize) -> Self {
        Self {
            table,
            answer: false,
            paints: false,
            fails: false,
        }
    }

    fn failing_if(self, fails: bool) -> Self {
        Self { fails, ..self }
    }
}

/// All copies of a band, unless it has none.
fn whole(number: usize, band: &Band, precision: u8) -> Option<Run> {
    let narrow = |count: u32| u8::try_from(count).unwrap_or(MANY);
    let run = Run {
        band: number as u16,
        kinds: u64::MAX >> (u64::BITS as usize - band.kinds.len()),
        least: narrow(band.least),
        most: band.most.map_or(MANY, narrow),
        is_home: false,
    };
    (run.most > 0).then(|| run.blurred(precision))
}

/// The ways to put some copies of a run before the Robot, and the others after it.
fn sides(others: Run) -> Vec<[Option<Run>; 2]> {
    let exactly = |count| (count > 0).then(|| others.counted(count, count));
    let mut sides: Vec<_> = (0..others.least)
        .map(|before| [exactly(before), others.less(before)])
        .collect();
    sides.push([Some(others), others.less(others.least)]);
    sides
}

/// The runs of an axis with the Robot on a copy of this line, in each way that it may stand there.
fn beginnings(board: &Board, axis: Axis, start: Point, precision: u8) -> Vec<(Vec<Run>, Spot)> {
    let line = axis.of(start);
    let bands = board.bands(axis);
    let runs = bands.iter().enumerate();
    let runs: Vec<_> = runs
        .filter_map(|(number, band)| whole(number, band, precision))
        .collect();
    let Some((index, kind)) = runs.iter().enumerate().find_map(|(index, run)| {
        let kind = bands[usize::from(run.band)].kind_with(line)?;
        Some((index, kind))
    }) else {
        return Vec::new();
    };
    let own = Run {
        kinds: 1 << kind,
        is_home: board.has_finish(start),
        ..runs[index].counted(1, 1)
    };
    let sides = match runs[index].less(1) {
        Some(others) if board.pattern.starts_in_any_copy => sides(others),
        others => vec![[None, others]],
    };
    let beginning = |[before, after]: [Option<Run>; 2]| {
        let mut all = runs[..index].to_vec();
        all.extend(before);
        let run = all.len();
        all.push(own);
        all.extend(after);
        all.extend(&runs[index + 1..]);
        (all, Spot { run, line })
    };
    sides.into_iter().map(beginning).collect()
}

/// Absent beyond the margin.
fn way(
    board: &mut Board,
    table: &Table,
    (axis, sign): (Axis, i32),
    work: &mut Work,
) -> Result<Option<Way>, Obstacle> {
    let Some(to) = table.next_spot(board, axis, sign) else {
        return Ok(None);
    };
    let from = table.robot(axis).line;
    let lines = if sign > 0 {
        (from, to.line)
    } else {
        (to.line, from)
    };
    let Some(seam) = board.seam(axis, lines, work)? else {
        return Ok(Some(Way::Free { to, shift: 0 }));
    };
    let shift = sign * seam.shift;
    // A seam numbers its walls as its left or upper line sees them.
    let across = table.robot(axis.other()).line + if sign > 0 { 0 } else { shift };
    Ok(Some(if seam.walls.contains(&across) {
        Way::Wall
    } else {
        Way::Free { to, shift }
    }))
}

/// False if the Robot is shifted out of the margin.
fn shift_robot(board: &Board, table: &mut Table, axis: Axis, shift: i32) -> bool {
    (0..shift.abs()).all(|_| {
        let spot = table.next_spot(board, axis, shift.signum());
        spot.map(|spot| table.move_robot(axis, spot)).is_some()
    })
}

fn meets_goal(board: &Board, opening: Opening, table: &Table) -> bool {
    let pattern = board.pattern;
    let cell = table.robots_cell();
    // The letter of a start stands only where the Robot has started.
    let is_plain_finish = |cell| board.has_finish(cell) && !pattern.starts.contains(&cell);
    let in_home_runs = Axis::ALL.map(|axis| table.robots_run(axis).is_home) == [true; 2];
    let is_at_finish = is_plain_finish(cell) || (in_home_runs && cell == opening.start);
    let may_have_finish =
        || board.has_finish(opening.start) || table.cells(board).any(is_plain_finish);
    (is_at_finish || !may_have_finish())
        && !pattern.forbidden.contains(&cell)
        && !table.may_miss_a_mark(board)
}

impl<'t> Fields<'t> {
    pub fn new(
        patterns: &'t [Pattern],
        symmetry: Symmetry,
        precision: u8,
    ) -> Result<Self, Obstacle> {
        Ok(Self {
            boards: patterns.iter().map(Board::new).collect::<Result<_, _>>()?,
            tables: Store::new(),
            symmetry,
            precision,
            outcomes: HashMap::new(),
        })
    }

    /// Tables that cover every field of the task, before the first step.
    pub fn starts(&mut self, work: &mut Work) -> Result<Vec<usize>, Obstacle> {
        let mut starts = Vec::new();
        for (pattern, board) in self.boards.iter().enumerate() {
            for &start in &board.pattern.starts {
                let [columns, rows] =
                    Axis::ALL.map(|axis| beginnings(board, axis, start, self.precision));
                let pairs = columns
                    .iter()
                    .flat_map(|own| rows.iter().map(move |other| (own, other)));
                for ((columns, column), (rows, row)) in pairs {
                    let table = Table::new(board, [columns.clone(), rows.clone()], [*column, *row]);
                    for turn in 0..board.pattern.turns.len() {
                        work.spend(table.weight())?;
                        let opening = Opening {
                            pattern,
                            turn,
                            start,
                        };
                        starts.push(self.tables.number((opening, table.clone())));
                    }
                }
            }
        }
        Ok(starts)
    }

    /// The axis of the drawing, and the way along it, that a direction is on the turned field.
    pub fn as_drawn(&self, opening: Opening, direction: Direction) -> (Axis, i32) {
        let turn = self.boards[opening.pattern].pattern.turns[opening.turn];
        let is_it =
            |&drawn: &Direction| self.symmetry.direction(turn.direction(drawn)) == direction;
        match Direction::ALL.into_iter().find(is_it).unwrap_or(direction) {
            Direction::Left => (Axis::Columns, -1),
            Direction::Right => (Axis::Columns, 1),
            Direction::Up => (Axis::Rows, -1),
            Direction::Down => (Axis::Rows, 1),
        }
    }

    pub fn outcomes(
        &mut self,
        table: usize,
        action: Action,
        work: &mut Work,
    ) -> Result<Rc<[Outcome]>, Obstacle> {
        if let Action::Begin(_) | Action::End(_) | Action::Leave(_) = action {
            return Ok([Outcome::at(table)].into());
        }
        if let Some(known) = self.outcomes.get(&(table, action)) {
            return Ok(known.clone());
        }
        let outcomes: Rc<[_]> = match action {
            Action::Go(side) => self.step(table, side, true, work)?.into(),
            Action::Ask(Question::Wall(side)) => self.step(table, side, false, work)?.into(),
            _ => [self.in_place(table, action, work)?].into(),
        };
        self.outcomes.insert((table, action), outcomes.clone());
        Ok(outcomes)
    }

    fn keep(&mut self, opening: Opening, table: Table) -> Outcome {
        let table = table.joined(&self.boards[opening.pattern], self.precision);
        Outcome::at(self.tables.number((opening, table)))
    }

    fn in_place(
        &mut self,
        number: usize,
        action: Action,
        work: &mut Work,
    ) -> Result<Outcome, Obstacle> {
        let &(opening, ref table) = &self.tables[number];
        let board = &self.boards[opening.pattern];
        work.spend(table.weight())?;
        let same = Outcome::at(number);
        Ok(match action {
            Action::Finish => same.failing_if(!meets_goal(board, opening, table)),
            Action::Paint if table.is_on_paint(board) => same,
            Action::Paint if board.pattern.field.is_marked(table.robots_cell()) => {
                let mut table = table.clone();
                table.paint(board);
                Outcome {
                    paints: true,
                    ..self.keep(opening, table)
                }
            }
            Action::Ask(Question::Paint) => Outcome {
                answer: table.is_on_paint(board),
                ..same
            },
            _ => same.failing_if(true),
        })
    }

    /// Looks to a side, and may also go there.
    fn step(
        &mut self,
        number: usize,
        side: Direction,
        goes: bool,
        work: &mut Work,
    ) -> Result<Vec<Outcome>, Obstacle> {
        let (opening, table) = self.tables[number].clone();
        let (axis, sign) = self.as_drawn(opening, side);
        let mut outcomes = Vec::new();
        for mut table in table.forks(&self.boards[opening.pattern], axis, sign, work)? {
            let board = &mut self.boards[opening.pattern];
            let (answer, fails) = match way(board, &table, (axis, sign), work)? {
                None => (false, true),
                Some(Way::Wall) => (true, goes),
                Some(Way::Free { to, shift }) if goes => {
                    table.move_robot(axis, to);
                    (false, !shift_robot(board, &mut table, axis.other(), shift))
                }
                Some(Way::Free { .. }) => (false, false),
            };
            outcomes.push(Outcome {
                answer,
                fails,
                ..self.keep(opening, table)
            });
        }
        Ok(outcomes)
    }
}
