//! The machine: its disk, its clock and its shell.

pub mod disk;
pub mod file_kind;
pub mod folder;
pub mod save;
pub mod shell;
pub mod storage;
pub mod system;
