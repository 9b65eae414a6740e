//! The school language, from text to a finished run. It knows no actor by name.

pub mod checker;
pub mod compile;
pub mod eval;
pub mod format;
pub mod library;
pub mod sema;
pub mod syntax;
pub mod types;
