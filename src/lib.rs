//! An interpreter of the Russian school algorithmic language (KuMir) and its Robot.

mod actors;
mod checker;
mod class;
mod cli;
mod compile;
mod debug;
mod diagnostic;
mod eval;
mod field;
mod format;
mod hunt;
mod library;
mod limits;
mod load;
mod picture;
#[cfg(test)]
mod properties;
mod sema;
mod shipped;
mod source;
mod spelling;
mod storage;
mod syntax;
mod system;
mod task;
mod terminal;
mod tui;
mod types;
mod xml;

/// The `alg` binary's whole work. Not a part of the library's API.
#[doc(hidden)]
pub use cli::main as command_line;
