//! Programs and fields from files.

use std::fs::File;
use std::io::{
    ErrorKind, {self},
};
use std::path::{Path, PathBuf};

use crate::actors::field::Field;
use crate::apps::os::storage;
use crate::base::diagnostic::{Accepted, FileError, Limit, Rejection};
use crate::base::limits;
use crate::base::source::{Content, Encoding, Source};
use crate::language::library::world::without_dots;
use crate::language::syntax::{Files, ImportError};
use crate::teaching::document;
use crate::teaching::task::CourseError;

/// `-` is the standard input.
pub fn bytes(path: &Path) -> Accepted<Vec<u8>> {
    read(path, limits::FILE_BYTES)
        .map_err(|kind| Rejection::of_file(path, FileError::Unreadable(kind)))
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, ErrorKind> {
    let bytes = if path == Path::new("-") {
        storage::read_at_most(io::stdin(), limit)
    } else {
        File::open(path).and_then(|file| storage::read_at_most(file, limit))
    };
    bytes.map_err(|error| error.kind())
}

pub fn text(path: &Path) -> Accepted<Source> {
    Ok(Source::from_bytes(path.display().to_string(), &bytes(path)?, None))
}

/// A program's text, from a plain file or a document.
pub fn program(path: &Path, encoding: Option<Encoding>) -> Accepted<Source> {
    program_from(path, &bytes(path)?, encoding)
}

pub fn program_from(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> Accepted<Source> {
    if let Some(text) = document::read(&path.display().to_string(), bytes)? {
        return Ok(text);
    }
    if document::EXTENSIONS.contains(&storage::extension(path).as_str()) {
        return Err(Rejection::of_file(path, CourseError::BrokenDocument));
    }
    let content = match Content::of(bytes) {
        Content::Binary if storage::extension(path) == "kod" => Content::Compiled,
        Content::Binary if encoding.is_some() => Content::Text,
        content => content,
    };
    match content {
        Content::Text => Ok(Source::from_bytes(path.display().to_string(), bytes, encoding)),
        other => Err(Rejection::of_file(path, FileError::NotProgram(other))),
    }
}

pub fn field(path: &Path) -> Accepted<Field> {
    match read(path, limits::FIELD_FILE_BYTES) {
        Ok(bytes) => field_from(path, &bytes),
        Err(ErrorKind::FileTooLarge) => Err(Rejection::of_file(path, Limit::FieldFileSize)),
        Err(kind) => Err(Rejection::of_file(path, FileError::Unreadable(kind))),
    }
}

pub fn field_from(path: &Path, bytes: &[u8]) -> Accepted<Field> {
    let source = Source::from_bytes(path.display().to_string(), bytes, None);
    match (Field::read(&source), Content::of(bytes)) {
        (Ok(field), _) => Ok(field),
        (Err(error), Content::Text | Content::Field) => Err(Rejection::new(&source, *error)),
        (Err(_), other) => Err(Rejection::of_file(path, FileError::NotField(other))),
    }
}

/// The field with the same stem as a program, if there is one.
pub fn field_beside(program: &Path) -> Option<PathBuf> {
    ["field", "fil", "FIELD", "FIL"]
        .into_iter()
        .map(|extension| program.with_extension(extension))
        .find(|path| path.is_file())
}

/// Finds the files that a program names in that program's own folder.
pub struct Disk;

impl Files for Disk {
    fn read(&self, from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        let path = without_dots(&Path::new(from).with_file_name(name.replace('\\', "/")));
        let unreadable =
            |error: io::Error| ImportError::Unreadable { name: name.into(), kind: error.kind() };
        // Reading a pipe or a device might never end.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(ImportError::NotProgram(name.into()));
        }
        let bytes = storage::read(&path).map_err(unreadable)?;
        let source = program_from(&path, &bytes, None);
        source.map(Some).map_err(|_| ImportError::NotProgram(name.into()))
    }
}
