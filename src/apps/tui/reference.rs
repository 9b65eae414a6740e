//! The reference in the terminal: its contents with a search, a section and an entry.

use anstream::adapter::strip_str;

use super::dialog::{Choice, Dialog};
use super::input::keys::HELP;
use super::workbench::Workbench;
use crate::apps::article::{article, label};
use crate::teaching::classroom::Tool;
use crate::teaching::reference::{self, Entry, SECTIONS, Topic};

const TO_CONTENTS: &str = "F1 — справочник";

/// A place in the reference.
#[derive(Clone, Debug)]
pub enum Leaf {
    Contents,
    Keys,
    Section(usize),
    /// By its id.
    Entry(&'static str),
}

fn item(entry: &'static Entry) -> (String, Choice) {
    (label(entry), Choice::Read(Leaf::Entry(&entry.id)))
}

/// With nothing typed, the keys and the sections.
fn found(query: &str) -> Vec<(String, Choice)> {
    if !query.trim().is_empty() {
        return reference::search(query).into_iter().map(item).collect();
    }
    let sections = SECTIONS.iter().enumerate();
    let sections = sections.map(|(index, section)| (section.title.clone(), Leaf::Section(index)));
    let all = [("Клавиши".to_owned(), Leaf::Keys)]
        .into_iter()
        .chain(sections);
    all.map(|(title, leaf)| (title, Choice::Read(leaf)))
        .collect()
}

fn search(query: String) -> Dialog {
    Dialog::search(
        "Справочник: выберите раздел или наберите слово",
        query,
        found,
    )
}

fn page(entry: &Entry) -> Dialog {
    Dialog::page(TO_CONTENTS, strip_str(&article(entry)).to_string())
}

pub fn open(leaf: Leaf) -> Option<Dialog> {
    Some(match leaf {
        Leaf::Contents => search(String::new()),
        Leaf::Keys => Dialog::page(format!("Клавиши. {TO_CONTENTS}"), HELP),
        Leaf::Section(index) => {
            let section = SECTIONS.get(index)?;
            Dialog::menu(&section.title, section.entries.iter().map(item))
        }
        Leaf::Entry(id) => page(reference::entry(id)?),
    })
}

/// What F1 opens. A run and the tools have no cursor in the text, and need their keys.
pub fn at_cursor(bench: &Workbench) -> Option<Dialog> {
    let view = bench.view();
    if view.moment().is_some() || !matches!(view.tool(), Tool::Code) {
        return open(Leaf::Keys);
    }
    let (row, column) = bench.editor.cursor();
    let analysis = view.analysis();
    match reference::topic_at(analysis, analysis.source.place(row + 1, column + 1)) {
        Some(Topic::Entry(entry)) => Some(page(entry)),
        Some(Topic::Search(words)) => Some(search(words)),
        None => open(Leaf::Contents),
    }
}
