//! A field as shapes. A cell is one unit wide.

use maud::Markup;
use serde::Serialize;

use super::{GridScene, Ink, Sign};
use crate::actors::field::{Area, Direction, Field, Point};
use crate::actors::scene::picture::{Figure, Picture, Place, Rectangle, Role, Shape, Style, Width};
use crate::actors::scene::{Medium, path};

/// The pixels in a cell on paper.
const CELL: f64 = 32.0;
/// A screen fits at most so many cells into its window.
const FITTED: (i32, i32) = (48, 36);
/// Paint outside the drawn part of a field is on a screen only this near to the Robot.
const NEAR: i32 = 60;
/// A Robot that is no more cells beyond a field's edge has merely stepped out.
const STEPPED_OUT: i32 = 3;

/// The bits of a cell beside its four walls, which are those of [`Direction::bit`].
const PAINTED: u8 = 16;
const MARKED: u8 = 32;

const SQUARE: &str = "h1v1h-1z";
const ROUNDED_SQUARE: &str =
    "m.2 .08h.6q.12 0 .12 .12v.6q0 .12 -.12 .12h-.6q-.12 0 -.12 -.12v-.6q0 -.12 .12 -.12";
const DIAMOND: &str = "M.5 .19l.31 .31l-.31 .31l-.31 -.31z";
const HEAD: &str =
    "M.35 .29h.3q.15 0 .15 .15v.2q0 .15 -.15 .15h-.3q-.15 0 -.15 -.15v-.2q0 -.15 .15 -.15";

/// The cells of a picture, kept compact, and what the field's editor asks about them.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    /// On a screen it is the drawn part of the field, which starts at (0, 0).
    #[serde(skip)]
    area: Area,
    width: i32,
    height: i32,
    /// A character for each cell, row by row: its bits added to `0`.
    cells: String,
    painted_afar: Vec<Point>,
    radiation: Vec<(Point, f64)>,
    has_border: bool,
    /// Painted cells are walls.
    is_maze: bool,
    robot: Point,
    focus: Point,
}

impl Grid {
    pub fn cells_with(&self, bit: u8) -> impl Iterator<Item = Point> {
        let coded = self.area.cells().zip(self.cells.bytes());
        coded.filter_map(move |(cell, code)| ((code - b'0') & bit != 0).then_some(cell))
    }
}

