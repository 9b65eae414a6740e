//! The classroom's state under keys and clicks, and snapshots of its screens.

mod course;
mod files;
mod lessons;
mod reading;
mod running;
mod screens;
mod tools;
mod typing;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::storage::catalog::Entry;
use super::*;
use crate::actors::field::{Direction, Field, Point};
use crate::apps::os::disk::Disk;
use crate::base::source::Source;
use crate::properties::seeded;
use crate::teaching::classroom::Document;
use crate::teaching::debug::{Board, Hunt, RunState};
use crate::teaching::files::FileSystem;

const ROOM: Size = Size::new(80, 24);

fn open(document: Opened) -> App {
    App::new(Some(document), Vec::new(), ROOM, scratch_store())
}

/// A store of the test's own, which goes with its thread.
fn scratch_store() -> Store {
    thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());
    Store::at(FOLDER.with(|folder| folder.path().to_owned()))
}

fn example(path: &str) -> App {
    open(Entry::Shipped(path.into()).open().unwrap())
}

fn with_text(text: &str) -> App {
    open(Document::new(Source::new("п.alg", text)).into())
}

fn key(name: &str) -> KeyEvent {
    let (modifiers, name) = match name.split_once('-').filter(|(_, rest)| !rest.is_empty()) {
        Some(("C", name)) => (KeyModifiers::CONTROL, name),
        Some(("S", name)) => (KeyModifiers::SHIFT, name),
        _ => (KeyModifiers::NONE, name),
    };
    use KeyCode::*;
    let named = [
        Enter, Esc, Tab, Backspace, Delete, Left, Right, Up, Down, Home, End, PageUp, PageDown,
    ];
    let mut codes = named
        .into_iter()
        .map(|code| (format!("{code:?}"), code))
        .chain((1..=10).map(|n| (format!("F{n}"), F(n))));
    let code = codes
        .find(|(known, _)| known == name)
        .map_or_else(|| Char(name.chars().next().unwrap()), |(_, code)| code);
    KeyEvent::new(code, modifiers)
}

impl App {
    /// Types a text in which `<F9>` or `<C-z>` is one key, and lets each key's work finish.
    fn keys(&mut self, script: &str) -> &mut Self {
        for (index, part) in script.split(['<', '>']).enumerate() {
            let names = if index % 2 == 1 {
                vec![part.to_owned()]
            } else {
                part.chars().map(String::from).collect()
            };
            for name in names {
                self.handle(Event::Key(key(&name)));
                self.settle();
            }
        }
        self
    }

    fn settle(&mut self) {
        let mut now = Instant::now();
        while self.view().is_active() {
            now += Duration::from_secs(1);
            self.tick(now);
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.handle(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self.settle();
    }

    fn line(&self) -> usize {
        self.bench.editor.cursor().0 + 1
    }

    fn field(&self) -> Field {
        self.view().scene().unwrap().grid().unwrap().field.clone()
    }

    fn state(&self) -> Option<&RunState> {
        self.view().run_state()
    }

    fn shown(&self) -> String {
        let mut terminal =
            Terminal::new(TestBackend::new(self.screen.width, self.screen.height)).unwrap();
        terminal.draw(|frame| self.draw(frame)).unwrap();
        terminal.backend().to_string()
    }
}

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
