//! A block is one node, which also counts the steps and the cost of its commands where a run does.

use super::shifts::Shift;
use super::{Builder, StatementFn, flat};
use crate::language::eval::machine::{Flow, Machine};
use crate::language::eval::watch::Step;
use crate::language::eval::{Event, Mode, cost};
use crate::language::sema::ir::{Statement, StatementKind};

pub(super) struct Command {
    pub run: StatementFn,
    /// A quicker way to do the same.
    pub shift: Option<Shift>,
    /// What its block counts before it: 1 or 0.
    pub steps: u64,
    pub step: Step,
}

impl Command {
    /// One that is no step, or that counts its own.
    pub fn free(run: StatementFn) -> Self {
        Self {
            run,
            shift: None,
            steps: 0,
            step: Step::default(),
        }
    }

    pub fn counted(run: StatementFn, step: Step) -> Self {
        Self {
            run,
            shift: None,
            steps: 1,
            step,
        }
    }

    #[inline(always)]
    fn run<const COUNTS: bool>(&self, machine: &mut Machine) -> Flow {
        if COUNTS {
            machine.count(self.steps, &self.step)?;
        }
        match &self.shift {
            Some(shift) if shift.try_run(machine) => Ok(()),
            _ => (self.run)(machine),
        }
    }
}

/// A block as a loop, a branch or a call holds it. Where it is one command, they count that themselves and
/// so save a call.
pub struct Block {
    command: Command,
    /// Absent where there is nothing to count here.
    cost: Option<u64>,
}

impl Block {
    pub fn of(run: StatementFn) -> Self {
        Self {
            command: Command::free(run),
            cost: None,
        }
    }

    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        if let Some(cost) = self.cost {
            machine.counters.charge(cost);
            machine.count(self.command.steps, &self.command.step)?;
        }
        (self.command.run)(machine)
    }
}

/// `first` is an array where it is short, and the loop over it is then unrolled.
fn sequence<const COUNTS: bool>(
    first: impl AsRef<[Command]> + Send + Sync + 'static,
    last: Command,
    cost: u64,
) -> StatementFn {
    Box::new(move |machine| {
        if COUNTS {
            machine.counters.charge(cost);
        }
        for command in first.as_ref() {
            command.run::<COUNTS>(machine)?;
        }
        last.run::<COUNTS>(machine)
    })
}

fn joined<const COUNTS: bool>(mut commands: Vec<Command>, cost: u64) -> StatementFn {
    let last = commands
        .pop()
        .unwrap_or_else(|| Command::free(Box::new(|_| Ok(()))));
    if commands.is_empty() && !COUNTS {
        return last.run;
    }
    fn array<const LENGTH: usize>(commands: Vec<Command>) -> [Command; LENGTH] {
        commands
            .try_into()
            .unwrap_or_else(|_| unreachable!("the length was matched"))
    }
    match commands.len() {
        0 => sequence::<COUNTS>(array::<0>(commands), last, cost),
        1 => sequence::<COUNTS>(array::<1>(commands), last, cost),
        2 => sequence::<COUNTS>(array::<2>(commands), last, cost),
        3 => sequence::<COUNTS>(array::<3>(commands), last, cost),
        4 => sequence::<COUNTS>(array::<4>(commands), last, cost),
        _ => sequence::<COUNTS>(commands, last, cost),
    }
}

impl Builder<'_> {
    /// A run that counts is charged `cost` before the first of them.
    pub(super) fn join(&self, commands: Vec<Command>, cost: u64) -> StatementFn {
        match self.mode {
            _ if self.is_flat => flat::list(commands, cost),
            Mode::Plain => joined::<false>(commands, cost),
            _ => joined::<true>(commands, cost),
        }
    }

    /// The same, for a parent that holds a [`Block`].
    pub(super) fn hold(&self, commands: Vec<Command>, cost: u64) -> Block {
        match <[Command; 1]>::try_from(commands) {
            Ok([command]) => Block {
                command,
                cost: self.counts().then_some(cost),
            },
            Err(commands) => Block::of(self.join(commands, cost)),
        }
    }

    pub(super) fn commands(&mut self, block: &[Statement]) -> Vec<Command> {
        let mut commands = Vec::new();
        for statement in block {
            let span = statement.span;
            match &statement.kind {
                StatementKind::Branch {
                    arms, otherwise, ..
                } if self.is_flat => commands.extend(self.flat_branch(arms, otherwise.as_ref())),
                StatementKind::Loop(_) if self.is_watched() => {
                    commands.push(Command::free(Box::new(move |machine| {
                        Ok(machine.tell(Event::LoopEntered, span)?)
                    })));
                    commands.extend(self.statement(statement));
                }
                _ => commands.extend(self.statement(statement)),
            }
        }
        commands
    }

    pub(super) fn block(&mut self, block: &[Statement]) -> Block {
        let commands = self.commands(block);
        self.hold(commands, cost::of_block(block))
    }

    pub(super) fn counts(&self) -> bool {
        self.mode != Mode::Plain
    }
}
