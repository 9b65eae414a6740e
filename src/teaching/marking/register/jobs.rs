//! Marks the sorted works. Each place in the register is one job, which an app may run on any thread.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::doubt::{Doubt, Reach, Whose};
use super::versions::{Job, Version};
use super::{Marked, Pupil, Register, Review, Row};
use crate::base::diagnostic::SourceResult;
use crate::base::json;
use crate::base::russian::alphabetical;
use crate::base::source::{Encoding, Source};
use crate::language::Dialect;
use crate::teaching::homework::Homework;
use crate::teaching::marking::identify::{Reader, Sorted, Work};
use crate::teaching::marking::inbox::{Inbox, Skipped};
use crate::teaching::task::{Family, Judge, JudgeOptions};

/// What a job has found.
pub struct Outcome {
    marked: Marked,
    /// About files that solve other tasks.
    doubts: Vec<Doubt>,
}

pub struct Marking<'h> {
    homework: &'h Homework,
    dialect: Dialect,
    options: JudgeOptions,
    /// For each task and each version of it. One is made when it is first needed.
    families: Vec<Vec<OnceLock<SourceResult<Family<'h>>>>>,
    /// Whether a wrong answer gets an edit that mends it. Only the HTML pages show that.
    pub corrects: bool,
    pub pupils: Vec<Pupil>,
    doubts: Vec<Doubt>,
    skipped: Vec<Skipped>,
    pub jobs: Vec<Job>,
}

fn misplaced(work: &Work, solved: usize) -> String {
    let named = work.answer.task + 1;
    format!("сдано как задача {named}, но решает задачу {}", solved + 1)
}

impl<'h> Marking<'h> {
    pub fn new(
        homework: &'h Homework,
        inbox: Inbox,
        dialect: Dialect,
        encoding: Option<Encoding>,
        options: JudgeOptions,
    ) -> Self {
        let reader = Reader::new(homework, inbox.root, encoding);
        let answers = inbox.files.into_iter().map(|file| reader.read(file));
        let others = inbox.skipped.iter().filter(|file| !file.is_litter());
        let others = others.filter_map(|file| reader.read_skipped(&file.name, file.reason));
        let sorted = Sorted::new(homework, answers.chain(others));
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for work in sorted.works {
            places
                .entry((work.answer.task, work.pupil))
                .or_default()
                .push(work);
        }
        let mut skipped = inbox.skipped;
        skipped.extend(sorted.skipped);
        let mut jobs = Vec::new();
        for ((task, pupil), works) in places {
            jobs.push(Job::new(homework, pupil, task, works, &mut skipped));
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
            corrects: true,
            pupils: sorted.pupils,
            doubts: sorted.doubts,
            skipped,
            jobs,
        }
    }

