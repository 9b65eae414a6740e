//! What a class has handed in. Every file is either an answer or is listed as skipped.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Rubric;
use crate::actors::ActorKind;
use crate::base::russian::{alphabetical, clip};
use crate::base::source::decode;
use crate::teaching::files;

const WORKBOOK: &str = ".work.xml";
/// Enough of a file's start to tell a workbook.
pub const HEAD_BYTES: usize = 4096;
/// What a table shows of a name.
const LONGEST_NAME: usize = 180;
pub const SERVICE_FOLDER: &str = "служебная папка";
const SERVICE_FILE: &str = "служебный файл";
const HIDDEN_FILE: &str = "скрытый или временный файл";

pub struct Answer {
    /// The path within the folder, without its extension unless another file has the same.
    pub name: String,
    pub path: PathBuf,
    /// For a file from an archive: its bytes, or why they cannot be had.
    pub unpacked: Option<Result<Vec<u8>, String>>,
}

pub struct Skipped {
    /// The path within the folder.
    pub name: String,
    pub path: PathBuf,
    pub reason: &'static str,
}

impl Skipped {
    pub fn new(name: &str, reason: &'static str) -> Self {
        Self {
            name: name.into(),
            path: name.into(),
            reason,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.reason == HIDDEN_FILE
    }

    /// A program has made it, and no pupil has sent it: a page of feedback is ours.
    pub fn is_litter(&self) -> bool {
        let is_feedback = self
            .name
            .rsplit('/')
            .next()
            .is_some_and(|name| name.starts_with("отзыв "));
        is_feedback || [HIDDEN_FILE, SERVICE_FILE, SERVICE_FOLDER].contains(&self.reason)
    }
}

pub struct Folder {
    root: PathBuf,
    pub answers: Vec<Answer>,
    pub skipped: Vec<Skipped>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            answers: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// `head` is the start of the file's content.
    pub fn add(&mut self, path: &Path, head: &[u8], rubric: Rubric) {
        match reason_to_skip(path, head, matches!(rubric, Rubric::Course(_))) {
            Some(reason) => self.skip(path, reason),
            None => self.add_answer(path),
        }
    }

    pub fn add_answer(&mut self, path: &Path) {
        self.answers.push(Answer {
            name: self.name_of(path),
            path: path.to_owned(),
            unpacked: None,
        });
    }

    pub fn add_unpacked(&mut self, path: &Path, bytes: Result<Vec<u8>, String>) {
        self.answers.push(Answer {
            name: self.name_of(path),
            path: path.to_owned(),
            unpacked: Some(bytes),
        });
    }

    pub fn skip(&mut self, path: &Path, reason: &'static str) {
        self.skipped.push(Skipped {
            name: self.name_of(path),
            path: path.to_owned(),
            reason,
        });
    }

    fn name_of(&self, path: &Path) -> String {
        let within = path.strip_prefix(&self.root).ok();
        shown_name(
            within
                .filter(|within| *within != Path::new(""))
                .unwrap_or(path),
        )
    }

    /// With the answers' final names, and both lists in alphabetical order.
    pub fn sorted(mut self) -> Self {
        shorten_names(&mut self.answers);
        self.answers
            .sort_by_cached_key(|answer| alphabetical(&answer.name));
        self.skipped
            .sort_by_cached_key(|skipped| alphabetical(&skipped.name));
        self
    }
}

pub fn is_service_folder(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub fn reason_to_skip(path: &Path, head: &[u8], is_course: bool) -> Option<&'static str> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if name.starts_with('.') || name.starts_with("~$") {
        return Some(HIDDEN_FILE);
    }

    let is_workbook = name.ends_with(WORKBOOK) || starts_as_workbook(head);
    match (is_course, files::extension(path).as_str()) {
        (true, _) if is_workbook => None,
        (true, _) => Some("не тетрадь КуМира"),
        _ if is_workbook => Some("тетрадь КуМира: её проверяют по курсу"),
        (_, other) if let Some(kind) = ActorKind::of_extension(other) => {
            Some(kind.file.as_ref()?.title)
        }
        (_, "task" | "homework") => Some("задача"),
        (_, "csv" | "html" | "json" | "svg" | "xml") => Some("по расширению это не программа"),
        (_, "ini" | "db") => Some(SERVICE_FILE),
        _ => None,
    }
}

fn starts_as_workbook(head: &[u8]) -> bool {
    let (text, _) = decode(&head[..head.len().min(HEAD_BYTES)], None);
    text.trim_start().starts_with('<') && text.contains("<COURSE")
}

/// An archive from Windows leaves names in its own encoding.
pub fn shown_name(path: &Path) -> String {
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
        *namesakes
            .entry(without_extension(&answer.name).to_owned())
            .or_default() += 1;
    }
    let mut taken = HashSet::new();
    for answer in answers {
        let short = without_extension(&answer.name);
        let name = if namesakes[short] == 1 {
            short
        } else {
            &answer.name
        }
        .to_owned();
        let mut number = 1;
        answer.name.clone_from(&name);
        while !taken.insert(clip(&answer.name, LONGEST_NAME + 10)) {
            number += 1;
            answer.name = format!("{} ({number})", clip(&name, LONGEST_NAME));
        }
    }
}
