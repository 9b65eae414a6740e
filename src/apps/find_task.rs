//! Finds the task that a person names: a built-in one, one of a course, or else a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::apps::homework_file::HomeworkFile;
use crate::apps::os::disk::Disk;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::quote;
use crate::base::source::Source;
use crate::teaching::course::{self, Course};
use crate::teaching::files::FileSystem;
use crate::teaching::homework::stamp::Kinship;
use crate::teaching::homework::{Homework, Plan};
use crate::teaching::task::{Task, Variant};
use crate::teaching::{homework, task, trainer};

pub fn find_task(name: &str) -> SourceResult<Task> {
    find_task_in(Path::new(""), name)
}

/// The names by which a course's tasks are found, each with its title. One that has no program to
/// write, or lacks a file, is left out.
pub fn course_tasks(path: &Path) -> SourceResult<Vec<(String, String)>> {
    let course = Course::load(path, Arc::new(Disk))?;
    let usable = course
        .exercises()
        .filter(|exercise| course.can_open(exercise));
    let named = usable.map(|exercise| {
        (
            course::joined_name(path, &exercise.id),
            exercise.title.clone(),
        )
    });
    Ok(named.collect())
}

pub fn find_variant(name: &str, variant: Option<Variant>) -> SourceResult<Task> {
    let task = find_task(name)?;
    match variant {
        Some(variant) => task.in_variant(variant),
        None => Ok(task),
    }
}

/// The name may be without its extension.
pub fn homework_path(name: &Path) -> PathBuf {
    if name.is_file() || name.extension().is_some() {
        name.to_owned()
    } else {
        name.with_added_extension(homework::EXTENSION)
    }
}

pub fn find_homework(name: &Path) -> SourceResult<Homework> {
    let path = homework_path(name);
    let mut file = HomeworkFile::read(&path)?;
    // A copy has no claim on the answers to its original.
    if file.kinship() == Kinship::Another {
        file.plan.id = None;
    }
    homework_at(&path, file.plan)
}

/// Its own tasks' files are looked for beside its file.
pub fn homework_at(path: &Path, plan: Plan) -> SourceResult<Homework> {
    let folder = path.parent().unwrap_or(Path::new(""));
    Homework::new(plan, |name| find_task_in(folder, &name.replace('\\', "/")))
}

pub fn find_task_in(folder: &Path, name: &str) -> SourceResult<Task> {
    let id = task::latin_id(name);
    if let Some(task) = Task::built_in(&id) {
        return task;
    }

    if let Some((course, id)) = course::split_name(name).filter(|_| !folder.join(name).is_file()) {
        let course = Course::load(&folder.join(course), Arc::new(Disk))?;
        let text = course.task_text(course.exercise(id)?);
        return Task::read(Source::new(folder.join(name).display().to_string(), &text));
    }

    // A name with an extension is surely a file, and its absence is reported as such.
    let path = &folder.join(name);
    if path.is_file() || path.extension().is_some() {
        return Task::read(Disk.text(path)?);
    }
    let path = path.with_added_extension(task::EXTENSION);
    if path.is_file() {
        return Task::read(Disk.text(&path)?);
    }

    let hint = match (trainer::id_hint(name), task::nearest_id(&id)) {
        (Some(hint), _) => hint,
        (_, Some(near)) => format!("может быть, {near}? все задачи: alg task list"),
        _ => "все задачи: alg task list".to_owned(),
    };
    Err(Rejection::wrong_call(
        format!("задачи {} нет", quote(name)),
        hint,
    ))
}
