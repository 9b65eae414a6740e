//! The teacher's own files: another copy of the journal, courses, tasks and homework.

use super::{Dropped, Fate, Receipt, kind};
use crate::base::russian::{count, quote, sentence};
use crate::base::source::Source;
use crate::teaching::course::Course;
use crate::teaching::files::File;
use crate::teaching::homework::{Plan, short_id};
use crate::teaching::journal::{Journal, TaskRef};
use crate::teaching::marking::Handed;
use crate::teaching::task::{Family, JudgeOptions, Task};

impl Journal {
    pub(super) fn take_journal(&mut self, name: &str, bytes: &[u8], receipt: &mut Receipt) {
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
    pub(super) fn take_courses(
        &mut self,
        files: Vec<Handed>,
        receipt: &mut Receipt,
    ) -> Vec<Handed> {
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
                    for exercise in course.exercises() {
                        for problem in course.problems_in_words(exercise) {
                            receipt.tell(&exercise.title, Fate::Refused, sentence(&problem));
                        }
                    }
                }
            }
        }
        rest
    }

    pub(super) fn take_task(&mut self, source: Source, receipt: &mut Receipt) {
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
        let checked = match task.problem() {
            Some(_) => task.check_problems().map(|_| None),
            None => Family::of(&task, JudgeOptions::default()).map(|family| family.weaknesses()),
        };
        let weaknesses = match checked {
            Ok(weaknesses) => weaknesses,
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
    pub(super) fn take_plan(
        &mut self,
        source: &Source,
        today: &str,
        receipt: &mut Receipt,
    ) -> Option<String> {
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
}
