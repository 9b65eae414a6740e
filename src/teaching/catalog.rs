//! What is offered to open, and in which order, as `programs/catalog.toml` says.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::hunt::{Flight, Rules};
use super::lessons::{Lesson, Material};
use super::shipped;

/// A test reads the file, so the default is never taken.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| read("catalog.toml").unwrap_or_default());

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalog {
    lessons: Vec<String>,
    pub tasks: Vec<Group>,
    pub examples: Vec<Group>,
    pub games: Vec<MazeGame>,
    /// By the tasks' ids.
    pub handed_out: HashMap<String, HandedOut>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub id: String,
    pub title: String,
    /// The ids of tasks, or the paths of examples.
    pub items: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct MazeGame {
    rules: Rules,
    title: String,
    goal: String,
    /// What the author of a player must know.
    guide: String,
    /// The button with which a pupil starts to flee from the rival.
    flee: String,
    rival: String,
    template: String,
    #[serde(skip_serializing)]
    #[cfg_attr(test, ts(skip))]
    players: Vec<Player>,
}

/// A shipped player, with the map and the prey that show it best.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    path: String,
    pub map: String,
    pub flight: Flight,
}

/// What the handouts that pupils hold rely on.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HandedOut {
    /// How many the task has in a homework.
    pub turns: Option<usize>,
    /// Former ones.
    pub titles: Vec<String>,
}

fn read<T: Deserialize<'static>>(path: &str) -> Result<T, toml::de::Error> {
    toml::from_str(shipped::text(path).unwrap_or_default())
}

fn lesson(id: &str) -> Result<Lesson, toml::de::Error> {
    let lesson = read(&format!("lessons/{id}.toml"))?;
    Ok(Lesson {
        id: id.into(),
        ..lesson
    })
}

fn items(groups: &[Group]) -> impl Iterator<Item = &str> {
    groups
        .iter()
        .flat_map(|group| &group.items)
        .map(String::as_str)
}

impl Catalog {
    pub fn task_ids(&self) -> impl Iterator<Item = &str> {
        items(&self.tasks)
    }

    /// Their paths and titles.
    pub fn example_titles(&self) -> impl Iterator<Item = (&str, &'static str)> {
        items(&self.examples).map(|path| (path, example_title(path)))
    }

    /// The group that has this task.
    pub fn topic_of(&self, task: &str) -> Option<&Group> {
        let has_it = |group: &&Group| group.items.iter().any(|id| id == task);
        self.tasks.iter().find(has_it)
    }

    /// Reads them anew. `LESSONS` keeps them.
    pub fn lessons(&self) -> Result<Vec<Lesson>, toml::de::Error> {
        self.lessons.iter().map(|id| lesson(id)).collect()
    }

    /// What a new pupil begins with. Only one lesson is read for it.
    pub fn first_step(&self) -> Option<Material> {
        let steps = lesson(self.lessons.first()?).ok()?.steps;
        Some(steps.into_iter().next()?.opens)
    }

    pub fn player(&self, path: &str) -> Option<(Rules, &Player)> {
        self.games.iter().find_map(|game| {
            let player = game.players.iter().find(|player| player.path == path)?;
            Some((game.rules, player))
        })
    }
}

/// The comment that the program opens with.
pub fn example_title(path: &str) -> &'static str {
    let first_line = shipped::text(path).and_then(|text| text.lines().next());
    first_line
        .unwrap_or_default()
        .trim_start_matches(['|', ' '])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::actors::field::Symmetry;
    use crate::base::source::Source;
    use crate::teaching::hunt::Game;

    fn catalog() -> Catalog {
        read("catalog.toml").unwrap()
    }

    /// The paths of this form, without what the form gives.
    fn shipped_as(start: &str, end: &str) -> Vec<String> {
        let name = |path: &str| Some(path.strip_prefix(start)?.strip_suffix(end)?.to_owned());
        sorted(shipped::files().iter().filter_map(|(path, _)| name(path)))
    }

    fn sorted(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
        let mut names: Vec<_> = names.into_iter().map(Into::into).collect();
        names.sort();
        names
    }

    #[test]
    fn all_that_is_shipped_is_listed_once() {
        let catalog = catalog();
        assert_eq!(sorted(catalog.task_ids()), shipped_as("tasks/", ".task"));
        assert_eq!(sorted(&catalog.lessons), shipped_as("lessons/", ".toml"));
        let examples = items(&catalog.examples).map(|path| path.trim_end_matches(".alg"));
        assert_eq!(sorted(examples), shipped_as("", ".alg"));
        for groups in [&catalog.tasks, &catalog.examples] {
            let ids: HashSet<_> = groups.iter().map(|group| &group.id).collect();
            assert_eq!(ids.len(), groups.len());
        }
        for (id, handed_out) in &catalog.handed_out {
            assert!(catalog.task_ids().any(|own| own == id), "{id}");
            assert!(handed_out.turns <= Some(Symmetry::ALL.len()), "{id}");
        }
    }

    #[test]
    fn every_step_opens_something_of_its_own() {
        let catalog = catalog();
        let mut opened = HashSet::new();
        for step in catalog
            .lessons()
            .unwrap()
            .into_iter()
            .flat_map(|lesson| lesson.steps)
        {
            let (groups, name) = match step.opens {
                Material::Example(path) => (&catalog.examples, path),
                Material::Task(id) => (&catalog.tasks, id),
            };
            assert!(items(groups).any(|item| item == name), "{name}");
            assert!(opened.insert(name), "{}", step.title);
        }
        assert!(!opened.is_empty());
    }

    #[test]
    fn every_player_has_a_map_of_its_game() {
        let catalog = catalog();
        for name in shipped_as("hunt/", ".alg") {
            let (rules, player) = catalog.player(&format!("hunt/{name}.alg")).unwrap();
            let map = Source::new("", shipped::text(&player.map).unwrap());
            assert!(Game::read(rules, &map, 0).is_ok(), "{name}");
        }
        let games = Vec::from_iter(catalog.games.iter().map(|game| game.rules));
        assert_eq!(games, [Rules::Bonus, Rules::Detective]);
        for game in &catalog.games {
            for path in [&game.rival, &game.template] {
                assert_eq!(catalog.player(path).unwrap().0, game.rules);
            }
        }
    }
}
