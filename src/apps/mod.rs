//! The programs that people start. Only this folder knows files, threads, clocks and terminals.

mod advice;
pub mod cli;
mod find_task;
pub mod os;
pub mod tui;
