//! What is open: a program, where it runs, and perhaps a task. Also the list to open one from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::editor;
use super::store::Store;
use crate::actors::field::Field;
use crate::apps::os::{load, storage};
use crate::base::diagnostic::{Accepted, Limit, Rejection};
use crate::base::russian::alphabetical;
use crate::base::source::{Encoding, Source};
use crate::language::compile::Dialect;
use crate::teaching::debug::{Environment, Opponent};
use crate::teaching::hunt::{Flight, Game, Rules};
use crate::teaching::shipped;
use crate::teaching::task::{
    Case, Sample, Task, {self},
};

const BLANK: &str = "использовать Робот\nалг\nнач\n  \nкон\n";

/// The cells that the field's pane has room for on an 80×24 screen.
const FIELD_COLUMNS: i32 = 9;
const FIELD_ROWS: i32 = 7;

#[derive(Clone)]
pub struct Lesson {
    /// The program as it was opened, with its encoding and line ends.
    pub source: Source,
    /// Absent until a new or a shipped program is saved.
    pub path: Option<PathBuf>,
    pub environment: Environment,
    pub field_path: Option<PathBuf>,
    pub task: Option<Arc<Task>>,
    /// The id or the file by which the task can be found again.
    pub task_name: Option<String>,
    /// The task's goal on the present field.
    pub goal: Option<Sample>,
    pub strict: bool,
    /// The same random numbers on every run.
    pub seed: Option<u64>,
}

impl Default for Lesson {
    fn default() -> Self {
        let (path, field_path, task, goal, strict, seed) = Default::default();
        Self {
            source: Source::new("новая.alg", BLANK),
            environment: Environment::Field(Field::default()),
            path,
            field_path,
            task,
            goal,
            strict,
            seed,
            task_name: None,
        }
    }
}

impl Lesson {
    /// A file that is not there, or is empty, starts as a blank program.
    pub fn of_file(path: &Path, encoding: Option<Encoding>) -> Accepted<Self> {
        let source = if path.exists() {
            load::program(path, encoding)?
        } else {
            Source::new(path.display().to_string(), "")
        };
        if !editor::can_hold(source.text()) {
            return Err(Rejection::of_file(path, Limit::EditedText));
        }
        let source = if source.text().trim().is_empty() { source.rewritten(BLANK) } else { source };
        Ok(Self { source, path: Some(path.into()), ..Self::default() })
    }

    pub fn with_field(self, path: Option<PathBuf>) -> Accepted<Self> {
        let field = path.as_deref().filter(|path| path.exists()).map(load::field).transpose()?;
        Ok(Self {
            environment: Environment::Field(field.unwrap_or_default()),
            field_path: path,
            ..self
        })
    }

    pub fn with_task(mut self, name: &str, case: Option<&Case>) -> Accepted<Self> {
        let task = Task::find(name)?;
        let missing = || {
            Rejection::wrong_call(
                "у задачи нет поля с таким номером",
                "номер поля печатает alg verify",
            )
        };
        self.set_goal(match case {
            Some(case) => task.case(case)?.ok_or_else(missing)?,
            None => task.example_within(FIELD_COLUMNS, FIELD_ROWS)?,
        });
        let file = task.file().and_then(|path| std::path::absolute(path).ok());
        let task_name = file.map_or(name.to_owned(), |path| path.display().to_string());
        Ok(Self {
            task: Some(Arc::new(task)),
            task_name: Some(task_name),
            seed: self.seed.or(Some(0)),
            ..self
        })
    }

    /// The same with the task that its file was last saved with, if that can still be found.
    pub fn with_remembered_task(self, store: &Store) -> Self {
        let task =
            self.path.as_deref().filter(|path| path.exists()).and_then(|path| store.task_of(path));
        task.and_then(|task| self.clone().with_task(&task, None).ok()).unwrap_or(self)
    }

    pub fn set_goal(&mut self, sample: Sample) {
        (self.environment, self.field_path) = (Environment::Field(sample.field.clone()), None);
        self.goal = Some(sample);
    }

    pub fn dialect(&self) -> Dialect {
        let dialect = Dialect { strict: self.strict, ..Dialect::default() };
        match &self.environment {
            Environment::Hunt(game, _) => game.rules.dialect(dialect),
            Environment::Field(_) if self.task.is_some() => dialect.untrusted(),
            Environment::Field(_) => dialect,
        }
    }

    fn shipped(path: &str) -> Accepted<Self> {
        let text = |path: &str| {
            shipped::text(path)
                .map(|text| Source::new(path.rsplit('/').next().unwrap_or(path), text))
        };
        let source = text(path).unwrap_or_else(|| Self::default().source);
        let hunt = match source.name() {
            name if name.starts_with("detective") => {
                Some((Rules::Detective, "detective-28", Flight::Best))
            }
            "bonus-open.alg" => Some((Rules::Bonus, "bonus-open", Flight::Still)),
            "bonus-chase.alg" => Some((Rules::Bonus, "bonus-ring", Flight::Best)),
            name => {
                name.starts_with("bonus").then_some((Rules::Bonus, "bonus-walls", Flight::Still))
            }
        };
        let board =
            text(&hunt.map_or(path.replace(".alg", ".field"), |(_, map, _)| {
                format!("hunt/maps/{map}.txt")
            }));
        let environment = match (hunt, &board) {
            (Some((rules, _, flight)), Some(map)) => Game::read(rules, map, fastrand::u64(..))
                .map(|game| Environment::Hunt(game, Opponent::Judge(flight))),
            (None, Some(field)) => Field::read(field).map(Environment::Field),
            (_, None) => Ok(Environment::Field(Field::default())),
        };
        Ok(Self {
            environment: environment.map_err(|error| Rejection::new(&source, *error))?,
            source,
            ..Self::default()
        })
    }
}

#[derive(Clone, Debug)]
pub enum Entry {
    Blank,
    File(PathBuf),
    Shipped(String),
    Task(String),
}

impl Entry {
    /// A new program, the programs of the working folder, the shipped ones and the tasks.
    pub fn all() -> Vec<(String, Self)> {
        let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| PathBuf::from(entry.file_name())).collect();
        files.retain(|path| path.is_file());
        files.sort_by_cached_key(|path| alphabetical(&path.to_string_lossy()));
        let files = files.into_iter().filter_map(|path| {
            let name = path.display().to_string();
            match storage::extension(&path).as_str() {
                "alg" | "kum" => Some((format!("Файл    {name}"), Self::File(path))),
                task::EXTENSION => Some((format!("Задача  {name}"), Self::Task(name))),
                _ => None,
            }
        });
        let examples = shipped::examples()
            .into_iter()
            .map(|(path, title)| (format!("Пример  {title}"), Self::Shipped(path)));
        let tasks = task::titles()
            .into_iter()
            .map(|(id, title)| (format!("Задача  {id}: {title}"), Self::Task(id)));
        [("Новая программа".to_owned(), Self::Blank)]
            .into_iter()
            .chain(files)
            .chain(examples)
            .chain(tasks)
            .collect()
    }

    pub fn open(&self) -> Accepted<Lesson> {
        match self {
            Self::Blank => Ok(Lesson::default()),
            Self::File(path) => Lesson::of_file(path, None)?.with_field(load::field_beside(path)),
            Self::Shipped(path) => Lesson::shipped(path),
            Self::Task(id) => Lesson {
                source: Source::new(
                    Path::new(id).with_extension("alg").display().to_string(),
                    BLANK,
                ),
                ..Lesson::default()
            }
            .with_task(id, None),
        }
    }
}
