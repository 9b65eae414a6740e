//! The task editor. Its whole state is the text of a `.task` file: an edit makes a new text, and
//! leaves alone all that it is not about.
//!
//! `sketch` turns one picture into drawn fields, `input` a form into a generator, and `setups` sets
//! other actors and mazes. `gallery` and `review` tell the teacher what has come of it.

mod gallery;
pub mod input;
mod kind;
mod lookalike;
mod review;
mod setups;
pub mod sketch;

pub use kind::{Stage, TaskKind};
pub use lookalike::Lookalike;
pub use review::Finding;
use serde::{Deserialize, Serialize};

use self::input::InputItem;
use self::sketch::{Sketch, SketchEdit};
use super::TaskError;
use super::format::header::Header;
use super::format::outline::{Part, Section, TaskFile};
use super::judge::rules::Construct;
use crate::actors::field::{Field, Point};
use crate::base::diagnostic::{SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::teaching::classroom::FieldChange;

/// The name of a draft's file in messages.
const NAME: &str = "задача";

/// What a teacher types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TaskText {
    Title,
    Level,
    MostCommands,
    Tolerance,
    Checks,
    Statement,
    Plan,
    Idea,
    Starter,
    Solution,
}

/// Where a text stands in the file.
enum Home {
    Header(&'static str),
    Section(Part),
}

impl TaskText {
    pub const ALL: [Self; 10] = [
        Self::Title,
        Self::Level,
        Self::MostCommands,
        Self::Tolerance,
        Self::Checks,
        Self::Statement,
        Self::Plan,
        Self::Idea,
        Self::Starter,
        Self::Solution,
    ];

    fn home(self) -> Home {
        match self {
            Self::Title => Home::Header("название"),
            Self::Level => Home::Header("уровень"),
            Self::MostCommands => Home::Header("команд не больше"),
            Self::Tolerance => Home::Header("точность"),
            Self::Checks => Home::Header("проверять"),
            Self::Statement => Home::Section(Part::Statement),
            Self::Plan => Home::Section(Part::Plan),
            Self::Idea => Home::Section(Part::Idea),
            Self::Starter => Home::Section(Part::Starter),
            Self::Solution => Home::Section(Part::Solution),
        }
    }
}

/// What a task says of a construct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ConstructDemand"))]
#[serde(rename_all = "camelCase")]
pub enum Demand {
    Allowed,
    Required,
    Forbidden,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TaskEdit {
    Type {
        place: TaskText,
        text: String,
    },
    Demand {
        construct: String,
        demand: Demand,
    },
    Sketch {
        edit: SketchEdit,
    },
    /// Starts a sketch from the task's example, in place of its own fields.
    Redraw,
    Input {
        items: Vec<InputItem>,
    },
    Examples {
        inputs: Vec<String>,
    },
    /// Changes a setting in one of the actor's sections.
    Adjust {
        setup: usize,
        setting: usize,
        typed: String,
    },
    AddMaze,
    RemoveMaze {
        maze: usize,
    },
    DrawMaze {
        maze: usize,
        changes: Vec<(Point, FieldChange)>,
    },
}

/// Why an edit was not made, in words for the teacher.
#[derive(Debug)]
pub struct Refusal(pub String);

impl From<String> for Refusal {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<TaskError> for Refusal {
    fn from(error: TaskError) -> Self {
        let told = error.describe();
        let message = told.message.trim_start_matches("ошибка в задаче: ");
        Self(match &told.hint {
            Some(hint) => format!("{message}; {hint}"),
            None => message.into(),
        })
    }
}

/// A task that is being made. It may lack anything that a task needs.
#[derive(Clone)]
pub struct Draft {
    file: TaskFile,
}

impl Draft {
    pub fn read(text: &str) -> SourceResult<Self> {
        let file = TaskFile::read(&Source::new(NAME, text))?;
        Ok(Self { file })
    }

    pub fn file_text(&self) -> String {
        self.file.to_string()
    }

    fn header(&self) -> &Header {
        &self.file.header
    }

    /// Without the teacher's remarks, but with a program's comments.
    pub fn text(&self, place: TaskText) -> String {
        let text = match place.home() {
            Home::Header(key) => self.file.setting(key).map(str::to_owned),
            Home::Section(part @ Part::Solution) => {
                self.file.find(part).map(|own| own.text().into())
            }
            Home::Section(part) => self.file.find(part).map(Section::without_comments),
        };
        text.unwrap_or_default()
    }

