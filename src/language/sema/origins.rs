//! Where each thing that a program prints comes from: its text, its input, or its work.

use std::collections::HashMap;

use super::ir::{
    Argument, Arithmetic, Call, Callee, Expr, LoopHead, Node, Printed, Statement, StatementKind,
    Tree, VariableId,
};
use crate::base::source::Span;
use crate::language::types::{Mode, Type};

/// Each round follows a value through at least one more copy. No pupil makes a longer chain.
const MOST_ROUNDS: usize = 30;

/// A variable has the greatest origin of all that it is ever given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Constant,
    /// It was read, and at most copied.
    Read,
    /// It counts the passes of a loop.
    Counter,
    /// It was worked out, or chosen by a condition.
    Computed,
}

/// One value in a `вывод`, or a result of the first algorithm.
#[derive(Clone, Debug)]
pub struct Item {
    pub origin: Origin,
    pub kind: Type,
    pub command: Span,
    /// Whether it is printed may depend on the input.
    pub is_chosen: bool,
    /// Its place among the literals, where it is one.
    pub literal: Option<usize>,
}

/// A text in quotes that may reach the output.
#[derive(Clone, Debug)]
pub struct Literal {
    pub text: String,
    pub is_chosen: bool,
    /// The command that holds it.
    pub command: Span,
}

#[derive(Debug, Default)]
pub struct Origins {
    pub items: HashMap<Span, Item>,
    pub literals: Vec<Literal>,
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Context {
    in_branch: bool,
    in_loop: bool,
    in_helper: bool,
}

struct Tracer<'t> {
    tree: &'t Tree,
    variables: Vec<Origin>,
    /// A branch above may have ended the algorithm.
    may_have_left: bool,
    found: Origins,
}

impl Origins {
    pub fn of(tree: &Tree) -> Self {
        let mut tracer = Tracer {
            tree,
            variables: vec![Origin::Constant; tree.variables.len()],
            may_have_left: false,
            found: Self::default(),
        };
        for _ in 0..MOST_ROUNDS {
            let before = tracer.variables.clone();
            tracer.trace_program();
            if tracer.variables == before {
                break;
            }
        }
        tracer.found
    }
}

/// The text of a constant string or character.
fn literal_text(expr: &Expr) -> Option<String> {
    match &expr.node {
        Node::Text(text) => Some(text.clone()),
        Node::Constant(word) if expr.kind == Type::Char => Some(word.char().into()),
        Node::Widen(inner) => literal_text(inner),
        _ => None,
    }
}

/// Whether the value is `variable + 1`, or the like.
fn is_step_of(variable: VariableId, value: &Expr) -> bool {
    let is_own = |expr: &Expr| matches!(&expr.node, Node::Read(own) if own.variable == variable);
    let is_constant = |expr: &Expr| matches!(expr.node, Node::Constant(_));
    match &value.node {
        Node::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, pair) => {
            value.kind == Type::Int && pair.iter().any(is_own) && pair.iter().any(is_constant)
        }
        _ => false,
    }
}

