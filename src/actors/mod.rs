//! The actors. Each is a table of commands over a state of its own.

pub mod builder;
pub mod field;
pub mod maze;
pub mod robot;
pub mod scene;

use crate::language::library::BuiltinModule;

/// What `использовать` can name beside the standard library. The builder is for generators alone.
pub const ALL: [&BuiltinModule; 2] = [&robot::ROBOT, &maze::LABYRINTH];

/// KuMir's other actors, which are named so that a pupil is told plainly that we lack them.
pub const UNSUPPORTED: [&str; 12] = [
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
