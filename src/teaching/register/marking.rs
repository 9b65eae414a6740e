//! Marks the sorted works. Each place in the register is one job, which an app may run on any thread.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::inbox::Inbox;
use super::sorting::{Sorter, Work};
use super::{Pupil, Register, Row, Unclear};
use crate::base::diagnostic::Accepted;
use crate::base::russian::alphabetical;
use crate::base::source::{Encoding, Source};
use crate::language::Dialect;
use crate::teaching::grade::{Marked, Skipped, mark_source};
use crate::teaching::homework::{Homework, handout};
use crate::teaching::task::{Family, JudgeOptions};

/// Of one pupil's files for one task, so many are tried for the teacher to choose from.
const MOST_RIVALS: usize = 4;

/// All that one pupil has handed in for one task.
pub struct Job {
    pupil: usize,
    task: usize,
    works: Vec<Work>,
}

pub struct Marking<'h> {
    homework: &'h Homework,
    dialect: Dialect,
    options: JudgeOptions,
    /// For each task and each version of it. One is made when it is first needed.
    families: Vec<Vec<OnceLock<Accepted<Family<'h>>>>>,
    pupils: Vec<Pupil>,
    unclear: Vec<Unclear>,
    skipped: Vec<Skipped>,
    pub jobs: Vec<Job>,
}

