//! The code of an algorithm that may call itself, laid out to take little of the machine stack.
//!
//! A Chromium worker has 500 KB of stack, and each node in progress takes about 100 bytes of it, so
//! a tree gets only 500 calls deep. Here a body is one list, which its call runs itself. A branch
//! is a part of that list, and skips the commands that it does not want.

use std::sync::Arc;

use super::blocks::Command;
use super::statements::Fork;
use super::{Builder, StatementFn};
use crate::base::source::Span;
use crate::language::eval::machine::{Eval, Flow, Jump, Machine};
use crate::language::eval::watch::CallFrame;
use crate::language::eval::{AssertionKind, Event, Mode, cost};
use crate::language::sema::ir::{Algorithm, AlgorithmId, Arm, Otherwise, Statement};
use crate::language::sema::uses::{CallGraph, Usage};

/// By algorithm. An observer makes the most nodes, and a browser has the least stack.
pub(super) fn flat_algorithms(graph: &CallGraph, mode: Mode) -> Vec<bool> {
    let is_in_browser = cfg!(any(target_family = "wasm", test));
    let is_needed = mode == Mode::Watched || mode.counts() && is_in_browser;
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
    commands: Vec<Command>,
    /// What comes after them, however they have ended.
    close: Closing,
}

impl FlatBody {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        let flow = run_list(&self.commands, machine);
        (self.close)(machine, flow)
    }

    pub fn node(self: Arc<Self>) -> StatementFn {
        Box::new(move |machine| self.run(machine))
    }
}

/// Kept apart, so that its variables are gone before the command runs.
#[inline(never)]
fn step(machine: &mut Machine, span: &Span) -> Eval<()> {
    machine.step(*span)
}

#[inline(always)]
fn run_list(commands: &[Command], machine: &mut Machine) -> Flow {
    let mut next = 0;
    while let Some(command) = commands.get(next) {
        if command.steps > 0 {
            step(machine, &command.span)?;
        }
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
                yes: skip(0),
                no: Some(skip(body.len())),
            };
            let question = self.asked(&arm.condition, arm.span, fork);
            reversed.extend(body.into_iter().rev());
            reversed.push(self.asking(question, arm.span));
        }
        reversed.reverse();
        reversed
    }

    /// It does the same as [`Self::body`].
    pub(super) fn flat_body(&mut self, id: AlgorithmId) -> FlatBody {
        let algorithm = self.tree.algorithm(id);
        let Algorithm { span, end, .. } = *algorithm;
        let is_watched = self.is_watched();
        let locals = Machine::locals_to_init(self.tree, &algorithm.frame);
        let mut commands = vec![Command::free(Box::new(move |machine| {
            machine.init_locals(&locals)?;
            if is_watched {
                machine.frames.push(CallFrame {
                    algorithm: id,
                    base: machine.base,
                });
            }
            Ok(machine.tell(Event::Called(span), span)?)
        }))];

        self.is_flat = true;
        commands.extend(self.preamble(algorithm));
        let cost = cost::of_entry(algorithm) + cost::of_block(&algorithm.body);
        commands.extend(charged(self.commands(&algorithm.body), cost));
        let goal = self.assertions(&algorithm.goal, AssertionKind::Goal { ended_at: end });
        self.is_flat = false;

        let finish = move |machine: &mut Machine, flow| {
            let ended_at = match flow {
                Ok(()) => end,
                Err(Jump::Exit) => machine.exit,
                halt => return halt,
            };
            run_list(&goal, machine).inspect_err(|_| machine.note_end(end, ended_at))?;
            if is_watched {
                machine.step(end)?;
            }
            Ok(())
        };
        let close = Box::new(move |machine: &mut Machine, flow| {
            let flow = finish(machine, flow);
            machine.frames.truncate(machine.depth - 1);
            flow
        });
        FlatBody { commands, close }
    }
}
