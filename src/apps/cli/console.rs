//! The real world: the standard streams, the disk, the clock and Ctrl-C.

use std::io;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::messages::Status;
use super::stdin::{Arrival, Stdin};
use crate::apps::os::system;
use crate::base::diagnostic::Limit;
use crate::base::source::Encoding;
use crate::language::library::world::{FileReply, FileRequest, World};
use crate::language::library::{RunResult, RuntimeError, StreamError};
use crate::teaching::replay::Transcript;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How long a wait or unwritten output may go without attention.
const GLANCE: Duration = Duration::from_millis(20);
const OUTPUT_BUFFER: usize = 64 * 1024;

/// While it lives, the first Ctrl-C ends the process. It is for long work that follows a run.
pub struct Stoppable {
    was_interrupted: bool,
}

impl Stoppable {
    pub fn begin() -> Self {
        Self {
            was_interrupted: INTERRUPTED.swap(true, Ordering::Relaxed),
        }
    }
}

impl Drop for Stoppable {
    fn drop(&mut self) {
        INTERRUPTED.store(self.was_interrupted, Ordering::Relaxed);
    }
}

pub struct Console {
    output: Vec<u8>,
    /// Every write is shown at once.
    eager: bool,
    flushed: Instant,
    /// The program's last line is unfinished.
    pub in_mid_line: bool,
    input: Stdin,
    started: Instant,
    timeout: Option<Duration>,
    program: PathBuf,
    /// Gets a copy of the output and the input.
    pub transcript: Option<Transcript>,
}

impl Console {
    pub fn new(program: &Path, timeout: Option<Duration>, eager: bool) -> Self {
        // Without a handler Ctrl-C still ends the run, only without a message. A second one always
        // does.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(Status::Interrupted as i32);
            }
        });
        let now = Instant::now();
        Self {
            output: Vec::new(),
            eager: eager || io::stdout().is_terminal(),
            flushed: now,
            in_mid_line: false,
            input: Stdin::default(),
            started: now,
            timeout,
            program: program.into(),
            transcript: None,
        }
    }

    pub fn flush(&mut self) -> RunResult<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        self.flushed = Instant::now();
        let written = io::stdout()
            .write_all(&self.output)
            .and_then(|()| io::stdout().flush());
        self.output.clear();
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => RuntimeError::OutputClosed.into(),
            kind => StreamError::Console(kind).into(),
        })
    }
}

impl World for Console {
    fn write(&mut self, text: &str) -> RunResult<()> {
        self.output.extend(text.as_bytes());
        if let Some(transcript) = &self.transcript {
            transcript.add(text);
        }
        self.in_mid_line = text
            .chars()
            .next_back()
            .map_or(self.in_mid_line, |last| last != '\n');
        if self.eager || self.output.len() >= OUTPUT_BUFFER {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        self.flush()?;
        // On a terminal, the Enter that ends the input also ends the line of the prompt.
        self.in_mid_line &= !(self.eager && io::stdin().is_terminal());
        loop {
            match self.input.next_line(GLANCE)? {
                Arrival::Line(line) => {
                    if let Some(transcript) = &self.transcript {
                        transcript.add(&format!("{line}\n"));
                    }
                    return Ok(Some(line));
                }
                Arrival::NotYet => self.poll()?,
                Arrival::Ended => return self.poll().map(|()| None),
            }
        }
    }

    fn set_encoding(&mut self, encoding: Option<Encoding>) {
        self.input.named = encoding;
    }

    fn clock(&mut self) -> i32 {
        system::time_of_day()
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        self.flush()?;
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()) {
            std::thread::sleep(left.min(GLANCE));
            self.poll()?;
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        system::on_disk(&self.program, path, request)
    }

    fn poll(&mut self) -> RunResult<()> {
        match self.timeout {
            _ if INTERRUPTED.load(Ordering::Relaxed) => Err(RuntimeError::Interrupted.into()),
            Some(timeout) if self.started.elapsed() >= timeout => Err(Limit::Time(timeout).into()),
            _ if !self.output.is_empty() && self.flushed.elapsed() >= GLANCE => self.flush(),
            _ => Ok(()),
        }
    }
}
