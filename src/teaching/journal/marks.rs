//! Marks what is new, keeps the results, and makes a register of those and of the teacher's decisions.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::collected::Collected;
use super::records::{KeptMark, Marks, RowSummary, Standing, Summary, unlisted_id, within};
use super::store::Table;
use super::{Journal, progress};
use crate::base::diagnostic::Rejection;
use crate::base::json;
use crate::base::russian::sentence;
use crate::base::sliced::cut;
use crate::teaching::marking::{Marked, Marking, Outcome, Reach, Register, Review, Row, Work};

/// A homework's marks are one record, and writing it after each answer would take quadratic time.
/// So it is written whenever it has grown by one part in this many.
const KEEPING_PARTS: usize = 100;

pub type KeptMarks = BTreeMap<String, KeptMark>;

impl KeptMark {
    fn of(marked: Marked) -> Self {
        Self {
            score: marked.score,
            reason: marked.reason,
            cause: marked.cause,
            solves_instead: marked.solves_instead,
        }
    }

    pub fn marked(&self, collected: &Collected) -> Marked {
        let tasks = collected.homework.items.len();
        Marked {
            score: self.score,
            reason: self.reason.clone(),
            cause: self.cause.clone(),
            solves_instead: self.solves_instead.filter(|&task| task < tasks),
            ..Marked::default()
        }
    }
}

/// What is kept of a work's mark, with its program.
pub fn recall(collected: &Collected, kept: Option<&KeptMark>, work: &Work) -> Marked {
    Marked {
        source: work.answer.source.clone().ok(),
        ..kept.map_or_else(Marked::waiting, |kept| kept.marked(collected))
    }
}

/// Of the programs that count in these cells.
pub fn answers_fingerprint(cells: &[Option<Marked>]) -> String {
    let versions = cells.iter().flatten().flat_map(|marked| &marked.versions);
    let counted = versions.filter(|version| version.counts);
    let texts = counted.map(|version| version.source.as_ref().map(|source| source.text()));
    json::fingerprint(&Vec::from_iter(texts))
}

/// On one line.
pub fn in_words(rejection: &Rejection) -> String {
    let first = rejection.diagnostics.first();
    let phrases = first
        .into_iter()
        .flat_map(|first| [Some(&first.message), first.hint.as_ref()]);
    Vec::from_iter(phrases.flatten().map(|phrase| sentence(phrase))).join(" ")
}

/// A row of a register, as the teacher's decisions name it.
pub struct RowKey<'c> {
    pub collected: &'c Collected,
    pub id: String,
    name: String,
}

impl<'c> RowKey<'c> {
    pub fn new(collected: &'c Collected, index: usize, row: &Row) -> Self {
        Self {
            collected,
            id: collected.row_id(index, &row.pupil.name),
            name: row.pupil.name.clone(),
        }
    }

    /// What was decided before the pupil's name got into the class list still holds.
    pub fn decision<'t, T>(&self, table: &'t Table<T>, task: Option<usize>) -> Option<&'t T> {
        let task = task.map(|task| self.collected.assignment.tasks[task].key());
        let find = |row: &str| table.get(&decision_id(&self.collected.id, row, task.as_deref()));
        find(&self.id).or_else(|| find(&unlisted_id(&self.name)))
    }
}

pub fn decision_id(homework: &str, row: &str, task: Option<&str>) -> String {
    within(homework, &[row, task.unwrap_or_default()])
}

impl Journal {
    pub(super) fn kept_marks(&self, collected: &Collected) -> KeptMarks {
        let tasks = collected.assignment.tasks_fingerprint();
        let marks = self.marks.get(&collected.id);
        let marks = marks.filter(|marks| marks.tasks == tasks);
        marks.map(|marks| marks.kept.clone()).unwrap_or_default()
    }

