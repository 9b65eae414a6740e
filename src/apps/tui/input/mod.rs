//! What the keys and the mouse do. Each file gets the parts that it changes, and no others.

pub mod choices;
pub mod console_keys;
pub mod keys;
pub mod mouse;
pub mod run_keys;
pub mod tool_keys;
pub mod typing;
