//! Files that are saved, and those that a running program sees.

use std::collections::BTreeMap;
use std::io;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use super::protocol::Base64;
use crate::actors::field::{Field, FieldFormat};
use crate::base::diagnostic::SourceResult;
use crate::base::source::Saved;
use crate::language::library::world::{FileReply, FileRequest, Sandbox, World};
use crate::teaching::classroom::Document;
use crate::teaching::files;
use crate::teaching::files::FileSystem;

/// What the open work's program sees as one folder: the person's other works, and its own files.
#[derive(Default)]
pub struct OpenFiles(Mutex<Folder>);

#[derive(Default)]
struct Folder {
    sandbox: Sandbox,
    /// Since the page was last told of the program's files.
    is_changed: bool,
}

/// The files that a program has written, by their names.
pub type Written = BTreeMap<String, Base64>;

impl OpenFiles {
    fn folder(&self) -> MutexGuard<'_, Folder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn replace(&self, works: BTreeMap<String, String>, written: &Written) {
        let mut folder = Folder::default();
        for (name, text) in works {
            if !written.contains_key(&name) {
                folder
                    .sandbox
                    .give_file(Path::new(&name), text.into_bytes());
            }
        }
        for (name, content) in written {
            if let Some(bytes) = content.bytes() {
                folder.sandbox.put_file(Path::new(name), bytes);
            }
        }
        *self.folder() = folder;
    }

    pub fn serve(&self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        let mut folder = self.folder();
        folder.is_changed |= matches!(
            request,
            FileRequest::Replace(_) | FileRequest::Append(_) | FileRequest::RemoveFile
        );
        folder.sandbox.file(path, request)
    }

    /// All of the program's files, if any has changed since the last call.
    pub fn take_written(&self) -> Option<Written> {
        let mut folder = self.folder();
        let encoded = |(name, bytes): (&str, &[u8])| (name.into(), Base64::of(bytes));
        std::mem::take(&mut folder.is_changed)
            .then(|| folder.sandbox.own_files().map(encoded).collect())
    }
}

impl FileSystem for OpenFiles {
    fn read(&self, path: &Path, _: usize) -> Result<Vec<u8>, ErrorKind> {
        match self.serve(path, FileRequest::Read) {
            Ok(FileReply::Bytes(bytes)) => Ok(bytes),
            _ => Err(ErrorKind::NotFound),
        }
    }

    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind> {
        self.read(path, 0).map(|_| true)
    }

    fn list(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Kum,
    Fil,
    Field,
}

/// The file, and what the pupil should know about it.
pub fn export(
    document: &Document,
    format: Format,
    files: &dyn FileSystem,
) -> SourceResult<(Vec<u8>, Option<String>)> {
    let write = |field: &_, format| files::field_text(Path::new("поле"), field, format);
    let usual = Field::default();
    let field = document.field().unwrap_or(&usual);
    Ok(match (format, &document.hunt) {
        (Format::Kum, _) => {
            let program = document.program_for_kumir(files);
            let bytes = Saved::default().for_kumir().encode(&program.content);
            (bytes, program.note)
        }
        (_, Some(hunt)) => (hunt.game.write().into(), None),
        (Format::Fil, None) => {
            let field = document.field_for_kumir(field, files);
            (write(&field.content, FieldFormat::Fil)?.into(), field.note)
        }
        (Format::Field, None) => (write(field, FieldFormat::Drawing)?.into(), None),
    })
}
