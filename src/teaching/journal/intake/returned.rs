//! Stores what pupils have handed in, each file once.

use std::collections::HashMap;
use std::path::Path;

use super::{Fate, Heap, Receipt};
use crate::base::diagnostic::SourceResult;
use crate::base::russian::sentence;
use crate::base::{json, limits};
use crate::teaching::files;
use crate::teaching::journal::Journal;
use crate::teaching::journal::file::JournalError;
use crate::teaching::journal::records::{ReturnedKind, StoredFile};
use crate::teaching::marking::{Handed, is_online_text, reason_to_skip};

const REMOVED: &str = "Этот файл уже убирали из журнала.";
const NOBODYS: &str = "Это заготовка или не программа, и она не подписана.";

/// Of a picture or a field only the name is kept.
fn content(kind: ReturnedKind, Handed { name, bytes, .. }: &Handed) -> Result<String, String> {
    let bytes = bytes.as_ref()?;
    if kind == ReturnedKind::Other {
        return Err(reason_to_skip(name, &[], false).unwrap_or_default().into());
    }
    if kind == ReturnedKind::Program && !is_online_text(name) {
        let program = files::program(Path::new(name), bytes, None);
        program.map_err(|rejection| rejection.diagnostics[0].message.clone())?;
    }
    if bytes.len() > limits::JOURNAL_FILE_BYTES {
        let most = limits::JOURNAL_FILE_BYTES / limits::MEGABYTE;
        return Err(format!("файл больше {most} МБ"));
    }
    Ok(StoredFile::encode(bytes))
}

impl StoredFile {
    /// A file that is signed inside is the same under any name.
    fn identity(&self) -> (Option<&str>, &Result<String, String>) {
        let is_signed = matches!(self.kind, ReturnedKind::Answers | ReturnedKind::Progress);
        let needs_name = !is_signed || self.content.is_err();
        (needs_name.then_some(&self.name), &self.content)
    }
}

impl Journal {
    /// Leaves a part of the limit free, for marks and decisions.
    pub(super) fn check_room(&self, files: &[Handed]) -> SourceResult<()> {
        let size = |file: &Handed| file.bytes.as_ref().map_or(0, Vec::len);
        let kept = files
            .iter()
            .map(size)
            .filter(|&size| size <= limits::JOURNAL_FILE_BYTES);
        // Base64 takes a third more.
        if self.size() + kept.sum::<usize>() / 3 * 4 > limits::JOURNAL_BYTES / 8 * 7 {
            return Err(JournalError::Full.of("журнал"));
        }
        Ok(())
    }

    pub(super) fn take_returned(
        &mut self,
        files: Vec<(ReturnedKind, Handed)>,
        heap: &Heap,
        receipt: &mut Receipt,
    ) {
        let mut rosters = HashMap::new();
        let mut taken = Vec::new();
        for (kind, handed) in files {
            let mut file = StoredFile {
                content: content(kind, &handed),
                name: handed.name,
                kind,
                arrived: heap.now,
                homework: None,
                sender: None,
            };
            if let Ok(place) = self.route(&file, heap.homework.as_deref()) {
                file = file.placed_at(place);
            }
            let roster = file.homework.as_ref().and_then(|id| {
                let roster = rosters.entry(id.clone()).or_insert_with(|| self.roster(id));
                roster.as_ref().ok()
            });
            let is_nobodys =
                roster.map_or(file.content.is_err(), |roster| roster.is_nobodys(&file));
            if is_nobodys {
                let text = file.content.as_ref().err().map(|reason| sentence(reason));
                let fate = if kind == ReturnedKind::Answers {
                    Fate::Refused
                } else {
                    Fate::Skipped
                };
                receipt.tell(&file.name, fate, text.unwrap_or(NOBODYS.into()));
                continue;
            }
            match self.id_for(&file, heap) {
                None => receipt.tell(&file.name, Fate::Known, "Этот файл уже есть в журнале."),
                Some(id) if self.files.was_removed(&id) && !heap.restores => {
                    receipt.removed += 1;
                    receipt.tell(&file.name, Fate::Skipped, REMOVED);
                }
                Some(id) => {
                    self.put(&id, file);
                    taken.push(id);
                }
            }
        }
        self.tell_places(&taken, receipt);
    }

    /// Absent where the journal has the file already.
    fn id_for(&self, file: &StoredFile, heap: &Heap) -> Option<String> {
        let mut twins: Vec<_> = self.files.iter().collect();
        twins.retain(|(_, own)| own.identity() == file.identity());
        let home = file.homework.as_deref();
        // The teacher may have moved it since.
        let is_same = |&(id, own): &(&str, &StoredFile)| {
            home.is_none() || [self.homework_of(id), own.homework.as_deref()].contains(&home)
        };
        if twins.iter().any(is_same) {
            return None;
        }
        if let Some((stray, _)) = twins.iter().find(|(id, _)| self.homework_of(id).is_none()) {
            return Some(stray.to_string());
        }
        Some(match file.kind {
            // The pupil's page writes it anew every few seconds.
            ReturnedKind::Answers if heap.is_watched => json::fingerprint(&(&file.name, home)),
            _ if twins.is_empty() => json::fingerprint(&file.identity()),
            _ => json::fingerprint(&(file.identity(), home)),
        })
    }

    fn tell_places(&mut self, taken: &[String], receipt: &mut Receipt) {
        for homework in taken.iter().filter_map(|file| self.homework_of(file)) {
            receipt.touch(homework);
        }
        let mut views = self.stray_views();
        for homework in &receipt.homeworks {
            self.recognise_senders(homework);
            views.extend(self.file_views(homework));
        }
        for id in taken {
            let Some(file) = self.files.get(id) else {
                continue;
            };
            let view = views.iter().find(|view| view.id == *id);
            let homework = self.homework_of(id).map(|id| self.describe_homework(id));
            let sender = self.sender_of(id, None).and_then(|id| self.pupils.get(id));
            let (fate, text) = match (view, homework) {
                (Some(view), _) if let Some(question) = &view.question => {
                    (Fate::Question, question.clone())
                }
                (Some(view), Some(homework)) => {
                    (Fate::Used, format!("Работа {homework}. {}.", view.place))
                }
                _ => {
                    let name = sender.map_or("", |pupil| &pupil.name);
                    (Fate::Used, format!("Успехи в уроках: {name}."))
                }
            };
            receipt.tell(&file.name, fate, text);
        }
    }
}
