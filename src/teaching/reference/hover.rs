//! The entry for a place in a program, and its short form.

use super::{Entry, arguments, named, of_builtin, search};
use crate::base::russian::sentence;
use crate::base::source::Span;
use crate::language::Symbol;
use crate::language::analyze::Analysis;
use crate::language::ide::{self, Subject};
use crate::language::sema::ir::Home;
use crate::language::symbols::Meaning;
use crate::language::types::Mode;

pub struct Hover {
    /// As a program would have it.
    pub declaration: String,
    /// A paragraph on each line.
    pub description: String,
    pub entry: &'static Entry,
}

impl Hover {
    pub fn of(entry: &'static Entry) -> Self {
        Self {
            declaration: entry.form.clone(),
            description: entry.summary.clone(),
            entry,
        }
    }
}

/// What F1 opens.
pub enum Topic {
    Entry(&'static Entry),
    /// Words that the language lacks, and the search knows.
    Search(String),
}

pub fn of_symbol(analysis: &Analysis, symbol: &Symbol) -> Option<Hover> {
    let about = |name: &str| named(name).first().copied();
    let (entry, description) = match symbol.meaning {
        Meaning::Builtin(module, builtin) => {
            let entry = of_builtin(module, builtin)?;
            let mut description = entry.summary.clone();
            if !builtin.parameter_names.is_empty() {
                description += &format!("\nЗдесь {}", arguments::of(builtin).join("; "));
            }
            (entry, sentence(&description))
        }
        Meaning::Algorithm => (about("вспомогательный алгоритм")?, String::new()),
        Meaning::Variable {
            kind,
            is_table,
            home,
        } => {
            let type_name = if is_table {
                "таб".into()
            } else {
                kind.to_string()
            };
            let (word, description) = match home {
                Home::Global => (&*type_name, "Общая величина."),
                Home::Local => (&*type_name, "Величина этого алгоритма."),
                Home::Parameter(Mode::In) => ("арг", "Аргумент: менять его нельзя."),
                Home::Parameter(mode) => (
                    mode.prefix().trim_end(),
                    "Это значение получит тот, кто вызвал алгоритм.",
                ),
            };
            (about(word)?, description.into())
        }
    };
    Some(Hover {
        declaration: ide::declaration(analysis, symbol),
        description,
        entry,
    })
}

/// With the span of the words that it is about.
pub fn hover(analysis: &Analysis, place: Span) -> Option<(Span, Hover)> {
    let (span, subject) = ide::subject_at(analysis, place)?;
    let hover = match subject {
        Subject::Symbol(symbol) => of_symbol(analysis, symbol)?,
        Subject::Words(words) => Hover::of(named(&words).first()?),
    };
    Some((span, hover))
}

pub fn topic_at(analysis: &Analysis, place: Span) -> Option<Topic> {
    if let Some((_, hover)) = hover(analysis, place) {
        return Some(Topic::Entry(hover.entry));
    }
    match ide::subject_at(analysis, place)? {
        (_, Subject::Words(words)) if !search(&words).is_empty() => Some(Topic::Search(words)),
        _ => None,
    }
}
