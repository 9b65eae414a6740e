//! Changes to a task's file. Each keeps the comments, the order and the layout of all else, and
//! raises the version where it must. One that would not read back is refused, and changes nothing.

use std::ops::RangeBounds;

use super::header::Header;
use super::outline::{FIRST_WORD, LATEST_VERSION, Part, Section, TaskFile, without_margins};
use crate::base::source::{Source, Span};
use crate::teaching::sections::{self, is_content, without_remark};
use crate::teaching::task::TaskError;
use crate::teaching::task::pattern::{Pattern, RICH_VERSION};

/// Starts the comments in which the task editor keeps its picture.
const NOTE: &str = ";>";

impl TaskFile {
    pub fn version(&self) -> u32 {
        self.version
    }

    /// As it is written in the header.
    pub fn setting(&self, key: &str) -> Option<&str> {
        let settings = sections::content(&self.head).filter_map(sections::setting);
        let own = settings.filter(|(own, _)| own == key);
        own.last().map(|(_, value)| value)
    }

    /// The text that the task editor keeps among the header's comments.
    pub fn note(&self) -> String {
        let lines = self.head.lines().filter_map(|line| line.strip_prefix(NOTE));
        let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(line));
        Vec::from_iter(lines).join("\n")
    }

    /// Its drawings may be of any kind, so the file gets the format that has them all.
    pub fn set_note(&mut self, text: &str) -> Result<(), TaskError> {
        self.check_raising(RICH_VERSION, None)?;
        self.raise_version(RICH_VERSION);
        let others = self.head.lines().filter(|line| !line.starts_with(NOTE));
        let mut head = Vec::from_iter(others).join("\n").trim_end().to_owned() + "\n\n";
        for line in text.lines() {
            head += format!("{NOTE} {line}").trim_end();
            head += "\n";
        }
        self.head = head + "\n";
        Ok(())
    }

    /// Gives a key of the header one line with this value, or none.
    pub fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), TaskError> {
        let has_key = |line: &str| sections::setting(line).is_some_and(|(own, _)| own == key);
        let mut lines: Vec<_> = self.head.lines().map(str::to_owned).collect();
        let old = lines.iter().position(|line| has_key(line));
        let remark = old.map_or("", |index| remark_of(&lines[index])).to_owned();
        lines.retain(|line| !has_key(line));
        if let Some(value) = value {
            let line = plain(&format!("{key}: {}", value.trim()));
            if line.contains('\n') || without_remark(&line) != line {
                return Err(TaskError::Unwritable);
            }
            // A title comes first, and any other line last.
            let last = match key {
                "название" => lines.iter().position(|line| is_content(line)),
                _ => lines.iter().rposition(|line| is_content(line)),
            };
            let place = old.unwrap_or(last.map_or(0, |index| index + 1));
            lines.insert(place, line + &remark);
        }

        let head = lines.join("\n") + "\n";
        let header = Header::read(&head, LATEST_VERSION).map_err(|(error, _)| error)?;
        let mut versions = self.version..LATEST_VERSION;
        let version = versions.find(|&version| Header::read(&head, version).is_ok());
        let version = version.unwrap_or(LATEST_VERSION);
        self.check_raising(version, None)?;
        self.header = header;
        self.head = head;
        self.raise_version(version);
        Ok(())
    }

    /// Sets the text of a part's section, counted from 0, or adds a section where there are fewer.
    /// The text is given without the lines of comments, which stay above or below it.
    pub fn put(&mut self, part: Part, number: usize, text: &str) -> Result<(), TaskError> {
        let version = self.version_for(part, text);
        self.check_raising(version, self.all(part).nth(number))?;
        let mut own = self.sections.iter_mut().filter(|own| own.part == part);
        if let Some(section) = own.nth(number) {
            *section = section.with_text(text, version)?;
            self.raise_version(version);
            return Ok(());
        }
        if self.all(part).count() >= part.most() {
            return Err(TaskError::SecondSection);
        }
        let mut section = Section::new(part, String::new()).with_text(text, version)?;
        let last_own = self.sections.iter().rposition(|own| own.part == part);
        let place = last_own.map_or(self.sections.len(), |index| index + 1);
        if place < self.sections.len() {
            section.body.push('\n');
        }
        self.raise_version(version);
        self.leave_blank_line_above(place);
        self.sections.insert(place, section);
        Ok(())
    }

    /// The least version that can hold this text in such a section.
    fn version_for(&self, part: Part, text: &str) -> u32 {
        let is_newer = part == Part::Field
            && drawing(text, self.version).is_none()
            && drawing(text, RICH_VERSION).is_some();
        let least = if is_newer { RICH_VERSION } else { part.since() };
        least.max(self.version)
    }

    /// The sections must mean the same in that version, but for one that is about to be replaced.
    fn check_raising(&self, version: u32, replaced: Option<&Section>) -> Result<(), TaskError> {
        if version <= self.version {
            return Ok(());
        }
        let has_other_walls = |own: &Section| {
            own.part == Part::Field
                && version >= RICH_VERSION
                && drawing(own.text(), self.version).is_some_and(|own| own.walls_vanish)
        };
        let mut kept = (self.sections.iter())
            .filter(|own| replaced.is_none_or(|old| !std::ptr::eq(*own, old)));
        if kept.any(|own| has_other_walls(own) || has_heading(own.text(), version)) {
            return Err(TaskError::Unwritable);
        }
        Ok(())
    }

    /// Leaves a part with these sections alone. After a refusal, some of them may have been put.
    pub fn put_all(&mut self, part: Part, texts: &[String]) -> Result<(), TaskError> {
        self.remove(part, texts.len()..);
        let mut numbered = texts.iter().enumerate();
        numbered.try_for_each(|(number, text)| self.put(part, number, text))
    }

    /// Removes a part's sections by their numbers, counted from 0.
    pub fn remove(&mut self, part: Part, numbers: impl RangeBounds<usize>) {
        let mut count = 0;
        self.retain(|section| {
            count += usize::from(section.part == part);
            section.part != part || !numbers.contains(&(count - 1))
        });
    }

    /// Removes the sections that are not wanted, with their comments.
    pub fn retain(&mut self, is_wanted: impl FnMut(&Section) -> bool) {
        self.sections.retain(is_wanted);
    }

    /// Removes the teacher's comments, and lays out what is left in the usual way.
    pub fn remove_comments(&mut self) {
        let settings = sections::content(&self.head).skip(1);
        let settings: String = settings
            .map(|line| format!("{}\n", without_remark(line)))
            .collect();
        self.head = format!("{FIRST_WORD} {}\n{settings}\n", self.version);
        for section in &mut self.sections {
            *section = Section::new(section.part, section.without_comments() + "\n\n");
        }
    }

    fn raise_version(&mut self, version: u32) {
        if version <= self.version {
            return;
        }
        let mut lines: Vec<_> = self.head.lines().map(str::to_owned).collect();
        if let Some(first) = lines.iter_mut().find(|line| is_content(line)) {
            *first = format!("{FIRST_WORD} {version}");
        }
        self.head = lines.join("\n") + "\n";
        self.version = version;
    }

    fn leave_blank_line_above(&mut self, place: usize) {
        let above = match self.sections[..place].last_mut() {
            Some(section) => &mut section.body,
            None => &mut self.head,
        };
        while !above.ends_with("\n\n") && *above != "\n" {
            above.push('\n');
        }
    }
}

