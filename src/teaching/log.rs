//! What a run read from outside. Played back, it asks for no input and writes no file.

use std::collections::VecDeque;
use std::io;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use crate::base::limits;
use crate::base::source::Encoding;
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError};

/// What an entry takes beside its text.
const ENTRY_BYTES: usize = 32;

#[derive(Default)]
pub struct Log {
    lines: VecDeque<Option<String>>,
    clock: VecDeque<i32>,
    files: VecDeque<Result<FileReply, ErrorKind>>,
    bytes: usize,
}

impl Log {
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
            self.log.lines.push_back(line.clone());
        }
        Ok(line)
    }

    fn set_encoding(&mut self, encoding: Option<Encoding>) {
        self.world.set_encoding(encoding);
    }

    fn clock(&mut self) -> i32 {
        let time = self.world.clock();
        if self.log.has_room(0) {
            self.log.clock.push_back(time);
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
                .push_back(reply.as_ref().cloned().map_err(io::Error::kind));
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
            .pop_front()
            .ok_or_else(|| RuntimeError::Interrupted.into())
    }

    fn clock(&mut self) -> i32 {
        self.clock.pop_front().unwrap_or(0)
    }

    fn wait(&mut self, _: Duration) -> RunResult<()> {
        Ok(())
    }

    fn file(&mut self, _: &Path, _: FileRequest) -> io::Result<FileReply> {
        Ok(self
            .files
            .pop_front()
            .unwrap_or(Err(ErrorKind::Interrupted))?)
    }
}
