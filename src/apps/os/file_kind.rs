//! What a file holds, so that a slip in a name never puts one kind of file in place of another.

use crate::actors;
use crate::actors::field::Field;
use crate::base::source::Source;
use crate::language::syntax;
use crate::language::syntax::token::{Keyword, TokenKind};
use crate::teaching::files::Content;
use crate::teaching::hunt::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Field,
    Map,
    Task,
    Picture,
    Png,
    Page,
    Table,
    State,
    /// Not a text that we write: a photo, a document, a course.
    Foreign,
}

impl FileKind {
    /// `None` for a text that says nothing of its kind.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"\x89PNG") {
            return Some(Self::Png);
        }
        let content = Content::of(bytes);
        if !matches!(content, Content::Text | Content::Field | Content::Markup) {
            return Some(Self::Foreign);
        }
        let source = Source::from_bytes("", bytes, None);
        let head: String = source.text().trim_start().chars().take(500).collect();
        let head = head.to_lowercase();

        if head.starts_with("<!doctype html") || head.starts_with("<html") {
            Some(Self::Page)
        } else if head.starts_with('<') {
            Some(if head.contains("<svg") {
                Self::Picture
            } else {
                Self::Foreign
            })
        } else if head.starts_with("{\"version\":") {
            Some(Self::State)
        } else if head.starts_with("\"работа\";") || head.starts_with("\"ученик\";") {
            Some(Self::Table)
        } else if Game::recognize(&source).is_some() {
            Some(Self::Map)
        } else if content == Content::Field || Field::read(&source).is_ok() {
            Some(Self::Field)
        } else if source.text().contains("[решение]") {
            Some(Self::Task)
        } else {
            has_commands(&source).then_some(Self::Program)
        }
    }

    /// The extensions that only this kind has.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Program => &["alg", "kum"],
            Self::Field => &["field", "fil"],
            Self::Task => &["task"],
            Self::Picture => &["svg"],
            Self::Png => &["png"],
            Self::Page => &["html", "htm"],
            Self::Table => &["csv"],
            Self::State => &["json"],
            Self::Map | Self::Foreign => &[],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Program => "программа",
            Self::Field => "поле Робота",
            Self::Map => "карта лабиринта",
            Self::Task => "задача",
            Self::Picture => "рисунок",
            Self::Png => "картинка PNG",
            Self::Page => "веб-страница",
            Self::Table => "таблица оценок",
            Self::State => "состояние исполнителей",
            Self::Foreign => "что-то другое",
        }
    }
}

/// Even a program full of errors has one of these.
fn has_commands(source: &Source) -> bool {
    syntax::tokens(source).iter().any(|token| {
        let word = token.word(source).to_lowercase();
        let is_structure = matches!(
            Keyword::of(&word),
            Some(Keyword::Algorithm | Keyword::Begin | Keyword::Loop | Keyword::Output)
        );
        let implicit = actors::dialect().implicit.find(&word);
        let is_command = implicit.is_some_and(|builtin| builtin.result.is_none());
        is_structure || is_command || token.kind == TokenKind::Assign
    })
}
