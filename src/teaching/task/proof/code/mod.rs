//! The program as a flat list of small steps, so that a place in it is one number.
//!
//! Whatever a proof cannot follow becomes `Op::Refuse`.

mod expressions;
mod statements;

use super::Feature;
use crate::actors::field::Direction;
use crate::base::limits;
use crate::base::source::Span;
use crate::language::library::{Effect, Intrinsic};
use crate::language::sema::ir::{
    Algorithm, AlgorithmId, Arithmetic, Assertion, Comparison, Statement, Tree, VariableId,
};
use crate::language::sema::uses::{CallGraph, Usage};
use crate::language::types::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Wall(Direction),
    Paint,
}

/// What the program does that can be seen from outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Go(Direction),
    Paint,
    Ask(Question),
    /// A pass of the loop with this number begins, ends, or is cut short by `выход`.
    Begin(u32),
    End(u32),
    Leave(u32),
    Finish,
}

/// Operands and results are on a stack of whole numbers, where `да` is 1 and `нет` is 0.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Push(i32),
    Pop,
    Load(VariableId),
    Store(VariableId),
    Clear(VariableId),
    /// Pushes what a `рез` or an `аргрез` takes: the number of the variable that has the value.
    Lend(VariableId),
    /// Gives a parameter its argument, be that a value or a lent variable.
    Bind(VariableId),
    Not,
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Intrinsic(Intrinsic),
    Assert,
    Jump(usize),
    JumpUnless(usize),
    /// The stack has a counted loop's next value, its last one and its step. Pushes the next value,
    /// or jumps if there is none.
    Count(usize),
    Call(AlgorithmId),
    Return(AlgorithmId),
    Act(Action),
    Refuse(Feature),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopKind {
    Counted,
    /// Its passes are actions. It goes on while this question has this answer, if that is all of
    /// its condition.
    Watched(Option<(Question, bool)>),
    /// It only computes, or its very condition commands the Robot.
    Unwatched,
}

#[derive(Default)]
pub struct Code {
    /// A run starts at the first.
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    /// Where each algorithm starts.
    pub entries: Vec<usize>,
    pub loops: Vec<(Span, LoopKind)>,
}

/// A loop or a body, which `выход` leaves.
#[derive(Default)]
struct Scope {
    watched_loop: Option<u32>,
    exits: Vec<usize>,
}

struct Writer<'t> {
    tree: &'t Tree,
    code: Code,
    scope: Scope,
    /// For each algorithm, whether it may command an actor.
    commands: Vec<bool>,
}

fn is_command(used: Usage) -> bool {
    matches!(used, Usage::Builtin(builtin) if matches!(builtin.effect, Effect::Changes(_)))
}

impl Code {
    pub fn of(tree: &Tree) -> Self {
        limits::with_deep_stack(|| {
            let mut writer = Writer {
                tree,
                code: Self::default(),
                scope: Scope::default(),
                commands: CallGraph::new(tree).reaching(is_command),
            };
            writer.start();
            for (number, algorithm) in tree.algorithms.iter().enumerate() {
                writer.algorithm(AlgorithmId(number), algorithm);
            }
            writer.code
        })
    }
}

impl Writer<'_> {
    /// Gives the op's place.
    fn add(&mut self, op: Op, span: Span) -> usize {
        self.code.ops.push(op);
        self.code.spans.push(span);
        self.code.ops.len() - 1
    }

    fn refuse(&mut self, feature: Feature, span: Span) {
        self.add(Op::Refuse(feature), span);
    }

    /// Points these jumps at the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.code.ops.len();
        for jump in jumps {
            if let Op::Jump(target) | Op::JumpUnless(target) | Op::Count(target) =
                &mut self.code.ops[jump]
            {
                *target = here;
            }
        }
    }

    /// Gives the jumps of its `выход`s.
    fn scope(&mut self, block: &[Statement], watched_loop: Option<u32>) -> Vec<usize> {
        let inner = Scope {
            watched_loop,
            exits: Vec::new(),
        };
        let outer = std::mem::replace(&mut self.scope, inner);
        self.block(block);
        std::mem::replace(&mut self.scope, outer).exits
    }

    fn start(&mut self) {
        let tree = self.tree;
        let exits = self.scope(&tree.introduction, None);
        self.land(exits);
        if let Some(id) = tree.main {
            let main = tree.algorithm(id);
            if !main.parameters.is_empty() {
                self.refuse(Feature::Input, main.span);
            }
            self.add(Op::Call(id), main.span);
        }
        self.add(Op::Act(Action::Finish), Span::default());
    }

    fn algorithm(&mut self, id: AlgorithmId, algorithm: &Algorithm) {
        self.code.entries.push(self.code.ops.len());
        for parameter in algorithm.parameters.iter().rev() {
            self.add(Op::Bind(parameter.variable), algorithm.span);
        }
        for parameter in &algorithm.parameters {
            if parameter.mode == Mode::Out {
                self.add(Op::Clear(parameter.variable), algorithm.span);
            }
        }
        for given in &algorithm.given {
            self.assertion(given);
        }
        let exits = self.scope(&algorithm.body, None);
        self.land(exits);
        for goal in &algorithm.goal {
            self.assertion(goal);
        }
        if let Some(result) = algorithm.result {
            self.add(Op::Load(result), algorithm.end);
        }
        self.add(Op::Return(id), algorithm.end);
    }

    fn assertion(&mut self, assertion: &Assertion) {
        for condition in &assertion.conditions {
            self.value(condition);
            self.add(Op::Assert, assertion.span);
        }
    }
}
