//! How a program is read, and what it may call.

use super::library;
use super::library::BuiltinModule;
use super::syntax::Reserved;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Accept only what KuMir 2 accepts.
    pub strict: bool,
    /// Whether the program may call what is meant for checkers, and bring in other files.
    pub is_trusted: bool,
    /// The actors that `использовать` can name.
    pub actors: &'static [&'static BuiltinModule],
    /// The actor that needs no `использовать`.
    pub implicit: &'static BuiltinModule,
    /// The names of actors that only KuMir has.
    pub unsupported_actors: &'static [&'static str],
    /// The last words of actors' questions that have opposite answers.
    pub antonyms: &'static [(&'static str, &'static str)],
}

impl Dialect {
    /// The question that always has the other answer.
    pub fn opposite(self, question: &str) -> Option<String> {
        let (subject, word) = question.rsplit_once(' ')?;
        let mut pairs = self.antonyms.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let (_, antonym) = pairs.find(|&(known, _)| known == word)?;
        Some(format!("{subject} {antonym}"))
    }

    /// For a pupil's answer.
    pub fn untrusted(self) -> Self {
        Self {
            is_trusted: false,
            ..self
        }
    }

    pub(super) fn all_actors(self) -> impl Iterator<Item = &'static BuiltinModule> {
        self.actors.iter().copied().chain([self.implicit])
    }

    pub(super) fn reserved_names(self) -> Vec<Reserved> {
        let modules = library::STANDARD.into_iter().chain(self.all_actors());
        let reserved = modules
            .flat_map(|module| module.builtins)
            .map(|builtin| Reserved {
                name: builtin.name.to_owned(),
                takes_arguments: !builtin.parameters.is_empty(),
            });
        reserved.collect()
    }
}
