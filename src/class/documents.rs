//! The text of `.docx` and `.odt` files, a line for each paragraph.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use roxmltree::Node;

use crate::diagnostic::{Accepted, CourseFlaw, Limit, Rejection};
use crate::source::Source;
use crate::{storage, xml};

/// Elements whose text the reader of the page does not see as its own.
const UNSEEN: [&str; 9] = [
    "del",
    "moveFrom",
    "instrText",
    "Fallback",
    "pPr",
    "rPr",
    "annotation",
    "tracked-changes",
    "note",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    OpenDocument,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match storage::extension(path).as_str() {
            "docx" => Some(Self::Word),
            "odt" => Some(Self::OpenDocument),
            _ => None,
        }
    }

    pub fn text(self, path: &Path, bytes: &[u8]) -> Accepted<Source> {
        let broken = || Rejection::of_file(path, CourseFlaw::BrokenDocument);
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| broken())?;
        let entry = archive
            .by_name(if self == Self::Word { "word/document.xml" } else { "content.xml" })
            .map_err(|_| broken())?;
        let too_big = || Rejection::of_file(path, Limit::DocumentSize);
        let markup = storage::read_all(entry).map_err(|error| {
            if error.kind() == ErrorKind::FileTooLarge { too_big() } else { broken() }
        })?;
        let markup = Source::from_bytes(path.display().to_string(), &markup, None);
        self.text_of(&markup).map_err(|refused| {
            if refused.diagnostics[0].code.is_limit() { too_big() } else { broken() }
        })
    }

    pub fn text_of(self, markup: &Source) -> Accepted<Source> {
        let mut text = String::new();
        self.gather(xml::parse(markup)?.root(), false, &mut text);
        Ok(Source::new(markup.name(), &text))
    }

    fn gather(self, node: Node, in_text: bool, text: &mut String) {
        let name = node.tag_name().name();
        let is_paragraph = matches!(name, "p" | "h");
        match name {
            _ if node.is_text() => text.extend(node.text().filter(|_| in_text)),
            "tab" => text.push('\t'),
            "br" | "cr" | "line-break" => text.push('\n'),
            "noBreakHyphen" => text.push('-'),
            "s" => {
                let count = node
                    .attributes()
                    .find(|attribute| attribute.name() == "c")
                    .and_then(|count| count.value().parse::<u8>().ok());
                text.extend(std::iter::repeat_n(' ', count.unwrap_or(1).min(32).into()));
            }
            _ if UNSEEN.contains(&name) => {}
            _ => {
                let in_text =
                    if self == Self::Word { name == "t" } else { in_text || is_paragraph };
                node.children().for_each(|child| self.gather(child, in_text, text));
                text.extend(is_paragraph.then_some('\n'));
            }
        }
    }
}
