//! The long work: a run, a check and the marking of a class. None of them shuts out the page.
//!
//! A check and a marking are done in slices. A run cannot be put aside, so it listens between its steps.

use std::io;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::App;
use crate::base::diagnostic::SourceResult;
use crate::base::sliced::Sliced;
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::classroom::{self, JobResult};
use crate::teaching::debug::{Moment, Outside};

/// In milliseconds: between two looks at the page's requests, and two pictures of a long run.
const LISTENING_PERIOD: f64 = 25.0;
const PROGRESS_PERIOD: f64 = 100.0;
/// A huge drawing is slow to picture, so the run gets so many times as long before the next one.
const RUN_PER_PICTURE: f64 = 10.0;

pub enum Job {
    Whole(classroom::Job),
    Sliced {
        work: Sliced<JobResult>,
        /// When the page was last told how far it has come.
        shown: f64,
    },
}

/// The work that ends with the reply to a request.
pub struct PendingReply {
    pub id: u32,
    pub work: Sliced<SourceResult<Value>>,
}

impl App {
    /// A new job replaces the one before, and one that is no longer wanted is dropped.
    pub(super) fn take_job(&mut self) {
        let sliced = |work| {
            let shown = self.host.now();
            Some(Job::Sliced { work, shown })
        };
        match self.classroom.take_job() {
            Some(classroom::Job::Verify(check)) => self.job = sliced(check.sliced()),
            Some(classroom::Job::Hint(search)) => self.job = sliced(search.sliced()),
            Some(run) => self.job = Some(Job::Whole(run)),
            None if !self.classroom.awaits_job() => self.job = None,
            None => {}
        }
    }

    pub(super) fn advance_job(&mut self) {
        let result = match self.job.take() {
            None => return,
            Some(Job::Whole(job)) => job.run(&mut Listener::new(self)),
            Some(Job::Sliced { mut work, shown }) => match self.advance(&mut work) {
                Some(result) => result,
                None => return self.put_aside(work, shown),
            },
        };
        self.send_written();
        if self.wants_result() {
            self.classroom.finish_job(result);
            self.react();
            self.show();
        }
    }

    fn put_aside(&mut self, work: Sliced<JobResult>, mut shown: f64) {
        if self.host.now() >= shown + PROGRESS_PERIOD {
            self.show();
            shown = self.host.now();
        }
        self.job = Some(Job::Sliced { work, shown });
    }

    /// Whether the job that is being run has been neither cancelled nor replaced.
    fn wants_result(&self) -> bool {
        self.job.is_none() && self.classroom.awaits_job()
    }

    pub(super) fn start_marking(&mut self, marking: PendingReply) {
        self.cancel_marking();
        self.marking = Some(marking);
    }

    pub(super) fn cancel_marking(&mut self) {
        if let Some(marking) = self.marking.take() {
            self.reply(marking.id, Ok(Value::Null));
        }
    }

    pub(super) fn advance_marking(&mut self) {
        let Some(mut marking) = self.marking.take() else {
            return;
        };
        match self.advance(&mut marking.work) {
            Some(outcome) => self.reply(marking.id, outcome),
            None => self.marking = Some(marking),
        }
    }

    fn advance<T>(&self, work: &mut Sliced<T>) -> Option<T> {
        let end = self.host.now() + LISTENING_PERIOD;
        work.advance(|| self.host.now() < end)
    }
}

/// What a run gets from the page.
struct Listener<'a> {
    app: &'a mut App,
    listened: f64,
    next_picture: f64,
}

impl<'a> Listener<'a> {
    fn new(app: &'a mut App) -> Self {
        let now = app.host.now();
        Self {
            app,
            listened: now,
            next_picture: now + PROGRESS_PERIOD,
        }
    }

    fn now(&self) -> f64 {
        self.app.host.now()
    }

    fn listen(&mut self, milliseconds: f64) {
        self.app.host.rest(milliseconds);
        self.app.answer_requests();
        self.app.advance_marking();
        self.listened = self.now();
    }
}

impl Outside for Listener<'_> {
    fn clock(&mut self) -> i32 {
        self.app.classroom.forget_recipe();
        self.app.host.time_of_day()
    }

    fn wait(&mut self, time: Duration) {
        let end = self.now() + time.as_secs_f64() * 1000.0;
        while self.now() < end && !self.is_interrupted() {
            self.listen(LISTENING_PERIOD.min(end - self.now()));
        }
    }

    fn file(&mut self, _: &Path, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        self.app.classroom.forget_recipe();
        self.app.files.serve(path, request)
    }

    fn is_interrupted(&mut self) -> bool {
        if self.now() - self.listened >= LISTENING_PERIOD {
            self.listen(0.0);
        }
        !self.app.wants_result() || self.app.classroom.wants_pause()
    }

    fn wants_progress(&mut self) -> bool {
        self.now() >= self.next_picture
    }

    fn show_progress(&mut self, moment: Moment) {
        let start = self.now();
        if self.app.wants_result() {
            self.app.classroom.show_progress(moment);
            self.app.react();
            self.app.show();
        }
        let end = self.now();
        self.next_picture = end + PROGRESS_PERIOD.max((end - start) * RUN_PER_PICTURE);
    }
}
