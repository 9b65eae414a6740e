//! The `.task` file. `docs/tasks.md` describes it.

pub mod copy;
mod edit;
pub mod header;
pub mod outline;
mod read;
pub mod variant;

#[cfg(test)]
mod edit_tests;
#[cfg(test)]
mod handout_tests;
