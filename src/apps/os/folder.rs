//! Walks a folder of answers. No link leads out of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::base::diagnostic::{Accepted, FileError, Rejection};
use crate::teaching::grade::{Folder, Rubric};

/// Enough of a file's start to tell a workbook.
const HEAD_BYTES: u64 = 4096;

pub fn read(folder: &Path, rubric: Rubric) -> Accepted<Folder> {
    let root = folder.read_dir().and_then(|_| folder.canonicalize());
    let root =
        root.map_err(|error| Rejection::of_file(folder, FileError::Unreadable(error.kind())))?;

    let mut found = Folder::new(folder);
    let mut entries = WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if is_service_folder(&entry) {
                    entries.skip_current_dir();
                    found.skip(entry.path(), "служебная папка");
                }
            }
            Ok(entry) => match bad_link(&entry, &root) {
                Some(reason) => found.skip(entry.path(), reason),
                None => found.add(entry.path(), &head(entry.path()), rubric),
            },
            // As an answer, it gets a row that says why it could not be read.
            Err(error) => found.add_answer(error.path().unwrap_or(folder)),
        }
    }
    Ok(found.sorted())
}

fn is_service_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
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
        let _ = file.take(HEAD_BYTES).read_to_end(&mut head);
    }
    head
}
