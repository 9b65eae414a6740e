//! The actors. Each is a module of commands over a state of its own, with its own errors.

pub mod builder;
pub mod dialogue;
pub mod drawer;
pub mod field;
pub mod jugs;
pub mod maze;
pub mod measure;
pub mod pen;
pub mod robot;
pub mod scene;
mod set;
pub mod turtle;

pub use set::{ActorSet, ActorState};

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::language::Dialect;
use crate::language::library::BuiltinModule;

/// What `использовать` can name beside the standard library. The builder is for generators alone.
pub const REGISTRY: [&ActorKind; 5] = [
    &robot::KIND,
    &turtle::KIND,
    &drawer::KIND,
    &jugs::KIND,
    &maze::KIND,
];

/// KuMir's other actors, which are named so that a pupil is told plainly that we lack them.
const UNSUPPORTED: [&str; 9] = [
    "Кузнечик",
    "Рисователь",
    "Вертун",
    "Клавиатура",
    "Комплексные числа",
    "Редактор",
    "Рисовальщик",
    "Робот3D",
    "Изометрический Робот",
];

/// All that the product needs to know of an actor.
pub struct ActorKind {
    pub module: &'static BuiltinModule,
    /// Its usual starting state. Absent for one that only a game can set up.
    pub start: Option<fn() -> Box<dyn ActorState>>,
    /// The file that gives it another starting state. The Robot's fields are read apart.
    pub file: Option<SetupFile>,
    pub remote: RemoteLayout,
}

pub struct SetupFile {
    pub extension: &'static str,
    pub read: fn(&Source) -> SetupResult,
}

pub type SetupResult = Result<Box<dyn ActorState>, Box<Diagnostic>>;

/// Whole commands, as a program would have them.
#[derive(Default)]
pub struct RemoteLayout {
    /// For the arrows, in the order of [`field::Direction::ALL`].
    pub arrows: Option<[&'static str; 4]>,
    pub buttons: &'static [&'static str],
}

impl ActorKind {
    pub fn named(name: &str) -> Option<&'static Self> {
        REGISTRY.into_iter().find(|kind| kind.module.name == name)
    }

    pub fn setup_file(extension: &str) -> Option<&'static SetupFile> {
        let mut files = REGISTRY.into_iter().filter_map(|kind| kind.file.as_ref());
        files.find(|file| file.extension == extension)
    }
}

static MODULES: [&BuiltinModule; REGISTRY.len()] = {
    let mut modules = [REGISTRY[0].module; REGISTRY.len()];
    // A constant cannot use an iterator.
    let mut index = 0;
    while index < REGISTRY.len() {
        modules[index] = REGISTRY[index].module;
        index += 1;
    }
    modules
};

/// The usual way to read a program: lenient, trusted, and with the Robot at hand.
pub fn dialect() -> Dialect {
    Dialect {
        strict: false,
        is_trusted: true,
        actors: &MODULES,
        implicit: &robot::ROBOT,
        unsupported_actors: &UNSUPPORTED,
        antonyms: &[("стена", "свободно"), ("закрашена", "чистая")],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::library::STANDARD;

    #[test]
    fn every_builtin_that_a_pupil_may_call_is_described() {
        for module in MODULES.into_iter().chain(STANDARD) {
            for builtin in module
                .builtins
                .iter()
                .filter(|builtin| !builtin.is_for_checkers())
            {
                let parameters = module
                    .description(builtin.name)
                    .map(|(names, _)| names.len());
                assert_eq!(
                    parameters,
                    Some(builtin.parameters.len()),
                    "{}",
                    builtin.name
                );
            }
        }
    }
}
