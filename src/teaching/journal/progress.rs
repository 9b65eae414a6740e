//! Pupils' progress in the lessons. Its file holds programs, and they are judged here.

use std::cell::RefCell;
use std::collections::HashMap;

use super::Journal;
use super::records::{LessonsDone, ReturnedKind};
use crate::actors;
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::catalog::CATALOG;
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::lessons::{Lesson, Material};
use crate::teaching::marking::check_size;
use crate::teaching::task::{Family, JudgeOptions, Task, Verdict};

impl LessonsDone {
    pub fn steps_in(&self, lesson: &Lesson) -> usize {
        let is_done = |material: &&Material| match material {
            Material::Example(path) => self.examples.contains(path),
            Material::Task(id) => self.tasks.contains(id),
        };
        let materials = lesson.steps.iter().map(|step| &step.opens);
        materials.filter(is_done).count()
    }
}

impl Journal {
    fn progress_files(&self) -> impl Iterator<Item = &str> {
        let files = self.files.iter();
        let own = files.filter(|(_, file)| file.kind == ReturnedKind::Progress);
        own.map(|(id, _)| id)
    }

    pub(super) fn unjudged_progress(&self) -> Vec<(String, ProgressFile)> {
        let read = |id: &str| {
            let bytes = self.files.get(id)?.bytes().ok()?;
            Some((id.to_owned(), ProgressFile::read(&bytes)?))
        };
        let unjudged = self.progress_files().filter(|id| !self.lessons.has(id));
        unjudged.filter_map(read).collect()
    }

    /// The latest that each pupil has handed in, by their ids.
    pub(super) fn latest_progress(&self) -> HashMap<&str, &LessonsDone> {
        let judged = |id| Some((self.sender_of(id, None)?, self.lessons.get(id)?));
        let mut all: Vec<_> = self.progress_files().filter_map(judged).collect();
        all.sort_by_key(|(_, done)| done.saved);
        all.into_iter().collect()
    }
}

fn solves(text: &str, family: &Family) -> bool {
    let verdict = check_size(Source::new("программа", text))
        .and_then(|source| family.task.analyze(&source, actors::dialect()))
        .and_then(|analysis| analysis.executable())
        .and_then(|program| Verdict::of(&program, family));
    verdict.is_ok_and(|verdict| verdict.is_full())
}

fn answer_to<'f>(file: &'f ProgressFile, task: &str) -> Option<&'f str> {
    let answer = file.answers.iter().find(|answer| answer.task == task)?;
    Some(&answer.text)
}

/// It goes task by task, so that each family is made once for the whole class.
pub async fn judge(journal: &RefCell<Journal>, on_progress: &impl Fn(usize, usize)) {
    let files = journal.borrow().unjudged_progress();
    if files.is_empty() {
        return;
    }
    let lessons = CATALOG.lessons().unwrap_or_default();
    let steps = lessons.iter().flat_map(|lesson| &lesson.steps);
    let mut tasks = Vec::new();
    for step in steps {
        if let Material::Task(id) = &step.opens
            && files.iter().any(|(_, file)| answer_to(file, id).is_some())
        {
            tasks.push(id);
        }
    }

    let mut solved = vec![Vec::new(); files.len()];
    for (done, &id) in tasks.iter().enumerate() {
        on_progress(done, tasks.len());
        let Some(Ok(task)) = Task::built_in(id) else {
            continue;
        };
        let Ok(family) = Family::of(&task, JudgeOptions::default()) else {
            continue;
        };
        for ((_, file), solved) in files.iter().zip(&mut solved) {
            cut().await;
            if answer_to(file, id).is_some_and(|text| solves(text, &family)) {
                solved.push(id.clone());
            }
        }
    }
    for ((id, file), tasks) in files.into_iter().zip(solved) {
        let done = LessonsDone {
            saved: file.saved,
            tasks,
            examples: file.examples,
        };
        journal.borrow_mut().put(&id, done);
    }
}
