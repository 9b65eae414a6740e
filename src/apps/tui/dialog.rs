//! A window over the screen: a page to read, a list to choose from, or a question.

use std::path::PathBuf;

use crossterm::event::KeyCode;

use super::input::keys::Key;
use super::reference::Leaf;
use super::storage::catalog::Entry;
use super::storage::store::Backup;
use crate::teaching::debug::Opponent;

const PAGE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Program,
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    FileName(Part),
    Step,
    FieldSize,
    Radiation,
    Command,
}

/// What a dialog ends with.
#[derive(Clone, Debug)]
pub enum Choice {
    Cancel,
    Open(Entry),
    Read(Leaf),
    Lessons,
    /// By its index.
    Lesson(usize),
    Template(&'static str),
    Command(String),
    /// The program's new text.
    Rewrite(String),
    Opponent(Opponent),
    SaveAndLeave,
    Leave,
    Overwrite(Part, PathBuf),
    SaveAs(Part),
    Restore(PathBuf, Box<Backup>),
    Postpone,
    Discard(PathBuf),
    Answer(Question, String),
}

pub enum DialogBody {
    Page { text: String, scroll: usize },
    Menu(Menu),
    Prompt { question: Question, answer: String },
}

/// The items for what has been typed.
type Search = fn(&str) -> Vec<(String, Choice)>;

pub struct Menu {
    items: Vec<(String, Choice)>,
    /// Without one, the filter picks among the items by their labels.
    search: Option<Search>,
    pub filter: String,
    pub selected: usize,
}

impl Menu {
    pub fn shown(&self) -> Vec<&(String, Choice)> {
        let filter = self.filter.to_lowercase();
        self.items
            .iter()
            .filter(|(label, _)| self.search.is_some() || label.to_lowercase().contains(&filter))
            .collect()
    }

    fn press(&mut self, key: Key) {
        let before = self.filter.len();
        key.edit(&mut self.filter);
        if self.filter.len() == before {
            self.selected = moved(self.selected, self.shown().len(), key.code);
            return;
        }
        self.selected = 0;
        if let Some(search) = self.search {
            self.items = search(&self.filter);
        }
    }
}

pub struct Dialog {
    pub title: String,
    pub body: DialogBody,
    /// What a page offers, beside being closed.
    pub on_enter: Option<Choice>,
}

/// Where the arrows and paging keys lead in a list.
fn moved(index: usize, length: usize, code: KeyCode) -> usize {
    let wanted = match code {
        KeyCode::Up => index.saturating_sub(1),
        KeyCode::Down => index + 1,
        KeyCode::PageUp => index.saturating_sub(PAGE),
        KeyCode::PageDown => index + PAGE,
        KeyCode::Home => 0,
        KeyCode::End => length,
        _ => index,
    };
    wanted.min(length.saturating_sub(1))
}

impl Dialog {
    pub fn page(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            on_enter: None,
            body: DialogBody::Page {
                text: text.into(),
                scroll: 0,
            },
        }
    }

    pub fn menu<L: Into<String>>(
        title: impl Into<String>,
        items: impl IntoIterator<Item = (L, Choice)>,
    ) -> Self {
        let items = items
            .into_iter()
            .map(|(label, choice)| (label.into(), choice))
            .collect();
        Self {
            title: title.into(),
            on_enter: None,
            body: DialogBody::Menu(Menu {
                items,
                search: None,
                filter: String::new(),
                selected: 0,
            }),
        }
    }

    pub fn search(title: &str, filter: String, search: Search) -> Self {
        Self {
            title: title.into(),
            on_enter: None,
            body: DialogBody::Menu(Menu {
                items: search(&filter),
                search: Some(search),
                filter,
                selected: 0,
            }),
        }
    }

    pub fn prompt(question: Question, answer: impl Into<String>) -> Self {
        let title = match question {
            Question::FileName(Part::Program) => "Имя файла программы",
            Question::FileName(Part::Field) => "Имя файла поля (.field или .fil)",
            Question::Step => "Номер шага",
            Question::Command => "Команда, как в программе",
            Question::FieldSize => "Ширина и высота поля",
            Question::Radiation => "Радиация в клетке, от 0 до 99",
        };
        Self {
            title: title.into(),
            on_enter: None,
            body: DialogBody::Prompt {
                question,
                answer: answer.into(),
            },
        }
    }

    /// Absent while the dialog stays open.
    pub fn press(&mut self, key: Key) -> Option<Choice> {
        match (&mut self.body, key.code) {
            (DialogBody::Page { .. }, KeyCode::F(1)) => return Some(Choice::Read(Leaf::Contents)),
            (_, KeyCode::Enter) if self.on_enter.is_some() => return self.on_enter.take(),
            (_, KeyCode::Esc) | (DialogBody::Page { .. }, KeyCode::Enter | KeyCode::F(_)) => {
                return Some(Choice::Cancel);
            }
            (DialogBody::Page { text, scroll }, code) => {
                *scroll = moved(*scroll, text.lines().count(), code)
            }
            (DialogBody::Menu(menu), KeyCode::Enter) => {
                return menu
                    .shown()
                    .get(menu.selected)
                    .map(|(_, choice)| choice.clone());
            }
            (DialogBody::Menu(menu), _) => menu.press(key),
            (DialogBody::Prompt { question, answer }, KeyCode::Enter) => {
                return Some(Choice::Answer(*question, answer.trim().into()));
            }
            (DialogBody::Prompt { answer, .. }, _) => key.edit(answer),
        }
        None
    }
}
