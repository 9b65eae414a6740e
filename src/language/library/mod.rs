//! Built-in algorithms: how one is described, what it may touch, and the standard ones.
//!
//! A built-in sees only its arguments and the [`Host`], and knows no positions.

mod colours;
mod error;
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

pub use colours::{COLOURS, Colour};
pub use error::{Domain, RuntimeError, StreamError};
pub use host::{Actor, Host};
pub use input::input_advice;
pub use streams::Stream;
pub use strings::LENGTH;
pub use text::Text;
pub use value::{Value, Word};

use crate::base::diagnostic::Limit;
use crate::base::spelling;
use crate::language::types::{Mode, Type};

/// The fault is boxed so that a result comes back in registers.
pub type RunResult<T> = Result<T, Box<RuntimeError>>;

impl From<Limit> for Box<RuntimeError> {
    fn from(limit: Limit) -> Self {
        Self::new(limit.into())
    }
}

impl From<StreamError> for Box<RuntimeError> {
    fn from(error: StreamError) -> Self {
        Self::new(error.into())
    }
}

/// The tables that every program sees.
pub const STANDARD: [&BuiltinModule; 3] = [&maths::MATHS, &strings::STRINGS, &files::FILES];

/// The most parameters that a built-in has.
pub const MOST_PARAMETERS: usize = 5;

/// An actor or a part of the library: what `использовать` names.
#[derive(Debug)]
pub struct BuiltinModule {
    pub name: &'static str,
    pub builtins: &'static [Builtin],
    /// The program's algorithms that whoever drives this actor calls.
    pub entry_points: &'static [&'static str],
    /// It brings the type `цвет` and its constants.
    pub has_colours: bool,
    /// What pupils write for a command, with the command's name.
    pub aliases: &'static [(&'static str, &'static str)],
}

impl BuiltinModule {
    /// For the fields that a module has no use for.
    pub const EMPTY: Self = Self {
        name: "",
        builtins: &[],
        entry_points: &[],
        has_colours: false,
        aliases: &[],
    };

    /// The built-in that a name plainly means, in any case and alphabet or by an alias.
    pub fn find_meant(&self, written: &str) -> Option<&'static Builtin> {
        let written = spelling::folded(written);
        let names = self
            .builtins
            .iter()
            .map(|builtin| (builtin.name, builtin.name));
        let mut names = names.chain(self.aliases.iter().copied());
        let (_, name) = names.find(|(known, _)| spelling::folded(known) == written)?;
        self.find(name)
    }

    /// Whether the names of its commands depend on the setup.
    pub fn has_numbered(&self) -> bool {
        self.builtins.iter().any(|builtin| builtin.is_numbered)
    }

    /// A name that both have, which keeps them from being used together.
    pub fn shared_name(&self, other: &Self) -> Option<&'static str> {
        let mut names = self.builtins.iter().map(|builtin| builtin.name);
        names.find(|name| self.name != other.name && other.find(name).is_some())
    }

    pub fn find(&self, name: &str) -> Option<&'static Builtin> {
        self.builtins.iter().find(|builtin| builtin.name == name)
    }
}

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [BuiltinParameter],
    /// What messages and the reference call those that stand in brackets.
    pub parameter_names: &'static [&'static str],
    pub result: Option<Type>,
    pub effect: Effect,
    /// A pupil may call it, although its name is like those of a checker's.
    pub is_public: bool,
    /// A call may leave out the last argument.
    pub has_optional_last: bool,
    /// Its name ends in ` N`, and a call has its one argument in place of that: `вперед 3`.
    pub is_numbered: bool,
    /// So many of its last parameters are tables of one dimension, which it only reads.
    pub tables: usize,
    pub body: Implementation,
}

pub type BuiltinParameter = (Mode, Type);

pub const INT: BuiltinParameter = (Mode::In, Type::Int);
pub const REAL: BuiltinParameter = (Mode::In, Type::Real);
pub const BOOL: BuiltinParameter = (Mode::In, Type::Bool);
pub const CHAR: BuiltinParameter = (Mode::In, Type::Char);
pub const TEXT: BuiltinParameter = (Mode::In, Type::Text);
pub const COLOUR: BuiltinParameter = (Mode::In, Type::Colour);
pub const FILE: BuiltinParameter = (Mode::In, Type::File);

