//! A task's file as it is written, with its comments and its layout. It prints as the text that
//! it was read from, and `edit` changes only what it is asked to.

use std::fmt;

use super::header::Header;
use crate::actors::ActorKind;
use crate::base::diagnostic::{Edit, Rejection, SourceResult, ToDiagnostic, apply_edits};
use crate::base::source::{Source, Span};
use crate::base::spelling;
use crate::language::syntax::token::{Token, TokenKind};
use crate::language::syntax::tokens;
use crate::teaching::hunt::Contest;
use crate::teaching::sections::{self, Pieces, is_comment};
use crate::teaching::task::TaskError;

pub const FIRST_WORD: &str = "задача";
pub(super) const LATEST_VERSION: u32 = 3;
/// The latest that release 0.1 knew.
const RELEASED_VERSION: u32 = 2;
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
    /// For a pupil who has written nothing yet: a line for each step.
    Plan,
    /// For a pupil whose solution is wrong.
    Idea,
    /// For the pupil to read.
    Program,
    /// A game's own maze.
    Maze,
}

impl Part {
    /// Each with its heading, and the version that brought it.
    const FIXED: [(Self, &str, u32); 11] = [
        (Self::Statement, "условие", 1),
        (Self::Field, "поле", 1),
        (Self::Generator, "генератор", 1),
        (Self::Solution, "решение", 1),
        (Self::Input, "ввод", 2),
        (Self::Starter, "заготовка", 2),
        (Self::Answers, "ответы", 2),
        (Self::Plan, "план", 3),
        (Self::Idea, "идея", 3),
        (Self::Program, "программа", 3),
        (Self::Maze, "лабиринт", 3),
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

    pub(super) fn since(self) -> u32 {
        let own = Self::all().find(|&(part, ..)| part == self);
        own.map_or(LATEST_VERSION, |(.., since)| since)
    }

    pub(super) fn named(heading: &str) -> Option<Self> {
        let own = Self::all().find(|&(_, own, _)| own == heading);
        own.map(|(part, ..)| part)
    }

    /// The release read a heading that came after it as text, so in its versions that stays text.
    pub(super) fn named_in(version: u32, heading: &str) -> Option<Self> {
        Self::named(heading).filter(|part| part.since() <= version.max(RELEASED_VERSION))
    }

    pub fn most(self) -> usize {
        match self {
            Self::Field | Self::Input | Self::Actor(_) => MOST_REPEATS,
            Self::Maze => Contest::GAMES as usize,
            _ => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Section {
    pub part: Part,
    /// Of its heading, in the file that it was read from.
    pub place: Span,
    /// The whole line, with its end.
    pub(super) heading: String,
    /// All up to the next heading.
    pub(super) body: String,
}

impl Section {
    /// The section alone, on the lines that it has in the file.
    pub fn source(&self, file: &Source) -> Source {
        let above = "\n".repeat(file.line(self.place) - 1);
        file.rewritten(&(above + format!("\n{}", self.body).trim_end()))
    }

    /// Without the blank lines around it.
    pub fn text(&self) -> &str {
        without_margins(&self.body)
    }

    /// Whether a line is the teacher's comment. A program's comments are not lines of this kind.
    pub(super) fn is_remark(&self, line: &str) -> bool {
        match self.part {
            Part::Generator | Part::Solution | Part::Starter | Part::Answers | Part::Program => {
                false
            }
            // A lone line, or one such as `;;;`, may be the very data of a task on strings.
            Part::Input => line.starts_with("; ") && self.text().contains('\n'),
            Part::Statement
            | Part::Plan
            | Part::Idea
            | Part::Field
            | Part::Maze
            | Part::Actor(_) => is_comment(line),
        }
    }

    /// Its text without the teacher's comments. Those of a starting program are for the pupil.
    pub fn without_comments(&self) -> String {
        let lines = self.text().lines().filter(|line| !self.is_remark(line));
        match self.part {
            Part::Generator | Part::Solution => bare_program(&Source::new("", self.text())),
            Part::Actor(_) => {
                Vec::from_iter(lines.filter_map(|line| line.split(';').next())).join("\n")
            }
            _ => Vec::from_iter(lines).join("\n"),
        }
    }
}

/// Without the blank lines around it. The first line keeps its indentation.
pub(super) fn without_margins(text: &str) -> &str {
    let text = text.trim_end();
    let indent = text.len() - text.trim_start().len();
    &text[text[..indent].rfind('\n').map_or(0, |end| end + 1)..]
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

#[derive(Clone, Debug)]
pub struct TaskFile {
    pub(super) version: u32,
    /// What `head` says.
    pub header: Header,
    /// All above the first section.
    pub(super) head: String,
    pub(super) sections: Vec<Section>,
}

impl Default for TaskFile {
    fn default() -> Self {
        Self {
            version: 1,
            header: Header::default(),
            head: format!("{FIRST_WORD} 1\n"),
            sections: Vec::new(),
        }
    }
}

impl TaskFile {
    pub fn read(source: &Source) -> SourceResult<Self> {
        let refuse = |error: TaskError, line: &str| {
            Rejection::new(source, error.at(source.span_of(line.trim())))
        };
        let Some(first) = sections::content(source.text()).next() else {
            return Err(Rejection::new(source, TaskError::NoVersion.describe()));
        };
        let version = version(first).map_err(|error| refuse(error, first))?;

        let Pieces { head, sections } =
            sections::cut(source.text(), |name| Part::named_in(version, name));
        let mut outline = Self {
            version,
            header: Header::read(head, version).map_err(|(error, line)| refuse(error, line))?,
            head: head.into(),
            sections: Vec::new(),
        };
        for piece in sections {
            let part = piece.kind;
            if part.since() > version {
                return Err(refuse(
                    TaskError::SectionNeedsVersion(part.heading(), part.since()),
                    piece.heading,
                ));
            }
            if outline.all(part).count() >= part.most() {
                return Err(refuse(TaskError::SecondSection, piece.heading));
            }
            outline.sections.push(Section {
                part,
                place: source.span_of(piece.heading.trim()),
                heading: piece.heading.into(),
                body: piece.body.into(),
            });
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
    pub fn statement(&self) -> String {
        let section = self.find(Part::Statement);
        section.map(Section::without_comments).unwrap_or_default()
    }
}

impl fmt::Display for TaskFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.head)?;
        for section in &self.sections {
            write!(f, "{}{}", section.heading, section.body)?;
        }
        Ok(())
    }
}

/// The fault of the first line that is nearly a heading, or is one only in a later version. Such a
/// line is read as text, so whatever fails because of it would mislead.
pub(super) fn misspelt_heading(source: &Source) -> Option<Box<Rejection>> {
    let version = version(sections::content(source.text()).next()?).ok()?;
    source.text().lines().find_map(|line| {
        let written =
            sections::heading(line).filter(|name| Part::named_in(version, name).is_none())?;
        let error = match Part::named(&written) {
            Some(part) => TaskError::SectionNeedsVersion(part.heading(), part.since()),
            None => {
                let headings = Part::all().map(|(_, heading, _)| heading);
                let meant = spelling::nearest(&written, headings)?;
                TaskError::MisspeltHeading(written, meant)
            }
        };
        Some(Rejection::new(
            source,
            error.at(source.span_of(line.trim())),
        ))
    })
}

fn version(line: &str) -> Result<u32, TaskError> {
    match sections::version(line, FIRST_WORD) {
        Some(version @ 1..=LATEST_VERSION) => Ok(version),
        Some(other) => Err(TaskError::NewerVersion(other.to_string())),
        None => Err(TaskError::NoVersion),
    }
}
