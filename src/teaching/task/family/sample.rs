//! One case of a family: its input, its actors, and what is expected of a run.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::actors::builder::Draw;
use crate::actors::field::{Field, Point, Symmetry};
use crate::actors::painter::Raster;
use crate::actors::pen::Drawing;
use crate::actors::robot::Robot;
use crate::actors::{ActorGoal, Setup};
use crate::base::limits;
use crate::teaching::hunt::Bout;
use crate::teaching::task::judge::drawing;
use crate::teaching::task::judge::output::Vocabulary;

/// The letter of a cell where the Robot may end.
pub const FINISH: char = 'Б';

/// The name of a sample within its family: the offsets that made it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case(pub Vec<u32>);

impl Case {
    pub fn of(draws: &[Draw]) -> Self {
        let length = draws
            .iter()
            .rposition(|draw| draw.offset > 0)
            .map_or(0, |last| last + 1);
        Self(draws[..length].iter().map(|draw| draw.offset).collect())
    }

    /// Of two fields, the one with the lower size is the simpler.
    pub fn size(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offsets: Vec<_> = self.0.iter().map(u32::to_string).collect();
        if offsets.is_empty() {
            f.write_str("0")
        } else {
            f.write_str(&offsets.join("-"))
        }
    }
}

impl FromStr for Case {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let offsets = text
            .split('-')
            .map(str::parse)
            .collect::<Result<Vec<_>, _>>();
        let mut offsets =
            offsets.map_err(|_| "номер поля — это числа через дефис, например 2-0-1")?;
        while offsets.pop_if(|offset| *offset == 0).is_some() {}
        Ok(Self(offsets))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub setup: Setup,
    /// In a maze game, it takes the place of the setup.
    pub bout: Option<Bout>,
    /// Absent in a task without the Robot.
    pub field_goal: Option<Arc<FieldGoal>>,
    pub expected: Arc<Expected>,
    /// The statement shows it.
    pub is_example: bool,
    /// In a course: names its files, as the start of a reason.
    pub label: String,
    /// Shared, since each trial keeps a copy of its sample.
    pub draws: Arc<[Draw]>,
}

/// What a run must leave behind, the field aside.
#[derive(Debug, Default)]
pub struct Expected {
    /// Without prompts and labels.
    pub output: Option<String>,
    /// All that the model printed after its first read. The same again is right, whatever it holds.
    pub model_output: Option<String>,
    /// Present where a pupil's copy has only the hashes of the output's words.
    pub salt: Option<u64>,
    /// The fixed words that the task's answers are made of.
    pub vocabulary: Arc<Vocabulary>,
    pub drawing: Option<Drawing>,
    pub sheet: Option<Raster>,
    pub goals: Vec<&'static ActorGoal>,
    /// How far a real or a point may be off, where the task says so.
    pub tolerance: Option<f64>,
    /// Of the model solution's run, where it had one.
    pub cost: u64,
}

impl Expected {
    /// The output, unless it is sealed.
    pub fn known_output(&self) -> Option<&str> {
        self.output.as_deref().filter(|_| self.salt.is_none())
    }

    /// Whether it asks for a picture in which there is nothing to see.
    pub fn is_blank(&self) -> bool {
        let lines = self.drawing.as_ref().map(drawing::is_blank);
        let pixels = self.sheet.as_ref().map(Raster::is_blank);
        lines.or(pixels) == Some(true) && pixels != Some(false)
    }
}

impl Sample {
    pub fn case(&self) -> Case {
        Case::of(&self.draws)
    }

    pub fn field(&self) -> Option<&Field> {
        self.setup.field()
    }

    /// Puts the Robot on the goal's field.
    pub fn set_field(&mut self, goal: FieldGoal) {
        let robot = Robot::within(goal.field.clone(), limits::TRIAL_RANGE);
        self.setup.put(Box::new(robot));
        self.field_goal = Some(Arc::new(goal));
    }

    pub fn input(&self) -> &str {
        self.setup.input.as_deref().unwrap_or_default()
    }

    pub fn cells(&self) -> usize {
        self.field().map_or(0, |field| field.area().size())
    }
}

/// A field with its goal: the marked cells must be painted, and no others. If any cells have the
/// letter `Б`, the Robot must end in one.
#[derive(Clone, Debug)]
pub struct FieldGoal {
    pub field: Field,
    /// Cells where the Robot must not end.
    pub forbidden: Vec<Point>,
    /// False where the Robot may do anything, and something else is judged.
    pub is_judged: bool,
}

impl FieldGoal {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            forbidden: Vec::new(),
            is_judged: true,
        }
    }

    pub fn turned(self, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::Plain {
            return self;
        }
        let moved = |&cell| symmetry.cell(cell, &self.field);
        Self {
            forbidden: self.forbidden.iter().map(moved).collect(),
            field: symmetry.field(&self.field),
            is_judged: self.is_judged,
        }
    }

    pub fn finishes(&self) -> impl Iterator<Item = Point> {
        self.field
            .detailed()
            .filter(|(_, details)| [details.upper, details.lower].contains(&Some(FINISH)))
            .map(|(cell, _)| cell)
    }

    pub fn may_end_at(&self, cell: Point) -> bool {
        !self.forbidden.contains(&cell)
            && (self.finishes().next().is_none() || self.finishes().any(|finish| finish == cell))
    }
}
