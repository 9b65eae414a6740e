//! What a name means at a place in the program.

use std::collections::HashMap;

use super::Lowerer;
use super::guesses::Expecting;
use super::places::STRING_LENGTH;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::base::spelling;
use crate::language::sema::ir::{
    AlgorithmId, Callee, FrameLayout, Home, TABLE_SLOTS, Variable, VariableId,
};
use crate::language::syntax::Repair;
use crate::language::syntax::ast::Name;
use crate::language::types::Type;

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

/// Only a course's checker has a teacher; every other program is all its pupil's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Pupil,
    Teacher,
}

/// The names that all of one author's text sees.
#[derive(Default)]
pub(super) struct Namespace {
    pub callees: HashMap<String, Callee>,
    /// The other author's globals.
    pub borrowed_variables: HashMap<String, VariableId>,
    /// The other author's algorithms, for names that have no other meaning in any spelling.
    pub last_resort: HashMap<String, Callee>,
}

/// The right name, with `не` where the written one has it.
pub(super) fn keeping_not(written: &str, right: &str) -> String {
    let mut words = right.split(' ');
    let mut mended = Vec::new();
    for word in written.split_whitespace() {
        let is_not = word.to_lowercase() == "не";
        mended.extend(if is_not { Some(word) } else { words.next() });
    }
    mended.extend(words);
    mended.join(" ")
}

impl Lowerer<'_> {
    pub(super) fn names(&self) -> &Namespace {
        &self.namespaces[self.author as usize]
    }

    pub(super) fn names_mut(&mut self) -> &mut Namespace {
        &mut self.namespaces[self.author as usize]
    }

    /// Notes a repair where a name was written in another case, alphabet or spelling.
    pub(super) fn respell(&mut self, name: &Name, right: &str) {
        if name.text == right {
            return;
        }
        let is_same = |text: &str| text.to_lowercase() == right.to_lowercase();
        let own = right.to_owned();
        let repair = if is_same(&name.text) {
            Repair::Case { right: own }
        } else if is_same(&spelling::russified(&name.text)) {
            Repair::LookAlike { right: own }
        } else {
            Repair::Spelling { right: own }
        };
        let mended = keeping_not(self.source.slice(name.span), right);
        self.repairs
            .push(repair.at(name.span).fixed_by(name.span, mended));
    }

    pub(super) fn variable_named(&self, name: &str) -> Option<VariableId> {
        let local = self
            .algorithm
            .as_ref()
            .and_then(|scope| scope.locals.get(name));
        let borrowed = || self.names().borrowed_variables.get(name);
        local.or(self.globals.get(name)).or_else(borrowed).copied()
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        if let Some(variable) = self.variable_named(name) {
            return Some(Meaning::Variable(variable));
        }
        let implicit = || self.implicit?.find(name).map(Callee::Builtin);
        self.names()
            .callees
            .get(name)
            .copied()
            .or_else(implicit)
            .map(Meaning::Callee)
    }

    pub(super) fn resolve(&mut self, name: &Name, expecting: Expecting) -> Option<Meaning> {
        if self.meaning(&name.text).is_none() && self.reported.contains(&name.text) {
            self.unknown_again(name);
            return None;
        }
        let Some((right, meaning)) = self.known_spelling(name) else {
            let last_resort = self.names().last_resort.get(&name.text).copied();
            if last_resort.is_none() {
                self.unknown(name, expecting);
            }
            return last_resort.map(Meaning::Callee);
        };
        self.respell(name, &right);
        if matches!(meaning, Meaning::Callee(_)) && !self.names().callees.contains_key(&right) {
            self.use_implicit_actor(name);
        }
        Some(meaning)
    }

    /// The name as written, or else in the first repaired spelling that means something.
    fn known_spelling(&self, name: &Name) -> Option<(String, Meaning)> {
        let known = |text: String| self.meaning(&text).map(|meaning| (text, meaning));
        if let Some(exact) = known(name.text.clone()) {
            return Some(exact);
        }
        let russian = spelling::russified(&name.text);
        let mut spellings = vec![russian.clone()];

        // Only an actor's commands may be written in any case.
        let lower = russian.to_lowercase();
        if self.dialect.implicit.find(&lower).is_some() {
            spellings.push(lower);
        }
        spellings.extend(self.meant_command(&name.text).map(str::to_owned));
        // Word capitalises the first letter of a line, and a lone Latin `i` anywhere.
        let before = self.source.line_around(name.span).before().until(name.span);
        let starts_line = !self.source.slice(before).contains(char::is_alphabetic);
        if self.has_capital_keywords && (starts_line || name.text == "I") {
            spellings.push(spelling::with_small_initial(&russian));
        }
        spellings.into_iter().find_map(known)
    }

    /// Notes a declared name that KuMir keeps for itself.
    pub(super) fn note_reserved(&mut self, name: &Name) {
        if name.text.split(' ').any(|word| word == STRING_LENGTH) {
            self.repairs.push(Repair::LengthAsName.at(name.span));
        }
    }

    fn frame(&mut self) -> &mut FrameLayout {
        match &self.algorithm {
            Some(scope) => &mut self.tree.algorithms[scope.id.0].frame,
            None => &mut self.tree.globals,
        }
    }

    pub(super) fn home(&self) -> Home {
        if self.algorithm.is_some() {
            Home::Local
        } else {
            Home::Global
        }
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
            is_lent: false,
            span: name.span,
        });
        id
    }

    pub(super) fn own_names(&mut self) -> &mut HashMap<String, VariableId> {
        self.algorithm
            .as_mut()
            .map_or(&mut self.globals, |scope| &mut scope.locals)
    }

    /// Makes a variable's name visible from here on.
    pub(super) fn introduce(&mut self, id: VariableId) {
        let Variable { name, span, .. } = self.tree.variable(id);
        let name = name.clone();
        let span = *span;
        if let Some(first) = self.own_names().insert(name.clone(), id) {
            let slip = Diagnostic::new(E21, format!("имя {} уже объявлено", quote(name)))
                .here("второй раз")
                .aside(self.tree.variable(first).span, "первый раз")
                .hint("уберите повтор или выберите другое имя");
            self.errors.push(slip.at(span));
        } else if let Some(&callee) = self.names().callees.get(&name) {
            self.errors.push(self.taken_name(&name, callee, span));
        }
    }

    pub(super) fn taken_name(&self, name: &str, owner: Callee, span: Span) -> Diagnostic {
        let taken = |by| Diagnostic::new(E21, format!("имя {} занято {by}", quote(name)));
        let slip = match owner {
            Callee::Algorithm(id) => {
                taken("алгоритмом").aside(self.tree.algorithm(id).span, "вот он")
            }
            Callee::Builtin(_) => taken("встроенным алгоритмом"),
        };
        slip.hint("выберите другое имя").at(span)
    }
}
