//! Takes in a heap of files. Each is known by its content, and is used or named with a reason.

mod kind;
mod own;
mod returned;
mod route;

use std::io::ErrorKind;

use kind::Kind;
use serde::Serialize;

use super::marks::in_words;
use super::records::TaskRef;
use super::{Journal, is_journal};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{grouped, quote, sentence};
use crate::base::source::Source;
use crate::teaching::marking::Inbox;

#[derive(Default)]
pub struct Heap {
    /// Each path with its bytes, where they could be read.
    pub files: Vec<(String, Option<Vec<u8>>)>,
    /// The one on the screen. A program that names no homework goes there.
    pub homework: Option<String>,
    /// They come from a folder that is read again and again, where a path stands for one file.
    pub is_watched: bool,
    /// Also takes the files that the teacher has removed before.
    pub restores: bool,
    pub now: u64,
    pub today: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    Used,
    /// The journal had it already.
    Known,
    Question,
    Skipped,
    Refused,
}

pub struct Dropped {
    pub name: String,
    pub fate: Fate,
    pub text: String,
    /// Why it is refused, or the warnings about a task that is kept.
    pub rejection: Option<Box<Rejection>>,
}

/// What has become of a heap.
#[derive(Default)]
pub struct Receipt {
    pub files: Vec<Dropped>,
    /// Those that were added, or got files.
    pub homeworks: Vec<String>,
    /// The teacher's own tasks among the files.
    pub tasks: Vec<TaskRef>,
    /// How many files were not taken, since the teacher had removed them.
    pub removed: usize,
}

impl Receipt {
    fn tell(&mut self, name: &str, fate: Fate, text: impl Into<String>) {
        self.files.push(Dropped {
            name: name.into(),
            fate,
            text: text.into(),
            rejection: None,
        });
    }

    fn refuse(&mut self, name: &str, rejection: Box<Rejection>) {
        self.files.push(Dropped {
            name: name.into(),
            fate: Fate::Refused,
            text: in_words(&rejection),
            rejection: Some(rejection),
        });
    }

    fn touch(&mut self, homework: &str) {
        if self.homeworks.iter().all(|own| own != homework) {
            self.homeworks.push(homework.into());
        }
    }

    pub fn summary(&self) -> String {
        let words = [
            (Fate::Used, "принято"),
            (Fate::Question, "с вопросом"),
            (Fate::Known, "уже есть в журнале"),
            (Fate::Skipped, "пропущено"),
            (Fate::Refused, "не прочитано"),
        ];
        let part = |(fate, word)| {
            let number = self.files.iter().filter(|file| file.fate == fate).count();
            (number > 0).then(|| format!("{word}: {}", grouped(number)))
        };
        match &self.files[..] {
            [] => "Файлов не нашлось.".into(),
            [only] => only.text.clone(),
            _ => sentence(&Vec::from_iter(words.into_iter().filter_map(part)).join(", ")),
        }
    }
}

impl Journal {
    /// Fails only where the heap as a whole is too large, and then changes nothing.
    pub fn take(&mut self, mut heap: Heap) -> SourceResult<Receipt> {
        self.now = heap.now;
        let mut receipt = Receipt::default();
        if let [(name, Some(bytes))] = &heap.files[..]
            && is_journal(name, bytes)
            && !heap.is_watched
        {
            self.take_journal(name, bytes, &mut receipt);
            return Ok(receipt);
        }

        let mut inbox = Inbox::of_everything();
        for (name, bytes) in std::mem::take(&mut heap.files) {
            inbox.add(&name, bytes.ok_or(ErrorKind::Other))?;
        }
        self.check_room(&inbox.files)?;
        for file in &inbox.skipped {
            receipt.tell(&file.name, Fate::Skipped, sentence(file.reason));
        }
        let files = match heap.is_watched {
            true => inbox.files,
            false => self.take_courses(inbox.files, &mut receipt),
        };
        let mut files: Vec<_> = files
            .into_iter()
            .map(|file| (Kind::of(&file), file))
            .collect();
        // A homework needs its tasks, and an answer its homework.
        files.sort_by_key(|(kind, _)| (*kind != Kind::Task, *kind != Kind::Homework));

        let mut plans = Vec::new();
        let mut returned = Vec::new();
        for (kind, file) in files {
            let source =
                || Source::from_bytes(&file.name, file.bytes.as_deref().unwrap_or_default(), None);
            match kind {
                _ if heap.is_watched && kind::is_half_written(kind, &file) => {
                    receipt.tell(
                        &file.name,
                        Fate::Skipped,
                        "Файл ещё записывается или повреждён.",
                    );
                }
                Kind::Returned(kind) => returned.push((kind, file)),
                Kind::Unwanted(reason) => receipt.tell(&file.name, Fate::Skipped, reason),
                _ if heap.is_watched => {
                    receipt.tell(&file.name, Fate::Skipped, "Это не работа ученика.")
                }
                Kind::Task => self.take_task(source(), &mut receipt),
                Kind::Homework => {
                    plans.extend(self.take_plan(&source(), &heap.today, &mut receipt))
                }
            }
        }
        self.fill_missing_tasks();
        if let [only] = &plans[..] {
            heap.homework = Some(only.clone());
        }
        self.take_returned(returned, &heap, &mut receipt);
        self.place_strays();
        Ok(receipt)
    }

    /// As in «Циклы» (8А).
    fn describe_homework(&self, id: &str) -> String {
        let describe = || {
            let assignment = self.assignment(id).ok()?;
            let class = self.classes.get(&assignment.class)?;
            Some(format!("{} ({})", quote(&assignment.title), class.name))
        };
        describe().unwrap_or_default()
    }
}