/// Results of `рез` parameters are left in the arguments.
pub type General = fn(&mut Host, &mut [Value]) -> RunResult<Value>;

#[derive(Clone, Copy, Debug)]
pub enum Implementation {
    Constant(Word),
    /// Too frequent for a call: the evaluator has a node of its own.
    Intrinsic(Intrinsic),
    Real(fn(f64) -> RunResult<f64>),
    /// Takes no arguments.
    Action(fn(&mut Host) -> RunResult<Word>),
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
    /// A command that acts on something beyond the program's variables.
    pub const fn outside_command(
        name: &'static str,
        parameters: &'static [BuiltinParameter],
        body: General,
    ) -> Self {
        Self::command(name, parameters, body).with(Effect::Outside)
    }

    pub const fn function(
        name: &'static str,
        parameters: &'static [BuiltinParameter],
        result: Type,
        body: General,
    ) -> Self {
        Self {
            name,
            parameters,
            parameter_names: &[],
            result: Some(result),
            effect: Effect::None,
            is_public: false,
            has_optional_last: false,
            is_numbered: false,
            tables: 0,
            body: Implementation::General(body),
        }
    }

    pub const fn command(
        name: &'static str,
        parameters: &'static [BuiltinParameter],
        body: General,
    ) -> Self {
        Self {
            name,
            parameters,
            parameter_names: &[],
            result: None,
            effect: Effect::None,
            is_public: false,
            has_optional_last: false,
            is_numbered: false,
            tables: 0,
            body: Implementation::General(body),
        }
    }

    pub const fn action(
        name: &'static str,
        result: Option<Type>,
        effect: Effect,
        body: fn(&mut Host) -> RunResult<Word>,
    ) -> Self {
        Self {
            name,
            parameters: &[],
            parameter_names: &[],
            result,
            effect,
            is_public: false,
            has_optional_last: false,
            is_numbered: false,
            tables: 0,
            body: Implementation::Action(body),
        }
    }

    pub const fn numbered(name: &'static str, effect: Effect, body: General) -> Self {
        Self {
            is_numbered: true,
            ..Self::command(name, &[INT], body).with(effect)
        }
    }

    /// Its name without the place for a number.
    pub fn stem(&self) -> &'static str {
        self.name.strip_suffix(" N").unwrap_or(self.name)
    }

    /// The parameters that a call gives in brackets.
    pub fn bracketed(&self) -> &'static [BuiltinParameter] {
        if self.is_numbered {
            &[]
        } else {
            self.parameters
        }
    }

    pub const fn constant(name: &'static str, kind: Type, value: Word) -> Self {
        Self {
            name,
            parameters: &[],
            parameter_names: &[],
            result: Some(kind),
            effect: Effect::None,
            is_public: false,
            has_optional_last: false,
            is_numbered: false,
            tables: 0,
            body: Implementation::Constant(value),
        }
    }

    /// That of a constant.
    pub fn value(&self) -> Option<Word> {
        match self.body {
            Implementation::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub const fn naming(self, parameter_names: &'static [&'static str]) -> Self {
        Self {
            parameter_names,
            ..self
        }
    }

    pub const fn public(self) -> Self {
        Self {
            is_public: true,
            ..self
        }
    }

    pub const fn with_optional_last(self) -> Self {
        Self {
            has_optional_last: true,
            ..self
        }
    }

    pub const fn with_tables(self, tables: usize) -> Self {
        Self { tables, ..self }
    }

    /// Whether the parameter with this index is a table.
    pub fn takes_table(&self, index: usize) -> bool {
        index + self.tables >= self.parameters.len()
    }

    /// How it is called, with the names of its parameters: `mod(делимое, делитель)`.
    pub fn call_form(&self) -> String {
        match self.parameter_names {
            [] => self.name.to_owned(),
            names => format!("{}({})", self.name, names.join(", ")),
        }
    }

    pub const fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// Whether it commands an actor or asks one.
    pub fn is_actors(&self) -> bool {
        matches!(self.effect, Effect::Reads(_) | Effect::Changes(_))
    }

    /// Names that start with `@` belong to a teacher's checker.
    pub fn is_for_checkers(&self) -> bool {
        self.name.starts_with('@') && !self.is_public
    }
}
