//! The user's files, and what the classroom keeps between its starts.

pub mod autosave;
pub mod catalog;
pub mod files;
pub mod opened;
mod progress;
mod recovery;
pub mod store;
