//! What a run read from outside. Played back, it asks for no input and writes no file.

use std::io;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use crate::base::limits;
use crate::base::source::Encoding;
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError};
use crate::language::types::Type;

/// What an entry takes beside its text.
const ENTRY_BYTES: usize = 32;

/// Answers in order. Equal neighbours are stored once, since a program may ask the time in a tight
/// loop.
pub struct Tape<T> {
    /// Each answer, after the count of all answers up to its last repeat.
    runs: Vec<(u64, T)>,
    /// How many answers the present run has had.
    position: u64,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self {
            runs: Vec::new(),
            position: 0,
        }
    }
}

impl<T: Clone + PartialEq> Tape<T> {
    pub fn rewind(&mut self) {
        self.position = 0;
    }

    /// The next answer, unless no run has asked this far.
    pub fn replay(&mut self) -> Option<T> {
        let (_, answer) = self
            .runs
            .get(self.runs.partition_point(|&(end, _)| end <= self.position))?;
        self.position += 1;
        Some(answer.clone())
    }

    /// Adds an answer that the present run has just had, and gives it back.
    pub fn record(&mut self, answer: T) -> T {
        self.position += 1;
        self.push(answer.clone());
        answer
    }

    /// Adds an answer for the next run.
    pub fn push(&mut self, answer: T) {
        let count = self.runs.last().map_or(0, |&(end, _)| end);
        self.runs.pop_if(|(_, last)| *last == answer);
        self.runs.push((count + 1, answer));
    }
}

#[derive(Default)]
pub struct Log {
    pub lines: Tape<Option<String>>,
    pub clock: Tape<i32>,
    pub files: Tape<Result<FileReply, ErrorKind>>,
    /// Its world lets a mistyped value be typed again.
    pub asks_again: bool,
    bytes: usize,
}

impl Log {
    /// Readies it for a run from the start.
    pub fn rewind(&mut self) {
        self.lines.rewind();
        self.clock.rewind();
        self.files.rewind();
    }

    /// Whether an entry of this size is still kept.
    fn has_room(&mut self, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes + ENTRY_BYTES);
        self.is_whole()
    }

    pub fn is_whole(&self) -> bool {
        self.bytes <= limits::CAUSE_INPUT_BYTES
    }
}

/// A world, and the log that is kept of it.
pub struct Logged<'a> {
    pub world: &'a mut dyn World,
    pub log: &'a mut Log,
}

impl World for Logged<'_> {
    fn write(&mut self, text: &str) -> RunResult<()> {
        self.world.write(text)
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        let line = self.world.read_line()?;
        if self.log.has_room(line.as_ref().map_or(0, String::len)) {
            self.log.lines.push(line.clone());
        }
        Ok(line)
    }

    fn set_encoding(&mut self, encoding: Option<Encoding>) {
        self.world.set_encoding(encoding);
    }

    fn clock(&mut self) -> i32 {
        let time = self.world.clock();
        if self.log.has_room(0) {
            self.log.clock.push(time);
        }
        time
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        self.world.wait(time)
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        let reply = self.world.file(path, request);
        let size = match &reply {
            Ok(FileReply::Bytes(bytes)) => bytes.len(),
            _ => 0,
        };
        if self.log.has_room(size) {
            self.log
                .files
                .push(reply.as_ref().cloned().map_err(io::Error::kind));
        }
        reply
    }

    fn poll(&mut self) -> RunResult<()> {
        self.world.poll()
    }
}

impl World for Log {
    fn write(&mut self, _: &str) -> RunResult<()> {
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        self.lines
            .replay()
            .ok_or_else(|| RuntimeError::Interrupted.into())
    }

    fn asks_again(&mut self, _: Type, _: &str) -> bool {
        self.asks_again
    }

    fn clock(&mut self) -> i32 {
        self.clock.replay().unwrap_or(0)
    }

    fn wait(&mut self, _: Duration) -> RunResult<()> {
        Ok(())
    }

    fn file(&mut self, _: &Path, _: FileRequest) -> io::Result<FileReply> {
        Ok(self.files.replay().unwrap_or(Err(ErrorKind::Interrupted))?)
    }
}
