//! Marks a class: from the files that it has handed in to a register of pupils by tasks.
//!
//! Files go into an [`Inbox`]. `identify` tells whose each one is, and for which task. A [`Marking`]
//! judges the answers and fills the `register`, which `report` writes out.

mod identify;
mod inbox;
mod register;
pub mod report;
#[cfg(test)]
mod tests;

pub use identify::{Effort, Heading, NameMatch, Sender, Work, is_online_text};
pub use inbox::{
    Given, Handed, Inbox, SERVICE_FOLDER, Skipped, check_size, is_service_folder, reason_to_skip,
};
pub use register::{Doubt, Marked, Marking, Outcome, Reach, Register, Review, Row, Version, Whose};
