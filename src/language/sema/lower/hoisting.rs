//! Whether a declaration can leave its loop or branch without changing what the program does.
//!
//! A nested declaration takes its variable's value away each time it is reached. Moved up, it no
//! longer does, so a read that used to fail could find the value of an earlier pass.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::language::sema::ir::{Place, Statement, StatementKind, Tree, VariableId};
use crate::language::sema::uses;
use crate::language::sema::uses::Usage;

/// Each variable takes a walk over its algorithm, so a huge program gets no fix for the rest.
const MOST_VARIABLES: usize = 200;

/// Takes the fix away from each nested declaration that is not safe to move.
pub fn withdraw_unsafe_fixes(tree: &Tree, repairs: &mut [Diagnostic]) {
    if repairs.iter().all(|repair| repair.code != Code::W09) {
        return;
    }
    let mut pinned: Vec<Span> = Vec::new();
    let mut checked = 0;
    for block in tree.blocks() {
        for outermost in block {
            for inner in outermost.blocks() {
                uses::walk(inner, &mut |statement| {
                    let Some(variable) = cleared_by(statement) else {
                        return;
                    };
                    checked += 1;
                    if checked > MOST_VARIABLES || !can_move(tree, variable, block) {
                        pinned.push(statement.span);
                    }
                });
            }
        }
    }
    pinned.sort_unstable();

    for repair in repairs.iter_mut().filter(|repair| repair.code == Code::W09) {
        let declaration = repair.span.unwrap_or_default();
        let next = pinned.get(pinned.partition_point(|&span| span < declaration));
        if next.is_some_and(|&span| declaration.contains(span)) {
            repair.fix.clear();
        }
    }
}

fn cleared_by(statement: &Statement) -> Option<VariableId> {
    match statement.kind {
        StatementKind::Clear(variable)
        | StatementKind::CreateTable {
            table: variable, ..
        } => Some(variable),
        _ => None,
    }
}

fn can_move(tree: &Tree, variable: VariableId, body: &[Statement]) -> bool {
    let is_table = tree.variable(variable).dimensions > 0;
    let mut search = StaleReadSearch {
        variable,
        is_table,
        is_read_stale: false,
    };
    search.block(body, State::Unset, false);
    !search.is_read_stale
}

/// What the variable may hold at a place. Later states are the less certain ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// No value, wherever it is declared.
    Unset,
    /// The same, wherever it is declared.
    Same,
    /// No value as the program stands, but perhaps an old one once the declaration has moved.
    Stale,
}

struct StaleReadSearch {
    variable: VariableId,
    is_table: bool,
    is_read_stale: bool,
}

impl StaleReadSearch {
    fn block(&mut self, block: &[Statement], mut state: State, in_loop: bool) -> State {
        for statement in block {
            state = self.statement(statement, state, in_loop);
        }
        state
    }

    fn statement(&mut self, statement: &Statement, state: State, in_loop: bool) -> State {
        if cleared_by(statement) == Some(self.variable) {
            return if state == State::Unset && !in_loop {
                State::Unset
            } else {
                State::Stale
            };
        }
        let mut uses = Vec::new();
        statement.own_uses(&mut uses);
        let is_read = uses
            .iter()
            .any(|used| matches!(used, Usage::Read(id) if *id == self.variable));
        let is_written = uses
            .iter()
            .any(|used| matches!(used, Usage::Write(id) if *id == self.variable));
        let is_replaced = self.is_replaced_by(statement);
        self.is_read_stale |= state == State::Stale && (is_read || (is_written && !is_replaced));

        match &statement.kind {
            StatementKind::Branch { otherwise, .. } => {
                let before = if is_written {
                    state.max(State::Same)
                } else {
                    state
                };
                let arms = statement.blocks().into_iter();
                let after = arms
                    .map(|arm| self.block(arm, before, in_loop))
                    .max()
                    .unwrap_or(before);
                // Past a branch that was not taken, its table does not even exist.
                if self.is_table && self.is_declared_in(statement) {
                    return State::Stale;
                }
                if otherwise.is_some() {
                    after
                } else {
                    after.max(before)
                }
            }
            StatementKind::Loop(repeated) => {
                // A pass may start after any other, and the loop may end anywhere in one.
                let is_declared_inside = self.is_declared_in(statement);
                let around = if is_declared_inside {
                    State::Stale
                } else {
                    state.max(State::Same)
                };
                self.is_read_stale |= is_declared_inside && is_read;
                self.block(
                    &repeated.body,
                    if is_replaced { State::Same } else { around },
                    true,
                );
                around
            }
            _ if is_written => State::Same,
            _ => state,
        }
    }

    /// Whether the statement gives the whole variable a value, whatever it held.
    fn is_replaced_by(&self, statement: &Statement) -> bool {
        let is_whole = |place: &&Place| place.variable == self.variable && place.indices.is_empty();
        !matches!(statement.kind, StatementKind::Splice { .. })
            && statement.targets().iter().any(is_whole)
    }

    fn is_declared_in(&self, statement: &Statement) -> bool {
        let mut found = false;
        uses::walk(std::slice::from_ref(statement), &mut |inner| {
            found |= cleared_by(inner) == Some(self.variable);
        });
        found
    }
}
