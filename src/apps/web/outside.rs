//! What a long job gets from the browser. Between its steps it lets the page's requests in.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::files::OPEN_FILES;
use super::{App, boundary};
use crate::language::library::world::{FileReply, FileRequest};
use crate::teaching::debug::{Moment, Outside};

/// In milliseconds: between two looks at the page's requests, and two pictures of a long run.
const LISTENING_PERIOD: f64 = 25.0;
const PROGRESS_PERIOD: f64 = 100.0;
/// A huge drawing is slow to picture, so the run gets so many times as long before the next one.
const RUN_PER_PICTURE: f64 = 10.0;

pub struct Browser<'a> {
    app: &'a mut App,
    listened: f64,
    next_picture: f64,
}

impl<'a> Browser<'a> {
    pub fn new(app: &'a mut App) -> Self {
        let now = boundary::now();
        Self {
            app,
            listened: now,
            next_picture: now + PROGRESS_PERIOD,
        }
    }

    fn listen(&mut self, milliseconds: f64) {
        boundary::rest(milliseconds);
        self.app.answer_requests();
        self.listened = boundary::now();
    }
}

impl Outside for Browser<'_> {
    fn clock(&mut self) -> i32 {
        boundary::time_of_day()
    }

    fn wait(&mut self, time: Duration) {
        let end = boundary::now() + time.as_secs_f64() * 1000.0;
        while boundary::now() < end && !self.is_interrupted() {
            self.listen(LISTENING_PERIOD.min(end - boundary::now()));
        }
    }

    fn file(&mut self, _: &Path, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        OPEN_FILES.serve(path, request)
    }

    fn is_interrupted(&mut self) -> bool {
        if boundary::now() - self.listened >= LISTENING_PERIOD {
            self.listen(0.0);
        }
        !self.app.wants_result() || self.app.classroom.wants_pause()
    }

    fn wants_progress(&mut self) -> bool {
        boundary::now() >= self.next_picture
    }

    fn show_progress(&mut self, moment: Moment) {
        let start = boundary::now();
        if self.app.wants_result() {
            self.app.classroom.show_progress(moment);
            self.app.react();
            self.app.show();
        }
        let end = boundary::now();
        self.next_picture = end + PROGRESS_PERIOD.max((end - start) * RUN_PER_PICTURE);
    }
}
