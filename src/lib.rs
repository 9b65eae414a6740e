//! An interpreter of the Russian school algorithmic language (KuMir) and its Robot.
//!
//! ```
//! use alg::{Field, Options, Program, Task};
//!
//! let program = Program::compile("шаг.alg", "алг\nнач\n  вправо; закрасить\nкон")?;
//! let run = program.run(&Field::default(), &Options::default());
//! assert_eq!((run.field.robot(), run.field.painted()), ((1, 0), vec![(1, 0)]));
//!
//! let cell: Field = "+---+\n| @ |\n+---+".parse()?;
//! let crash = program.run(&cell, &Options::default()).failure.unwrap();
//! assert_eq!((crash.code(), crash.line()), ("R01", Some(3)));
//!
//! let verdict = program.verify(&Task::built_in("a25").unwrap())?;
//! assert_eq!(verdict.mark, 0);
//! assert!(verdict.counterexample.unwrap().to_text()?.contains("| @   Б |"));
//! # Ok::<(), alg::Error>(())
//! ```

#![warn(missing_docs)]

mod actors;
mod api;
mod checker;
mod class;
mod cli;
mod compile;
mod debug;
mod diagnostic;
mod document;
mod eval;
mod field;
mod file_kind;
mod flowchart;
mod format;
mod hunt;
mod library;
mod limits;
mod load;
mod picture;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod probes;
#[cfg(test)]
mod properties;
mod replay;
mod save;
mod sema;
mod shell;
mod shipped;
mod source;
mod spelling;
mod storage;
mod syntax;
mod system;
mod task;
mod terminal;
mod tui;
mod types;
mod xml;

pub use api::{Error, Field, Options, Program, Run, Task, Verdict};
/// The `alg` binary's whole work. Not a part of the library's API.
#[doc(hidden)]
pub use cli::main as command_line;
