//! The console and the open files of a run, and `вывод` to them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::input::Cursor;
use super::open_file::{FileReader, FileWriter, OpenFile};
use super::world::{FileReply, FileRequest};
use super::{Host, RunResult, StreamError, Word};
use crate::base::diagnostic::Limit;
use crate::base::source::{Encoding, Span};

/// The value of a `файл` variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stream(i32);

impl Stream {
    pub const CONSOLE: Self = Self(0);

    pub fn word(self) -> Word {
        self.0.into()
    }
}

impl From<Word> for Stream {
    fn from(word: Word) -> Self {
        Self(word.int())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Append,
}

#[derive(Default)]
pub struct Streams {
    console: Option<Cursor>,
    files: BTreeMap<Stream, (PathBuf, OpenFile)>,
    opened: i32,
    /// Where `ввод` and `вывод` go when they name no file.
    pub input: Stream,
    pub output: Stream,
    encoding: Option<Encoding>,
}

impl Streams {
    #[inline(always)]
    pub(super) fn cursor(&mut self, stream: Stream) -> RunResult<&mut Cursor> {
        if stream == Stream::CONSOLE {
            return Ok(self.console.get_or_insert_default());
        }
        Ok(&mut self.reader(stream)?.cursor)
    }

    fn reader(&mut self, stream: Stream) -> Result<&mut FileReader, StreamError> {
        match self.files.get_mut(&stream) {
            Some((_, OpenFile::Reader(reader))) => Ok(reader),
            Some(_) => Err(StreamError::NotForReading),
            None => Err(StreamError::Closed),
        }
    }

    /// A file may be open many times over only for reading.
    fn is_taken(&self, path: &Path, access: Access) -> bool {
        self.files.values().any(|(open_path, file)| {
            let both_read = access == Access::Read && matches!(file, OpenFile::Reader(_));
            open_path == path && !both_read
        })
    }
}

impl Host<'_> {
    pub fn request(&mut self, path: &Path, request: FileRequest) -> RunResult<FileReply> {
        let failed = |error: std::io::Error| match (error.kind(), request) {
            (std::io::ErrorKind::FileTooLarge, FileRequest::Read) => Limit::FileSize.into(),
            (kind, _) => super::RuntimeError::File(StreamError::System {
                path: path.display().to_string(),
                kind,
            }),
        };
        let reply = self.outside().file(path, request).map_err(failed)?;
        if let FileReply::Bytes(bytes) = &reply {
            self.work += bytes.len();
        }
        Ok(reply)
    }

    pub(super) fn open(&mut self, name: String, access: Access) -> RunResult<Stream> {
        let path = PathBuf::from(&name);
        self.work += self.streams.files.len();
        if self.streams.is_taken(&path, access) {
            return Err(StreamError::AlreadyOpen(name).into());
        }

        // Appending nothing tells at once whether the file can be written.
        let request = if access == Access::Read {
            FileRequest::Read
        } else {
            FileRequest::Append(&[])
        };
        let encoding = self.streams.encoding;
        let file = match self.request(&path, request)? {
            FileReply::Bytes(bytes) => {
                self.reserve(bytes.len() * size_of::<char>())?;
                OpenFile::Reader(FileReader::new(bytes, encoding))
            }
            _ => OpenFile::Writer(FileWriter::new(access == Access::Append, encoding)),
        };
        self.reserve(0)?;

        self.streams.opened = self.streams.opened.checked_add(1).unwrap_or(1);
        let stream = Stream(self.streams.opened);
        self.streams.files.insert(stream, (path, file));
        Ok(stream)
    }

    pub(super) fn close(&mut self, stream: Stream) -> RunResult<()> {
        if stream == Stream::CONSOLE {
            return Ok(());
        }
        self.outside_events += 1;
        let (path, file) = self
            .streams
            .files
            .remove(&stream)
            .ok_or(StreamError::Closed)?;
        let OpenFile::Writer(writer) = file else {
            return Ok(());
        };

        let unencodable = || StreamError::Unencodable(path.display().to_string());
        let bytes = writer.bytes().ok_or_else(unencodable)?;
        let request = if writer.appends {
            FileRequest::Append(&bytes)
        } else {
            FileRequest::Replace(&bytes)
        };
        self.request(&path, request).map(drop)
    }

    /// Saves the files that the program left open.
    pub fn close_all(&mut self) -> RunResult<()> {
        let open: Vec<_> = self.streams.files.keys().copied().collect();
        let results: Vec<_> = open.into_iter().map(|stream| self.close(stream)).collect();
        results.into_iter().collect()
    }

    /// Applies to the files that are open as well as to those opened later.
    pub(super) fn set_encoding(&mut self, encoding: Option<Encoding>) -> RunResult<()> {
        if encoding == self.streams.encoding {
            return Ok(());
        }
        self.streams.encoding = encoding;
        self.outside().set_encoding(encoding);
        for (_, file) in self.streams.files.values_mut() {
            self.work += 1;
            match file {
                OpenFile::Reader(reader) => {
                    self.work += reader.size();
                    reader.set_encoding(encoding);
                }
                OpenFile::Writer(writer) => writer.set_encoding(encoding),
            }
        }
        self.reserve(0)
    }

    /// `item` is what gave the text.
    pub fn print(&mut self, stream: Stream, text: &str, item: Span) -> RunResult<()> {
        self.work += text.len();
        if stream == Stream::CONSOLE {
            return self.world.write_item(text, item);
        }
        self.outside_events += 1;

        // The file is taken out for a moment, since growing its text needs the whole host.
        let (path, mut file) = self
            .streams
            .files
            .remove(&stream)
            .ok_or(StreamError::Closed)?;
        let written = match &mut file {
            OpenFile::Reader(_) => Err(StreamError::NotForWriting.into()),
            OpenFile::Writer(writer) => {
                let end = writer.text.len();
                self.splice(&mut writer.text, end..end, &Vec::from_iter(text.chars()))
            }
        };
        self.streams.files.insert(stream, (path, file));
        written
    }
}
