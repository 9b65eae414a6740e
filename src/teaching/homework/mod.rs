//! Homework: tasks with their points, a scale of marks, variants and a class list.

pub mod answers;
mod class_list;
mod content;
pub mod dialogs;
mod envelope;
mod error;
#[cfg(test)]
mod format_tests;
pub mod handout;
mod id;
pub mod people;
mod personal;
mod plan;
pub mod progress;
mod scale;
mod settings;
pub mod stamp;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

pub use content::Handout;
pub use error::HomeworkError;
pub use id::HomeworkId;
pub use personal::has_personal;
pub use plan::{Listed, Plan};
pub use scale::Scale;
pub use settings::{Checking, HONESTY, Settings};

use crate::actors::field::Symmetry;
use crate::base::diagnostic::SourceResult;
use crate::base::russian::{POINTS, clip, count};
use crate::base::source::Source;
use crate::language::checker::FULL_MARK;
use crate::teaching::course::Course;
use crate::teaching::files;
use crate::teaching::task::Task;
use crate::teaching::trainer::{self, Personal};

pub const EXTENSION: &str = "homework";

/// Whether a file is a homework, by its name or by its first line.
pub fn is_file(path: &Path, source: &Source) -> bool {
    files::extension(path) == EXTENSION || files::starts_as(source, plan::FIRST_WORDS)
}

/// A plan with its tasks found.
pub struct Homework {
    /// Absent until it is handed out.
    pub id: Option<HomeworkId>,
    pub title: String,
    pub items: Vec<Item>,
    pub scale: Scale,
    pub variants: usize,
    /// As many as the plan asks for, also where they would all be the same.
    asked_variants: usize,
    pub class: Vec<Listed>,
    pub settings: Settings,
    /// Its tasks are a course's, and come in workbooks. Nobody has said which of them were set, so
    /// there is no five-point mark.
    pub is_course: bool,
    /// Its pupils are to get tasks of their own, and it is not yet known which.
    pub lacks_secret: bool,
}

pub struct Item {
    /// A built-in task's id, or the path of a task's file.
    pub id: String,
    pub points: u32,
    /// The task as it is, and then turned. There may be fewer than the homework has variants.
    pub versions: Vec<Task>,
    /// By the index of a version: a turn that the statement may not survive. That version is the
    /// task as it is, but a pupil may hold an earlier handout in which it was turned.
    pub withdrawn: BTreeMap<usize, Task>,
    /// Of its versions, where each pupil has a different task. They must not reach a pupil.
    numbers: Vec<trainer::Id>,
}

impl Item {
    fn new(id: String, points: u32, task: Task, variants: usize) -> SourceResult<Self> {
        if task.problem().is_some() {
            return Ok(Self {
                id,
                points,
                versions: task.numbered_versions(variants)?,
                withdrawn: BTreeMap::new(),
                numbers: Vec::new(),
            });
        }
        let symmetries = match variants {
            1 => Vec::new(),
            _ => task.symmetries()?,
        };
        let mut versions = vec![task];
        let mut withdrawn = BTreeMap::new();
        for symmetry in symmetries.into_iter().take(variants).skip(1) {
            let task = &versions[0];
            let mut version = task.turned(symmetry)?;
            if !task.is_worded_for(symmetry) {
                withdrawn.insert(versions.len(), version);
                version = task.turned(task.symmetry)?;
            }
            versions.push(version);
        }
        Ok(Self {
            id,
            points,
            versions,
            withdrawn,
            numbers: Vec::new(),
        })
    }

    pub fn is_titled(&self, title: &str) -> bool {
        let mut tasks = self.versions.iter().chain(self.withdrawn.values());
        tasks.any(|task| task.is_titled(title))
    }

    /// How many of its versions differ.
    pub fn different_versions(&self) -> usize {
        self.versions.len() - self.withdrawn.len()
    }

    /// The index of the version that this variant gets. Variants count from 1.
    pub fn version_for(&self, variant: usize) -> usize {
        (variant - 1) % self.versions.len()
    }

    pub fn task_for(&self, variant: usize) -> &Task {
        &self.versions[self.version_for(variant)]
    }
}

