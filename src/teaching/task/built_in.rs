//! The tasks that come with the program.

use super::outline::Outline;
use super::{EXTENSION, Task};
use crate::base::diagnostic::Accepted;
use crate::base::russian::alphabetical;
use crate::base::source::Source;
use crate::base::spelling;
use crate::teaching::shipped;

/// The starts of their ids, in the order of a school course.
const GROUPS: [&str; 9] = [
    "a", "ex", "oge", "turtle", "drawer", "jugs", "num", "seq", "tab",
];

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
    pub fn built_in(id: &str) -> Option<Accepted<Self>> {
        let text = shipped::text(&format!("tasks/{id}.{EXTENSION}"))?;
        let task = Self::read(Source::new(format!("{id}.{EXTENSION}"), text));
        Some(task.map(|task| Self {
            built_in: true,
            ..task
        }))
    }
}