impl GridScene<'_> {
    /// A part of the field as on the exam paper: a thin grid, thick walls and grey paint.
    pub fn svg(&self, area: Area) -> Markup {
        self.printed(area).svg()
    }

    pub fn printed(&self, area: Area) -> Picture {
        Picture {
            frame: frame(area, if self.is_maze() { 0.4 } else { 0.2 }),
            ..self.picture(area, Medium::Paper)
        }
    }

    pub fn on_screen(&self) -> Picture {
        let area = self.field.area();
        let robot = self.field.robot;
        let is_stray = !self.is_maze() && !area.grown(STEPPED_OUT).contains(robot);
        let mut picture = self.picture(area, Medium::Screen);
        picture.frame = frame(self.crop(FITTED.0, FITTED.1), 0.4);
        if is_stray {
            picture.caption = gone_far(robot, area);
            picture.close_up = Some(middle(robot));
        }
        picture
    }

    fn is_maze(&self) -> bool {
        self.paint != Sign::PAINT
    }

    fn picture(&self, area: Area, medium: Medium) -> Picture {
        let mut grid = self.grid(area);
        let role = if self.is_maze() {
            Role::Wall
        } else {
            Role::Paint
        };
        let mut shapes = vec![tiles(PAINTED, SQUARE, Style::fill(role))];
        if medium == Medium::Screen {
            if self.field.painted_afar() > 0 {
                let near = Area::of(self.focus).grown(NEAR).cells();
                let is_afar = |&cell: &Point| !area.contains(cell) && self.field.is_painted(cell);
                grid.painted_afar.extend(near.filter(is_afar));
            }
            let floor = format!("M0 0H{}V{}H0z", grid.width, grid.height);
            shapes.insert(0, Shape::fill(Role::Surface, floor));
            shapes.push(paint(grid.painted_afar.iter().copied()));
        }
        let is_shown = |cell| medium == Medium::Screen || area.contains(cell);
        shapes.extend(self.fixtures(area, medium));
        shapes.extend(self.traces(is_shown));
        shapes.extend(self.figures(medium).map(Shape::Figure));
        shapes.extend(self.noted_sides());
        Picture {
            title: "Поле",
            words: self.words(),
            legend: self.legend(),
            scale: CELL,
            shapes,
            grid: Some(grid),
            ..Picture::default()
        }
    }

    fn grid(&self, area: Area) -> Grid {
        let field = self.field;
        let radiation = field.detailed().map(|(cell, own)| (cell, own.radiation));
        Grid {
            area,
            width: area.width(),
            height: area.height(),
            cells: area.cells().map(|cell| code(field, cell)).collect(),
            painted_afar: Vec::new(),
            radiation: radiation.filter(|&(_, level)| level != 0.0).collect(),
            has_border: field.has_border(),
            is_maze: self.is_maze(),
            robot: field.robot,
            focus: self.focus,
        }
    }

    /// What no run changes: the lattice, the walls, the marks and the labels.
    pub fn fixtures(&self, area: Area, medium: Medium) -> Vec<Shape> {
        let field = self.field;
        let is_paper = medium == Medium::Paper;
        let within = (is_paper || field.has_border()).then(|| frame(area, 0.0));
        let thickness = if is_paper { 0.125 } else { 0.08 };
        let wall = Style::line(Role::Wall, Width(thickness, 2, u8::MAX));
        let is_far_wall = |&(cell, side): &(Point, Direction)| {
            matches!(side, Direction::Right | Direction::Down) && field.wall(cell, side)
        };
        let far_walls = area.outline().filter(is_far_wall);
        let far_walls = far_walls
            .map(|(cell, side)| path::line(&[along(cell, side, -0.5), along(cell, side, 0.5)]));
        let mark = Style::line(Role::Muted, Width(0.15, 3, u8::MAX));
        let mut shapes = vec![
            // Closer lines would be a grey blur.
            detail(6.0, vec![Shape::Lattice { within }]),
            tiles(Direction::Up.bit(), "h1", wall),
            tiles(Direction::Left.bit(), "v1", wall),
            wall.on(far_walls.collect::<String>()),
            tiles(MARKED, "m.78 .78h.001", mark),
        ];
        for (cell, details) in field.detailed().filter(|&(cell, _)| area.contains(cell)) {
            let letter =
                |y, letter| Shape::text(Role::Text, within_cell(cell, 0.22, y), 0.32, letter);
            shapes.extend(details.upper.map(|upper| letter(0.25, upper)));
            shapes.extend(details.lower.map(|lower| letter(0.78, lower)));
            if details.radiation != 0.0 {
                let at = within_cell(cell, 0.74, 0.25);
                shapes.push(Shape::text(Role::Bad, at, 0.28, details.radiation.round()));
            }
        }
        if self.is_maze() {
            shapes.push(detail(16.0, numbers(area)));
        }
        shapes
    }

    /// The flaws, the trail and its start.
    fn traces(&self, is_shown: impl Fn(Point) -> bool) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (&cell, sign) in self.flaws.iter().filter(|(cell, _)| is_shown(**cell)) {
            let tint = Style::fill(sign.role()).faded(0.22);
            let at = within_cell(cell, 0.25, 0.74);
            shapes.push(tint.on(tile(cell, ROUNDED_SQUARE)));
            shapes.push(Shape::text(sign.role(), at, 0.42, sign.glyph));
        }
        let steps = self.trail.iter().filter(|(cell, _)| is_shown(*cell));
        let arrows: String = steps.map(|&(cell, way)| arrow(cell, way)).collect();
        shapes.push(Shape::line(Role::Trail, Width::units(0.05), arrows));
        for (&cell, _) in self.signs.iter().filter(|(_, sign)| **sign == Sign::START) {
            // A ring, since a dot is a mark.
            let ring = path::circle(middle(cell), 0.13);
            shapes.push(Shape::line(Role::Trail, Width::units(0.05), ring));
        }
        shapes
    }

    /// The Robot, or the players of a maze.
    fn players(&self) -> impl Iterator<Item = (Point, Sign)> {
        let signs = self.signs.iter().map(|(&cell, &sign)| (cell, sign));
        signs.filter(|(_, sign)| sign.ink != Ink::Trail)
    }

    pub fn figures(&self, medium: Medium) -> impl Iterator<Item = Figure> {
        self.players().map(move |(cell, sign)| {
            let corner = within_cell(cell, 0.0, 0.0);
            Figure::new(sign.meaning, corner, body(sign, medium))
        })
    }

    pub fn noted_sides(&self) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for &(cell, side, sign) in &self.sides {
            let at = along(cell, side, 0.0);
            // Dots, since a solid line would look like a wall.
            let dots =
                [-0.4, -0.26, 0.26, 0.4].map(|shift| path::circle(along(cell, side, shift), 0.05));
            shapes.push(Shape::fill(
                sign.role(),
                dots.concat() + &path::circle(at, 0.17),
            ));
            shapes.push(Shape::text(Role::OnAccent, at, 0.26, sign.glyph));
        }
        shapes
    }

    /// The signs that do not explain themselves.
    fn legend(&self) -> Vec<Sign> {
        let players = self.players().map(|(_, sign)| sign);
        let signs = (self.flaws.values().copied())
            .chain(players.filter(|&sign| sign != Sign::ROBOT))
            .chain(self.sides.iter().map(|&(.., sign)| sign));
        super::text::legend(&[signs.collect()])
    }

    fn words(&self) -> String {
        let area = self.field.area();
        let mut words = format!("Поле {} на {}", area.width(), area.height());
        for (Point { x, y }, sign) in self.players() {
            words += &format!(". {}: столбец {}, строка {}", sign.meaning, x + 1, y + 1);
        }
        if !self.is_maze() {
            words += &format!(". Закрашено клеток: {}", self.field.painted().count());
        }
        words
    }
}

