//! What a name means at a place in the program.

use std::collections::HashMap;

use super::Lowerer;
use super::guesses::Expecting;
use super::ir::{AlgorithmId, Callee, Frame, Home, TABLE_SLOTS, Variable, VariableId};
use crate::diagnostic::{Mistake, Problem, Repair};
use crate::library::{self, Table};
use crate::source::Span;
use crate::spelling;
use crate::syntax::ast::Name;
use crate::types::Type;

pub(super) struct AlgorithmScope {
    pub id: AlgorithmId,
    pub locals: HashMap<String, VariableId>,
    /// Its header did not parse, so it may well have a `знач`.
    pub broken: bool,
}

pub(super) struct Enclosing {
    /// The compound command.
    pub statement: Span,
    /// Where this body of it begins.
    pub body: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Variable(VariableId),
    Callee(Callee),
}

impl Lowerer<'_> {
    pub(super) fn bring_in(&mut self, table: &'static Table) {
        self.callees.extend(
            table
                .builtins
                .iter()
                .map(|builtin| (builtin.name.to_owned(), Callee::Builtin(builtin))),
        );
    }

    pub(super) fn use_actor(&mut self, name: &Name, modules: &[&str]) {
        let Self { surroundings, .. } = *self;
        let tables = || surroundings.actors.iter().chain(&library::STANDARD).copied();
        let plain = |text: &str| spelling::russified(text).to_lowercase().replace('ё', "е");
        if modules.contains(&name.text.as_str()) {
            return;
        }
        if let Some(table) = tables().find(|table| plain(table.name) == plain(&name.text)) {
            self.respell(name, table.name);
            if surroundings.actors.iter().any(|actor| actor.name == table.name) {
                self.bring_in(table);
                self.tree.actors.push(table);
            }
            return;
        }
        self.lacks_actor = true;
        let mistake =
            match surroundings.unsupported.iter().find(|actor| plain(actor) == plain(&name.text)) {
                Some(_) => Mistake::UnsupportedActor(name.text.clone()),
                None => {
                    let known = tables().map(|table| table.name).chain(modules.iter().copied());
                    Mistake::UnknownActor {
                        name: name.text.clone(),
                        nearest: spelling::nearest(&name.text, known).map(str::to_owned),
                    }
                }
            };
        self.report(mistake, name.span);
    }

    /// Notes a repair where a name was written in another case or alphabet.
    fn respell(&mut self, name: &Name, right: &str) {
        if name.text == right {
            return;
        }
        let repair = match spelling::russified(&name.text) == name.text {
            true => Repair::Case { right: right.into() },
            false => Repair::LookAlike { right: right.into() },
        };
        // `не` inside the name stays where it is.
        let mut words = right.split(' ');
        let written = self.source.slice(name.span).split_whitespace();
        let mended: Vec<_> = written
            .map(|word| {
                if word.to_lowercase() == "не" { word } else { words.next().unwrap_or_default() }
            })
            .collect();
        self.repairs.push(repair.at(name.span).fixed_by(name.span, mended.join(" ")));
    }

    pub(super) fn variable_named(&self, name: &str) -> Option<VariableId> {
        let local = self.algorithm.as_ref().and_then(|scope| scope.locals.get(name));
        local.or(self.globals.get(name)).copied()
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        let implicit = || {
            self.surroundings
                .implicit
                .builtins
                .iter()
                .find(|builtin| builtin.name == name)
                .map(Callee::Builtin)
        };
        let callee = || self.callees.get(name).copied().or_else(implicit).map(Meaning::Callee);
        self.variable_named(name).map(Meaning::Variable).or_else(callee)
    }

    pub(super) fn resolve(&mut self, name: &Name, expecting: Expecting) -> Option<Meaning> {
        let mut right = name.text.clone();
        if self.meaning(&right).is_none() {
            if self.excused.contains(&right) {
                return None;
            }
            right = spelling::russified(&right);
        }
        // Only an actor's commands may be written in any case.
        let is_command = |text: &str| {
            self.surroundings.implicit.builtins.iter().any(|builtin| builtin.name == text)
        };
        if self.meaning(&right).is_none() && is_command(&right.to_lowercase()) {
            right = right.to_lowercase();
        }
        let Some(meaning) = self.meaning(&right) else {
            self.unknown(name, expecting);
            return None;
        };
        self.respell(name, &right);
        let implicit = self.surroundings.implicit;
        if matches!(meaning, Meaning::Callee(_))
            && !self.callees.contains_key(&right)
            && !self.tree.uses(implicit)
        {
            self.tree.actors.push(implicit);
            let missing = Repair::NoUse { actor: implicit.name }.at(name.span);
            self.repairs.extend((!self.lacks_actor).then(|| {
                missing.fixed_by(Span::default(), format!("использовать {}\n", implicit.name))
            }));
        }
        Some(meaning)
    }

    fn frame(&mut self) -> &mut Frame {
        match &self.algorithm {
            Some(scope) => &mut self.tree.algorithms[scope.id.0].frame,
            None => &mut self.tree.globals,
        }
    }

    pub(super) fn home(&self) -> Home {
        if self.algorithm.is_some() { Home::Local } else { Home::Global }
    }

    /// Gives a variable its slots, without making its name visible.
    pub(super) fn allocate(
        &mut self,
        name: Name,
        kind: Type,
        dimensions: usize,
        home: Home,
    ) -> VariableId {
        let id = VariableId(self.tree.variables.len());
        let frame = self.frame();
        let slot = frame.slots;
        frame.slots += if dimensions > 0 { TABLE_SLOTS } else { 1 };
        frame.variables.push(id);
        self.tree.variables.push(Variable {
            name: name.text,
            kind,
            dimensions,
            home,
            slot,
            span: name.span,
        });
        id
    }

    pub(super) fn own_names(&mut self) -> &mut HashMap<String, VariableId> {
        self.algorithm.as_mut().map_or(&mut self.globals, |scope| &mut scope.locals)
    }

    /// Makes a variable's name visible from here on.
    pub(super) fn introduce(&mut self, id: VariableId) {
        let Variable { name, span, .. } = self.tree.variable(id);
        let (name, span) = (name.clone(), *span);
        if let Some(first) = self.own_names().insert(name.clone(), id) {
            self.report(Mistake::Redeclared { name, first: self.tree.variable(first).span }, span);
        } else if let Some(&callee) = self.callees.get(&name) {
            self.report(Mistake::NameOfAlgorithm { name, defined: self.definition(callee) }, span);
        }
    }

    pub(super) fn definition(&self, callee: Callee) -> Option<Span> {
        match callee {
            Callee::Algorithm(id) => Some(self.tree.algorithm(id).span),
            Callee::Builtin(_) => None,
        }
    }
}
