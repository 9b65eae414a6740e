//! Tests of the real binary, as its users call it.

mod actors;
mod apps;
mod docs;
mod harness;
mod language;
mod layers;
mod page_texts;
#[cfg(unix)]
mod pty;
mod teaching;