impl Sign {
    fn role(self) -> Role {
        match self.ink {
            Ink::Robot => Role::Accent,
            Ink::Asked => Role::Asked,
            _ => Role::Bad,
        }
    }
}

pub fn paint(cells: impl Iterator<Item = Point>) -> Shape {
    let squares: String = cells.map(|cell| tile(cell, SQUARE)).collect();
    Shape::fill(Role::Paint, squares)
}

fn code(field: &Field, cell: Point) -> char {
    let walls = Direction::ALL
        .into_iter()
        .filter(|&side| field.wall(cell, side));
    let walls: u8 = walls.map(Direction::bit).sum();
    let painted = PAINTED * u8::from(field.is_painted(cell));
    let marked = MARKED * u8::from(field.is_marked(cell));
    char::from(b'0' + walls + painted + marked)
}

fn tile(cell: Point, path: &str) -> String {
    format!("M{} {}{path}", cell.x, cell.y)
}

fn tiles(bit: u8, path: &str, style: Style) -> Shape {
    let path = path.to_owned();
    Shape::Tiles { bit, path, style }
}

fn detail(least_scale: f64, shapes: Vec<Shape>) -> Shape {
    Shape::Detail {
        least_scale,
        shapes,
    }
}

fn frame(area: Area, margin: f64) -> Rectangle {
    Rectangle {
        left: f64::from(area.first.x) - margin,
        top: f64::from(area.first.y) - margin,
        width: f64::from(area.width()) + 2.0 * margin,
        height: f64::from(area.height()) + 2.0 * margin,
    }
}

fn within_cell(cell: Point, x: f64, y: f64) -> Place {
    [f64::from(cell.x) + x, f64::from(cell.y) + y]
}

fn middle(cell: Point) -> Place {
    within_cell(cell, 0.5, 0.5)
}

/// From the middle of a cell, so far that way and so far aside.
fn toward(cell: Point, way: Direction, ahead: f64, aside: f64) -> Place {
    let [x, y] = within_cell(Point::default().step(way), 0.0, 0.0);
    within_cell(
        cell,
        0.5 + ahead * x + aside * y,
        0.5 + ahead * y + aside * x,
    )
}

/// On a side of a cell, so far from the side's middle.
fn along(cell: Point, side: Direction, shift: f64) -> Place {
    toward(cell, side, 0.5, shift)
}

fn arrow(cell: Point, way: Direction) -> String {
    let place = |ahead, aside| toward(cell, way, ahead, aside);
    let head = [place(0.19, -0.11), place(0.3, 0.0), place(0.19, 0.11)];
    path::line(&[middle(cell), place(1.0, 0.0)]) + &path::line(&head)
}

/// Those of a maze's columns and rows, by which a player names its cells.
fn numbers(area: Area) -> Vec<Shape> {
    const HEIGHT: f64 = 0.32;
    const OUT: f64 = 0.21;
    let number = |at, index: i32, widest| {
        Shape::squeezed(Role::Muted, at, HEIGHT, widest, (index + 1).to_string())
    };
    let columns = (0..area.width()).map(|x| number([f64::from(x) + 0.5, -OUT], x, None));
    let rows = (0..area.height()).map(|y| number([-OUT, f64::from(y) + 0.5], y, Some(0.34)));
    let [right, bottom] = within_cell(area.last, 1.0 + OUT, 1.0 + OUT);
    let names = [
        Shape::text(Role::Text, [right, -OUT], HEIGHT, "x"),
        Shape::text(Role::Text, [-OUT, bottom], HEIGHT, "y"),
    ];
    columns.chain(rows).chain(names).collect()
}

/// Within the cell at (0, 0).
fn body(sign: Sign, medium: Medium) -> Vec<Shape> {
    match (sign, medium) {
        (Sign::ROBOT, Medium::Paper) => vec![
            Shape::fill(Role::Surface, DIAMOND),
            Shape::line(Role::Wall, Width::pixels(2), DIAMOND),
        ],
        (Sign::ROBOT, Medium::Screen) => vec![
            Shape::line(Role::Accent, Width::units(0.045), "M.5 .3V.19"),
            Shape::fill(Role::Accent, path::circle([0.5, 0.17], 0.05) + HEAD),
            Shape::line(
                Role::OnAccent,
                Width::units(0.12),
                "M.38 .49h.001M.62 .49h.001",
            ),
            Shape::line(
                Role::OnAccent,
                Width::units(0.035),
                "M.413 .646q.087 .048 .174 0",
            ),
        ],
        _ => vec![
            Shape::fill(sign.role(), path::circle([0.5, 0.5], 0.4)),
            Shape::text(Role::OnAccent, [0.5, 0.53], 0.5, sign.glyph),
        ],
    }
}

fn gone_far(robot: Point, area: Area) -> String {
    let ways = [
        (robot.x < 0).then_some("влево"),
        (robot.x > area.last.x).then_some("вправо"),
        (robot.y < 0).then_some("вверх"),
        (robot.y > area.last.y).then_some("вниз"),
    ];
    let ways: Vec<_> = ways.into_iter().flatten().collect();
    format!("Робот ушёл далеко {}", ways.join(" и "))
}
