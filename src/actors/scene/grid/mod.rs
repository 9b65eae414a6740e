//! A field with all that a picture may show on it.

pub mod svg;
pub mod text;

use std::collections::{BTreeMap, HashMap};

use crate::actors::field::{Area, Direction, Field, Point};
use crate::actors::robot::{Robot, RobotCommand, side_asked};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::language::eval::RunFailure;

/// What a part of a picture means. Each medium gives it a colour, and none relies on that alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Wall,
    Paint,
    Robot,
    Trail,
    Alert,
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    pub glyph: char,
    pub ink: Ink,
    pub meaning: &'static str,
}

impl Sign {
    pub const ROBOT: Self = Self { glyph: '@', ink: Ink::Robot, meaning: "Робот" };
    pub const START: Self = Self { glyph: 'o', ink: Ink::Trail, meaning: "начало пути" };
    pub const MARK: Self = Self { glyph: '*', ink: Ink::Plain, meaning: "метка" };
    pub const RADIATION: Self = Self { glyph: '!', ink: Ink::Alert, meaning: "радиация" };
    pub const PAINT: Self = Self { glyph: '░', ink: Ink::Paint, meaning: "закрашено" };
    pub const CRASH: Self =
        Self {
            glyph: 'X', ink: Ink::Alert, meaning: "стена, о которую разбился Робот"
        };
    pub const ASKED: Self =
        Self {
            glyph: '?', ink: Ink::Asked, meaning: "об этой стороне ответ «нет»"
        };

    fn trail(direction: Direction) -> Self {
        Self {
            glyph: ['←', '→', '↓', '↑'][direction as usize], ink: Ink::Trail, meaning: "путь"
        }
    }
}

#[derive(Clone)]
pub struct Scene<'f> {
    pub field: &'f Field,
    /// The sign in the middle of a cell.
    pub signs: BTreeMap<Point, Sign>,
    /// Cells that are not as the task wants them.
    pub flaws: BTreeMap<Point, Sign>,
    /// Sides of cells to draw the eye to.
    pub sides: Vec<(Point, Direction, Sign)>,
    pub paint: Sign,
    /// The cell to keep in view.
    pub focus: Point,
}

impl<'f> Scene<'f> {
    pub fn new(field: &'f Field) -> Self {
        let signs = BTreeMap::from([(field.robot, Sign::ROBOT)]);
        Self {
            field,
            signs,
            flaws: BTreeMap::new(),
            sides: Vec::new(),
            paint: Sign::PAINT,
            focus: field.robot,
        }
    }

    /// Where a run began and ended.
    pub fn after_run(robot: &'f Robot) -> Self {
        let mut scene = Self::new(&robot.field);
        scene.signs.entry(robot.start).or_insert(Sign::START);
        scene.sides.extend(robot.crash.map(|side| (robot.field.robot, side, Sign::CRASH)));
        scene
    }

    /// `trail` has the newest step first.
    pub fn with_trail(mut self, trail: impl IntoIterator<Item = (Point, Direction)>) -> Self {
        for (cell, direction) in trail {
            self.signs.entry(cell).or_insert(Sign::trail(direction));
        }
        self
    }

    /// The last steps before a failure, and the sides that a false assertion was wrong about.
    pub fn after_failure(robot: &'f Robot, failure: &RunFailure, source: &Source) -> Self {
        let mut scene = Self::after_run(robot).with_trail(robot.trail());
        let parts = failure.assertion.iter().flat_map(|assertion| &assertion.parts);
        let denied = parts
            .filter(|(_, answer)| *answer == Some(false))
            .map(|(span, _)| source.slice(*span).to_lowercase());
        let sides = denied.filter_map(|part| side_asked(part.trim_start_matches("не ")));
        scene.sides.extend(sides.map(|side| (robot.field.robot, side, Sign::ASKED)));
        scene
    }

    pub fn side_signs(&self) -> HashMap<(Point, Direction), Sign> {
        self.sides
            .iter()
            .flat_map(|&(cell, side, sign)| {
                [((cell, side), sign), ((cell.step(side), side.opposite()), sign)]
            })
            .collect()
    }

    /// All that there is to see.
    pub fn extent(&self) -> Area {
        self.signs.keys().copied().fold(self.field.extent(), Area::including)
    }

    /// The whole picture if it fits, else the part where things happened.
    pub fn crop(&self, columns: i32, rows: i32) -> Area {
        let whole = self.extent();
        if whole.width() <= columns && whole.height() <= rows {
            return whole;
        }
        let lively = self
            .field
            .painted()
            .chain(self.signs.keys().copied())
            .fold(Area::of(self.focus), Area::including)
            .grown(3);
        Area { first: whole.clamp(lively.first), last: whole.clamp(lively.last) }
            .window(self.focus, columns, rows)
    }
}

/// A failure's message, with the field around the Robot and its last commands.
pub fn explain(failure: &RunFailure, source: &Source, robot: Option<&Robot>) -> Diagnostic {
    let picture = robot.map(|robot| {
        let scene = Scene::after_failure(robot, failure, source);
        text::picture(&scene, scene.crop(15, 9)) + &last_commands(robot)
    });
    Diagnostic { picture, ..failure.explain(source) }
}

/// The same for a medium that draws the field itself.
pub fn explain_in_words(
    failure: &RunFailure,
    source: &Source,
    robot: Option<&Robot>,
) -> Diagnostic {
    let mut diagnostic = failure.explain(source);
    diagnostic.notes.extend(robot.map(last_commands));
    diagnostic
}

pub fn last_commands(robot: &Robot) -> String {
    const COMMANDS: usize = 8;
    let mut last: Vec<_> = robot.last_commands().take(COMMANDS).map(RobotCommand::name).collect();
    last.extend(robot.last_commands().nth(COMMANDS).map(|_| "…"));
    last.reverse();
    match last.as_slice() {
        [] => "Робот ещё не выполнил ни одной команды".to_owned(),
        last => format!("последние команды: {}", last.join(", ")),
    }
}
