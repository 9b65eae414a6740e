//! Whether a required construct does any work: the solution must go wrong without it.

mod calls;

use super::rules::Construct;
use crate::base::limits;
use crate::language::eval::Executable;
use crate::language::library::Word;
use crate::language::sema::ir::{
    AlgorithmId, Expr, LoopHead, Node, Statement, StatementKind, Tree,
};
use crate::language::sema::uses::{self, Usage};
use crate::language::types::Type;
use crate::teaching::task::{Family, Trial};

/// A way to take the work out of every construct of one kind.
#[derive(Clone, Copy)]
enum Spoiling {
    Answer(bool),
    NoPass,
    OnePass,
    EmptyHelpers,
    /// Each function does all that it did, and then gives this, or 0 or 1 for it.
    Value(bool),
    /// An algorithm may call itself, but that call may not do so again.
    OneInnerCall,
    OneElement,
}

fn spoilings(construct: Construct) -> &'static [Spoiling] {
    match construct {
        Construct::If | Construct::Choice => &[Spoiling::Answer(true), Spoiling::Answer(false)],
        Construct::Loop | Construct::While | Construct::For | Construct::Times => {
            &[Spoiling::NoPass, Spoiling::OnePass]
        }
        Construct::Helper => &[Spoiling::EmptyHelpers],
        Construct::Function => &[Spoiling::Value(false), Spoiling::Value(true)],
        Construct::Recursion => &[Spoiling::OneInnerCall],
        Construct::Table => &[Spoiling::OneElement],
        // A true assertion changes nothing.
        Construct::Assert | Construct::Given | Construct::Goal => &[],
    }
}

fn spoil_statement(statement: &mut Statement, spoiling: Spoiling) {
    let span = statement.span;
    match (&mut statement.kind, spoiling) {
        (StatementKind::Branch { arms, .. }, Spoiling::Answer(answer)) => {
            // A decoy such as `если нет` keeps its answer.
            for arm in arms.iter_mut().filter(|arm| !arm.condition.is_constant()) {
                arm.condition.node = Node::Constant(answer.into());
            }
        }
        (StatementKind::Loop(repeated), Spoiling::NoPass) => {
            repeated.head = LoopHead::Times(Expr {
                node: Node::Constant(Word::from(0)),
                kind: Type::Int,
                span,
            });
        }
        (StatementKind::Loop(repeated), Spoiling::OnePass) => {
            let kind = StatementKind::Exit;
            repeated.body.push(Statement { kind, span });
        }
        (StatementKind::CreateTable { bounds, .. }, Spoiling::OneElement) => {
            for (low, high) in bounds {
                *high = low.clone();
            }
        }
        _ => {}
    }
}

fn spoil_block(block: &mut [Statement], construct: Construct, spoiling: Spoiling) {
    for statement in block {
        if Construct::of(statement).contains(&construct) {
            spoil_statement(statement, spoiling);
        }
        match &mut statement.kind {
            StatementKind::Loop(repeated) => spoil_block(&mut repeated.body, construct, spoiling),
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                let bodies = arms.iter_mut().map(|arm| &mut arm.body);
                for body in bodies.chain(otherwise.iter_mut().map(|arm| &mut arm.body)) {
                    spoil_block(body, construct, spoiling);
                }
            }
            _ => {}
        }
    }
}

fn spoilt(tree: &Tree, construct: Construct, spoiling: Spoiling) -> Tree {
    let mut tree = tree.clone();
    if let Spoiling::OneInnerCall = spoiling {
        calls::limit_depth(&mut tree);
    }
    spoil_block(&mut tree.introduction, construct, spoiling);
    for (index, algorithm) in tree.algorithms.iter_mut().enumerate() {
        let is_main = tree.main == Some(AlgorithmId(index));
        match spoiling {
            Spoiling::EmptyHelpers if !is_main => {
                algorithm.body = calls::giving(false, algorithm, &tree.variables);
            }
            Spoiling::Value(value) if !is_main => {
                let giving = calls::giving(value, algorithm, &tree.variables);
                calls::on_leaving(&mut algorithm.body, &giving);
            }
            Spoiling::OneElement if is_main => {
                for (low, high) in algorithm
                    .parameters
                    .iter_mut()
                    .flat_map(|own| &mut own.bounds)
                {
                    *high = low.clone();
                }
            }
            _ => {}
        }
        spoil_block(&mut algorithm.body, construct, spoiling);
    }
    tree
}

fn reads_a_table(tree: &Tree) -> bool {
    let is_table = |used| matches!(used, Usage::Read(id) if tree.variable(id).dimensions > 0);
    tree.blocks()
        .flat_map(|block| uses::of_block(block))
        .any(is_table)
}

impl Family<'_> {
    /// False too where it is too slow to tell.
    fn is_solved_by(&self, program: &Executable) -> bool {
        let mut spent = 0;
        self.samples.iter().all(|(_, sample)| {
            let trial = Trial::run(program, sample, self.options, None);
            spent += trial.cost;
            trial.is_right() && spent < limits::FAMILY_COST
        })
    }

    fn does_without(&self, construct: Construct, program: &Executable) -> bool {
        let still_solves = |&spoiling: &Spoiling| {
            let tree = limits::with_deep_stack(|| spoilt(&program.tree, construct, spoiling));
            self.is_solved_by(&Executable::new(tree, program.source.clone()))
        };
        (construct == Construct::Table && !reads_a_table(&program.tree))
            || spoilings(construct).iter().any(still_solves)
    }

    /// For a right solution. Nothing is asked of it that the model does not do itself, as on a
    /// task with one field, where any `если` has one answer.
    pub fn is_idle(&self, construct: Construct, program: &Executable) -> bool {
        let can_work = || match self.task.solution() {
            Some(model) => !self.does_without(construct, model),
            None => self.samples.len() > 1,
        };
        self.does_without(construct, program) && can_work()
    }
}
