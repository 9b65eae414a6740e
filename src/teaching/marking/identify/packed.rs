//! The files that hold several answers, each under its own task: the page's, and KuMir's workbooks.

use std::collections::BTreeSet;

use super::{Piece, Reader, Submission, in_words, unplaced};
use crate::base::diagnostic::Rejection;
use crate::base::limits;
use crate::base::russian::quote;
use crate::base::source::Source;
use crate::teaching::course::workbook::{self, Workbook};
use crate::teaching::homework::answers::{AnswersFile, SavedAnswer};
use crate::teaching::homework::{Plan, short_id};
use crate::teaching::marking::inbox::check_size;
use crate::teaching::task::Rung;

/// How a pupil worked on a task, by the clock of their own computer.
#[derive(Clone)]
pub struct Effort {
    pub started: u64,
    pub changed: Option<u64>,
    pub attempts: u32,
    pub hints: BTreeSet<Rung>,
    /// After the end of a test's timer.
    pub minutes_late: Option<u64>,
}

impl Reader<'_> {
    /// The task that has this id in a course, with a caveat if the workbook names another course.
    fn course_task(&self, course: &str, id: &str) -> Option<(usize, Option<String>)> {
        let items = self.homework.items.iter().enumerate();
        let places = items.filter_map(|(task, item)| Some((task, item.versions[0].course()?)));
        let places = places.filter(|(_, place)| place.id == id);
        let (task, place) = places.min_by_key(|(_, place)| place.file != course)?;
        // Whoever marks a whole course has said that the workbooks are its own.
        let is_own = self.homework.is_course || course.is_empty() || place.file == course;
        Some((
            task,
            (!is_own).then(|| format!("это тетрадь курса {}", quote(course))),
        ))
    }

    pub(super) fn workbook(&self, name: &str, bytes: Result<Vec<u8>, String>) -> Vec<Piece> {
        let read = |bytes: Vec<u8>| {
            let source = Source::from_bytes(name, &bytes, None);
            let both = || {
                Ok((
                    Workbook::read(&source)?.course,
                    workbook::programs(&source)?,
                ))
            };
            both().map_err(|rejection: Box<Rejection>| in_words(&rejection))
        };
        let (course, programs) = match bytes.and_then(read) {
            Ok(read) => read,
            Err(reason) => return vec![unplaced(Vec::new(), reason)],
        };
        if programs.is_empty() {
            return vec![unplaced(Vec::new(), "в тетради нет ни одной программы")];
        }
        let mut pieces = Vec::new();
        for (id, program) in programs {
            if let Some((task, caveat)) = self.course_task(&course, &id) {
                let source = check_size(program).map_err(|rejection| in_words(&rejection));
                pieces.push(Piece::Answer(Submission {
                    caveat,
                    ..Submission::new(task, source)
                }));
            } else if self.homework.is_course {
                let reason = format!("в курсе нет задания {}", quote(&id));
                pieces.push(Piece::Foreign(reason));
            }
        }
        // A workbook has all of its course, and a homework only a few tasks.
        if pieces.is_empty() {
            let reason = "в тетради нет программ к задачам этой работы";
            pieces.push(Piece::Other(reason.into()));
        }
        pieces
    }

    pub(super) fn is_foreign(&self, file: &AnswersFile) -> bool {
        let homework = self.homework;
        let is_named = homework.id.is_some() || homework.title != Plan::UNTITLED;
        is_named && !file.is_for(homework.id.as_ref(), &homework.title)
    }

    pub(super) fn foreign(&self, file: &AnswersFile) -> Piece {
        let (own, wanted) = (quote(&file.homework), quote(&self.homework.title));
        Piece::Foreign(if own == wanted {
            "это ответы к другой домашней работе с таким же названием".into()
        } else {
            format!("это ответы к домашней работе {own}, а не {wanted}")
        })
    }

    pub(super) fn answers(&self, file: &AnswersFile) -> Vec<Piece> {
        // During a test the page saves a dated file as soon as the pupil has signed.
        if file.answers.is_empty() && file.saved.is_none() {
            return vec![Piece::Other("в файле нет ни одного ответа".into())];
        }
        let answers = file.answers.iter().take(limits::HOMEWORK_TASKS);
        answers.map(|answer| self.answer(file, answer)).collect()
    }

    fn answer(&self, file: &AnswersFile, answer: &SavedAnswer) -> Piece {
        let mut items = self.homework.items.iter();
        let Some(task) = items.position(|item| short_id(&item.id) == answer.task) else {
            let name = quote(&answer.task);
            return Piece::Foreign(format!("в этой домашней работе нет задачи {name}"));
        };
        let source = self.program(&format!("задача {}", task + 1), answer.text.as_bytes());
        let effort = |started| Effort {
            started,
            changed: answer.changed,
            attempts: answer.attempts,
            hints: answer.hints.clone(),
            minutes_late: file.minutes_late(answer, self.homework.settings),
        };
        Piece::Answer(Submission {
            variant: Some(file.variant),
            time: file.saved,
            effort: answer.started.map(effort),
            ..Submission::new(task, source)
        })
    }
}
