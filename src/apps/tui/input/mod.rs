//! What the keys and the mouse do.

pub mod console_keys;
pub mod keys;
mod mouse;
mod run_keys;
mod tool_keys;
mod typing;
