//! Steps that change a word, a sign or a number.

use super::{COMMAND_WORDS, Change, Collector, edit, first_few, likeness};
use crate::actors;
use crate::base::source::Span;
use crate::language::library::{Builtin, COLOURS, Colour};
use crate::language::sema::ir::{
    AlgorithmId, Call, Callee, Expr, LoopHead, Node, Place, Printed, Statement, StatementKind,
};
use crate::language::types::Type;

/// Built-ins with arguments that are easily taken for each other.
const TWINS: [(&str, &str); 6] = [
    ("div", "mod"),
    ("imin", "imax"),
    ("min", "max"),
    ("вправо", "влево"),
    ("вперед", "назад"),
    ("сместиться в точку", "сместиться на вектор"),
];

impl Collector<'_> {
    pub(super) fn replacements(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Call(call) => self.other_callees(call),
            StatementKind::Assign { place, .. } => self.other_places(place),
            StatementKind::Output { items, .. } => self.spaces_between(items),
            StatementKind::Branch {
                arms,
                otherwise: None,
                end,
            } if let [arm] = &arms[..]
                && let Some(first) = arm.body.first() =>
            {
                let heading = format!("нц пока {}", self.source.slice(arm.condition.span));
                let heading = edit(
                    statement.span.before().until(first.span),
                    self.before(first.span, &heading).text,
                );
                let advice = "вместо «если» нужен цикл «нц пока»".into();
                let edits = [heading, edit(*end, "кц")];
                self.add(Change::Construct, statement.span, advice, edits);
            }
            StatementKind::Loop(repeated) => match &repeated.head {
                LoopHead::While(condition) if repeated.until.is_none() => {
                    let heading = format!("если {} то", self.source.slice(condition.span));
                    let advice = "вместо цикла нужно «если»".into();
                    let edits = [edit(statement.span, heading), edit(repeated.end, "все")];
                    self.add(Change::Construct, statement.span, advice, edits);
                }
                LoopHead::Times(count) => self.off_by_one(count),
                LoopHead::For { from, to, .. } => {
                    self.off_by_one(from);
                    self.off_by_one(to);
                }
                _ => {}
            },
            _ => {}
        }
        for expr in statement.expressions() {
            self.expression(expr);
        }
    }

    fn expression(&mut self, expr: &Expr) {
        let written = self.source.slice(expr.span);
        match &expr.node {
            _ if let Some(colour) = COLOURS.find(written)
                && expr.kind == Type::Colour =>
            {
                self.other_colours(expr.span, colour)
            }
            Node::Call(call) => self.other_callees(call),
            Node::Read(place) => self.other_places(place),
            Node::Compare(_, operands) => {
                self.other_signs(operands, &["=", "<>", "<", ">", "<=", ">="])
            }
            Node::Arithmetic(_, operands) => {
                self.other_signs(operands, &["+", "-", "*", "/"]);
                if self.source.slice(operands[1].span) == "1" {
                    self.keep_only(expr, &operands[0]);
                }
            }
            Node::And(operands) => self.connective(expr, operands, "и", "или"),
            Node::Or(operands) => self.connective(expr, operands, "или", "и"),
            Node::Not(operand) | Node::Negate(operand) => self.keep_only(expr, operand),
            Node::CharAt(operands) => self.off_by_one(&operands[1]),
            Node::Constant(_) if let Ok(number) = written.parse() => {
                self.other_numbers(expr.span, number)
            }
            Node::Constant(_) if written == "да" => _ = self.replace(expr.span, "нет"),
            Node::Constant(_) if written == "нет" => _ = self.replace(expr.span, "да"),
            _ => {}
        }
        for operand in expr.operands() {
            self.expression(operand);
        }
    }

    /// Two numbers that are printed side by side read as one.
    fn spaces_between(&mut self, items: &[Printed]) {
        let is_bare_number = |item: &Printed| {
            matches!(item.value.kind, Type::Int | Type::Real) && item.width.is_none()
        };
        for pair in items.windows(2) {
            if pair.iter().all(is_bare_number) {
                let second = pair[1].value.span;
                self.replace(second, &format!("\" \", {}", self.source.slice(second)));
            }
        }
    }

    fn keep_only(&mut self, whole: &Expr, part: &Expr) {
        let source = self.source;
        let words = |expr: &Expr| likeness::words(source.slice(expr.span)).count();
        let dropped = words(whole).saturating_sub(words(part));
        let step = self.replace(whole.span, source.slice(part.span));
        if dropped > COMMAND_WORDS {
            step.change = Change::Phrase;
        }
        step.sized(dropped).rare();
    }

    fn off_by_one(&mut self, bound: &Expr) {
        if !bound.is_constant() {
            for sign in ["+", "-"] {
                let text = format!("{} {sign} 1", self.source.slice(bound.span));
                self.replace(bound.span, &text).rare();
            }
        }
    }

    fn other_numbers(&mut self, span: Span, own: i32) {
        let near = [own.saturating_sub(1), own.saturating_add(1)];
        for number in near {
            self.replace(span, &number.to_string());
        }
        let far = [0, own.saturating_neg()].into_iter();
        let far = far.chain(self.numbers.iter().copied());
        for number in first_few(far.filter(|far| *far != own && !near.contains(far))) {
            self.replace(span, &number.to_string()).rare();
        }
    }

    /// Another variable of the same type, or the element beside this one.
    fn other_places(&mut self, place: &Place) {
        for index in &place.indices {
            self.off_by_one(index);
        }
        let own = self.tree.variable(place.variable);
        if self.source.slice(place.span) != own.name {
            return;
        }
        let alike = self.tree.variables.iter().filter(|other| {
            (other.kind, other.dimensions) == (own.kind, own.dimensions)
                && !other.name.is_empty()
                && other.name != own.name
                && self.source.is_in_main_file(other.span)
        });
        for name in first_few(alike.map(|other| other.name.clone())) {
            self.replace(place.span, &name).rare();
        }
    }

    fn other_colours(&mut self, span: Span, own: &Builtin) {
        let colour = |builtin: &Builtin| builtin.value().map(Colour::of);
        for other in COLOURS.builtins {
            let is_usual_spelling = colour(other).and_then(Colour::name) == Some(other.name);
            if is_usual_spelling && colour(other) != colour(own) {
                self.replace(span, other.name);
            }
        }
    }

    fn other_signs(&mut self, [left, right]: &[Expr; 2], signs: &[&str]) {
        if left.span.end() > right.span.start() {
            return;
        }
        let written = self
            .source
            .slice(left.span.until(right.span))
            .trim_matches(['(', ')', ' ']);
        if signs.contains(&written) {
            for sign in signs.iter().filter(|&&sign| sign != written) {
                self.replace(self.source.span_of(written), sign);
            }
        }
    }

    fn connective(&mut self, whole: &Expr, [left, right]: &[Expr; 2], word: &str, other: &str) {
        // The links of `а < б < в` overlap, and have no word between them.
        if left.span.end() > right.span.start() {
            return;
        }
        let between = self.source.slice(left.span.until(right.span));
        if let Some(written) = between
            .split(|c: char| !c.is_alphabetic())
            .find(|&written| written == word)
        {
            self.replace(self.source.span_of(written), other);
            self.keep_only(whole, left);
            self.keep_only(whole, right);
        }
    }

    fn other_callees(&mut self, call: &Call) {
        match call.callee {
            Callee::Builtin(own) => self.other_builtins(call, own),
            Callee::Algorithm(own) if call.arguments.is_empty() => self.other_helpers(call, own),
            Callee::Algorithm(_) => {}
        }
    }

    fn other_helpers(&mut self, call: &Call, own: AlgorithmId) {
        let helpers = self.plain_helpers().into_iter();
        for name in helpers.filter(|name| *name != self.tree.algorithm(own).name) {
            self.replace(call.span, &name);
        }
    }

    /// Another command; or the opposite question, and the same one about another side.
    fn other_builtins(&mut self, call: &Call, own: &Builtin) {
        let twin = TWINS
            .iter()
            .flat_map(|&(a, b)| [(a, b), (b, a)])
            .find(|&(name, _)| name == own.name);
        if let Some((name, other)) = twin.filter(|_| !own.parameters.is_empty())
            && let Some(written) = self.source.slice(call.span).get(..name.len())
        {
            self.replace(self.source.span_of(written), other);
        }
        if !self.builtins.iter().any(|builtin| builtin.name == own.name) {
            return;
        }
        let opposite = |name: &str| actors::dialect().opposite(name);
        if let Some(opposite) = opposite(own.name) {
            self.replace(call.span, &opposite);
        }
        let last_word = |builtin: &Builtin| builtin.name.rsplit(' ').next();
        let line = self.source.slice(self.source.line_around(call.span));
        for other in self.builtins.clone() {
            let is_question = own.result == Some(Type::Bool);
            // To ask one thing twice is no advice.
            let is_there = other.name == own.name || (is_question && line.contains(other.name));
            if is_there || other.result != own.result {
                continue;
            }
            if own.result.is_none() || (is_question && last_word(own) == last_word(other)) {
                self.replace(call.span, other.name);
            } else {
                self.replace(call.span, other.name).rare();
            }
        }
    }
}
