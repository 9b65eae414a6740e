//! A second form of an algorithm that may call itself, for deep recursion in a browser.
//!
//! A Chromium worker has 500 KB of stack, and each node in progress takes about 100 bytes of it, so
//! a tree gets only 500 calls deep. Here a body is one list, which its call runs itself. A branch
//! is a part of that list, and skips the commands that it does not want.

use std::sync::Arc;

use super::blocks::{Block, Command};
use super::statements::Fork;
use super::{Builder, StatementFn};
use crate::language::eval::machine::{Eval, Flow, Jump, Machine};
use crate::language::eval::{AssertionKind, Mode, cost};
use crate::language::sema::ir::{AlgorithmId, Arm, Otherwise, Statement};
use crate::language::sema::uses::{CallGraph, Usage};

/// Calls deeper than this run flat bodies, which are slower. Tests run both forms.
pub(super) const TREE_DEPTH: Option<usize> = if cfg!(target_family = "wasm") {
    Some(32)
} else if cfg!(test) {
    Some(2)
} else {
    None
};

/// By algorithm.
pub(super) fn flat_algorithms(graph: &CallGraph, mode: Mode) -> Vec<bool> {
    let is_needed = TREE_DEPTH.is_some() && mode != Mode::Plain;
    let mut is_called = vec![false; graph.uses.len()];
    let mut calls = is_called.clone();
    for (caller, uses) in graph.uses.iter().enumerate() {
        for used in uses {
            if let Usage::Algorithm(callee) = used {
                is_called[callee.0] = true;
                calls[caller] = true;
            }
        }
    }
    let both = is_called.into_iter().zip(calls);
    both.map(|(is_called, calls)| is_needed && is_called && calls)
        .collect()
}

type Closing = Box<dyn Fn(&mut Machine, Flow) -> Flow + Send + Sync>;

pub(super) struct FlatBody {
    pub list: Arc<List>,
    /// The same as a node, for a caller that is not flat.
    pub node: Block,
}

pub(super) struct List {
    commands: Vec<Command>,
    /// What comes after them, however they have ended.
    close: Closing,
}

impl List {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        let flow = run_list(&self.commands, machine);
        (self.close)(machine, flow)
    }
}

/// Kept apart, so that its variables are gone before the command runs.
#[inline(never)]
fn count(machine: &mut Machine, command: &Command) -> Eval<()> {
    machine.count(command.steps, &command.step)
}

#[inline(always)]
fn run_list(commands: &[Command], machine: &mut Machine) -> Flow {
    let mut next = 0;
    while let Some(command) = commands.get(next) {
        count(machine, command)?;
        (command.run)(machine)?;
        next += 1 + machine.skipped;
        machine.skipped = 0;
    }
    Ok(())
}

fn skip(commands: usize) -> StatementFn {
    Box::new(move |machine| {
        machine.skipped = commands;
        Ok(())
    })
}

fn charged(mut commands: Vec<Command>, cost: u64) -> Vec<Command> {
    if cost > 0 {
        let charge = Command::free(Box::new(move |machine| {
            machine.counters.charge(cost);
            Ok(())
        }));
        commands.insert(0, charge);
    }
    commands
}

pub(super) fn list(commands: Vec<Command>, cost: u64) -> StatementFn {
    let commands = charged(commands, cost);
    Box::new(move |machine| run_list(&commands, machine))
}

impl Builder<'_> {
    fn flat_block(&mut self, block: &[Statement]) -> Vec<Command> {
        charged(self.commands(block), cost::of_block(block))
    }

    pub(super) fn flat_branch(
        &mut self,
        arms: &[Arm],
        otherwise: Option<&Otherwise>,
    ) -> Vec<Command> {
        // From the end, since an arm must know how much comes after it.
        let mut reversed = otherwise.map_or_else(Vec::new, |last| self.flat_block(&last.body));
        reversed.reverse();
        for arm in arms.iter().rev() {
            let mut body = self.flat_block(&arm.body);
            if !reversed.is_empty() {
                body.push(Command::free(skip(reversed.len())));
            }
            let fork = Fork {
                yes: Block::of(skip(0)),
                no: Some(Block::of(skip(body.len()))),
            };
            let question = self.asked(&arm.condition, arm.span, fork);
            reversed.extend(body.into_iter().rev());
            let step = self.condition_step(&arm.condition, arm.span);
            reversed.push(Command::counted(question, step));
        }
        reversed.reverse();
        reversed
    }

    /// It does the same as [`Self::body`].
    pub(super) fn flat_body(&mut self, id: AlgorithmId) -> FlatBody {
        let algorithm = self.tree.algorithm(id);
        let end = algorithm.end;
        self.is_flat = true;
        let (commands, cost) = self.body_commands(algorithm);
        let commands = charged(commands, cost);
        let goal = self.assertions(&algorithm.goal, AssertionKind::Goal { ended_at: end });
        self.is_flat = false;

        let close = Box::new(move |machine: &mut Machine, flow| {
            let ended_at = match flow {
                Ok(()) => end,
                Err(Jump::Exit) => machine.exit,
                halt => return halt,
            };
            run_list(&goal, machine).inspect_err(|_| machine.note_end(end, ended_at))
        });
        let list = Arc::new(List { commands, close });
        FlatBody {
            list: list.clone(),
            node: Block::of(Box::new(move |machine| list.run(machine))),
        }
    }
}
