//! Statements, as ops.

use super::expressions::question_of;
use super::{Action, LoopKind, Op, Writer, is_command};
use crate::base::source::Span;
use crate::language::sema::ir::{
    Expr, Loop, LoopHead, Node, Place, Printed, Statement, StatementKind,
};
use crate::language::sema::uses::{self, Usage};
use crate::teaching::task::proof::Feature;

/// The numbers that a counted loop keeps on the stack.
const COUNTS: usize = 3;

fn is_sure_step(step: &Expr) -> bool {
    match &step.node {
        Node::Constant(word) => word.int() != 0,
        Node::Negate(operand) => is_sure_step(operand),
        _ => false,
    }
}

impl Writer<'_> {
    pub(super) fn block(&mut self, block: &[Statement]) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Clear(variable) => {
                self.add(Op::Clear(*variable), span);
            }
            StatementKind::Assign { place, value } => {
                self.value(value);
                self.store(place);
            }
            StatementKind::Call(call) => {
                if self.call(call) {
                    self.add(Op::Pop, span);
                }
            }
            StatementKind::Output { file: None, items } => {
                for item in items {
                    self.printed(item);
                }
            }
            StatementKind::Assert(assertion) => self.assertion(assertion),
            StatementKind::Branch {
                arms, otherwise, ..
            } => {
                let mut ends = Vec::new();
                for arm in arms {
                    self.value(&arm.condition);
                    let skip = self.add(Op::JumpUnless(0), span);
                    self.block(&arm.body);
                    ends.push(self.add(Op::Jump(0), span));
                    self.land([skip]);
                }
                if let Some(otherwise) = otherwise {
                    self.block(&otherwise.body);
                }
                self.land(ends);
            }
            StatementKind::Loop(repeated) => self.repetition(repeated, span),
            StatementKind::Exit => {
                self.watch(self.scope.watched_loop.map(Action::Leave), span);
                let jump = self.add(Op::Jump(0), span);
                self.scope.exits.push(jump);
            }
            StatementKind::Pause => {}
            StatementKind::Stop => {
                self.add(Op::Act(Action::Finish), span);
            }
            StatementKind::CreateTable { .. } => self.refuse(Feature::Tables, span),
            StatementKind::Splice { .. } => self.refuse(Feature::Texts, span),
            StatementKind::Input { .. } => self.refuse(Feature::Input, span),
            StatementKind::Output { .. } => self.refuse(Feature::Other, span),
        }
    }

    fn store(&mut self, place: &Place) {
        if !place.indices.is_empty() {
            self.refuse(Feature::Tables, place.span);
        }
        self.add(Op::Store(place.variable), place.span);
    }

    /// The output is not judged, but working out a value may fail or move the Robot.
    fn printed(&mut self, item: &Printed) {
        let span = item.value.span;
        if item.width.is_some() || item.decimals.is_some() {
            self.refuse(Feature::Other, span);
        }
        if !matches!(item.value.node, Node::Constant(_) | Node::Text(_)) {
            self.value(&item.value);
            self.add(Op::Pop, span);
        }
    }

    fn watch(&mut self, action: Option<Action>, span: Span) {
        if let Some(action) = action {
            self.add(Op::Act(action), span);
        }
    }

    fn kind_of(&self, repeated: &Loop) -> LoopKind {
        let condition = match &repeated.head {
            LoopHead::Times(_) => return LoopKind::Counted,
            LoopHead::For { step, .. } if step.as_deref().is_none_or(is_sure_step) => {
                return LoopKind::Counted;
            }
            LoopHead::While(condition) => Some(condition),
            LoopHead::Plain | LoopHead::For { .. } => None,
        };
        let mut asked = Vec::new();
        for condition in condition.into_iter().chain(&repeated.until) {
            condition.uses(&mut asked);
        }
        let may_command = |used: Usage| match used {
            Usage::Algorithm(id) => self.commands[id.0],
            _ => is_command(used),
        };
        if asked.into_iter().any(may_command)
            || !uses::of_block(&repeated.body).into_iter().any(may_command)
        {
            return LoopKind::Unwatched;
        }
        LoopKind::Watched(match (&repeated.head, &repeated.until) {
            (LoopHead::While(condition), None) => question_of(condition),
            (LoopHead::Plain, Some(until)) => {
                question_of(until).map(|(question, answer)| (question, !answer))
            }
            _ => None,
        })
    }

    fn repetition(&mut self, repeated: &Loop, span: Span) {
        let kind = self.kind_of(repeated);
        let number = self.code.loops.len() as u32;
        let watched = matches!(kind, LoopKind::Watched(_)).then_some(number);
        self.code.loops.push((span, kind));

        let has_counts = self.counts(&repeated.head, span);
        let top = self.code.ops.len();
        let done = self.head(&repeated.head, span);
        self.watch(watched.map(Action::Begin), span);
        let exits = self.scope(&repeated.body, watched);
        self.watch(watched.map(Action::End), span);
        match &repeated.until {
            Some(until) => {
                self.value(until);
                self.add(Op::JumpUnless(top), span)
            }
            None => self.add(Op::Jump(top), span),
        };
        self.land(exits.into_iter().chain(done));
        for _ in (0..COUNTS).filter(|_| has_counts) {
            self.add(Op::Pop, span);
        }
    }

    /// Pushes what `Op::Count` needs, and says whether the loop has that.
    fn counts(&mut self, head: &LoopHead, span: Span) -> bool {
        let counts: [_; COUNTS] = match head {
            LoopHead::Plain | LoopHead::While(_) => return false,
            LoopHead::Times(count) => [None, Some(count), None],
            LoopHead::For { from, to, step, .. } => [Some(from), Some(to), step.as_deref()],
        };
        for count in counts {
            match count {
                Some(count) => self.value(count),
                None => {
                    self.add(Op::Push(1), span);
                }
            }
        }
        true
    }

    /// What comes before each pass. Gives its jump out of the loop.
    fn head(&mut self, head: &LoopHead, span: Span) -> Option<usize> {
        match head {
            LoopHead::Plain => None,
            LoopHead::While(condition) => {
                self.value(condition);
                Some(self.add(Op::JumpUnless(0), span))
            }
            LoopHead::Times(_) => {
                let done = self.add(Op::Count(0), span);
                self.add(Op::Pop, span);
                Some(done)
            }
            LoopHead::For { counter, .. } => {
                let done = self.add(Op::Count(0), span);
                self.store(counter);
                Some(done)
            }
        }
    }
}
