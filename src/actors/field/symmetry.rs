//! The eight ways to turn or mirror a field.

use std::str::FromStr;

use super::{Area, Direction, Field, Point};

/// Turns are clockwise. Plainer ones come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    #[default]
    Plain,
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    Turn180,
    Turn90,
    Turn270,
    /// Left and top change places.
    Diagonal,
    /// Right and top change places.
    Antidiagonal,
}

impl Symmetry {
    pub const ALL: [Self; 8] = [
        Self::Plain,
        Self::Mirror,
        Self::Flip,
        Self::Turn180,
        Self::Turn90,
        Self::Turn270,
        Self::Diagonal,
        Self::Antidiagonal,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Turn180 => "turn180",
            Self::Turn90 => "turn90",
            Self::Turn270 => "turn270",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    /// What it does to a field.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Plain => "поле не повёрнуто",
            Self::Mirror => "поле отражено слева направо",
            Self::Flip => "поле отражено сверху вниз",
            Self::Turn180 => "поле повёрнуто на 180°",
            Self::Turn90 => "поле повёрнуто на 90° по часовой стрелке",
            Self::Turn270 => "поле повёрнуто на 90° против часовой стрелки",
            Self::Diagonal => "поле отражено так, что левая сторона стала верхней",
            Self::Antidiagonal => "поле отражено так, что правая сторона стала верхней",
        }
    }

    fn vector(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Plain => Point::new(x, y),
            Self::Mirror => Point::new(-x, y),
            Self::Flip => Point::new(x, -y),
            Self::Turn180 => Point::new(-x, -y),
            Self::Turn90 => Point::new(-y, x),
            Self::Turn270 => Point::new(y, -x),
            Self::Diagonal => Point::new(y, x),
            Self::Antidiagonal => Point::new(-y, -x),
        }
    }

    pub fn direction(self, way: Direction) -> Direction {
        let step = |way| Point::default().step(way);
        let turned = self.vector(step(way));
        let mut ways = Direction::ALL.into_iter();
        ways.find(|&other| step(other) == turned).unwrap_or(way)
    }

    /// Whether rows become columns.
    pub fn swaps_axes(self) -> bool {
        self.vector(Point::new(1, 0)).x == 0
    }

    fn area(self, area: Area) -> Area {
        Area::of(self.vector(area.first)).including(self.vector(area.last))
    }

    /// Where a cell of this field goes.
    pub fn cell(self, cell: Point, field: &Field) -> Point {
        self.vector(cell) - self.area(field.area()).first
    }

    pub fn field(self, field: &Field) -> Field {
        let area = self.area(field.area());
        let Ok(mut turned) = Field::new(area.width(), area.height()) else {
            return field.clone();
        };
        let is_drawn = |&cell: &Point| field.area().contains(cell);
        // Most cells of a large field have nothing to move.
        for cell in field.cells_with(u8::MAX).filter(is_drawn) {
            let moved = self.vector(cell) - area.first;
            for side in Direction::ALL {
                if field.wall(cell, side) {
                    turned.set_wall(moved, self.direction(side), true);
                }
            }
            turned.set_painted(moved, field.is_painted(cell));
            turned.set_marked(moved, field.is_marked(cell));
        }
        for (cell, details) in field.detailed() {
            turned.set_details(self.cell(cell, field), details);
        }
        turned.robot = self.cell(field.robot, field);
        if field.has_border() {
            return turned.with_border();
        }
        turned
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|own| own.name() == name);
        found.ok_or_else(|| format!("варианты: {}", Self::ALL.map(Self::name).join(", ")))
    }
}