    /// Each construct's name, with what the task says of it.
    pub fn demands(&self) -> Vec<(&'static str, Demand)> {
        let rules = &self.header().rules;
        let demand = |(construct, name, _)| match construct {
            _ if rules.required.contains(&construct) => (name, Demand::Required),
            _ if rules.forbidden.contains(&construct) => (name, Demand::Forbidden),
            _ => (name, Demand::Allowed),
        };
        Construct::ALL.map(demand).to_vec()
    }

    pub fn edited(&self, edit: TaskEdit) -> Result<Self, Refusal> {
        let mut draft = self.clone();
        match edit {
            TaskEdit::Type { place, text } => draft.write(place, &text)?,
            TaskEdit::Demand { construct, demand } => draft.demand(&construct, demand)?,
            TaskEdit::Sketch { edit } => {
                let sketch = Sketch::read(&self.file.note());
                let mut sketch = sketch.ok_or_else(|| "в задаче нет рисунка".to_owned())?;
                sketch.edit(edit)?;
                draft.put_sketch(&sketch)?;
            }
            TaskEdit::Redraw => draft.put_sketch(&self.nearest_sketch()?)?,
            TaskEdit::Input { items } => draft.put_input(&items)?,
            TaskEdit::Examples { mut inputs } => {
                inputs.retain(|input| !input.trim().is_empty());
                draft.file.put_all(Part::Input, &inputs)?;
            }
            TaskEdit::Adjust {
                setup,
                setting,
                typed,
            } => draft.adjust(setup, setting, &typed)?,
            TaskEdit::AddMaze => draft.add_maze()?,
            TaskEdit::RemoveMaze { maze } => draft.file.remove(Part::Maze, maze..=maze),
            TaskEdit::DrawMaze { maze, changes } => draft.draw_maze(maze, &changes)?,
        }
        Ok(draft)
    }

    /// With a sketch of this field in place of its own fields.
    pub fn with_field(&self, field: &Field) -> Result<Self, Refusal> {
        let mut draft = self.clone();
        draft.put_sketch(&Sketch::of_field(field)?)?;
        Ok(draft)
    }

    fn write(&mut self, place: TaskText, text: &str) -> Result<(), TaskError> {
        let is_blank = text.trim().is_empty();
        // These two keep their places in the file. A game has a solution of its own.
        let is_needed = place == TaskText::Statement
            || (place == TaskText::Solution && self.header().contest.is_none());
        match place.home() {
            Home::Header(key) => self.file.set(key, (!is_blank).then_some(text)),
            Home::Section(part) if is_blank && !is_needed => self.file.put_all(part, &[]),
            Home::Section(part) => self.file.put(part, 0, text),
        }
    }

    fn demand(&mut self, construct: &str, demand: Demand) -> Result<(), TaskError> {
        let demands = self.demands();
        for (key, wanted) in [("нужно", Demand::Required), ("нельзя", Demand::Forbidden)]
        {
            let has = |&&(name, own): &&(&str, Demand)| {
                wanted == if name == construct { demand } else { own }
            };
            let names = Vec::from_iter(demands.iter().filter(has).map(|own| own.0)).join(", ");
            self.file
                .set(key, (!names.is_empty()).then_some(names.as_str()))?;
        }
        Ok(())
    }

    fn put_sketch(&mut self, sketch: &Sketch) -> Result<(), TaskError> {
        self.file.put_all(Part::Generator, &[])?;
        // An old drawing might not stand the newer format that a note asks for.
        self.file.put_all(Part::Field, &[String::new()])?;
        self.file.set_note(&sketch.to_string())?;
        let patterns = sketch.interpret().proposal.patterns;
        let texts = Vec::from_iter(patterns.iter().map(ToString::to_string));
        self.file.put_all(Part::Field, &texts)
    }

    /// The one in its note, or else one of its example.
    fn nearest_sketch(&self) -> Result<Sketch, String> {
        if let Some(sketch) = Sketch::read(&self.file.note()) {
            return Ok(sketch);
        }
        let example = self.unsolved().and_then(|task| task.first_shown()).ok();
        let field = example.as_ref().and_then(|sample| sample.field());
        field.map_or(Ok(Sketch::default()), Sketch::of_field)
    }
}

/// The whole numbers in a line of our own writing.
fn numbers(line: &str) -> Vec<i32> {
    let words = line.split([' ', ',']);
    words.filter_map(|word| word.parse().ok()).collect()
}
