//! The actors. Each is a module of commands over a state of its own, with its own errors.

pub mod builder;
mod controls;
pub mod dialogue;
pub mod drawer;
pub mod field;
mod grasshopper;
pub mod jugs;
mod kind;
pub mod maze;
pub mod measure;
pub mod painter;
pub mod pen;
pub mod robot;
pub mod scene;
mod set;
mod setup;
pub mod turtle;

pub use controls::{Button, RemoteKey, Setting};
pub use kind::{ActorFile, ActorGoal, ActorKind, TaskSection};
pub use set::{ActorSet, ActorState};
pub use setup::Setup;

use crate::language::library::BuiltinModule;
use crate::language::{Dialect, NumberedNames, Samples};

/// What `использовать` can name beside the standard library. The builder is for generators alone.
const REGISTRY: &[&ActorKind] = &[
    &robot::KIND,
    &turtle::KIND,
    &drawer::KIND,
    &jugs::KIND,
    &grasshopper::KIND,
    &painter::KIND,
    &maze::KIND,
];

/// KuMir's other actors, which are named so that a pupil is told plainly that we lack them.
const UNSUPPORTED: [&str; 7] = [
    "Вертун",
    "Клавиатура",
    "Комплексные числа",
    "Редактор",
    "Рисовальщик",
    "Робот3D",
    "Изометрический Робот",
];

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
        numbered_names: NumberedNames::default(),
        antonyms: &[("стена", "свободно"), ("закрашена", "чистая")],
        other_notation: pen::exam::recognize,
        samples: &Samples {
            use_line: "использовать Робот",
            command: "вправо",
            question: "справа свободно",
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::library::STANDARD;

    #[test]
    fn every_parameter_of_a_builtin_has_a_name() {
        let modules = MODULES
            .into_iter()
            .chain(STANDARD)
            .chain([&builder::BUILDER]);
        for builtin in modules.flat_map(|module| module.builtins) {
            let names = builtin.parameter_names;
            assert_eq!(names.len(), builtin.bracketed().len(), "{}", builtin.name);
        }
    }
}
