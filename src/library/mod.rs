//! Built-in algorithms: how one is described, what it may touch, and the standard ones.
//!
//! A built-in sees only its arguments and the [`Host`], and knows no positions.

mod files;
mod host;
mod input;
mod maths;
pub mod numbers;
mod open_file;
mod streams;
mod strings;
mod text;
mod value;
pub mod world;

pub use host::{Actor, Host};
pub use streams::Stream;
pub use strings::LENGTH;
pub use text::Text;
pub use value::{Value, Word};

use crate::diagnostic::{Fault, FileFault, Limit};
use crate::types::{Mode, Type};

/// The fault is boxed so that a result comes back in registers.
pub type Outcome<T> = Result<T, Box<Fault>>;

impl From<Limit> for Box<Fault> {
    fn from(limit: Limit) -> Self {
        Self::new(limit.into())
    }
}

impl From<FileFault> for Box<Fault> {
    fn from(fault: FileFault) -> Self {
        Self::new(fault.into())
    }
}

/// The tables that every program sees.
pub const STANDARD: [&Table; 3] = [&maths::MATHS, &strings::STRINGS, &files::FILES];

/// The most parameters that a built-in has.
pub const MOST_PARAMETERS: usize = 4;

/// An actor or a part of the library: what `использовать` names.
#[derive(Debug)]
pub struct Table {
    pub name: &'static str,
    pub builtins: &'static [Builtin],
    /// The program's algorithms that whoever drives this actor calls.
    pub entry_points: &'static [&'static str],
}

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub result: Option<Type>,
    pub effect: Effect,
    pub body: Body,
}

pub type Parameter = (Mode, Type);

pub const INT: Parameter = (Mode::In, Type::Int);
pub const REAL: Parameter = (Mode::In, Type::Real);
pub const BOOL: Parameter = (Mode::In, Type::Bool);
pub const CHAR: Parameter = (Mode::In, Type::Char);
pub const TEXT: Parameter = (Mode::In, Type::Text);
pub const FILE: Parameter = (Mode::In, Type::File);

/// Results of `рез` parameters are left in the arguments.
pub type General = fn(&mut Host, &mut [Value]) -> Outcome<Value>;

#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// Too frequent for a call: the evaluator has a node of its own.
    Intrinsic(Intrinsic),
    Real(fn(f64) -> Outcome<f64>),
    /// Takes no arguments.
    Action(fn(&mut Host) -> Outcome<Word>),
    General(General),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Div,
    Mod,
    Min,
    Max,
    Length,
}

/// What a built-in depends on or changes, beside its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    Reads(&'static [Aspect]),
    Changes(Aspect),
    /// Chance, the clock, files: the answer may differ every time.
    Outside,
}

/// A side of an actor's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    Position,
    Paint,
}

impl Builtin {
    pub const fn function(
        name: &'static str,
        parameters: &'static [Parameter],
        result: Type,
        body: General,
    ) -> Self {
        Self {
            name,
            parameters,
            result: Some(result),
            effect: Effect::None,
            body: Body::General(body),
        }
    }

    pub const fn command(
        name: &'static str,
        parameters: &'static [Parameter],
        body: General,
    ) -> Self {
        Self { name, parameters, result: None, effect: Effect::None, body: Body::General(body) }
    }

    pub const fn action(
        name: &'static str,
        result: Option<Type>,
        effect: Effect,
        body: fn(&mut Host) -> Outcome<Word>,
    ) -> Self {
        Self { name, parameters: &[], result, effect, body: Body::Action(body) }
    }

    pub const fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// Names that start with `@` belong to a teacher's checker.
    pub fn is_for_checkers(&self) -> bool {
        self.name.starts_with('@')
    }
}
