//! A course's files in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::CourseError;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::limits;
use crate::language::library::world::without_dots;
use crate::teaching::files::{self, File, FileSystem, archive};

#[derive(Default)]
pub struct Heap {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// What has been put in, or unpacked in vain.
    entries: usize,
    bytes: usize,
}

impl Heap {
    /// Takes the file, or all that it holds if it is a zip.
    pub fn add(&mut self, File { name, bytes }: File) -> SourceResult<()> {
        let path = PathBuf::from(name.nfc().collect::<String>());
        if files::extension(&path) != "zip" {
            self.count(&path, &bytes)?;
            self.put(&path, bytes);
            return Ok(());
        }
        let refuse = |reason| Rejection::of_file(&path, CourseError::BadArchive(reason));
        for entry in archive::entries(bytes).map_err(refuse)? {
            self.count(&path, &entry.bytes)?;
            match entry.fault {
                None => self.put(&path.join(entry.name), entry.bytes),
                Some(reason) if super::is_named_so(&entry.name) => return Err(refuse(reason)),
                // A task that needs it will say that it is missing.
                Some(_) => {}
            }
        }
        Ok(())
    }

    pub fn put(&mut self, path: &Path, bytes: Vec<u8>) {
        self.files.insert(without_dots(path), bytes);
    }

    pub fn files(&self) -> impl Iterator<Item = (&PathBuf, &Vec<u8>)> {
        self.files.iter()
    }

    fn count(&mut self, path: &Path, bytes: &[u8]) -> SourceResult<()> {
        self.entries += 1;
        self.bytes += bytes.len();
        if self.entries > limits::COURSE_FILES || self.bytes > limits::COURSE_BYTES {
            return Err(Rejection::of_file(path, CourseError::TooLarge));
        }
        Ok(())
    }

    /// The paths of the files in a folder and its subfolders.
    fn under(&self, folder: PathBuf) -> impl Iterator<Item = &PathBuf> {
        let later = self.files.range(folder.clone()..).map(|(path, _)| path);
        later.take_while(move |path| path.starts_with(&folder))
    }
}

impl FileSystem for Heap {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, ErrorKind> {
        match self.files.get(&without_dots(path)) {
            Some(bytes) if bytes.len() > limit => Err(ErrorKind::FileTooLarge),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(ErrorKind::NotFound),
        }
    }

    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind> {
        let path = without_dots(path);
        let first = self.under(path.clone()).next();
        first.map(|first| *first == path).ok_or(ErrorKind::NotFound)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = without_dots(folder);
        let depth = folder.iter().count();
        let entry = |path: &PathBuf| Some(folder.join(path.iter().nth(depth)?));
        let entries: BTreeSet<_> = self.under(folder.clone()).filter_map(entry).collect();
        entries.into_iter().collect()
    }
}
