//! Zip archives, unpacked in memory.

use std::io::{Cursor, ErrorKind, Read};

use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use crate::base::limits;
use crate::base::russian::cause;
use crate::base::source::Encoding;

pub const DAMAGED: &str = "архив повреждён";
const UNUSUAL_METHOD: &str =
    "архив сжат необычным способом, таким как Deflate64 или LZMA; распакуйте его сами";

type Archive = ZipArchive<Cursor<Vec<u8>>>;

pub struct Entry {
    /// With `/` between folders.
    pub name: String,
    /// All that was unpacked, even in vain.
    pub bytes: Vec<u8>,
    /// Why those are not the file's content.
    pub fault: Option<&'static str>,
}

/// Its files, each unpacked when it is asked for. Fails with the reason.
pub fn entries(bytes: Vec<u8>) -> Result<impl Iterator<Item = Entry>, &'static str> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    if archive.is_empty() {
        return Err("архив пуст");
    }
    Ok((0..archive.len()).filter_map(move |index| entry(&mut archive, index)))
}

/// Absent for a folder.
fn entry(archive: &mut Archive, index: usize) -> Option<Entry> {
    let header = archive
        .by_index_raw(index)
        .map(|entry| (entry.name_raw().to_vec(), entry.compression()));
    let Ok((raw_name, method)) = header else {
        return Some(Entry {
            name: index.to_string(),
            bytes: Vec::new(),
            fault: Some(DAMAGED),
        });
    };
    if raw_name.ends_with(b"/") || raw_name.ends_with(b"\\") {
        return None;
    }
    let mut bytes = Vec::new();
    let fault = match method {
        CompressionMethod::Stored | CompressionMethod::Deflated => {
            unpack(archive, index, &mut bytes).err()
        }
        _ => Some(UNUSUAL_METHOD),
    };
    Some(Entry {
        name: plain_name(&raw_name),
        bytes,
        fault,
    })
}

fn unpack(archive: &mut Archive, index: usize, bytes: &mut Vec<u8>) -> Result<(), &'static str> {
    let entry = archive
        .by_index(index)
        .map_err(|_| "файл в архиве закрыт паролем или повреждён")?;
    match entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(bytes) {
        Ok(length) if length > limits::FILE_BYTES => Err(cause(ErrorKind::FileTooLarge)),
        Ok(_) => Ok(()),
        Err(_) => Err(DAMAGED),
    }
}

/// Windows' archiver writes names in the old console encoding, and macOS takes «й» apart.
fn plain_name(raw: &[u8]) -> String {
    let name = str::from_utf8(raw).map_or_else(|_| Encoding::Cp866.decode(raw), str::to_owned);
    let parts = name
        .split(['/', '\\'])
        .filter(|part| !["", ".", ".."].contains(part));
    parts.collect::<Vec<_>>().join("/").nfc().collect()
}
