//! Programs and fields, from files and into them.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Accepted, FileProblem, Rejection};
use crate::field::{Field, Format};
use crate::source::{Content, Encoding, Source};
use crate::storage;

/// `-` is the standard input.
pub fn bytes(path: &Path) -> Accepted<Vec<u8>> {
    let read =
        if path == Path::new("-") { storage::read_all(io::stdin()) } else { storage::read(path) };
    read.map_err(|error| Rejection::of_file(path, FileProblem::Unreadable(error.kind())))
}

pub fn text(path: &Path) -> Accepted<Source> {
    Ok(Source::from_bytes(path.display().to_string(), &bytes(path)?, None))
}

pub fn program(path: &Path, encoding: Option<Encoding>) -> Accepted<Source> {
    program_from(path, &bytes(path)?, encoding)
}

pub fn program_from(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> Accepted<Source> {
    let content = match Content::of(bytes) {
        Content::Binary if storage::extension(path) == "kod" => Content::Compiled,
        Content::Binary if encoding.is_some() => Content::Text,
        content => content,
    };
    match content {
        Content::Text => Ok(Source::from_bytes(path.display().to_string(), bytes, encoding)),
        other => Err(Rejection::of_file(path, FileProblem::NotProgram(other))),
    }
}

pub fn field(path: &Path) -> Accepted<Field> {
    field_from(path, &bytes(path)?)
}

pub fn field_from(path: &Path, bytes: &[u8]) -> Accepted<Field> {
    let source = Source::from_bytes(path.display().to_string(), bytes, None);
    match (Field::read(&source), Content::of(bytes)) {
        (Ok(field), _) => Ok(field),
        (Err(flaw), Content::Text | Content::Field) => Err(Rejection::new(&source, *flaw)),
        (Err(_), other) => Err(Rejection::of_file(path, FileProblem::NotField(other))),
    }
}

/// The field with the same stem as a program, if there is one.
pub fn field_beside(program: &Path) -> Option<PathBuf> {
    ["field", "fil", "FIELD", "FIL"]
        .into_iter()
        .map(|extension| program.with_extension(extension))
        .find(|path| path.is_file())
}

pub fn save(path: &Path, bytes: &[u8]) -> Accepted<()> {
    storage::write(path, bytes)
        .map_err(|error| Rejection::of_file(path, FileProblem::Unwritable(error.kind())))
}

/// Keeps a slip from putting a picture in the place of a program, or under a name that no viewer opens.
pub fn expect_extension(path: Option<&Path>, wanted: &str) -> Accepted<()> {
    let is_foreign = |path: &&Path| match storage::extension(path).as_str() {
        "" => false,
        "htm" => wanted != "html",
        other => other != wanted,
    };
    path.filter(is_foreign).map_or(Ok(()), |path| {
        Err(Rejection::wrong_call(
            format!("имя «{}» не подходит для этого файла", path.display()),
            format!("имя должно кончаться на .{wanted}"),
        ))
    })
}

pub fn field_format(path: &Path) -> Accepted<Format> {
    Format::of_extension(&storage::extension(path)).ok_or_else(|| {
        Rejection::wrong_call(
            format!("по имени «{}» не понять, в каком виде записать поле", path.display()),
            "имя должно кончаться на .field или .fil",
        )
    })
}

pub fn save_field(path: &Path, field: &Field) -> Accepted<()> {
    let text = field.write(field_format(path)?).map_err(|limit| Rejection::of_file(path, limit))?;
    save(path, text.as_bytes())
}
