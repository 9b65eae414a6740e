//! Names and types: the typed tree, how it is made, and what can be learnt from it.

pub mod effects;
pub mod ir;
pub mod linter;
mod lower;
pub mod origins;
mod template;
pub mod uses;

pub use lower::lower;
pub use template::Template;
