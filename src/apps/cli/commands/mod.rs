//! One file for each command.

pub mod check;
pub mod exam;
pub mod examples;
pub mod explain;
pub mod field;
pub mod flowchart;
pub mod fmt;
pub mod grade;
pub mod homework;
pub mod hunt;
pub mod journal;
pub mod run;
pub mod task;
mod task_list;
pub mod trace;
pub mod tui;
pub mod verify;
