//! Finds a file's homework and its pupil. What is not sure is left for the teacher.

use std::path::Path;

use crate::base::diagnostic::SourceResult;
use crate::base::russian::quote;
use crate::teaching::files;
use crate::teaching::homework::Homework;
use crate::teaching::homework::answers::{self, AnswersFile};
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::journal::Journal;
use crate::teaching::journal::records::{Assignment, Pupil, ReturnedKind, StoredFile, within};
use crate::teaching::marking::{Handed, Heading, NameMatch, Sender};

/// Why a file has no place, and the ids of those to offer first.
#[derive(Default)]
pub struct Unplaced {
    pub question: String,
    pub likely: Vec<String>,
}

fn unplaced(question: impl Into<String>) -> Unplaced {
    Unplaced {
        question: question.into(),
        likely: Vec::new(),
    }
}

/// The pupils who may have sent a file for one homework.
pub struct Roster {
    homework: Homework,
    ids: Vec<String>,
    /// Their present names, and then the ones that they had before.
    rolls: Vec<Vec<String>>,
}

impl Roster {
    fn sender_among(&self, names: &[String], file: &StoredFile) -> Sender {
        if file.kind == ReturnedKind::Other {
            return Sender::of_other(&self.homework, names, &file.name);
        }
        let handed = Handed {
            name: file.name.clone(),
            bytes: file.bytes(),
            given: None,
        };
        Sender::of_answer(&self.homework, names, handed)
    }

    pub fn is_nobodys(&self, file: &StoredFile) -> bool {
        self.sender_among(&self.rolls[0], file) == Sender::Nobody
    }

    fn sure_sender(&self, file: &StoredFile) -> Option<&String> {
        self.rolls
            .iter()
            .find_map(|names| match self.sender_among(names, file) {
                Sender::Listed(index) => self.ids.get(index),
                _ => None,
            })
    }
}

impl StoredFile {
    pub fn program(&self) -> Option<String> {
        let bytes = self
            .bytes()
            .ok()
            .filter(|_| self.kind == ReturnedKind::Program)?;
        let source = files::program(Path::new(&self.name), &bytes, None).ok()?;
        Some(source.text().to_owned())
    }
}

impl Journal {
    pub(super) fn roster(&self, id: &str) -> SourceResult<Roster> {
        let assignment = self.assignment(id)?;
        let mut pupils = self.pupils_of(&assignment.class);
        pupils.retain(|(pupil, _)| !self.has_left(pupil) || self.seats.has(&within(id, &[pupil])));
        let renames = pupils.iter().map(|(_, pupil)| pupil.former_names.len());
        let roll = |back: usize| {
            let name = |pupil: &Pupil| {
                let former = pupil.former_names.iter().take(back).next_back();
                former.unwrap_or(&pupil.name).clone()
            };
            pupils.iter().map(|(_, pupil)| name(pupil)).collect()
        };
        Ok(Roster {
            homework: assignment.homework(id, Vec::new())?,
            ids: pupils.iter().map(|(id, _)| id.to_string()).collect(),
            rolls: (0..=renames.max().unwrap_or(0)).map(roll).collect(),
        })
    }

    /// Writes down the pupil of each file of a homework whose pupil has become sure.
    pub(in crate::teaching::journal) fn recognise_senders(&mut self, id: &str) {
        let Ok(assignment) = self.assignment(id) else {
            return;
        };
        let mut files = self.files_of(id);
        files.retain(|(file, _)| self.sender_of(file, Some(&assignment.class)).is_none());
        if files.is_empty() {
            return;
        }
        let Ok(roster) = self.roster(id) else { return };
        let recognised = |(file, stored): (&str, &StoredFile)| {
            let sender = Some(roster.sure_sender(stored)?.clone());
            Some((
                file.to_owned(),
                StoredFile {
                    sender,
                    ..stored.clone()
                },
            ))
        };
        for (file, stored) in Vec::from_iter(files.into_iter().filter_map(recognised)) {
            self.put(&file, stored);
        }
    }

    /// The pupils of a class whom a signature may stand for, and whether it is sure.
    fn signed_in(&self, class: &str, signature: &str) -> (Vec<String>, bool) {
        let pupils = self.pupils_of(class);
        let names = Vec::from_iter(pupils.iter().map(|(_, pupil)| pupil.name.clone()));
        let NameMatch { is_sure, found } = NameMatch::find(signature, &names);
        let found = pupils
            .iter()
            .filter(|(_, pupil)| found.contains(&pupil.name));
        (found.map(|(id, _)| id.to_string()).collect(), is_sure)
    }