fn bare(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Job {
    /// Leaves out repeats, and untouched starting files and non-programs beside a real answer.
    fn sift(&mut self, homework: &Homework, skipped: &mut Vec<Skipped>) {
        if self.works.len() == 1 {
            return;
        }
        let starter = |variant| bare(&handout::starting_text(homework, self.task, variant));
        let starters: Vec<_> = (1..=homework.variants).map(starter).collect();
        let text = |work: &Work| work.source.as_ref().ok().map(|source| bare(source.text()));
        let is_answer = |work: &Work| text(work).is_some_and(|text| !starters.contains(&text));
        self.works
            .sort_by_cached_key(|work| (!is_answer(work), work.source.is_ok()));

        let mut seen = std::collections::HashSet::new();
        for work in std::mem::take(&mut self.works) {
            let reason = match seen.insert(text(&work)) {
                _ if self.works.is_empty() => None,
                _ if !is_answer(&work) => {
                    Some("заготовка или не программа; по этой задаче есть другой файл")
                }
                false => Some("такой же файл уже есть"),
                true => None,
            };
            match reason {
                Some(reason) => skipped.push(Skipped {
                    name: work.file.clone(),
                    path: work.file.into(),
                    reason,
                }),
                None => self.works.push(work),
            }
        }
    }
}

impl<'h> Marking<'h> {
    pub fn new(
        homework: &'h Homework,
        inbox: Inbox,
        dialect: Dialect,
        encoding: Option<Encoding>,
        options: JudgeOptions,
    ) -> Self {
        let sorter = Sorter::sort(homework, inbox.files, encoding);
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for work in sorter.works {
            places
                .entry((work.task, work.pupil))
                .or_default()
                .push(work);
        }
        let mut skipped = inbox.skipped;
        let mut jobs = Vec::new();
        for ((task, pupil), works) in places {
            let mut job = Job { pupil, task, works };
            job.sift(homework, &mut skipped);
            jobs.push(job);
        }
        let unmade = |versions: usize| (0..versions).map(|_| OnceLock::new()).collect();
        Self {
            homework,
            dialect,
            options,
            families: homework
                .items
                .iter()
                .map(|item| unmade(item.versions.len()))
                .collect(),
            pupils: sorter.pupils,
            unclear: sorter.unclear,
            skipped,
            jobs,
        }
    }

    fn judge(&self, task: usize, variant: usize, source: &Source) -> Accepted<Marked> {
        let item = &self.homework.items[task];
        let version = item.version_for(variant);
        let family = self.families[task][version]
            .get_or_init(|| Family::of(&item.versions[version], self.options));
        mark_source(
            source.clone(),
            family.as_ref().map_err(Clone::clone)?,
            self.dialect,
        )
    }

    /// The variants that a work may be of, without those that give the same task.
    fn variants_of(&self, work: &Work) -> Vec<usize> {
        let all = 1..=self.homework.variants;
        let named = work.variant.filter(|variant| all.contains(variant));
        let mut variants: Vec<_> = self.pupils[work.pupil]
            .variant
            .into_iter()
            .chain(named)
            .collect();
        let item = &self.homework.items[work.task];
        if variants.is_empty() {
            variants.extend(1..=item.versions.len());
        }
        variants.dedup_by_key(|variant| item.version_for(*variant));
        variants
    }

    fn mark_work(&self, work: &Work) -> Accepted<Marked> {
        let source = match &work.source {
            Ok(source) => source,
            Err(reason) => return Ok(Marked::for_teacher(reason)),
        };
        let variants = self.variants_of(work);
        let results = variants
            .iter()
            .map(|&variant| self.judge(work.task, variant, source));
        let mut results = results.collect::<Accepted<Vec<_>>>()?;
        let is_settled = results.iter().all(|marked| marked.mark == results[0].mark);
        if is_settled {
            return Ok(results.swap_remove(0));
        }
        let doubt = match (self.pupils[work.pupil].variant, work.variant) {
            (Some(listed), Some(named)) => {
                format!("по списку вариант {listed}, а в работе указан {named}")
            }
            _ => "вариант не указан".into(),
        };
        let marks = variants
            .iter()
            .zip(&results)
            .map(|(variant, marked)| format!("для варианта {variant} {}", marked.in_brief()));
        let reason = format!("{doubt}; {}", marks.collect::<Vec<_>>().join(", "));
        Ok(Marked {
            source: Some(source.clone()),
            ..Marked::for_teacher(&reason)
        })
    }

    /// Fails only by a task's own fault.
    pub fn mark(&self, job: &Job) -> Accepted<Marked> {
        let works = &job.works[..job.works.len().min(MOST_RIVALS)];
        let mut results = works
            .iter()
            .map(|work| self.mark_work(work))
            .collect::<Accepted<Vec<_>>>()?;
        let is_settled = works.len() == job.works.len()
            && results.iter().all(|marked| marked.mark == results[0].mark);
        let marked = if is_settled {
            results.swap_remove(0)
        } else {
            let marks = works
                .iter()
                .zip(&results)
                .map(|(work, marked)| format!("{} — {}", work.file, marked.in_brief()));
            Marked::for_teacher(&format!(
                "по этой задаче несколько файлов: {}",
                marks.collect::<Vec<_>>().join(", ")
            ))
        };
        Ok(Marked {
            name: self.pupils[job.pupil].name.clone(),
            file: works[0].file.clone().into(),
            task: Some(self.homework.items[job.task].id.clone()),
            ..marked
        })
    }

    /// `results` are those of the jobs, in their order.
    pub fn finish(mut self, results: Vec<Marked>) -> Register<'h> {
        let tasks = self.homework.items.len();
        let row = |pupil| Row {
            pupil,
            cells: (0..tasks).map(|_| None).collect(),
            unclear: Vec::new(),
        };
        let mut rows: Vec<_> = self.pupils.into_iter().map(row).collect();
        for (job, marked) in self.jobs.iter().zip(results) {
            rows[job.pupil].cells[job.task] = Some(marked);
        }
        let mut ownerless = Vec::new();
        for unclear in self.unclear {
            match unclear.pupil {
                Some(pupil) => rows[pupil].unclear.push(unclear),
                None => ownerless.push(unclear),
            }
        }
        // The class list keeps the teacher's order.
        rows[self.homework.class.len()..].sort_by_cached_key(|row| alphabetical(&row.pupil.name));
        self.skipped
            .sort_by_cached_key(|skipped| alphabetical(&skipped.name));
        Register::new(self.homework, rows, ownerless, self.skipped)
    }
}
