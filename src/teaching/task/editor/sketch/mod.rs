//! The one picture that a teacher draws, and the family of fields that it is taken to mean.
//!
//! There are two ways to take it. `frame`, `fastening`, `orders`, `ties` and `cases` see walls of
//! unknown lengths, and make a drawing for each order of their ends. `repeats` and `folding` see
//! columns and rows that repeat, and make one drawing. `note` keeps the sketch in the task's file.

mod cases;
mod fastening;
mod figure;
mod folding;
mod frame;
mod length;
mod note;
mod orders;
mod repeats;
mod ties;

#[cfg(test)]
mod tests;

pub use figure::{Figure, Thing};
pub use length::{Length, Rule, Subject};
use serde::{Deserialize, Serialize};

use self::folding::Folding;
use self::length::{Decision, Obstacle, Proposal};
use crate::actors::field::{Field, Point};
use crate::base::limits;
use crate::teaching::classroom::{FieldChange, FieldEditor};

/// The last cell of a new sheet.
const USUAL_SHEET: Point = Point::new(13, 9);
/// The cells that a sheet gains on each side at a time.
const GROWTH: i32 = 2;

/// What varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SketchReading"))]
#[serde(rename_all = "camelCase")]
pub enum Reading {
    /// The length of each wall, whatever the others are.
    Walls,
    /// The number of equal columns and rows.
    Lines,
    /// The number of equal steps or groups.
    Repeats,
    /// The number and the order of steps or gaps.
    Mixed,
    Nothing,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SketchEdit {
    Draw { changes: Vec<(Point, FieldChange)> },
    Enlarge,
    Clear,
    Read { reading: Reading },
    Free { length: usize, least: u16 },
    Fix { length: usize },
    Tie { length: usize, other: usize },
    HoldRobot { length: usize, holds: bool },
}

#[derive(Clone)]
pub struct Sketch {
    /// Without a border.
    pub sheet: Field,
    /// Absent until the teacher chooses one.
    reading: Option<Reading>,
    decisions: Vec<Decision>,
}

/// How a sketch is taken.
pub struct Interpretation {
    pub reading: Reading,
    /// Those that suit this picture.
    pub readings: Vec<Reading>,
    /// Its walls could stand in too many orders, so they keep the drawn one.
    pub keeps_order: bool,
    pub proposal: Proposal,
}

fn sheet(figure: &Figure, last: Point) -> Result<Field, String> {
    let most = limits::SKETCH_SIDE;
    let field = figure.field(last).filter(|_| last.x.max(last.y) < most);
    field.ok_or_else(|| format!("на листе не больше {most} клеток в каждую сторону"))
}

impl Default for Sketch {
    fn default() -> Self {
        let robot = Figure([(Thing::Start, Point::new(2, 3))].into());
        Self::on(robot.field(USUAL_SHEET).unwrap_or_default())
    }
}

impl Sketch {
    fn on(sheet: Field) -> Self {
        Self {
            sheet,
            reading: None,
            decisions: Vec::new(),
        }
    }

    /// KuMir's fields all have a border. One that stands clear of the walls inside is taken for no wall.
    pub fn of_field(field: &Field) -> Result<Self, String> {
        let inner = Figure::of(&field.clone().without_border());
        let is_wall = |own: &&(Thing, Point)| matches!(own.0, Thing::Wall(_));
        let walls = Figure(inner.0.iter().filter(is_wall).copied().collect());
        let is_clear = |&(thing, cell): &(Thing, Point)| {
            let Thing::Wall(axis) = thing else {
                return true;
            };
            let along = axis.other();
            (1..along.of(field.area().last)).contains(&along.of(cell))
        };
        let is_open = !walls.0.is_empty() && walls.0.iter().all(is_clear);
        let figure = if is_open { inner } else { Figure::of(field) };
        let figure = figure.in_corner().moved(Point::new(1, 1));
        let last = figure.area().last;
        let last = Point::new(last.x.max(USUAL_SHEET.x), last.y.max(USUAL_SHEET.y));
        sheet(&figure, last).map(Self::on)
    }

    pub fn figure(&self) -> Figure {
        Figure::of(&self.sheet)
    }

    /// A tie that a redrawing has made impossible is left out.
    pub fn interpret(&self) -> Interpretation {
        let is_untied = |own: &&Decision| !matches!(own.rule, Rule::Tied(_));
        let untied = Vec::from_iter(self.decisions.iter().filter(is_untied).copied());
        let interpretation = self.interpret_with(&self.decisions);
        (interpretation.or_else(|_| self.interpret_with(&untied))).unwrap_or_else(|_| {
            Interpretation {
                reading: Reading::Nothing,
                readings: vec![Reading::Nothing],
                keeps_order: false,
                proposal: as_drawn(&self.figure()),
            }
        })
    }

