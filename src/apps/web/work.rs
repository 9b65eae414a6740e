//! A pupil's work as the page stores it, and the lesson that it opens as.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog;
use super::scene::Picture;
use crate::actors::ActorKind;
use crate::actors::field::{Field, FieldFormat};
use crate::actors::scene::grid::GridScene;
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::source::Source;
use crate::teaching::classroom::{Lesson, shipped_setups};
use crate::teaching::debug::{Environment, Opponent};
use crate::teaching::files;
use crate::teaching::hunt::{Flight, Game, Rules};
use crate::teaching::lessons::Material;
use crate::teaching::task::Task;

#[derive(Serialize, Deserialize)]
pub struct Work {
    pub name: String,
    pub text: String,
    /// The text of a `.field` file.
    pub field: Option<String>,
    /// The texts of other actors' files, by their extensions.
    pub setups: BTreeMap<String, String>,
    pub task: Option<TaskSource>,
    pub game: Option<GameSetup>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TaskSource {
    Id(String),
    /// The text of a `.task` file.
    Text(String),
}

#[derive(Serialize, Deserialize)]
pub struct GameSetup {
    rules: Rules,
    map: String,
    prey: Prey,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Prey {
    Person,
    Best,
    Random,
    Still,
}

impl Prey {
    const ALL: [Self; 4] = [Self::Person, Self::Best, Self::Random, Self::Still];

    fn opponent(self) -> Opponent {
        match self {
            Self::Person => Opponent::Person,
            Self::Best => Opponent::Judge(Flight::Best),
            Self::Random => Opponent::Judge(Flight::Random),
            Self::Still => Opponent::Judge(Flight::Still),
        }
    }
}

impl TaskSource {
    pub fn read(&self) -> Accepted<Task> {
        match self {
            Self::Id(id) => Task::built_in(id).unwrap_or_else(|| {
                Err(Rejection::wrong_call(
                    format!("на этой странице нет задачи «{id}»"),
                    "попросите у учителя новую копию страницы",
                ))
            }),
            Self::Text(text) => Task::read(Source::new("задача", text)),
        }
    }
}

pub fn random_map(rules: Rules, random: &mut fastrand::Rng) -> String {
    Game::worth_playing(rules, random).write()
}

impl Work {
    /// The seed places a hunt's players.
    pub fn of(material: Option<&Material>, seed: u64) -> Accepted<Self> {
        let lesson = match material {
            Some(Material::Example(path)) => Lesson::shipped(path, seed)?,
            Some(Material::Task(id)) => return Self::of_task(TaskSource::Id(id.clone())),
            None => Lesson::default(),
        };
        let mut work = Self {
            name: lesson.source.name().trim_end_matches(".alg").to_owned(),
            text: lesson.source.text().to_owned(),
            field: None,
            setups: BTreeMap::new(),
            task: None,
            game: None,
        };
        if let Some(Material::Example(path)) = material {
            for (file, source) in shipped_setups(path) {
                work.setups
                    .insert(file.extension.into(), source.text().into());
            }
        }
        match &lesson.environment {
            Environment::Field(field) => work.field = field.write(FieldFormat::Drawing).ok(),
            Environment::Hunt(game, opponent) => {
                let prey = Prey::ALL
                    .into_iter()
                    .find(|prey| prey.opponent() == *opponent);
                work.game = Some(GameSetup {
                    rules: game.rules,
                    map: game.write(),
                    prey: prey.unwrap_or(Prey::Best),
                });
            }
        }
        Ok(work)
    }

    pub fn of_task(source: TaskSource) -> Accepted<Self> {
        let task = source.read()?;
        Ok(Self {
            name: task.title,
            text: task.starter,
            field: None,
            setups: BTreeMap::new(),
            task: Some(source),
            game: None,
        })
    }

    /// The lesson, and the pupil's own field to put in place of its one.
    pub fn lesson(&self) -> Accepted<(Lesson, Option<Field>)> {
        let mut lesson = Lesson {
            source: Source::new(&self.name, &self.text),
            ..Lesson::default()
        };
        for (extension, text) in &self.setups {
            if let Some(file) = ActorKind::setup_file(extension) {
                lesson
                    .setups
                    .put(files::setup(file, &Source::new("обстановка", text))?);
            }
        }
        if let Some(setup) = &self.game {
            let map = Source::new("карта", &setup.map);
            let game =
                Game::read(setup.rules, &map, 0).map_err(|error| Rejection::new(&map, *error))?;
            lesson.environment = Environment::Hunt(game, setup.prey.opponent());
            return Ok((lesson, None));
        }
        let field = self.field.as_deref().map(read_field).transpose()?;
        if let Some(task) = &self.task {
            let task = task.read()?;
            let sample = catalog::first_sample(&task)?;
            // The page's editor has the text, and would not learn of a change to it.
            let source = lesson.source.clone();
            lesson.set_task(task, sample);
            lesson.source = source;
            return Ok((lesson, field));
        }
        lesson.environment = Environment::Field(field.unwrap_or_default());
        Ok((lesson, None))
    }
}

pub fn field_picture(text: &str) -> Accepted<Picture> {
    Ok(Picture::of_grid(&GridScene::new(&read_field(text)?)))
}

fn read_field(text: &str) -> Accepted<Field> {
    let source = Source::new("поле", text);
    Field::read(&source).map_err(|error| Rejection::new(&source, *error))
}
