//! A course, or one task of it, with its files as a line of JSON. `docs/courses.md` describes both.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::exercise::References;
use super::{Course, CourseError, Exercise, Heap, statement};
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::{Saved, Source};
use crate::base::{json, limits};
use crate::language::template_text;
use crate::teaching::files::FileSystem;
use crate::teaching::task::{CourseFolder, CoursePlace, Task};

const FORMAT: &str = "alg-course-task";
const COURSE_FORMAT: &str = "alg-course";
const VERSION: u32 = 1;

const LONE_STATEMENT: &str = "В этот файл вложена проверка. Допишите программу и проверьте её.";

#[derive(Serialize, Deserialize)]
struct Packed {
    format: String,
    version: u32,
    /// Absent for a program that has its checker in it, and belongs to no course.
    place: Option<CoursePlace>,
    title: String,
    /// HTML.
    statement: String,
    references: References,
    files: PackedFiles,
}

#[derive(Serialize, Deserialize)]
struct PackedCourse {
    format: String,
    version: u32,
    /// The course's own, among the others.
    file: String,
    files: PackedFiles,
}

/// In base64, by their paths from the course's folder.
#[derive(Default, Serialize, Deserialize)]
struct PackedFiles(BTreeMap<String, String>);

impl PackedFiles {
    fn of(folder: &CourseFolder, paths: BTreeSet<PathBuf>) -> Self {
        let mut files = Self::default();
        let mut room = limits::COURSE_BYTES;
        for path in paths {
            if let Ok(bytes) = folder.files.read(&path, room) {
                room -= bytes.len();
                files
                    .0
                    .insert(folder.relative(&path), STANDARD.encode(bytes));
            }
        }
        files
    }

    /// A task that needs a damaged one says that it is missing.
    fn heap(&self) -> Heap {
        let mut heap = Heap::default();
        for (path, content) in &self.0 {
            if let Ok(bytes) = STANDARD.decode(content) {
                heap.put(Path::new(path), bytes);
            }
        }
        heap
    }
}

pub fn is_packed(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(FORMAT)
}

fn damaged(source: &Source) -> Box<Rejection> {
    Rejection::of_file(Path::new(source.name()), CourseError::Damaged)
}

pub fn read_task(source: Source) -> SourceResult<Task> {
    match serde_json::from_str::<Packed>(source.text()) {
        Ok(packed) if packed.format == FORMAT && packed.version == VERSION => {
            Ok(packed.task(source))
        }
        _ => Err(damaged(&source)),
    }
}

impl Packed {
    /// `source` is its own text.
    fn task(self, source: Source) -> Task {
        let (file, id) = match &self.place {
            Some(place) => (place.file.as_str(), place.id.as_str()),
            None => ("программа", self.title.as_str()),
        };
        let course = Course::around(file.into(), Arc::new(self.files.heap()));
        let exercise = Exercise {
            id: id.into(),
            title: self.title,
            references: self.references,
            ..Exercise::default()
        };
        course.import(&exercise, source, self.place, self.statement)
    }
}

/// The task of a program that has a hidden checker in it. The files that it names lie beside it.
pub fn pack_program(program: &Source, files: Arc<dyn FileSystem>) -> Option<String> {
    if !template_text::has_checker(program.text()) {
        return None;
    }
    let path = Path::new(program.name());
    let course = Course::around(path.into(), files);
    let name = course.file_name();
    let exercise = Exercise {
        title: path.file_stem()?.to_string_lossy().into(),
        references: References {
            template: Some(name.clone()),
            ..References::default()
        },
        ..Exercise::default()
    };
    let mut packed = course.packed(&exercise, LONE_STATEMENT.into());
    packed.place = None;
    // Its file may be a document, or in an encoding that had to be named.
    let bytes = Saved::default().for_kumir().encode(program.text());
    packed.files.0.insert(name, STANDARD.encode(bytes));
    Some(json::text(&packed))
}

impl Course {
    /// One that has only its files.
    pub(super) fn around(course: PathBuf, files: Arc<dyn FileSystem>) -> Self {
        Self {
            title: String::new(),
            outline: Vec::new(),
            folder: CourseFolder { course, files },
        }
    }

    /// One that lacks a file is a task too, and says what it lacks when an answer is tried.
    pub fn task(&self, exercise: &Exercise) -> Task {
        let packed = self.packed(exercise, self.statement(exercise));
        let source = Source::new(self.task_name(exercise), &json::text(&packed));
        packed.task(source)
    }

    /// With all that its tasks need, and nothing else of its folder.
    pub fn pack(&self) -> String {
        json::text(&PackedCourse {
            format: COURSE_FORMAT.into(),
            version: VERSION,
            file: self.file_name(),
            files: PackedFiles::of(&self.folder, self.all_needed_files()),
        })
    }

    pub fn unpack(source: &Source) -> SourceResult<Self> {
        match serde_json::from_str::<PackedCourse>(source.text()) {
            Ok(packed) if packed.format == COURSE_FORMAT && packed.version == VERSION => {
                Self::of_file(Path::new(&packed.file), Arc::new(packed.files.heap()))
            }
            _ => Err(damaged(source)),
        }
    }

    pub fn task_text(&self, exercise: &Exercise) -> String {
        json::text(&self.packed(exercise, self.statement(exercise)))
    }

    /// The same without the statement's pictures, for where room is scarce.
    pub fn light_task_text(&self, exercise: &Exercise) -> String {
        let statement = self.written_statement(exercise).unwrap_or_default();
        json::text(&self.packed(exercise, statement))
    }

    fn packed(&self, exercise: &Exercise, statement: String) -> Packed {
        let paths = self.needed_files(exercise, &statement::plain_text(&statement));
        Packed {
            format: FORMAT.into(),
            version: VERSION,
            place: Some(CoursePlace {
                file: self.file_name(),
                id: exercise.id.clone(),
            }),
            title: exercise.title.clone(),
            statement,
            references: exercise.references.clone(),
            files: PackedFiles::of(&self.folder, paths),
        }
    }
}
