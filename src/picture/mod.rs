//! Pictures of fields and programs. They know nothing of how a run is driven.

mod scene;
pub mod text;
pub mod widget;

pub use scene::{Ink, Scene, Sign, explain};
