//! Commands whose names end in a number that the setup gives, such as `вперед 3`.

use super::Lowerer;
use super::scope::Meaning;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::russian::quote;
use crate::base::source::Span;
use crate::language::library::{Builtin, BuiltinModule};
use crate::language::sema::ir::{Argument, Call, Callee, Expr, Node};
use crate::language::syntax::ast::{self, ExprKind, Name};
use crate::language::types::Type;

/// A command that starts as one of those does.
pub(super) struct Numbered<'a> {
    actor: &'static BuiltinModule,
    builtin: &'static Builtin,
    name: &'a Name,
    /// Absent where anything but a bare number follows.
    number: Option<i32>,
}

impl Lowerer<'_> {
    pub(super) fn numbered<'a>(&self, command: &'a ast::Expr) -> Option<Numbered<'a>> {
        let ExprKind::Name {
            name,
            arguments,
            negations: 0,
            ..
        } = &command.kind
        else {
            return None;
        };
        let mut actors = self.tree.actors.iter().copied();
        let actor = actors.find(|actor| actor.has_numbered())?;
        match self.meaning(&name.text) {
            Some(Meaning::Callee(Callee::Builtin(builtin))) if builtin.is_numbered => {}
            Some(_) => return None,
            None => {}
        }
        let (stem, rest) = name.text.rsplit_once(' ').unwrap_or((&name.text, ""));
        Some(Numbered {
            actor,
            builtin: actor.find_meant(&format!("{stem} N"))?,
            name,
            number: rest.parse().ok().filter(|_| arguments.is_none()),
        })
    }

    /// The actor that has such a command, for a program that uses none.
    pub(super) fn numbered_owner(&self, name: &Name) -> Option<&'static BuiltinModule> {
        let (stem, number) = name.text.rsplit_once(' ')?;
        if !self.tree.actors.is_empty() || number.parse::<i32>().is_err() {
            return None;
        }
        let command = format!("{stem} N");
        let mut actors = self.dialect.actors.iter().copied();
        actors.find(|actor| actor.find_meant(&command).is_some())
    }

    pub(super) fn numbered_call(&mut self, numbered: Numbered, span: Span) -> Option<Call> {
        let Numbered {
            actor,
            builtin,
            name,
            number,
        } = numbered;
        let names = self.dialect.numbered_names;
        let is_known = |&number: &i32| names.number_in(builtin).is_none_or(|own| own == number);
        let Some(number) = number.filter(is_known) else {
            let commands = actor.builtins.iter().filter(|builtin| builtin.is_numbered);
            let known = Vec::from_iter(commands.map(|command| quote(names.name_of(command))));
            let message = format!(
                "у исполнителя {} нет команды {}, есть {}",
                actor.name,
                quote(self.text(span)),
                known.join(" и ")
            );
            let slip = Diagnostic::new(Code::E20, message)
                .hint("число здесь — часть имени команды, и задаёт его обстановка");
            return self.refuse(slip.at(span));
        };
        self.respell(name, &format!("{} {number}", builtin.stem()));
        let digits = self
            .source
            .slice(name.span)
            .rsplit(char::is_whitespace)
            .next()?;
        let argument = Expr {
            node: Node::Constant(number.into()),
            kind: Type::Int,
            span: self.source.span_of(digits),
        };
        Some(Call {
            callee: Callee::Builtin(builtin),
            arguments: vec![Argument::Value(argument)],
            span,
        })
    }
}
