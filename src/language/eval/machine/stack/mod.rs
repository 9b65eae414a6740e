//! Room on the machine stack for deep recursion.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;

use std::sync::OnceLock;

pub use platform::Stack;

use crate::base::limits::MEGABYTE;

/// Runs its argument on a fresh stack. The page sets it where the browser can do that.
pub static NEW_STACK: OnceLock<fn(&mut dyn FnMut())> = OnceLock::new();

/// Whether this stack holds so many more levels of a tree. The page sets it in other browsers.
pub static HAS_ROOM: OnceLock<fn(usize) -> bool> = OnceLock::new();

/// What one call may need for its deepest blocks and expressions.
const RED_ZONE: usize = MEGABYTE;

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
