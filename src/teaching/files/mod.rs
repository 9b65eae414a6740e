//! Programs and fields from files, in every form that people save them.

pub mod archive;
mod content;
pub mod document;
mod error;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use content::Content;
pub use error::ContentError;

use crate::actors::field::{Field, FieldFormat, FieldLimit};
use crate::actors::robot;
use crate::actors::{ActorKind, Setup};
use crate::base::diagnostic::{FileError, Rejection, SourceResult};
use crate::base::limits;
use crate::base::source::{Encoding, Source};
use crate::language::Dialect;
use crate::language::library::world::without_dots;
use crate::language::syntax::{Files, ImportError, NoFiles};

/// One that is to be written.
pub struct File {
    /// With `/` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Where files come from. An app gives the first three methods.
pub trait FileSystem: Send + Sync {
    /// Fails with [`ErrorKind::FileTooLarge`] past the limit.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>, ErrorKind>;
    /// False for a folder, a pipe or a device.
    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind>;
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn bytes(&self, path: &Path) -> SourceResult<Vec<u8>> {
        self.read(path, limits::FILE_BYTES)
            .map_err(|kind| Rejection::of_file(path, FileError::Unreadable(kind)))
    }

    fn text(&self, path: &Path) -> SourceResult<Source> {
        Ok(Source::from_bytes(
            path.display().to_string(),
            &self.bytes(path)?,
            None,
        ))
    }

    fn program(&self, path: &Path, encoding: Option<Encoding>) -> SourceResult<Source> {
        program(path, &self.bytes(path)?, encoding)
    }

    fn field(&self, path: &Path) -> SourceResult<Field> {
        match self.read(path, limits::FIELD_FILE_BYTES) {
            Ok(bytes) => field(path, &bytes),
            Err(ErrorKind::FileTooLarge) => Err(Rejection::of_file(path, FieldLimit::FileSize)),
            Err(kind) => Err(Rejection::of_file(path, FileError::Unreadable(kind))),
        }
    }

    /// Puts the actor of a file into a setup.
    fn load(&self, path: &Path, setup: &mut Setup) -> SourceResult<()> {
        match actor_of(path).other_file() {
            Some(file) => setup.read(file, &self.text(path)?),
            // A field has a larger limit, and its own word for what a wrong file holds.
            None => self.field(path).map(|field| setup.set_field(field)),
        }
    }

    /// The actor's file for a program: the named one, if that is its own, or one with the same stem.
    fn file_of(&self, kind: &ActorKind, program: &Path, named: Option<&Path>) -> Option<PathBuf> {
        if let Some(path) = named.filter(|path| actor_of(path) == kind) {
            return Some(path.into());
        }
        let lower = kind.extensions().iter().map(|&extension| extension.into());
        let upper = kind.extensions().iter().map(|lower| lower.to_uppercase());
        let mut paths = lower
            .chain(upper)
            .map(|end| program.with_extension::<String>(end));
        paths.find(|path| self.is_file(path) == Ok(true))
    }

    /// Knows the names of commands that such files give. A broken one is left for the run to report.
    fn dialect_of(&self, program: &Path, named: Option<&Path>, dialect: Dialect) -> Dialect {
        let mut setup = Setup::default();
        let kinds = ActorKind::all().filter(|kind| kind.module.has_numbered());
        for path in kinds.filter_map(|kind| self.file_of(kind, program, named)) {
            if self.load(&path, &mut setup).is_err() {
                return dialect;
            }
        }
        setup.dialect(dialect)
    }
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether its first line is these words and the format's version.
pub fn starts_as(source: &Source, words: &str) -> bool {
    let mut lines = source.text().lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(';'));
    let first = first.unwrap_or_default().to_lowercase();
    let version = first.strip_prefix(words).map(str::trim);
    // A pupil may head a program in the same words, but a program has no sections.
    version.is_some_and(|version| version.parse::<u32>().is_ok())
        && lines.any(|line| line.starts_with('['))
}

/// A program's text, from a plain file or a document.
pub fn program(path: &Path, bytes: &[u8], encoding: Option<Encoding>) -> SourceResult<Source> {
    let name = path.display().to_string();
    if let Some(text) = document::read(&name, bytes)? {
        return Ok(text);
    }
    if document::EXTENSIONS.contains(&extension(path).as_str()) {
        return Err(Rejection::of_file(path, ContentError::BrokenDocument));
    }
    let content = match Content::of(bytes) {
        Content::Binary if extension(path) == "kod" => Content::Compiled,
        Content::Binary if encoding.is_some() => Content::Text,
        content => content,
    };
    if content != Content::Text {
        return Err(Rejection::of_file(path, ContentError::NotProgram(content)));
    }
    Ok(Source::from_bytes(name, bytes, encoding))
}

pub fn field(path: &Path, bytes: &[u8]) -> SourceResult<Field> {
    let source = Source::from_bytes(path.display().to_string(), bytes, None);
    let other_actor = actor_of(path).other_file();
    Field::read(&source).map_err(|error| match Content::of(bytes) {
        Content::Text if let Some(file) = other_actor => {
            Rejection::of_file(path, ContentError::OtherActor(file.title))
        }
        Content::Text | Content::Field => Rejection::new(&source, *error),
        other => Rejection::of_file(path, ContentError::NotField(other)),
    })
}

/// The actor that a file of this name sets up. A field may have any name.
pub fn actor_of(path: &Path) -> &'static ActorKind {
    // Notepad adds `.txt` to the name that was typed.
    let typed = match extension(path).as_str() {
        "txt" => extension(&path.with_extension("")),
        other => other.into(),
    };
    ActorKind::of_extension(&typed).unwrap_or(&robot::KIND)
}

/// The text of a field's file, unless whoever it is meant for could not open it.
pub fn field_text(path: &Path, field: &Field, format: FieldFormat) -> SourceResult<String> {
    if format == FieldFormat::Fil
        && let Some(cell) = field.cell_that_kumir_refuses()
    {
        return Err(Rejection::of_file(path, error::NotForKumir(cell)));
    }
    let text = field
        .write(format)
        .map_err(|limit| Rejection::of_file(path, limit))?;
    if text.len() > limits::FIELD_FILE_BYTES {
        return Err(Rejection::of_file(path, FieldLimit::FileSize));
    }
    Ok(text)
}

/// Finds the files that a program names in that program's own folder.
pub struct Imports<'a>(pub &'a dyn FileSystem);

impl Imports<'_> {
    /// An answer to a task and a player of a game can name no other file.
    pub fn open_to(&self, dialect: Dialect) -> &dyn Files {
        if dialect.is_trusted { self } else { &NoFiles }
    }
}

impl Files for Imports<'_> {
    fn read(&self, from: &str, name: &str) -> Result<Option<Source>, ImportError> {
        let path = without_dots(&Path::new(from).with_file_name(name.replace('\\', "/")));
        let unreadable = |kind| ImportError::Unreadable {
            name: name.into(),
            kind,
        };
        // Reading a pipe or a device might never end.
        if !self.0.is_file(&path).map_err(unreadable)? {
            return Err(ImportError::NotProgram(name.into()));
        }
        let bytes = self.0.read(&path, limits::FILE_BYTES).map_err(unreadable)?;
        let source = program(&path, &bytes, None);
        source
            .map(Some)
            .map_err(|_| ImportError::NotProgram(name.into()))
    }
}

/// Fails with [`ErrorKind::FileTooLarge`] past the limit, also on an endless stream.
pub fn read_at_most(reader: impl std::io::Read, limit: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut reader.take(limit as u64 + 1), &mut bytes)?;
    if bytes.len() > limit {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}