impl Section {
    fn new(part: Part, body: String) -> Self {
        Self {
            part,
            place: Span::default(),
            heading: format!("[{}]\n", part.heading()),
            body,
        }
    }

    fn with_text(&self, text: &str, version: u32) -> Result<Self, TaskError> {
        let text = plain(text);
        let text = without_margins(&text);
        let old: Vec<_> = self.text().lines().collect();
        let above = old.iter().take_while(|line| self.is_remark(line)).count();
        let below = old[above..].iter().filter(|line| self.is_remark(line));
        let lines = old[..above]
            .iter()
            .copied()
            .chain(text.lines())
            .chain(below.copied());
        let mut body: String = lines.map(|line| format!("{line}\n")).collect();
        if self.body.ends_with("\n\n") || self.body == "\n" {
            body.push('\n');
        }
        let section = Self {
            heading: format!("{}\n", self.heading.trim_end()),
            body,
            ..*self
        };

        let kept = section
            .text()
            .lines()
            .filter(|line| !section.is_remark(line));
        if has_heading(text, version) || !kept.eq(text.lines()) {
            return Err(TaskError::Unwritable);
        }
        Ok(section)
    }
}

fn drawing(text: &str, version: u32) -> Option<Pattern> {
    Pattern::read(&Source::new("", text), version, false).ok()
}

fn has_heading(text: &str, version: u32) -> bool {
    let pieces = sections::cut(text, |name| Part::named_in(version, name));
    !pieces.sections.is_empty()
}

/// What follows a header's value, with the spaces before it.
fn remark_of(line: &str) -> &str {
    &line.trim()[without_remark(line).len()..]
}

/// With the line ends and the letters that it has when it is read from a file.
fn plain(text: &str) -> String {
    Source::new("", text).text().trim_end().to_owned()
}
