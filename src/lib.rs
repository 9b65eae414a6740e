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
#![warn(clippy::disallowed_methods, clippy::disallowed_types)]
// Each app uses a part of the core, and only clippy sees them all at once.
#![cfg_attr(not(all(clippy, feature = "cli")), allow(dead_code, unused_imports))]

mod actors;
mod api;
mod apps;
mod base;
mod language;
mod teaching;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
#[path = "../tests/fuzz/probes.rs"]
pub mod probes;
#[cfg(test)]
#[path = "../tests/properties/mod.rs"]
mod properties;

pub use api::{Error, Field, Options, Program, Run, Task, Verdict};
/// The `alg` binary's whole work. Not a part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use apps::cli::main as command_line;