    fn family(&self, task: usize, variant: usize) -> SourceResult<&Family<'h>> {
        let item = &self.homework.items[task];
        let version = item.version_for(variant);
        let family = self.families[task][version]
            .get_or_init(|| Family::of(&item.versions[version], self.options));
        family.as_ref().map_err(Clone::clone)
    }

    fn judge(&self, task: usize, variant: usize, source: &Source) -> SourceResult<Marked> {
        let item = &self.homework.items[task];
        if let Some(verdict) = item.task_for(variant).mark_typed(source) {
            return Ok(Marked::of_typed(&verdict?, source));
        }
        let analyze = || item.task_for(variant).analyze(source, self.dialect);
        let marked = match analyze() {
            Ok(analysis) => Marked::of(analysis, self.family(task, variant)?, self.corrects)?,
            // One broken task of a course does not keep the others from being marked.
            Err(rejection) => return Ok(Marked::refused(*rejection)),
        };
        let withdrawn = item.withdrawn.get(&item.version_for(variant));
        let Some(turned) = withdrawn.filter(|_| !marked.is_full()) else {
            return Ok(marked);
        };
        // The pupil may hold an earlier handout, so the better result counts. A question may
        // turn out to be anything, and yields only to the full mark.
        let family = Family::of(turned, self.options)?;
        let earlier = Marked::of(analyze()?, &family, self.corrects)?;
        let rank = |own: &Marked| (own.is_full(), own.points().is_none(), own.points());
        Ok(std::cmp::max_by_key(earlier, marked, rank))
    }

    /// Another task of the homework, or another variant of its own, in which this work has no fault.
    fn solved_instead(&self, work: &Work) -> Option<(usize, usize)> {
        // A workbook keeps each program under its own task.
        if self.homework.is_course {
            return None;
        }
        let own = work.answer.task;
        let item = &self.homework.items[own];
        let source = work.answer.source.as_ref().ok()?;
        let program = item.versions[0]
            .analyze(source, self.dialect)
            .ok()?
            .program?;
        let mut places = Vec::new();
        for task in (0..self.homework.items.len()).filter(|&task| task != own) {
            places.extend(
                self.variants_of(work, task)
                    .into_iter()
                    .map(|variant| (task, variant)),
            );
        }
        let given = self.variants_of(work, own);
        let is_other = |&variant: &usize| {
            given
                .iter()
                .all(|&given| item.version_for(given) != item.version_for(variant))
        };
        places.extend(
            (1..=item.versions.len())
                .filter(is_other)
                .map(|variant| (own, variant)),
        );
        places.into_iter().find(|&(task, variant)| {
            let family = self.family(task, variant);
            let other = self.homework.items[task].task_for(variant);
            // A course's answer is compiled together with its own task's checker.
            let program = match other.packed().or(item.versions[0].packed()) {
                Some(_) => other
                    .analyze(source, self.dialect)
                    .ok()
                    .and_then(|own| own.program),
                None => Some(program.clone()),
            };
            let judged = family.ok().zip(program);
            judged.is_some_and(|(family, program)| Judge::new(&program, family).finds_no_fault())
        })
    }

    /// The variants that a work may be of, without those that give the same task.
    fn variants_of(&self, work: &Work, task: usize) -> Vec<usize> {
        let all = 1..=self.homework.variants;
        let named = work.answer.variant.filter(|variant| all.contains(variant));
        let mut variants: Vec<_> = self.pupils[work.pupil]
            .variant
            .into_iter()
            .chain(named)
            .collect();
        let item = &self.homework.items[task];
        if variants.is_empty() {
            variants.extend(1..=item.versions.len());
        }
        variants.dedup_by_key(|variant| item.version_for(*variant));
        variants
    }

    /// The same for works of one homework that must get the same mark.
    pub fn key(&self, work: &Work) -> String {
        let answer = &work.answer;
        let facts = (
            (answer.task, answer.is_task_settled, &answer.caveat),
            (self.pupils[work.pupil].variant, answer.variant),
            answer.source.as_ref().map(Source::text),
        );
        json::fingerprint(&facts)
    }

    /// A wrong answer gets its mark only where it is surely meant for this task.
    pub fn mark_work(&self, work: &Work) -> SourceResult<Marked> {
        let mut marked = self.mark_in_its_variant(work)?;
        if !marked.is_wrong() || work.answer.is_task_settled {
            return Ok(marked);
        }
        let solved = self.solved_instead(work);
        if let Some((_, variant)) = solved.filter(|&(task, _)| task == work.answer.task) {
            let note = format!("это решение варианта {variant}, а задан был другой; ");
            marked.reason.insert_str(0, &note);
        }
        if let Some((task, _)) = solved.filter(|&(task, _)| task != work.answer.task) {
            marked.withhold(&misplaced(work, task));
            marked.solves_instead = Some(task);
        } else if let Some(caveat) = &work.answer.caveat {
            marked.withhold(caveat);
        }
        Ok(marked)
    }

    fn mark_in_its_variant(&self, work: &Work) -> SourceResult<Marked> {
        let source = match &work.answer.source {
            Ok(source) => source,
            Err(reason) => return Ok(Marked::for_teacher(reason)),
        };
        let variants = self.variants_of(work, work.answer.task);
        let results = variants
            .iter()
            .map(|&variant| self.judge(work.answer.task, variant, source));
        let mut results = results.collect::<SourceResult<Vec<_>>>()?;
        let is_settled = results
            .iter()
            .all(|marked| marked.points() == results[0].points());
        if is_settled {
            return Ok(results.swap_remove(0));
        }
        let doubt = match (self.pupils[work.pupil].variant, work.answer.variant) {
            (Some(listed), Some(named)) => {
                format!("по списку вариант {listed}, а в работе указан {named}")
            }
            _ => "вариант не указан".into(),
        };
        let marks = variants
            .iter()
            .zip(&results)
            .map(|(variant, marked)| format!("для варианта {variant} — {}", marked.in_brief()));
        let reason = format!("{doubt}; {}", marks.collect::<Vec<_>>().join(", "));
        Ok(Marked {
            source: Some(source.clone()),
            ..Marked::for_teacher(&reason)
        })
    }

    /// Fails only by a task's own fault.
    pub fn mark(&self, job: &Job) -> SourceResult<Outcome> {
        let results = job.tried().iter().map(|work| self.mark_work(work));
        Ok(self.sum_up(job, results.collect::<SourceResult<_>>()?))
    }

    /// `results` are those of the job's tried works, in their order.
    pub fn sum_up(&self, job: &Job, mut results: Vec<Marked>) -> Outcome {
        let works = job.tried();
        let doubt = |(work, marked): (&Work, &Marked)| {
            let task = marked.solves_instead?;
            Some(Doubt {
                file: work.file.clone(),
                reason: misplaced(work, task),
                whose: Whose::Own(work.pupil),
                tasks: vec![task],
                reach: Reach::Rival,
            })
        };
        let doubts = works.iter().zip(&results).filter_map(doubt).collect();
        let is_settled = works.len() == job.rivals
            && results
                .iter()
                .all(|marked| marked.points() == results[0].points());
        let marked = if results.iter().any(|marked| marked.is_waiting) {
            Marked::waiting()
        } else if is_settled {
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
        let version = |(index, work): (usize, &Work)| {
            Version::of(self.homework, work, self.key(work), index < job.rivals)
        };
        let marked = Marked {
            file: works[0].file.clone(),
            effort: works[0].answer.effort.clone(),
            versions: job.works.iter().enumerate().map(version).collect(),
            ..marked
        };
        Outcome { marked, doubts }
    }

    /// `results` are those of the jobs, in their order.
    pub fn finish(mut self, results: Vec<Outcome>) -> Register<'h> {
        let tasks = self.homework.items.len();
        let row = |pupil| Row {
            pupil,
            cells: (0..tasks).map(|_| None).collect(),
            unmarked: Vec::new(),
            review: Review::default(),
        };
        let mut rows: Vec<_> = self.pupils.into_iter().map(row).collect();
        for (job, outcome) in self.jobs.iter().zip(results) {
            rows[job.pupil].cells[job.task] = Some(outcome.marked);
            self.doubts.extend(outcome.doubts);
        }
        let mut doubts = Doubt::mark_cells(self.doubts, self.homework, &mut rows);
        // The class list keeps the teacher's order.
        let mut rows: Vec<_> = rows.into_iter().enumerate().collect();
        rows[self.homework.class.len()..]
            .sort_by_cached_key(|(_, row)| alphabetical(&row.pupil.name));
        let (order, rows): (Vec<_>, _) = rows.into_iter().unzip();
        Doubt::follow_rows(&mut doubts, &order);
        self.skipped
            .sort_by_cached_key(|skipped| alphabetical(&skipped.name));
        self.skipped
            .dedup_by(|a, b| a.name == b.name && a.reason == b.reason);
        Register::new(self.homework, rows, doubts, self.skipped)
    }
}
