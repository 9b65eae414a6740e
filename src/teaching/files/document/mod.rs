//! The text that the reader of a `.docx` or an `.odt` file sees, a line for each paragraph.

mod equation;
mod open_document;
mod seen;
mod styles;
mod symbols;
mod word;

use std::io::{Cursor, ErrorKind};

use zip::ZipArchive;

use super::ContentError;
use crate::base::diagnostic::{Diagnostic, Limit, Rejection, SourceResult, ToDiagnostic};
use crate::base::source::Source;
use crate::base::{limits, xml};
use crate::language::syntax;
use crate::language::syntax::token::TokenKind;

pub const EXTENSIONS: [&str; 2] = ["docx", "odt"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DocumentFormat {
    Word,
    OpenDocument,
}

impl DocumentFormat {
    /// The text of a document's main part, given the part with its styles if it has one.
    pub fn text(self, main: &Source, styles: Option<&Source>) -> SourceResult<String> {
        let styles = styles.map(xml::parse).transpose()?;
        let main = xml::parse(main)?;
        Ok(match self {
            Self::Word => word::text(&main, styles.as_ref()),
            Self::OpenDocument => open_document::text(&main, styles.as_ref()),
        })
    }
}

struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl Archive<'_> {
    fn part(&mut self, name: &str) -> SourceResult<Option<Source>> {
        let Ok(entry) = self.0.by_name(name) else {
            return Ok(None);
        };
        match super::read_at_most(entry, limits::FILE_BYTES) {
            Ok(bytes) => Ok(Some(Source::from_bytes(name, &bytes, None))),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(refusal("", Limit::DocumentSize.describe()))
            }
            Err(_) => Err(refusal("", ContentError::BrokenDocument.describe())),
        }
    }

    /// `None` for an archive of another kind.
    fn text(&mut self) -> SourceResult<Option<String>> {
        if let Some(main) = self.part("content.xml")? {
            let styles = self.part("styles.xml")?;
            return DocumentFormat::OpenDocument
                .text(&main, styles.as_ref())
                .map(Some);
        }
        let relations = self.part("_rels/.rels")?;
        let relations = relations.as_ref().map(xml::parse).transpose()?;
        let Some(main) = self.part(word::main_part(relations.as_ref()))? else {
            return Ok(None);
        };
        let styles = self.part("word/styles.xml")?;
        DocumentFormat::Word.text(&main, styles.as_ref()).map(Some)
    }
}

fn refusal(name: &str, diagnostic: Diagnostic) -> Box<Rejection> {
    Rejection::new(&Source::new(name, ""), diagnostic)
}

/// Refuses a program that would mean something else without the parts that were not read.
fn read_whole(source: Source) -> SourceResult<Source> {
    let unread = syntax::tokens(&source).into_iter().find(|token| {
        let is_comment = matches!(token.kind, TokenKind::Comment | TokenKind::Description);
        !is_comment && source.slice(token.span).contains(seen::UNREAD)
    });
    match unread {
        Some(token) => Err(Rejection::new(
            &source,
            ContentError::UnreadFormula.at(token.span),
        )),
        None => Ok(source),
    }
}

/// `None` where the bytes are no document of either kind.
pub fn read(name: &str, bytes: &[u8]) -> SourceResult<Option<Source>> {
    let Ok(archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(None);
    };
    match Archive(archive).text() {
        Ok(None) => Ok(None),
        Ok(Some(text)) if text.trim().is_empty() => {
            Err(refusal(name, ContentError::DocumentWithoutText.describe()))
        }
        Ok(Some(text)) => read_whole(Source::extracted(name, &text)).map(Some),
        // A place inside the markup would mean nothing to the teacher.
        Err(inner) if inner.diagnostics[0].code.is_limit() => {
            Err(refusal(name, Limit::DocumentSize.describe()))
        }
        Err(_) => Err(refusal(name, ContentError::BrokenDocument.describe())),
    }
}
