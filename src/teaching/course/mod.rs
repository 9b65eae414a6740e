//! KuMir's courses: tasks with a template, fields and a checker.
//!
//! Each task is packed with its files into one text, which `Task::read` takes as it takes a `.task`
//! file. So a homework, a handout and the page hold a course's task as they hold any other.

mod error;
mod exercise;
mod heap;
mod import;
mod needs;
mod packed;
mod references;
mod statement;
#[cfg(test)]
pub mod tests;
pub mod workbook;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use error::CourseError;
pub use exercise::{Condition, Exercise};
use heap::Heap;
pub use packed::{is_packed, pack_program, read_task};

use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::limits;
use crate::base::source::Source;
use crate::base::xml;
use crate::base::xml::attribute;
use crate::teaching::files::{self, File, FileSystem};
use crate::teaching::task::CourseFolder;

pub struct Course {
    pub title: String,
    /// Its sections and tasks, in its order.
    pub outline: Vec<Exercise>,
    folder: CourseFolder,
}

pub fn is_named_so(name: &str) -> bool {
    name.to_lowercase().ends_with(".kurs.xml")
}

/// Whether a file is a course's own, also after a browser has renamed it.
fn is_course(path: &Path, files: &dyn FileSystem) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let starts_so = || {
        let bytes = files.bytes(path).unwrap_or_default();
        xml::starts_with_element(&bytes, "KURS")
    };
    // macOS puts a `._` twin of each file into an archive.
    !name.starts_with("._")
        && files::extension(path) == "xml"
        && files.is_file(path) == Ok(true)
        && (is_named_so(&name) || starts_so())
}

/// The course and the id in a task's name, such as `практикум.kurs.xml#22`.
pub fn split_name(name: &str) -> Option<(&str, &str)> {
    let (course, id) = name.rsplit_once('#')?;
    (!id.contains(['.', '/', '\\'])).then_some((course, id))
}

pub fn joined_name(course: &Path, id: &str) -> String {
    format!("{}#{id}", course.components().as_path().display())
}

impl Course {
    /// All that are among these files, or in the zips among them.
    pub fn find(files: Vec<File>) -> SourceResult<Vec<Self>> {
        let mut heap = Heap::default();
        for file in files {
            heap.add(file)?;
        }
        let heap = Arc::new(heap);
        let paths = heap.files().map(|(path, _)| path);
        let courses = paths.filter(|path| is_course(path, &*heap));
        courses
            .map(|path| Self::of_file(path, heap.clone()))
            .collect()
    }

    /// From its own file, or from a zip or a folder that holds one course.
    pub fn load(path: &Path, files: Arc<dyn FileSystem>) -> SourceResult<Self> {
        let mut courses = if files.is_file(path) == Ok(false) {
            Self::in_folder(path, &files)?
        } else if files::extension(path) == "zip" {
            let bytes = files.read(path, limits::COURSE_BYTES);
            Self::find(vec![File {
                name: path.display().to_string(),
                bytes: bytes
                    .map_err(|kind| Rejection::of_file(path, FileError::Unreadable(kind)))?,
            }])?
        } else {
            return Self::of_file(path, files);
        };
        if courses.len() > 1 {
            let names = courses.iter().map(Self::file_name).collect();
            return Err(Rejection::of_file(path, CourseError::SeveralCourses(names)));
        }
        let missing = || Rejection::of_file(path, CourseError::NoCourse);
        courses.pop().ok_or_else(missing)
    }

    /// Those in the folder itself, or else one level down, where unpacking an archive leaves them.
    fn in_folder(folder: &Path, files: &Arc<dyn FileSystem>) -> SourceResult<Vec<Self>> {
        let within = |folder: &Path| {
            let mut paths = files.list(folder);
            paths.retain(|path| is_course(path, &**files));
            paths
        };
        let mut paths: Vec<PathBuf> = within(folder);
        if paths.is_empty() {
            paths.extend(files.list(folder).iter().flat_map(|inner| within(inner)));
        }
        paths.sort();
        let read = |path: &PathBuf| Self::of_file(path, files.clone());
        paths.iter().map(read).collect()
    }

    fn of_file(path: &Path, files: Arc<dyn FileSystem>) -> SourceResult<Self> {
        Self::read(&files.text(path)?, path, files)
    }

    fn read(source: &Source, path: &Path, files: Arc<dyn FileSystem>) -> SourceResult<Self> {
        let document = xml::parse(source)?;
        let root = document.root_element();
        if !root.has_tag_name("KURS") {
            return Err(Rejection::of_file(path, CourseError::NotA("курс")));
        }
        let named = |name| {
            root.descendants()
                .filter(move |node| node.has_tag_name(name))
        };
        if named("T").count().max(named("DEPEND").count()) > limits::COURSE_TASKS {
            return Err(Rejection::of_file(path, CourseError::TooLarge));
        }
        Ok(Self {
            title: attribute(root, "name").unwrap_or_default().into(),
            outline: named("T").map(Exercise::read).collect(),
            folder: CourseFolder {
                course: path.into(),
                files,
            },
        })
    }

    /// Of its own file, without the folder. A workbook names it so.
    pub fn file_name(&self) -> String {
        let name = self.folder.course.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    /// Its tasks, without the sections.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> + Clone {
        self.outline.iter().filter(|exercise| !exercise.is_section)
    }

    pub fn exercise(&self, id: &str) -> SourceResult<&Exercise> {
        let missing = || Rejection::of_file(Path::new(""), CourseError::NoSuchTask(id.to_owned()));
        let mut exercises = self.exercises();
        exercises
            .find(|exercise| exercise.id == id)
            .ok_or_else(missing)
    }

    /// By which a homework lists it.
    pub fn task_name(&self, exercise: &Exercise) -> String {
        joined_name(Path::new(&self.file_name()), &exercise.id)
    }
}
