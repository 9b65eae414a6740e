//! The lines that handing out writes into a homework's file.
//!
//! A copy of the file has the same id. So the file also says where it lay and which tasks it had,
//! which tells a copy for the next week from the same homework with a longer class list.

use std::collections::BTreeSet;

use super::plan::{FIRST_WORDS, VERSION};
use super::{HomeworkId, Plan, short_id};
use crate::base::source::Source;
use crate::teaching::sections;

pub const ID: &str = "код";
pub const SECRET: &str = "ключ";
pub const PLACE: &str = "выдана из файла";
pub const TASKS: &str = "выдана с задачами";

#[derive(Debug, PartialEq)]
pub struct Stamp {
    /// The file's name, after that of its folder.
    pub place: String,
    tasks: BTreeSet<String>,
}

/// What a file is to the homework whose id it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kinship {
    Same,
    Another,
    Unknown,
}

fn read_tasks(list: &str) -> BTreeSet<String> {
    list.split(',').map(|id| id.trim().to_owned()).collect()
}

fn is_stamp_line(line: &str) -> bool {
    sections::setting(line).is_some_and(|(key, _)| [ID, PLACE, TASKS].contains(&key.as_str()))
}

/// The text of a homework with these lines at the end of its head, in place of those that `is_old`.
fn with_lines(text: &str, is_old: fn(&str) -> bool, new: String) -> String {
    let head = Plan::head(text);
    let own_lines = head.lines().filter(|line| !is_old(line));
    let mut lines = Vec::from_iter(own_lines.map(str::to_owned));
    if let Some(first) = lines.iter_mut().find(|line| sections::is_content(line)) {
        *first = format!("{FIRST_WORDS} {VERSION}");
    }
    // The comments at the end of the head speak of the section below them.
    let last = lines.iter().rposition(|line| sections::is_content(line));
    lines.insert(last.map_or(0, |index| index + 1), new);
    format!("{}\n{}", lines.join("\n"), &text[head.len()..])
}

/// The text of a homework with this secret in place of its own. All else stays.
pub fn with_secret(text: &str, secret: &HomeworkId) -> String {
    let is_old = |line: &str| sections::setting(line).is_some_and(|(key, _)| key == SECRET);
    with_lines(text, is_old, format!("{SECRET}: {secret}"))
}

impl Stamp {
    pub fn new(plan: &Plan, place: &str) -> Self {
        let ids = Vec::from_iter(plan.tasks.iter().map(|(id, _)| short_id(id)));
        // As it will be read back from one line of a file.
        let place = Source::new("", &place.replace(char::is_control, " "));
        Self {
            place: place.text().trim().to_owned(),
            tasks: read_tasks(&ids.join(",")),
        }
    }

    /// Absent in a file that was not handed out from the disk.
    pub fn read(source: &Source) -> Option<Self> {
        let value = |wanted: &str| {
            let mut settings =
                sections::content(Plan::head(source.text())).filter_map(sections::setting);
            Some(settings.find(|(key, _)| key == wanted)?.1)
        };
        Some(Self {
            place: value(PLACE)?.to_owned(),
            tasks: read_tasks(value(TASKS)?),
        })
    }

    /// `has_original` tells whether a file with the same id still lies in the stamp's place.
    pub fn kinship(&self, present: &Self, has_original: impl FnOnce() -> bool) -> Kinship {
        let is_copy = self.place != present.place && has_original();
        if self == present {
            Kinship::Same
        } else if is_copy || self.tasks.is_disjoint(&present.tasks) {
            Kinship::Another
        } else {
            Kinship::Unknown
        }
    }

    /// The text of a homework with this stamp and id in place of its own. All else stays.
    pub fn put(&self, text: &str, id: &HomeworkId) -> String {
        let tasks = Vec::from_iter(self.tasks.iter().cloned()).join(", ");
        let stamp = format!("{ID}: {id}\n{PLACE}: {}\n{TASKS}: {tasks}", self.place);
        with_lines(text, is_stamp_line, stamp)
    }
}
