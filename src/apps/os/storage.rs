//! Whole files, read within the size limit and replaced in one step.

use std::fs::{File, Metadata};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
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

/// A failed write leaves the old file whole. Symbolic links and permissions are kept, and on Unix
/// so are hard links and the owner.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe cannot be replaced, only written to.
        Some(old) if !old.is_file() => return fs::write(&path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // Renaming asks only for the folder's permission, so the file's own is tried here.
        Some(_) => drop(File::options().write(true).open(&path)?),
        None => {}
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
    let mut can_replace = true;
    if let Some(old) = old {
        can_replace = take_identity(draft.as_file(), &old);
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    if !can_replace {
        // The draft stays until this is done, so a crash leaves a whole copy beside the file.
        return overwrite(&path, bytes);
    }
    draft
        .persist(&path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// The file that a path leads to, which need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    match fs::canonicalize(path) {
        Ok(file) => file,
        // A device behind a link, as `/dev/stdout` is, may have no path of its own.
        Err(_) if path.exists() => path.into(),
        Err(_) => {
            let chain = std::iter::successors(Some(path.to_owned()), next);
            chain.take(MOST_LINKS).last().unwrap_or_default()
        }
    }
}

/// Gives a draft the old file's owner. False where it still could not stand in for that file.
#[cfg(unix)]
fn take_identity(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_identity(_draft: &File, _old: &Metadata) -> bool {
    true
}

/// Writes into the file itself. It grows first, so a full disk is met before an old byte changes.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    if let Err(error) = file.write_all(tail).and_then(|()| file.sync_all()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
