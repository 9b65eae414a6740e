//! What a class has handed in. Every file is either an answer or is listed as skipped.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Rubric;
use crate::apps::os::storage;
use crate::base::diagnostic::{Accepted, FileError, Rejection};
use crate::base::russian::{alphabetical, clip};
use crate::base::source::decode;

const WORKBOOK: &str = ".work.xml";
/// What a table shows of a name.
const LONGEST_NAME: usize = 180;

pub struct Answer {
    /// The path within the folder, without its extension unless another file has the same.
    pub name: String,
    pub path: PathBuf,
}

pub struct Skipped {
    /// The path within the folder.
    pub name: String,
    pub path: PathBuf,
    pub reason: &'static str,
}

/// Both lists are in alphabetical order.
#[derive(Default)]
pub struct Folder {
    pub answers: Vec<Answer>,
    pub skipped: Vec<Skipped>,
}

impl Folder {
    pub fn read(folder: &Path, rubric: Rubric) -> Accepted<Self> {
        let root = folder.read_dir().and_then(|_| folder.canonicalize());
        let root =
            root.map_err(|error| Rejection::of_file(folder, FileError::Unreadable(error.kind())))?;

        let mut found = Self::default();
        let mut entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let (path, reason) = match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if !is_service_folder(&entry) {
                        continue;
                    }
                    entries.skip_current_dir();
                    (entry.into_path(), Some("служебная папка"))
                }
                Ok(entry) => (entry.path().to_owned(), reason_to_skip(&entry, &root, rubric)),
                // As an answer, it gets a row that says why it could not be read.
                Err(error) => (error.path().unwrap_or(folder).to_owned(), None),
            };
            let name = shown_name(path.strip_prefix(folder).unwrap_or(&path));
            match reason {
                Some(reason) => found.skipped.push(Skipped { name, path, reason }),
                None => found.answers.push(Answer { name, path }),
            }
        }

        shorten_names(&mut found.answers);
        found.answers.sort_by_cached_key(|answer| alphabetical(&answer.name));
        found.skipped.sort_by_cached_key(|skipped| alphabetical(&skipped.name));
        Ok(found)
    }
}

fn is_service_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}

fn reason_to_skip(entry: &DirEntry, root: &Path, rubric: Rubric) -> Option<&'static str> {
    let path = entry.path();
    if entry.path_is_symlink() {
        match path.canonicalize() {
            Ok(target) if !target.starts_with(root) => {
                return Some("ссылка ведёт за пределы папки");
            }
            Ok(target) if target.is_dir() => return Some("ссылка на папку"),
            _ => {}
        }
    }
    let name = entry.file_name().to_string_lossy().to_lowercase();
    if name.starts_with('.') || name.starts_with("~$") {
        return Some("скрытый или временный файл");
    }

    let is_workbook = name.ends_with(WORKBOOK) || starts_as_workbook(path);
    match (rubric, storage::extension(path).as_str()) {
        (Rubric::Course(_), _) if is_workbook => None,
        (Rubric::Course(_), _) => Some("не тетрадь КуМира"),
        _ if is_workbook => Some("тетрадь КуМира: её проверяют по курсу"),
        (_, "fil" | "field") => Some("поле Робота"),
        (_, "task") => Some("задача"),
        (_, "csv" | "html" | "json" | "svg" | "xml") => Some("по расширению это не программа"),
        (_, "ini" | "db") => Some("служебный файл"),
        _ => None,
    }
}

fn starts_as_workbook(path: &Path) -> bool {
    let mut head = Vec::new();
    // Opening a pipe might never end.
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok();
    let (text, _) = decode(&head, None);
    is_read && text.trim_start().starts_with('<') && text.contains("<COURSE")
}

/// An archive from Windows leaves names in its own encoding.
fn shown_name(path: &Path) -> String {
    let parts = path.iter().map(|part| match part.to_str() {
        Some(name) => name.to_owned(),
        None => decode(part.as_encoded_bytes(), None).0,
    });
    parts.collect::<Vec<_>>().join("/")
}

fn without_extension(name: &str) -> &str {
    let workbook_start = name.len().saturating_sub(WORKBOOK.len());
    match (name.split_at_checked(workbook_start), name.rsplit_once('.')) {
        (Some((stem, ending)), _) if ending.eq_ignore_ascii_case(WORKBOOK) => stem,
        (_, Some((stem, extension))) if !extension.contains('/') => stem,
        _ => name,
    }
}

/// Drops extensions where that leaves the names apart, and numbers those that still look the same.
fn shorten_names(answers: &mut [Answer]) {
    let mut namesakes = HashMap::<String, usize>::new();
    for answer in answers.iter() {
        *namesakes.entry(without_extension(&answer.name).to_owned()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    for answer in answers {
        let short = without_extension(&answer.name);
        let name = if namesakes[short] == 1 { short } else { &answer.name }.to_owned();
        let mut number = 1;
        answer.name.clone_from(&name);
        while !taken.insert(clip(&answer.name, LONGEST_NAME + 10)) {
            number += 1;
            answer.name = format!("{} ({number})", clip(&name, LONGEST_NAME));
        }
    }
}
