//! The programs that people start. Only this folder knows files, threads, clocks and terminals.

pub mod cli;
pub mod os;
pub mod tui;
