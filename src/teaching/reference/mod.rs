//! The reference: an entry for each construct, built-in and message, which every app shows.
//!
//! The entries are the files in `sections`, and those of the messages are their explanations.
//! Nothing is read before an entry is asked for.

mod arguments;
mod example;
mod hover;
mod search;
mod sections;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use example::Example;
pub use hover::{Hover, Topic, hover, of_symbol, topic_at};
pub use search::search;

use crate::base::diagnostic::explain;
use crate::base::spelling::folded;
use crate::language::library::{Builtin, BuiltinModule};

pub static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(sections::read);

pub struct Section {
    pub title: String,
    /// Those whose built-ins it describes.
    modules: Vec<&'static BuiltinModule>,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub struct Entry {
    /// A message's code, or else the section and the title. It is never stored.
    pub id: String,
    /// The title of its section.
    pub section: String,
    pub title: String,
    /// How it is written in a program.
    pub form: String,
    /// Enough for a hover.
    pub summary: String,
    /// A paragraph on each line.
    pub text: String,
    /// One more paragraph, which the page leaves out.
    pub terminal: String,
    pub examples: Vec<Example>,
    pub is_message: bool,
    builtins: Vec<&'static Builtin>,
    /// The keywords, signs and other names that it is about.
    words: Vec<String>,
    /// What else a pupil may call it.
    synonyms: Vec<String>,
    /// A name of each related entry.
    see: Vec<String>,
}

impl Entry {
    /// All that it is about, and its title.
    fn names(&self) -> impl Iterator<Item = &str> {
        let builtins = self.builtins.iter().map(|builtin| builtin.name);
        let words = self.words.iter().chain([&self.title]).map(String::as_str);
        words.chain(builtins.map(|name| name as &str))
    }

    /// What the arguments and the answers of its built-ins are.
    pub fn arguments(&self) -> Vec<String> {
        arguments::of_all(&self.builtins)
    }

    pub fn related(&self) -> impl Iterator<Item = &'static Entry> {
        self.see.iter().filter_map(|name| {
            // Two actors may have commands of one name.
            let namesakes = named(name).into_iter();
            namesakes.min_by_key(|entry| entry.section != self.section)
        })
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    SECTIONS.iter().flat_map(|section| &section.entries)
}

pub fn entry(id: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.id == id)
}

pub fn section(title: &str) -> Option<&'static Section> {
    let title = folded(title);
    SECTIONS
        .iter()
        .find(|section| folded(&section.title) == title)
}

/// Those with this very name, or else with it in another case. A message's code is a name too.
pub fn named(name: &str) -> Vec<&'static Entry> {
    if let Some(code) = explain::code(name) {
        return Vec::from_iter(entry(code.name()));
    }
    let with_name = |is_same: &dyn Fn(&str) -> bool| {
        Vec::from_iter(entries().filter(|entry| entry.names().any(is_same)))
    };
    let exact = with_name(&|own| own == name);
    if !exact.is_empty() {
        return exact;
    }
    let name = folded(name);
    with_name(&|own| folded(own) == name)
}

/// Those that list these very words among their synonyms.
pub fn known_as(words: &str) -> Vec<&'static Entry> {
    let words = folded(words);
    let is_known = |entry: &&Entry| entry.synonyms.iter().any(|own| folded(own) == words);
    entries().filter(is_known).collect()
}

fn of_builtin(module: &BuiltinModule, builtin: &Builtin) -> Option<&'static Entry> {
    let has_module = |section: &&Section| section.modules.iter().any(|own| own.name == module.name);
    let sections = SECTIONS.iter().filter(has_module);
    let mut entries = sections.flat_map(|section| &section.entries);
    entries.find(|entry| entry.builtins.iter().any(|own| own.name == builtin.name))
}
