//! Whole files, read within the size limit and replaced in one step.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::{fs, io};

use crate::base::limits;
use crate::teaching::files;

/// Fails with [`io::ErrorKind::FileTooLarge`] past the limit, also on an endless device.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    files::read_at_most(open(path)?, limits::FILE_BYTES)
}

/// Windows refuses a folder as it does a forbidden file.
pub fn open(path: &Path) -> io::Result<File> {
    match File::open(path) {
        Err(_) if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        outcome => outcome,
    }
}

/// Whether another program keeps others from writing to it, which only Windows lets one do.
pub fn is_held_open(path: &Path) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let is_sharing_violation = |error: io::Error| error.raw_os_error() == Some(SHARING_VIOLATION);
    cfg!(windows)
        && File::options()
            .write(true)
            .open(path)
            .is_err_and(is_sharing_violation)
}

/// Leaves either the old file or the whole new one. Links and permissions are kept.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => return fs::write(&path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    // `File::create_new` gives the permissions of an ordinary file, not those of a secret one.
    let mut draft = tempfile::Builder::new()
        .prefix(".alg-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| {
            File::create_new(name)
        })?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft
        .persist(&path)
        .map(drop)
        .map_err(|failure| failure.error)
}
