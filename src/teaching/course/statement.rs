//! A statement's HTML, with the course's pictures and style sheets put inside it.
//!
//! Nothing is made safe here. A packed task may come from anywhere, so whoever shows it does that.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use super::{Course, Exercise};
use crate::base::diagnostic::SourceResult;
use crate::base::limits;
use crate::base::source::decode;
use crate::teaching::files;

/// For a terminal, a starting file and a sheet.
pub fn plain_text(html: &str) -> String {
    let text = nanohtml2text::html2text(html);
    text.replace('\r', "").trim().to_owned()
}

/// The value of an attribute, as a slice of its tag.
fn attribute<'t>(tag: &'t str, name: &str) -> Option<&'t str> {
    let lower = tag.to_ascii_lowercase();
    lower.match_indices(name).find_map(|(start, _)| {
        tag[..start].strip_suffix(char::is_whitespace)?;
        let rest = tag[start + name.len()..].trim_start();
        let value = rest.strip_prefix('=')?.trim_start();
        match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split(quote).next(),
            _ => value.split([' ', '\t', '\r', '\n', '>']).next(),
        }
    })
}

fn picture_type(path: &str) -> Option<&'static str> {
    Some(match files::extension(Path::new(path)).as_str() {
        "png" => "png",
        "jpg" | "jpeg" => "jpeg",
        "gif" => "gif",
        "bmp" => "bmp",
        "webp" => "webp",
        "svg" => "svg+xml",
        _ => return None,
    })
}

impl Course {
    /// As it is written, with no picture in it.
    pub fn written_statement(&self, exercise: &Exercise) -> SourceResult<String> {
        match exercise.description_file() {
            Some(name) => self.data(exercise, name),
            None => Ok(exercise.description.clone()),
        }
    }

    /// With all that it shows. Empty where its file is missing.
    pub fn statement(&self, exercise: &Exercise) -> String {
        let written = self.written_statement(exercise).unwrap_or_default();
        let mut html = String::new();
        let mut sought = 0;
        for piece in written.split_inclusive('>') {
            let (text, tag) = piece.split_at(piece.rfind('<').unwrap_or(piece.len()));
            let name = tag.split(char::is_whitespace).next().unwrap_or_default();
            let name = name.to_ascii_lowercase();
            sought += usize::from(name == "<img" || name == "<link");
            let has_room = html.len() < limits::STATEMENT_BYTES && sought <= limits::SOUGHT_NAMES;
            let filled = has_room
                .then(|| self.filled(exercise, &name, tag))
                .flatten();
            html += text;
            html += filled.as_deref().unwrap_or(tag);
        }
        html
    }

    /// The tag with the content of the file that it names.
    fn filled(&self, exercise: &Exercise, name: &str, tag: &str) -> Option<String> {
        match name {
            "<img" => {
                let address = attribute(tag, "src")?;
                let kind = picture_type(address)?;
                let bytes = STANDARD.encode(self.linked(exercise, address)?);
                let (before, rest) = tag.split_at(address.as_ptr().addr() - tag.as_ptr().addr());
                let after = &rest[address.len()..];
                Some(format!("{before}data:image/{kind};base64,{bytes}{after}"))
            }
            "<link" => {
                let address = attribute(tag, "href")?;
                (files::extension(Path::new(address)) == "css").then_some(())?;
                let (sheet, _) = decode(&self.linked(exercise, address)?, None);
                Some(format!("<style>{sheet}</style>"))
            }
            _ => None,
        }
    }

    /// A file beside the statement's own or beside the course's, and never outside its folder.
    fn linked(&self, exercise: &Exercise, address: &str) -> Option<Vec<u8>> {
        let name = percent_decode_str(address).decode_utf8_lossy();
        let own = exercise.description_file().unwrap_or_default();
        let folder = own.trim_end_matches(|c| c != '/' && c != '\\');
        let beside = self.folder.locate(&format!("{folder}{name}"));
        let path = beside.or_else(|| self.folder.locate(&name))?;
        if self.folder.relative(&path).starts_with("../") {
            return None;
        }
        self.folder.files.read(&path, limits::STATEMENT_BYTES).ok()
    }
}
