//! A field with all that a picture may show on it.

pub mod picture;
pub mod text;

use std::collections::{BTreeMap, HashMap};

use crate::actors::field::{Area, Direction, Field, Point};

/// What a part of a picture means. Each medium gives it a colour, and none relies on that alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Ink {
    Plain,
    Faint,
    Wall,
    Paint,
    Robot,
    Trail,
    Alert,
    Asked,
    /// A program's own colours in a terminal's palette: the glyph's, and the one behind it.
    #[serde(skip)]
    Own(u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sign {
    pub glyph: char,
    pub ink: Ink,
    pub meaning: &'static str,
}

impl Sign {
    pub const ROBOT: Self = Self {
        glyph: '@',
        ink: Ink::Robot,
        meaning: "Робот",
    };
    pub const START: Self = Self {
        glyph: 'o',
        ink: Ink::Trail,
        meaning: "начало пути",
    };
    pub const MARK: Self = Self {
        glyph: '*',
        ink: Ink::Plain,
        meaning: "метка",
    };
    pub const RADIATION: Self = Self {
        glyph: '!',
        ink: Ink::Alert,
        meaning: "радиация",
    };
    pub const PAINT: Self = Self {
        glyph: '░',
        ink: Ink::Paint,
        meaning: "закрашено",
    };
    pub const CRASH: Self = Self {
        glyph: 'X',
        ink: Ink::Alert,
        meaning: "стена, о которую разбился Робот",
    };
    pub const ASKED: Self = Self {
        glyph: '?',
        ink: Ink::Asked,
        meaning: "о чём спросили",
    };
    pub const DECIDED: Self = Self {
        glyph: '»',
        ink: Ink::Alert,
        meaning: "команда, изменившая ответ",
    };

    pub fn trail(direction: Direction) -> Self {
        let glyph = ['←', '→', '↓', '↑'][direction as usize];
        Self {
            glyph,
            ink: Ink::Trail,
            meaning: "путь",
        }
    }
}

#[derive(Clone)]
pub struct GridScene<'f> {
    pub field: &'f Field,
    /// The sign in the middle of a cell.
    pub signs: BTreeMap<Point, Sign>,
    /// Cells that are not as the task wants them, or that explain a failure.
    pub flaws: BTreeMap<Point, Sign>,
    /// Sides of cells to draw the eye to.
    pub sides: Vec<(Point, Direction, Sign)>,
    /// The cells that were left and the way out of each, the newest first.
    pub trail: Vec<(Point, Direction)>,
    pub paint: Sign,
    /// The cell to keep in view.
    pub focus: Point,
}

impl<'f> GridScene<'f> {
    pub fn new(field: &'f Field) -> Self {
        let signs = BTreeMap::from([(field.robot, Sign::ROBOT)]);
        Self {
            field,
            signs,
            flaws: BTreeMap::new(),
            sides: Vec::new(),
            trail: Vec::new(),
            paint: Sign::PAINT,
            focus: field.robot,
        }
    }

    /// `trail` has the newest step first.
    pub fn with_trail(mut self, trail: Vec<(Point, Direction)>) -> Self {
        for &(cell, direction) in &trail {
            self.signs.entry(cell).or_insert(Sign::trail(direction));
        }
        Self { trail, ..self }
    }

    pub fn side_signs(&self) -> HashMap<(Point, Direction), Sign> {
        self.sides
            .iter()
            .flat_map(|&(cell, side, sign)| {
                [
                    ((cell, side), sign),
                    ((cell.step(side), side.opposite()), sign),
                ]
            })
            .collect()
    }

    /// All that there is to see.
    pub fn extent(&self) -> Area {
        self.signs
            .keys()
            .copied()
            .fold(self.field.extent(), Area::including)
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
        Area {
            first: whole.clamp(lively.first),
            last: whole.clamp(lively.last),
        }
        .window(self.focus, columns, rows)
    }
}