    /// It judges nothing: an answer with no kept mark waits.
    pub(super) fn register<'c>(&self, collected: &'c Collected) -> Register<'c> {
        let kept = self.kept_marks(collected);
        let marking = collected.marking();
        let result = |work: &Work| recall(collected, kept.get(&marking.key(work)), work);
        let jobs = marking.jobs.iter();
        let outcomes =
            jobs.map(|job| marking.sum_up(job, job.tried().iter().map(result).collect()));
        let outcomes = outcomes.collect();
        self.reviewed(collected, marking, outcomes)
    }

    pub(super) fn reviewed<'c>(
        &self,
        collected: &'c Collected,
        marking: Marking<'c>,
        outcomes: Vec<Outcome>,
    ) -> Register<'c> {
        let mut register = marking.finish(outcomes);
        for (index, row) in register.rows.iter_mut().enumerate() {
            row.review = self.review(&RowKey::new(collected, index, row));
        }
        register
    }

    fn review(&self, row: &RowKey) -> Review {
        let comment = |task| {
            let text = &row.decision(&self.comments, task)?.text;
            (!text.is_empty()).then(|| text.clone())
        };
        let mut review = Review {
            grade: row.decision(&self.grades, None).and_then(|own| own.grade),
            comment: comment(None),
            ..Review::default()
        };
        for (task, item) in row.collected.homework.items.iter().enumerate() {
            let given = row.decision(&self.points, Some(task));
            if let Some(points) = given.and_then(|given| given.points) {
                // The task may have become cheaper since.
                review.points.insert(task, points.min(item.points.into()));
            }
            let own = comment(Some(task)).map(|text| (task, text));
            review.comments.extend(own);
        }
        review
    }

    pub(super) fn summarise(&self, collected: &Collected) -> Summary {
        let register = self.register(collected);
        let summary = |(index, row): (usize, &Row)| RowSummary {
            id: collected.row_id(index, &row.pupil.name),
            name: row.pupil.name.clone(),
            grade: match register.grade(row) {
                Some(grade) => Standing::Graded(grade),
                None if row.is_waiting() => Standing::Waiting,
                None if row.has_own_file() => Standing::InQuestion,
                None if row.has_handed_in() => Standing::MaybeAbsent,
                None => Standing::Absent,
            },
            is_changed: row.review.grade.is_some() || !row.review.points.is_empty(),
            percents: percents(&register, row),
        };
        Summary {
            rows: register.rows.iter().enumerate().map(summary).collect(),
            questions: count_questions(&register),
        }
    }

    /// For each homework, the fingerprint of all the records on which its summary depends.
    fn inputs(&self) -> BTreeMap<&str, String> {
        let mut sums = HashMap::<_, u64>::new();
        let mut add = |owner, sum: u64| {
            let total = sums.entry(owner).or_default();
            *total = total.wrapping_add(sum);
        };
        for (id, pupil) in self.pupils.iter() {
            add(Some(pupil.class.as_str()), self.pupils.sum(id));
        }
        for (id, _) in self.files.iter() {
            add(
                self.homework_of(id),
                self.files.sum(id) ^ self.placements.sum(id),
            );
        }
        let mut inputs = BTreeMap::new();
        for (id, assignment) in self.assignments() {
            let own = within(id, &[]);
            let parts = [
                self.homeworks.sum(id),
                self.seats.sum_under(&own),
                self.choices.sum_under(&own),
                self.points.sum_under(&own),
                self.grades.sum_under(&own),
            ];
            let [pupils, files] = [&assignment.class, id].map(|owner| sums.get(&Some(owner)));
            inputs.insert(id, json::fingerprint(&(parts, pupils, files)));
        }
        inputs
    }

    /// The homeworks whose summaries are out of date, with the fingerprints that they should have.
    pub(super) fn stale(&self) -> BTreeMap<String, String> {
        let mut all = self.inputs();
        all.retain(|id, inputs| self.marks.get(id).is_none_or(|own| own.inputs != *inputs));
        all.into_iter()
            .map(|(id, inputs)| (id.into(), inputs))
            .collect()
    }
}

fn percents(register: &Register, row: &Row) -> Vec<Option<u8>> {
    let percent = |task: usize| {
        let most = f64::from(register.homework.items[task].points);
        Some((100.0 * register.points_for(row, task)? / most).round() as u8)
    };
    (0..row.cells.len()).map(percent).collect()
}

