//! What actors look like. Scenes go by medium, so an actor needs no renderer of its own.

pub mod grid;
