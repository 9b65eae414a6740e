//! Makes one drawing of a sketch, by folding the columns and rows that repeat into stretches.

use std::ops::Range;

use super::figure::{Figure, Thing};
use super::length::{self, Decision, Length, Obstacle, Place, Proposal, Rule, Subject};
use super::repeats::{self, Line, Repeat};
use crate::teaching::task::pattern::{Axis, Choice, Count, Pattern, Piece, Stretch};

/// So many steps, or one more of anything else, are no chance.
const TELLING_STEPS: usize = 2;

/// What repeats along one axis of a figure that lies in the corner.
#[derive(Clone)]
pub struct Folding {
    axis: Axis,
    lines: Vec<Line>,
    /// From the first line to the last.
    repeats: Vec<Repeat>,
}

impl Folding {
    fn flat(figure: &Figure, axis: Axis) -> Self {
        Self {
            axis,
            lines: repeats::lines(figure, axis, false),
            repeats: Vec::new(),
        }
    }

    /// The one that leaves the least to draw, of those that unfold into this very figure.
    pub fn find(figure: &Figure, is_mixed: bool) -> Option<Self> {
        let figure = figure.in_corner();
        let mut found = Vec::new();
        for axis in Axis::ALL {
            for (follows_walls, is_late) in [false, true].map(|a| [(a, true), (a, false)]).concat()
            {
                let lines = repeats::lines(&figure, axis, follows_walls);
                // Neither the margins nor the Robot repeat.
                let robot = axis.of(figure.robot()) as usize;
                let search = |within| match is_mixed {
                    true => repeats::mixtures(&lines, within),
                    false => repeats::groups(&lines, within, is_late),
                };
                let repeats = [search(1..robot), search(robot + 1..lines.len() - 1)].concat();
                let folding = Self {
                    axis,
                    lines,
                    repeats,
                };
                if !folding.repeats.is_empty() && folding.is_staircase() == follows_walls {
                    found.extend(folding.faithful_size(&figure).map(|size| (size, folding)));
                }
            }
        }
        let best = found.into_iter().min_by_key(|(size, _)| *size);
        best.map(|(_, folding)| folding)
    }

    /// Whether it shows enough copies to be taken for what the teacher means.
    pub fn is_telling(&self) -> bool {
        let is_mixed = self.repeats.iter().any(|own| own.pieces.len() > 1);
        let events = self.repeats.iter().map(|own| own.events(&self.lines));
        let is_plain_staircase = self.is_staircase() && !is_mixed;
        events.max() >= Some(TELLING_STEPS + usize::from(!is_plain_staircase))
    }

    pub fn is_even(&self) -> bool {
        self.repeats.iter().all(Repeat::is_even)
    }

    fn shift(&self, piece: &Range<usize>) -> i32 {
        self.lines[piece.clone()].iter().map(|line| line.drop).sum()
    }

    fn is_staircase(&self) -> bool {
        let mut pieces = self.repeats.iter().flat_map(|own| &own.pieces);
        pieces.any(|piece| self.shift(piece) != 0)
    }

    /// The cells of its drawing, if that gives the figure back.
    fn faithful_size(&self, figure: &Figure) -> Option<usize> {
        let any = Count::Between {
            least: 1,
            most: None,
        };
        let counted = Vec::from_iter(self.repeats.iter().map(|own| (own.clone(), any)));
        let (folded, stretches) = self.fold(figure, &counted);
        let pattern = Pattern {
            stretches,
            ..folded.pattern()?
        };
        pattern.check().ok()?;
        let across = self.axis.other().of(folded.robot());
        let unfolded = pattern.build(&Choice {
            copies: self.repeats.iter().map(|own| own.copies.clone()).collect(),
            start: self.axis.cell(self.axis.of(figure.robot()), across),
            turn: 0,
        })?;
        (Figure::of(&unfolded.field).in_corner() == *figure).then(|| folded.area().size())
    }

    /// Keeps one copy of each piece of these repeats.
    fn fold(&self, figure: &Figure, repeats: &[(Repeat, Count)]) -> (Figure, Vec<Stretch>) {
        let axis = self.axis;
        let mut kept = Vec::new();
        let mut stretches = Vec::new();
        let mut next = 0;
        for (repeat, count) in repeats {
            kept.extend(next..repeat.lines.start);
            let mut pieces = Vec::new();
            for piece in &repeat.pieces {
                let start = kept.len() as i32;
                kept.extend(piece.clone());
                pieces.push(Piece {
                    lines: start..kept.len() as i32,
                    shift: self.shift(piece),
                });
            }
            stretches.push(Stretch {
                axis,
                pieces,
                count: *count,
            });
            next = repeat.lines.end;
        }
        kept.extend(next..self.lines.len());

        let mut folded = Figure::default();
        let mut level = 0;
        for (place, line) in (0..).zip(kept) {
            level += self.lines[line].drop;
            let moved = level - self.shift(&(0..line + 1));
            let things = figure.line(axis, line as i32).into_iter();
            let placed = things.map(|(thing, across)| (thing, axis.cell(place, across + moved)));
            folded.0.extend(placed);
        }
        (folded.in_corner(), stretches)
    }

