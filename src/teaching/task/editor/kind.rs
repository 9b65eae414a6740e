//! The kinds of tasks that the editor starts, and which of its tools suits a file.

use serde::Deserialize;

use super::input::InputItem;
use super::sketch::{Interpretation, Sketch};
use super::{Draft, Refusal, TaskText};
use crate::actors::ActorState;
use crate::base::source::Source;
use crate::teaching::hunt::{Contest, Game};
use crate::teaching::task::built_in_text;
use crate::teaching::task::format::outline::{Part, Section, TaskFile};

const BLANK: &str = "задача 3\n\n[условие]\n\n";

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NewTaskKind"))]
#[serde(rename_all = "camelCase")]
pub enum TaskKind {
    Robot,
    Input,
    Turtle,
    Drawer,
    Painter,
    Jugs,
    Grasshopper,
    Bonus,
    Chase,
    Detective,
}

/// How a task's cases are set.
pub enum Stage {
    Sketch(Box<Sketch>, Interpretation),
    /// The Robot's fields were typed, or come from a generator.
    Fields,
    Input {
        /// Absent for a generator that no form has made.
        items: Option<Vec<InputItem>>,
        examples: Vec<String>,
    },
    Drawing,
    Actors(Vec<Box<dyn ActorState>>),
    Game(&'static Contest, Vec<Game>),
    /// Only the file's text can show it.
    Other,
}

impl Draft {
    pub fn new(kind: TaskKind) -> Result<Self, Refusal> {
        let [bonus, chase, detective] = Contest::all();
        let (actor, checks) = match kind {
            TaskKind::Robot => ("Робот", ""),
            TaskKind::Input => ("", "вывод"),
            TaskKind::Turtle => ("Черепаха", "рисунок"),
            TaskKind::Drawer => ("Чертежник", "рисунок"),
            TaskKind::Painter => ("Рисователь", "рисунок"),
            TaskKind::Jugs => ("Водолей", "сосуды"),
            TaskKind::Grasshopper => ("Кузнечик", "флажки"),
            TaskKind::Bonus => return Self::of_game(bonus),
            TaskKind::Chase => return Self::of_game(chase),
            TaskKind::Detective => return Self::of_game(detective),
        };
        let mut draft = Self::blank()?;
        draft.write(TaskText::Checks, checks)?;
        match kind {
            TaskKind::Robot => draft.put_sketch(&Sketch::default())?,
            TaskKind::Input => {
                draft.file.put(Part::Input, 0, "5")?;
                draft.put_input(&[InputItem::default()])?;
            }
            _ => draft.add_setup(actor)?,
        }
        let uses = match actor {
            "" => String::new(),
            name => format!("использовать {name}\n"),
        };
        draft.write(TaskText::Solution, &format!("{uses}алг\nнач\n  \nкон"))?;
        Ok(draft)
    }

    fn blank() -> Result<Self, Refusal> {
        Self::read(BLANK).map_err(|rejection| rejection.in_brief().into())
    }

    /// Its rules are told as in the built-in task.
    fn of_game(contest: &Contest) -> Result<Self, Refusal> {
        let mut draft = Self::blank()?;
        draft.file.set("игра", Some(contest.word))?;
        let built_in = Source::new("", &built_in_text(contest.task).unwrap_or_default());
        if let Ok(file) = TaskFile::read(&built_in) {
            draft.write(TaskText::Statement, &file.statement())?;
        }
        Ok(draft)
    }

    pub fn stage(&self) -> Stage {
        let has = |part| self.file.find(part).is_some();
        let checks = self.header().checks.clone().unwrap_or_default();
        if let Some(contest) = self.header().contest {
            let mazes = self.mazes();
            return mazes.map_or(Stage::Other, |mazes| Stage::Game(contest, mazes));
        }
        match self.actors() {
            _ if !has(Part::Solution) || has(Part::Program) => Stage::Other,
            None => Stage::Other,
            Some(actors) if !actors.is_empty() => Stage::Actors(actors),
            _ if has(Part::Field) || checks.field || self.header().checks.is_none() => {
                self.fields()
            }
            _ if checks.output || has(Part::Input) || has(Part::Generator) => Stage::Input {
                items: self.input(),
                examples: self.texts_of(Part::Input),
            },
            _ if checks.drawing => Stage::Drawing,
            _ => Stage::Other,
        }
    }

    pub(super) fn texts_of(&self, part: Part) -> Vec<String> {
        self.file.all(part).map(Section::without_comments).collect()
    }

    /// A sketch is shown only while the fields are still those that it gives.
    fn fields(&self) -> Stage {
        let Some(sketch) = Sketch::read(&self.file.note()) else {
            return Stage::Fields;
        };
        let interpretation = sketch.interpret();
        let made = interpretation.proposal.patterns.iter();
        let made = made.map(|pattern| pattern.to_string().trim_end().to_owned());
        match made.eq(self.texts_of(Part::Field)) {
            true => Stage::Sketch(Box::new(sketch), interpretation),
            false => Stage::Fields,
        }
    }
}