impl Tracer<'_> {
    fn raise(&mut self, variable: VariableId, origin: Origin) {
        self.variables[variable.0] = origin.max(self.variables[variable.0]);
    }

    fn trace_program(&mut self) {
        let tree = self.tree;
        self.found = Origins::default();
        self.may_have_left = false;
        self.trace_block(&tree.introduction, Context::default());
        for (index, algorithm) in tree.algorithms.iter().enumerate() {
            let context = Context {
                in_helper: tree.main.is_none_or(|main| main.0 != index),
                ..Context::default()
            };
            self.trace_block(&algorithm.body, context);
        }

        let Some(main) = tree.main.map(|main| tree.algorithm(main)) else {
            return;
        };
        let mut results = Vec::from_iter(main.result);
        for parameter in &main.parameters {
            if parameter.mode != Mode::Out {
                self.raise(parameter.variable, Origin::Read);
            }
            if parameter.mode != Mode::In {
                results.push(parameter.variable);
            }
        }
        for result in results.into_iter().map(|id| tree.variable(id)) {
            let item = Item {
                origin: Origin::Computed,
                kind: result.kind,
                command: main.end,
                is_chosen: false,
                literal: None,
            };
            self.found.items.insert(result.span, item);
        }
    }

    fn trace_block(&mut self, block: &[Statement], context: Context) {
        for statement in block {
            let mut inner = context;
            match statement.kind {
                StatementKind::Branch { .. } => inner.in_branch = true,
                StatementKind::Loop(_) => inner.in_loop = true,
                _ => {}
            }
            self.trace_statement(statement, context);
            for block in statement.blocks() {
                self.trace_block(block, inner);
            }
        }
    }

    fn trace_statement(&mut self, statement: &Statement, context: Context) {
        let is_chosen = context.in_branch || context.in_helper || self.may_have_left;
        let command = statement.span;
        for expr in statement.expressions() {
            self.trace_calls(expr);
        }
        match &statement.kind {
            StatementKind::Assign { place, value } => {
                let origin = match value.node {
                    _ if context.in_branch => Origin::Computed,
                    _ if is_step_of(place.variable, value) => Origin::Counter,
                    Node::Arithmetic(..) => Origin::Computed,
                    _ => self.origin(value),
                };
                self.raise(place.variable, origin);
            }
            StatementKind::Splice { place, .. } => self.raise(place.variable, Origin::Computed),
            StatementKind::Input { targets, .. } => {
                for place in targets.iter().flatten() {
                    self.raise(place.variable, Origin::Read);
                }
            }
            StatementKind::Loop(repeated) => {
                if let LoopHead::For { counter, .. } = &repeated.head {
                    self.raise(counter.variable, Origin::Counter);
                }
            }
            StatementKind::Call(call) => self.trace_call(call),
            StatementKind::Output { items, .. } => {
                return self.add_items(items, command, is_chosen);
            }
            StatementKind::Stop => self.may_have_left = true,
            StatementKind::Exit if !context.in_loop => self.may_have_left = true,
            _ => {}
        }
        // A text that is put away may be printed under any condition.
        for expr in statement.expressions() {
            self.add_literals(expr, command, true);
        }
    }

    fn add_items(&mut self, items: &[Printed], command: Span, is_chosen: bool) {
        for Printed { value, .. } in items {
            let item = Item {
                origin: self.origin(value),
                kind: value.kind,
                command,
                is_chosen,
                literal: literal_text(value).map(|_| self.found.literals.len()),
            };
            self.found.items.insert(value.span, item);
            self.add_literals(value, command, is_chosen);
        }
    }

    fn add_literals(&mut self, expr: &Expr, command: Span, is_chosen: bool) {
        if let Some(text) = literal_text(expr) {
            let literal = Literal {
                text,
                is_chosen,
                command,
            };
            self.found.literals.push(literal);
        } else if !matches!(expr.node, Node::Compare(..)) {
            for operand in expr.operands() {
                self.add_literals(operand, command, is_chosen);
            }
        }
    }

    fn trace_calls(&mut self, expr: &Expr) {
        if let Node::Call(call) = &expr.node {
            self.trace_call(call);
        }
        for operand in expr.operands() {
            self.trace_calls(operand);
        }
    }

    fn trace_call(&mut self, call: &Call) {
        for (index, argument) in call.arguments.iter().enumerate() {
            let (origin, lent) = match *argument {
                Argument::Value(ref value) => (self.origin(value), None),
                Argument::Reference(ref place) => {
                    (self.variables[place.variable.0], Some(place.variable))
                }
                Argument::Table { table, .. } => (self.variables[table.0], Some(table)),
            };
            let mut given_back = Origin::Computed;
            if let Callee::Algorithm(id) = call.callee {
                let parameter = &self.tree.algorithm(id).parameters[index];
                self.raise(parameter.variable, origin);
                given_back = match parameter.mode {
                    Mode::In => origin,
                    _ => self.variables[parameter.variable.0],
                };
            }
            if let Some(variable) = lent {
                self.raise(variable, given_back);
            }
        }
    }

    fn origin(&self, expr: &Expr) -> Origin {
        let greatest = |exprs: &[Expr]| exprs.iter().map(|expr| self.origin(expr)).max();
        // What the input picks out of a table or a string is a result.
        let picked = |whole, index| match index {
            None | Some(Origin::Constant) => whole,
            Some(Origin::Read | Origin::Counter) if whole == Origin::Read => whole,
            Some(_) => Origin::Computed,
        };
        match &expr.node {
            Node::Constant(_) | Node::Text(_) => Origin::Constant,
            Node::Read(place) => picked(self.variables[place.variable.0], greatest(&place.indices)),
            Node::CharAt(pair) => picked(self.origin(&pair[0]), greatest(&pair[1..])),
            Node::Widen(inner) => self.origin(inner),
            Node::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, pair) => {
                match greatest(&pair[..]) {
                    Some(Origin::Read) if expr.kind != Type::Text => Origin::Computed,
                    origin => origin.unwrap_or(Origin::Constant),
                }
            }
            Node::Call(Call {
                callee: Callee::Builtin(builtin),
                ..
            }) if ["цел_в_лит", "вещ_в_лит"].contains(&builtin.name) => {
                self.origin(expr.operands()[0])
            }
            _ => Origin::Computed,
        }
    }
}
