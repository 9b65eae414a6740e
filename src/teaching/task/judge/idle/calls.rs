//! Changes to a program's tree that take the work out of its functions and its recursion.

use crate::base::source::Span;
use crate::language::library::Word;
use crate::language::sema::ir::{
    Algorithm, Arithmetic, Arm, Block, Comparison, Expr, Home, Node, Place, Statement,
    StatementKind, Tree, Variable, VariableId,
};
use crate::language::sema::uses::CallGraph;
use crate::language::types::Type;

/// The first call of an algorithm, and one from inside it.
const MOST_DEPTH: i32 = 2;

fn place(variable: VariableId, span: Span) -> Place {
    let indices = Vec::new();
    Place {
        variable,
        indices,
        span,
    }
}

fn assignment(variable: VariableId, value: Expr) -> Statement {
    let span = value.span;
    let place = place(variable, span);
    let kind = StatementKind::Assign { place, value };
    Statement { kind, span }
}

/// What makes a function give the same whatever it is asked. Nothing for another algorithm.
pub fn giving(value: bool, algorithm: &Algorithm, variables: &[Variable]) -> Block {
    let Some(result) = algorithm.result else {
        return Block::new();
    };
    let kind = variables[result.0].kind;
    let node = match kind {
        Type::Text => Node::Text("1".repeat(value.into())),
        Type::Real => Node::Constant(f64::from(u8::from(value)).into()),
        _ => Node::Constant(Word::from(i32::from(value))),
    };
    let span = algorithm.span;
    vec![assignment(result, Expr { node, kind, span })]
}

/// Adds the commands to the end of an algorithm's body, and before each `выход` that leaves it.
pub fn on_leaving(body: &mut Block, commands: &[Statement]) {
    before_exits(body, commands);
    body.extend_from_slice(commands);
}

/// A `выход` inside a loop leaves only the loop.
fn before_exits(block: &mut Block, commands: &[Statement]) {
    for mut statement in std::mem::take(block) {
        match &mut statement.kind {
            StatementKind::Exit => block.extend_from_slice(commands),
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                let bodies = arms.iter_mut().map(|arm| &mut arm.body);
                for body in bodies.chain(otherwise.iter_mut().map(|arm| &mut arm.body)) {
                    before_exits(body, commands);
                }
            }
            _ => {}
        }
        block.push(statement);
    }
}

/// A new global variable that counts the calls of one algorithm that are in progress.
struct Depth {
    variable: VariableId,
    span: Span,
}

impl Depth {
    fn add_to(tree: &mut Tree, span: Span) -> Self {
        let variable = VariableId(tree.variables.len());
        tree.variables.push(Variable {
            name: String::new(),
            kind: Type::Int,
            dimensions: 0,
            home: Home::Global,
            slot: tree.globals.slots,
            is_lent: false,
            span,
        });
        tree.globals.slots += 1;
        tree.globals.variables.push(variable);
        Self { variable, span }
    }

    fn expression(&self, node: Node, kind: Type) -> Expr {
        let span = self.span;
        Expr { node, kind, span }
    }

    fn number(&self, number: i32) -> Expr {
        self.expression(Node::Constant(number.into()), Type::Int)
    }

    fn beside(&self, number: i32) -> Box<[Expr; 2]> {
        let depth = Node::Read(place(self.variable, self.span));
        Box::new([self.expression(depth, Type::Int), self.number(number)])
    }

    fn change(&self, by: i32) -> Statement {
        let sum = Node::Arithmetic(Arithmetic::Add, self.beside(by));
        assignment(self.variable, self.expression(sum, Type::Int))
    }

    /// Does the commands and leaves the algorithm, where it is too deep.
    fn guard(&self, mut body: Block) -> Statement {
        let span = self.span;
        body.push(Statement {
            kind: StatementKind::Exit,
            span,
        });
        let is_deep = Node::Compare(Comparison::AtLeast, self.beside(MOST_DEPTH));
        let condition = self.expression(is_deep, Type::Bool);
        let kind = StatementKind::Branch {
            arms: vec![Arm {
                span,
                condition,
                body,
            }],
            otherwise: None,
            end: span,
        };
        Statement { kind, span }
    }
}

/// Makes each recursive algorithm do nothing when it is called too deep.
pub fn limit_depth(tree: &mut Tree) {
    let recursive = CallGraph::new(tree).recursive();
    let mut starts = Block::new();
    for index in (0..recursive.len()).filter(|&index| recursive[index]) {
        let span = tree.algorithms[index].span;
        let depth = Depth::add_to(tree, span);
        starts.push(assignment(depth.variable, depth.number(0)));

        let algorithm = &mut tree.algorithms[index];
        let guard = depth.guard(giving(false, algorithm, &tree.variables));
        on_leaving(&mut algorithm.body, &[depth.change(-1)]);
        algorithm.body.splice(..0, [guard, depth.change(1)]);
    }
    tree.introduction.splice(..0, starts);
}
