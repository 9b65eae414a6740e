//! What the journal gives out for one homework: the handout, the reports and the pupils' feedback.

use std::cell::RefCell;

use serde::Deserialize;

use super::Journal;
use super::collected::Collected;
use super::marks::recall;
use super::records::within;
use crate::base::diagnostic::SourceResult;
use crate::base::sliced::cut;
use crate::teaching::files::File;
use crate::teaching::homework::{self, Homework, Listed};
use crate::teaching::marking::{Marked, Register};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ReportKind {
    Csv,
    Page,
    Feedback,
    /// Its own file.
    Homework,
    /// Of its tasks with a typed answer.
    Keys,
}

impl Journal {
    /// What the files of a homework are called after.
    pub fn homework_name(&self, id: &str) -> SourceResult<String> {
        let assignment = self.assignment(id)?;
        let class = self.class(&assignment.class)?;
        Ok(format!("{} {}", class.name, assignment.title))
    }

    /// Those to whom it is set, and who are still in the class.
    fn seated(&self, id: &str, class: &str) -> Vec<Listed> {
        let mut listed = Vec::new();
        for (pupil, record) in self.pupils_of(class) {
            let seat = self.seats.get(&within(id, &[pupil]));
            if let Some(seat) = seat.filter(|_| !self.has_left(pupil)) {
                listed.push(Listed {
                    name: record.name.clone(),
                    variant: seat.variant,
                });
            }
        }
        listed
    }

    /// Fixes the tasks and each pupil's variant, unless `make` refuses the homework.
    pub fn hand_out<T>(
        &mut self,
        id: &str,
        now: u64,
        make: impl FnOnce(&Homework) -> SourceResult<T>,
    ) -> SourceResult<T> {
        self.now = now;
        let mut assignment = self.assignment(id)?.clone();
        if !assignment.is_handed_out {
            assignment.tasks = self.renewed_tasks(&assignment);
            assignment.is_handed_out = true;
        }
        self.seat_pupils(id, &[])?;
        let homework = assignment.homework(id, self.seated(id, &assignment.class))?;
        let handout = make(&homework)?;
        self.fix(id, assignment);
        let seats = self.seats.under(within(id, &[]));
        for (place, seat) in Vec::from_iter(seats.map(|(id, seat)| (id.to_owned(), seat.clone()))) {
            self.fix(&place, seat);
        }
        Ok(handout)
    }

    /// Until it is handed out, its tasks follow their files.
    fn keys(&self, id: &str) -> SourceResult<String> {
        let mut assignment = self.assignment(id)?.clone();
        if !assignment.is_handed_out {
            assignment.tasks = self.renewed_tasks(&assignment);
        }
        homework::handout::keys(&assignment.homework(id, Vec::new())?)
    }

    fn homework_file(&self, id: &str) -> SourceResult<Vec<u8>> {
        let assignment = self.assignment(id)?;
        let plan = assignment.plan(id, self.seated(id, &assignment.class));
        Ok(plan.write().into_bytes())
    }
}

/// The kept marks, with the messages and the fields that only a run can give.
async fn with_details<'c>(
    journal: &RefCell<Journal>,
    collected: &'c Collected,
    on_progress: &impl Fn(usize, usize),
) -> SourceResult<Register<'c>> {
    let kept = journal.borrow().kept_marks(collected);
    let marking = collected.marking();
    let mut outcomes = Vec::new();
    for job in &marking.jobs {
        on_progress(outcomes.len(), marking.jobs.len());
        cut().await;
        let mut results = Vec::new();
        for work in job.tried() {
            let old = recall(collected, kept.get(&marking.key(work)), work);
            results.push(match old {
                _ if old.is_full() => old,
                _ if old.is_waiting => marking.mark_work(work)?,
                _ => Marked {
                    score: old.score,
                    reason: old.reason,
                    cause: old.cause,
                    solves_instead: old.solves_instead,
                    ..marking.mark_work(work)?
                },
            });
        }
        outcomes.push(marking.sum_up(job, results));
    }
    Ok(journal.borrow().reviewed(collected, marking, outcomes))
}

/// One file, or for feedback one for each pupil.
pub async fn report(
    journal: &RefCell<Journal>,
    id: &str,
    kind: ReportKind,
    on_progress: &impl Fn(usize, usize),
) -> SourceResult<Vec<File>> {
    let name = journal.borrow().homework_name(id)?;
    let file = |ending: &str, bytes| {
        let name = format!("{name}{ending}");
        vec![File { name, bytes }]
    };
    if kind == ReportKind::Homework {
        let ending = format!(".{}", homework::EXTENSION);
        return Ok(file(&ending, journal.borrow().homework_file(id)?));
    }
    if kind == ReportKind::Keys {
        let page = journal.borrow().keys(id)?;
        return Ok(file(" — ответы.html", page.into_bytes()));
    }
    super::mark(journal, on_progress).await;
    let collected = journal.borrow().collect(id)?;
    if kind == ReportKind::Csv {
        return Ok(file(".csv", journal.borrow().register(&collected).csv()));
    }
    let register = with_details(journal, &collected, on_progress).await?;
    Ok(match kind {
        ReportKind::Feedback => register.feedback(),
        _ => file(" — ведомость.html", register.page().into_bytes()),
    })
}
