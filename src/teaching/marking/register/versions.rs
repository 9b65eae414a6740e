//! Which of a pupil's files for one task count: the one that the teacher chose, or else the latest.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::base::source::Source;
use crate::teaching::homework::Homework;
use crate::teaching::marking::identify::{Work, bare, is_starting_text};
use crate::teaching::marking::inbox::Skipped;

/// Where nothing tells which file counts, so many are tried for the teacher to choose from.
const MOST_RIVALS: usize = 4;

/// All that one pupil has handed in for one task.
pub struct Job {
    pub pupil: usize,
    pub task: usize,
    /// No two have the same text.
    pub works: Vec<Work>,
    /// How many of the first works may be the one that counts.
    pub rivals: usize,
}

/// What a cell of the register keeps of a work.
pub struct Version {
    pub file: String,
    /// Absent where the file has no program.
    pub source: Option<Source>,
    pub variant: Option<usize>,
    pub time: Option<u64>,
    /// As [`Marking::key`](super::Marking::key) gives it.
    pub key: String,
    pub counts: bool,
    pub is_chosen: bool,
    pub is_untouched: bool,
}

impl Version {
    pub(super) fn of(homework: &Homework, work: &Work, key: String, counts: bool) -> Self {
        Self {
            file: work.file.clone(),
            source: work.answer.source.clone().ok(),
            variant: work.answer.variant,
            time: work.answer.time,
            key,
            counts,
            is_chosen: work.answer.is_chosen,
            is_untouched: work.answer.source.is_ok() && !is_answer(homework, work),
        }
    }
}

fn is_answer(homework: &Homework, work: &Work) -> bool {
    let source = work.answer.source.as_ref();
    source.is_ok_and(|source| !is_starting_text(homework, work.answer.task, source))
}

fn yields_to(work: &Work, first: &Work) -> bool {
    let times = work.answer.time.zip(first.answer.time);
    first.answer.is_chosen || times.is_some_and(|(own, latest)| own < latest)
}

impl Job {
    /// Leaves out repeats, and untouched starting files and non-programs beside a real answer.
    pub(super) fn new(
        homework: &Homework,
        pupil: usize,
        task: usize,
        mut found: Vec<Work>,
        skipped: &mut Vec<Skipped>,
    ) -> Self {
        found.sort_by_cached_key(|work| {
            let answer = &work.answer;
            let kind = (!is_answer(homework, work), answer.source.is_ok());
            (!answer.is_chosen, kind, Reverse(answer.time))
        });
        let mut seen = HashSet::new();
        let mut works = Vec::new();
        let mut earlier = Vec::new();
        for work in found {
            let source = work.answer.source.as_ref().ok();
            let is_new = seen.insert(source.map(|source| bare(source.text())));
            let mut skip = |reason| skipped.push(Skipped::new(&work.file, reason));
            match works.first() {
                None => works.push(work),
                Some(_) if !is_answer(homework, &work) => {
                    skip("заготовка или не программа; по этой задаче есть другой файл");
                }
                Some(_) if !is_new => skip("такой же файл уже есть"),
                Some(first) if yields_to(&work, first) => {
                    skip("засчитана другая версия");
                    earlier.push(work);
                }
                Some(_) => works.push(work),
            }
        }
        let rivals = works.len();
        works.append(&mut earlier);
        Self {
            pupil,
            task,
            works,
            rivals,
        }
    }

    pub fn tried(&self) -> &[Work] {
        &self.works[..self.rivals.min(MOST_RIVALS)]
    }
}
