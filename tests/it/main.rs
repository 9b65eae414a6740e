//! Tests of the real binary, as its users call it.

mod classes;
mod command_line;
mod docs;
mod fields;
mod formatting;
mod harness;
mod hunts;
mod language;
mod limits;
mod messages;
mod pictures;
mod tasks;
#[cfg(unix)]
mod terminal;
mod textbook;
