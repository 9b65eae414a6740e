//! Walks a folder of answers. No link leads out of it.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::storage;
use crate::base::diagnostic::{Accepted, FileError, Rejection};
use crate::base::limits;
use crate::teaching::files;
use crate::teaching::grade::{
    Folder, HEAD_BYTES, Rubric, SERVICE_FOLDER, is_service_folder, shown_name,
};
use crate::teaching::marking::{Handed, Inbox, is_archive};

enum Entry {
    File,
    Unreadable,
    Skipped(&'static str),
}

fn walk(folder: &Path) -> Accepted<Vec<(PathBuf, Entry)>> {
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

/// The answers to one task, or a course's workbooks.
pub fn read(folder: &Path, rubric: Rubric) -> Accepted<Folder> {
    let is_packed = |path: &Path| {
        matches!(rubric, Rubric::Course(_)) && path.is_file() && is_archive(&path.to_string_lossy())
    };
    let mut found = Folder::new(folder);
    // One for all the archives, so that its limits hold for them together.
    let mut inbox = Inbox::default();
    inbox.is_for_course = true;
    let entries = match is_packed(folder) {
        true => vec![(folder.to_owned(), Entry::File)],
        false => walk(folder)?,
    };
    for (path, entry) in entries {
        match entry {
            Entry::File if is_packed(&path) => {
                add_file(&mut inbox, &path)?;
                for Handed { name, bytes } in inbox.files.drain(..) {
                    found.add_unpacked(&path.with_file_name(name), bytes);
                }
                for file in inbox.skipped.drain(..) {
                    found.skip(&path.with_file_name(file.name), file.reason);
                }
            }
            Entry::File => found.add(&path, &head(&path), rubric),
            // As an answer, it gets a row that says why it could not be read.
            Entry::Unreadable => found.add_answer(&path),
            Entry::Skipped(reason) => found.skip(&path, reason),
        }
    }
    Ok(found.sorted())
}

/// All that is in a folder, or in one file such as an archive.
pub fn inbox(path: &Path) -> Accepted<Inbox> {
    let mut inbox = Inbox::default();
    if path.is_file() {
        add_file(&mut inbox, path)?;
        return Ok(inbox);
    }
    inbox.root = own_name(&std::path::absolute(path).unwrap_or_default());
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
    Ok(inbox)
}

fn own_name(path: &Path) -> String {
    shown_name(Path::new(path.file_name().unwrap_or_default()))
}

/// It may be an archive of the whole class, so it may be larger than others.
fn add_file(inbox: &mut Inbox, path: &Path) -> Accepted<()> {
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

/// Empty where the file cannot be read, which marking it will report.
fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    // Opening a pipe might never end.
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(HEAD_BYTES as u64).read_to_end(&mut head);
    }
    head
}
