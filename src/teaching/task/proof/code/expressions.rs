//! Expressions and calls, as ops.

use super::{Action, Op, Question, Writer};
use crate::actors::robot::{ROBOT, RobotCommand, side_asked};
use crate::language::library::{Builtin, Implementation, Intrinsic};
use crate::language::sema::ir::{Argument, Arithmetic, Call, Callee, Expr, Node};
use crate::language::types::{Mode, Type};
use crate::teaching::task::proof::Feature;

/// Other actors have commands of the same names.
fn is_robots(builtin: &Builtin) -> bool {
    let own = ROBOT.find(builtin.name);
    own.is_some_and(|own| std::ptr::eq(own, builtin))
}

fn command(builtin: &Builtin) -> Option<Action> {
    let is_this = |command: &RobotCommand| command.name() == builtin.name && is_robots(builtin);
    Some(match RobotCommand::ALL.into_iter().find(is_this)? {
        RobotCommand::Go(direction) => Action::Go(direction),
        RobotCommand::Paint => Action::Paint,
    })
}

/// The question that a sensor asks, and the answer at which it says `да`.
fn sensor(builtin: &Builtin) -> Option<(Question, bool)> {
    let wall = side_asked(builtin.name).map(Question::Wall);
    let asked = match builtin.name.rsplit_once(' ')?.1 {
        "стена" => (wall?, true),
        "свободно" => (wall?, false),
        "закрашена" => (Question::Paint, true),
        "чистая" => (Question::Paint, false),
        _ => return None,
    };
    is_robots(builtin).then_some(asked)
}

/// The same for a condition that is one sensor.
pub fn question_of(condition: &Expr) -> Option<(Question, bool)> {
    match &condition.node {
        Node::Not(operand) => question_of(operand).map(|(question, answer)| (question, !answer)),
        Node::Call(Call {
            callee: Callee::Builtin(builtin),
            ..
        }) => sensor(builtin),
        _ => None,
    }
}

impl Writer<'_> {
    /// Leaves the value on the stack.
    pub(super) fn value(&mut self, expr: &Expr) {
        let span = expr.span;
        match expr.kind {
            Type::Int | Type::Bool => {}
            Type::Real => return self.refuse(Feature::Reals, span),
            Type::Char | Type::Text => return self.refuse(Feature::Texts, span),
            _ => return self.refuse(Feature::Other, span),
        }
        let last = match &expr.node {
            Node::Constant(word) => Op::Push(word.int()),
            Node::Read(place) if place.indices.is_empty() => Op::Load(place.variable),
            Node::Read(_) => Op::Refuse(Feature::Tables),
            Node::Negate(operand) => {
                self.add(Op::Push(0), span);
                self.value(operand);
                Op::Arithmetic(Arithmetic::Subtract)
            }
            Node::Not(operand) => {
                self.value(operand);
                Op::Not
            }
            Node::Arithmetic(operator, pair) => {
                pair.iter().for_each(|operand| self.value(operand));
                Op::Arithmetic(*operator)
            }
            Node::Compare(comparison, pair) => {
                pair.iter().for_each(|operand| self.value(operand));
                Op::Compare(*comparison)
            }
            Node::And(pair) => return self.unless_settled(pair, false),
            Node::Or(pair) => return self.unless_settled(pair, true),
            Node::Call(call) => {
                self.call(call);
                return;
            }
            Node::Keep(variable, operand) => {
                self.value(operand);
                self.add(Op::Store(*variable), span);
                Op::Load(*variable)
            }
            Node::Text(_) | Node::Widen(_) | Node::CharAt(_) | Node::Slice(_) => {
                Op::Refuse(Feature::Texts)
            }
        };
        self.add(last, span);
    }

    /// `и` and `или`: the right operand is not worked out where the left one is `settling`.
    fn unless_settled(&mut self, [left, right]: &[Expr; 2], settling: bool) {
        let span = left.span;
        self.value(left);
        if settling {
            self.add(Op::Not, span);
        }
        let settled = self.add(Op::JumpUnless(0), span);
        self.value(right);
        let end = self.add(Op::Jump(0), span);
        self.land([settled]);
        self.add(Op::Push(settling.into()), span);
        self.land([end]);
    }

    /// Says whether it leaves a result.
    pub(super) fn call(&mut self, call: &Call) -> bool {
        let id = match call.callee {
            Callee::Algorithm(id) => id,
            Callee::Builtin(builtin) => {
                self.builtin(builtin, call);
                return builtin.result.is_some();
            }
        };
        let algorithm = self.tree.algorithm(id);
        for (argument, parameter) in call.arguments.iter().zip(&algorithm.parameters) {
            match (argument, parameter.mode) {
                (Argument::Value(value), Mode::In) => self.value(value),
                (Argument::Reference(place), Mode::Out | Mode::InOut)
                    if place.indices.is_empty() =>
                {
                    self.add(Op::Lend(place.variable), call.span);
                }
                _ => self.refuse(Feature::Tables, call.span),
            }
        }
        self.add(Op::Call(id), call.span);
        algorithm.result.is_some()
    }

    fn builtin(&mut self, builtin: &'static Builtin, call: &Call) {
        let span = call.span;
        if let Some((question, answer)) = sensor(builtin) {
            self.add(Op::Act(Action::Ask(question)), span);
            if !answer {
                self.add(Op::Not, span);
            }
            return;
        }
        let unknown = Feature::Builtin(builtin.name);
        let last = match (command(builtin), builtin.body) {
            (Some(action), _) => Op::Act(action),
            (_, Implementation::Intrinsic(intrinsic)) if intrinsic != Intrinsic::Length => {
                Op::Intrinsic(intrinsic)
            }
            // A judged program has a clock of its own, so its waiting changes nothing.
            _ if builtin.name == "ждать" => Op::Pop,
            _ => return self.refuse(unknown, span),
        };
        for argument in &call.arguments {
            match argument {
                Argument::Value(value) => self.value(value),
                _ => self.refuse(unknown, span),
            }
        }
        self.add(last, span);
    }
}
