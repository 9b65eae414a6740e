//! The programs that people start. Only this folder knows files, threads, clocks and terminals.

#![cfg_attr(
    feature = "cli",
    allow(clippy::disallowed_methods, clippy::disallowed_types)
)]

#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod find_task;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
pub mod os;
#[cfg(feature = "cli")]
pub mod tui;
// It links only for a browser, but clippy checks it beside the others.
#[cfg(any(clippy, all(feature = "web", target_family = "wasm")))]
mod web;
