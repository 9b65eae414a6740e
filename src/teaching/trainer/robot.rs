//! Task 15: a shape of walls, a goal, a start and a turn. The shapes are in `programs/exam`.

use std::sync::OnceLock;

use serde::Deserialize;

use super::{Id, indented, worded_sections};
use crate::actors::field::Symmetry;
use crate::teaching::shipped;

/// In the order in which the numbers go through them.
pub const SHAPES: [&str; 30] = [
    "wall",
    "corner",
    "corridor",
    "gap",
    "room",
    "stairs",
    "step",
    "outside",
    "dead-end",
    "corner-gap",
    "lost",
    "down-up",
    "parallel",
    "corner-gaps",
    "shelf",
    "partition",
    "valley",
    "arch",
    "barrier",
    "yard",
    "zigzag",
    "two-corners",
    "slits",
    "hill",
    "comb",
    "gates",
    "uneven",
    "ess",
    "rake",
    "snake",
];

const TURNS: [Symmetry; 8] = [
    Symmetry::Plain,
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::Turn180,
    Symmetry::Turn90,
    Symmetry::Turn270,
    Symmetry::Diagonal,
    Symmetry::Antidiagonal,
];

const ENDING: &str =
    "Остальные клетки должны остаться чистыми. Остановиться Робот может где угодно.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub title: String,
    /// The statement's first sentences.
    walls: String,
    /// Texts of `[поле]`, in which Latin letters sort the cells that a start or a goal may name.
    drawings: Vec<String>,
    starts: Vec<Start>,
    goals: Vec<Goal>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Start {
    text: String,
    /// The letters of the cells in which the Robot may stand.
    cells: String,
    in_any_copy: bool,
    /// It raises the level by one.
    is_harder: bool,
    /// Where its code leaves the Robot. It goes with the goals whose code begins there.
    place: String,
    plan: Vec<String>,
    code: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Goal {
    title: String,
    level: u8,
    text: String,
    /// The letters of the cells to paint.
    cells: String,
    place: String,
    /// In place of the shape's, where those do not tell its cells from the others.
    drawings: Option<Vec<String>>,
    plan: Vec<String>,
    idea: String,
    code: String,
}

impl Shape {
    /// Each is read when it is first needed.
    pub fn at(index: usize) -> &'static Self {
        static READ: [OnceLock<Shape>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];
        READ[index].get_or_init(|| {
            let text = shipped::text(&format!("exam/{}.toml", SHAPES[index]));
            toml::from_str(text.unwrap_or_default()).expect("a test reads every shape")
        })
    }

    fn pairs(&self) -> Vec<(&Goal, &Start)> {
        let mut pairs = Vec::new();
        for goal in &self.goals {
            let starts = self.starts.iter().filter(|start| start.place == goal.place);
            pairs.extend(starts.map(|start| (goal, start)));
        }
        pairs
    }

    /// After so many rounds its tasks repeat.
    pub fn rounds(&self) -> u64 {
        (self.pairs().len() * TURNS.len()) as u64
    }
}

pub struct Exercise {
    shape: &'static Shape,
    goal: &'static Goal,
    start: &'static Start,
    turn: Symmetry,
}

impl Exercise {
    pub fn of(id: Id) -> Self {
        let shape = Shape::at(id.shape());
        let pairs = shape.pairs();
        let round = (id.round() % shape.rounds()) as usize;
        let pair = round % pairs.len();
        let (goal, start) = pairs[pair];
        // Each pair goes through all the turns, and its neighbours are turned otherwise.
        let turn = TURNS[(round / pairs.len() + 3 * pair) % TURNS.len()];
        Self {
            shape,
            goal,
            start,
            turn,
        }
    }

    pub fn level(&self) -> u8 {
        (self.goal.level + u8::from(self.start.is_harder)).min(3)
    }

    pub fn text(&self) -> String {
        let Self {
            shape, goal, start, ..
        } = self;
        let mut text = format!(
            "задача 3\nназвание: {}: {}\nуровень: {}\n",
            shape.title,
            goal.title,
            self.level()
        );
        if self.turn != Symmetry::Plain {
            text += &format!("вариант: {}\n", self.turn.name());
        }
        let statement = [
            format!("{} {}", shape.walls, start.text),
            format!("{} {ENDING}", goal.text),
        ];
        let plan = Vec::from_iter(start.plan.iter().chain(&goal.plan).map(String::as_str));
        text += &worded_sections(&statement, &plan, &goal.idea);
        for drawing in goal.drawings.as_ref().unwrap_or(&shape.drawings) {
            text += &format!("\n[поле]\n{}", self.field(drawing));
        }
        let code = indented(&start.code) + &indented(&goal.code);
        text + &format!("\n[решение]\nиспользовать Робот\nалг\nнач\n{code}кон\n")
    }

    /// The drawing with the Robot and the marks in place of its letters.
    fn field(&self, drawing: &str) -> String {
        let mut field = String::new();
        for sign in drawing.chars() {
            if sign.is_ascii_alphabetic() {
                let shown = |cells: &str, own| if cells.contains(sign) { own } else { ' ' };
                // The Robot takes the space before the letter.
                field.pop();
                field.push(shown(&self.start.cells, '@'));
                field.push(shown(&self.goal.cells, '*'));
            } else {
                field.push(sign);
            }
        }
        if self.start.in_any_copy {
            field += "старт: в любой копии\n";
        }
        field
    }
}
