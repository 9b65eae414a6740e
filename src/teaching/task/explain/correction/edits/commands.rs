//! Steps that drop a whole command, or add one.

use super::{COMMAND_WORDS, Change, Collector, Step, first_few, is_command, last_clause, likeness};
use crate::language::library::{Aspect, Effect};
use crate::language::sema::ir::{
    AlgorithmId, Arithmetic, LoopHead, Node, Statement, StatementKind, VariableId,
};
use crate::language::sema::uses::{self, Usage};
use crate::language::types::Type;
use crate::teaching::task::explain::correction::listing::Spot;

/// Past so many spots, a program is too long for all its insertions to be tried.
const MOST_SPOTS: usize = 200;

fn words_in(command: &str) -> usize {
    likeness::words(command).count().min(COMMAND_WORDS)
}

fn reads(usage: &Usage) -> Option<VariableId> {
    match usage {
        Usage::Read(variable) => Some(*variable),
        _ => None,
    }
}

impl Collector<'_> {
    pub(super) fn removal_of(&mut self, statement: &Statement) {
        let (start, end) = (statement.span, last_clause(statement));
        let whole = start.to(end);
        let code = self.source.slice(whole);
        if is_command(statement) {
            let advice = format!("уберите {}", self.quoted(start));
            let edits = [self.removal(whole)];
            let step = self.add(Change::Removal, start, advice, edits);
            step.sized(words_in(code));
        } else if start != end {
            let (start_text, end_text) = (self.quoted(start), self.quoted(end));
            let advice = format!("уберите всё от {start_text} до {end_text}");
            let edits = [self.removal(whole)];
            let step = self.add(Change::Phrase, start, advice, edits);
            step.sized(likeness::words(code).count()).rare();
        }
    }

    pub(super) fn insert(&mut self, spot: &Spot, command: &str) -> &mut Step {
        let advice = spot.advice(&[command], self.source);
        let edits = [spot.insertion(&[command])];
        let step = self.add(Change::Insertion, spot.anchor, advice, edits);
        step.sized(words_in(command))
    }

    /// The pupil's own algorithms that are called by their bare names.
    pub(super) fn plain_helpers(&self) -> Vec<String> {
        let all = self.tree.algorithms.iter().enumerate();
        let plain = all.filter(|(index, own)| {
            self.tree.main != Some(AlgorithmId(*index))
                && own.parameters.is_empty()
                && own.result.is_none()
                && self.source.is_in_main_file(own.span)
        });
        first_few(plain.map(|(_, own)| own.name.clone()))
    }

    pub(super) fn insertions(&mut self, statements: &[&Statement]) {
        let mut builtins = self.builtins.clone();
        builtins.retain(|builtin| matches!(builtin.effect, Effect::Changes(_)));
        // A step back may make up for a forgotten paint, but is the stranger advice.
        builtins.sort_by_key(|command| command.effect != Effect::Changes(Aspect::Paint));
        let mut common: Vec<_> = builtins.iter().map(|own| own.name.to_owned()).collect();
        common.extend(self.plain_helpers());

        let own = statements.iter().filter(|statement| is_command(statement));
        let own = own.map(|statement| self.source.slice(statement.span).to_owned());
        let repeated = first_few(own.filter(|command| !common.contains(command)));

        let mut spots = self.listing.spots();
        spots.truncate(MOST_SPOTS);
        for command in &common {
            for spot in &spots {
                self.insert(spot, command);
            }
        }
        for command in &repeated {
            for spot in &spots {
                self.insert(spot, command).rare();
            }
        }
        for statement in statements {
            self.counting(statement);
        }
    }

    /// A loop's counter or total that is never started, or never moved on.
    fn counting(&mut self, statement: &Statement) {
        let StatementKind::Loop(repeated) = &statement.kind else {
            return;
        };
        let start = self.listing.spot_before(statement.span);
        let sums = self.numbers_among(&sums(&repeated.body));
        for name in self.numbers_among(&totals(&repeated.body)) {
            self.insert(&start, &format!("{name} := 0"));
            // A sum that starts from 1 can only make up for another slip.
            if !sums.contains(&name) {
                self.insert(&start, &format!("{name} := 1")).rare();
            }
        }
        if let (LoopHead::While(condition), Some(last)) = (&repeated.head, repeated.body.last()) {
            let end = self.listing.spot_after(last_clause(last));
            let mut asked = Vec::new();
            condition.uses(&mut asked);
            for name in self.numbers_among(&Vec::from_iter(asked.iter().filter_map(reads))) {
                self.insert(&end, &format!("{name} := {name} + 1"));
                self.insert(&end, &format!("{name} := {name} - 1")).rare();
            }
        }
    }

    fn numbers_among(&self, variables: &[VariableId]) -> Vec<String> {
        let all = variables.iter().map(|&id| self.tree.variable(id));
        let numbers = all.filter(|own| matches!(own.kind, Type::Int | Type::Real));
        let plain = numbers.filter(|own| own.dimensions == 0 && !own.name.is_empty());
        first_few(plain.map(|own| own.name.clone()))
    }
}

/// The variables to which the block assigns.
fn totals(block: &[Statement]) -> Vec<VariableId> {
    let mut found = Vec::new();
    uses::walk(block, &mut |statement| {
        if let StatementKind::Assign { place, .. } = &statement.kind {
            found.push(place.variable);
        }
    });
    found
}

/// The variables to which the block adds something other than a constant.
fn sums(block: &[Statement]) -> Vec<VariableId> {
    let mut found = Vec::new();
    uses::walk(block, &mut |statement| {
        if let StatementKind::Assign { place, value } = &statement.kind
            && let Node::Arithmetic(Arithmetic::Add, operands) = &value.node
            && matches!(&operands[0].node, Node::Read(own) if own.variable == place.variable)
            && !operands[1].is_constant()
        {
            found.push(place.variable);
        }
    });
    found
}
