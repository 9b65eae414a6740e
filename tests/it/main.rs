//! Tests of the real binary, as its users call it.

mod actors;
mod answers;
mod causes;
mod classes;
mod command_line;
mod courses;
mod docs;
mod documents;
mod fields;
mod formatting;
mod handouts;
mod harness;
mod homework;
mod hunts;
mod imports;
mod layers;
mod limits;
mod lsp;
mod marks;
mod messages;
mod page_texts;
mod pictures;
#[cfg(unix)]
mod pty;
mod repairs;
mod resaved;
mod saving;
mod tasks;
#[cfg(unix)]
mod terminal;
mod textbook;
