//! Writes files, and never in place of a file of another kind.

use std::fs::File;
use std::path::Path;

use crate::actors::field::{Field, FieldFormat};
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::storage;
use crate::base::diagnostic::{Accepted, Code, Diagnostic, FileError, Rejection, ToDiagnostic};
use crate::base::limits;
use crate::teaching::files;

/// Replaces whatever is there. It is for a file that the caller has just read, or found absent.
pub fn bytes(path: &Path, bytes: &[u8]) -> Accepted<()> {
    storage::write(path, bytes)
        .map_err(|error| Rejection::of_file(path, FileError::Unwritable(error.kind())))
}

pub fn file(path: &Path, kind: FileKind, content: &[u8]) -> Accepted<()> {
    check_replaceable(path, kind)?;
    bytes(path, content)
}

pub fn field(path: &Path, field: &Field) -> Accepted<()> {
    let text = files::field_text(path, field, field_format(path)?)?;
    file(path, FileKind::Field, text.as_bytes())
}

/// Refuses a wrong name for an option's file before any long work is done.
pub fn check_target(path: Option<&Path>, kind: FileKind) -> Accepted<()> {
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

pub fn check_replaceable(path: &Path, kind: FileKind) -> Accepted<()> {
    // A device or a pipe is written to, not replaced, and an empty file has nothing to lose.
    if !path
        .metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0)
    {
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

pub fn field_format(path: &Path) -> Accepted<FieldFormat> {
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
}

impl ToDiagnostic for SaveError {
    fn describe(&self) -> Diagnostic {
        match self {
            Self::OfAnotherKind { found, wanted } => Diagnostic::new(
                Code::F09,
                format!("файл не заменён: в нём {found}, а не {wanted}"),
            )
            .hint("выберите другое имя; если этот файл не нужен, удалите его сами"),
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
