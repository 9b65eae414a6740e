//! The calls between this module and its worker, `page/src/engine/worker.ts`.
//!
//! The calls that wait are suspended by the browser, which allows no JavaScript in between. So they
//! are plain imports and exports, and this is the only file with `unsafe`.

#![allow(unsafe_code)]

use std::cell::RefCell;

use super::App;
use crate::language::eval::stack::{HAS_ROOM, NEW_STACK};

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The bytes in the next request, or 0.
        pub safe fn request_length() -> usize;
        pub fn take_request(buffer: *mut u8);
        pub fn send(text: *const u8, length: usize);
        pub safe fn time_of_day() -> i32;
        pub safe fn now() -> f64;
        pub safe fn rest(milliseconds: f64);
        /// Calls `resume` with this pointer on a fresh stack.
        pub fn new_stack(work: *mut ());
        pub safe fn has_stack_room(levels: usize) -> bool;
    }
}

pub use host::{now, rest, time_of_day};

thread_local!(static APP: RefCell<Option<App>> = const { RefCell::new(None) });

pub fn next_request() -> Option<String> {
    let mut buffer = vec![0; host::request_length()];
    if buffer.is_empty() {
        return None;
    }
    // SAFETY: the worker writes as many bytes as it has just named.
    unsafe { host::take_request(buffer.as_mut_ptr()) };
    String::from_utf8(buffer).ok()
}

pub fn send(text: &str) {
    // SAFETY: the worker only reads these bytes, and is done with them when it returns.
    unsafe { host::send(text.as_ptr(), text.len()) };
}

fn on_new_stack(mut work: &mut dyn FnMut()) {
    // SAFETY: the call returns only after `resume` has, so `work` outlives its use.
    unsafe { host::new_stack((&raw mut work).cast()) };
}

/// # Safety
///
/// The pointer is the one that `new_stack` was given, and that call is still waiting.
#[unsafe(no_mangle)]
unsafe extern "C" fn resume(work: *mut &mut dyn FnMut()) {
    // SAFETY: as the caller promises.
    unsafe { (*work)() };
}

#[unsafe(no_mangle)]
extern "C" fn start(seed: u32, can_suspend: bool) {
    if can_suspend {
        NEW_STACK.get_or_init(|| on_new_stack);
    } else {
        HAS_ROOM.get_or_init(|| |levels| host::has_stack_room(levels));
    }
    APP.set(Some(App::new(seed.into())));
}

/// The worker makes no second call before the first has ended.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    APP.with_borrow_mut(|app| app.as_mut().map(App::serve));
}
