//! Finds the task that a person names: a built-in one, or else a file.

use std::path::{Path, PathBuf};

use crate::apps::os::disk::Disk;
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::russian::quote;
use crate::teaching::files::FileSystem;
use crate::teaching::task;
use crate::teaching::task::Task;

pub fn find_task(name: &str) -> Accepted<Task> {
    let id = task::latin_id(name);
    if let Some(task) = Task::built_in(&id) {
        return task;
    }

    // A name with an extension is surely a file, and its absence is reported as such.
    let path = Path::new(name);
    if path.is_file() || path.extension().is_some() {
        return Task::read(Disk.text(path)?);
    }
    let path = PathBuf::from(format!("{name}.{}", task::EXTENSION));
    if path.is_file() {
        return Task::read(Disk.text(&path)?);
    }

    let hint = match task::nearest_id(&id) {
        Some(near) => format!("может быть, {near}? все задачи: alg task list"),
        None => "все задачи: alg task list".to_owned(),
    };
    Err(Rejection::wrong_call(
        format!("задачи {} нет", quote(name)),
        hint,
    ))
}
