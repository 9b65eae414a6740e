//! Data in an address's fragment, which a browser sends to no server: JSON, gzipped, in base64.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{json, limits};

pub fn pack(content: &impl Serialize) -> String {
    let text = json::text(content);
    let mut packed = Vec::new();
    // Reading from memory cannot fail.
    let _ = GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed);
    BASE64_URL_SAFE_NO_PAD.encode(packed)
}

/// Absent where the text is cut or damaged, which gzip's checksum tells.
pub fn unpack<Content: DeserializeOwned>(text: &str) -> Option<Content> {
    // A letter may break the line, and a sentence may add its full stop.
    let joined: String = text.replace("%20", "").split_whitespace().collect();
    let is_foreign = |c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_';
    let own = joined.split(is_foreign).next()?;
    let packed = BASE64_URL_SAFE_NO_PAD.decode(own).ok()?;

    let mut json = Vec::new();
    let mut unpacked = GzDecoder::new(&packed[..]).take(limits::LINK_BYTES as u64 + 1);
    let length = unpacked.read_to_end(&mut json).ok()?;
    if length > limits::LINK_BYTES {
        return None;
    }
    serde_json::from_slice(&json).ok()
}
