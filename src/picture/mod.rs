//! Pictures of fields and programs. They know nothing of how a run is driven.

pub mod html;
mod scene;
pub mod svg;
pub mod text;
pub mod widget;

pub use scene::{Ink, Scene, Sign, explain, explain_in_words, last_commands};
