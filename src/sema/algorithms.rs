//! The program as a whole: modules, introductions and algorithms.

use std::collections::HashMap;

use super::Lowerer;
use super::ir::{self, AlgorithmId, Callee, Home, Parameter};
use super::scope::AlgorithmScope;
use crate::diagnostic::{Mistake, Problem, Repair, Slip};
use crate::library;
use crate::source::Span;
use crate::syntax::ast::{self, Item, Name, StatementKind};

/// In a course's template, the teacher's part starts here and may have an introduction of its own.
const HIDDEN_PART: &str = "|#%%";

fn algorithms(items: &[Item]) -> impl Iterator<Item = &ast::Algorithm> {
    items.iter().filter_map(|item| {
        if let Item::Algorithm(algorithm) = item { Some(&**algorithm) } else { None }
    })
}

impl Lowerer<'_> {
    pub(super) fn program(&mut self, items: &[Item]) {
        let modules: Vec<_> = items
            .iter()
            .filter_map(|item| if let Item::Module(module) = item { Some(module) } else { None })
            .collect();
        let names: Vec<_> =
            modules.iter().filter_map(|module| Some(module.name.as_ref()?.text.as_str())).collect();
        let units: Vec<_> =
            modules.iter().map(|module| module.items.as_slice()).chain([items]).collect();
        library::STANDARD.into_iter().for_each(|table| self.bring_in(table));
        for item in units.iter().copied().flatten() {
            if let Item::Use(name) = item {
                self.use_actor(name, &names);
            }
        }
        for module in modules {
            if let (Some(name), Some(end)) = (&module.name, &module.end_name)
                && name.text != end.text
            {
                self.report(Mistake::ModuleEndName(name.text.clone()), end.span);
            }
        }
        let main = algorithms(items).next().map(|main| main.span);
        for algorithm in units.iter().flat_map(|unit| algorithms(unit)) {
            self.announce(algorithm, main == Some(algorithm.span));
        }
        let mut ids = (0..).map(AlgorithmId);
        for unit in units {
            self.globals.clear();
            self.introduction(unit);
            algorithms(unit).zip(&mut ids).for_each(|(algorithm, id)| self.define(algorithm, id));
        }
    }

    /// Makes an algorithm callable before any body is read.
    fn announce(&mut self, algorithm: &ast::Algorithm, is_main: bool) {
        let (id, span) = (AlgorithmId(self.tree.algorithms.len()), algorithm.span);
        self.tree.algorithms.push(ir::Algorithm { span, end: algorithm.end, ..Default::default() });
        self.tree.main = self.tree.main.or(is_main.then_some(id));
        let Some(header) = &algorithm.header else { return };
        self.algorithm = Some(AlgorithmScope { id, locals: HashMap::new(), broken: false });
        for declarator in &header.parameters {
            let home = Home::Parameter(declarator.mode);
            let variable = self.allocate(
                declarator.name.clone(),
                declarator.kind,
                declarator.bounds.len(),
                home,
            );
            self.tree.algorithms[id.0].parameters.push(Parameter {
                variable,
                mode: declarator.mode,
                bounds: Vec::new(),
            });
        }
        let result = header
            .result
            .map(|kind| self.allocate(Name { text: "знач".into(), span }, kind, 0, Home::Local));
        self.tree.algorithms[id.0].result = result;
        self.algorithm = None;
        self.repairs
            .extend(header.empty_brackets.map(|at| Repair::EmptyBrackets.at(at).fixed_by(at, "")));
        let Some(Name { text: name, span: at }) = header.name.clone() else {
            if !is_main || !header.parameters.is_empty() {
                self.report(Mistake::Nameless, span);
            }
            return;
        };
        self.tree.algorithms[id.0].name.clone_from(&name);
        match self.callees.get(&name) {
            Some(&other) => {
                self.report(Mistake::NameOfAlgorithm { name, defined: self.definition(other) }, at)
            }
            None => drop(self.callees.insert(name, Callee::Algorithm(id))),
        }
    }

    fn introduction(&mut self, unit: &[Item]) {
        let hidden = self
            .comments
            .iter()
            .copied()
            .find(|&comment| self.source.slice(comment).starts_with(HIDDEN_PART));
        let has_algorithms = !self.tree.algorithms.is_empty()
            || unit.iter().any(|item| matches!(item, Item::Module(_)));
        let (mut last_algorithm, mut just_refused, mut wrapped) = (None, false, false);
        let mut first = None;
        for item in unit {
            let is_late = |span: Span| {
                last_algorithm
                    .is_some_and(|last| hidden.is_none_or(|hidden| !(last..span).contains(&hidden)))
            };
            match item {
                Item::Algorithm(algorithm) => {
                    (last_algorithm, just_refused) = (Some(algorithm.span), false)
                }
                Item::Use(name) if is_late(name.span) => self.report(Slip::UseMisplaced, name.span),
                Item::Statement(statement) => {
                    let first = *first.get_or_insert(statement.span.before());
                    let is_compound = matches!(
                        statement.kind,
                        StatementKind::Branch { .. }
                            | StatementKind::Loop { .. }
                            | StatementKind::Exit
                    );
                    let is_broken = matches!(statement.kind, StatementKind::Invalid);
                    if is_late(statement.span) || (is_compound && has_algorithms) {
                        if !std::mem::replace(&mut just_refused, true) && !is_broken {
                            self.report(Slip::OutsideAlgorithm, statement.span);
                        }
                    } else if is_compound && !std::mem::replace(&mut wrapped, true) {
                        let end = Span::new(self.source.text().len(), 0);
                        let closer =
                            if self.source.text().ends_with('\n') { "кон" } else { "\nкон" };
                        self.repairs.push(
                            Repair::NoHeader
                                .at(statement.span)
                                .fixed_by(first, "алг\nнач\n")
                                .fixed_by(end, closer),
                        );
                    }
                    let mut block = std::mem::take(&mut self.tree.introduction);
                    self.statement(statement, &mut block);
                    self.tree.introduction = block;
                }
                Item::Use(_) | Item::Module(_) => {}
            }
        }
    }

    fn define(&mut self, algorithm: &ast::Algorithm, id: AlgorithmId) {
        self.algorithm =
            Some(AlgorithmScope { id, locals: HashMap::new(), broken: algorithm.header.is_none() });
        let declarators = algorithm.header.iter().flat_map(|header| &header.parameters).enumerate();
        // A table's bounds may name any simple parameter, also a later one.
        let (tables, simple): (Vec<_>, Vec<_>) =
            declarators.partition(|(_, declarator)| declarator.table);
        for (index, declarator) in simple.into_iter().chain(tables) {
            let bounds = self.bounds(declarator).unwrap_or_default();
            let parameter = &mut self.tree.algorithms[id.0].parameters[index];
            parameter.bounds = bounds;
            let variable = parameter.variable;
            self.introduce_checked(declarator, variable);
        }
        for contract in &algorithm.contracts {
            let assertion = self.assertion(&contract.conditions, contract.span);
            let lowered = &mut self.tree.algorithms[id.0];
            let list = if contract.is_goal { &mut lowered.goal } else { &mut lowered.given };
            list.extend(assertion);
        }
        self.tree.algorithms[id.0].body = self.block(&algorithm.body);
        self.algorithm = None;
    }
}
