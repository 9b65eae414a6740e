//! A pupil's work as the page stores it, and the document that it opens as.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog;
use crate::actors::field::{Field, FieldFormat};
use crate::actors::scene::grid::GridScene;
use crate::actors::scene::picture::Picture;
use crate::actors::{ActorKind, Setup};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::teaching::classroom::Document;
use crate::teaching::debug::{Hunt, Opponent};
use crate::teaching::hunt::{Flight, Game, Rules};
use crate::teaching::lessons::Material;
use crate::teaching::task::Task;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    pub name: String,
    pub text: String,
    /// The text of a `.field` file.
    pub field: Option<String>,
    /// The texts of other actors' files, by their extensions.
    #[serde(default)]
    pub setups: BTreeMap<String, String>,
    pub task: Option<TaskSource>,
    pub game: Option<GameSetup>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TaskSource {
    Id(String),
    /// The text of a `.task` file.
    Text(String),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSetup {
    rules: Rules,
    map: String,
    prey: Prey,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl GameSetup {
    fn of(Hunt { game, opponent }: &Hunt) -> Self {
        let mut preys = Prey::ALL.into_iter();
        let prey = preys.find(|prey| prey.opponent() == *opponent);
        Self {
            rules: game.rules,
            map: game.write(),
            prey: prey.unwrap_or(Prey::Best),
        }
    }
}

/// What a work keeps of the actors other than the Robot.
fn texts(setup: &Setup) -> BTreeMap<String, String> {
    let files = setup.beside_field().filter_map(|actor| actor.file());
    files
        .map(|(extension, text)| (extension.into(), text))
        .collect()
}

/// The text of an actor's file, with what a person has typed for one of its settings.
pub fn adjusted(
    setup: &Setup,
    extension: &str,
    index: usize,
    typed: &str,
) -> SourceResult<Option<String>> {
    let actor = ActorKind::of_extension(extension).and_then(|kind| setup.actor(kind.module));
    let Some(mut actor) = actor.map(|actor| actor.copy()) else {
        return Ok(None);
    };
    if let Some(setting) = actor.settings().get(index) {
        let refusal = |hint: String| Rejection::wrong_call("обстановка не изменена", &hint);
        actor.adjust(index, &setting.read(typed).map_err(refusal)?);
    }
    Ok(actor.file_text())
}

impl TaskSource {
    pub fn read(&self) -> SourceResult<Task> {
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
    pub fn of(material: Option<&Material>, seed: u64) -> SourceResult<Self> {
        let document = match material {
            Some(Material::Example(path)) => Document::shipped(path, seed)?,
            Some(Material::Task(id)) => return Self::of_task(TaskSource::Id(id.clone())),
            None => Document::default(),
        };
        Ok(Self::of_document(&document))
    }

    /// Without its task.
    pub fn of_document(document: &Document) -> Self {
        let field = document.field();
        Self {
            name: document.source.name().trim_end_matches(".alg").to_owned(),
            text: document.source.text().to_owned(),
            field: field.and_then(|field| field.write(FieldFormat::Drawing).ok()),
            setups: texts(&document.setup),
            task: None,
            game: document.hunt.as_ref().map(GameSetup::of),
        }
    }

    pub fn of_task(source: TaskSource) -> SourceResult<Self> {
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

    /// The document, and the pupil's own field to put in place of its one.
    pub fn document(&self) -> SourceResult<(Document, Option<Field>)> {
        let mut document = Document {
            source: Source::new(&self.name, &self.text),
            ..Document::default()
        };
        for (extension, text) in &self.setups {
            if let Some(file) =
                ActorKind::of_extension(extension).and_then(|kind| kind.file.as_ref())
            {
                document
                    .setup
                    .read(file, &Source::new("обстановка", text))?;
            }
        }
        if let Some(setup) = &self.game {
            let map = Source::new("карта", &setup.map);
            let game =
                Game::read(setup.rules, &map, 0).map_err(|error| Rejection::new(&map, *error))?;
            let opponent = setup.prey.opponent();
            document.hunt = Some(Hunt { game, opponent });
            return Ok((document, None));
        }
        let field = self.field.as_deref().map(read_field).transpose()?;
        if let Some(task) = &self.task {
            let task = task.read()?;
            let sample = catalog::first_sample(&task)?;
            // The page's editor has the text, and would not learn of a change to it.
            let source = document.source.clone();
            document.set_task(task, sample);
            document.source = source;
            return Ok((document, field));
        }
        document.setup.set_field(field.unwrap_or_default());
        Ok((document, None))
    }
}

pub fn field_picture(text: &str) -> SourceResult<Picture> {
    Ok(GridScene::new(&read_field(text)?).on_screen())
}

fn read_field(text: &str) -> SourceResult<Field> {
    let source = Source::new("поле", text);
    Field::read(&source).map_err(|error| Rejection::new(&source, *error))
}
