//! A pupil's `.work.xml`. The pupil can edit all of it, so only the programs are taken from it.

use std::collections::BTreeMap;
use std::path::Path;

use super::CourseError;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::base::xml::attribute;
use crate::base::{html, xml};

const EXTENSION: &str = ".work.xml";

/// A file's name without the workbook's extension, if it has that.
pub fn stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(EXTENSION.len())?)?;
    ending.eq_ignore_ascii_case(EXTENSION).then_some(stem)
}

/// Whether a file starts as a workbook does, whatever its name.
pub fn starts(bytes: &[u8]) -> bool {
    xml::starts_with_element(bytes, "COURSE")
}

#[derive(Debug, Default, PartialEq)]
pub struct Workbook {
    /// The name of its course's own file, without the folder.
    pub course: String,
    /// By the tasks' ids.
    pub pages: BTreeMap<String, Page>,
}

/// The programs are whole, with their markers and hidden lines.
#[derive(Debug, Default, PartialEq)]
pub struct Page {
    pub saved: Option<String>,
    pub tested: Option<String>,
    /// It is written for KuMir, and never read.
    pub mark: Option<u8>,
}

impl Workbook {
    pub fn read(source: &Source) -> SourceResult<Self> {
        let document = xml::parse(source)?;
        if !document.root_element().has_tag_name("COURSE") {
            return Err(Rejection::of_file(
                Path::new(source.name()),
                CourseError::NotA("тетрадь"),
            ));
        }
        let mut workbook = Self::default();
        for element in document.descendants() {
            if let Some(path) = attribute(element, "fileName") {
                workbook.course = path.rsplit(['/', '\\']).next().unwrap_or(path).into();
            }
            let is_saved = element.has_tag_name("USER_PRG");
            if (is_saved || element.has_tag_name("TESTED_PRG"))
                && let Some(id) = attribute(element, "testId")
                && let Some(text) = attribute(element, "prg")
                && !text.trim().is_empty()
            {
                let page = workbook.pages.entry(id.into()).or_default();
                let program = if is_saved {
                    &mut page.saved
                } else {
                    &mut page.tested
                };
                *program = Some(text.into());
            }
        }
        Ok(workbook)
    }

    pub fn write(&self) -> String {
        let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<COURSE>\n".to_owned();
        text += &format!(" <FILE fileName=\"{}\"/>\n", escaped(&self.course));
        let mut marks = String::new();
        for (id, page) in &self.pages {
            let id = escaped(id);
            for (name, program) in [("USER_PRG", &page.saved), ("TESTED_PRG", &page.tested)] {
                if let Some(program) = program {
                    text += &format!(" <{name} testId=\"{id}\" prg=\"{}\"/>\n", escaped(program));
                }
            }
            if let Some(mark) = page.mark {
                // To KuMir a 0 means that the task has not been tried.
                marks += &format!("  <MARK testId=\"{id}\" mark=\"{}\"/>\n", mark.max(1));
            }
        }
        format!("{text} <MARKS>\n{marks} </MARKS>\n</COURSE>\n")
    }
}

/// For an attribute, where a plain line end or tab would be read back as a space.
fn escaped(text: &str) -> String {
    let markup = maud::html! { (html::text(text)) }.into_string();
    markup.replace('\n', "&#10;").replace('\t', "&#9;")
}

/// By task: the saved program, or else the last tested one.
pub fn programs(source: &Source) -> SourceResult<BTreeMap<String, Source>> {
    let program = |(id, page): (String, Page)| {
        let text = page.saved.or(page.tested)?;
        Some((id, source.rewritten(&text)))
    };
    let pages = Workbook::read(source)?.pages;
    Ok(pages.into_iter().filter_map(program).collect())
}
