//! Pupils' progress in the lessons. Its file holds programs, and they are judged here.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use super::Journal;
use super::records::{LessonsDone, ReturnedKind};
use crate::actors;
use crate::base::sliced::cut;
use crate::base::source::Source;
use crate::teaching::catalog::CATALOG;
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::lessons::{Progress, Success};
use crate::teaching::marking::check_size;
use crate::teaching::task::{self, Family, JudgeOptions, Rung, Task, Verdict};

/// What is known of programs, by their tasks and texts: whether each is right, and has the star.
type Judged = HashMap<(String, String), Standing>;

struct Standing {
    is_right: bool,
    has_star: bool,
}

impl LessonsDone {
    /// A line for each task.
    pub fn hints_in_words(&self) -> Vec<String> {
        let line = |(id, taken): (&String, _)| {
            Some(format!("{}: {}", task::title(id)?, Rung::listed(taken)?))
        };
        self.hints.iter().filter_map(line).collect()
    }
}

impl Journal {
    fn progress_files(&self) -> impl Iterator<Item = &str> {
        let files = self.files.iter();
        let own = files.filter(|(_, file)| file.kind == ReturnedKind::Progress);
        own.map(|(id, _)| id)
    }

    fn progress_file(&self, id: &str) -> Option<ProgressFile> {
        ProgressFile::read(&self.files.get(id)?.bytes().ok()?)
    }

    pub(super) fn unjudged_progress(&self) -> Vec<(String, ProgressFile)> {
        let read = |id: &str| Some((id.to_owned(), self.progress_file(id)?));
        let unjudged = self.progress_files().filter(|id| !self.lessons.has(id));
        unjudged.filter_map(read).collect()
    }

    /// A pupil's new file repeats most programs of the last one, and a year has hundreds.
    fn judged_programs(&self) -> Judged {
        let read = |id| Some((&self.lessons.get(id)?.progress, self.progress_file(id)?));
        let mut judged = Judged::new();
        for (progress, file) in self.progress_files().filter_map(read) {
            // Only the first answer to a task was judged, so it goes in last.
            let answers = file.answers.into_iter().rev();
            for (task, text) in HashMap::<_, _>::from_iter(answers.map(|own| (own.task, own.text)))
            {
                let standing = Standing {
                    is_right: progress.tasks.contains(&task),
                    has_star: progress.stars.contains(&task),
                };
                judged.insert((task, text), standing);
            }
        }
        judged
    }

    /// The latest that each pupil has handed in, by their ids.
    pub(super) fn latest_progress(&self) -> HashMap<&str, &LessonsDone> {
        let judged = |id| Some((self.sender_of(id, None)?, self.lessons.get(id)?));
        let mut all: Vec<_> = self.progress_files().filter_map(judged).collect();
        all.sort_by_key(|(_, done)| done.saved);
        all.into_iter().collect()
    }
}

/// A task with a typed answer has no family.
fn success(text: &str, task: &Task, family: Option<&Family>) -> Option<Success> {
    let source = check_size(Source::new("программа", text)).ok()?;
    if let Some(problem) = task.problem() {
        return Success::of(task, &problem.program, &task.mark_typed(&source)?.ok()?);
    }
    let analysis = task.analyze(&source, actors::dialect()).ok()?;
    let program = analysis.program?;
    Success::of(task, &program, &Verdict::of(&program, family?).ok()?)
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
    let mut judged = journal.borrow().judged_programs();
    let is_answered = |id: &&str| files.iter().any(|(_, file)| answer_to(file, id).is_some());
    let tasks = Vec::from_iter(CATALOG.task_ids().filter(is_answered));
    for (done, &id) in tasks.iter().enumerate() {
        on_progress(done, tasks.len());
        let texts = files.iter().filter_map(|(_, file)| answer_to(file, id));
        judge_task(id, texts.collect(), &mut judged).await;
    }

    for (file_id, file) in &files {
        let mut progress = Progress {
            examples: file.examples.iter().cloned().collect(),
            ..Progress::default()
        };
        for &id in &tasks {
            let standing =
                answer_to(file, id).and_then(|text| judged.get(&(id.into(), text.into())));
            if let Some(standing) = standing.filter(|standing| standing.is_right) {
                progress.add_task(id, standing.has_star);
            }
        }
        let hinted = file.answers.iter().filter(|own| !own.hints.is_empty());
        let hints = hinted.map(|answer| (answer.task.clone(), answer.hints.clone()));
        let done = LessonsDone {
            saved: file.saved,
            progress,
            hints: hints.collect(),
        };
        journal.borrow_mut().put(file_id, done);
    }
}

async fn judge_task(id: &str, mut texts: BTreeSet<&str>, judged: &mut Judged) -> Option<()> {
    texts.retain(|&text| !judged.contains_key(&(id.into(), text.into())));
    texts.first()?;
    let task = Task::built_in(id)?.ok()?;
    let family = Family::of(&task, JudgeOptions::default()).ok();
    for text in texts {
        cut().await;
        let success = success(text, &task, family.as_ref());
        let standing = Standing {
            is_right: success.is_some(),
            has_star: success.is_some_and(|success| success.has_star()),
        };
        judged.insert((id.into(), text.into()), standing);
    }
    Some(())
}
