//! The actors. Each is a module of commands over a state of its own, with its own errors.

pub mod builder;
pub mod dialogue;
pub mod field;
pub mod maze;
pub mod robot;
pub mod scene;
mod set;

pub use set::{ActorSet, ActorState};

use crate::language::Dialect;
use crate::language::library::BuiltinModule;

/// What `использовать` can name beside the standard library. The builder is for generators alone.
const REGISTRY: [&BuiltinModule; 2] = [&robot::ROBOT, &maze::LABYRINTH];

/// KuMir's other actors, which are named so that a pupil is told plainly that we lack them.
const UNSUPPORTED: [&str; 12] = [
    "Черепаха",
    "Чертежник",
    "Водолей",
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

/// The usual way to read a program: lenient, trusted, and with the Robot at hand.
pub fn dialect() -> Dialect {
    Dialect {
        strict: false,
        is_trusted: true,
        actors: &REGISTRY,
        implicit: &robot::ROBOT,
        unsupported_actors: &UNSUPPORTED,
        antonyms: &[("стена", "свободно"), ("закрашена", "чистая")],
    }
}
