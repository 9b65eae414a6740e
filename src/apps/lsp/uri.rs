//! Addresses of documents, which editors write in many ways.

use std::collections::HashMap;
use std::path::PathBuf;

use lsp_types::Uri;
use lsp_types::notification::{DidOpenTextDocument, Notification};
use percent_encoding::{
    AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode, utf8_percent_encode,
};
use serde_json::Value;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b':')
    .remove(b'-')
    .remove(b'_');

/// How the editor writes each address. It may leave brackets, spaces and Cyrillic raw, which
/// [`Uri`] refuses, and it may not know its own document under another spelling.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    /// For a message from the editor.
    pub fn standardize(&mut self, message: &mut Value) {
        let opens = message["method"] == DidOpenTextDocument::METHOD;
        change_addresses(message, &mut |written| {
            let standard = standard(written);
            if opens {
                self.0.insert(standard.clone(), written.into());
            }
            standard
        });
    }

    /// For a message to the editor.
    pub fn restore(&self, message: &mut Value) {
        change_addresses(message, &mut |standard| {
            self.0.get(standard).map_or(standard, String::as_str).into()
        });
    }
}

fn standard(written: &str) -> String {
    let (scheme, rest) = written.split_once(':').unwrap_or(("file", written));
    let bytes: Vec<u8> = percent_decode_str(rest).collect();
    format!(
        "{}:{}",
        scheme.to_lowercase(),
        percent_encode(&bytes, ESCAPED)
    )
}

/// An address is the value of a `uri`, or a key among `changes`.
fn change_addresses(json: &mut Value, change: &mut impl FnMut(&str) -> String) {
    match json {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| change_addresses(item, change)),
        Value::Object(fields) => {
            for (key, value) in fields {
                match (key.as_str(), value) {
                    ("uri", Value::String(address)) => *address = change(address),
                    ("changes", Value::Object(edits)) => {
                        let old = std::mem::take(edits).into_iter();
                        edits.extend(old.map(|(address, list)| (change(&address), list)));
                    }
                    (_, value) => change_addresses(value, change),
                }
            }
        }
        _ => {}
    }
}

/// Absent for a text that is in no file yet.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.as_str().strip_prefix("file:")?)
        .decode_utf8()
        .ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    Some(match path.strip_prefix('/') {
        // A drive's letter stands in the place of the host.
        _ if host.ends_with(':') => format!("{host}{path}").into(),
        _ if !is_local => format!("//{host}{path}").into(),
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        _ => path.into(),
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
