//! Names and types: the typed tree, how it is made, and what can be learnt from it.

pub mod effects;
mod error;
pub mod ir;
mod lint;
pub mod linter;
mod lower;
pub mod origins;
mod template;
pub mod uses;

pub use error::{Guess, Role, SemanticError};
pub use lint::Lint;
pub use lower::lower;
pub use template::Template;
