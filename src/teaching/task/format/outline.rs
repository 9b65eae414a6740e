//! A task's file, cut into its header and its sections.

use super::header::Header;
use crate::actors::ActorKind;
use crate::base::diagnostic::{Accepted, Edit, Rejection, ToDiagnostic, apply_edits};
use crate::base::source::{Source, Span};
use crate::language::syntax::token::{Token, TokenKind};
use crate::language::syntax::tokens;
use crate::teaching::task::TaskError;

const LATEST_VERSION: u32 = 2;
/// Of a section that may be repeated.
const MOST_REPEATS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Statement,
    Field,
    Generator,
    Solution,
    Input,
    /// The text of that actor's file.
    Actor(&'static ActorKind),
    Starter,
    Answers,
}

impl Part {
    /// Each with its heading, and the version that brought it.
    const FIXED: [(Self, &str, u32); 7] = [
        (Self::Statement, "условие", 1),
        (Self::Field, "поле", 1),
        (Self::Generator, "генератор", 1),
        (Self::Solution, "решение", 1),
        (Self::Input, "ввод", 2),
        (Self::Starter, "заготовка", 2),
        (Self::Answers, "ответы", 2),
    ];

    fn all() -> impl Iterator<Item = (Self, &'static str, u32)> {
        let actors =
            ActorKind::all().filter_map(|kind| Some((Self::Actor(kind), kind.heading()?, 2)));
        Self::FIXED.into_iter().chain(actors)
    }

    pub fn heading(self) -> &'static str {
        let own = Self::all().find(|&(part, ..)| part == self);
        own.map_or("", |(_, heading, _)| heading)
    }

    fn of_line(line: &str, version: u32) -> Option<Self> {
        let written = line
            .strip_prefix('[')?
            .strip_suffix(']')?
            .trim()
            .to_lowercase();
        let mut known = Self::all().filter(|&(.., since)| since <= version);
        known
            .find(|&(_, heading, _)| heading == written)
            .map(|(part, ..)| part)
    }

    fn most(self) -> usize {
        match self {
            Self::Field | Self::Input | Self::Actor(_) => MOST_REPEATS,
            _ => 1,
        }
    }
}

#[derive(Clone)]
pub struct Section {
    pub part: Part,
    pub heading: Span,
    body: Span,
}

impl Section {
    /// The section alone, on the lines that it has in the file.
    pub fn source(&self, file: &Source) -> Source {
        file.rewritten(&("\n".repeat(file.line(self.body) - 1) + file.slice(self.body)))
    }

    /// Its text without the teacher's comments. Those of a starting program are for the pupil.
    pub fn without_comments(&self, file: &Source) -> String {
        let text = self.text(file);
        let lines = text.lines().filter(|line| !is_comment(line));
        match self.part {
            Part::Starter | Part::Answers => text.into(),
            Part::Input => {
                // A lone line, or one such as `;;;`, may be the very data of a task on strings.
                let is_remark = |line: &str| line.starts_with("; ") && text.contains('\n');
                Vec::from_iter(text.lines().filter(|line| !is_remark(line))).join("\n")
            }
            Part::Generator | Part::Solution => bare_program(&file.rewritten(text)),
            Part::Statement | Part::Field => Vec::from_iter(lines).join("\n"),
            Part::Actor(_) => {
                let numbers = lines.filter_map(|line| line.split(';').next());
                Vec::from_iter(numbers).join("\n")
            }
        }
    }

    /// Without the blank lines around it.
    pub fn text<'s>(&self, file: &'s Source) -> &'s str {
        let text = file.slice(self.body);
        let indent = text.len() - text.trim_start().len();
        &text[text[..indent].rfind('\n').map_or(indent, |end| end + 1)..]
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(';')
}

/// A header's line without the comment after a title. No sentence has a space before its semicolon.
pub fn without_remark(line: &str) -> &str {
    let is_title = line.to_lowercase().starts_with("название");
    let mut semicolons = line.match_indices(';').map(|(index, _)| &line[..index]);
    let before = semicolons.find(|before| is_title && before.ends_with(char::is_whitespace));
    before.map_or(line, str::trim_end)
}

fn bare_program(program: &Source) -> String {
    let is_remark =
        |token: &Token| matches!(token.kind, TokenKind::Comment | TokenKind::Description);
    let remarks = tokens(program).into_iter().filter(is_remark);
    let removal = |token: Token| Edit {
        span: token.span,
        text: String::new(),
    };
    let edits: Vec<_> = remarks.map(removal).collect();
    apply_edits(program.text(), &edits)
}

#[derive(Clone, Default)]
pub struct Outline {
    pub header: Header,
    /// Without comments.
    pub header_lines: Vec<Span>,
    pub sections: Vec<Section>,
}

impl Outline {
    pub fn read(source: &Source) -> Accepted<Self> {
        let refuse =
            |error: TaskError, line| Rejection::new(source, error.at(source.span_of(line)));
        let lines = source.text().lines().map(str::trim);
        let mut lines = lines
            .filter(|line| !line.is_empty())
            .skip_while(|line| is_comment(line));
        let Some(first) = lines.next() else {
            return Err(Rejection::new(source, TaskError::NoVersion.describe()));
        };
        let version = version(first).map_err(|error| refuse(error, first))?;

        let mut outline = Self::default();
        for line in lines {
            let span = source.span_of(line);
            if let Some(part) = Part::of_line(line, version) {
                if outline.all(part).count() >= part.most() {
                    return Err(refuse(TaskError::SecondSection, line));
                }
                outline.sections.push(Section {
                    part,
                    heading: span,
                    body: span.after(),
                });
            } else if let Some(section) = outline.sections.last_mut() {
                section.body = section.body.to(span);
            } else if !is_comment(line) {
                let line = without_remark(line);
                outline
                    .header
                    .read_line(line, version)
                    .map_err(|error| refuse(error, line))?;
                outline.header_lines.push(source.span_of(line));
            }
        }
        Ok(outline)
    }

    pub fn all(&self, part: Part) -> impl Iterator<Item = &Section> {
        self.sections
            .iter()
            .filter(move |section| section.part == part)
    }

    pub fn find(&self, part: Part) -> Option<&Section> {
        self.all(part).next()
    }

    /// As it is written, without comments.
    pub fn statement(&self, file: &Source) -> String {
        let section = self.find(Part::Statement);
        section.map_or(String::new(), |section| section.without_comments(file))
    }
}

fn version(line: &str) -> Result<u32, TaskError> {
    let line = line.to_lowercase();
    let written = line
        .strip_prefix("задача")
        .ok_or(TaskError::NoVersion)?
        .trim();
    match written.parse() {
        Ok(version @ 1..=LATEST_VERSION) => Ok(version),
        Ok(_) => Err(TaskError::NewerVersion(written.into())),
        Err(_) => Err(TaskError::NoVersion),
    }
}
