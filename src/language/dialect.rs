//! How a program is read, and what it may call.

use super::library::{Builtin, BuiltinModule};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;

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
    pub numbered_names: NumberedNames,
    /// The last words of actors' questions that have opposite answers.
    pub antonyms: &'static [(&'static str, &'static str)],
    pub samples: &'static Samples,
    /// The one message for a text that is written in an actor's other notation.
    pub other_notation: fn(&Source) -> Option<Diagnostic>,
}

/// An actor's words for the examples in hints.
#[derive(Debug)]
pub struct Samples {
    pub use_line: &'static str,
    pub command: &'static str,
    /// Of two words, so that `не` can stand between them.
    pub question: &'static str,
}

/// The numbers that a setup has put into the names of commands. Where it is unknown, any will do.
#[derive(Clone, Copy, Debug, Default)]
pub struct NumberedNames([Option<(&'static str, i32)>; 4]);

impl NumberedNames {
    pub fn set(&mut self, command: &Builtin, number: i32) {
        let mut places = self.0.iter_mut();
        if let Some(place) = places.find(|place| place.is_none_or(|(name, _)| name == command.name))
        {
            *place = Some((command.name, number));
        }
    }

    pub fn number_in(self, command: &Builtin) -> Option<i32> {
        let mut known = self.0.into_iter().flatten();
        Some(known.find(|&(name, _)| name == command.name)?.1)
    }

    /// The name of any built-in, as a program must write it.
    pub fn name_of(self, builtin: &Builtin) -> String {
        match self.number_in(builtin) {
            Some(number) => format!("{} {number}", builtin.stem()),
            None => builtin.name.to_owned(),
        }
    }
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

    /// Absent where one of the actors in use has a command of the same name as it.
    pub(super) fn implicit_beside(self, used: &[&BuiltinModule]) -> Option<&'static BuiltinModule> {
        let clashes = |actor: &&BuiltinModule| actor.shared_name(self.implicit).is_some();
        (!used.iter().any(clashes)).then_some(self.implicit)
    }

    /// The actor whose command this plainly is. A lone word such as `назад` may be anything.
    pub(super) fn owner_of(
        self,
        name: &str,
        most_arguments: usize,
    ) -> Option<&'static BuiltinModule> {
        let is_plain = |builtin: &Builtin| match builtin.parameters {
            [] => most_arguments == 0 && builtin.name.contains(' '),
            parameters => most_arguments >= parameters.len(),
        };
        let has = |actor: &&BuiltinModule| actor.find(name).is_some_and(is_plain);
        let understands = |actor: &&BuiltinModule| actor.find_meant(name).is_some_and(is_plain);
        let actors = || self.actors.iter().copied();
        actors().find(has).or_else(|| actors().find(understands))
    }
}
