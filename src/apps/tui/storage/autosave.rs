//! Writes unsaved work to the store as it is typed, on a thread so that a slow disk delays no key.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{io, thread};

use super::store::{Backup, BackupSlot, Store};

/// The least time between two writes.
const PAUSE: Duration = Duration::from_millis(200);

enum Request {
    /// `None` once all is saved.
    Keep(Option<Box<Backup>>),
    /// An old backup, which may go once all that was sent before it is on the disk.
    Discard(PathBuf),
}

pub struct Autosave {
    requests: Option<Sender<Request>>,
    writer: Option<JoinHandle<()>>,
    last: Option<Backup>,
    has_failed: Arc<AtomicBool>,
}

impl Autosave {
    pub fn start(store: Store) -> Self {
        let (requests, received) = mpsc::channel();
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let writer = thread::spawn(move || serve(&store, &received, &flag));
        Self {
            requests: Some(requests),
            writer: Some(writer),
            last: None,
            has_failed,
        }
    }

    pub fn keep(&mut self, backup: Option<Backup>) {
        if backup != self.last {
            self.last.clone_from(&backup);
            self.send(Request::Keep(backup.map(Box::new)));
        }
    }

    pub fn discard(&self, old_backup: PathBuf) {
        self.send(Request::Discard(old_backup));
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    fn send(&self, request: Request) {
        if let Some(requests) = &self.requests {
            // The writer lives for as long as this end does.
            let _ = requests.send(request);
        }
    }
}

impl Drop for Autosave {
    /// Waits for the last write, also when the classroom ends by an error or a panic.
    fn drop(&mut self) {
        self.requests = None;
        if let Some(writer) = self.writer.take() {
            let _ = writer.join();
        }
    }
}

fn serve(store: &Store, requests: &Receiver<Request>, has_failed: &AtomicBool) {
    let mut slot = None;
    while let Ok(first) = requests.recv() {
        let mut latest = None;
        let mut old_backups = Vec::new();
        for request in [first].into_iter().chain(requests.try_iter()) {
            match request {
                Request::Keep(backup) => latest = Some(backup),
                Request::Discard(path) => old_backups.push(path),
            }
        }
        if let Some(backup) = latest {
            let written = write(store, &mut slot, backup.as_deref());
            has_failed.store(written.is_err(), Ordering::Relaxed);
        }
        if !has_failed.load(Ordering::Relaxed) {
            for path in &old_backups {
                Store::discard(path);
            }
        }
        if slot.is_some() {
            thread::sleep(PAUSE);
        }
    }
}

fn write(store: &Store, slot: &mut Option<BackupSlot>, backup: Option<&Backup>) -> io::Result<()> {
    match (slot.take(), backup) {
        (Some(own), Some(backup)) => slot.insert(own).write(backup),
        (None, Some(backup)) => slot.insert(store.new_slot()?).write(backup),
        (Some(own), None) => {
            own.clear();
            Ok(())
        }
        (None, None) => Ok(()),
    }
}
