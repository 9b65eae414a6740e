//! How the values and answers of a watched run get to its observer.
//!
//! An expression that may be worked out twice gets a [`Preview`], and its node stays as it is in
//! any run. Any other is wrapped in a node that reports it.

use super::scalars::Boxed;
use super::{Builder, Parent, Scalar};
use crate::base::source::Span;
use crate::language::eval::machine::Machine;
use crate::language::eval::watch::{Preview, Step};
use crate::language::library::Implementation;
use crate::language::sema::ir::{Callee, Expr, Node};
use crate::language::types::Type;

/// Whether working it out changes nothing, not even the count of work on strings.
fn is_repeatable(expr: &Expr) -> bool {
    let is_pure = match &expr.node {
        Node::Keep(..) => false,
        Node::Call(call) => match call.callee {
            Callee::Algorithm(_) => false,
            Callee::Builtin(builtin) => !matches!(
                builtin.body,
                Implementation::Action(_) | Implementation::General(_)
            ),
        },
        _ => true,
    };
    is_pure && expr.kind != Type::Text && expr.operands().into_iter().all(is_repeatable)
}

impl Builder<'_> {
    /// Whether its own node must tell the observer of it.
    pub(super) fn reports_itself(&self, expr: &Expr) -> bool {
        self.is_watched() && !is_repeatable(expr)
    }

    fn has_preview(&self, expr: &Expr) -> bool {
        self.is_watched() && is_repeatable(expr)
    }

    pub(super) fn assignment_step(&mut self, value: &Expr, span: Span) -> Step {
        let preview = self
            .has_preview(value)
            .then(|| Box::new(Preview::Value(self.node(value), value.kind)));
        Step { span, preview }
    }

    pub(super) fn condition_step(&mut self, condition: &Expr, span: Span) -> Step {
        let preview = self
            .has_preview(condition)
            .then(|| Box::new(Preview::Answer(self.condition(condition, Boxed))));
        Step { span, preview }
    }

    pub(super) fn reported_value(&mut self, value: &Expr, span: Span) -> impl Scalar + use<> {
        let kind = value.kind;
        let value = self.scalar(value);
        #[inline(always)]
        move |machine: &mut Machine| {
            let word = value(machine)?;
            machine.tell_assigned(span, word, kind)?;
            Ok(word)
        }
    }

    /// The condition of a clause. Whoever asks it counts its step.
    pub(super) fn asked<P: Parent>(
        &mut self,
        condition: &Expr,
        clause: Span,
        parent: P,
    ) -> P::Built {
        if !self.reports_itself(condition) {
            return self.condition(condition, parent);
        }
        let condition = self.scalar(condition);
        parent.adopt(move |machine: &mut Machine| {
            let answer = condition(machine)?;
            machine.tell_answer(clause, answer.bool())?;
            Ok(answer)
        })
    }
}
