//! The programs that people start. Only this folder knows files, threads, clocks and terminals.

#![cfg_attr(
    feature = "cli",
    allow(clippy::disallowed_methods, clippy::disallowed_types)
)]

#[cfg(feature = "cli")]
mod advice;
#[cfg(feature = "cli")]
mod article;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod find_task;
#[cfg(feature = "cli")]
mod homework_file;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
pub mod os;
#[cfg(feature = "cli")]
pub mod tui;
// The binary has no use for it, but the tests and clippy do.
#[cfg(any(test, clippy, fuzzing, feature = "web"))]
pub mod web;
