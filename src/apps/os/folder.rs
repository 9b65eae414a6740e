//! Walks a folder of answers. No link leads out of it.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::storage;
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::limits;
use crate::base::source::decode;
use crate::teaching::files;
use crate::teaching::marking::{Inbox, SERVICE_FOLDER, is_service_folder};

enum Entry {
    File,
    Unreadable,
    Skipped(&'static str),
}

fn walk(folder: &Path) -> SourceResult<Vec<(PathBuf, Entry)>> {
    let root = folder.read_dir().and_then(|_| folder.canonicalize());
    let root =
        root.map_err(|error| Rejection::of_file(folder, FileError::Unreadable(error.kind())))?;

    let mut found = Vec::new();
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if is_service_folder(&entry.file_name().to_string_lossy()) {
                    entries.skip_current_dir();
                    found.push((entry.into_path(), Entry::Skipped(SERVICE_FOLDER)));
                }
            }
            Ok(entry) => {
                let kind = bad_link(&entry, &root).map_or(Entry::File, Entry::Skipped);
                found.push((entry.into_path(), kind));
            }
            Err(error) => found.push((error.path().unwrap_or(folder).into(), Entry::Unreadable)),
        }
    }
    Ok(found)
}

/// All that is in a folder, or in one file such as an archive.
pub fn inbox(path: &Path, is_for_course: bool) -> SourceResult<Inbox> {
    let root = own_name(&std::path::absolute(path).unwrap_or_default());
    let mut inbox = Inbox::new(&root, is_for_course);
    if path.is_file() {
        add_file(&mut inbox, path)?;
    } else {
        fill(&mut inbox, path)?;
    }
    Ok(inbox)
}

/// Adds all that is in a folder.
pub fn fill(inbox: &mut Inbox, path: &Path) -> SourceResult<()> {
    for (file, entry) in walk(path)? {
        let name = shown_name(file.strip_prefix(path).unwrap_or(&file));
        match entry {
            Entry::Skipped(reason) => inbox.skip(&name, reason),
            // Opening a pipe might never end.
            Entry::File if !file.is_file() => inbox.skip(&name, "это не обычный файл"),
            Entry::File => inbox.add(&name, storage::read(&file).map_err(|error| error.kind()))?,
            Entry::Unreadable => inbox.add(&name, Err(ErrorKind::PermissionDenied))?,
        }
    }
    Ok(())
}

/// An archive from Windows leaves names in its own encoding.
fn shown_name(path: &Path) -> String {
    let parts = path.iter().map(|part| match part.to_str() {
        Some(name) => name.to_owned(),
        None => decode(part.as_encoded_bytes(), None).0,
    });
    parts.collect::<Vec<_>>().join("/")
}

fn own_name(path: &Path) -> String {
    shown_name(Path::new(path.file_name().unwrap_or_default()))
}

/// It may be an archive of the whole class, so it may be larger than others.
fn add_file(inbox: &mut Inbox, path: &Path) -> SourceResult<()> {
    let bytes = File::open(path).and_then(|file| files::read_at_most(file, limits::HANDED_BYTES));
    let bytes =
        bytes.map_err(|error| Rejection::of_file(path, FileError::Unreadable(error.kind())))?;
    inbox.add(&own_name(path), Ok(bytes))
}

fn bad_link(entry: &DirEntry, root: &Path) -> Option<&'static str> {
    if !entry.path_is_symlink() {
        return None;
    }
    let target = entry.path().canonicalize().ok()?;
    if !target.starts_with(root) {
        return Some("ссылка ведёт за пределы папки");
    }
    target.is_dir().then_some("ссылка на папку")
}
