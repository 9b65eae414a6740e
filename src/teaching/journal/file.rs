//! The two ways to keep a journal: as one file, and as records that an app stores one by one.
//!
//! The file has a header, a line for each record, and a last line by which damage is seen.

use serde::Deserialize;

use super::store::{Journal, JournalRecord, VERSION, sum_of};
use crate::base::diagnostic::{Code, Diagnostic, Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::base::russian::grouped;
use crate::base::source::Source;

pub const FILE_NAME: &str = "журнал.algjournal";
const EXTENSION: &str = ".algjournal";
const START: &str = r#"{"format":"alg-journal""#;
const BOM: &str = "\u{feff}";

pub enum JournalError {
    NotJournal,
    Damaged,
    Newer,
    Full,
}

impl ToDiagnostic for JournalError {
    fn describe(&self) -> Diagnostic {
        let unreadable = |why| Diagnostic::new(Code::F01, format!("не удалось прочитать: {why}"));
        match self {
            Self::NotJournal => unreadable("это не журнал").hint("нужен файл .algjournal"),
            Self::Damaged => unreadable("журнал повреждён или записан не до конца")
                .hint("ничего не изменилось; откройте другую копию журнала"),
            Self::Newer => unreadable("журнал сохранён более новой версией программы")
                .hint("ничего не изменилось; откройте его в новой версии"),
            Self::Full => {
                let most = limits::JOURNAL_BYTES / limits::MEGABYTE;
                Diagnostic::new(Code::L07, format!("достигнут предел журнала: {most} МБ"))
                    .hint("сохраните его в файл и уберите старые классы или работы")
            }
        }
    }
}

impl JournalError {
    pub fn of(self, name: &str) -> Box<Rejection> {
        Rejection::new(&Source::new(name, ""), self.describe())
    }
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

fn has_header(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes);
    bytes.starts_with(START.as_bytes())
}

/// Also one that is too damaged to be read.
pub fn is_journal(name: &str, bytes: &[u8]) -> bool {
    has_header(bytes) || name.to_lowercase().ends_with(EXTENSION)
}

fn key(sum: u64) -> String {
    format!("{VERSION}/{sum:016x}")
}

impl JournalRecord {
    pub fn of(line: &str) -> Self {
        Self {
            key: key(sum_of(line)),
            text: line.into(),
        }
    }
}

fn is_newer(record: &JournalRecord) -> bool {
    let version = record.key.split('/').next().unwrap_or_default();
    version.parse().is_ok_and(|version: u32| version > VERSION)
}

fn last_line(sums: impl Iterator<Item = u64>) -> String {
    let sum = sums.fold(0, u64::wrapping_add);
    format!(r#"{{"sum":"{sum:016x}"}}"#)
}

fn read(bytes: &[u8]) -> Result<Journal, JournalError> {
    if !has_header(bytes) {
        return Err(JournalError::NotJournal);
    }
    if bytes.len() > limits::JOURNAL_BYTES {
        return Err(JournalError::Full);
    }
    let text = str::from_utf8(bytes).map_err(|_| JournalError::Damaged)?;
    let mut lines = text.trim_start_matches(BOM).trim_end().lines();
    let header = serde_json::from_str(lines.next().unwrap_or_default());
    let header: Header = header.map_err(|_| JournalError::Damaged)?;
    if header.version > VERSION {
        return Err(JournalError::Newer);
    }
    let last = lines.next_back();
    if last != Some(&last_line(lines.clone().map(sum_of))) {
        return Err(JournalError::Damaged);
    }
    let mut journal = Journal::default();
    for line in lines {
        journal.read_line(line).ok_or(JournalError::Damaged)?;
    }
    Ok(journal)
}

impl Journal {
    pub fn read(name: &str, bytes: &[u8]) -> SourceResult<Self> {
        read(bytes).map_err(|error| error.of(name))
    }

    /// Adds another copy to this one. A refusal changes nothing.
    pub fn merge_file(&mut self, name: &str, bytes: &[u8]) -> SourceResult<()> {
        let other = Self::read(name, bytes)?;
        let mut merged = self.clone();
        merged.merge(other);
        if merged.size() > limits::JOURNAL_BYTES {
            return Err(JournalError::Full.of(name));
        }
        *self = merged;
        Ok(())
    }

    pub fn write(&self) -> String {
        let mut text = format!("{START},\"version\":{VERSION}}}\n");
        for (_, line) in self.lines() {
            text += line;
            text += "\n";
        }
        text + &last_line(self.lines().map(|(sum, _)| sum)) + "\n"
    }

    /// Adds records that the app has stored already. Gives a warning where some are damaged.
    pub fn merge_stored(&mut self, records: Vec<JournalRecord>) -> SourceResult<Option<String>> {
        if records.iter().any(is_newer) {
            return Err(JournalError::Newer.of("журнал"));
        }
        let mut damaged = 0;
        for record in records {
            let sum = sum_of(&record.text);
            if record.key != key(sum) || self.read_line(&record.text).is_none() {
                damaged += 1;
            }
            self.changes.put.remove(&sum);
        }
        Ok((damaged > 0).then(|| {
            format!(
                "В памяти браузера повреждены записи журнала: {}. Откройте сохранённый файл журнала, чтобы вернуть их.",
                grouped(damaged)
            )
        }))
    }

    /// The records to store and the keys to delete, since the last call.
    pub fn take_changes(
        &mut self,
    ) -> (
        impl ExactSizeIterator<Item = JournalRecord> + use<>,
        Vec<String>,
    ) {
        let changes = std::mem::take(&mut self.changes);
        let put = changes
            .put
            .into_values()
            .map(|line| JournalRecord::of(&line));
        (put, changes.drop.into_iter().map(key).collect())
    }
}
