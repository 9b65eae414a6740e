//! The outside world as one interface. A run is repeatable from its seed and its world's answers.

use std::collections::BTreeMap;
use std::io;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::RunResult;
use crate::base::diagnostic::Limit;
use crate::base::limits::MEGABYTE;
use crate::base::source::{Encoding, Span};
use crate::language::types::Type;

pub trait World {
    fn write(&mut self, text: &str) -> RunResult<()>;
    /// The same, for a world that keeps which item of a `вывод` gave the text.
    fn write_item(&mut self, text: &str, _item: Span) -> RunResult<()> {
        self.write(text)
    }
    /// A line without its end, or `None` when the input is over.
    fn read_line(&mut self) -> RunResult<Option<String>>;
    /// A value is about to be read, perhaps from a line that has been read already.
    fn expect_input(&mut self) {}
    /// Whether another line may be typed in place of one that held no value of this type.
    fn asks_again(&mut self, _expected: Type, _found: &str) -> bool {
        false
    }
    /// The program has named the encoding of its data, or with `None` has left it to be guessed.
    fn set_encoding(&mut self, _encoding: Option<Encoding>) {}
    /// Milliseconds since midnight.
    fn clock(&mut self) -> i32;
    fn wait(&mut self, time: Duration) -> RunResult<()>;
    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply>;
    /// Asked every so often; fails when the run must stop.
    fn poll(&mut self) -> RunResult<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum FileRequest<'a> {
    Read,
    Replace(&'a [u8]),
    /// Creates the file where there is none.
    Append(&'a [u8]),
    Inspect,
    CreateFolder,
    RemoveFile,
    RemoveFolder,
    Absolute,
    /// The path is ignored.
    ProgramFolder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileReply {
    Done,
    Bytes(Vec<u8>),
    Entry { folder: bool, read_only: bool },
    Path(PathBuf),
}

/// The same path with its `.` and `..` worked out, as far as that can be done without the disk.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match (part, plain.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// What a run has printed, and where each piece came from.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub text: String,
    /// Each item that printed anything, with its bytes in the text.
    pub items: Vec<(Span, Range<usize>)>,
    /// How long the text was at each read of a value.
    pub reads: Vec<usize>,
}

impl Transcript {
    /// No input could have led to what came before.
    pub fn after_first_read(&self) -> &str {
        &self.text[self.reads.first().copied().unwrap_or(0)..]
    }
}

/// A world for untrusted programs: given input, kept output, files in memory and a clock that only
/// `ждать` moves.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// Each line has its end.
    input: String,
    /// The bytes of it that have been read.
    taken: usize,
    output: Transcript,
    output_limit: usize,
    clock: i32,
    /// `None` is a folder.
    files: BTreeMap<String, Option<Vec<u8>>>,
    /// The files that came with the task, which stay as they are.
    given: Vec<String>,
    stored_bytes: usize,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new("", MEGABYTE)
    }
}

impl Sandbox {
    const DISK_BYTES: usize = 16 * MEGABYTE;
    /// What any request is charged for, so that empty files also fill the disk.
    const ENTRY_BYTES: usize = 256;

    pub fn new(input: &str, output_limit: usize) -> Self {
        let mut sandbox = Self {
            input: String::new(),
            taken: 0,
            output: Transcript::default(),
            output_limit,
            clock: 0,
            files: BTreeMap::new(),
            given: Vec::new(),
            stored_bytes: 0,
        };
        sandbox.give_input(input);
        sandbox
    }

    pub fn give_input(&mut self, input: &str) {
        self.input.push_str(input);
        if !input.is_empty() && !input.ends_with('\n') {
            self.input.push('\n');
        }
    }

    pub fn give_file(&mut self, path: &Path, bytes: Vec<u8>) {
        self.given.push(Self::inner_path(path));
        self.files.insert(Self::inner_path(path), Some(bytes));
    }

    /// Unlike a given file, the program may change it.
    pub fn put_file(&mut self, path: &Path, bytes: Vec<u8>) {
        self.files.insert(Self::inner_path(path), Some(bytes));
    }

