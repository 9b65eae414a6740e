//! What a dropped file is. Its content decides, and its name only where the content cannot.

use std::path::Path;

use crate::base::source::{Source, decode};
use crate::base::xml;
use crate::teaching::course::{self, workbook};
use crate::teaching::files::{self, Content};
use crate::teaching::homework::answers::AnswersFile;
use crate::teaching::homework::progress::ProgressFile;
use crate::teaching::journal::is_journal;
use crate::teaching::journal::records::ReturnedKind;
use crate::teaching::marking::{Handed, is_online_text, reason_to_skip};
use crate::teaching::{homework, task};

/// Enough of a file's start to tell an archive of works.
const HEAD_BYTES: usize = 200;
/// Only our own page has it.
const PAGE_MARK: &[u8] = br#"<script id="homework""#;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Task,
    Homework,
    Returned(ReturnedKind),
    /// With what the teacher is told.
    Unwanted(&'static str),
}

pub fn is_course(file: &Handed) -> bool {
    let bytes = file.bytes.as_deref().unwrap_or_default();
    course::is_named_so(&file.name) || xml::starts_with_element(bytes, "KURS")
}

/// A course's folder has programs, fields and pictures, and may also have what pupils handed in.
pub fn may_be_of_course(file: &Handed) -> bool {
    matches!(
        Kind::of(file),
        Kind::Returned(ReturnedKind::Program | ReturnedKind::Other)
    )
}

/// In a watched folder it must not replace the whole state that was read before.
pub fn is_half_written(kind: Kind, file: &Handed) -> bool {
    let is_unreadable = || AnswersFile::read(file.bytes.as_deref().unwrap_or_default()).is_none();
    // Chromium writes a file under this ending first.
    file.name.ends_with(".crswap")
        || (kind == Kind::Returned(ReturnedKind::Answers) && is_unreadable())
}

fn is_archive_of_works(bytes: &[u8]) -> bool {
    let (head, _) = decode(&bytes[..bytes.len().min(HEAD_BYTES)], None);
    head.trim_start_matches('\u{feff}').starts_with('{') && head.contains("\"alg-works\"")
}

impl Kind {
    pub fn of(file: &Handed) -> Self {
        use ReturnedKind::*;
        let name = file.name.as_str();
        let bytes = file.bytes.as_deref().unwrap_or_default();
        let path = Path::new(name);
        // A document is not text, so only its name can tell.
        let source = || match Content::of(bytes) {
            Content::Document => Source::new(name, ""),
            _ => Source::from_bytes(name, bytes, None),
        };
        if is_journal(name, bytes) {
            // One that lies among pupils' files must not change their marks.
            Self::Unwanted(
                "Это журнал. Чтобы добавить его записи, откройте его отдельно от других файлов.",
            )
        } else if bytes.windows(PAGE_MARK.len()).any(|part| part == PAGE_MARK) {
            Self::Unwanted(
                "Это страница с заданием: ответов в ней нет. Их сохраняют отдельным файлом.",
            )
        } else if is_archive_of_works(bytes) || files::extension(path) == "algworks" {
            Self::Unwanted(
                "Это архив всех работ ученика. Его открывают в разделе «Мои работы», а ответы сдают отдельным файлом.",
            )
        } else if ProgressFile::read(bytes).is_some() {
            Self::Returned(Progress)
        } else if AnswersFile::read(bytes).is_some() || AnswersFile::is_named_so(name) {
            Self::Returned(Answers)
        } else if ProgressFile::is_named_so(name) {
            Self::Unwanted("Файл с успехами повреждён или сделан более новой страницей.")
        } else if workbook::starts(bytes) {
            Self::Returned(Workbook)
        } else if task::is_file(path, &source()) {
            Self::Task
        } else if homework::is_file(path, &source()) {
            Self::Homework
        } else if reason_to_skip(name, &[], false).is_some() && !is_online_text(name) {
            Self::Returned(Other)
        } else {
            Self::Returned(Program)
        }
    }
}
