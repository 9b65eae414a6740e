//! A block is one node, which also counts the steps and the cost of its commands where a run does.

use super::{Builder, StatementFn, flat};
use crate::base::source::Span;
use crate::language::eval::machine::{Flow, Machine};
use crate::language::eval::{Event, Mode, cost};
use crate::language::sema::ir::{Statement, StatementKind};

pub(super) struct Command {
    pub run: StatementFn,
    /// What its block counts before it: 1 or 0.
    pub steps: u64,
    pub span: Span,
}

impl Command {
    /// One that is no step, or that counts its own.
    pub fn free(run: StatementFn) -> Self {
        Self {
            run,
            steps: 0,
            span: Span::default(),
        }
    }

    #[inline(always)]
    fn run<const COUNTS: bool>(&self, machine: &mut Machine) -> Flow {
        if COUNTS {
            machine.count(self.steps, &self.span)?;
        }
        (self.run)(machine)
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
                        Ok(machine.tell(Event::LoopEntered(span), span)?)
                    })));
                    commands.extend(self.statement(statement));
                }
                _ => commands.extend(self.statement(statement)),
            }
        }
        commands
    }

    pub(super) fn block(&mut self, block: &[Statement]) -> StatementFn {
        let commands = self.commands(block);
        self.join(commands, cost::of_block(block))
    }

    pub(super) fn counts(&self) -> bool {
        self.mode.counts()
    }

    /// A command whose first act is to ask a condition.
    pub(super) fn asking(&self, run: StatementFn, clause: Span) -> Command {
        Command {
            run,
            steps: self.counts().into(),
            span: clause,
        }
    }

    pub(super) fn stepped(&self, run: StatementFn, span: Span) -> Command {
        if self.is_flat || !self.is_watched() {
            return Command {
                run,
                steps: 1,
                span,
            };
        }
        Command::free(Box::new(move |machine| {
            machine.step(span)?;
            run(machine)
        }))
    }
}
