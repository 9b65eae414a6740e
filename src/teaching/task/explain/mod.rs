//! What a person is shown of a task, and told of a mistake.

pub mod correction;
pub mod diagnosis;
pub mod exhibit;
pub mod export;
pub mod ladder;
pub mod mistake;
pub mod sheet;
mod wording;

#[cfg(test)]
mod reason_tests;
