//! The calls between this module and its worker, `page/src/engine/worker.ts`.
//!
//! The calls that wait are suspended by the browser, which allows no JavaScript in between. So they
//! are plain imports and exports, and this is the only file with `unsafe`.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::rc::Rc;

use super::App;
use super::protocol::{Envelope, Event, Host};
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

thread_local!(static APP: RefCell<Option<App>> = const { RefCell::new(None) });

struct Worker;

impl Host for Worker {
    fn next_request(&self) -> Option<Envelope> {
        let mut buffer = vec![0; host::request_length()];
        if buffer.is_empty() {
            return None;
        }
        // SAFETY: the worker writes as many bytes as it has just named.
        unsafe { host::take_request(buffer.as_mut_ptr()) };
        serde_json::from_slice(&buffer).ok()
    }

    fn send(&self, event: &Event) {
        let text = serde_json::to_string(event).unwrap_or_default();
        // SAFETY: the worker only reads these bytes, and is done with them when it returns.
        unsafe { host::send(text.as_ptr(), text.len()) };
    }

    fn now(&self) -> f64 {
        host::now()
    }

    fn time_of_day(&self) -> i32 {
        host::time_of_day()
    }

    fn rest(&self, milliseconds: f64) {
        host::rest(milliseconds);
    }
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
    APP.set(Some(App::new(Rc::new(Worker), seed.into())));
}

/// True if work is left. The worker makes no second call before the first has ended.
#[unsafe(no_mangle)]
extern "C" fn serve() -> bool {
    APP.with_borrow_mut(|app| app.as_mut().is_some_and(App::serve))
}
