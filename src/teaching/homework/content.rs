//! What the page gets of a homework, inside its own file or by a link. No model solution is in it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Checking, Homework, HomeworkError, HomeworkId, Item, Listed, Settings, short_id};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::{limits, link};
use crate::teaching::task::{Family, Task, TaskError, latin_id};

const VERSION: u32 = 2;
const LINK_START: &str = "#homework=";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handout {
    version: u32,
    id: HomeworkId,
    title: String,
    variants: usize,
    class: Vec<Listed>,
    settings: Settings,
    tasks: Vec<HandoutTask>,
    /// The page then hides its games, whose players would solve the task.
    #[serde(default, rename = "hasGame")]
    has_game: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HandoutTask {
    id: String,
    points: u32,
    /// Each with its title and its file. Variants take them in turn.
    versions: Vec<(String, String)>,
}

/// Tries the model solution of each version, and gives its title and its pupil's copy.
pub(super) fn copies(item: &Item, settings: Settings) -> SourceResult<Vec<(String, String)>> {
    let copy = |task: &Task| {
        if task.is_pupils_copy() {
            let file = task.file().unwrap_or(Path::new(""));
            return Err(Rejection::of_file(file, TaskError::PupilsCopy));
        }
        if task.problem().is_some() {
            return Ok((task.title.clone(), task.typed_copy()?));
        }
        task.check_template()?;
        let family = Family::for_pupils(task, settings.check == Checking::Full)?;
        let text = match settings.hints {
            true => family.pupils_copy()?,
            false => family.copy_without_hints()?,
        };
        Ok((task.title.clone(), text))
    };
    item.versions.iter().map(copy).collect()
}

fn refusal(error: HomeworkError) -> Box<Rejection> {
    Rejection::of_file(Path::new(""), error)
}

impl Handout {
    pub fn of(homework: &Homework) -> SourceResult<Self> {
        let id = homework.id.clone();
        let mut tasks = Vec::new();
        for item in &homework.items {
            tasks.push(HandoutTask {
                id: short_id(&item.id),
                points: item.points,
                versions: copies(item, homework.settings)?,
            });
        }
        Ok(Self {
            version: VERSION,
            id: id.ok_or_else(|| refusal(HomeworkError::NoId))?,
            title: homework.title.clone(),
            variants: homework.variants,
            class: homework.class.clone(),
            settings: homework.settings,
            tasks,
            has_game: homework.items.iter().any(|item| item.versions[0].is_game()),
        })
    }

    /// The fragment to put after the page's address.
    pub fn link(homework: &Homework) -> SourceResult<String> {
        let mut handout = Self::of(homework)?;
        // The page has the built-in tasks, and a short link gets through any messenger.
        for (task, item) in handout.tasks.iter_mut().zip(&homework.items) {
            if item.versions[0].file().is_none() && !item.is_personal() {
                task.versions.clear();
            }
        }
        let fragment = format!("{LINK_START}{}", link::pack(&handout));
        // What packs well may still be too much to unpack.
        if fragment.len() > limits::LINK_LENGTH || Self::unpack(&fragment).is_none() {
            return Err(refusal(HomeworkError::LinkTooLong));
        }
        Ok(fragment)
    }

    /// Absent where the link is cut or damaged, or needs a newer page.
    pub fn from_link(fragment: &str) -> Option<Self> {
        let mut handout = Self::unpack(fragment)?;
        for task in &mut handout.tasks {
            if task.versions.is_empty() {
                let built_in = Task::built_in(&latin_id(&task.id))?.ok()?;
                let item = Item::new(task.id.clone(), task.points, built_in, handout.variants);
                task.versions = copies(&item.ok()?, handout.settings).ok()?;
            }
        }
        Some(handout)
    }

    fn unpack(fragment: &str) -> Option<Self> {
        link::unpack(fragment.strip_prefix(LINK_START)?).filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        let has_variant = |pupil: &Listed| (1..=self.variants).contains(&pupil.variant);
        self.version == VERSION
            && (1..=limits::PERSONAL_VARIANTS).contains(&self.variants)
            && (1..=limits::HOMEWORK_TASKS).contains(&self.tasks.len())
            && self.class.len() <= limits::PUPILS
            && self.class.iter().all(has_variant)
    }
}
