//! What the classroom keeps between its starts, in the user's own data folder.
//!
//! `docs/classroom.md` describes the files. One of an unknown version is left alone.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::apps::os::storage;
use crate::base::limits;
use crate::teaching::files;
use crate::teaching::lessons::{Material, Progress};

pub const VERSION: u32 = 1;
const BACKUPS: &str = "unsaved";
const TASKS: &str = "tasks.json";
const PROGRESS: &str = "progress.json";

/// Work that is not saved yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    pub version: u32,
    /// The working folder.
    pub folder: String,
    /// The program's name on the screen, and its absolute path if it has a file.
    pub name: String,
    pub path: Option<String>,
    /// Of that file, as it was when the text was last in step with it.
    pub fingerprint: Option<u64>,
    pub text: String,
    pub task: Option<String>,
    /// The text of a `.field` file, where the field was changed.
    pub field: Option<String>,
}

/// The task of each saved solution, by the solution's absolute path.
#[derive(Serialize, Deserialize)]
struct Tasks {
    version: u32,
    tasks: BTreeMap<String, String>,
}

/// The user's way through the lessons.
#[derive(Default, Serialize, Deserialize)]
pub struct Study {
    version: u32,
    #[serde(flatten)]
    pub progress: Progress,
    /// The step that was opened last.
    pub last: Option<Material>,
}

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

/// The place of one running classroom's backup. Its lock tells others that the work is not lost.
pub struct BackupSlot {
    path: PathBuf,
    _lock: File,
}

pub fn absolute(path: &Path) -> String {
    std::path::absolute(path)
        .unwrap_or_else(|_| path.to_owned())
        .display()
        .to_string()
}

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = files::read_at_most(File::open(path).ok()?, limits::FIELD_FILE_BYTES).ok()?;
    serde_json::from_slice(&bytes).ok()
}

fn lock_of(backup: &Path) -> PathBuf {
    backup.with_extension("lock")
}

impl Store {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn of_user() -> Self {
        #[cfg(unix)]
        let data = dirs::data_local_dir();
        // On Windows `dirs` links to combase.dll, without which Windows 7 would not start us at all.
        #[cfg(windows)]
        let data = std::env::var_os("LOCALAPPDATA").map(PathBuf::from);
        Self::at(data.unwrap_or_else(std::env::temp_dir).join("alg"))
    }

    pub fn new_slot(&self) -> io::Result<BackupSlot> {
        let folder = self.folder.join(BACKUPS);
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{:016x}.json", fastrand::u64(..)));
        let lock = File::create_new(lock_of(&path))?;
        // Some network drives have no locks. There a running classroom's work is offered too.
        let _ = lock.try_lock();
        Ok(BackupSlot { path, _lock: lock })
    }

    /// The backups that no running classroom holds, with their files, the newest first.
    pub fn abandoned(&self) -> Vec<(PathBuf, Backup)> {
        let entries = fs::read_dir(self.folder.join(BACKUPS))
            .into_iter()
            .flatten()
            .flatten();
        let mut found = Vec::new();
        for path in entries.map(|entry| entry.path()) {
            let lock = File::open(lock_of(&path));
            let is_held =
                lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)));
            if !is_held
                && let Some(backup) = read::<Backup>(&path)
                && backup.version == VERSION
            {
                found.push((path, backup));
            }
        }
        found.sort_by_cached_key(|(path, _)| path.metadata().and_then(|file| file.modified()).ok());
        found.reverse();
        found
    }

    pub fn discard(backup: &Path) {
        // What cannot be removed is only offered once more.
        let _ = fs::remove_file(backup);
        let _ = fs::remove_file(lock_of(backup));
    }

    fn tasks(&self) -> Option<Tasks> {
        let path = self.folder.join(TASKS);
        if !path.exists() {
            return Some(Tasks {
                version: VERSION,
                tasks: BTreeMap::new(),
            });
        }
        read::<Tasks>(&path).filter(|tasks| tasks.version == VERSION)
    }

    fn readable_study(&self) -> Option<Study> {
        let path = self.folder.join(PROGRESS);
        if !path.exists() {
            return Some(Study {
                version: VERSION,
                ..Study::default()
            });
        }
        read::<Study>(&path).filter(|study| study.version == VERSION)
    }

    pub fn study(&self) -> Study {
        self.readable_study().unwrap_or_default()
    }

    /// It is read anew, since another classroom may have added to it.
    pub fn change_study(&self, change: impl FnOnce(&mut Study)) -> io::Result<()> {
        let mut study = self.readable_study().ok_or(io::ErrorKind::InvalidData)?;
        change(&mut study);
        fs::create_dir_all(&self.folder)?;
        storage::write(&self.folder.join(PROGRESS), &serde_json::to_vec(&study)?)
    }

    pub fn task_of(&self, solution: &Path) -> Option<String> {
        self.tasks()?.tasks.remove(&absolute(solution))
    }

    /// With `None`, forgets the task of an earlier file by this name.
    pub fn remember_task(&self, solution: &Path, task: Option<&str>) -> io::Result<()> {
        let Some(mut known) = self.tasks() else {
            return Ok(());
        };
        let earlier = match task {
            Some(task) => known.tasks.insert(absolute(solution), task.to_owned()),
            None => known.tasks.remove(&absolute(solution)),
        };
        if earlier.as_deref() == task {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        storage::write(&self.folder.join(TASKS), &serde_json::to_vec(&known)?)
    }
}

impl BackupSlot {
    pub fn write(&self, backup: &Backup) -> io::Result<()> {
        storage::write(&self.path, &serde_json::to_vec(backup)?)
    }

    pub fn clear(self) {
        let path = self.path.clone();
        // Windows removes no file that is still open.
        drop(self);
        Store::discard(&path);
    }
}