/// A task's id without a folder or an extension, which is the same on any computer.
pub fn short_id(id: &str) -> String {
    let name = id.rsplit(['/', '\\']).next().unwrap_or(id).to_lowercase();
    name.trim_end_matches(".task").to_owned()
}

impl Homework {
    pub fn new(plan: Plan, find: impl Fn(&str) -> SourceResult<Task>) -> SourceResult<Self> {
        let mut items = Vec::new();
        let variants = plan.variants_in_use();
        for (id, points) in &plan.tasks {
            items.push(match Personal::read(id) {
                Some(personal) => Item::personal(personal, *points, &plan)?,
                None => Item::new(id.clone(), *points, find(id)?, variants)?,
            });
        }
        let lacks_secret = plan.is_personal() && plan.secret.is_none();
        // Variants that would all be the same are one.
        let differ = items.iter().any(|item| item.versions.len() > 1);
        let mut class = plan.class;
        for pupil in class.iter_mut().filter(|_| !differ) {
            pupil.variant = 1;
        }
        Ok(Self {
            id: plan.id,
            title: plan.title,
            items,
            scale: plan.scale,
            variants: if differ { variants } else { 1 },
            asked_variants: plan.variants,
            class,
            settings: plan.settings,
            is_course: false,
            lacks_secret,
        })
    }

    /// Tasks that nobody has handed out, so they keep the numbers that they have.
    pub fn of_tasks(
        names: &[String],
        find: impl Fn(&str) -> SourceResult<Task>,
    ) -> SourceResult<Self> {
        let mut homework = Self::new(Plan::new(Plan::UNTITLED, names), &find)?;
        for item in &mut homework.items {
            if item.versions[0].problem().is_some() {
                item.versions = vec![find(&item.id)?];
            }
        }
        Ok(homework)
    }

    /// The tasks of a course that have these ids, or all of them where none has.
    pub fn of_course(course: &Course, ids: &HashSet<String>) -> SourceResult<Self> {
        let all = course.exercises().map(|exercise| &exercise.id);
        let has_any = all.clone().any(|id| ids.contains(id));
        let mut seen = HashSet::new();
        let chosen = all.filter(|&id| (!has_any || ids.contains(id)) && seen.insert(id));
        let plan = Plan {
            tasks: chosen.map(|id| (id.clone(), FULL_MARK.into())).collect(),
            ..Plan::new(&course.title, &[])
        };
        let homework = Self::new(plan, |id| Ok(course.task(course.exercise(id)?)))?;
        Ok(Self {
            is_course: true,
            ..homework
        })
    }

    /// One line about each task.
    pub fn task_lines(&self) -> Vec<String> {
        let line = |(number, item): (usize, &Item)| {
            let points = count(item.points as usize, POINTS);
            format!("№{number} — {} ({}), {points}", item.title(), item.id)
        };
        (1..).zip(&self.items).map(line).collect()
    }

    /// For each task of the teacher's whose words have cost it a turned variant.
    pub fn unturned_notes(&self) -> Vec<String> {
        let is_held_back = |item: &&Item| {
            let task = &item.versions[0];
            let has_too_few = item.versions.len() < self.asked_variants
                && task.problem().is_none()
                && task
                    .example()
                    .is_ok_and(|example| example.field().is_some())
                && !Symmetry::ALL
                    .into_iter()
                    .all(|turn| task.is_worded_for(turn));
            has_too_few || !item.withdrawn.is_empty()
        };
        let note = |item: &Item| {
            format!(
                "В части вариантов задача {} не повёрнута: после поворота её условие или название может стать неверным. \
                 Указывайте направления словами «слева», «справа», «сверху» и «снизу».",
                clip(&item.id, 200)
            )
        };
        self.items.iter().filter(is_held_back).map(note).collect()
    }

    pub fn has_typed_answers(&self) -> bool {
        let mut items = self.items.iter();
        items.any(|item| item.versions[0].problem().is_some())
    }

    pub fn has_public_solutions(&self) -> bool {
        self.items
            .iter()
            .any(|item| item.versions[0].file().is_none() && !item.is_personal())
    }

    pub fn points(&self) -> u32 {
        self.items.iter().map(|item| item.points).sum()
    }
}