    /// Gives a pupil's id for a file of progress, and a homework's for any other.
    /// `shown` is the homework on the screen.
    pub(in crate::teaching::journal) fn route(
        &self,
        file: &StoredFile,
        shown: Option<&str>,
    ) -> Result<String, Unplaced> {
        let bytes = file.bytes().unwrap_or_default();
        if file.kind == ReturnedKind::Progress {
            let signature = ProgressFile::read(&bytes).map(|file| file.pupil);
            return self.route_progress(&signature.unwrap_or_default());
        }
        if let Some(answers) = AnswersFile::read(&bytes) {
            return self.route_answers(&answers, shown);
        }
        let heading = file.program().and_then(|text| Heading::find(&text));
        match (heading.and_then(|heading| heading.homework), shown) {
            (Some(id), _) if self.assignment(&id.to_string()).is_ok() => Ok(id.to_string()),
            (Some(_), _) => Err(unplaced("это заготовка из работы, которой нет в журнале")),
            (None, Some(shown)) if self.assignment(shown).is_ok() => Ok(shown.into()),
            _ if file.kind == ReturnedKind::Answers => Err(unplaced(answers::UNREADABLE)),
            _ => Err(unplaced("не понять, к какой работе относится этот файл")),
        }
    }

    fn route_progress(&self, signature: &str) -> Result<String, Unplaced> {
        let mut sure = Vec::new();
        let mut likely = Vec::new();
        for (class, _) in self.classes.iter() {
            let (found, is_sure) = self.signed_in(class, signature);
            sure.extend(found.iter().filter(|_| is_sure).cloned());
            likely.extend(found);
        }
        match &sure[..] {
            [only] => Ok(only.clone()),
            _ => Err(Unplaced {
                question: format!(
                    "это успехи в уроках; не понять, кто такой {}",
                    quote(signature)
                ),
                likely,
            }),
        }
    }

    fn route_answers(&self, file: &AnswersFile, shown: Option<&str>) -> Result<String, Unplaced> {
        let subject = format!(
            "это ответы ученика {} к работе {}",
            quote(&file.pupil),
            quote(&file.homework)
        );
        let has_tasks = |assignment: &Assignment| {
            let mut answers = file.answers.iter();
            answers.all(|answer| assignment.task_index(&answer.task).is_some())
        };
        let mut alike: Vec<_> = self.assignments().collect();
        alike.retain(|(_, own)| file.is_for(None, &own.title) && has_tasks(own));

        // The release's files have no id. Such a one needs its title, its tasks and its pupil to agree.
        let is_pupils = |own: &Assignment| {
            self.pupils_of(&own.class).is_empty() || self.signed_in(&own.class, &file.pupil).1
        };
        let fitting = || {
            alike
                .iter()
                .filter(|(_, own)| is_pupils(own))
                .map(|(id, _)| *id)
        };
        let found = match &file.id {
            Some(id) => Some(id.to_string()).filter(|id| self.assignment(id).is_ok()),
            None => match Vec::from_iter(fitting())[..] {
                [only] => Some(only.to_owned()),
                [] => shown
                    .filter(|&shown| alike.iter().any(|(id, _)| *id == shown))
                    .map(str::to_owned),
                ref several => shown
                    .filter(|shown| several.contains(shown))
                    .map(str::to_owned),
            },
        };
        found.ok_or_else(|| Unplaced {
            question: match file.id.is_some() || alike.is_empty() {
                true => format!("{subject}, а её нет в журнале"),
                false => format!("{subject}, но не понять, к какой именно"),
            },
            likely: alike.iter().map(|(id, _)| id.to_string()).collect(),
        })
    }

    /// The files that have no homework, and those of progress that have no pupil.
    pub(in crate::teaching::journal) fn strays(&self) -> Vec<(&str, &StoredFile)> {
        let is_stray = |(id, file): &(&str, &StoredFile)| match file.kind {
            ReturnedKind::Progress => self.sender_of(id, None).is_none(),
            _ => self.homework_of(id).is_none(),
        };
        self.files.iter().filter(is_stray).collect()
    }

    /// A file may have come before its homework or its pupil.
    pub(in crate::teaching::journal) fn place_strays(&mut self) {
        let placed = |(id, file): (&str, &StoredFile)| {
            let place = self.route(file, None).ok()?;
            Some((id.to_owned(), file.clone().placed_at(place)))
        };
        for (id, file) in Vec::from_iter(self.strays().into_iter().filter_map(placed)) {
            self.put(&id, file);
        }
    }
}

impl StoredFile {
    /// `place` is what [`Journal::route`] gives.
    pub fn placed_at(mut self, place: String) -> Self {
        match self.kind {
            ReturnedKind::Progress => self.sender = Some(place),
            _ => self.homework = Some(place),
        }
        self
    }
}