    fn interpret_with(&self, decisions: &[Decision]) -> Result<Interpretation, Obstacle> {
        let figure = self.figure();
        let repeats = Folding::find(&figure, false);
        let mixed = Folding::find(&figure, true);
        let mut readings = vec![Reading::Walls, Reading::Lines];
        readings.extend(repeats.as_ref().map(|_| Reading::Repeats));
        readings.extend(mixed.as_ref().map(|_| Reading::Mixed));
        readings.push(Reading::Nothing);

        let chosen = self.reading.filter(|own| readings.contains(own));
        let mut reading = chosen.unwrap_or_else(|| likeliest(&figure, &repeats, &mixed));
        let mut proposal = match reading {
            Reading::Walls => cases::propose(&figure, decisions),
            Reading::Lines => folding::propose(&figure, None, decisions),
            Reading::Repeats => folding::propose(&figure, repeats.as_ref(), decisions),
            Reading::Mixed => folding::propose(&figure, mixed.as_ref(), decisions),
            Reading::Nothing => Ok(as_drawn(&figure)),
        };
        let keeps_order = matches!(proposal, Err(Obstacle::TooManyOrders));
        if keeps_order {
            reading = Reading::Lines;
            proposal = folding::propose(&figure, None, decisions);
        }
        Ok(Interpretation {
            reading,
            readings,
            keeps_order,
            proposal: proposal?,
        })
    }

    /// A refusal says why, and may leave the sketch half changed.
    pub fn edit(&mut self, edit: SketchEdit) -> Result<(), String> {
        match edit {
            SketchEdit::Draw { changes } => self.draw(&changes),
            SketchEdit::Enlarge => self.enlarge()?,
            SketchEdit::Clear => *self = Self::default(),
            SketchEdit::Read { reading } => self.reading = Some(reading),
            SketchEdit::Free { length, least } => {
                let least = least.min(limits::SKETCH_SIDE as u16);
                self.decide(&[length], |own| own.rule = Rule::From(least))?;
            }
            SketchEdit::Fix { length } => self.decide(&[length], |own| own.rule = Rule::AsDrawn)?,
            SketchEdit::Tie { length, other } => {
                let lengths = self.interpret().proposal.lengths;
                let is_new = |rule: &Rule| self.decisions.iter().all(|own| own.rule != *rule);
                let rule = match lengths.get(other).map(|own| own.decision.rule) {
                    Some(rule @ Rule::Tied(_)) => Some(rule),
                    _ => (1..u16::MAX).map(Rule::Tied).find(is_new),
                };
                self.decide(&[length, other], |own| own.rule = rule.unwrap_or(own.rule))?;
            }
            SketchEdit::HoldRobot { length, holds } => {
                self.decide(&[length], |own| own.holds_robot = holds)?;
            }
        }
        Ok(())
    }

    fn draw(&mut self, changes: &[(Point, FieldChange)]) {
        let mut editor = FieldEditor::new(&self.sheet);
        for &(cell, change) in changes {
            editor.cursor = self.sheet.area().clamp(cell);
            if !matches!(change, FieldChange::Border | FieldChange::Size(..)) {
                editor.continue_stroke(change);
            }
        }
        self.sheet = editor.field().clone();
    }

    fn enlarge(&mut self) -> Result<(), String> {
        let by = Point::new(GROWTH, GROWTH);
        self.sheet = sheet(&self.figure().moved(by), self.sheet.area().last + by + by)?;
        for Decision { place, .. } in &mut self.decisions {
            place.start += GROWTH;
            place.end += GROWTH;
            place.line = place.line.map(|line| line + GROWTH);
        }
        Ok(())
    }

    fn decide(&mut self, indices: &[usize], change: impl Fn(&mut Decision)) -> Result<(), String> {
        let lengths = self.interpret().proposal.lengths;
        for &index in indices {
            let length = lengths.get(index).ok_or("такой длины на рисунке нет")?;
            let mut decision = length.decision;
            change(&mut decision);
            let is_about_other = |own: &Decision| length::find(&lengths, own.place) != Some(index);
            self.decisions.retain(is_about_other);
            self.decisions.push(decision);
        }
        let surplus = self
            .decisions
            .len()
            .saturating_sub(limits::SKETCH_DECISIONS);
        self.decisions.drain(..surplus);
        match self.interpret_with(&self.decisions) {
            Ok(_) => Ok(()),
            Err(_) => {
                Err("так не получается: длины, которые должны быть равны, уравнять нельзя".into())
            }
        }
    }
}

fn as_drawn(figure: &Figure) -> Proposal {
    Proposal {
        lengths: Vec::new(),
        patterns: Vec::from_iter(figure.in_corner().pattern()),
    }
}

fn likeliest(figure: &Figure, repeats: &Option<Folding>, mixed: &Option<Folding>) -> Reading {
    let is_landmark = |own: &(Thing, Point)| matches!(own.0, Thing::Wall(_) | Thing::Paint);
    let repeats = repeats.as_ref().filter(|own| own.is_telling());
    match mixed.as_ref().filter(|own| own.is_telling()) {
        // With nothing to find its way by, the Robot can only count.
        _ if !figure.0.iter().any(is_landmark) => Reading::Nothing,
        Some(mixed) if repeats.is_none() || !mixed.is_even() => Reading::Mixed,
        _ if repeats.is_some() => Reading::Repeats,
        _ => Reading::Walls,
    }
}
