//! The list of what can be opened.

use std::path::{Path, PathBuf};

use super::opened::Opened;
use crate::apps::os::disk::Disk;
use crate::apps::tui::lessons;
use crate::base::diagnostic::SourceResult;
use crate::base::russian::{alphabetical, clip};
use crate::teaching::catalog::CATALOG;
use crate::teaching::classroom::Document;
use crate::teaching::files::FileSystem;
use crate::teaching::lessons::{Material, Place, Progress};
use crate::teaching::task::Heading;
use crate::teaching::trainer::Wish;
use crate::teaching::{files, task};

#[derive(Clone, Debug)]
pub enum Entry {
    Blank,
    File(PathBuf),
    Shipped(String),
    Task(String),
    CourseTask(String),
    /// With its lesson's text, where a lesson has it.
    Step(Material),
    /// A new task of the trainer's.
    Exam(Wish),
}

impl Entry {
    /// A new program, a course's tasks, the files of the working folder, and all that is shipped.
    pub fn all(course: &[(String, String)], progress: &Progress) -> Vec<(String, Self)> {
        let mut entries = vec![("Новая программа".to_owned(), Self::Blank)];
        for (name, title) in course {
            let label = format!("Курс    {}", clip(title, 200));
            entries.push((label, Self::CourseTask(name.clone())));
        }
        for path in working_files() {
            let name = path.display().to_string();
            match files::extension(&path).as_str() {
                "alg" | "kum" => entries.push((format!("Файл    {name}"), Self::File(path))),
                task::EXTENSION => entries.push((format!("Задача  {name}"), Self::Task(name))),
                _ => {}
            }
        }
        for (path, title) in CATALOG.example_titles() {
            entries.push((format!("Пример  {title}"), Self::Shipped(path.into())));
        }
        for topic in &CATALOG.tasks {
            for id in &topic.items {
                let Heading { title, level } = Heading::of(id).unwrap_or_default();
                let sign = lessons::sign(&Material::Task(id.clone()), progress);
                let level = level.map_or(String::new(), |level| format!(", уровень {level}"));
                let label = format!("Задача{sign} {id}: {title} ({}{level})", topic.title);
                entries.push((label, Self::Task(id.clone())));
            }
        }
        for (words, wish) in Wish::menu() {
            entries.push((format!("Тренажёр ОГЭ: {words}"), Self::Exam(wish)));
        }
        entries
    }

    pub fn open(&self) -> SourceResult<Opened> {
        match self {
            Self::Blank => Ok(Opened::default()),
            Self::File(path) => {
                Opened::of_file(path, None)?.with_files(|kind| Disk.file_of(kind, path, None))
            }
            Self::Shipped(path) => Ok(Document::shipped(path, fastrand::u64(..))?.into()),
            Self::Step(material) => {
                let entry = match material.clone() {
                    Material::Example(path) => Self::Shipped(path),
                    Material::Task(id) => Self::Task(id),
                };
                let mut opened = entry.open()?;
                opened.origin.step = Place::of(material);
                Ok(opened)
            }
            Self::CourseTask(name) => Opened::default()
                .with_answer_file(name)?
                .with_task(name, None),
            Self::Exam(wish) => {
                let id = wish.next(&[], &mut fastrand::Rng::new());
                id.map_or(Self::Blank, |id| Self::Task(id.to_string()))
                    .open()
            }
            Self::Task(id) => {
                let name = Path::new(id).with_extension("alg");
                Opened::named(name.display().to_string()).with_task(id, None)
            }
        }
    }
}

fn working_files() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .map(|entry| PathBuf::from(entry.file_name()))
        .collect();
    files.retain(|path| path.is_file());
    files.sort_by_cached_key(|path| alphabetical(&path.to_string_lossy()));
    files
}
