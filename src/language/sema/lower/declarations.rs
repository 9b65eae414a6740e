//! Declarations of variables and tables.

use super::Lowerer;
use super::mismatches::Role;
use crate::base::diagnostic::ToDiagnostic;
use crate::base::source::Span;
use crate::language::sema::ir::{Block, Expr, Place, Statement, StatementKind, Values, VariableId};
use crate::language::syntax::ast::{Declarator, ExprKind, Unary};
use crate::language::syntax::slips::Form;
use crate::language::syntax::{Repair, ast};
use crate::language::types::Type;

/// What KuMir accepts as a starting value.
fn is_literal(value: &ast::Expr) -> bool {
    match &value.kind {
        ExprKind::Integer | ExprKind::Real | ExprKind::Bool(_) | ExprKind::Text(_) => true,
        ExprKind::Unary(Unary::Plus | Unary::Minus, number) => {
            matches!(number.kind, ExprKind::Integer | ExprKind::Real)
        }
        ExprKind::List(values) => values.iter().all(is_literal),
        _ => false,
    }
}

fn is_well_formed(declarator: &Declarator) -> bool {
    if declarator.table {
        (1..=3).contains(&declarator.bounds.len())
    } else {
        declarator.bounds.is_empty()
    }
}

impl Lowerer<'_> {
    pub(super) fn declare(&mut self, declarators: &[Declarator], span: Span, block: &mut Block) {
        self.note_repairs(declarators, span);
        for declarator in declarators {
            let bounds = self.bounds(declarator);
            let variable = self.namesake(declarator).unwrap_or_else(|| {
                let variable = self.allocate(
                    declarator.name.clone(),
                    declarator.kind,
                    declarator.bounds.len(),
                    self.home(),
                );
                self.introduce_checked(declarator, variable);
                variable
            });
            let kind = bounds.and_then(|bounds| self.initialisation(declarator, variable, bounds));
            let span = declarator
                .value
                .as_ref()
                .map_or(declarator.span, |value| declarator.span.to(value.span));
            if let Some(kind) = kind {
                block.push(Statement { kind, span });
            }
        }
    }

    pub(super) fn introduce_checked(&mut self, declarator: &Declarator, variable: VariableId) {
        self.note_reserved(&declarator.name);
        if declarator.table && declarator.kind == Type::File {
            self.repairs.push(Repair::TableOfFiles.at(declarator.span));
        }
        if is_well_formed(declarator) {
            self.introduce(variable);
        } else {
            self.reported.insert(declarator.name.text.clone());
        }
    }

    /// The same variable, declared in a branch or loop that has ended: as in `то цел а … иначе цел
    /// а`.
    fn namesake(&mut self, declarator: &Declarator) -> Option<VariableId> {
        let id = *self.own_names().get(&declarator.name.text)?;
        let earlier = self.tree.variable(id);
        let same = earlier.kind == declarator.kind && earlier.dimensions == declarator.bounds.len();
        let body = *self.nested.get(&id)?;
        (same && self.blocks.iter().all(|block| block.body != body)).then_some(id)
    }

    pub(super) fn bounds(&mut self, declarator: &Declarator) -> Option<Vec<(Expr, Expr)>> {
        if !is_well_formed(declarator) {
            return self.refuse(Form::TABLE.at(declarator.span));
        }
        self.each(&declarator.bounds, |this, (low, high)| {
            let [low, high] = [low, high].map(|bound| this.expect(bound, Type::Int, Role::Bound));
            low.zip(high)
        })
    }

    fn initialisation(
        &mut self,
        declarator: &Declarator,
        variable: VariableId,
        bounds: Vec<(Expr, Expr)>,
    ) -> Option<StatementKind> {
        let enclosing = self.blocks.last().map(|block| block.body);
        if let Some(body) = enclosing {
            self.nested.insert(variable, body);
        }
        if declarator.table {
            let values = self.optional(declarator.value.as_ref(), |this, values| {
                this.values(values, declarator.kind, bounds.len())
            })?;
            return Some(StatementKind::CreateTable {
                table: variable,
                bounds,
                values,
            });
        }
        let Some(value) = &declarator.value else {
            return enclosing.map(|_| StatementKind::Clear(variable));
        };
        let place = Place {
            variable,
            indices: Vec::new(),
            span: declarator.name.span,
        };
        Some(StatementKind::Assign {
            place,
            value: self.assigned(value, declarator.kind)?,
        })
    }

    fn values(&mut self, values: &ast::Expr, kind: Type, dimensions: usize) -> Option<Values> {
        match (&values.kind, dimensions) {
            (ExprKind::List(row), 1) => self
                .each(row, |this, value| this.assigned(value, kind))
                .map(Values::Row),
            (ExprKind::List(rows), _) => rows
                .iter()
                .map(|row| self.values(row, kind, dimensions - 1))
                .collect::<Option<_>>()
                .map(Values::Rows),
            _ => self.refuse(Form::TABLE_VALUES.at(values.span)),
        }
    }

    fn note_repairs(&mut self, declarators: &[Declarator], span: Span) {
        if let Some(outermost) = self.blocks.first().map(|block| block.statement) {
            let mut repair = Repair::NestedDeclaration.at(span);
            // Moving it up must neither hide a global nor compute a bound too early.
            let movable = |d: &Declarator| {
                let fixed = d
                    .bounds
                    .iter()
                    .all(|(low, high)| is_literal(low) && is_literal(high));
                let hides = self.algorithm.is_some() && self.globals.contains_key(&d.name.text);
                fixed && !(d.table && d.value.is_some()) && !hides
            };
            if declarators.iter().all(movable) {
                let new: Vec<_> = declarators
                    .iter()
                    .filter(|d| self.namesake(d).is_none())
                    .collect();
                let moved: String = new
                    .into_iter()
                    .map(|d| self.bare_declaration(d) + "\n")
                    .collect();
                let assignments: Vec<_> = declarators
                    .iter()
                    .filter_map(|d| self.assignment(d))
                    .collect();
                repair = repair
                    .fixed_by(outermost.before(), moved)
                    .fixed_by(span, assignments.join("; "));
            }
            self.repairs.push(repair);
        } else if declarators
            .iter()
            .any(|declarator| self.namesake(declarator).is_some())
        {
            self.repairs.push(Repair::NestedDeclaration.at(span));
        }
        let computed = |d: &&Declarator| d.value.as_ref().is_some_and(|value| !is_literal(value));
        let Some(value) = declarators
            .iter()
            .find(computed)
            .and_then(|first| first.value.as_ref())
        else {
            return;
        };
        let mut repair = Repair::ComputedStart.at(value.span);
        if declarators.iter().all(|d| !(d.table && d.value.is_some())) {
            let apart = declarators
                .iter()
                .flat_map(|d| [Some(self.bare_declaration(d)), self.assignment(d)]);
            repair = repair.fixed_by(span, apart.flatten().collect::<Vec<_>>().join("; "));
        }
        self.repairs.push(repair);
    }

    fn bare_declaration(&self, declarator: &Declarator) -> String {
        format!(
            "{}{} {}",
            declarator.kind,
            if declarator.table { " таб" } else { "" },
            self.source.slice(declarator.span)
        )
    }

    fn assignment(&self, declarator: &Declarator) -> Option<String> {
        Some(format!(
            "{} := {}",
            declarator.name.text,
            self.source.slice(declarator.value.as_ref()?.span)
        ))
    }
}