    /// Its repeats and the runs of equal lines between them, each with its length.
    fn parts(&self, figure: &Figure, origin: i32) -> Vec<(Repeat, Length)> {
        let length = |lines: &Range<usize>, subject| {
            let place = Place {
                axis: self.axis,
                start: origin + lines.start as i32,
                end: origin + lines.end as i32,
                line: None,
            };
            Length::new(place, subject)
        };
        let mut parts = Vec::new();
        for repeat in &self.repeats {
            let subject = match &repeat.pieces[..] {
                [only] if self.shift(only) == 0 => Subject::Group,
                [_] => Subject::Steps,
                _ => Subject::Mixture,
            };
            let mut length = length(&repeat.lines, subject);
            length.drawn = repeat.copies.len() as i32;
            parts.push((repeat.clone(), length));
        }

        let period = self.repeats.iter().map(|own| own.pieces[0].len()).max();
        let robot = self.axis.of(figure.robot()) as usize;
        let is_taken = |line: &usize| self.repeats.iter().any(|own| own.lines.contains(line));
        let left = Vec::from_iter((1..self.lines.len() - 1).filter(|line| !is_taken(line)));
        let goes_on =
            |&a: &usize, &b: &usize| b == a + 1 && self.lines[b].continues(&self.lines[a]);
        for run in left.chunk_by(goes_on).filter(|run| run.len() > 1) {
            let lines = run[0]..run[0] + run.len();
            let mut length = length(&lines, Subject::Run);
            length.may_hold_robot = lines.contains(&robot);
            length.decision.holds_robot = run[1..run.len() - 1].contains(&robot);
            // The first step is as wide as the others.
            if Some(run.len()) <= period {
                length.decision.rule = Rule::AsDrawn;
            }
            parts.push((Repeat::run(lines), length));
        }
        parts.sort_by_key(|(repeat, _)| repeat.lines.start);
        parts
    }
}

/// With no folding, only runs of equal lines stretch.
pub fn propose(
    sketch: &Figure,
    folding: Option<&Folding>,
    decisions: &[Decision],
) -> Result<Proposal, Obstacle> {
    let mut figure = sketch.in_corner();
    let foldings = match folding {
        Some(own) if own.is_staircase() => vec![own.clone()],
        Some(own) => vec![own.clone(), Folding::flat(&figure, own.axis.other())],
        None => Axis::ALL.map(|axis| Folding::flat(&figure, axis)).to_vec(),
    };
    let parts = |own: &Folding| own.parts(&figure, own.axis.of(sketch.area().first));
    let (repeats, mut lengths): (Vec<_>, Vec<_>) = foldings.iter().flat_map(parts).unzip();
    length::decide(&mut lengths, decisions);
    let is_roaming = lengths.iter().any(|own| own.decision.holds_robot);

    let mut stretches = Vec::new();
    // The length of each stretch, and how many of its lines are drawn beside it.
    let mut sources: Vec<(usize, usize)> = Vec::new();
    for folding in &foldings {
        let mut counted = Vec::new();
        for (index, length) in lengths.iter().enumerate() {
            let is_fixed = length.decision.rule == Rule::AsDrawn;
            if length.place().axis != folding.axis || (is_fixed && !length.decision.holds_robot) {
                continue;
            }
            let repeat = clear_of_robot(&mut figure, &repeats[index], length, is_roaming);
            let spare = repeats[index].lines.len() - repeat.lines.len();
            let least = (length.least() as u32).saturating_sub(spare as u32);
            let most = is_fixed.then_some(least);
            let count = match length::leader(&lengths, index) {
                None => Count::Between { least, most },
                Some(leader) => {
                    let stretch = sources.iter().position(|&own| own == (leader, spare));
                    Count::SameAs(stretch.ok_or(Obstacle::CannotTie)?)
                }
            };
            sources.push((index, spare));
            counted.push((repeat, count));
        }
        let (folded, own) = folding.fold(&figure, &counted);
        figure = folded;
        stretches.extend(own);
    }

    for length in &mut lengths {
        length.shortest = length.least();
        length.varies = length.decision.rule != Rule::AsDrawn;
    }
    let pattern = Pattern {
        stretches,
        starts_in_any_copy: is_roaming,
        ..figure.pattern().ok_or(Obstacle::TooManyOrders)?
    };
    let patterns = vec![pattern];
    Ok(Proposal { lengths, patterns })
}

/// A stretch has the Robot in its first copy, or in any. Elsewhere the Robot's line is drawn by itself.
fn clear_of_robot(figure: &mut Figure, run: &Repeat, length: &Length, is_roaming: bool) -> Repeat {
    let (axis, robot) = (length.place().axis, figure.robot());
    let (line, lines) = (axis.of(robot) as usize, run.lines.clone());
    if length.decision.holds_robot {
        figure.0.remove(&(Thing::Start, robot));
        let first = axis.cell(lines.start as i32, axis.other().of(robot));
        figure.0.insert((Thing::Start, first));
        run.clone()
    } else if line > lines.start && line < lines.end {
        Repeat::run(lines.start..line)
    } else if line == lines.start && is_roaming {
        Repeat::run(line + 1..lines.end)
    } else {
        run.clone()
    }
}
