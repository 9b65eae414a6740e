//! Writes files, and never in place of a file of another kind.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::actors::field::{Field, FieldFormat};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::storage;
use crate::base::diagnostic::{Code, Diagnostic, FileError, Rejection, SourceResult, ToDiagnostic};
use crate::base::limits;
use crate::teaching::files;

/// Replaces whatever is there. It is for a file that the caller has just read, or found absent.
pub fn bytes(path: &Path, bytes: &[u8]) -> SourceResult<()> {
    storage::write(path, bytes).map_err(|error| unwritable(path, error.kind()))
}

fn unwritable(path: &Path, cause: ErrorKind) -> Box<Rejection> {
    Rejection::of_file(path, FileError::Unwritable(cause))
}

pub fn file(path: &Path, kind: FileKind, content: &[u8]) -> SourceResult<()> {
    check_replaceable(path, kind)?;
    bytes(path, content)
}

/// Refuses if a page would replace a file of another kind, or any other file an edited one.
pub fn check_folder(path: &Path, files: &[files::File]) -> SourceResult<()> {
    for file in files {
        let target = path.join(&file.name);
        if FileKind::Page
            .extensions()
            .contains(&files::extension(&target).as_str())
        {
            check_replaceable(&target, FileKind::Page)?;
        } else if storage::read(&target).is_ok_and(|old| old != file.bytes) {
            return Err(Rejection::of_file(&target, SaveError::Differs));
        }
    }
    Ok(())
}

/// Writes nothing if `check_folder` refuses.
pub fn folder(path: &Path, files: &[files::File]) -> SourceResult<()> {
    check_folder(path, files)?;
    for file in files {
        let target = path.join(&file.name);
        let parent = target.parent().unwrap_or(path);
        std::fs::create_dir_all(parent).map_err(|error| unwritable(parent, error.kind()))?;
        bytes(&target, &file.bytes)?;
    }
    Ok(())
}

/// For the result of long work. Where another program holds the file open, as Excel does on
/// Windows, the result goes under the next free name, and the message says so.
pub fn report(path: &Path, kind: FileKind, content: &[u8]) -> SourceResult<()> {
    check_replaceable(path, kind)?;
    let Err(error) = storage::write(path, content) else {
        return Ok(());
    };
    if !storage::is_held_open(path) {
        return Err(unwritable(path, error.kind()));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered =
        |number| path.with_file_name(format!("{stem} ({number}).{}", files::extension(path)));
    let spare = (2..)
        .map(numbered)
        .find(|spare| !spare.exists())
        .unwrap_or_default();
    bytes(&spare, content)?;
    Err(Rejection::of_file(path, SaveError::HeldOpen { spare }))
}

/// For a command that makes a file to be edited.
pub fn new_file(path: &Path, content: &[u8]) -> SourceResult<()> {
    if path.exists() {
        return Err(unwritable(path, ErrorKind::AlreadyExists));
    }
    bytes(path, content)
}

pub fn field(path: &Path, field: &Field) -> SourceResult<()> {
    let text = files::field_text(path, field, field_format(path)?)?;
    file(path, FileKind::Field, text.as_bytes())
}

/// Refuses a wrong name for an option's file before any long work is done.
pub fn check_target(path: Option<&Path>, kind: FileKind) -> SourceResult<()> {
    let Some(path) = path else { return Ok(()) };
    if kind == FileKind::Field {
        field_format(path)?;
    }
    let extension = files::extension(path);
    if let [usual, ..] = kind.extensions()
        && !extension.is_empty()
        && !kind.extensions().contains(&extension.as_str())
    {
        return Err(Rejection::wrong_call(
            format!("имя «{}» не подходит для этого файла", path.display()),
            format!("имя должно кончаться на .{usual}"),
        ));
    }
    check_replaceable(path, kind)
}

pub fn check_replaceable(path: &Path, kind: FileKind) -> SourceResult<()> {
    // A device or a pipe is written to, not replaced, and an empty file has nothing to lose.
    let has_content = path
        .metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0);
    if !has_content {
        return Ok(());
    }
    let old = File::open(path).and_then(|old| files::read_at_most(old, limits::FIELD_FILE_BYTES));
    let found = old.ok().and_then(|old| FileKind::of(&old));
    let is_named_so = kind.extensions().contains(&files::extension(path).as_str());
    match found {
        Some(found) if found == kind => Ok(()),
        None if is_named_so => Ok(()),
        _ => {
            let found = found.unwrap_or(FileKind::Foreign).name();
            Err(Rejection::of_file(
                path,
                SaveError::OfAnotherKind {
                    found,
                    wanted: kind.name(),
                },
            ))
        }
    }
}

pub fn field_format(path: &Path) -> SourceResult<FieldFormat> {
    if let Some(file) = files::actor_of(path).other_file() {
        return Err(Rejection::wrong_call(
            format!("здесь записывается поле Робота, а не {}", file.title),
            "состояние любого исполнителя после запуска записывает ключ --save-state",
        ));
    }
    FieldFormat::of_extension(&files::extension(path)).ok_or_else(|| {
        Rejection::wrong_call(
            format!(
                "по имени «{}» не понять, в каком виде записать поле",
                path.display()
            ),
            "имя должно кончаться на .field или .fil",
        )
    })
}

/// Why a file is left as it is.
pub enum SaveError {
    OfAnotherKind {
        found: &'static str,
        wanted: &'static str,
    },
    PartlyRead,
    Differs,
    HeldOpen {
        spare: PathBuf,
    },
}

impl ToDiagnostic for SaveError {
    fn describe(&self) -> Diagnostic {
        match self {
            Self::OfAnotherKind { found, wanted } => Diagnostic::new(
                Code::F09,
                format!("файл не заменён: в нём {found}, а не {wanted}"),
            )
            .hint("выберите другое имя; если этот файл не нужен, удалите его сами"),
            Self::HeldOpen { spare } => Diagnostic::new(
                Code::F09,
                "файл не заменён: он открыт в другой программе, например в Excel",
            )
            .hint(format!(
                "результат записан рядом, в файл {}",
                spare.display()
            )),
            Self::Differs => Diagnostic::new(
                Code::F09,
                "файл не заменён: он от другой раздачи, или в нём может быть чья-то работа",
            )
            .hint("укажите другую папку ключом -o; если эта не нужна, удалите её сами"),
            Self::PartlyRead => Diagnostic::new(
                Code::F09,
                "файл не изменён: в нём есть то, что не читается как текст и пропало бы",
            )
            .hint(
                "так бывает с документами и с файлами в двух кодировках; скопируйте программу в \
                 новый файл",
            ),
        }
    }
}
