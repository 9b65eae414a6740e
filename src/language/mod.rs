//! The school language, from text to a finished run. It knows no actor by name.

pub mod analyze;
pub mod answer;
pub mod checker;
mod dialect;
pub mod eval;
pub mod fixes;
pub mod format;
pub mod ide;
pub mod library;
pub mod sema;
pub mod symbols;
pub mod syntax;
pub mod template_text;
pub mod types;

pub use dialect::{Dialect, NumberedNames, Samples};
pub use symbols::{Symbol, SymbolKind};
