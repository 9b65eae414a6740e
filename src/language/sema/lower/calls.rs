//! Calls and their arguments.

use super::Lowerer;
use super::guesses::Expecting;
use super::places::{Target, subscripted};
use super::scope::{Author, Meaning};
use crate::base::diagnostic::Code::*;
use crate::base::diagnostic::{Diagnostic, ToDiagnostic};
use crate::base::russian::{clip, count, quote};
use crate::base::source::Span;
use crate::language::sema::ir::{Argument, Call, Callee, Expr, Node};
use crate::language::syntax::ast::ExprKind;
use crate::language::syntax::markers::HIDDEN_LINE;
use crate::language::syntax::{Repair, ast};
use crate::language::types::{Mode, Type};

/// What a parameter takes.
#[derive(Clone, Copy)]
struct ParameterType {
    mode: Mode,
    kind: Type,
    dimensions: usize,
}

fn type_name(kind: Type, dimensions: usize) -> String {
    match dimensions {
        0 => kind.to_string(),
        _ => format!("{kind} таб [{}]", vec![":"; dimensions].join(", ")),
    }
}

impl Lowerer<'_> {
    fn parameter_types(&self, callee: Callee) -> Vec<ParameterType> {
        match callee {
            Callee::Builtin(builtin) => builtin
                .parameters
                .iter()
                .enumerate()
                .map(|(index, &(mode, kind))| ParameterType {
                    mode,
                    kind,
                    dimensions: builtin.takes_table(index).into(),
                })
                .collect(),
            Callee::Algorithm(id) => {
                let parameters = self
                    .tree
                    .algorithm(id)
                    .parameters
                    .iter()
                    .map(|p| (p.mode, self.tree.variable(p.variable)));
                parameters
                    .map(|(mode, variable)| ParameterType {
                        mode,
                        kind: variable.kind,
                        dimensions: variable.dimensions,
                    })
                    .collect()
            }
        }
    }

    pub(super) fn result_of(&self, callee: Callee) -> Option<Type> {
        match callee {
            Callee::Builtin(builtin) => builtin.result,
            Callee::Algorithm(id) => self
                .tree
                .algorithm(id)
                .result
                .map(|result| self.tree.variable(result).kind),
        }
    }

    /// A hint that names the parameters.
    fn how_to_call(&self, callee: Callee) -> String {
        match callee {
            Callee::Algorithm(id) => {
                let header = self.source.slice(self.tree.algorithm(id).span);
                format!("заголовок алгоритма: {}", clip(header, 120))
            }
            Callee::Builtin(builtin) => format!("пишите по образцу: {}", builtin.call_form()),
        }
    }

    pub(super) fn names_a_file(&self, expr: &ast::Expr) -> bool {
        let kind = match &subscripted(expr).0.kind {
            ExprKind::Result => self
                .algorithm
                .as_ref()
                .and_then(|scope| self.result_of(Callee::Algorithm(scope.id))),
            ExprKind::Name { name, .. } => {
                self.meaning(&name.text).and_then(|meaning| match meaning {
                    Meaning::Variable(variable) => Some(self.tree.variable(variable).kind),
                    Meaning::Callee(callee) => self.result_of(callee),
                })
            }
            _ => None,
        };
        kind == Some(Type::File)
    }

    /// An expression that stands as a whole command.
    pub(super) fn command(&mut self, command: &ast::Expr) -> Option<Call> {
        if let Some(slip) = self.equals_for_assign(command) {
            return self.refuse(slip);
        }
        if let Some(numbered) = self.numbered(command) {
            return self.numbered_call(numbered, command.span);
        }
        let kind = match &command.kind {
            ExprKind::Name {
                name, negations: 0, ..
            } => match self.resolve(name, Expecting::Command)? {
                Meaning::Callee(callee) if self.result_of(callee).is_none() => {
                    return self.call(callee, command);
                }
                Meaning::Callee(callee) => self.result_of(callee),
                Meaning::Variable(_) => None,
            },
            _ => Some(self.expression_for(command, Expecting::Command)?.kind),
        };
        let slip = if kind == Some(Type::Bool) {
            self.question_as_command(command.span)
        } else {
            self.value_as_command(command.span)
        };
        self.refuse(slip)
    }

    pub(super) fn function_call(&mut self, callee: Callee, written: &ast::Expr) -> Option<Expr> {
        let Some(kind) = self.result_of(callee) else {
            return self.refuse(self.command_as_value(callee, written.span));
        };
        let call = self.call(callee, written)?;
        let node = match callee {
            Callee::Builtin(builtin) if let Some(value) = builtin.value() => Node::Constant(value),
            _ => Node::Call(call),
        };
        Some(Expr {
            node,
            kind,
            span: written.span,
        })
    }

    fn call(&mut self, callee: Callee, written: &ast::Expr) -> Option<Call> {
        let ExprKind::Name {
            name, arguments, ..
        } = &written.kind
        else {
            return None;
        };
        let span = written.span;
        let parameter_types = self.parameter_types(callee);
        self.check_access(callee, name)?;
        let given = arguments.as_deref().unwrap_or_default();
        if parameter_types.is_empty() && !given.is_empty() {
            return self.refuse(self.needless_values(&name.text, given, span));
        }
        let may_be_short = matches!(callee, Callee::Builtin(builtin) if builtin.has_optional_last);
        let is_short = may_be_short && given.len() + 1 == parameter_types.len();
        if given.len() != parameter_types.len() && !is_short {
            let values = count(parameter_types.len(), ["значение", "значения", "значений"]);
            let name = quote(&name.text);
            let message = format!("алгоритму {name} нужно {values} в круглых скобках");
            let slip = match given.len() {
                0 => Diagnostic::new(E26, message).here("не дано ни одного"),
                given => Diagnostic::new(E26, message).here(format!("а дано {given}")),
            };
            return self.refuse(slip.hint(self.how_to_call(callee)).at(span));
        }
        if arguments.is_some() && given.is_empty() {
            let brackets = Span::new(name.span.end(), span.end());
            self.repairs
                .push(Repair::EmptyBrackets.at(brackets).fixed_by(brackets, ""));
        }
        let arguments = self.each(
            given.iter().zip(parameter_types),
            |this, (argument, expected)| this.argument(argument, expected, callee),
        )?;
        Some(Call {
            callee,
            arguments,
            span,
        })
    }

    /// Refuses a pupil the checker's algorithms, and notes a call of another module's private one.
    fn check_access(&mut self, callee: Callee, name: &ast::Name) -> Option<()> {
        let is_checkers = match callee {
            Callee::Builtin(builtin) => builtin.is_for_checkers(),
            Callee::Algorithm(_) => name.text.starts_with('@') && self.template.is_some(),
        };
        if is_checkers && self.author == Author::Pupil && !self.dialect.is_trusted {
            let message = format!("{} — команда для проверяющей программы", quote(&name.text));
            let hint = "в решении пользуются только командами и вопросами самого исполнителя";
            return self.refuse(Diagnostic::new(E37, message).hint(hint).at(name.span));
        }
        // An actor's `@@` probes are open to any trusted text.
        let is_actors = matches!(callee, Callee::Builtin(builtin) if builtin.is_actors());
        if is_checkers
            && is_actors
            && !name.text.starts_with("@@")
            && !self.is_teachers_part(name.span)
        {
            self.repairs.push(Repair::CheckersCall.at(name.span));
        }
        if let Callee::Algorithm(id) = callee
            && name.text.starts_with('_')
            && self.unit_of_algorithm[id.0] != self.unit
        {
            self.repairs
                .push(Repair::PrivateAlgorithm(name.text.clone()).at(name.span));
        }
        Some(())
    }

    fn is_teachers_part(&self, place: Span) -> bool {
        let algorithm = self
            .algorithm
            .as_ref()
            .map(|scope| self.tree.algorithm(scope.id));
        self.author == Author::Teacher
            || algorithm.is_some_and(|algorithm| algorithm.name.starts_with('@'))
            || self.hidden_part().is_some_and(|start| start < place)
            || self
                .source
                .slice(self.source.line_around(place))
                .contains(HIDDEN_LINE)
    }

    fn argument(
        &mut self,
        written: &ast::Expr,
        expected: ParameterType,
        callee: Callee,
    ) -> Option<Argument> {
        let table = match &written.kind {
            ExprKind::Name {
                name,
                negations: 0,
                arguments: None,
            } => self.variable_named(&name.text),
            _ => None,
        };
        let (argument, kind, dimensions) =
            match table.filter(|&table| self.tree.variable(table).dimensions > 0) {
                Some(table) => {
                    if expected.mode != Mode::In {
                        self.writable(written)?;
                    }
                    let declared = self.tree.variable(table);
                    let widens = expected.mode == Mode::In
                        && declared.kind.common(expected.kind) == Some(expected.kind);
                    let kind = if widens { expected.kind } else { declared.kind };
                    (
                        Argument::Table {
                            table,
                            mode: expected.mode,
                        },
                        kind,
                        declared.dimensions,
                    )
                }
                None if expected.mode == Mode::In || expected.dimensions > 0 => {
                    let expecting = match (expected.kind, expected.dimensions) {
                        (Type::Colour, 0) => Expecting::Colour,
                        (Type::Text, 0) => Expecting::Text,
                        _ => Expecting::Value,
                    };
                    let value = self.expression_for(written, expecting)?;
                    let kind = if value.fits(expected.kind) {
                        expected.kind
                    } else {
                        value.kind
                    };
                    let value = value.widened(kind);
                    (Argument::Value(value), kind, 0)
                }
                None => {
                    let is_named = matches!(
                        subscripted(written).0.kind,
                        ExprKind::Name { .. } | ExprKind::Result
                    );
                    let Some(Target { place, part: None }) =
                        self.optional(is_named.then_some(written), Self::target)?
                    else {
                        let message = "здесь нужно имя величины: алгоритм запишет в неё результат";
                        return self.refuse(self.bad_argument(message, callee).at(written.span));
                    };
                    if !place.indices.is_empty() {
                        self.repairs
                            .push(Repair::ElementByReference.at(written.span));
                    }
                    let variable = &mut self.tree.variables[place.variable.0];
                    variable.is_lent = true;
                    (Argument::Reference(place), variable.kind, 0)
                }
            };
        if (kind, dimensions) == (expected.kind, expected.dimensions) {
            return Some(argument);
        }
        let is_quoted_colour = (expected.kind, kind) == (Type::Colour, Type::Text);
        let expected = type_name(expected.kind, expected.dimensions);
        let found = type_name(kind, dimensions);
        let mut slip =
            self.bad_argument(&format!("здесь нужно значение типа «{expected}»"), callee);
        if is_quoted_colour {
            slip = slip.hint("цвет пишут без кавычек, например: красный");
        }
        self.refuse(slip.here(format!("а это «{found}»")).at(written.span))
    }

    fn bad_argument(&self, message: &str, callee: Callee) -> Diagnostic {
        Diagnostic::new(E27, message).hint(self.how_to_call(callee))
    }
}
