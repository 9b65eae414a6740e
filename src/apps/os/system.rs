//! The real clock and disk, for the worlds that trust their program.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use crate::apps::os::storage;
use crate::language::library::world::{FileReply, FileRequest, without_dots};

/// Milliseconds since local midnight.
pub fn time_of_day() -> i32 {
    (chrono::Local::now().time() - chrono::NaiveTime::MIN).num_milliseconds() as i32
}

/// Relative paths start from the working folder.
pub fn on_disk(program: &Path, path: &Path, request: FileRequest) -> io::Result<FileReply> {
    let done = |()| FileReply::Done;
    match request {
        FileRequest::Read => storage::read(path).map(FileReply::Bytes),
        FileRequest::Replace(bytes) => storage::write(path, bytes).map(done),
        FileRequest::Append(bytes) => append(path, bytes).map(done),
        FileRequest::Inspect => fs::metadata(path).map(|entry| FileReply::Entry {
            folder: entry.is_dir(),
            read_only: entry.permissions().readonly(),
        }),
        FileRequest::CreateFolder => fs::create_dir(path).map(done),
        FileRequest::RemoveFile => fs::remove_file(path).map(done),
        FileRequest::RemoveFolder => fs::remove_dir(path).map(done),
        FileRequest::Absolute => {
            std::path::absolute(path).map(|path| FileReply::Path(without_dots(&path)))
        }
        FileRequest::ProgramFolder => std::path::absolute(program)
            .map(|file| FileReply::Path(file.parent().unwrap_or(&file).into())),
    }
}

/// Takes back what was written if not all of it was.
fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::File::options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes).inspect_err(|_| {
        drop(
            fs::File::options()
                .write(true)
                .open(path)
                .and_then(|file| file.set_len(length)),
        )
    })
}