/// The files with no sure place, and the answers that the check cannot settle.
fn count_questions(register: &Register) -> usize {
    let doubts = register.doubts.iter();
    let doubts = doubts.filter(|doubt| doubt.reach != Reach::Beside);
    let files: HashSet<_> = doubts.map(|doubt| &doubt.file).collect();
    let is_open = |marked: &&Marked| {
        marked.needs_a_look() && marked.points().is_none() && !files.contains(&marked.file)
    };
    let open_in = |row: &Row| {
        let results = (0..row.cells.len()).filter_map(|task| row.unreviewed(task));
        results.filter(is_open).count()
    };
    // A name that only a file in question bears is the same question.
    let is_asked = |row: &Row| {
        let mut cells = row.cells.iter().flatten();
        cells.any(|marked| files.contains(&marked.file))
    };
    let rows = register.rows.iter();
    let unlisted = rows.filter(|row| row.pupil.note.is_some() && !is_asked(row));
    files.len() + unlisted.count() + register.rows.iter().map(open_in).sum::<usize>()
}

/// Brings all summaries up to date, and judges only answers that have no kept mark.
///
/// `on_progress` gets how many answers of one homework are judged, and of how many. The journal
/// may be edited between two slices, and what is judged by then is in it, all but the last 1%.
pub async fn mark(journal: &RefCell<Journal>, on_progress: &impl Fn(usize, usize)) {
    // A summary that cannot be written, as in a forged file, must not keep us here.
    let mut tried = HashSet::new();
    loop {
        let mut stale = journal.borrow().stale().into_iter();
        let Some((id, _)) = stale.find(|state| tried.insert(state.clone())) else {
            break;
        };
        mark_homework(journal, &id, on_progress).await;
        cut().await;
    }
    progress::judge(journal, on_progress).await;
}

async fn mark_homework(journal: &RefCell<Journal>, id: &str, on_progress: &impl Fn(usize, usize)) {
    journal.borrow_mut().recognise_senders(id);
    let inputs = journal.borrow().inputs().remove(id).unwrap_or_default();
    let collected = journal.borrow().collect(id);
    let mut marks = journal.borrow().marks.get(id).cloned().unwrap_or_default();
    let keep = |marks: &Marks| {
        let mut journal = journal.borrow_mut();
        if journal.homeworks.has(id) {
            journal.put(id, marks.clone());
        }
    };
    let collected = match collected {
        Ok(collected) => collected,
        Err(fault) => {
            marks.fault = Some(in_words(&fault));
            return keep(&Marks { inputs, ..marks });
        }
    };

    let mut marking = collected.marking();
    marking.corrects = false;
    let works = marking.jobs.iter().flat_map(|job| &job.works);
    let mut works: Vec<_> = works.map(|work| (marking.key(work), work)).collect();
    let present: HashSet<_> = works.iter().map(|(key, _)| key.clone()).collect();
    marks.kept = journal.borrow().kept_marks(&collected);
    marks.kept.retain(|key, _| present.contains(key));
    marks.tasks = collected.assignment.tasks_fingerprint();
    marks.fault = None;
    let mut seen = HashSet::new();
    works.retain(|(key, _)| !marks.kept.contains_key(key) && seen.insert(key.clone()));

    let mut unkept = 0;
    for (done, (key, work)) in works.iter().enumerate() {
        on_progress(done, works.len());
        cut().await;
        match marking.mark_work(work) {
            Ok(marked) => {
                marks.kept.insert(key.clone(), KeptMark::of(marked));
                unkept += 1;
            }
            Err(fault) => {
                let number = work.answer.task + 1;
                marks.fault = Some(format!("Задача {number}. {}", in_words(&fault)));
            }
        }
        if unkept * KEEPING_PARTS > marks.kept.len() {
            keep(&marks);
            unkept = 0;
        }
    }
    keep(&marks);
    marks.summary = journal.borrow().summarise(&collected);
    keep(&Marks { inputs, ..marks });
}
