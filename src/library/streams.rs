//! `ввод` and `вывод`, on the console and on open files.
//!
//! A file is read whole when opened and written whole when closed, so none is left half written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::world::{Reply, Request};
use super::{Host, Outcome, Text, Value, Word, numbers};
use crate::diagnostic::{Fault, FileFault};
use crate::source::{Encoding, Source};
use crate::types::Type;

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
struct Cursor {
    text: Text,
    at: usize,
    /// A value was just read, and the line end after it is no data.
    after_value: bool,
}

impl Cursor {
    fn rest(&self) -> &[char] {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Text {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&c| wanted(c)).count();
        self.text.slice(start..self.at)
    }

    fn skip_line_end(&mut self) {
        self.at += usize::from(self.rest().first() == Some(&'\n'));
    }

    fn take_line(&mut self) -> Text {
        let line = self.take_while(|c| c != '\n');
        self.skip_line_end();
        line
    }
}

struct OpenFile {
    path: PathBuf,
    access: Access,
    encoding: Option<Encoding>,
    cursor: Cursor,
}

#[derive(Default)]
pub struct Streams {
    console: Option<Cursor>,
    files: BTreeMap<Stream, OpenFile>,
    opened: i32,
    /// Where `ввод` and `вывод` go when they name no file.
    pub input: Stream,
    pub output: Stream,
    pub encoding: Option<Encoding>,
}

impl Host<'_> {
    pub(super) fn request(&mut self, path: &Path, request: Request) -> Outcome<Reply> {
        let failed = |error: std::io::Error| FileFault::System {
            path: path.display().to_string(),
            kind: error.kind(),
        };
        Ok(self.outside().file(path, request).map_err(failed)?)
    }

    pub(super) fn open(&mut self, name: String, access: Access) -> Outcome<Stream> {
        let path = PathBuf::from(&name);
        if self
            .streams
            .files
            .values()
            .any(|open| open.path == path && (open.access, access) != (Access::Read, Access::Read))
        {
            return Err(FileFault::AlreadyOpen(name).into());
        }
        let encoding = self.streams.encoding;
        self.work += self.streams.files.len();
        let text = match self.request(
            &path,
            if access == Access::Read { Request::Read } else { Request::Append(&[]) },
        )? {
            Reply::Bytes(bytes) => {
                self.reserve_text(bytes.len())?;
                Source::from_bytes("", &bytes, encoding).text().chars().collect()
            }
            _ => Text::default(),
        };
        self.reserve(0)?;
        self.streams.opened = self.streams.opened.checked_add(1).unwrap_or(1);
        let stream = Stream(self.streams.opened);
        self.streams.files.insert(
            stream,
            OpenFile { path, access, encoding, cursor: Cursor { text, ..Cursor::default() } },
        );
        Ok(stream)
    }

    pub(super) fn close(&mut self, stream: Stream) -> Outcome<()> {
        if stream == Stream::CONSOLE {
            return Ok(());
        }
        self.outside_events += 1;
        let file = self.streams.files.remove(&stream).ok_or(FileFault::Closed)?;
        if file.access == Access::Read {
            return Ok(());
        }
        let bytes =
            file.encoding.unwrap_or_default().encode(&String::from_iter(&*file.cursor.text));
        let bytes = bytes.ok_or_else(|| FileFault::Unencodable(file.path.display().to_string()))?;
        let request = if file.access == Access::Write {
            Request::Replace(&bytes)
        } else {
            Request::Append(&bytes)
        };
        self.request(&file.path, request).map(drop)
    }

    /// Saves the files that the program left open.
    pub fn close_all(&mut self) -> Outcome<()> {
        let open: Vec<_> = self.streams.files.keys().copied().collect();
        let results: Vec<_> = open.into_iter().map(|stream| self.close(stream)).collect();
        results.into_iter().collect()
    }

    pub fn print(&mut self, stream: Stream, text: &str) -> Outcome<()> {
        self.work += text.len();
        if stream == Stream::CONSOLE {
            return self.world.write(text);
        }
        self.outside_events += 1;
        let mut file = self.streams.files.remove(&stream).ok_or(FileFault::Closed)?;
        let end = file.cursor.text.len();
        let written = match file.access {
            Access::Read => Err(FileFault::NotForWriting.into()),
            _ => self.splice(&mut file.cursor.text, end..end, &Vec::from_iter(text.chars())),
        };
        self.streams.files.insert(stream, file);
        written
    }

    /// The stream's cursor. The console's gets a new line when it has run out and `refill` is set.
    fn cursor(&mut self, stream: Stream, refill: bool) -> Outcome<&mut Cursor> {
        self.outside_events += 1;
        if stream != Stream::CONSOLE {
            let file = self.streams.files.get_mut(&stream).ok_or(FileFault::Closed)?;
            return if file.access == Access::Read {
                Ok(&mut file.cursor)
            } else {
                Err(FileFault::NotForReading.into())
            };
        }
        let cursor = self.streams.console.get_or_insert_default();
        if refill
            && cursor.rest().is_empty()
            && let Some(line) = self.world.read_line()?
        {
            *cursor = Cursor { text: line.chars().chain(['\n']).collect(), ..Cursor::default() };
        }
        Ok(cursor)
    }

    pub fn read(&mut self, stream: Stream, kind: Type) -> Outcome<Value> {
        let console = stream == Stream::CONSOLE;
        let cursor = self.cursor(stream, false)?;
        if std::mem::take(&mut cursor.after_value) && kind.is_textual() {
            cursor.take_while(|c| c == ' ' || c == '\t');
            cursor.skip_line_end();
        }
        loop {
            let cursor = self.cursor(stream, true)?;
            let &next = cursor.rest().first().ok_or(Fault::InputEnded(kind))?;
            match kind {
                Type::Text => return Ok(cursor.take_line().into()),
                Type::Char if console && next == '\n' => cursor.at += 1,
                Type::Char => {
                    cursor.at += 1;
                    cursor.after_value = console && cursor.rest() == ['\n'];
                    return Ok(next.into());
                }
                _ if next.is_whitespace() => drop(cursor.take_while(char::is_whitespace)),
                _ => {
                    let found = String::from_iter(&*cursor.take_while(|c| !c.is_whitespace()));
                    cursor.after_value = true;
                    return Ok(Value::Word(
                        numbers::parse(&found, kind)
                            .ok_or(Fault::BadInput { expected: kind, found })?,
                    ));
                }
            }
        }
    }

    /// `ввод нс`.
    pub fn skip_line(&mut self, stream: Stream) -> Outcome<()> {
        let cursor = self.cursor(stream, true)?;
        cursor.after_value = false;
        cursor.take_line();
        Ok(())
    }

    pub(super) fn rewind(&mut self, stream: Stream) -> Outcome<()> {
        let cursor = self.cursor(stream, false)?;
        (cursor.at, cursor.after_value) = (0, false);
        Ok(())
    }

    pub(super) fn is_at_end(&mut self, stream: Stream) -> Outcome<bool> {
        if self.cursor(stream, false)?.after_value {
            Ok(!self.has_data(stream)?)
        } else {
            Ok(self.cursor(stream, true)?.rest().is_empty())
        }
    }

    pub(super) fn has_data(&mut self, stream: Stream) -> Outcome<bool> {
        loop {
            let cursor = self.cursor(stream, true)?;
            let blanks = cursor.rest().iter().take_while(|c| c.is_whitespace()).count();
            let found = blanks < cursor.rest().len();
            if found || blanks == 0 || stream != Stream::CONSOLE {
                self.work += blanks;
                return Ok(found);
            }
            cursor.at += blanks;
        }
    }
}
