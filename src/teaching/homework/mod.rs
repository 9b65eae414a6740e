//! Homework: tasks with their points, a scale of marks, variants and a class list.

pub mod answers;
mod class_list;
pub mod dialogs;
mod error;
pub mod handout;
pub mod people;
mod plan;
#[cfg(test)]
mod tests;

pub use error::HomeworkError;
pub use plan::{Listed, Plan, Scale};

use crate::base::diagnostic::Accepted;
use crate::base::russian::{POINTS, count};
use crate::teaching::task::Task;

pub const EXTENSION: &str = "homework";

/// A plan with its tasks found.
pub struct Homework {
    pub title: String,
    pub items: Vec<Item>,
    pub scale: Scale,
    pub variants: usize,
    pub class: Vec<Listed>,
}

pub struct Item {
    /// A built-in task's id, or the path of a task's file.
    pub id: String,
    pub points: u32,
    /// The task as it is, and then turned. There may be fewer than the homework has variants.
    pub versions: Vec<Task>,
}

impl Item {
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
    pub fn new(plan: Plan, find: impl Fn(&str) -> Accepted<Task>) -> Accepted<Self> {
        let mut items = Vec::new();
        for (id, points) in plan.tasks {
            let mut versions = vec![find(&id)?];
            if plan.variants > 1 {
                for symmetry in versions[0]
                    .symmetries()?
                    .into_iter()
                    .take(plan.variants)
                    .skip(1)
                {
                    versions.push(versions[0].turned(symmetry)?);
                }
            }
            items.push(Item {
                id,
                points,
                versions,
            });
        }
        // Variants that would all be the same are one.
        let differ = items.iter().any(|item| item.versions.len() > 1);
        let mut class = plan.class;
        for pupil in class.iter_mut().filter(|_| !differ) {
            pupil.variant = 1;
        }
        Ok(Self {
            title: plan.title,
            items,
            scale: plan.scale,
            variants: if differ { plan.variants } else { 1 },
            class,
        })
    }

    /// One line about each task.
    pub fn task_lines(&self) -> Vec<String> {
        let line = |(number, item): (usize, &Item)| {
            let points = count(item.points as usize, POINTS);
            format!(
                "№{number} — {} ({}), {points}",
                item.versions[0].title, item.id
            )
        };
        (1..).zip(&self.items).map(line).collect()
    }

    pub fn has_public_solutions(&self) -> bool {
        self.items
            .iter()
            .any(|item| item.versions[0].file().is_none())
    }

    pub fn points(&self) -> u32 {
        self.items.iter().map(|item| item.points).sum()
    }
}
