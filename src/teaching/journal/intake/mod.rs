//! Takes in a heap of files. Each is known by its content, and is used or named with a reason.

mod kind;
mod returned;
mod route;

use std::io::ErrorKind;

use kind::Kind;
use serde::Serialize;

use super::marks::in_words;
use super::records::TaskRef;
use super::{Journal, is_journal};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::russian::{count, grouped, quote, sentence};
use crate::base::source::Source;
use crate::teaching::course::Course;
use crate::teaching::files::File;
use crate::teaching::homework::{Plan, short_id};
use crate::teaching::marking::{Handed, Inbox};
use crate::teaching::task::{Family, JudgeOptions, Task};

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

    fn take_journal(&mut self, name: &str, bytes: &[u8], receipt: &mut Receipt) {
        let before = self.revision();
        let was_empty = self.lines().next().is_none();
        let (fate, text) = match self.merge_file(name, bytes) {
            Err(rejection) => return receipt.refuse(name, rejection),
            Ok(()) if was_empty => (Fate::Used, "Журнал открыт."),
            Ok(()) if self.revision() == before => {
                (Fate::Known, "Всё из этого файла уже есть в журнале.")
            }
            Ok(()) => (Fate::Used, "Записи из файла добавлены в журнал."),
        };
        receipt.tell(name, fate, text);
    }

    /// Gives back the files that are no part of a course.
    fn take_courses(&mut self, files: Vec<Handed>, receipt: &mut Receipt) -> Vec<Handed> {
        let courses = files.iter().filter(|file| kind::is_course(file));
        let folder =
            |file: &Handed| file.name[..file.name.rfind('/').map_or(0, |at| at + 1)].to_owned();
        let folders: Vec<_> = courses.map(folder).collect();
        let (own, rest): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            folders.iter().any(|folder| file.name.starts_with(folder))
                && kind::may_be_of_course(file)
        });
        let Some(main) = own.iter().find(|file| kind::is_course(file)) else {
            return rest;
        };
        let (name, others) = (main.name.clone(), own.len() - 1);
        let readable = |Handed { name, bytes, .. }| {
            Some(File {
                name,
                bytes: bytes.ok()?,
            })
        };
        match Course::find(own.into_iter().filter_map(readable).collect()) {
            Err(rejection) => receipt.refuse(&name, rejection),
            Ok(courses) if courses.is_empty() => {
                receipt.tell(&name, Fate::Refused, "Курс не удалось прочитать.")
            }
            Ok(courses) => {
                for course in courses {
                    let fate = if self.add_course(&course) {
                        Fate::Used
                    } else {
                        Fate::Known
                    };
                    let text = format!(
                        "Курс {}: {}. Вместе с ним взято файлов из его папки: {others}.",
                        quote(&course.title),
                        count(course.exercises().count(), ["задача", "задачи", "задач"])
                    );
                    receipt.tell(&name, fate, text);
                }
            }
        }
        rest
    }

    fn take_task(&mut self, source: Source, receipt: &mut Receipt) {
        let name = source.name().to_owned();
        let task = match Task::read(source.clone()) {
            Ok(task) => task,
            Err(rejection) => return receipt.refuse(&name, rejection),
        };
        if task.is_pupils_copy() {
            let text =
                "Это копия задачи для ученика: в ней нет решения. Откройте свой файл задачи.";
            return receipt.tell(&name, Fate::Skipped, text);
        }
        let title = quote(&task.title);
        let bare_name = name.strip_suffix(".txt").unwrap_or(&name);
        let old = self.tasks.get(&short_id(bare_name));
        let old = old.filter(|old| old.title == task.title);
        let (fate, text) = match old {
            None => (
                Fate::Used,
                format!("Задача {title} проверена и добавлена к вашим."),
            ),
            Some(old) if old.text == source.text() => {
                (Fate::Known, format!("Задача {title} уже есть в журнале."))
            }
            // What is inside a folder may have come from a pupil.
            Some(_) if name.contains('/') => {
                let text = format!(
                    "В журнале есть другой текст задачи {title}. Чтобы заменить его, откройте этот файл отдельно."
                );
                return receipt.tell(&name, Fate::Skipped, text);
            }
            Some(_) => (
                Fate::Used,
                format!(
                    "Задача {title} проверена и обновлена. В выданных работах она осталась прежней."
                ),
            ),
        };
        let weaknesses = match Family::of(&task, JudgeOptions::default()) {
            Ok(family) => family.weaknesses(),
            Err(rejection) => return receipt.refuse(&name, rejection),
        };
        let id = self.add_task(&task, bare_name, source.text());
        receipt.tasks.push(TaskRef::Own { id });
        receipt.files.push(Dropped {
            name,
            fate,
            text,
            rejection: weaknesses.map(Box::new),
        });
    }

    /// Gives the homework's id.
    fn take_plan(&mut self, source: &Source, today: &str, receipt: &mut Receipt) -> Option<String> {
        let name = source.name();
        let plan = Plan::read(source);
        let plan = plan
            .map_err(|rejection| receipt.refuse(name, rejection))
            .ok()?;
        let (id, is_new) = self.import_plan(&plan, today);
        let assignment = self.assignment(&id).ok()?;
        let missing = assignment.tasks.iter().filter(|task| task.text.is_none());
        let missing = Vec::from_iter(missing.map(|task| quote(&task.name))).join(", ");
        let title = self.describe_homework(&id);
        let (fate, text) = match is_new {
            false => (Fate::Known, format!("Работа {title} уже есть в журнале.")),
            true if missing.is_empty() => (Fate::Used, format!("Добавлена работа {title}.")),
            true => (
                Fate::Question,
                format!("Добавлена работа {title}. Откройте ещё файлы её задач: {missing}."),
            ),
        };
        receipt.tell(name, fate, text);
        receipt.touch(&id);
        Some(id)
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
