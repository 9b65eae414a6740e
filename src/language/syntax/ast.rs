//! The tree as written: names are still words, and nothing has a type.

use crate::base::source::Span;
use crate::language::types::{Mode, Type};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Item {
    Use(Use),
    Statement(Box<Statement>),
    Algorithm(Box<Algorithm>),
    Module(Module),
}

/// The algorithms of a program and of its modules.
pub fn all_algorithms(items: &[Item]) -> Vec<&Algorithm> {
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Algorithm(algorithm) => found.push(&**algorithm),
            Item::Module(module) => found.extend(all_algorithms(&module.items)),
            Item::Use(_) | Item::Statement(_) => {}
        }
    }
    found
}

/// An `использовать` line.
#[derive(Clone, Debug)]
pub struct Use {
    /// An actor's name, or a file's with its quotes.
    pub name: Name,
    pub is_file: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Option<Name>,
    pub items: Vec<Item>,
    pub end_name: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Algorithm {
    /// Absent where it did not parse.
    pub header: Option<Header>,
    pub span: Span,
    pub contracts: Vec<Contract>,
    pub body: Vec<Statement>,
    pub end: Span,
}

impl Algorithm {
    pub fn name(&self) -> Option<&str> {
        Some(&self.header.as_ref()?.name.as_ref()?.text)
    }
}

/// A `дано` or a `надо`.
#[derive(Clone, Debug)]
pub struct Contract {
    pub is_goal: bool,
    pub conditions: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub result: Option<Type>,
    pub name: Option<Name>,
    pub parameters: Vec<Declarator>,
    pub empty_brackets: Option<Span>,
}

/// One variable or parameter, with the type and mode that it inherits from those before it.
#[derive(Clone, Debug)]
pub struct Declarator {
    pub mode: Mode,
    pub kind: Type,
    pub table: bool,
    pub name: Name,
    pub bounds: Vec<(Expr, Expr)>,
    pub value: Option<Expr>,
    /// From the name to the last bound.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// For a compound command, its first clause.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Declare(Vec<Declarator>),
    Assign {
        target: Expr,
        value: Expr,
    },
    /// A call, or a value that sema will refuse.
    Bare(Expr),
    Input(Vec<Expr>),
    Output(Vec<Printed>),
    Assert(Vec<Expr>),
    /// `если` has one arm, and `выбор` any number.
    Branch {
        arms: Vec<Arm>,
        otherwise: Option<Otherwise>,
        end: Span,
    },
    Loop {
        head: LoopHead,
        body: Vec<Statement>,
        until: Option<Expr>,
        end: Span,
    },
    Exit,
    Pause,
    Stop,
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub span: Span,
    pub condition: Expr,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Otherwise {
    pub span: Span,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub enum LoopHead {
    Plain,
    Times(Expr),
    While(Expr),
    For {
        counter: Expr,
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

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Sema reads the digits from the source.
    Integer,
    Real,
    Bool(bool),
    Text(String),
    NewLine,
    Result,
    /// `negations` counts the `не` inside the name.
    Name {
        name: Name,
        negations: usize,
        arguments: Option<Vec<Expr>>,
    },
    Index {
        base: Box<Expr>,
        subscripts: Vec<Subscript>,
    },
    Brackets(Box<Expr>),
    List(Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary {
        operator: Binary,
        at: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Subscript {
    pub first: Expr,
    /// The end of a slice.
    pub last: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
}
