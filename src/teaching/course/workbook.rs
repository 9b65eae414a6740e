//! A pupil's `.work.xml`. The pupil can edit all of it, so only the programs are taken from it.

use std::collections::BTreeMap;
use std::path::Path;

use super::CourseError;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::{Source, decode};
use crate::base::xml;
use crate::base::xml::attribute;

const EXTENSION: &str = ".work.xml";
/// Enough of a file's start to tell a workbook.
const HEAD_BYTES: usize = 4096;

/// A file's name without the workbook's extension, if it has that.
pub fn stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(EXTENSION.len())?)?;
    ending.eq_ignore_ascii_case(EXTENSION).then_some(stem)
}

/// Whether a file starts as a workbook does, whatever its name.
pub fn starts(bytes: &[u8]) -> bool {
    let (text, _) = decode(&bytes[..bytes.len().min(HEAD_BYTES)], None);
    text.trim_start().starts_with('<') && text.contains("<COURSE")
}

/// By task: the saved program, or else the last tested one.
pub fn programs(source: &Source) -> SourceResult<BTreeMap<String, Source>> {
    let document = xml::parse(source)?;
    if !document.root_element().has_tag_name("COURSE") {
        return Err(Rejection::of_file(
            Path::new(source.name()),
            CourseError::NotA("тетрадь"),
        ));
    }
    let mut programs = BTreeMap::new();
    for name in ["TESTED_PRG", "USER_PRG"] {
        for element in document
            .descendants()
            .filter(|node| node.has_tag_name(name))
        {
            if let (Some(id), Some(text)) =
                (attribute(element, "testId"), attribute(element, "prg"))
                && !text.trim().is_empty()
            {
                programs.insert(id.to_owned(), source.rewritten(text));
            }
        }
    }
    Ok(programs)
}
