//! Runs one of the classroom's jobs on a thread, so that the keys keep working.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::apps::os::system;
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::classroom::{Job, JobResult};
use crate::teaching::debug::{Moment, Outside};

/// Between two looks at a long run.
const PROGRESS_PERIOD: Duration = Duration::from_millis(50);
/// How soon a waiting program notices that it is interrupted.
const WAIT_SLICE: Duration = Duration::from_millis(10);

pub enum News {
    Progress(Box<Moment>),
    Finished(JobResult),
}

/// Dropping it ends the job.
pub struct Worker {
    news: Receiver<News>,
    is_interrupted: Arc<AtomicBool>,
}

impl Worker {
    pub fn start(job: Job) -> Self {
        let (sender, news) = mpsc::channel();
        let is_interrupted = Arc::new(AtomicBool::new(false));
        let mut machine = Machine {
            news: sender,
            is_interrupted: is_interrupted.clone(),
            last_progress: Instant::now(),
        };
        thread::spawn(move || {
            let result = job.run(&mut machine);
            machine.send(News::Finished(result));
        });
        Self {
            news,
            is_interrupted,
        }
    }

    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::Relaxed);
    }

    pub fn listen(&self, patience: Duration) -> Result<News, RecvTimeoutError> {
        self.news.recv_timeout(patience)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.interrupt();
    }
}

/// The job's side: the real clock and disk.
struct Machine {
    news: Sender<News>,
    is_interrupted: Arc<AtomicBool>,
    last_progress: Instant,
}

impl Machine {
    fn send(&self, news: News) {
        // It fails only when nobody waits for the job any more.
        let _ = self.news.send(news);
    }
}

impl Outside for Machine {
    fn clock(&mut self) -> i32 {
        system::time_of_day()
    }

    fn wait(&mut self, time: Duration) {
        let start = Instant::now();
        while start.elapsed() < time && !self.is_interrupted() {
            thread::sleep(time.saturating_sub(start.elapsed()).min(WAIT_SLICE));
        }
    }

    fn file(&mut self, program: &Path, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        system::on_disk(program, path, request)
    }

    fn is_interrupted(&mut self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn wants_progress(&mut self) -> bool {
        self.last_progress.elapsed() >= PROGRESS_PERIOD
    }

    fn show_progress(&mut self, moment: Moment) {
        self.last_progress = Instant::now();
        self.send(News::Progress(Box::new(moment)));
    }
}
