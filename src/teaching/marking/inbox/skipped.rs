//! The files that are no answers. Each is listed, with the reason.

use std::fmt;
use std::path::Path;

use crate::actors::ActorKind;
use crate::teaching::course::workbook;
use crate::teaching::files;

pub const SERVICE_FOLDER: &str = "служебная папка";
const SERVICE_FILE: &str = "служебный файл";
const WORKBOOK: &str = "тетрадь КуМира: её проверяют по курсу";
const HIDDEN_FILE: &str = "скрытый или временный файл";

pub struct Skipped {
    /// The path within what was handed in.
    pub name: String,
    pub reason: &'static str,
}

impl Skipped {
    pub fn new(name: &str, reason: &'static str) -> Self {
        Self {
            name: name.into(),
            reason,
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.reason == HIDDEN_FILE
    }

    pub fn is_workbook(&self) -> bool {
        self.reason == WORKBOOK
    }

    /// A program has made it, and no pupil has sent it: a page of feedback is ours.
    pub fn is_litter(&self) -> bool {
        file_name(&self.name).starts_with("отзыв ")
            || [HIDDEN_FILE, SERVICE_FILE, SERVICE_FOLDER].contains(&self.reason)
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} — {}", self.name, self.reason)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn is_service_folder(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub fn reason_to_skip(path: &str, bytes: &[u8], is_course: bool) -> Option<&'static str> {
    let name = file_name(path);
    if name.starts_with('.') || name.starts_with("~$") {
        return Some(HIDDEN_FILE);
    }

    let is_workbook = workbook::stem(name).is_some() || workbook::starts(bytes);
    match (is_course, files::extension(Path::new(name)).as_str()) {
        (true, _) if is_workbook => None,
        (true, _) => Some("не тетрадь КуМира"),
        _ if is_workbook => Some(WORKBOOK),
        (_, other) if let Some(kind) = ActorKind::of_extension(other) => {
            Some(kind.file.as_ref()?.title)
        }
        (_, "task" | "homework") => Some("задача"),
        (_, "csv" | "html" | "json" | "svg" | "xml") => Some("по расширению это не программа"),
        (_, "ini" | "db") => Some(SERVICE_FILE),
        _ => None,
    }
}
