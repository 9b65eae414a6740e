//! Files that are opened and saved, and those that a running program sees.

use std::collections::BTreeMap;
use std::io;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::actors::field::FieldFormat;
use crate::base::diagnostic::{Accepted, Rejection};
use crate::base::source::{Saved, Source};
use crate::language::library::world::{FileReply, FileRequest, Sandbox, World};
use crate::teaching::classroom::Lesson;
use crate::teaching::debug::Environment;
use crate::teaching::files::{Content, FileSystem};
use crate::teaching::homework::Plan;
use crate::teaching::hunt::{Game, Rules};
use crate::teaching::task::Task;
use crate::teaching::{files, homework, task};

/// The pupil's other works as files in one folder. What a program writes there is gone when
/// another work is opened.
pub struct OpenFiles(LazyLock<Mutex<Sandbox>>);

pub static OPEN_FILES: OpenFiles = OpenFiles(LazyLock::new(Mutex::default));

impl OpenFiles {
    fn folder(&self) -> MutexGuard<'_, Sandbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn replace(&self, texts: BTreeMap<String, String>) {
        let mut folder = self.folder();
        *folder = Sandbox::default();
        for (name, text) in texts {
            folder.give_file(Path::new(&name), text.into_bytes());
        }
    }

    pub fn serve(&self, path: &Path, request: FileRequest) -> io::Result<FileReply> {
        self.folder().file(path, request)
    }
}

impl FileSystem for OpenFiles {
    fn read(&self, path: &Path, _: usize) -> Result<Vec<u8>, ErrorKind> {
        match self.serve(path, FileRequest::Read) {
            Ok(FileReply::Bytes(bytes)) => Ok(bytes),
            _ => Err(ErrorKind::NotFound),
        }
    }

    fn is_file(&self, path: &Path) -> Result<bool, ErrorKind> {
        self.read(path, 0).map(|_| true)
    }

    fn list(&self, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// What a file holds, as clean text.
#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "camelCase")]
pub enum Opened {
    Program(String),
    Field(String),
    Task(String),
    /// A `.homework` file.
    Homework(Plan),
    Map(String),
    /// Of an actor other than the Robot.
    Setup(String),
}

pub fn read(name: &str, bytes: &[u8], rules: Option<Rules>) -> Accepted<Opened> {
    let path = Path::new(name);
    let extension = files::extension(path);
    let source = || Source::from_bytes(name, bytes, None);
    if extension == task::EXTENSION {
        Task::read(source())?;
        return Ok(Opened::Task(source().text().to_owned()));
    }
    if extension == homework::EXTENSION {
        return Plan::read(&source()).map(Opened::Homework);
    }
    if let Some(file) = files::setup_file(path) {
        files::setup(file, &source())?;
        return Ok(Opened::Setup(source().text().to_owned()));
    }
    if let Some(game) = rules.and_then(|rules| Game::read(rules, &source(), 0).ok()) {
        return Ok(Opened::Map(game.write()));
    }
    if FieldFormat::of_extension(&extension).is_some() || Content::of(bytes) == Content::Field {
        let text = files::field(path, bytes)?.write(FieldFormat::Drawing);
        return text
            .map(Opened::Field)
            .map_err(|limit| Rejection::of_file(path, limit));
    }
    Ok(Opened::Program(
        files::program(path, bytes, None)?.text().to_owned(),
    ))
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Kum,
    Fil,
    Field,
}

pub fn export(lesson: &Lesson, format: Format) -> Accepted<Vec<u8>> {
    let (field, format) = match (format, &lesson.environment) {
        (Format::Kum, _) => return Ok(Saved::default().for_kumir().encode(lesson.source.text())),
        (_, Environment::Hunt(game, _)) => return Ok(game.write().into_bytes()),
        (Format::Fil, Environment::Field(field)) => (field, FieldFormat::Fil),
        (Format::Field, Environment::Field(field)) => (field, FieldFormat::Drawing),
    };
    files::field_text(Path::new("поле"), field, format).map(String::into_bytes)
}
