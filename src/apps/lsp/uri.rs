//! `file:` addresses.

use std::path::PathBuf;

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b':')
    .remove(b'-')
    .remove(b'_');

/// Absent for a text that is in no file yet.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?)
        .decode_utf8()
        .ok()?;
    Some(match path.strip_prefix('/') {
        // A drive's letter follows, or else the path starts with a server.
        Some(local) if cfg!(windows) => local.into(),
        None if cfg!(windows) => format!("//{path}").into(),
        _ => path.as_ref().into(),
    })
}

pub fn of_path(path: &str) -> Option<Uri> {
    let path = if cfg!(windows) {
        path.replace('\\', "/")
    } else {
        path.into()
    };
    let rest = path
        .strip_prefix("//")
        .map_or(format!("/{}", path.trim_start_matches('/')), str::to_owned);
    format!("file://{}", utf8_percent_encode(&rest, ESCAPED))
        .parse()
        .ok()
}
