//! What a lesson does with programs: stepping, marking, games and pictures.

pub mod catalog;
pub mod cause;
pub mod classroom;
pub mod course;
pub mod debug;
pub mod files;
pub mod flowchart;
pub mod homework;
pub mod hunt;
pub mod journal;
pub mod lessons;
pub mod log;
pub mod marking;
pub mod reference;
pub mod replay;
mod sections;
pub mod shipped;
pub mod task;
pub mod trace;
pub mod trainer;
