//! The standard input as lines of text.

use std::collections::VecDeque;
use std::io;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::base::diagnostic::Limit;
use crate::base::limits;
use crate::base::source::Encoding;

const BUFFER_BYTES: usize = 64 * 1024;

type Batch = VecDeque<Vec<u8>>;

pub enum Arrival {
    Line(String),
    NotYet,
    Ended,
}

#[derive(Default)]
pub struct Stdin {
    /// Read on a thread of their own, so that waiting for them can be interrupted.
    batches: Option<Receiver<Batch>>,
    lines: Batch,
    /// Decided once, by the first lines that are not plain ASCII.
    guessed: Option<Encoding>,
    /// What `установить кодировку` named.
    pub named: Option<Encoding>,
}

impl Stdin {
    /// Waits for a line no longer than `patience`.
    pub fn next_line(&mut self, patience: Duration) -> Result<Arrival, Limit> {
        if self.lines.is_empty() {
            match self
                .batches
                .get_or_insert_with(start_reading)
                .recv_timeout(patience)
            {
                Ok(batch) => self.accept(batch),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Arrival::Ended),
            }
        }
        let Some(bytes) = self.lines.pop_front() else {
            return Ok(Arrival::NotYet);
        };
        if bytes.len() > limits::FILE_BYTES {
            return Err(Limit::FileSize);
        }
        let line = self.encoding().decode(&bytes);
        let line = line
            .trim_start_matches('\u{feff}')
            .trim_end_matches(['\r', '\n']);
        Ok(Arrival::Line(line.to_owned()))
    }

    fn accept(&mut self, mut batch: Batch) {
        if self.guessed.is_none() && !batch.iter().all(|line| line.is_ascii()) {
            self.guessed = Some(Encoding::guess(&batch.make_contiguous().concat()));
        }
        self.lines = batch;
    }

    /// A program names an encoding for the sake of its files, and a terminal still sends UTF-8.
    fn encoding(&self) -> Encoding {
        match self.guessed {
            None | Some(Encoding::Utf8) => Encoding::Utf8,
            Some(guessed) => self.named.unwrap_or(guessed),
        }
    }
}

/// Sends the lines of stdin, as many at a time as are at hand.
fn start_reading() -> Receiver<Batch> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut stdin = BufReader::with_capacity(BUFFER_BYTES, io::stdin());
        let mut batch = Batch::new();
        loop {
            let mut line = Vec::new();
            let mut bounded = stdin.by_ref().take(limits::FILE_BYTES as u64 + 1);
            if bounded.read_until(b'\n', &mut line).unwrap_or(0) == 0 {
                return;
            }
            batch.push_back(line);

            let has_more_lines = stdin.buffer().contains(&b'\n');
            if !has_more_lines && sender.send(std::mem::take(&mut batch)).is_err() {
                return;
            }
        }
    });
    receiver
}
