//! What a pupil has done, and what to do next.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Lesson, Material, Place};
use crate::teaching::catalog::CATALOG;
use crate::teaching::task::Task;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    /// The ids of those that are solved.
    pub tasks: BTreeSet<String>,
    /// The paths of those that were run.
    pub examples: BTreeSet<String>,
    /// The ids of those among them that are solved briefly.
    pub stars: BTreeSet<String>,
}

/// The lessons' steps, and then the tasks that no lesson has.
fn course() -> Vec<Material> {
    let mut all = Vec::from_iter(Place::all().map(|place| place.step.opens.clone()));
    for task in CATALOG.task_ids().map(|id| Material::Task(id.into())) {
        if !all.contains(&task) {
            all.push(task);
        }
    }
    all
}

impl Progress {
    pub fn is_done(&self, material: &Material) -> bool {
        match material {
            Material::Example(path) => self.examples.contains(path),
            Material::Task(id) => self.tasks.contains(id),
        }
    }

    pub fn has_star(&self, material: &Material) -> bool {
        matches!(material, Material::Task(id) if self.stars.contains(id))
    }

    pub fn steps_in(&self, lesson: &Lesson) -> usize {
        let steps = lesson.steps.iter();
        steps.filter(|step| self.is_done(&step.opens)).count()
    }

    pub fn add_task(&mut self, id: &str, has_star: bool) {
        self.tasks.insert(id.into());
        self.stars.extend(has_star.then(|| id.into()));
    }

    fn may_earn_star(&self, material: &Material) -> bool {
        let Material::Task(id) = material else {
            return false;
        };
        let task = || Task::built_in(id)?.ok();
        !self.has_star(material) && task().is_some_and(|task| task.star().is_some())
    }

    /// Goes on from `after`, round the whole course: to what is not done, else to a task without
    /// its star, and else to the exam's tasks, which have no end.
    pub fn next(&self, after: Option<&Material>) -> Material {
        let mut ahead = course();
        if let Some(index) = ahead.iter().position(|own| Some(own) == after) {
            ahead.rotate_left(index);
            ahead.remove(0);
        }
        let undone = ahead.iter().find(|own| !self.is_done(own));
        let found = undone.or_else(|| ahead.iter().find(|own| self.may_earn_star(own)));
        found.cloned().unwrap_or_else(|| self.exam_task(after))
    }

    fn exam_task(&self, after: Option<&Material>) -> Material {
        let mut number = 1;
        loop {
            let task = Material::Task(format!("exam15-{number}"));
            if !self.is_done(&task) && Some(&task) != after {
                return task;
            }
            number += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teaching::lessons::LESSONS;

    fn with_all_done() -> Progress {
        let mut progress = Progress::default();
        for material in course() {
            match material {
                Material::Example(path) => drop(progress.examples.insert(path)),
                Material::Task(id) => progress.add_task(&id, true),
            }
        }
        progress
    }

    fn task(id: &str) -> Material {
        Material::Task(id.into())
    }

    #[test]
    fn a_new_pupil_goes_step_by_step_and_on_to_the_next_lesson() {
        let (first, second) = (&LESSONS[0].steps, &LESSONS[1].steps);
        let next = |after| Progress::default().next(after);
        assert_eq!(next(None), first[0].opens);
        assert_eq!(next(Some(&first[0].opens)), first[1].opens);
        assert_eq!(next(Some(&first[first.len() - 1].opens)), second[0].opens);
    }

    #[test]
    fn then_come_the_unsolved_the_unstarred_and_the_exam() {
        let mut progress = with_all_done();
        let last = course().pop();
        progress.tasks.remove("oge-03");
        for id in ["oge-03", "a21", "maze-01"] {
            progress.stars.remove(id);
        }
        assert_eq!(progress.next(last.as_ref()), task("oge-03"));
        progress.add_task("oge-03", true);
        assert_eq!(progress.next(last.as_ref()), task("a21"));
        // Nobody is held at a star, and a game has none.
        assert_eq!(progress.next(Some(&task("a21"))), task("exam15-1"));
        progress.add_task("a21", true);
        progress.add_task("exam15-1", false);
        assert_eq!(progress.next(None), task("exam15-2"));
    }
}
