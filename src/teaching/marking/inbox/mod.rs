//! The files that a class has handed in. Archives are unpacked in memory, within limits.

mod skipped;

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

pub use skipped::{SERVICE_FOLDER, Skipped, is_service_folder, reason_to_skip};
use unicode_normalization::UnicodeNormalization;

use super::identify::is_online_text;
use crate::base::diagnostic::{Code, Diagnostic, Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::{cause, grouped};
use crate::base::source::Source;
use crate::teaching::course::workbook;
use crate::teaching::files;
use crate::teaching::files::archive;
use crate::teaching::homework::answers::AnswersFile;

/// In characters. The rest of a path is not looked at.
const LONGEST_PATH: usize = 500;

pub struct Handed {
    /// Within what was handed in, with `/` after each folder and archive.
    pub name: String,
    /// Or why they cannot be had.
    pub bytes: Result<Vec<u8>, String>,
    pub given: Option<Given>,
}

/// What a journal knows of a file. Such a file is surely meant for the homework that is marked.
#[derive(Clone, Default)]
pub struct Given {
    /// What the register calls it. No other file has the same.
    pub label: String,
    /// By their line of the class list.
    pub pupil: Option<usize>,
    pub task: Option<usize>,
    /// The teacher has named its pupil, so nothing in its path can say otherwise.
    pub is_pupil_settled: bool,
    /// The tasks for which the teacher has chosen this version.
    pub chosen_for: Vec<usize>,
    /// In milliseconds since 1970.
    pub arrived: u64,
}

#[derive(Default)]
pub struct Inbox {
    /// The name of the folder or the archive that holds them all, if there is one.
    pub root: String,
    /// The answers are a course's workbooks, and not programs.
    is_for_course: bool,
    /// Only hidden files are skipped.
    takes_all: bool,
    pub files: Vec<Handed>,
    pub skipped: Vec<Skipped>,
    /// Those that are skipped among programs.
    workbooks: Vec<Handed>,
    entries: usize,
    bytes: usize,
}

struct TooMuch;

impl ToDiagnostic for TooMuch {
    fn describe(&self) -> Diagnostic {
        let files = grouped(limits::HANDED_FILES);
        let megabytes = limits::HANDED_BYTES / limits::MEGABYTE;
        Diagnostic::new(
            Code::L07,
            format!("достигнут предел работ класса: {files} файлов и {megabytes} МБ"),
        )
        .hint("уберите лишнее или проверьте работы по частям")
    }
}

struct AnswerTooLong;

impl ToDiagnostic for AnswerTooLong {
    fn describe(&self) -> Diagnostic {
        let most = limits::ANSWER_BYTES / 1024;
        Diagnostic::new(
            Code::L07,
            format!("достигнут предел размера работы: {most} КБ текста"),
        )
    }
}

pub fn check_size(answer: Source) -> SourceResult<Source> {
    if answer.text().len() > limits::ANSWER_BYTES {
        return Err(Rejection::of_file(Path::new(answer.name()), AnswerTooLong));
    }
    Ok(answer)
}

pub fn is_archive(name: &str) -> bool {
    files::extension(Path::new(name)) == "zip"
}

/// The path of the first hidden folder on the way to a file.
fn service_folder(path: &str) -> Option<&str> {
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.find(|folder| folder.rsplit('/').next().is_some_and(is_service_folder))
}

impl Inbox {
    pub fn new(root: &str, is_for_course: bool) -> Self {
        Self {
            root: root.nfc().collect(),
            is_for_course,
            ..Self::default()
        }
    }

    /// One that only unpacks, for a reader that knows more kinds of files.
    pub fn of_everything() -> Self {
        Self {
            takes_all: true,
            ..Self::default()
        }
    }

    /// The ids of the tasks for which any workbook has a program.
    pub fn workbook_tasks(&self) -> HashSet<String> {
        let mut ids = HashSet::new();
        for Handed { name, bytes, .. } in &self.files {
            let source = Source::from_bytes(name, bytes.as_deref().unwrap_or_default(), None);
            ids.extend(workbook::programs(&source).unwrap_or_default().into_keys());
        }
        ids
    }

    pub fn add(&mut self, name: &str, bytes: Result<Vec<u8>, ErrorKind>) -> SourceResult<()> {
        let name: String = name.nfc().collect();
        self.take(name, bytes.map_err(|kind| cause(kind).into()), 0)
    }

    /// For a homework that has a course's tasks among its own.
    pub fn admit_workbooks(&mut self) {
        self.skipped.retain(|file| !file.is_workbook());
        self.files.append(&mut self.workbooks);
    }

    pub fn skip(&mut self, name: &str, reason: &'static str) {
        self.skipped.push(Skipped::new(name, reason));
    }

    fn take(
        &mut self,
        name: String,
        bytes: Result<Vec<u8>, String>,
        depth: usize,
    ) -> SourceResult<()> {
        let name: String = name.chars().take(LONGEST_PATH).collect();
        let content = bytes.as_deref().unwrap_or_default();
        self.count(&name, content.len())?;
        if let Some(folder) = service_folder(&name) {
            if self.skipped.last().is_none_or(|last| last.name != folder) {
                self.skip(folder, SERVICE_FOLDER);
            }
            return Ok(());
        }
        // A messenger may have renamed a file of answers.
        let is_answer = match self.is_for_course {
            _ if self.takes_all => true,
            true => is_archive(&name),
            false => {
                is_online_text(&name)
                    || AnswersFile::is_named_so(&name)
                    || AnswersFile::read(content).is_some()
            }
        };
        let skipped = reason_to_skip(&name, content, self.is_for_course)
            .map(|reason| Skipped::new(&name, reason));
        if let Some(skipped) = skipped.filter(|skipped| !is_answer || skipped.is_hidden()) {
            if skipped.is_workbook() {
                let given = None;
                self.workbooks.push(Handed { name, bytes, given });
            }
            self.skipped.push(skipped);
            return Ok(());
        }
        let bytes = match bytes {
            Ok(_) if is_archive(&name) && depth >= limits::ARCHIVE_DEPTH => {
                Err("слишком много архивов один в другом".into())
            }
            Ok(bytes) if is_archive(&name) => match archive::entries(bytes) {
                Ok(entries) => return self.unpack(&name, entries, depth),
                Err(reason) => Err(reason.into()),
            },
            _ if ["rar", "7z"].contains(&files::extension(Path::new(&name)).as_str()) => {
                Err("из архивов читается только .zip; распакуйте этот сами".into())
            }
            other => other,
        };
        self.files.push(Handed {
            name,
            bytes,
            given: None,
        });
        Ok(())
    }

    fn count(&mut self, name: &str, bytes: usize) -> SourceResult<()> {
        self.entries += 1;
        self.bytes += name.len() + bytes;
        if self.entries > limits::HANDED_FILES || self.bytes > limits::HANDED_BYTES {
            return Err(Rejection::of_file(Path::new(name), TooMuch));
        }
        Ok(())
    }

    fn unpack(
        &mut self,
        name: &str,
        entries: impl Iterator<Item = archive::Entry>,
        depth: usize,
    ) -> SourceResult<()> {
        for entry in entries {
            let bytes = match entry.fault {
                None => Ok(entry.bytes),
                Some(reason) => {
                    // What was unpacked in vain counts too, or a small archive could keep us busy.
                    self.bytes += entry.bytes.len();
                    Err(reason.to_owned())
                }
            };
            self.take(format!("{name}/{}", entry.name), bytes, depth + 1)?;
        }
        Ok(())
    }
}
