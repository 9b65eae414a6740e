//! Algorithms: their headers, and then their bodies.

use std::collections::HashMap;

use super::Lowerer;
use super::scope::AlgorithmScope;
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::language::sema::ir;
use crate::language::sema::ir::{AlgorithmId, Callee, Home, Parameter};
use crate::language::sema::uses::Usage;
use crate::language::syntax::ast::Name;
use crate::language::syntax::{Repair, ast};

impl Lowerer<'_> {
    /// Makes an algorithm callable before any body is read.
    pub(super) fn announce(&mut self, algorithm: &ast::Algorithm, is_main: bool) -> AlgorithmId {
        let id = AlgorithmId(self.tree.algorithms.len());
        let span = algorithm.span;
        self.tree.algorithms.push(ir::Algorithm {
            span,
            end: algorithm.end,
            ..Default::default()
        });
        if is_main {
            self.tree.main = Some(id);
        }
        let Some(header) = &algorithm.header else {
            return id;
        };

        self.allocate_parameters(header, id);
        if let Some(brackets) = header.empty_brackets {
            self.repairs
                .push(Repair::EmptyBrackets.at(brackets).fixed_by(brackets, ""));
        }
        match &header.name {
            Some(name) => self.name_algorithm(name, id),
            None if !is_main || !header.parameters.is_empty() => {
                let hint = "без имени бывает только первый алгоритм программы, если у него нет \
                            параметров";
                let slip = Diagnostic::new(E34, "этому алгоритму нужно имя").hint(hint);
                self.errors.push(slip.at(span));
            }
            None if header.result.is_some() => self.repairs.push(Repair::NamelessFunction.at(span)),
            None => {}
        }
        id
    }

    fn allocate_parameters(&mut self, header: &ast::Header, id: AlgorithmId) {
        self.algorithm = Some(AlgorithmScope {
            id,
            locals: HashMap::new(),
            broken: false,
        });
        for declarator in &header.parameters {
            let mode = declarator.mode;
            let dimensions = declarator.bounds.len();
            let name = declarator.name.clone();
            let variable = self.allocate(name, declarator.kind, dimensions, Home::Parameter(mode));
            let parameter = Parameter {
                variable,
                mode,
                bounds: Vec::new(),
            };
            self.tree.algorithms[id.0].parameters.push(parameter);
        }
        if let Some(kind) = header.result {
            let name = Name {
                text: "знач".into(),
                span: self.tree.algorithm(id).span,
            };
            self.tree.algorithms[id.0].result = Some(self.allocate(name, kind, 0, Home::Local));
        }
        self.algorithm = None;
    }

    fn name_algorithm(&mut self, name: &Name, id: AlgorithmId) {
        self.tree.algorithms[id.0].name.clone_from(&name.text);
        self.note_reserved(name);
        if let Some(&other) = self.names().callees.get(&name.text) {
            self.errors
                .push(self.taken_name(&name.text, other, name.span));
        } else {
            self.names_mut()
                .callees
                .insert(name.text.clone(), Callee::Algorithm(id));
        }
    }

    /// KuMir reads a header from left to right, so there a bound sees only earlier parameters.
    fn note_later_parameter(&mut self, table: &ast::Declarator, bounds: &[(ir::Expr, ir::Expr)]) {
        let mut uses = Vec::new();
        for (low, high) in bounds {
            low.uses(&mut uses);
            high.uses(&mut uses);
        }
        for used in uses {
            let Usage::Read(id) = used else { continue };
            let variable = self.tree.variable(id);
            if matches!(variable.home, Home::Parameter(_)) && variable.span > table.span {
                let repair = Repair::BoundFromLaterParameter(variable.name.clone());
                return self.repairs.push(repair.at(table.span));
            }
        }
    }

    pub(super) fn define(&mut self, algorithm: &ast::Algorithm, id: AlgorithmId) {
        self.algorithm = Some(AlgorithmScope {
            id,
            locals: HashMap::new(),
            broken: algorithm.header.is_none(),
        });
        let declarators = algorithm
            .header
            .iter()
            .flat_map(|header| &header.parameters)
            .enumerate();
        // A table's bounds may name any simple parameter, also a later one.
        let (tables, simple): (Vec<_>, Vec<_>) =
            declarators.partition(|(_, declarator)| declarator.table);
        for (index, declarator) in simple.into_iter().chain(tables) {
            let bounds = self.bounds(declarator).unwrap_or_default();
            self.note_later_parameter(declarator, &bounds);
            let parameter = &mut self.tree.algorithms[id.0].parameters[index];
            parameter.bounds = bounds;
            let variable = parameter.variable;
            self.introduce_checked(declarator, variable);
        }
        for contract in &algorithm.contracts {
            let assertion = self.assertion(&contract.conditions, contract.span);
            let lowered = &mut self.tree.algorithms[id.0];
            let list = if contract.is_goal {
                &mut lowered.goal
            } else {
                &mut lowered.given
            };
            list.extend(assertion);
        }
        self.tree.algorithms[id.0].body = self.block(&algorithm.body);
        self.algorithm = None;
    }
}
