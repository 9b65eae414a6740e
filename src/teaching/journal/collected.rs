//! One homework with all that has come back for it, in the form that `marking` takes.

use std::collections::{HashMap, HashSet};

use super::Journal;
use super::records::{Assignment, ReturnedKind, StoredFile, unlisted_id, within};
use crate::actors;
use crate::base::diagnostic::SourceResult;
use crate::base::json;
use crate::teaching::homework::{Homework, HomeworkId, Listed, Plan, Scale};
use crate::teaching::marking::{Given, Handed, Inbox, Marking, Register, reason_to_skip};
use crate::teaching::task::JudgeOptions;

/// For one task.
pub const MOST_POINTS: u32 = 100;

/// It borrows nothing, so the journal can be edited while it is being marked.
pub struct Collected {
    pub id: String,
    pub assignment: Assignment,
    pub homework: Homework,
    /// Those of the homework's class list, in its order.
    pupils: Vec<Attendee>,
    pub files: Vec<CollectedFile>,
}

struct Attendee {
    id: String,
    /// One who came later has no variant, but may hand in a work.
    has_seat: bool,
}

pub struct CollectedFile {
    pub id: String,
    pub stored: StoredFile,
    pub given: Given,
}

impl Assignment {
    /// Its numbers are brought within their limits, since anyone can write a journal's file.
    pub fn plan(&self, id: &str, class: Vec<Listed>) -> Plan {
        let variants = self.variants.clamp(1, self.last_variant());
        let listed = |pupil: Listed| Listed {
            variant: pupil.variant.clamp(1, self.last_variant()),
            ..pupil
        };
        let tasks = self.tasks.iter();
        let tasks = tasks.map(|task| (task.name.clone(), task.points.clamp(1, MOST_POINTS)));
        Plan {
            id: HomeworkId::read(id).filter(|_| self.is_handed_out),
            tasks: tasks.collect(),
            scale: Scale::new(self.scale).unwrap_or_default(),
            variants,
            class: class.into_iter().map(listed).collect(),
            settings: self.settings,
            secret: self.secret.clone(),
            ..Plan::new(&self.title, &[])
        }
    }

    pub fn homework(&self, id: &str, class: Vec<Listed>) -> SourceResult<Homework> {
        Homework::new(self.plan(id, class), |name| {
            let task = self.tasks.iter().find(|task| task.name == name);
            task.ok_or_else(super::gone)?.read()
        })
    }

    /// Of all that an answer's mark depends on.
    pub fn tasks_fingerprint(&self) -> String {
        let mut texts = Vec::from_iter(self.tasks.iter().map(|task| task.text.clone()));
        texts.extend(self.secret.as_ref().map(|secret| Some(secret.to_string())));
        json::fingerprint(&(texts, self.variants))
    }
}

/// The name, with a number where an earlier file has the same.
fn label(name: &str, taken: &mut HashSet<String>) -> String {
    let mut label = name.to_owned();
    let mut number = 1;
    while !taken.insert(label.clone()) {
        number += 1;
        label = format!("{name} ({number}-й)");
    }
    label
}

impl Journal {
    pub(super) fn collect(&self, id: &str) -> SourceResult<Collected> {
        let assignment = self.assignment(id)?;
        let stored = self.files_of(id);
        let sender = |file: &str| self.sender_of(file, Some(&assignment.class));
        let senders: HashSet<_> = stored.iter().filter_map(|(id, _)| sender(id)).collect();

        let mut class = Vec::new();
        let mut pupils = Vec::new();
        for (pupil, record) in self.pupils_of(&assignment.class) {
            let seat = self.seats.get(&within(id, &[pupil]));
            if seat.is_some() || senders.contains(pupil) {
                class.push(Listed {
                    name: record.name.clone(),
                    variant: seat.map_or(1, |seat| seat.variant),
                });
                pupils.push(Attendee {
                    id: pupil.into(),
                    has_seat: seat.is_some(),
                });
            }
        }

        let mut chosen = self.chosen_tasks(id, assignment);
        let mut labels = HashSet::new();
        let mut first_arrivals = HashMap::new();
        let mut files = Vec::new();
        for (file, stored) in stored {
            let placement = self.placements.get(file).cloned().unwrap_or_default();
            let pupil = sender(file);
            // An old file that comes again in another folder is no later for that.
            let same = (pupil, stored.name.rsplit('/').next(), &stored.content);
            let given = Given {
                label: label(&stored.name, &mut labels),
                pupil: pupils.iter().position(|own| Some(&*own.id) == pupil),
                task: placement.task.and_then(|key| assignment.task_index(&key)),
                is_pupil_settled: placement.pupil.is_some(),
                chosen_for: chosen.remove(file).unwrap_or_default(),
                arrived: *first_arrivals.entry(same).or_insert(stored.arrived),
            };
            files.push(CollectedFile {
                id: file.into(),
                stored: stored.clone(),
                given,
            });
        }
        Ok(Collected {
            id: id.into(),
            assignment: assignment.clone(),
            homework: assignment.homework(id, class)?,
            pupils,
            files,
        })
    }

    /// For each file, the tasks in which the teacher has chosen it.
    fn chosen_tasks(&self, id: &str, assignment: &Assignment) -> HashMap<&str, Vec<usize>> {
        let mut chosen = HashMap::<_, Vec<_>>::new();
        for (place, choice) in self.choices.under(within(id, &[])) {
            let key = place.rsplit('/').next().unwrap_or_default();
            if let Some(file) = &choice.file {
                let tasks = chosen.entry(file.as_str()).or_default();
                tasks.extend(assignment.task_index(key));
            }
        }
        chosen
    }
}

impl Collected {
    pub fn marking(&self) -> Marking<'_> {
        let mut inbox = Inbox::default();
        for CollectedFile { stored, given, .. } in &self.files {
            let reason = reason_to_skip(&stored.name, &[], false);
            match reason.filter(|_| stored.kind == ReturnedKind::Other) {
                Some(reason) => inbox.skip(&stored.name, reason),
                None => inbox.files.push(Handed {
                    name: stored.name.clone(),
                    bytes: stored.bytes(),
                    given: Some(given.clone()),
                }),
            }
        }
        let options = JudgeOptions::default();
        let mut marking = Marking::new(&self.homework, inbox, actors::dialect(), None, options);
        for (pupil, attendee) in marking.pupils.iter_mut().zip(&self.pupils) {
            pupil.variant.take_if(|_| !attendee.has_seat);
        }
        marking
    }

    /// `row` is an index of the register.
    pub fn pupil_id(&self, row: usize) -> Option<&str> {
        self.pupils.get(row).map(|pupil| pupil.id.as_str())
    }

    pub fn row_id(&self, row: usize, name: &str) -> String {
        self.pupil_id(row)
            .map_or_else(|| unlisted_id(name), str::to_owned)
    }

    pub fn find_row(&self, register: &Register, id: &str) -> SourceResult<usize> {
        let mut rows = register.rows.iter().enumerate();
        rows.position(|(index, row)| self.row_id(index, &row.pupil.name) == id)
            .ok_or_else(super::gone)
    }

    pub fn file_labelled(&self, label: &str) -> Option<&CollectedFile> {
        self.files.iter().find(|file| file.given.label == label)
    }
}
