//! The tasks that come with the program.

use super::format::outline::Outline;
use super::format::variant;
use super::{EXTENSION, Task};
use crate::actors::field::Symmetry;
use crate::base::diagnostic::Accepted;
use crate::base::russian::alphabetical;
use crate::base::source::Source;
use crate::base::spelling;
use crate::teaching::shipped;

/// The starts of their ids, in the order of a school course.
const GROUPS: [&str; 9] = [
    "a", "ex", "oge", "turtle", "drawer", "jugs", "num", "seq", "tab",
];

/// How many turns these tasks have in a homework. Their statements allow more, but a variant's
/// number must keep the meaning that it has in the handouts that pupils hold.
const FIXED_TURNS: [(&str, usize); 11] = [
    ("a21", 2),
    ("a26", 2),
    ("a27", 2),
    ("ex10-13", 1),
    ("oge-04", 4),
    ("oge-06", 4),
    ("oge-10", 2),
    ("oge-12", 2),
    ("oge-13", 2),
    ("oge-14", 2),
    ("oge-15", 4),
];

/// The first line of a starting file that a pupil holds may have one of these.
const FORMER_TITLES: [(&str, &str); 11] = [
    ("ex10-8a.task", "Под стену"),
    ("ex10-8a.task", "Над стену"),
    ("ex10-13.task", "Вокруг буквы Т"),
    ("oge-04.task", "Верхний и нижний ряды"),
    ("oge-04.task", "Нижний и верхний ряды"),
    ("oge-06.task", "Ступенька"),
    ("oge-07.task", "Под дном стакана"),
    ("oge-10.task", "Буква П с проходом"),
    ("oge-12.task", "Лестница вниз и вверх"),
    ("oge-13.task", "Лестница с поворотом"),
    ("oge-14.task", "Горка"),
];

pub(super) fn fixed_turns(file_name: &str) -> Option<Vec<Symmetry>> {
    let id = file_name.strip_suffix(".task")?;
    let &(_, count) = FIXED_TURNS.iter().find(|&&(own, _)| own == id)?;
    Some(Symmetry::ALL[..count].to_vec())
}

/// Their ids and files.
pub(super) fn all() -> Vec<(String, &'static str)> {
    let task = |(path, file): (String, &'static include_dir::File)| {
        let id = path.strip_prefix("tasks/")?.strip_suffix(".task")?;
        Some((id.to_owned(), file.contents_utf8()?))
    };
    let mut tasks: Vec<_> = shipped::files().into_iter().filter_map(task).collect();
    tasks.sort_by_cached_key(|(id, _)| {
        let group = GROUPS.iter().position(|start| id.starts_with(start));
        (group.unwrap_or(GROUPS.len()), alphabetical(id))
    });
    tasks
}

/// Their ids and titles.
pub fn titles() -> Vec<(String, String)> {
    let titled = |(id, text)| Some((id, Outline::read(&Source::new("", text)).ok()?.header.title));
    all().into_iter().filter_map(titled).collect()
}

/// An id, from one in which Russian letters may stand for Latin ones.
pub fn latin_id(name: &str) -> String {
    let latin = |letter| match letter {
        'а' => 'a',
        'б' => 'b',
        'в' => 'c',
        'г' => 'd',
        'д' => 'e',
        other => other,
    };
    name.to_lowercase()
        .replace("огэ", "oge")
        .chars()
        .map(latin)
        .collect()
}

/// The id that this one is probably a misspelling of.
pub fn nearest_id(id: &str) -> Option<String> {
    let tasks = all();
    spelling::nearest(id, tasks.iter().map(|(id, _)| id.as_str())).map(str::to_owned)
}

impl Task {
    /// Whether a handout may have called it so.
    pub fn is_titled(&self, title: &str) -> bool {
        let former = self.built_in && FORMER_TITLES.contains(&(self.source.name(), title));
        let turned = variant::reworded(self.symmetry, &self.outline.header.title);
        former || self.title.trim() == title || turned.is_some_and(|own| own == title)
    }

    pub fn built_in(id: &str) -> Option<Accepted<Self>> {
        let text = shipped::text(&format!("tasks/{id}.{EXTENSION}"))?;
        let task = Self::read(Source::new(format!("{id}.{EXTENSION}"), text));
        Some(task.map(|task| Self {
            built_in: true,
            ..task
        }))
    }
}
