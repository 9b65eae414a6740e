//! The real files.

use std::io;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::storage;
use crate::teaching::files::{FileSystem, read_at_most};

pub struct Disk;

impl FileSystem for Disk {
    /// `-` is the standard input.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, ErrorKind> {
        let bytes = if path == Path::new("-") {
            read_at_most(io::stdin(), limit)
        } else {
            storage::open(path).and_then(|file| read_at_most(file, limit))
        };
        bytes.map_err(|error| error.kind())
    }

    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind> {
        path.metadata()
            .map(|entry| entry.is_file())
            .map_err(|error| error.kind())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }
}
