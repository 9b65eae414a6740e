//! The JSON that the page gives a person to carry: it starts with its format and its version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::json;
use crate::base::source::decode;

pub struct Format {
    pub name: &'static str,
    /// The one that is written. Earlier ones lack some keys, and are read too.
    pub version: u32,
    pub extension: &'static str,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Labelled<'a, Content> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    content: &'a Content,
}

impl Format {
    /// A messenger may add an extension of its own.
    pub fn is_named_so(&self, name: &str) -> bool {
        name.to_lowercase().contains(self.extension)
    }

    pub fn read<Content: DeserializeOwned>(&self, bytes: &[u8]) -> Option<Content> {
        let text = decode(bytes, None).0;
        let label: Label = serde_json::from_str(&text).ok()?;
        if label.format != self.name || !(1..=self.version).contains(&label.version) {
            return None;
        }
        serde_json::from_str(&text).ok()
    }

    pub fn write(&self, content: &impl Serialize) -> String {
        json::text(&Labelled {
            format: self.name,
            version: self.version,
            content,
        })
    }
}