    /// All but the given ones, by their paths.
    pub fn own_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let own = self
            .files
            .iter()
            .filter(|(path, _)| !self.given.contains(path));
        own.filter_map(|(path, bytes)| Some((path.as_str(), bytes.as_deref()?)))
    }

    /// A file's key. A program's paths mean the same here whatever system it runs on.
    fn inner_path(path: &Path) -> String {
        let path = path.to_string_lossy();
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }

    pub fn output(&self) -> &str {
        &self.output.text
    }

    pub fn into_transcript(self) -> Transcript {
        self.output
    }

    fn store(&mut self, path: String, bytes: &[u8], keep: bool) -> io::Result<FileReply> {
        self.stored_bytes += bytes.len() + path.len() + Self::ENTRY_BYTES;
        if self.stored_bytes > Self::DISK_BYTES {
            return Err(ErrorKind::StorageFull.into());
        }
        let file = self.files.entry(path).or_insert(Some(Vec::new()));
        let file = file.as_mut().ok_or(ErrorKind::IsADirectory)?;
        file.truncate(if keep { file.len() } else { 0 });
        file.extend(bytes);
        Ok(FileReply::Done)
    }
}

impl World for Sandbox {
    fn write(&mut self, text: &str) -> RunResult<()> {
        if self.output.text.len() + text.len() > self.output_limit {
            return Err(Limit::Output(self.output_limit).into());
        }
        self.output.text.push_str(text);
        Ok(())
    }

    fn write_item(&mut self, text: &str, item: Span) -> RunResult<()> {
        let start = self.output.text.len();
        self.write(text)?;
        if !text.is_empty() {
            self.output.items.push((item, start..start + text.len()));
        }
        Ok(())
    }

    fn read_line(&mut self) -> RunResult<Option<String>> {
        let rest = &self.input[self.taken..];
        // Most lines hold one number, and are too short for a cleverer search.
        let Some(length) = rest.bytes().position(|byte| byte == b'\n') else {
            return Ok(None);
        };
        let line = &rest[..length];
        self.taken += length + 1;
        Ok(Some(line.strip_suffix('\r').unwrap_or(line).to_owned()))
    }

    fn expect_input(&mut self) {
        let Transcript { text, reads, .. } = &mut self.output;
        if reads.last() != Some(&text.len()) {
            reads.push(text.len());
        }
    }

    fn clock(&mut self) -> i32 {
        self.clock
    }

    fn wait(&mut self, time: Duration) -> RunResult<()> {
        const DAY: u128 = 24 * 60 * 60 * 1000;
        self.clock = ((self.clock as u128 + time.as_millis()) % DAY) as i32;
        Ok(())
    }

    fn file(&mut self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        let path = Self::inner_path(path);
        let entry = if path.is_empty() {
            Some(&None)
        } else {
            self.files.get(&path)
        };
        match (request, entry) {
            (FileRequest::Replace(_) | FileRequest::Append(_) | FileRequest::RemoveFile, _)
                if self.given.contains(&path) =>
            {
                Err(ErrorKind::PermissionDenied.into())
            }
            (FileRequest::Replace(bytes), _) => self.store(path, bytes, false),
            (FileRequest::Append(bytes), _) => self.store(path, bytes, true),
            (FileRequest::Absolute, _) => Ok(FileReply::Path(path.into())),
            (FileRequest::ProgramFolder, _) => Ok(FileReply::Path(PathBuf::new())),
            (FileRequest::CreateFolder, None) => {
                self.store(path.clone(), &[], false)?;
                self.files.insert(path, None);
                Ok(FileReply::Done)
            }
            (_, None) => Err(ErrorKind::NotFound.into()),
            (FileRequest::Read, Some(Some(bytes))) => Ok(FileReply::Bytes(bytes.clone())),
            (FileRequest::Inspect, Some(entry)) => Ok(FileReply::Entry {
                folder: entry.is_none(),
                read_only: false,
            }),
            (FileRequest::RemoveFile, Some(Some(_))) | (FileRequest::RemoveFolder, Some(None)) => {
                self.files.remove(&path);
                Ok(FileReply::Done)
            }
            (_, Some(None)) => Err(ErrorKind::IsADirectory.into()),
            (_, Some(Some(_))) => Err(ErrorKind::NotADirectory.into()),
        }
    }
}
