//! The typed tree. Every name is resolved, every conversion is a node, and every variable has a
//! slot.

use crate::base::source::Span;
use crate::language::library::{Builtin, BuiltinModule, Word};
pub use crate::language::syntax::ast::{Arithmetic, Comparison};
use crate::language::types::{Mode, Type};

/// Slots that describe one table: its place and bounds.
pub const TABLE_SLOTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AlgorithmId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub variables: Vec<Variable>,
    pub globals: FrameLayout,
    /// The modules' introductions, then the program's own.
    pub introduction: Block,
    pub algorithms: Vec<Algorithm>,
    pub main: Option<AlgorithmId>,
    pub actors: Vec<&'static BuiltinModule>,
}

impl Tree {
    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }

    pub fn algorithm(&self, id: AlgorithmId) -> &Algorithm {
        &self.algorithms[id.0]
    }

    pub fn find(&self, name: &str) -> Option<AlgorithmId> {
        self.algorithms
            .iter()
            .position(|algorithm| algorithm.name == name)
            .map(AlgorithmId)
    }

    /// The introduction, and the body of each algorithm.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        [&self.introduction]
            .into_iter()
            .chain(self.algorithms.iter().map(|algorithm| &algorithm.body))
    }

    pub fn uses(&self, actor: &BuiltinModule) -> bool {
        self.actors.iter().any(|used| used.name == actor.name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct FrameLayout {
    pub slots: usize,
    pub variables: Vec<VariableId>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Empty for a temporary.
    pub name: String,
    pub kind: Type,
    /// Zero for all but tables.
    pub dimensions: usize,
    pub home: Home,
    pub slot: usize,
    /// Some call passes it by reference.
    pub is_lent: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Global,
    Local,
    Parameter(Mode),
}

impl Variable {
    pub fn slots(&self) -> std::ops::Range<usize> {
        self.slot..self.slot + if self.dimensions > 0 { TABLE_SLOTS } else { 1 }
    }
    /// Whether it stands for a variable of the caller.
    pub fn is_reference(&self) -> bool {
        matches!(self.home, Home::Parameter(Mode::Out | Mode::InOut))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Algorithm {
    pub name: String,
    pub span: Span,
    pub result: Option<VariableId>,
    pub parameters: Vec<Parameter>,
    pub frame: FrameLayout,
    pub given: Vec<Assertion>,
    pub goal: Vec<Assertion>,
    pub body: Block,
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub variable: VariableId,
    pub mode: Mode,
    pub bounds: Vec<(Expr, Expr)>,
}

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// A declaration inside a loop takes the value away on every pass.
    Clear(VariableId),
    CreateTable {
        table: VariableId,
        bounds: Vec<(Expr, Expr)>,
        values: Option<Values>,
    },
    Assign {
        place: Place,
        value: Expr,
    },
    /// Assigns to one character of a string, or with `last` to a slice.
    Splice {
        place: Place,
        first: Expr,
        last: Option<Box<Expr>>,
        value: Expr,
    },
    Call(Call),
    /// `None` among the targets is `нс`.
    Input {
        file: Option<Expr>,
        targets: Vec<Option<Place>>,
    },
    Output {
        file: Option<Expr>,
        items: Vec<Printed>,
    },
    Assert(Assertion),
    Branch {
        arms: Vec<Arm>,
        otherwise: Option<Otherwise>,
        end: Span,
    },
    Loop(Box<Loop>),
    Exit,
    Pause,
    Stop,
}

#[derive(Clone, Debug)]
pub enum Values {
    Row(Vec<Expr>),
    Rows(Vec<Values>),
}

#[derive(Clone, Debug)]
pub struct Assertion {
    pub span: Span,
    pub conditions: Vec<Expr>,
    pub comment: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub span: Span,
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Otherwise {
    pub span: Span,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub head: LoopHead,
    pub body: Block,
    pub until: Option<Expr>,
    pub end: Span,
}

#[derive(Clone, Debug)]
pub enum LoopHead {
    Plain,
    Times(Expr),
    While(Expr),
    For {
        counter: Place,
        from: Expr,
        to: Expr,
        step: Option<Box<Expr>>,
    },
}

#[derive(Clone, Debug)]
pub struct Printed {
    pub value: Expr,
    pub width: Option<Expr>,
    pub decimals: Option<Expr>,
}

/// A variable, or with indices an element of a table.
#[derive(Clone, Debug)]
pub struct Place {
    pub variable: VariableId,
    pub indices: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Node,
    pub kind: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Node {
    Constant(Word),
    Text(String),
    Read(Place),
    /// `цел` to `вещ`, or `сим` to `лит`.
    Widen(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Both operands have the result's type. `Add` also joins strings.
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// A string and a position.
    CharAt(Box<[Expr; 2]>),
    /// A string and two positions.
    Slice(Box<[Expr; 3]>),
    Call(Call),
    /// Gives its operand and stores it, for the next link of `а < б < в`.
    Keep(VariableId, Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Algorithm(AlgorithmId),
    Builtin(&'static Builtin),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Expr),
    Reference(Place),
    Table { table: VariableId, mode: Mode },
}
